//! Tiles, and the cities and units on them.

use spellwright_core::{
    Catalog, City, Family, Holder, Id, MAX_HIT_POINTS, PlayerId, PlotId, Pos, PromotionId,
    ReligionId, TerrainId, Tile, World,
};
use spellwright_source::{Diagnostic, Location};

use super::borders::Culture;
use super::{Reader, RiverEdge};
use crate::scenario::document::{Block, Kind};
use crate::scenario::{details, promoted_defence};

/// How far a new city clears away lairs and huts.
const CLEARED_RANGE: i32 = 2;

/// What the game leaves where a file lists no plot.
pub(super) fn open_sea(catalog: &mut Catalog) -> Tile {
    let ocean = catalog.names.resolve("TERRAIN_OCEAN").ok();
    let terrain = ocean.unwrap_or_else(|| any_terrain(catalog, true));
    Tile::new(PlotId::OCEAN, terrain)
}

fn any_terrain(catalog: &Catalog, water: bool) -> TerrainId {
    let fits = |&id: &TerrainId| catalog.terrains[id].water == water;
    catalog.names.all().find(fits).unwrap_or_default()
}

/// The `Player<N>Culture` lines of a plot or city.
pub(super) fn culture(block: &Block) -> Result<Culture, Diagnostic> {
    let mut culture = Culture::new();
    for field in &block.fields {
        if let Some(player) = details::culture_of(field.key()).map(PlayerId) {
            culture.insert(player, field.number()?);
        }
    }
    culture.retain(|_, amount| *amount > 0);
    Ok(culture)
}

