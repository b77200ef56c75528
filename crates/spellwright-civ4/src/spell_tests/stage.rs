//! The world of a test. It is taken as written: nothing is added, and no rule is enforced.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use spellwright_core::{
    Change, City, Detail, Holder, IdSet, MapShape, MemoryWorld, Player, PlayerId, PlotId, Pos,
    Tally, TeamId, Tile, Unit, UnitChange, UnitId, World,
};
use spellwright_source::{Diagnostic, SourceFile, resolve_within};
use toml::Spanned;

use super::fields::{Fields, Reader};
use super::format::{CityFields, Key, PlayerFields, Step, TeamPair, Test, TileFields, UnitFields};
use super::source::Source;
use crate::Mod;
use crate::scenario::{LONGEST_SIDE, MOST_TILES, UnitAddress};

const DEFAULT_SIZE: [u16; 2] = [9, 9];

/// The caster's player, its teammate, its enemy and a neutral.
const DEFAULT_TEAMS: [u8; 4] = [0, 0, 1, 2];

pub struct Stage<'a> {
    pub game_mod: &'a mut Mod,
    pub source: Source<'a>,
    pub world: MemoryWorld,
    /// The scenario as loaded, to which addresses refer.
    scenario: Option<MemoryWorld>,
    units: BTreeMap<String, UnitId>,
    cities: BTreeMap<String, Pos>,
    /// The units that the test or its scenario put there, as against those that a spell created.
    pub placed: BTreeSet<UnitId>,
}

impl<'a> Stage<'a> {
    /// The world before the cast, and the caster.
    pub fn build(
        game_mod: &'a mut Mod,
        source: Source<'a>,
        test: &Test,
    ) -> Result<(Self, UnitId), Diagnostic> {
        let world = match &test.scenario {
            Some(path) => scenario_world(game_mod, source, path, test)?,
            None => blank_world(game_mod, source, test)?,
        };
        let mut stage = Self {
            game_mod,
            source,
            scenario: test.scenario.as_ref().map(|_| world.clone()),
            units: BTreeMap::new(),
            cities: BTreeMap::new(),
            placed: world.units().map(|unit| unit.id).collect(),
            world,
        };
        stage.set_game(test)?;
        test.players
            .iter()
            .try_for_each(|player| stage.set_player(player))?;
        stage.set_relations(test)?;
        test.tiles
            .iter()
            .try_for_each(|tile| stage.set_tile(tile))?;
        test.cities
            .iter()
            .try_for_each(|city| stage.set_city(city))?;
        stage.refuse_repeated_names(test)?;
        let units = test.units.get_ref().iter().map(|unit| stage.set_unit(unit));
        let caster = units.collect::<Result<Vec<_>, _>>()?.first().copied();
        let caster = caster.ok_or_else(|| {
            source.error(test.units.span(), "`units` needs a first entry: the caster")
        })?;
        Ok((stage, caster))
    }

    pub fn take_step(&mut self, step: &Step) -> Result<(), Diagnostic> {
        step.players
            .iter()
            .try_for_each(|player| self.set_player(player))?;
        step.wars.iter().try_for_each(|wars| self.set_wars(wars))?;
        step.tiles.iter().try_for_each(|tile| self.set_tile(tile))?;
        step.cities
            .iter()
            .try_for_each(|city| self.set_city(city))?;
        step.units
            .iter()
            .try_for_each(|unit| self.set_unit(unit).map(drop))
    }

