//! An approximation of `CvUnit::chooseSpell`, the AI that More Naval AI ships: fixed constants,
//! for the tile that the unit stands on. It is here to be compared with.
//!
//! What hangs on the rest of the game's AI has a stand-in:
//!
//! - a building is worth its `iCost` (at least 10), and a player keeps 100 gold in reserve;
//! - every unit has the attack role, and the best land strength is 10;
//! - a promotion's value has only the common terms, and 7 in place of its random part.

use spellwright_core::*;

use crate::Advice;
use crate::advise::allows_ai;
use crate::seen::{Seen, is_founded};
use crate::value::Ledger;

const GOLD_RESERVE: i32 = 100;
const BEST_STRENGTH: i32 = 10;
const LEAST_BUILDING: i32 = 10;
const MEAN_WHIM: i32 = 7;
const HARM_TO_A_NEUTRAL: i32 = -1000;
/// What it assumes of a spell that must be cast beside water.
const WATER_DAMAGE: (i32, i32) = (30, 75);

/// The spells that score above 0 for a unit, the one that it would cast first.
pub fn advise(engine: Engine, world: &dyn World, unit: UnitId) -> Vec<Advice> {
    let catalog = engine.rules().catalog();
    let Some((unit, seen)) = world
        .unit(unit)
        .and_then(|it| Some((it.clone(), Seen::by(it.owner, world, catalog)?)))
    else {
        return Vec::new();
    };
    let (level, scorer) = (
        seen.viewer().handicap,
        Scorer {
            catalog,
            world: &seen,
            player: seen.viewer(),
            caster: &unit,
        },
    );
    let candidates = engine
        .rules()
        .spells()
        .filter(|(id, it)| allows_ai(it, level) && engine.can_cast(world, unit.id, *id));
    let mut advice: Vec<Advice> = candidates
        .map(|(spell, it)| {
            let ledger = scorer.score(&it.written(level), &it.written_effects(level));
            Advice {
                unit: unit.id,
                spell,
                at: unit.at,
                value: ledger.total(),
                because: ledger.into_reasons(),
            }
        })
        .filter(|it| it.value > 0.0)
        .collect();
    advice.sort_by(|a, b| b.value.total_cmp(&a.value));
    advice
}

struct Scorer<'a> {
    catalog: &'a Catalog,
    world: &'a dyn World,
    player: &'a Player,
    caster: &'a Unit,
}

/// The game's sums are whole numbers, but absurd tags must not overflow ours.
fn real(number: impl Into<f64>) -> f64 {
    number.into()
}

