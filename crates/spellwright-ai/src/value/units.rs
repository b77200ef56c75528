//! What a unit is worth: by its strength, level and promotions, its health, and how long it lasts.

use spellwright_core::words::{and_list, counted, with_article};
use spellwright_core::*;

use super::threats::health;
use super::{Appraiser, Ledger, odds, tell_id};

/// What lasts no longer than this is of use only with an enemy near.
const BRIEF_TURNS: f64 = 3.0;
/// Promotions that cripple a unit still leave this share of it.
const LEAST_SHARE: f64 = 0.1;
/// Equipment on the ground counts as on a unit of this strength, and for half.
const TYPICAL_STRENGTH: f64 = 5.0;
/// A unit that is moved this far is out of the fight.
const FAR: f64 = 3.0;

/// What a promotion does for its holder, beside strength.
pub(super) struct Perk {
    percent: f64,
    teaches_a_spell: bool,
    /// How long it lasts on average, unless for good.
    turns: Option<f64>,
}

impl Appraiser<'_> {
    pub(super) fn appraise_unit(
        &self,
        now: &dyn World,
        id: UnitId,
        outcome: &Outcome,
        ledger: &mut Ledger,
    ) {
        let Some(before) = now.unit(id) else {
            return;
        };
        let whole = self.worth(now, &before);
        let gain_in = |possibility: &Possibility| match possibility.changes[..] {
            [Change::Unit(_, UnitChange::Damage(damage))] => {
                let lost =
                    f64::from(damage.to.saturating_sub(damage.from)) / f64::from(MAX_HIT_POINTS);
                -whole * self.weights.wound * lost
            }
            _ => {
                let mut changes = possibility
                    .changes
                    .iter()
                    .filter_map(|change| match change {
                        Change::Unit(_, change) => Some(change),
                        _ => None,
                    });
                let after =
                    changes.try_fold(before.clone().into_owned(), |unit, it| it.applied_to(unit));
                self.unit_gain(now, &before, after.as_ref())
            }
        };
        let gain = outcome
            .possibilities
            .iter()
            .map(|it| it.chance * gain_in(it))
            .sum();
        let side = self.side(&before, self.world.viewer().id);
        ledger.add(self.weigh(side, gain), || {
            let name = self.catalog.names.name(before.unit_type);
            format!(
                "{} {name} at {} {}",
                side.word(),
                before.at,
                self.tell_unit(outcome)
            )
        });
    }

    pub(super) fn appraise_creation(
        &self,
        now: &dyn World,
        unit: &Unit,
        chance: f64,
        ledger: &mut Ledger,
    ) {
        // A preview's new units all have the id of some old one, whose details are not theirs.
        let mut unit = unit.clone();
        unit.id = now.next_unit_id();
        let side = self.standing(unit.owner);
        ledger.add(self.weigh(side, chance * self.stake(now, &unit)), || {
            let name = self.catalog.names.name(unit.unit_type);
            let time = match unit.duration {
                0 => String::new(),
                turns => format!(" for {}", counted(turns, "turn")),
            };
            format!(
                "{} appears{time}{}",
                with_article(&format!("{} {name}", side.word())),
                odds(chance)
            )
        });
    }

    /// What it costs a caster to walk to a tile first: the danger that it adds.
    pub fn appraise_walk(&self, caster: &Unit, to: Pos, steps: u32, ledger: &mut Ledger) {
        if to != caster.at {
            let danger = (self.risk(caster, to) - self.risk(caster, caster.at)).max(0.0);
            let cost =
                danger * self.stake(self.world, caster) + self.weights.step * f64::from(steps);
            let nearer = if danger > 0.0 {
                ", nearer to danger"
            } else {
                ""
            };
            ledger.add(-cost, || {
                format!("the caster walks {}{nearer}", counted(steps, "tile"))
            });
        }
    }

    /// What its owner gains when a unit changes or dies.
    pub(super) fn unit_gain(&self, now: &dyn World, before: &Unit, after: Option<&Unit>) -> f64 {
        let Some(after) = after else {
            return -self.stake(now, before);
        };
        // A move is valued on its own, or a retreat would seem to end the unit's charms.
        let mut unmoved = after.clone();
        unmoved.at = before.at;
        let stake = self.stake(now, &unmoved);
        let (dx, dy) = now.map().separation(before.at, after.at);
        let absence = self.weights.absence * health(after) * (f64::from(dx.max(dy)) / FAR).min(1.0);
        let safety = if after.at == before.at {
            0.0
        } else {
            self.risk(after, before.at) - self.risk(after, after.at)
        };
        let casts = f64::from(i32::from(before.has_cast) - i32::from(after.has_cast));
        stake * (1.0 + safety - absence) - self.stake(now, before) + casts * self.weights.fresh_cast
    }

    /// What its owner would lose with a unit as it is now.
    fn stake(&self, now: &dyn World, unit: &Unit) -> f64 {
        let per_turn = self.weights.immobile
            * if self.is_in_action(unit) {
                1.0
            } else {
                LEAST_SHARE
            };
        let idleness =
            (per_turn * f64::from(unit.immobile.max(0))).min(health(unit) * self.weights.wound);
        self.worth(now, unit) * (1.0 - self.weights.wound * (1.0 - health(unit)) - idleness)
    }

    /// An unhurt unit, with its passing promotions and its own life counted for the time that they last.
    fn worth(&self, now: &dyn World, unit: &Unit) -> f64 {
        let turns_of = |promotion| self.perk(promotion).and_then(|it| it.turns);
        let mut lasting = unit.clone();
        lasting.promotions = unit
            .promotions
            .iter()
            .filter(|&it| turns_of(it).is_none())
            .collect();
        let base = self.lasting_worth(now, &lasting);
        let passing = unit.promotions.iter().filter_map(|promotion| {
            let share = self.share_of_time(
                turns_of(promotion)?,
                self.is_in_action(unit),
                self.weights.in_action,
            );
            let mut charmed = lasting.clone();
            charmed.promotions.insert(promotion);
            Some(share * (self.lasting_worth(now, &charmed) - base))
        });
        (base + passing.sum::<f64>()).max(base * LEAST_SHARE) * self.share_of_life(unit)
    }

    fn lasting_worth(&self, now: &dyn World, unit: &Unit) -> f64 {
        let (weights, info) = (self.weights, &self.catalog.units[unit.unit_type]);
        if info.object {
            return info.equipment.map_or(0.0, |it| self.equipment_worth(it));
        }
        let rules = Mechanics::new(self.catalog, now);
        let strength = (f64::from(rules.strength(unit)) + f64::from(rules.defence(unit))) / 2.0;
        let perks = || unit.promotions.iter().filter_map(|it| self.perk(it));
        let is_hero = info
            .class
            .is_some_and(|it| self.catalog.unit_limits[it].world.is_some());
        let factors = [
            weights.body
                + weights.strength * strength
                + weights.of_stats("unit", &info.stats).max(0.0),
            (1.0 + perks().map(|it| it.percent).sum::<f64>() / 100.0).max(LEAST_SHARE),
            1.0 + weights.level * f64::from(unit.level.max(1) - 1),
            if is_hero { weights.hero } else { 1.0 },
            if unit.extra_life {
                1.0 + weights.extra_life
            } else {
                1.0
            },
        ];
        let spells = perks().filter(|it| it.teaches_a_spell).count() as f64;
        factors.iter().product::<f64>()
            + spells * weights.spell_known
            + f64::from(unit.experience) * weights.experience
    }

    fn equipment_worth(&self, promotion: PromotionId) -> f64 {
        let info = &self.catalog.promotions[promotion];
        let strength = (f64::from(info.strength) + f64::from(info.defence)) / 2.0
            + f64::from(info.typed_strength);
        let share = self.perk(promotion).map_or(0.0, |it| it.percent / 100.0);
        (self.weights.strength * (strength + TYPICAL_STRENGTH * share)).max(0.0) / 2.0
    }

    fn share_of_life(&self, unit: &Unit) -> f64 {
        let info = &self.catalog.units[unit.unit_type];
        if unit.duration <= 0 && !info.spell_unit {
            return 1.0;
        }
        let turns = unit.duration.max(1);
        let moves = self.rules().movement_points(unit) / 60;
        let nearest = self.threat(unit.at, unit.owner).nearest;
        let has_a_target = nearest.is_some_and(|it| it <= moves.max(1).saturating_mul(turns));
        let usefulness = if has_a_target { 1.0 } else { self.weights.idle };
        usefulness * self.share_of_time(turns.into(), has_a_target, self.weights.summon)
    }

    /// The share of a lasting state that one of some turns is worth.
    fn share_of_time(&self, turns: f64, is_needed_now: bool, least_if_needed: f64) -> f64 {
        let share = (turns / self.weights.horizon).min(1.0);
        match is_needed_now {
            true => least_if_needed + (1.0 - least_if_needed) * share,
            false if turns <= BRIEF_TURNS => 0.0,
            false => share,
        }
    }

    fn is_in_action(&self, unit: &Unit) -> bool {
        self.threat(unit.at, unit.owner).nearest.is_some()
    }

    fn perk(&self, promotion: PromotionId) -> Option<&Perk> {
        self.promotions
            .get_or_init(|| self.perks())
            .get(promotion.index() as usize)
    }

    fn perks(&self) -> Vec<Perk> {
        let (rules, level) = (self.engine.rules(), self.world.viewer().handicap);
        let teachers_of = |spell: &Spell| {
            let effects = spell.written_effects(level);
            let needs = Analysis::new(rules, spell, level).needs().into_iter();
            let promotions = needs.flat_map(|need| match need {
                Need::Promotion(any) => any,
                _ => Vec::new(),
            });
            // A spell that only takes the promotion off again is no reason to have it.
            let is_undone = |id: &PromotionId| matches!(&effects[..], [only] if only.ids("RemovePromotion").contains(id));
            promotions.filter(|id| !is_undone(id)).collect::<Vec<_>>()
        };
        let teachers: IdSet<PromotionId> =
            rules.spells().flat_map(|it| teachers_of(it.1)).collect();
        let perk = |(id, info): (PromotionId, &PromotionInfo)| {
            let expiry = Some(info.stats.get("iExpireChance")).filter(|&it| it > 0);
            let is_spent_in_a_fight =
                info.stats.get("bRemovedByCombat") != 0 || info.removed_by_casting;
            let until_a_fight = is_spent_in_a_fight.then_some(2.0 * BRIEF_TURNS);
            Perk {
                percent: self.weights.of_stats("promotion", &info.stats),
                teaches_a_spell: teachers.contains(id),
                turns: expiry
                    .map(|chance| 100.0 / f64::from(chance))
                    .or(until_a_fight),
            }
        };
        self.catalog.promotions.iter().map(perk).collect()
    }

    fn tell_unit(&self, outcome: &Outcome) -> String {
        let names = &self.catalog.names;
        let mut told = Vec::new();
        if let Some(damage) = outcome.damage() {
            let on_average = if damage.min == damage.max {
                ""
            } else {
                " on average"
            };
            let verb = if damage.mean < 0.0 { "heals" } else { "takes" };
            told.extend(
                (damage.death < 1.0)
                    .then(|| format!("{verb} {:.0} damage{on_average}", damage.mean.abs())),
            );
            told.extend((damage.death > 0.0).then(|| format!("dies{}", odds(damage.death))));
        }
        for (change, chance) in outcome.changes() {
            let Change::Unit(_, change) = *change else {
                continue;
            };
            let text = match change {
                UnitChange::Gains(promotion) => tell_id(names, None, Some(promotion)),
                UnitChange::Loses(promotion) => tell_id(names, Some(promotion), None),
                UnitChange::Converts { unit_type, .. } => {
                    format!("becomes {}", with_article(names.name(unit_type.to)))
                }
                UnitChange::Moves(place) => format!("moves to {}", place.to),
                UnitChange::Immobile(turns) => {
                    format!("is immobile for {}", counted(turns.to, "turn"))
                }
                UnitChange::Duration(turns) if turns.to == 0 => "becomes permanent".to_owned(),
                UnitChange::Duration(turns) => format!("lasts {}", counted(turns.to, "turn")),
                UnitChange::Level(level) => format!("reaches level {}", level.to),
                UnitChange::Experience(points) => format!("has {} experience", points.to),
                UnitChange::HasCast(false) => "may cast again".to_owned(),
                UnitChange::HasCast(true) => "cannot cast again".to_owned(),
                _ => "changes".to_owned(),
            };
            told.push(text + &odds(chance));
        }
        and_list(told)
    }
}