    pub fn reader(&mut self) -> Reader<'_> {
        let names = &mut self.game_mod.rules_mut().catalog_mut().names;
        Reader {
            source: self.source,
            names,
            world: &self.world,
        }
    }

    /// The unit with this name, or at this address of the scenario.
    pub fn find_unit(&self, name: &Key) -> Result<UnitId, Diagnostic> {
        let addressed = || {
            name.get_ref()
                .parse::<UnitAddress>()
                .ok()?
                .find(self.scenario.as_ref()?)
        };
        let found = self.units.get(name.get_ref()).copied().or_else(addressed);
        found.ok_or_else(|| {
            self.source
                .error(name.span(), format!("there is no unit `{name}`"))
        })
    }

    pub fn find_city(&self, name: &Key) -> Result<Pos, Diagnostic> {
        let found = self.cities.get(name.get_ref()).copied();
        found.ok_or_else(|| {
            self.source
                .error(name.span(), format!("there is no city `{name}`"))
        })
    }

    pub fn team_pairs(
        &mut self,
        pairs: &[TeamPair],
    ) -> Result<BTreeSet<(TeamId, TeamId)>, Diagnostic> {
        let reader = self.reader();
        let read = |pair: &TeamPair| {
            let [a, b] = *pair.get_ref();
            if a == b {
                return Err(reader
                    .source
                    .error(pair.span(), "this needs two different teams"));
            }
            Ok((reader.team(a.min(b), pair)?, reader.team(a.max(b), pair)?))
        };
        pairs.iter().map(read).collect()
    }

    fn set_game(&mut self, test: &Test) -> Result<(), Diagnostic> {
        let (source, names) = (
            self.source,
            &mut self.game_mod.rules_mut().catalog_mut().names,
        );
        let game = self.world.game_mut();
        if let Some(speed) = &test.speed {
            game.speed = Some(source.id(names, speed)?);
        }
        game.options
            .extend(source.ids(names, &test.options)?.iter());
        game.votes_passed
            .extend(source.ids(names, &test.votes_passed)?.iter());
        for key in &test.built_before {
            let tally = match (
                names.get(key.get_ref()),
                key.get_ref().starts_with("BUILDING_"),
            ) {
                (Some(building), _) => Tally::BuildingsEver(building),
                (None, true) => Tally::BuildingsEver(source.id(names, key)?),
                (None, false) => Tally::UnitsEver(source.id(names, key)?),
            };
            self.world.add_to_count(tally, 1);
        }
        Ok(())
    }

    fn set_player(&mut self, entry: &Spanned<PlayerFields>) -> Result<(), Diagnostic> {
        let fields = entry.get_ref();
        let id = PlayerId(*self.source.require(&fields.id, "id", entry)?.get_ref());
        let known = self.world.player(id).map(|player| player.into_owned());
        let mut player = known.unwrap_or_else(|| default_player(self.game_mod, id, TeamId(id.0)));
        if is_barbarian(fields) {
            player.human = false;
            self.world
                .set_detail(Holder::Game.key(Detail::Barbarians), id);
        }
        let mut written = (player, IdSet::new());
        fields.write(&mut written, &mut self.reader())?;
        let (player, techs) = written;
        techs
            .iter()
            .for_each(|tech| self.world.teach(player.team, tech));
        self.world.set_player(player);
        Ok(())
    }

    fn set_relations(&mut self, test: &Test) -> Result<(), Diagnostic> {
        test.wars.iter().try_for_each(|wars| self.set_wars(wars))?;
        for (a, b) in self.team_pairs(&test.permanent_peace)? {
            self.world.relation_mut(a, b).permanent = true;
        }
        for (a, b) in self.team_pairs(&test.vassals)? {
            self.world.relation_mut(a, b).vassalage = true;
        }
        for [vassal, master] in test.vassals.iter().map(|it| it.get_ref().map(TeamId)) {
            self.world
                .set_detail(Holder::Team(vassal).key_for(Detail::VassalOf, master), true);
        }
        let world: &dyn World = &self.world;
        let teams: Vec<TeamId> = world
            .player_ids()
            .into_iter()
            .filter_map(|it| world.team_of(it))
            .collect();
        let barbarians = test
            .players
            .iter()
            .map(Spanned::get_ref)
            .filter(|it| is_barbarian(it));
        let hordes: Vec<TeamId> = barbarians
            .filter_map(|it| world.team_of(PlayerId(*it.id.as_ref()?.get_ref())))
            .collect();
        for horde in hordes {
            for &team in teams.iter().filter(|&&team| team != horde) {
                self.world.relation_mut(horde, team).at_war = true;
            }
        }
        Ok(())
    }

    fn set_wars(&mut self, pairs: &[TeamPair]) -> Result<(), Diagnostic> {
        let wars = self.team_pairs(pairs)?;
        for (a, b) in self
            .world
            .wars()
            .chain(wars.iter().copied())
            .collect::<Vec<_>>()
        {
            self.world.relation_mut(a, b).at_war = wars.contains(&(a, b));
        }
        Ok(())
    }

    fn set_tile(&mut self, entry: &Spanned<TileFields>) -> Result<(), Diagnostic> {
        let mut reader = self.reader();
        let at = reader.pos(reader.source.require(&entry.get_ref().at, "at", entry)?)?;
        let mut tile = reader.world.tile(at);
        entry.get_ref().write(&mut tile, &mut reader)?;
        self.world.set_tile(at, tile);
        Ok(())
    }

    fn set_city(&mut self, entry: &Spanned<CityFields>) -> Result<(), Diagnostic> {
        let fields = entry.get_ref();
        let at = match (&fields.at, &fields.name) {
            (None, Some(name)) if self.cities.contains_key(name.get_ref()) => {
                self.find_city(name)?
            }
            (at, _) => {
                let at = self.source.require(at, "at", entry)?;
                self.reader().pos(at)?
            }
        };
        let mut city = self
            .world
            .city(at)
            .map_or_else(|| City::new(PlayerId(0), at), |it| it.into_owned());
        fields.write(&mut city, &mut self.reader())?;
        self.cities.extend(
            fields
                .name
                .as_ref()
                .map(|name| (name.get_ref().clone(), at)),
        );
        let mut tile = self.world.tile(at);
        tile.owner = Some(city.owner);
        self.world.set_tile(at, tile);
        self.world.set_city(city);
        Ok(())
    }

    /// Adds a unit, or changes the one that the entry names or addresses.
    fn set_unit(&mut self, entry: &Spanned<UnitFields>) -> Result<UnitId, Diagnostic> {
        let fields = entry.get_ref();
        let named = fields
            .name
            .as_ref()
            .filter(|name| self.units.contains_key(name.get_ref()));
        let known = fields
            .address
            .as_ref()
            .or(named)
            .map(|key| self.find_unit(key))
            .transpose()?;
        let mut unit = match known {
            Some(id) => self.world.unit(id).map(|it| it.into_owned()),
            None => Some(self.new_unit(entry)?),
        }
        .ok_or_else(|| self.source.error(entry.span(), "this unit is dead by now"))?;

        let had = unit.promotions.clone();
        fields.write(&mut unit, &mut self.reader())?;
        unit.promotions.extend(had.iter());
        let id = unit.id;
        self.world.set_unit(unit);
        if fields.dead == Some(true) {
            self.world.apply(&[Change::Unit(id, UnitChange::Dies)]);
        }
        self.placed.insert(id);
        self.units.extend(
            fields
                .name
                .as_ref()
                .map(|name| (name.get_ref().clone(), id)),
        );
        Ok(id)
    }

    fn new_unit(&mut self, entry: &Spanned<UnitFields>) -> Result<Unit, Diagnostic> {
        let (source, fields) = (self.source, entry.get_ref());
        let unit_type = source.id(
            self.reader().names,
            source.require(&fields.unit_type, "type", entry)?,
        )?;
        let at = self
            .reader()
            .pos(source.require(&fields.at, "at", entry)?)?;
        let info = &self.game_mod.rules().catalog().units[unit_type];
        let mut unit = Unit::new(unit_type, PlayerId(0), at);
        unit.id = self.world.next_unit_id();
        unit.promotions = info.free_promotions.clone();
        unit.religion = info.religion;
        unit.extra_life = info.immortal;
        Ok(unit)
    }

    fn refuse_repeated_names(&self, test: &Test) -> Result<(), Diagnostic> {
        let units: Vec<&Key> = test
            .units
            .get_ref()
            .iter()
            .filter_map(|it| it.get_ref().name.as_ref())
            .collect();
        let cities: Vec<&Key> = test
            .cities
            .iter()
            .filter_map(|it| it.get_ref().name.as_ref())
            .collect();
        for names in [units, cities] {
            let mut seen = BTreeSet::new();
            if let Some(name) = names.into_iter().find(|name| !seen.insert(name.get_ref())) {
                return Err(self
                    .source
                    .error(name.span(), format!("the name `{name}` is given twice")));
            }
        }
        Ok(())
    }
}

