//! Whole pictures of small made-up worlds.

use resvg::usvg::roxmltree::{Document, Node};
use spellwright_core::language::SpellDefinition;
use spellwright_core::{
    Catalog, Change, City, Engine, Family, Id, MapShape, MemoryWorld, Player, PlayerId, PlotId,
    Ruleset, TeamId, TerrainId, Tile, UnitId, UnitTypeId, World,
};

use super::*;
use crate::picture::{Labels, font, png};

type Tags<'a> = &'a [(&'a str, &'a str)];

const NEAR: Tags = &[("TargetType", "SPELLTARGET_RADIUS"), ("iRange", "1")];
const EVERYWHERE: Tags = &[("TargetType", "SPELLTARGET_WORLD")];
const BURN: Tags = &[
    ("TargetEntity", "ENTITY_UNIT"),
    ("bImmunePlayer", "1"),
    ("bImmuneTeam", "1"),
    ("bCausesWar", "1"),
    ("iDamage", "20"),
];
const SHRINK: Tags = &[("TargetEntity", "ENTITY_CITY"), ("iChangePopulation", "-2")];

/// A caster at 0,3, and at 1,3 a city with a teammate, an enemy and a dying neutral in it.
struct Example<'a> {
    map: MapShape,
    /// What everything is called.
    name: &'a str,
    spell: Tags<'a>,
    effects: &'a [Tags<'a>],
    samples: Option<u32>,
}

const USUAL: Example = Example {
    map: MapShape::flat(20, 10),
    name: "Ash",
    spell: NEAR,
    effects: &[BURN, SHRINK],
    samples: None,
};

impl Example<'_> {
    fn svg(&self) -> String {
        let mut catalog = Catalog::default();
        let mut define = |family, key| catalog.names.define(family, key, Some(self.name));
        let grass = TerrainId::from_index(define(Family::Terrain, "TERRAIN_GRASS"));
        let mage = UnitTypeId::from_index(define(Family::UnitType, "UNIT_MAGE"));
        let spell = SpellDefinition::from_tags(&mut catalog.names, self.spell, self.effects);
        let mut rules = Ruleset::new(catalog);
        let spell = rules.define_spell("SPELL_ASH", spell.unwrap()).unwrap();

        let mut world = MemoryWorld::new(self.map, Tile::new(PlotId::LAND, grass));
        for (player, team) in [(0, 0), (1, 0), (2, 2), (3, 3)] {
            world.set_player(Player::new(PlayerId(player), TeamId(team)));
        }
        world.relation_mut(TeamId(0), TeamId(2)).at_war = true;
        let caster = world.add_unit(Unit::new(mage, PlayerId(0), Pos::new(0, 3)));
        let mut city = City::new(PlayerId(2), Pos::new(1, 3));
        city.population = 5;
        for (owner, damage) in [(1, 0), (2, 0), (3, 99)] {
            let mut unit = Unit::new(mage, PlayerId(owner), city.at);
            unit.damage = damage;
            world.add_unit(unit);
        }
        world.set_city(city);

        let mut preview = Engine::new(&rules).preview(&world, caster, spell);
        preview.samples = self.samples;
        let picture = PreviewPicture {
            board: Board {
                world: &world,
                names: rules.names(),
                rivers: &[],
                viewer: PlayerId(0),
                labels: self,
            },
            preview: &preview,
            spell_name: self.name,
            caster: &world.unit(caster).unwrap(),
        };
        picture.svg()
    }
}

impl Labels for Example<'_> {
    fn player(&self, _: PlayerId) -> String {
        self.name.to_owned()
    }

    fn team(&self, _: TeamId) -> String {
        self.name.to_owned()
    }

    fn city(&self, _: Pos) -> String {
        self.name.to_owned()
    }

    fn unit(&self, _: UnitId) -> String {
        self.name.to_owned()
    }

    fn change(&self, _: &Change) -> String {
        self.name.to_owned()
    }
}

