//! A tiny mod, and scenarios for it.

use spellwright_civ4::defines::Defines;
use spellwright_civ4::scenario::{Scenario, UnitAddress};
use spellwright_core::*;
use spellwright_source::{Diagnostic, SourceFile};

pub fn catalog() -> Catalog {
    let mut it = Catalog::default();
    let ocean = it.add("TERRAIN_OCEAN");
    it.terrains[ocean].water = true;
    for (family, keys) in [
        (Family::Terrain, "GRASS SNOW"),
        (Family::Feature, "FOREST JUNGLE"),
        (Family::Tech, "FIRE"),
        (Family::Handicap, "EASY NOBLE"),
        (Family::Promotion, "BRAVE SICK"),
        (Family::Religion, "SUN"),
        (Family::Spell, "RITE"),
        (Family::UnitType, "SCOUT"),
    ] {
        for key in keys.split(' ') {
            it.names
                .define(family, &format!("{}{key}", family.prefix()), None);
        }
    }
    add_places(&mut it);
    add_units(&mut it);
    add_players(&mut it);
    it
}

fn add_places(it: &mut Catalog) {
    let iron = it.add("BONUS_IRON");
    let [mine, lair, fort] =
        ["MINE", "LAIR", "FORT"].map(|key| it.add(&format!("IMPROVEMENT_{key}")));
    it.improvements[mine].connects.insert(iron);
    it.improvements[lair].wild = true;
    it.improvements[fort].range = 1;
    it.improvements[fort].range_defence = 15;

    let [palace, wonder] = ["BUILDING_PALACE", "BUILDING_WONDER"].map(|key| it.add(key));
    let wonders = it.add("BUILDINGCLASS_WONDER");
    it.buildings[palace].capital = true;
    it.buildings[palace].free_bonuses.push((iron, 2));
    it.buildings[wonder].class = Some(wonders);
    it.building_limits[wonders].world = Some(1);

    let speed = it.add("GAMESPEED_NORMAL");
    for (number, threshold) in (0..).zip([0, 0, 10, 100, 500, 5000]) {
        let level = it.add(&format!("CULTURELEVEL_{number}"));
        it.culture_levels[level].thresholds.push((speed, threshold));
        it.culture_levels[level].city_defence = 10 * (number - 1).max(0);
    }
}

fn add_units(it: &mut Catalog) {
    let [elf, ghost, armour, ward, holy] =
        ["ELF", "GHOST", "ARMOUR", "WARD", "HOLY"].map(|key| it.add(&format!("PROMOTION_{key}")));
    it.promotions[elf].race = true;
    it.promotions[ghost].race = true;
    it.promotions[armour].defence = 2;
    it.promotions[ward].immunities.push(holy);

    let (saint, saints) = (it.add("UNIT_SAINT"), it.add("UNITCLASS_SAINT"));
    it.units[saint].class = Some(saints);
    it.units[saint].immortal = true;
    it.units[saint].religion = it.names.get("RELIGION_SUN");
    it.units[saint].free_promotions.insert(holy);
    it.unit_limits[saints].world = Some(2);
}

fn add_players(it: &mut Catalog) {
    let [elves, _] = ["CIVILIZATION_ELVES", "CIVILIZATION_MEN"].map(|key| it.add(key));
    it.civilizations[elves].default_race = it.names.get("PROMOTION_ELF");
    let [wild, _] = ["TRAIT_WILD", "TRAIT_TAME"].map(|key| it.add(key));
    it.traits[wild].barbarian_ally = true;
    let chief = it.add("LEADER_CHIEF");
    it.leaders[chief].traits.insert(wild);
    let council = it.add("DIPLOVOTE_MOOT");
    it.vote_sources[council].civic = Some(it.add("CIVIC_MOOT"));
}

/// A 12 by 12 map with three players on their own teams. Players 0 and 1 are elves and men.
///
/// Each of `plots` is a position with its lines, where `;` ends a line. The rest is open sea.
pub fn source(plots: &[(&str, &str)]) -> String {
    let mut text = format!(
        "Version=11;BeginGame;Speed=GAMESPEED_NORMAL;EndGame;\
         BeginTeam;TeamID=0;RevealMap=0;EndTeam;\
         BeginTeam;TeamID=1;RevealMap=0;EndTeam;\
         BeginTeam;TeamID=2;RevealMap=0;EndTeam;\
         BeginPlayer;Team=0;CivType=CIVILIZATION_ELVES;StartingGold=10;EndPlayer;\
         BeginPlayer;Team=1;CivType=CIVILIZATION_MEN;Handicap=HANDICAP_EASY;EndPlayer;\
         BeginPlayer;Team=2;LeaderType=LEADER_CHIEF;CivType=CIVILIZATION_MEN;EndPlayer;\
         BeginMap;grid width=12;grid height=12;num plots written={};EndMap;",
        plots.len()
    );
    for (at, lines) in plots {
        let (x, y) = at.split_once(',').unwrap();
        text += &format!("BeginPlot;x={x},y={y};{lines};EndPlot;");
    }
    indented(&text.replace("GRASSLAND", "TerrainType=TERRAIN_GRASS;PlotType=2"))
}

fn indented(lines: &str) -> String {
    let mut depth = 0;
    let mut text = String::new();
    for line in lines.split(';').filter(|line| !line.is_empty()) {
        depth -= usize::from(line.starts_with("End") && depth > 0);
        text += &format!("{}{line}\n", "\t".repeat(depth));
        depth += usize::from(line.starts_with("Begin"));
    }
    text
}

/// A loaded scenario with its mod.
pub struct Fixture {
    pub catalog: Catalog,
    pub scenario: Scenario,
    pub warnings: Vec<Diagnostic>,
}

impl Fixture {
    pub fn try_read(bytes: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let mut catalog = catalog();
        let file = SourceFile::decode("test", bytes);
        let (scenario, warnings) = Scenario::read(&file, &mut catalog, &Defines::default())?;
        Ok(Self {
            catalog,
            scenario,
            warnings,
        })
    }

    pub fn read(bytes: impl Into<Vec<u8>>) -> Self {
        Self::try_read(bytes).unwrap()
    }

    pub fn world(&self) -> &MemoryWorld {
        self.scenario.world()
    }

    pub fn id<I: Id>(&self, name: &str) -> I {
        self.catalog.names.search(name).unwrap()
    }

    pub fn ids<I: Id>(&self, names: &[&str]) -> IdSet<I> {
        names.iter().map(|name| self.id(name)).collect()
    }

    pub fn unit(&self, address: &str) -> Unit {
        let id = address.parse::<UnitAddress>().unwrap().find(self.world());
        self.world().unit(id.unwrap()).unwrap().into_owned()
    }

    pub fn tile(&self, x: i32, y: i32) -> Tile {
        self.world().tile(Pos::new(x, y))
    }

    pub fn city(&self, x: i32, y: i32) -> City {
        self.world().city(Pos::new(x, y)).unwrap().into_owned()
    }

    pub fn player(&self, number: u8) -> Player {
        self.world().player(PlayerId(number)).unwrap().into_owned()
    }
}