fn is_barbarian(fields: &PlayerFields) -> bool {
    fields.barbarian.as_ref().is_some_and(|it| *it.get_ref())
}

fn default_player(game_mod: &mut Mod, id: PlayerId, team: TeamId) -> Player {
    let mut player = Player::new(id, team);
    player.handicap = game_mod
        .rules_mut()
        .catalog_mut()
        .names
        .resolve("HANDICAP_NOBLE")
        .ok();
    player
}

fn blank_world(game_mod: &mut Mod, source: Source, test: &Test) -> Result<MemoryWorld, Diagnostic> {
    let fits = |size @ [width, height]: [u16; 2]| {
        size.iter().all(|it| (1..=LONGEST_SIDE).contains(it))
            && MapShape::flat(width, height).tile_count() <= MOST_TILES
    };
    if let Some(size) = test.size.as_ref().filter(|size| !fits(*size.get_ref())) {
        return Err(source.error(
            size.span(),
            format!("each side of the map must be from 1 to {LONGEST_SIDE}, with at most {MOST_TILES} tiles in all"),
        ));
    }
    let [width, height] = test
        .size
        .as_ref()
        .map_or(DEFAULT_SIZE, |size| *size.get_ref());
    let [wrap_x, wrap_y] = test
        .wrap
        .as_ref()
        .map_or([false; 2], |wrap| *wrap.get_ref());
    let names = &mut game_mod.rules_mut().catalog_mut().names;
    // A mod without grass gets its first terrain.
    let grass = names.resolve("TERRAIN_GRASS").unwrap_or_default();
    let mut world = MemoryWorld::new(
        MapShape {
            width,
            height,
            wrap_x,
            wrap_y,
        },
        Tile::new(PlotId::LAND, grass),
    );
    world.game_mut().speed = names.resolve("GAMESPEED_NORMAL").ok();
    for (id, team) in (0..).zip(DEFAULT_TEAMS) {
        world.set_player(default_player(game_mod, PlayerId(id), TeamId(team)));
    }
    world.relation_mut(TeamId(0), TeamId(1)).at_war = true;
    Ok(world)
}