/// The content of every element with this tag.
fn contents(svg: &str, tag: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|it| it.has_tag_name(tag));
    elements
        .filter_map(|it| it.text().map(str::to_owned))
        .collect()
}

fn shows(svg: &str, text: &str) -> bool {
    contents(svg, "text").iter().any(|it| it == text)
}

fn number(node: Node, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn page_width(svg: &str) -> f32 {
    number(Document::parse(svg).unwrap().root_element(), "width")
}

#[test]
fn the_odds_are_on_the_map_and_in_the_panel() {
    let svg = USUAL.svg();
    for text in [
        "castable",
        "CHANCE OF WAR",
        "2 units: mean damage",
        "1 unit: chance of death",
        "−2",
    ] {
        assert!(shows(&svg, text), "{text}");
    }
    let tooltips = contents(&svg, "title");
    assert_eq!(tooltips.len(), 1);
    assert!(tooltips[0].starts_with("1,3: Ash, Flat Land\nAsh's Ash: damage 0 to "));
}

#[test]
fn each_standing_has_its_own_marker() {
    let svg = USUAL.svg();
    for standing in ["own", "teammate", "enemy", "neutral"] {
        assert!(shows(&svg, standing) && svg.contains(&format!("href=\"#{standing}\"")));
    }
}

#[test]
fn every_symbol_in_use_is_defined() {
    let svg = USUAL.svg();
    let document = Document::parse(&svg).unwrap();
    for link in document.descendants().filter_map(|it| it.attribute("href")) {
        assert!(
            document
                .descendants()
                .any(|it| it.attribute("id") == link.strip_prefix('#'))
        );
    }
}

#[test]
fn sampled_odds_say_so() {
    let sampled = Example {
        samples: Some(500),
        ..USUAL
    };
    assert!(shows(&sampled.svg(), "sampled from 500 casts"));
    assert!(!USUAL.svg().contains("sampled"));
}

#[test]
fn the_axis_counts_on_across_the_wrap() {
    let map = MapShape {
        wrap_x: true,
        ..USUAL.map
    };
    let texts = contents(&Example { map, ..USUAL }.svg(), "text");
    assert!(texts.join(" ").contains("17 18 19 0 1 2 3"));
}

#[test]
fn hostile_names_stay_text() {
    let name = "</text><script>&\"']]>";
    let svg = Example { name, ..USUAL }.svg();
    assert!(shows(&svg, name));
    assert!(contents(&svg, "script").is_empty());

    let name = "\0\x1b\u{ffff}\u{202e}Прилив 潮 مد";
    let svg = Example { name, ..USUAL }.svg();
    assert!(shows(&svg, "␀␛��Прилив 潮 مد"));
    assert!(png::render(&svg).is_ok());
}

#[test]
fn long_names_stay_on_the_page() {
    for name in ["W".repeat(2000), "so long ".repeat(300)] {
        let svg = Example {
            name: &name,
            ..USUAL
        }
        .svg();
        let document = Document::parse(&svg).unwrap();
        let page = document.root_element();
        assert_eq!(number(page, "width"), page_width(&USUAL.svg()));
        assert!(number(page, "height") < 1200.0);
        for text in page
            .children()
            .filter(|it| it.attribute("text-anchor") == Some("start"))
        {
            let width = font::width(text.text().unwrap(), number(text, "font-size"));
            assert!(number(text, "x") + width < number(page, "width"));
        }
    }
}

#[test]
fn a_huge_world_fits_on_a_page() {
    let huge = Example {
        map: MapShape::flat(1000, 1000),
        spell: EVERYWHERE,
        ..USUAL
    };
    let svg = huge.svg();
    assert!(svg.len() < 1 << 20);
    assert!(page_width(&svg) < 2000.0);
}

#[test]
fn only_certainty_reads_as_certain() {
    let shown = [0.0, 0.002, 0.3, 0.99, 0.998, 1.0 - 1e-14].map(whole_percent);
    assert_eq!(shown, ["0%", "<1%", "30%", "99%", ">99%", "100%"]);
}
