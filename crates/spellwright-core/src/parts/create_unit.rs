//! `CreateUnitType`: summons.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::Tag;
use crate::mechanics::limits::{Enforced, has_room_for_unit};
use crate::mechanics::total;
use crate::words::{counted, with_article};
use crate::{Casting, Family, Names, Pos, PromotionId, Standing, Unit, UnitTypeId};

const PERMANENT: i32 = -1;
/// Far beyond any real spell. The engine also bounds the whole cast.
const MOST_PER_TILE: i32 = 1000;

const UNIT_TYPE: Tag = Tag::id(
    "CreateUnitType",
    Family::UnitType,
    "Creates units of the caster's player, within its limits, unless an enemy holds the tile.",
);
const COUNT: Tag = Tag::number(
    "iCreateUnitNum",
    "How many on each tile; twice that with Twincast.",
)
.between(0, MOST_PER_TILE)
.by_default(Some(1))
.modifying(&["CreateUnitType"]);
const DURATION: Tag = Tag::number(
    "iUnitDuration",
    "How many turns they last, plus the player's summon bonus; -1 is for ever.",
)
.at_least(PERMANENT)
.by_default(Some(2))
.modifying(&["CreateUnitType"]);
const COPY_PROMOTIONS: Tag = Tag::flag(
    "bCopyCastersPromotions",
    "They get the caster's promotions, except equipment and race, in place of its summon perks.",
)
.modifying(&["CreateUnitType"]);
const EXTRA_PROMOTION: Tag = Tag::id(
    "CreateUnitPromotion",
    Family::Promotion,
    "They get this promotion too.",
)
.modifying(&["CreateUnitType"]);

const SUMMON: Tag = Tag::flag(
    "bSummon",
    "They are the caster's own summons: a temporary caster cannot call its own type, and where an enemy stands they appear next door.",
).ours().modifying(&["CreateUnitType"]);
const IMMOBILE: Tag = Tag::flag("bImmobileUnitCreate", "They cannot act this turn.")
    .ours()
    .modifying(&["CreateUnitType"]);

const PLAIN: Tag = Tag::flag(
    "bPlainUnitCreate",
    "They get no perks, Twincast does not double them, and no enemy or limit holds them back.",
)
.ours()
.modifying(&["CreateUnitType"]);
const BARBARIAN: Tag = Tag::flag(
    "bBarbarianUnitCreate",
    "They are plain, and belong to the barbarians.",
)
.ours()
.modifying(&["CreateUnitType"]);

pub const KIND: PartKind = PartKind {
    tags: &[
        &UNIT_TYPE,
        &COUNT,
        &DURATION,
        &COPY_PROMOTIONS,
        &EXTRA_PROMOTION,
        &SUMMON,
        &IMMOBILE,
        &PLAIN,
        &BARBARIAN,
    ],
    build: |settings| {
        Some(Part::ActOnTile(Box::new(Summon {
            unit_type: settings.id(&UNIT_TYPE)?,
            count: settings.nonzero_number(&COUNT),
            duration: Some(settings.nonzero_number(&DURATION)).filter(|&turns| turns != PERMANENT),
            copies_promotions: settings.flag(&COPY_PROMOTIONS),
            extra_promotion: settings.id(&EXTRA_PROMOTION),
            is_summon: settings.flag(&SUMMON),
            is_immobile: settings.flag(&IMMOBILE),
            is_plain: settings.flag(&PLAIN) || settings.flag(&BARBARIAN),
            is_barbarian: settings.flag(&BARBARIAN),
            limits: Enforced::All.unless_ignored(settings),
        })))
    },
};

#[derive(Debug)]
struct Summon {
    unit_type: UnitTypeId,
    count: i32,
    duration: Option<i32>,
    copies_promotions: bool,
    extra_promotion: Option<PromotionId>,
    is_summon: bool,
    is_immobile: bool,
    is_plain: bool,
    is_barbarian: bool,
    limits: Enforced,
}

impl Summon {
    fn has_room(&self, scene: Scene) -> bool {
        self.is_plain
            || has_room_for_unit(scene, scene.caster.player.id, self.unit_type, self.limits)
    }