fn scenario_world(
    game_mod: &mut Mod,
    source: Source,
    path: &Key,
    test: &Test,
) -> Result<MemoryWorld, Diagnostic> {
    let reshaped = test
        .size
        .as_ref()
        .map(Spanned::span)
        .or(test.wrap.as_ref().map(Spanned::span));
    if let Some(span) = reshaped {
        return Err(source.error(span, "the scenario decides the map's size and wrap"));
    }
    let test_folder = source.0.path().parent().unwrap_or(Path::new("")).join(".");
    let beside_test = test_folder.join(path.get_ref().replace('\\', "/"));
    // A downloaded mod's tests must not have the user's other files read.
    let is_near = |folder: &Path| {
        folder
            .canonicalize()
            .is_ok_and(|it| resolve_within(&beside_test, &it).is_ok())
    };
    let file = match game_mod.folder().file(path.get_ref()) {
        Some(file) => file.source()?,
        None if is_near(&test_folder) || is_near(game_mod.folder().root()) => {
            SourceFile::read(&beside_test.components().collect::<PathBuf>())?
        }
        None if beside_test.is_file() => {
            let message =
                format!("the scenario `{path}` lies neither in the mod nor in this file's folder");
            return Err(source.error(path.span(), message));
        }
        None => {
            let error = source.error(path.span(), format!("there is no scenario `{path}`"));
            return Err(error.with_help("give its path from the mod's folder or from this file's"));
        }
    };
    Ok(game_mod.read_scenario(&file)?.0.world().clone())
}
