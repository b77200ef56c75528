//! Awkward worlds, built around a caster who qualifies for a spell or nearly does.

mod backdrop;
mod prerequisites;

use spellwright_core::*;

use super::Random;
use crate::reference::{Answers, Board, LegacySpell};

/// The caster's player. Player 1 is its teammate, and each of the rest has a team of its own.
const OWN: PlayerId = PlayerId(0);
const PLAYERS: u8 = 6;

pub struct Scene<'a> {
    pub board: Board<'a>,
    pub caster: UnitId,
    pub python: Answers,
}

/// A mod's ids, grouped by the rules that they bear on. Drawing a group first and then a member
/// makes the one promotion in 300 that gives Twincast as common as any other quality.
pub struct Props<'a> {
    catalog: &'a Catalog,
    promotions: Vec<Vec<PromotionId>>,
    unit_types: Vec<Vec<UnitTypeId>>,
    buildings: Vec<Vec<BuildingId>>,
    traits: Vec<Vec<TraitId>>,
    improvements: Vec<Vec<ImprovementId>>,
}

type Quality<'a, I, T> = &'a dyn Fn(I, &T) -> bool;

fn groups<I: Id, T>(table: &Table<I, T>, qualities: &[Quality<I, T>]) -> Vec<Vec<I>> {
    let group = |quality: &Quality<I, T>| {
        let members = table.iter().filter(|&(id, info)| quality(id, info));
        members.map(|(id, _)| id).collect::<Vec<_>>()
    };
    qualities
        .iter()
        .map(group)
        .filter(|it| !it.is_empty())
        .collect()
}

impl<'a> Props<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let defines = &catalog.defines;
        Self {
            catalog,
            promotions: groups(
                &catalog.promotions,
                &[
                    &|_, _| true,
                    &|_, it| it.flying || it.walks_on_water,
                    &|_, it| it.held,
                    &|_, it| it.magic_immune,
                    &|_, it| it.not_alive,
                    &|_, it| it.illusion,
                    &|_, it| it.race,
                    &|_, it| it.immortal,
                    &|_, it| it.equipment,
                    &|_, it| it.twincast,
                    &|_, it| it.hidden_nationality,
                    &|_, it| it.dispellable && it.ai_weight < 0,
                    &|_, it| it.dispellable,
                    &|_, it| it.removed_by_casting || it.removed_when_healed,
                    &|_, it| it.validated,
                    &|_, it| it.summon_perk.is_some(),
                    &|_, it| !it.immunities.is_empty(),
                    &|_, it| !it.damage_resistances.is_empty() || !it.affinities.is_empty(),
                    &|_, it| it.resist_magic != 0,
                    &|_, it| it.spell_damage_modifier != 0 || it.caster_resist_modifier != 0,
                    &|_, it| it.miscast_chance != 0 || it.blocks_casting,
                    &|id, _| defines.weapon_promotions.contains(&Some(id)),
                    &|id, _| {
                        [defines.mutated_promotion, defines.commander_promotion].contains(&Some(id))
                    },
                ],
            ),
            unit_types: groups(
                &catalog.units,
                &[
                    &|_, _| true,
                    &|_, it| it.weapon_tier > 0,
                    &|_, it| it.object || it.spell_unit,
                    &|_, it| it.immortal,
                    &|_, it| it.always_hostile || it.hidden_nationality,
                    &|_, it| it.ship || it.mechanized,
                    &|_, it| !it.affinities.is_empty(),
                ],
            ),
            buildings: groups(
                &catalog.buildings,
                &[
                    &|_, _| true,
                    &|_, it| it.defence != 0 || it.all_city_defence != 0,
                    &|_, it| it.resist_magic != 0,
                    &|_, it| it.owner_resist_modifier != 0 || it.target_resist_modifier != 0,
                ],
            ),
            traits: groups(
                &catalog.traits,
                &[
                    &|_, it| !it.free_promotions.is_empty(),
                    &|_, it| it.summon_duration != 0,
                    &|_, it| it.upgrade_cost_modifier != 0,
                ],
            ),
            improvements: groups(
                &catalog.improvements,
                &[&|_, _| true, &|_, it| it.acts_as_city],
            ),
        }
    }

    pub fn scene(&self, spell: &LegacySpell, seed: u32) -> Scene<'a> {
        let mut random = Random(u64::from(spell.id.index()) << 32 | u64::from(seed));
        let board = backdrop::empty_board(self.catalog, spell.number("iRange"), &mut random);
        let (width, height) = (i32::from(board.map.width), i32::from(board.map.height));
        let mut builder = Builder {
            props: self,
            spell,
            centre: Pos::new(random.between(0, width - 1), random.between(0, height - 1)),
            slip_chance: random.pick(&[0, 0, 10, 30]),
            board,
            random,
        };
        builder.add_players();
        builder.add_land();
        builder.provide_for_caster();
        let caster = builder.add_units();
        Scene {
            caster,
            python: Answers {
                requirement: !builder.slips(),
                alternate: builder.random.percent(30),
            },
            board: builder.board,
        }
    }
}

