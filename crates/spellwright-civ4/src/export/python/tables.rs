//! What the runtime must know of the mod's other XML, and the game does not tell Python.

use spellwright_core::{Catalog, Id, ImprovementInfo, PromotionInfo, Table, UnitInfo};

use super::code::{Code, id};

pub(in crate::export) fn tables(catalog: &Catalog) -> String {
    let writer = Writer(catalog);
    let promotions = |name, test: fn(&PromotionInfo) -> bool| {
        writer.list(name, &catalog.promotions, |_, it| test(it))
    };
    let units = |name, test: &dyn Fn(&UnitInfo) -> bool| {
        writer.list(name, &catalog.units, |_, it| test(it))
    };
    let improvements = |name, test: fn(&ImprovementInfo) -> bool| {
        writer.list(name, &catalog.improvements, |_, it| test(it))
    };
    let unless = |usual: i32, number: i32| (number != usual).then(|| number.to_string());
    let is_world_unit = |it: &UnitInfo| {
        it.class
            .is_some_and(|class| catalog.unit_limits[class].world.is_some())
    };
    let tables = [
        promotions("DISPELLABLE", |it| it.dispellable),
        promotions("HELPFUL", |it| it.dispellable && it.ai_weight > 0),
        promotions("HARMFUL", |it| it.dispellable && it.ai_weight < 0),
        promotions("ILLUSIONS", |it| it.illusion),
        promotions("TWINCAST", |it| it.twincast),
        promotions("LOST_WHEN_HEALED", |it| it.removed_when_healed),
        writer.list("NEVER_COPIED", &catalog.promotions, |id, it| {
            it.equipment || it.race || Some(id) == catalog.defines.commander_promotion
        }),
        writer.map("PERKS", &catalog.promotions, |it| {
            it.summon_perk.map(|perk| id(catalog.names.key(perk)))
        }),
        writer.map("SPELL_DAMAGE", &catalog.promotions, |it| {
            unless(0, it.spell_damage_modifier)
        }),
        units("OBJECTS", &|it| it.object),
        units("SPELL_UNITS", &|it| it.spell_unit),
        units("WORLD_UNITS", &is_world_unit),
        units("ALWAYS_HOSTILE", &|it| it.always_hostile),
        units("SHIPS", &|it| it.ship),
        improvements("FORTS", |it| it.acts_as_city),
        improvements("UNIQUE_IMPROVEMENTS", |it| it.unique),
        improvements("PERMANENT_IMPROVEMENTS", |it| {
            it.stats.get("bPermanent") != 0
        }),
        writer.list("FLAMMABLE", &catalog.features, |_, it| it.flammable),
        writer.map("SUMMON_TURNS", &catalog.traits, |it| {
            unless(0, it.summon_duration)
        }),
        writer.map("COST_PERCENT", &catalog.game_speeds, |it| {
            unless(100, it.cost_percent)
        }),
        writer.map("TURNS_PERCENT", &catalog.game_speeds, |it| {
            unless(100, it.counter_percent)
        }),
    ];
    let opening = "\"\"\"What spells must know of the mod's units, promotions and the rest.\"\"\"

from CvPythonExtensions import CyGlobalContext

idOf = CyGlobalContext().getInfoTypeForString
";
    format!(
        "{opening}\n{}\n",
        Vec::from_iter(tables.iter().map(|it| it.lines(0))).join("\n")
    )
}

struct Writer<'a>(&'a Catalog);

impl Writer<'_> {
    fn list<I: Id, T: Default>(
        &self,
        name: &str,
        table: &Table<I, T>,
        test: impl Fn(I, &T) -> bool,
    ) -> Code {
        let members = table.iter().filter(|it| test(it.0, it.1));
        let items = members.map(|it| id(self.0.names.key(it.0)).into());
        Code::Brackets(format!("{name} = ["), items.collect(), ']')
    }

    fn map<I: Id, T: Default>(
        &self,
        name: &str,
        table: &Table<I, T>,
        value: impl Fn(&T) -> Option<String>,
    ) -> Code {
        let pair = |(key, info)| {
            Some(format!("{}: {}", id(self.0.names.key::<I>(key)), value(info)?).into())
        };
        Code::Brackets(
            format!("{name} = {{"),
            table.iter().filter_map(pair).collect(),
            '}',
        )
    }
}
