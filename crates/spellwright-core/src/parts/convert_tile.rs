//! The `Convert…` tags. Each sets one field of a tile, with none of the game's side effects.

use super::adjust::Amount;
use super::{Act, Edit, Part, PartKind};
use crate::conditions::{Scene, Subject};
use crate::language::Tag;
use crate::{
    BonusId, Casting, Datum, Detail, Entity, Family, FeatureId, Holder, Id, ImprovementId, Names,
    PlotId, Pos, RouteId, Tally, TerrainId, Tile,
};

const NEW_PLOT: Tag = Tag::id(
    "ConvertPlot",
    Family::Plot,
    "Sets the plot type. A tile with a city or units does not turn from land to water or back.",
);
const NEW_TERRAIN: Tag = Tag::id(
    "ConvertTerrain",
    Family::Terrain,
    "Sets the terrain. A tile with a city or units takes no water terrain on land, nor the reverse.",
);
const NEW_FEATURE: Tag = Tag::id_or_none(
    "ConvertFeature",
    Family::Feature,
    "Sets or removes the feature.",
);
const NEW_IMPROVEMENT: Tag = Tag::id_or_none(
    "ConvertImprovement",
    Family::Improvement,
    "Sets or removes the improvement. A city takes none, and unique ones are left alone.",
)
.also(&["ConvertImprovementTo"]);
const EVEN_UNIQUE: Tag = Tag::flag(
    "bImprovementUnique",
    "`ConvertImprovement` may duplicate, replace or remove a unique improvement.",
)
.modifying(&["ConvertImprovement"]);
const ENFORCE_PLACEMENT: Tag = Tag::flag(
    "bEnforcePlacement",
    "A feature or improvement goes only on a tile that has none and suits it. An improvement brings its `BonusConvert`.",
).ours().modifying(&["ConvertFeature", "ConvertImprovement"]);
const WHERE_IT_SUITS: &str = ", where the game would allow that";
const NEW_BONUS: Tag = Tag::id_or_none("ConvertBonus", Family::Bonus, "Sets or removes the bonus.");

const NEW_ROUTE: Tag =
    Tag::id_or_none("ConvertRoute", Family::Route, "Sets or removes the route.").ours();
const TERRAIN_TURNS: Tag = Tag::number("iTerrainTurns", "The new terrain lasts this many turns, on top of any that are left; the host then puts the old one back.")
    .at_least(0).ours().modifying(&["ConvertTerrain"]);
const FORCE_IMPROVEMENT: Tag = Tag::flag(
    "bForceImprovement",
    "The improvement goes on any tile, whatever is there, and brings its `BonusConvert`.",
)
.ours()
.modifying(&["ConvertImprovement"]);

pub const ROUTE: PartKind = PartKind {
    tags: &[&NEW_ROUTE],
    build: |settings| {
        Some(Part::EditTile(Box::new(SetRoute(
            settings.id_or_none(&NEW_ROUTE)?,
        ))))
    },
};

pub const PLOT: PartKind = PartKind {
    tags: &[&NEW_PLOT],
    build: |settings| Some(Part::EditTile(Box::new(SetPlot(settings.id(&NEW_PLOT)?)))),
};
pub const TERRAIN: PartKind = PartKind {
    tags: &[&NEW_TERRAIN, &TERRAIN_TURNS],
    build: |settings| {
        let terrain = SetTerrain(settings.id(&NEW_TERRAIN)?);
        Some(match Amount::of(&TERRAIN_TURNS, settings) {
            Some(turns) => Part::ActOnTile(Box::new(LendTerrain { terrain, turns })),
            None => Part::EditTile(Box::new(terrain)),
        })
    },
};
pub const FEATURE: PartKind = PartKind {
    tags: &[&NEW_FEATURE],
    build: |settings| {
        Some(Part::EditTile(Box::new(SetFeature {
            feature: settings.id_or_none(&NEW_FEATURE)?,
            must_suit: settings.flag(&ENFORCE_PLACEMENT),
        })))
    },
};
pub const IMPROVEMENT: PartKind = PartKind {
    tags: &[
        &NEW_IMPROVEMENT,
        &EVEN_UNIQUE,
        &FORCE_IMPROVEMENT,
        &ENFORCE_PLACEMENT,
    ],
    build: |settings| {
        Some(Part::EditTile(Box::new(SetImprovement {
            improvement: settings.id_or_none(&NEW_IMPROVEMENT)?,
            even_unique: settings.flag(&EVEN_UNIQUE),
            is_forced: settings.flag(&FORCE_IMPROVEMENT),
            must_suit: settings.flag(&ENFORCE_PLACEMENT),
        })))
    },
};
pub const BONUS: PartKind = PartKind {
    tags: &[&NEW_BONUS],
    build: |settings| {
        Some(Part::EditTile(Box::new(SetBonus(
            settings.id_or_none(&NEW_BONUS)?,
        ))))
    },
};

#[derive(Debug)]
struct SetPlot(PlotId);

impl Edit<Tile> for SetPlot {
    fn edit(&self, subject: &Subject, tile: &mut Tile) {
        if (self.0 == PlotId::OCEAN) == tile.is_water() || !is_occupied(subject) {
            tile.plot = self.0;
        }
    }

