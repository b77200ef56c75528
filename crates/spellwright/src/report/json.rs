//! The pieces that the commands' JSON shares.

use serde_json::{Value, json};
use spellwright_core::{Change, Entity, Holder, Id, IdSet, Names, Pos, Unit, World};

use crate::situation::Situation;

pub fn pos(at: Pos) -> Value {
    json!([at.x, at.y])
}

pub fn key<I: Id>(names: &Names, id: Option<I>) -> Value {
    json!(id.map(|id| names.key(id)))
}

pub fn keys<I: Id>(names: &Names, ids: &IdSet<I>) -> Value {
    ids.iter().map(|id| names.key(id)).collect()
}

/// One object with the fields of both.
pub fn joined(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

impl Situation {
    /// Which entity is meant, as it is before the cast.
    pub fn entity_json(&self, entity: Entity) -> Value {
        let (_, name) = self.label(entity);
        let owner = self.owner(entity).map(|owner| owner.0);
        match entity {
            Entity::Unit(id) => json!({
                "entity": "unit",
                "unit": self.address(id),
                "type": key(self.names(), self.world.unit(id).map(|unit| unit.unit_type)),
                "name": name,
                "at": self.position(entity).map(pos),
                "owner": owner,
            }),
            Entity::Tile(at) => json!({ "entity": "tile", "at": pos(at), "owner": owner }),
            Entity::City(at) => {
                json!({ "entity": "city", "name": name, "at": pos(at), "owner": owner })
            }
            Entity::Player(id) => json!({ "entity": "player", "player": id.0, "name": name }),
        }
    }

    pub fn new_unit_json(&self, unit: &Unit) -> Value {
        json!({
            "entity": "new_unit",
            "type": self.names().key(unit.unit_type),
            "name": self.names().name(unit.unit_type),
            "at": pos(unit.at),
            "owner": unit.owner.0,
            "duration": unit.duration,
            "promotions": keys(self.names(), &unit.promotions),
        })
    }

    /// A change together with whom it concerns.
    pub fn change_json(&self, change: &Change) -> Value {
        let subject = match change {
            Change::UnitCreated(unit) => self.new_unit_json(unit),
            _ => match change.subject() {
                Holder::Game => json!({ "entity": "game" }),
                Holder::Team(team) => json!({ "entity": "team", "team": team.0 }),
                Holder::Entity(entity) => self.entity_json(entity),
            },
        };
        joined(subject, self.tell(change).json())
    }
}
