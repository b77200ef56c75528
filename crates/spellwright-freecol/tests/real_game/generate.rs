//! Mods for the `freecol` rules. They share few ids, so that they keep meeting each other's types.

use crate::dice::Dice;

pub const LEVELS: [&str; 5] = ["veryEasy", "easy", "medium", "hard", "veryHard"];

const TILES: [&str; 4] = ["model.tile.plains", "model.tile.marsh", "moor", "dune"];
const NATION_TYPES: [&str; 6] = [
    "model.nationType.default",
    "model.nationType.trade",
    "model.nationType.building",
    "model.nationType.ref",
    "whalers",
    "pilgrims",
];
const GOODS: [&str; 4] = [
    "model.goods.grain",
    "model.goods.ore",
    "model.goods.furs",
    "amber",
];
const AMOUNTS: [&str; 8] = ["0", "1", "2", "3", "3", "7", "-2", "010"];
const PRODUCTION_LEVELS: [&str; 6] = ["veryHigh", "high", "medium", "low", "veryLow", "High"];
const BOOLEANS: [&str; 5] = ["true", "true", "TRUE", "false", "yes"];

/// A specification, now and then saved as an editor on Windows might.
pub fn file(dice: &Dice) -> Vec<u8> {
    let text = specification(dice);
    match dice.below(40) {
        0 => format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        1 => format!("\n<?xml version='1.0'?>{text}").into_bytes(),
        2 | 3 => {
            let text = text.replacen("</production>", "</production><!-- bruyère -->", 1);
            text.chars().map(|latin_1| latin_1 as u8).collect()
        }
        _ => text.into_bytes(),
    }
}

fn specification(dice: &Dice) -> String {
    let extends = dice.attribute(3, "extends", &["classic", "freecol"]);
    let sections = dice.several(4, || section(dice) + slip(dice));
    format!("<freecol-specification id=\"generated\"{extends}>\n{sections}</freecol-specification>")
}

/// Now and then, something between two elements.
fn slip(dice: &Dice) -> &'static str {
    dice.maybe(1, &["<!-- a comment -->", "-->", "\u{a0}", "&#32;"])
}

/// The same inside a type, where an element can be out of place too.
fn inner_slip(dice: &Dice) -> &'static str {
    match dice.maybe(1, &["<art/>", "<ability id=\"a\"><art/></ability>"]) {
        "" => slip(dice),
        element => element,
    }
}

fn section(dice: &Dice) -> String {
    let (name, content) = match dice.below(20) {
        0..7 => ("tile-types", dice.several(3, || tile(dice))),
        7..14 => (
            "european-nation-types",
            dice.several(4, || nation_type(dice)),
        ),
        14..18 => ("options", dice.several(2, || top_group(dice))),
        _ => return dice.pick(&OTHER_SECTIONS).to_owned(),
    };
    format!("<{name}>\n{content}</{name}>")
}

const OTHER_SECTIONS: [&str; 10] = [
    r#"<unit-types><unit-type id="whaler" extends="ship"/></unit-types>"#,
    r#"<building-types><building-type id="hut" extends="nothing"/></building-types>"#,
    r#"<indian-nation-types><indian-nation-type id="a" extends="model.nationType.inca"/></indian-nation-types>"#,
    r#"<indian-nation-types><indian-nation-type id="b" extends="model.nationType.camp"/></indian-nation-types>"#,
    r#"<indian-nation-types><indian-nation-type id="c" extends="d" preserve="true"/></indian-nation-types>"#,
    r#"<european-nation-types><european-nation-type id="e" extends="model.nationType.inca"/></european-nation-types>"#,
    r#"<nations><nation id="f" nation-type="model.nationType.trade"/></nations>"#,
    r#"<goods-types><goods-type id="model.tile.hills"/></goods-types>"#,
    r#"<options><booleanOption id="model.option.expertStartingUnits" value="true"/></options>"#,
    r#"<nation-types/>"#,
];

