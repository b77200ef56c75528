//! `iDamage`: the game's formula for spell damage.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::conditions::filter_tags::DAMAGE_TYPE;
use crate::language::Tag;
use crate::mechanics::resistance::damage_reduction;
use crate::mechanics::scaled;
use crate::world::State;
use crate::{
    Casting, Change, DamageTypeId, Entity, MAX_HIT_POINTS, Names, Odds, Purpose, Shift, Unit,
    UnitChange, World, fixed_ids,
};

const DAMAGE: Tag = Tag::number(
    "iDamage",
    "Deals about this much damage: the sum of two rolls below it, less the unit's resistance.",
)
.between(0, u16::MAX as i32);
const LIMIT: Tag = Tag::number(
    "iDamageLimit",
    "The damage never takes the unit's total past this. Only 100 can kill.",
)
.at_least(0)
.by_default(Some(MAX_HIT_POINTS))
.modifying(&["iDamage"]);

pub const CAUSES_WAR: Tag = Tag::flag(
    "bDamageCausesWar",
    "Hurting a unit in its own team's land starts a war. A roll of 0 starts none.",
)
.ours()
.modifying(&["iDamage"]);

pub const KIND: PartKind = PartKind {
    tags: &[&DAMAGE, &LIMIT, &CAUSES_WAR],
    build: |settings| {
        Some(Part::ActOnUnit(Box::new(Damage {
            amount: settings.given_number(&DAMAGE)?,
            limit: settings.number(&LIMIT).min(MAX_HIT_POINTS),
            damage_type: settings.id(&DAMAGE_TYPE),
            causes_war: settings.flag(&CAUSES_WAR),
        })))
    },
};

#[derive(Debug)]
struct Damage {
    amount: i32,
    limit: i32,
    damage_type: Option<DamageTypeId>,
    causes_war: bool,
}

impl Damage {
    fn sides(&self, scene: Scene) -> u16 {
        let key = self.damage_type.map(|it| scene.catalog.names.key(it));
        let modifier = match key {
            Some(fixed_ids::PHYSICAL_DAMAGE) => 0,
            _ => scene
                .caster_view()
                .sum(|promotion| promotion.spell_damage_modifier),
        };
        self.amount
            .saturating_add(modifier)
            .clamp(0, u16::MAX.into()) as u16
    }
}

impl Act<Unit> for Damage {
    fn would_change(&self, scene: Scene, unit: &Unit) -> bool {
        unit.damage < self.limit && damage_reduction(scene, unit, self.damage_type) < 100
    }

    fn act(&self, casting: &mut Casting, unit: &Unit) {
        if casting.is_dry_run() {
            return;
        }
        let scene = casting.scene();
        let percent_taken = 100_i32.saturating_sub(damage_reduction(scene, unit, self.damage_type));
        let room = self.limit.saturating_sub(unit.damage);
        let enough = (room as u32)
            .saturating_mul(100)
            .div_ceil(percent_taken as u32);
        let odds = Odds::TwoDice {
            sides: self.sides(scene),
            enough,
        };
        let rolled = casting.roll(Purpose::Damage, Entity::Unit(unit.id), odds);

        let total = unit.damage + scaled(rolled as i32, percent_taken).min(room);
        if self.causes_war && total > unit.damage && is_at_home(casting.world(), unit) {
            casting.provoke(&State::Unit(unit.clone()));
        }
        if total >= MAX_HIT_POINTS {
            casting.kill(unit.id);
        } else if let Some(damage) = Shift::between(unit.damage, total) {
            casting.change(Change::Unit(unit.id, UnitChange::Damage(damage)));
        }
    }

    fn describe(&self, names: &Names) -> String {
        let kind = self
            .damage_type
            .map(|it| format!(" {}", names.name(it)))
            .unwrap_or_default();
        let limit = match self.limit {
            MAX_HIT_POINTS => String::new(),
            limit => format!(" (leaving it at most {limit}% wounded)"),
        };
        let war = if self.causes_war {
            ", which means war if the unit is in its own land"
        } else {
            ""
        };
        format!("deal about {}{kind} damage{limit}{war}", self.amount)
    }
}

fn is_at_home(world: &dyn World, unit: &Unit) -> bool {
    let owner = world.tile(unit.at).owner;
    owner.is_some_and(|owner| world.team_of(owner) == world.team_of(unit.owner))
}