struct Builder<'a, 'b> {
    props: &'b Props<'a>,
    spell: &'b LegacySpell<'b>,
    random: Random,
    board: Board<'a>,
    /// The caster's tile.
    centre: Pos,
    /// How often something that the caster needs is left to chance, in percent.
    slip_chance: usize,
}

impl Builder<'_, '_> {
    fn slips(&mut self) -> bool {
        self.random.percent(self.slip_chance)
    }

    fn draw<I: Id>(&mut self, groups: &[Vec<I>]) -> I {
        let group = self.random.below(groups.len());
        self.random.pick(&groups[group])
    }

    fn any_player(&mut self) -> PlayerId {
        PlayerId(self.random.below(PLAYERS.into()) as u8)
    }

    /// The caster's player, or after a slip often its teammate.
    fn own_player(&mut self) -> PlayerId {
        match self.slips() {
            true => PlayerId(self.random.pick(&[1, 1, 2, 3])),
            false => OWN,
        }
    }

    fn near(&mut self, range: i32) -> Pos {
        self.random.pick(&self.board.square(self.centre, range))
    }

    fn add_units(&mut self) -> UnitId {
        // Some come before the caster, since the order in a stack can matter.
        self.add_bystanders();
        let caster = self.qualified_unit(self.centre);
        let caster = self.board.add_unit(caster);
        self.add_bystanders();
        self.add_comrades(caster);
        caster
    }

    fn add_bystanders(&mut self) {
        let range = self.spell.number("iRange");
        for _ in 0..self.random.pick(&[0, 1, 3, 6]) {
            let reach = self.random.pick(&[0, 1, range, range, range + 1]);
            let at = self.near(reach);
            let at_home = self
                .board
                .tile(at)
                .owner
                .filter(|_| self.random.percent(50));
            let owner = at_home.unwrap_or_else(|| self.any_player());
            let unit_type = self.draw(&self.props.unit_types);
            let mut unit = self.veteran(unit_type, owner, at);
            unit.has_cast = self.random.percent(20);
            unit.immobile = self.random.pick(&[0, 0, 0, 0, 1, 3]);
            self.board.add_unit(unit);
        }
    }

    /// A unit with a past.
    fn veteran(&mut self, unit_type: UnitTypeId, owner: PlayerId, at: Pos) -> Unit {
        let mut unit = self.board.new_unit(unit_type, owner, at, NO_MUTATIONS);
        for _ in 0..self.random.pick(&[0, 1, 2, 5]) {
            let promotion = self.draw(&self.props.promotions);
            self.board.grant(&mut unit, promotion, NO_MUTATIONS);
        }
        let (added, removed) = (
            self.spell.promotions_to_add(),
            self.spell.promotions_to_remove(),
        );
        for promotion in [
            self.random.maybe(20, &added),
            self.random.maybe(50, &removed),
        ]
        .into_iter()
        .flatten()
        {
            self.board.grant(&mut unit, promotion, NO_MUTATIONS);
        }
        // High levels bring resistance to around 100, where forced dice tell a wrong sum.
        unit.level = self.random.pick(&[1, 1, 2, 4, 9, 12, 14, 15, 16, 18]);
        unit.experience = self.random.between(0, 30);
        unit.damage = self.random.pick(&[0, 0, 0, 10, 35, 60, 95]);
        unit.duration = self.random.pick(&[0, 0, 0, 0, 0, 1, 2, 9]);
        unit.base_defence = self.random.maybe(10, &[0, 12]);
        unit.religion = unit
            .religion
            .or(self.random.maybe_id(30, &self.board.catalog.names));
        unit
    }
}

const NO_MUTATIONS: ForcedDice = ForcedDice {
    chances_succeed: false,
    units_resist: false,
    high_numbers: false,
};