/// A type's element, or rarely its deletion.
fn edit(dice: &Dice, name: &str, ids: &[&str], attributes: &str, children: &str) -> String {
    let id = dice.pick(ids);
    if dice.below(25) == 0 {
        return format!(r#"<delete id="{id}"/>"#);
    }
    let preserve = dice.attribute(50, "preserve", &BOOLEANS);
    let is_abstract = dice.attribute(20, "abstract", &BOOLEANS);
    format!(
        "<{name} id=\"{id}\"{preserve}{is_abstract}{attributes}>\n{children}</{name}>{}",
        slip(dice)
    )
}

fn tile(dice: &Dice) -> String {
    let children = dice.several(5, || production(dice) + inner_slip(dice));
    edit(
        dice,
        "tile-type",
        &TILES,
        &dice.attribute(10, "extends", &TILES),
        &children,
    )
}

fn production(dice: &Dice) -> String {
    let goods =
        || dice.attribute(100, "goods-type", &GOODS) + &dice.attribute(100, "value", &AMOUNTS);
    let spelling = dice.pick(&[
        "production-level",
        "production-level",
        "productionLevel",
        "tile-production",
    ]);
    let level = dice.attribute(40, spelling, &PRODUCTION_LEVELS);
    match dice.below(12) {
        0 => r#"<production delete="true"/>"#.to_owned(),
        1 | 2 => {
            let name = dice.pick(&["production", "primary-production", "secondary-production"]);
            format!("<{name}{}{level}/>", goods())
        }
        _ => {
            let centre = dice.attribute(60, "unattended", &BOOLEANS)
                + &dice.attribute(5, "colonyCenterTile", &BOOLEANS);
            let outputs = dice.several(3, || format!("<output{}/>", goods()));
            format!(
                "<production{centre}{level}>{outputs}{}</production>",
                inner_slip(dice)
            )
        }
    }
}

fn nation_type(dice: &Dice) -> String {
    let attributes =
        dice.attribute(30, "extends", &NATION_TYPES[..5]) + &dice.attribute(20, "ref", &BOOLEANS);
    let children = dice.several(3, || unit(dice) + inner_slip(dice));
    edit(
        dice,
        "european-nation-type",
        &NATION_TYPES,
        &attributes,
        &children,
    )
}

fn unit(dice: &Dice) -> String {
    let attributes = [
        dice.attribute(100, "id", &["pioneer", "soldier", "ship", "guide"]),
        dice.attribute(
            100,
            "type",
            &["model.unit.galleon", "model.unit.elderStatesman", "raft"],
        ),
        dice.attribute(50, "role", &["model.role.scout", "soldier"]),
        dice.attribute(40, "expert-starting-units", &BOOLEANS),
        dice.attribute(5, "difficulty", &["model.difficulty.easy"]),
        dice.attribute(5, "delete", &BOOLEANS),
    ];
    format!("<unit{}/>", attributes.concat())
}

fn top_group(dice: &Dice) -> String {
    let recursive = dice.attribute(75, "recursive", &["false"]);
    match dice.below(6) {
        0 => level_group(dice),
        1 => group(
            dice.pick(&["gameOptions", "difficultyLevels", "model.difficulty.other"]),
            &recursive,
            &option(dice),
        ),
        _ => group(
            "difficultyLevels",
            &recursive,
            &dice.several(4, || level_group(dice)),
        ),
    }
}

fn level_group(dice: &Dice) -> String {
    let level = match dice.maybe(20, &["custom", "brutal"]) {
        "" => dice.pick(&LEVELS),
        unusual => unusual,
    };
    let options = dice.several(2, || {
        match dice.maybe(
            40,
            &[
                "model.difficulty.immigration",
                "model.difficulty.other",
                "extras",
            ],
        ) {
            "" => option(dice),
            subgroup => group(subgroup, "", &option(dice)),
        }
    });
    group(&format!("model.difficulty.{level}"), "", &options)
}

fn group(id: &str, attributes: &str, content: &str) -> String {
    format!("<optionGroup id=\"{id}\"{attributes}>{content}</optionGroup>")
}

fn option(dice: &Dice) -> String {
    let (name, id, values) = match dice.below(2) {
        0 => ("booleanOption", "expertStartingUnits", &BOOLEANS[..]),
        _ => ("stringOption", "tileProduction", &PRODUCTION_LEVELS[..]),
    };
    let values = dice.attribute(90, "value", values) + &dice.attribute(60, "defaultValue", values);
    format!("<{name} id=\"model.option.{id}\"{values}/>{}", slip(dice))
}