    /// The unit before its gifts.
    fn unit(&self, scene: Scene, at: Pos) -> Unit {
        let (catalog, caster) = (scene.catalog, scene.caster);
        let barbarians = self
            .is_barbarian
            .then(|| scene.world.player(scene.mechanics().barbarians()))
            .flatten();
        let mut unit = catalog.new_unit(
            self.unit_type,
            barbarians.as_deref().unwrap_or(caster.player),
            at,
        );
        if let Some(turns) = self.duration {
            let bonus = total(
                caster
                    .player
                    .traits
                    .iter()
                    .map(|it| catalog.traits[it].summon_duration),
            );
            let is_spell_unit = catalog.units[self.unit_type].spell_unit;
            unit.duration = turns.saturating_add(if is_spell_unit { 0 } else { bonus });
        }
        unit.immobile = self.is_immobile.into();
        unit.summoner = self.is_summon.then_some(caster.unit.id);
        unit
    }

    /// The promotions that it gets from the caster and the spell, in order.
    fn gifts(&self, scene: Scene, with_perks: bool) -> Vec<PromotionId> {
        let catalog = scene.catalog;
        let passed_on = |id: PromotionId| {
            let info = &catalog.promotions[id];
            if self.copies_promotions {
                let is_commander = Some(id) == catalog.defines.commander_promotion;
                (!info.equipment && !info.race && !is_commander).then_some(id)
            } else {
                info.summon_perk.filter(|_| with_perks)
            }
        };
        let inherited = scene.caster.unit.promotions.iter().filter_map(passed_on);
        inherited.chain(self.extra_promotion).collect()
    }
}

impl Act<Pos> for Summon {
    fn would_change(&self, scene: Scene, &at: &Pos) -> bool {
        if self.is_plain {
            return !self.is_barbarian
                || scene
                    .world
                    .team_of(scene.mechanics().barbarians())
                    .is_some();
        }
        if self.is_summon {
            let caster = scene.caster.unit;
            let would_never_end = caster.duration > 0 && caster.unit_type == self.unit_type;
            return !would_never_end && self.has_room(scene);
        }
        let is_enemy = |owner| scene.standing(owner) == Standing::Enemy;
        !scene
            .world
            .city(at)
            .is_some_and(|city| is_enemy(city.owner))
            && !scene.world.any_unit_owner(at, &is_enemy)
            && self.has_room(scene)
    }

    fn act(&self, casting: &mut Casting, &at: &Pos) {
        let scene = casting.scene();
        let unit = self.unit(scene, at);
        let gifts = self.gifts(scene, !casting.is_ability() && !self.is_plain);
        let twincast = !self.is_plain && scene.caster_view().any(|promotion| promotion.twincast);
        for _ in 0..self.count * if twincast { 2 } else { 1 } {
            if !self.has_room(casting.scene()) {
                break;
            }
            let unit = casting.equip(unit.clone(), gifts.iter().copied());
            if self.is_summon {
                arrive(casting, unit);
            } else {
                casting.overlay.create(unit);
            }
        }
    }

    fn creations(&self) -> usize {
        self.count.unsigned_abs() as usize
    }

    fn describe(&self, names: &Names) -> String {
        let verb = if self.is_summon { "summon" } else { "create" };
        let name = names.name(self.unit_type);
        let mut text = match self.count {
            1 => format!("{verb} {}", with_article(name)),
            count => format!("{verb} {count} × {name}"),
        };
        let gifts: Vec<&str> = (self.copies_promotions.then_some("the caster's promotions"))
            .into_iter()
            .chain(self.extra_promotion.map(|it| names.name(it)))
            .collect();
        if !gifts.is_empty() {
            text += &format!(" with {}", gifts.join(" and "));
        }
        text += &match self.duration {
            Some(turns) => format!(" for {}", counted(turns, "turn")),
            None => " for good".to_owned(),
        };
        if self.is_immobile {
            text += ", unable to act this turn";
        }
        text += match (self.is_barbarian, self.is_plain) {
            (true, _) => ", for the barbarians",
            (_, true) => ", as a plain unit",
            _ => "",
        };
        text + self.limits.remark()
    }
}

/// A summon's first moments. Beside an enemy it steps aside, or dies if it cannot.
fn arrive(casting: &mut Casting, mut unit: Unit) {
    let scene = casting.scene();
    // The game plays its first turn at once, and it is unhurt.
    let stays = |&id: &PromotionId| !scene.catalog.promotions[id].removed_when_healed;
    unit.promotions = unit.promotions.iter().filter(stays).collect();
    let place = if scene.mechanics().has_enemy(unit.at, unit.owner) {
        scene.mechanics().refuge(&unit)
    } else {
        Some(unit.at)
    };
    unit.at = place.unwrap_or(unit.at);
    let id = casting.overlay.create(unit);
    if place.is_none() {
        casting.kill(id);
    }
}