    fn describe(&self, names: &Names) -> String {
        set_or_remove(Some(self.0), names)
    }
}

#[derive(Debug)]
struct SetTerrain(TerrainId);

impl Edit<Tile> for SetTerrain {
    fn edit(&self, subject: &Subject, tile: &mut Tile) {
        if subject.scene.catalog.terrains[self.0].water == tile.is_water() || !is_occupied(subject)
        {
            tile.terrain = self.0;
        }
    }

    fn describe(&self, names: &Names) -> String {
        set_or_remove(Some(self.0), names)
    }
}

#[derive(Debug)]
struct LendTerrain {
    terrain: SetTerrain,
    turns: Amount,
}

impl Act<Pos> for LendTerrain {
    fn would_change(&self, scene: Scene, &at: &Pos) -> bool {
        let (mut tile, old) = (scene.world.tile(at), scene.world.tile(at));
        self.terrain.edit(&scene.of_tile(at, old), &mut tile);
        tile != old
    }

    fn act(&self, casting: &mut Casting, &at: &Pos) {
        let [real, timer] =
            [Detail::RealTerrain, Detail::TemporaryTerrainTurns].map(|it| Holder::tile(at).key(it));
        let left = casting.world().number(&timer);
        let lasting = casting.world().value(&real).id().filter(|_| left > 0);
        let lasting = lasting.unwrap_or(casting.world().tile(at).terrain);
        let turns = self.turns.roll(casting, Entity::Tile(at));
        casting.edit_tile(at, |it| it.terrain = self.terrain.0);
        casting.set_detail(real, Datum::of_id(Some(lasting)));
        casting.set_detail(timer, turns.saturating_add(left));
    }

    fn describe(&self, names: &Names) -> String {
        format!("{} for {} turns", self.terrain.describe(names), self.turns)
    }
}

#[derive(Debug)]
struct SetRoute(Option<RouteId>);

impl Edit<Tile> for SetRoute {
    fn edit(&self, _: &Subject, tile: &mut Tile) {
        tile.route = self.0;
    }

    fn describe(&self, names: &Names) -> String {
        set_or_remove(self.0, names)
    }
}

#[derive(Debug)]
struct SetFeature {
    feature: Option<FeatureId>,
    must_suit: bool,
}

impl Edit<Tile> for SetFeature {
    fn edit(&self, subject: &Subject, tile: &mut Tile) {
        let (game, civilization) = (
            subject.scene.mechanics(),
            subject.scene.caster.player.civilization,
        );
        let suits =
            |feature| !self.must_suit || game.suits_feature(subject.at, feature, civilization);
        if self.feature.is_none_or(suits) {
            tile.feature = self.feature;
        }
    }

    fn describe(&self, names: &Names) -> String {
        set_or_remove(self.feature, names) + if self.must_suit { WHERE_IT_SUITS } else { "" }
    }
}

#[derive(Debug)]
struct SetImprovement {
    improvement: Option<ImprovementId>,
    even_unique: bool,
    is_forced: bool,
    must_suit: bool,
}

impl Edit<Tile> for SetImprovement {
    fn edit(&self, subject: &Subject, tile: &mut Tile) {
        let scene = subject.scene;
        if self.is_forced {
            return scene.catalog.improve(tile, self.improvement);
        }
        let is_guarded =
            |it: ImprovementId| scene.catalog.improvements[it].unique && !self.even_unique;
        let cannot_place = |new: ImprovementId| {
            scene.world.city(subject.at).is_some()
                || (self.must_suit && !scene.mechanics().suits_improvement(subject.at, new))
                || (is_guarded(new) && scene.world.count(Tally::Improvements(new)) > 0)
        };
        if !tile.improvement.is_some_and(is_guarded) && !self.improvement.is_some_and(cannot_place)
        {
            tile.improvement = self.improvement;
            let placed = self.improvement.filter(|_| self.must_suit);
            let brought = placed.and_then(|it| scene.catalog.improvements[it].brings_bonus);
            tile.bonus = brought.or(tile.bonus);
        }
    }

    fn describe(&self, names: &Names) -> String {
        let reach = if self.is_forced {
            ", whatever is there"
        } else if self.even_unique {
            ", unique or not"
        } else {
            ""
        };
        set_or_remove(self.improvement, names)
            + reach
            + if self.must_suit { WHERE_IT_SUITS } else { "" }
    }
}

#[derive(Debug)]
struct SetBonus(Option<BonusId>);

impl Edit<Tile> for SetBonus {
    fn edit(&self, _: &Subject, tile: &mut Tile) {
        tile.bonus = self.0;
    }

    fn describe(&self, names: &Names) -> String {
        set_or_remove(self.0, names)
    }
}

fn is_occupied(subject: &Subject) -> bool {
    let world = subject.scene.world;
    world.city(subject.at).is_some() || world.any_unit_owner(subject.at, &|_| true)
}

fn set_or_remove<I: Id>(id: Option<I>, names: &Names) -> String {
    match id {
        Some(id) => format!("set its {} to {}", I::FAMILY.noun(), names.name(id)),
        None => format!("remove its {}", I::FAMILY.noun()),
    }
}