impl Scorer<'_> {
    fn score(&self, spell: &Written, effects: &[Written]) -> Ledger {
        let is_ring = spell.text("TargetType") == Some("SPELLTARGET_RING");
        let range = spell
            .number("iRange")
            .unwrap_or(is_ring.into())
            .clamp(0, 100);
        let area = real(range + 1).powi(2);
        let number = |tag| effects.iter().find_map(|it| it.number(tag)).unwrap_or(0);
        let has = |tag| effects.iter().any(|it| it.is_on(tag));
        let city = self.world.city(self.caster.at);

        let mut ledger = Ledger::with_reasons();
        let mut row = |points: f64, text: &str| ledger.add(points, || text.to_owned());
        row(effects.iter().map(|it| self.summons(it)).sum(), "summons");
        row(
            effects.iter().map(|it| self.damage(spell, it, range)).sum(),
            "damage",
        );
        row(
            effects.iter().map(|it| self.promotions(it)).sum(),
            "promotions",
        );
        row(
            effects
                .iter()
                .map(|it| self.works(it, city.as_deref()))
                .sum(),
            "changes to the caster, its city or its tile",
        );
        row(
            if has("bDispel") || has("bDispelHelpful") {
                25.0 * area
            } else {
                0.0
            },
            "dispelling",
        );
        row(if has("bPush") { 20.0 * area } else { 0.0 }, "pushing");
        if has("bPush") && city.is_some() {
            ledger.add(2.0 * ledger.total(), || {
                "tripled for a push in a city".to_owned()
            });
        }
        let mut row = |points: f64, text: &str| ledger.add(points, || text.to_owned());
        if let Some(cost) = spell.number("iCost").filter(|&it| it != 0) {
            row(
                real(self.player.gold) - real(GOLD_RESERVE) - real(cost),
                "the gold that is left",
            );
        }
        row(20.0 * real(number("iImmobileTurns")) * area, "immobilising");
        let is_sacrifice = effects
            .iter()
            .any(|it| it.is_on("bKill") && it.is_on("bCasterOnly"));
        if is_sacrifice && number("iChangePopulation") == 0 {
            row(
                -20.0 * real(self.caster.level) * self.attack_value(self.caster.unit_type),
                "the caster's life",
            );
        }
        if has("bResistable") {
            let divisor = real(2 + (spell.number("iResistModify").unwrap_or(0) / 10).max(0));
            ledger.add((ledger.total() / divisor).trunc() - ledger.total(), || {
                "it can be resisted".to_owned()
            });
        }
        ledger.add(real(spell.number("iAIWeight").unwrap_or(0)), || {
            "iAIWeight".to_owned()
        });
        ledger
    }

    fn units_within(&self, range: i32) -> impl Iterator<Item = (Unit, Standing)> {
        let ids = self
            .world
            .map()
            .square(self.caster.at, range)
            .flat_map(|at| self.world.stack(at));
        let units = ids.filter_map(|id| Some(self.world.unit(id)?.into_owned()));
        units.map(|unit| {
            let standing = Standing::of(unit.owner, self.player.id, self.world);
            (unit, standing)
        })
    }

    fn summons(&self, effect: &Written) -> f64 {
        let Some(&unit_type) = effect.ids::<UnitTypeId>("CreateUnitType").first() else {
            return 0.0;
        };
        let (info, promotions) = (&self.catalog.units[unit_type], &self.catalog.promotions);
        let perks = self
            .caster
            .promotions
            .iter()
            .filter_map(|it| promotions[it].summon_perk);
        let reach = info
            .free_promotions
            .iter()
            .chain(perks)
            .fold(info.moves, |sum, it| {
                sum.saturating_add(promotions[it].moves)
            });
        let is_permanent = effect.number("iUnitDuration") == Some(-1);
        let factors = [
            real(
                is_permanent
                    || self
                        .units_within(reach.max(0))
                        .any(|it| it.1 == Standing::Enemy),
            ),
            100.0
                * (real(info.strength)
                    + real(info.typed_strength)
                    + real(info.stats.get("iCollateralDamage") / 10)),
            real(effect.number("iCreateUnitNum").unwrap_or(1).max(1)),
            1.0 + real(is_permanent),
            1.0 + real(
                self.caster
                    .promotions
                    .iter()
                    .any(|it| promotions[it].twincast),
            ),
        ];
        factors.iter().product::<f64>()
            + 25.0 * real(info.invisibility.is_some() || !info.sees.is_empty())
    }

    fn damage(&self, spell: &Written, effect: &Written, range: i32) -> f64 {
        let is_of_water = spell.is_on("bAdjacentToWaterOnly") && effect.text("PyResult").is_some();
        let (amount, limit) = match effect.number("iDamage").filter(|&it| it != 0) {
            Some(amount) => (
                amount,
                effect.number("iDamageLimit").unwrap_or(MAX_HIT_POINTS),
            ),
            None if is_of_water => WATER_DAMAGE,
            None => return 0.0,
        };
        let rules = Mechanics::new(self.catalog, self.world);
        let is_open = |(unit, standing): &(Unit, Standing)| {
            let has = |test: fn(&PromotionInfo) -> bool| {
                unit.promotions
                    .iter()
                    .any(|it| test(&self.catalog.promotions[it]))
            };
            let immunities = [
                unit.at == self.caster.at || self.catalog.units[unit.unit_type].object,
                has(|it| it.magic_immune) && !spell.is_on("bAbility"),
                has(|it| it.flying) && effect.is_on("bImmuneFlying"),
                !rules.is_alive(unit) && effect.is_on("bImmuneNotAlive"),
                is_of_water
                    && !self
                        .world
                        .map()
                        .neighbours(unit.at)
                        .any(|it| self.world.is_water(it)),
                effect.is_on(match standing {
                    Standing::Own => "bImmunePlayer",
                    Standing::Teammate => "bImmuneTeam",
                    Standing::Enemy => "bImmuneEnemy",
                    Standing::Neutral => "bImmuneNeutral",
                }),
            ];
            !immunities.contains(&true)
        };
        let score = |(unit, standing): (Unit, Standing)| match standing {
            Standing::Enemy => real(unit.damage < limit) * real(amount) * (10.0 + real(unit.level)),
            Standing::Neutral => real(HARM_TO_A_NEUTRAL),
            _ if self.world.city(unit.at).is_some() => -5.0 * real(amount),
            _ => -real(amount) * (10.0 + real(unit.level)),
        };
        self.units_within(range).filter(is_open).map(score).sum()
    }

    /// The first promotion of each list counts as slot 1. Further removals are all taken as slot 3.
    fn promotions(&self, effect: &Written) -> f64 {
        let enemies = self
            .units_within(1)
            .filter(|it| it.1 == Standing::Enemy && it.0.at != self.caster.at)
            .count() as f64;
        let is_hostile = effect.is_on("bImmuneTeam");
        let added = effect.ids("AddPromotion").into_iter().enumerate();
        let of_added = added.map(|(slot, it)| {
            self.promotion_value(it)
                * if slot == 0 && is_hostile {
                    -enemies
                } else {
                    1.0
                }
        });
        let removed = effect.ids("RemovePromotion").into_iter();
        let of_removed =
            removed.map(|it| self.promotion_value(it) * if is_hostile { 1.0 } else { -enemies });
        of_added.chain(of_removed).sum()
    }

    fn promotion_value(&self, promotion: PromotionId) -> f64 {
        let (stats, level) = (
            &self.catalog.promotions[promotion].stats,
            real(self.caster.level),
        );
        let of = |tag| real(stats.get(tag));
        let is_slow = self.catalog.units[self.caster.unit_type].moves == 1;
        let terms = [
            2.0 * of("iCombatPercent"),
            of("iResistMagic") * level / 5.0,
            (2.0 * of("iFirstStrikesChange") + of("iChanceFirstStrikesChange")) * level,
            of("iMovesChange") * (30.0 + real(is_slow) * (20.0 + 6.0 * level)),
            of("iEnemyHealChange") / 2.0
                + of("iNeutralHealChange") / 2.0
                + of("iFriendlyHealChange") / 4.0,
            of("iCityDefense") / 4.0 + of("iWithdrawalChange") / 4.0,
            100.0 * of("bFear")
                + 25.0 * of("bSeeInvisible")
                + 12.0 * of("bAlwaysHeal")
                + 8.0 * of("bImmuneToFirstStrikes"),
            (of("iDefensiveStrikeChance") + of("iDefensiveStrikeDamage")) / 2.0,
            2.0 * (of("iAIWeight") / 10.0).trunc(),
        ];
        let sum: f64 = terms.iter().map(|it| it.trunc()).sum();
        sum + real(sum > 0.0) * real(MEAN_WHIM)
    }

    fn attack_value(&self, unit_type: UnitTypeId) -> f64 {
        let info = &self.catalog.units[unit_type];
        let combat = (100.0 * real(info.strength) / real(BEST_STRENGTH)).trunc();
        1.0 + real(info.stats.get("iAIWeight"))
            + combat
            + (combat * (real(info.moves) - 1.0) / 3.0).trunc()
    }

    fn works(&self, effect: &Written, city: Option<&City>) -> f64 {
        let conversions = effect
            .ids("ConvertUnitType")
            .into_iter()
            .map(|it| self.attack_value(it) - self.attack_value(self.caster.unit_type));
        let of_building = |it: BuildingId| {
            2.0 * real(
                self.catalog.buildings[it]
                    .recipe
                    .cost
                    .unwrap_or(0)
                    .max(LEAST_BUILDING),
            )
        };
        let buildings = effect
            .ids("CreateBuildingType")
            .into_iter()
            .map(of_building);
        let religions = effect
            .ids("SpreadReligion")
            .into_iter()
            .map(|religion: ReligionId| {
                if is_founded(self.world, religion) {
                    100.0 * real(self.player.state_religion == Some(religion))
                } else {
                    500.0
                }
            });
        let on_tile = effect.ids::<FeatureId>("ConvertFeature").len()
            + effect.ids::<ImprovementId>("ConvertImprovement").len();
        let growth = effect
            .number("iChangePopulation")
            .zip(city)
            .map(|(by, city)| 500.0 * real(by) - 5.0 * real(city.population));
        conversions
            .chain(buildings)
            .chain(religions)
            .chain(growth)
            .sum::<f64>()
            + 10.0 * on_tile as f64
    }
}
