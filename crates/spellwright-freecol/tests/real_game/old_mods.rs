//! Rule sets and mods in the three dialects of 2010, saved as people save them.

use crate::dice::Dice;

/// Each level with its `tileProduction`. The first two have expert starting units.
pub const LEVELS: [(&str, &str); 5] = [
    ("veryEasy", "veryHigh"),
    ("easy", "high"),
    ("medium", "medium"),
    ("hard", "low"),
    ("veryHard", "veryLow"),
];
pub const COMMENT: &str = "<!-- forêt -->";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    January,
    EarlyApril,
    LateApril,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::January, Self::EarlyApril, Self::LateApril];

    /// A rule set whose few types have the rows that they have in today's `freecol` rules.
    pub fn rules(self) -> String {
        let version = ["0.23", "0.31", "0.34"][self as usize];
        let level = |(index, (id, production))| {
            let experts = index < 2;
            format!(
                r#"<difficultyLevel id="model.difficulty.{id}">
                <stringOption id="model.option.tileProduction" value="{production}"/>
                <booleanOption id="model.option.expertStartingUnits" value="{experts}"/></difficultyLevel>"#
            )
        };
        let levels: String = LEVELS.into_iter().enumerate().map(level).collect();
        let veterans = self.unit_at(
            r#"id="soldier" type="model.unit.veteranSoldier" role="soldier""#,
            &LEVELS[..2],
        );
        let section = self.nation_section();
        format!(
            r#"<freecol-specification version="{version}">
            <goods-types><goods-type id="model.goods.food"/><goods-type id="model.goods.grain"/></goods-types>
            <tile-types><tile-type id="model.tile.lake">
              <production goods-type="model.goods.fish" value="2"/></tile-type></tile-types>
            <{section}><european-nation-type id="model.nationType.default">
              <unit id="pioneer" type="model.unit.freeColonist" role="pioneer"/>
              <unit id="soldier" type="model.unit.freeColonist" role="soldier"/>{veterans}
              <unit id="ship" type="model.unit.caravel"/></european-nation-type></{section}>
            <difficultyLevels>{levels}</difficultyLevels></freecol-specification>"#
        )
    }

    pub fn a_mod(self, dice: &Dice) -> String {
        let tiles = dice.several(4, || self.tile(dice));
        let nations = dice.several(4, || self.nation(dice));
        let section = self.nation_section();
        let levels = dice.maybe(20, &[r#"<difficultyLevels><difficultyLevel id="model.difficulty.hard">
            <integerOption id="model.option.startingMoney" value="5"/></difficultyLevel></difficultyLevels>"#]);
        format!(
            "<freecol-specification id=\"old\">\n{COMMENT}\n<tile-types>\n{tiles}</tile-types>\n\
            <{section}>\n{nations}</{section}>\n{levels}</freecol-specification>\n"
        )
    }

    fn nation_section(self) -> &'static str {
        match self {
            Self::January => "nation-types",
            _ => "european-nation-types",
        }
    }

    fn tile(self, dice: &Dice) -> String {
        let id = dice.pick(&["model.tile.lake", "moor", "fen"]);
        let preserve = dice.attribute(55, "preserve", &["true"]);
        let art = dice.maybe(30, &[r#"<art basic="moor/"/>"#]);
        let lines = match dice.below(8) {
            0 => String::new(),
            _ => dice.several(7, || self.production(dice)),
        };
        format!(
            "<tile-type id=\"{id}\"{preserve} basic-move-cost=\"3\" basic-work-turns=\"3\">{art}\n{lines}</tile-type>"
        )
    }

    fn production(self, dice: &Dice) -> String {
        let (place, goods) = match dice.below(4) {
            0 => ("primary-", "food"),
            1 => ("secondary-", dice.pick(&["furs", "ore"])),
            _ => ("", dice.pick(&["food", "fish", "ore"])),
        };
        let (id, production) = LEVELS[dice.below(5)];
        let mark = match self {
            Self::January => dice.attribute(40, "difficulty", &[&format!("model.difficulty.{id}")]),
            _ => dice.attribute(40, "tile-production", &[production]),
        };
        let (amount, comment) = (dice.below(6), dice.maybe(15, &[COMMENT]));
        format!(
            r#"  <{place}production goods-type="model.goods.{goods}" value="{amount}"{mark}/>{comment}"#
        )
    }

    fn nation(self, dice: &Dice) -> String {
        let (id, extends) = match dice.below(3) {
            0 => ("model.nationType.default", String::new()),
            _ => (
                dice.pick(&["whalers", "miners"]),
                dice.attribute(50, "extends", &["model.nationType.default"]),
            ),
        };
        let preserve = dice.attribute(60, "preserve", &["true"]);
        let units = dice.several(4, || self.unit(dice));
        format!(
            "<european-nation-type id=\"{id}\"{extends}{preserve}>\n{units}</european-nation-type>"
        )
    }

    fn unit(self, dice: &Dice) -> String {
        let slot = dice.pick(&["soldier", "soldier", "pioneer"]);
        let kind = dice.pick(&["freeColonist", "veteranSoldier", "hardyPioneer"]);
        let role = dice.attribute(85, "role", &["soldier"]);
        let unit = format!(r#"id="{slot}" type="model.unit.{kind}"{role}"#);
        let text = match dice.below(20) {
            0 => self.unit_at(&unit, &LEVELS[dice.below(5)..][..1]),
            1..4 => self.unit_at(&unit, &LEVELS[2..]),
            4..10 => self.unit_at(&unit, &LEVELS[..2]),
            _ => format!("  <unit {unit}/>"),
        };
        text + dice.maybe(15, &[COMMENT])
    }

    fn unit_at(self, unit: &str, levels: &[(&str, &str)]) -> String {
        if self == Self::LateApril {
            return format!(r#"  <unit {unit} expert-starting-units="true"/>"#);
        }
        let at = |(id, _): &(&str, &str)| {
            format!(r#"  <unit {unit} difficulty="model.difficulty.{id}"/>"#)
        };
        levels.iter().map(at).collect::<Vec<_>>().join("\n")
    }
}

/// The text with some line ends, in some encoding.
pub fn saved(text: &str, dice: &Dice) -> Vec<u8> {
    let text = text.replace('\n', dice.pick(&["\n", "\r\n", ""]));
    let declared = |name| format!(r#"<?xml version="1.0" encoding="{name}"?>{text}"#);
    let latin_1 = |text: &str| text.chars().map(|it| u8::try_from(it).unwrap()).collect();
    match dice.below(6) {
        0 => latin_1(&declared("ISO-8859-1")),
        1 => latin_1(&text),
        2 => format!("\u{feff}{}", declared("UTF-16"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        3 => format!("\u{feff}{text}").into(),
        _ => declared("UTF-8").into(),
    }
}
