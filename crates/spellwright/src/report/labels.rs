//! What people call the things in a scenario.

use spellwright_civ4::scenario::UnitAddress;
use spellwright_core::words::and_list;
use spellwright_core::{Entity, Player, PlayerId, Pos, TeamId, UnitId, World};

use crate::situation::Situation;

impl Situation {
    pub fn player_name(&self, id: PlayerId) -> String {
        let name = self.scenario.player_name(id, self.game_mod.translator());
        name.unwrap_or_else(|| format!("player {id}"))
    }

    /// A team is called by its members.
    pub fn team_name(&self, team: TeamId) -> String {
        let members = self
            .view()
            .player_ids()
            .into_iter()
            .filter(|&it| self.world.team_of(it) == Some(team));
        and_list(members.map(|member| self.player_name(member)))
    }

    pub fn city_name(&self, at: Pos) -> String {
        self.scenario
            .city_name(at, self.game_mod.translator())
            .unwrap_or_else(|| "city".to_owned())
    }

    /// Its type, after its own name if it has one.
    pub fn unit_name(&self, id: UnitId) -> String {
        let kind = self
            .world
            .unit(id)
            .map_or("new unit", |unit| self.names().name(unit.unit_type));
        match self.scenario.unit_name(id, self.game_mod.translator()) {
            Some(name) => format!("{name} ({kind})"),
            None => kind.to_owned(),
        }
    }

    /// `X,Y:N` before the cast. Empty for a unit that is not there yet.
    pub fn address(&self, id: UnitId) -> String {
        UnitAddress::of(&self.world, id)
            .map(|address| address.to_string())
            .unwrap_or_default()
    }

    /// "Maud's Adept at 3,4:1", after its own name if it has one.
    pub fn introduce(&self, id: UnitId) -> String {
        let Some(unit) = self.world.unit(id) else {
            return self.unit_name(id);
        };
        let (owner, kind) = (
            self.player_name(unit.owner),
            self.names().name(unit.unit_type),
        );
        let usual = format!("{owner}'s {kind} at {}", self.address(id));
        match self.scenario.unit_name(id, self.game_mod.translator()) {
            Some(name) => format!("{name} ({usual})"),
            None => usual,
        }
    }

    pub fn owner_of(&self, id: UnitId) -> Option<Player> {
        Some(self.world.player(self.world.unit(id)?.owner)?.into_owned())
    }

    pub fn owner(&self, entity: Entity) -> Option<PlayerId> {
        match entity {
            Entity::Unit(id) => self.world.unit(id).map(|unit| unit.owner),
            Entity::Tile(at) => self.world.tile(at).owner,
            Entity::City(at) => self.world.city(at).map(|city| city.owner),
            Entity::Player(id) => Some(id),
        }
    }

    pub fn position(&self, entity: Entity) -> Option<Pos> {
        match entity {
            Entity::Unit(id) => self.world.unit(id).map(|unit| unit.at),
            Entity::Tile(at) | Entity::City(at) => Some(at),
            Entity::Player(_) => None,
        }
    }

    /// Where an entity is and what it is called.
    pub fn label(&self, entity: Entity) -> (String, String) {
        match entity {
            Entity::Unit(id) => (self.address(id), self.unit_name(id)),
            Entity::Tile(at) => (
                at.to_string(),
                self.names().name(self.world.tile(at).terrain).to_owned(),
            ),
            Entity::City(at) => (at.to_string(), self.city_name(at)),
            Entity::Player(id) => (String::new(), self.player_name(id)),
        }
    }
}