impl Reader<'_> {
    /// Sets the tile that a plot block describes, and says which it is.
    pub(super) fn plot(&mut self, block: &Block) -> Result<Pos, Diagnostic> {
        let at = self.position(block)?;
        let mut tile = self.bare_tile(block)?;
        tile.feature = self.resolver.id(block, "FeatureType");
        tile.improvement = self.resolver.id(block, "ImprovementType");
        tile.bonus = self.resolver.id(block, "BonusType");
        tile.route = self.resolver.id(block, "RouteType");
        self.world.set_tile(at, tile);

        self.details(Holder::tile(at), block)?;

        let south = block.get("isNOfRiver").map(|_| RiverEdge::South(at));
        let east = block.get("isWOfRiver").map(|_| RiverEdge::East(at));
        self.rivers.extend(south.into_iter().chain(east));
        Ok(at)
    }

    fn position(&mut self, block: &Block) -> Result<Pos, Diagnostic> {
        let (x, y) = (block.require("x")?, block.require("y")?);
        let at = Pos::new(x.number()?, y.number()?);
        let map = self.world.map();
        let Some(index) = map.index(at) else {
            let (width, height) = (map.width, map.height);
            let message = format!("tile {at} is off the map, which is {width} by {height}");
            return Err(x.error(message).with_help("both coordinates count from 0"));
        };
        if std::mem::replace(&mut self.is_listed[index], true)
            && let Some((_, first)) = self.plots.iter().find(|it| it.0 == at)
        {
            let file = x.location().file;
            let first = Location::new(&file, file.line_span(first.start));
            let error = x.error(format!("tile {at} is listed twice"));
            return Err(error.with_related(first, "first listed here"));
        }
        self.plots.push((at, block.span));
        Ok(at)
    }

    fn bare_tile(&mut self, block: &Block) -> Result<Tile, Diagnostic> {
        let plot = match block.get("PlotType") {
            Some(field) => PlotId::from_index(field.number_in(0..=PlotId::OCEAN.index())?),
            None => PlotId::OCEAN,
        };
        let water = plot == PlotId::OCEAN;
        let terrain = self.resolver.id(block, "TerrainType");
        let catalog = &*self.resolver.catalog;
        let terrain = terrain.unwrap_or_else(|| any_terrain(catalog, water));

        // The game sets the terrain last, and lets it decide between land and water.
        let known = !catalog.names.is_open(Family::Terrain);
        let plot = match (water, catalog.terrains[terrain].water) {
            (true, false) if known => PlotId::LAND,
            (false, true) => PlotId::OCEAN,
            _ => plot,
        };
        Ok(Tile::new(plot, terrain))
    }

    /// Places the city of a plot, if it has one, and gives its culture.
    pub(super) fn city(&mut self, at: Pos, plot: &Block) -> Result<Option<Culture>, Diagnostic> {
        let Some(block) = plot.nested(Kind::City).last() else {
            return Ok(None);
        };
        let owner = block.require("CityOwner")?;
        let Some(owner) = self.resolver.owner(owner, &self.world)? else {
            return Ok(None);
        };
        let mut city = City::new(owner.id, at);
        city.population = block.number_or_zero("CityPopulation")?.max(1);
        city.defence_damage = block.number_or_zero("Damage")?.clamp(0, 100);
        city.occupied = block.is_positive("Occupation")?;
        city.buildings = self.resolver.ids(block, "BuildingType");
        city.religions = self.resolver.ids(block, "ReligionType");
        city.corporations = self.resolver.ids(block, "CorporationType");
        let holy: Vec<ReligionId> = self.resolver.ids(block, "HolyCityReligionType");
        city.religions.extend(holy);
        self.world.set_city(city);
        self.clear_ground(at);

        self.layout.cities.insert(at, block.span);
        self.details(Holder::city(at), block)?;
        culture(block).map(Some)
    }

    fn clear_ground(&mut self, city: Pos) {
        let improvements = &self.resolver.catalog.improvements;
        for at in self.world.map().square(city, CLEARED_RANGE) {
            let mut tile = self.world.tile(at);
            if at == city {
                (tile.bonus, tile.feature, tile.improvement) = (None, None, None);
            }
            tile.improvement.take_if(|id| improvements[*id].wild);
            self.world.set_tile(at, tile);
        }
    }

    pub(super) fn unit(&mut self, at: Pos, block: &Block) -> Result<(), Diagnostic> {
        block.require("UnitType")?;
        let names = &mut self.resolver;
        let owner = names.owner(block.require("UnitOwner")?, &self.world)?;
        let unit_type = names.id(block, "UnitType");
        let promotions: Vec<PromotionId> = names.ids(block, "PromotionType");
        let religion = names.id(block, "UnitReligion");
        let (Some(owner), Some(unit_type)) = (owner, unit_type) else {
            return Ok(());
        };

        let catalog = &*names.catalog;
        let mut unit = catalog.new_unit(unit_type, &owner, at);
        catalog.grant_all(&mut unit, promotions);
        if let Some(damage) = block.get("Damage") {
            unit.damage = damage.number()?.max(0);
            if unit.damage >= MAX_HIT_POINTS {
                let message = "this unit dies of its wounds at once, and is left out";
                let warning = Diagnostic::warning("dead-unit", damage.location(), message);
                self.warnings.push(warning);
                return Ok(());
            }
        }
        if block.text("UnitReligion").is_some() {
            unit.religion = religion;
        }
        unit.level = block.number_or_zero("Level")?.max(1);
        unit.experience = block.number_or_zero("Experience")?.max(0);
        unit.immobile = block.number_or_zero("Immobile")?.max(0);
        unit.duration = block.number_or_zero("Duration")?.max(0);
        unit.has_cast = block.is_positive("HasCasted")?;

        // `Immortal` adds a life only to a unit that has none from its type or a promotion.
        let from_promotion = unit
            .promotions
            .iter()
            .any(|it| catalog.promotions[it].immortal);
        unit.extra_life = block.is_positive("Immortal")? && (unit.extra_life || !from_promotion);
        let defence = block.number("CombatDefenseStr")?.filter(|&it| it >= 0);
        unit.base_defence = defence.map(|it| it.saturating_sub(promoted_defence(&unit, catalog)));

        let id = self.world.add_unit(unit);
        self.layout.units.insert(id, block.span);
        self.details(Holder::unit(id), block)
    }
}
