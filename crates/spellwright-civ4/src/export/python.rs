//! A spell as a function of the generated module.

mod code;
mod filters;
mod lexis;
mod parts;
mod shore;
mod tables;

use spellwright_core::language::EntityKind;
use spellwright_core::{Catalog, Spell, Topic};
use spellwright_scripts::qualified;

use super::head;
use super::tags::{Effect, Entry, Reach, Tags, Version};
use crate::lift::is_link;
use code::{Code, Keywords, id, text};
pub(super) use tables::tables;

pub(super) const MODULE: &str = "SpellwrightSpells";

/// What the module may need, by where it comes from.
const IMPORTS: [(&str, &str); 4] = [
    ("CvPythonExtensions", "CyGame FeatTypes PlotTypes"),
    ("SpellwrightCast", "LAST STRONGEST WEAKEST Effect Rule"),
    (
        "SpellwrightParts",
        "Add Convert Damage Deed Improve Limits Move Remove Reshape Show Summon changeArmageddon kill playEffect \
         playSound replace setDamage tell toCapital toCaster toPortalExit twiceAsFar",
    ),
    (
        "SpellwrightWorld",
        "CASTER CITIES ENEMY NEUTRAL NEW_UNITS NOTHING OWN PLAYERS TEAMMATE TILES UNITS UNOWNED gc here idOf ids \
         levelOf ring scaledTurns scripted square world",
    ),
];

/// The callbacks, each with what it calls one target and all of them.
const CALLBACKS: [(&str, &str, &str); 3] = [
    ("PyUnitEffect", "pUnit", "lpUnits"),
    ("PyTileEffect", "pPlot", "lpPlots"),
    ("PyCityEffect", "pCity", "lpCities"),
];

/// What the spell's XML sees to, and so what is left for its function.
pub(super) struct Share<'a> {
    pub demands_in_xml: &'a [Entry],
    /// The places of the effects that legacy tags carry out.
    pub by_game: &'a [usize],
    pub pays_itself: bool,
    pub asks_for_gold: bool,
    /// The modder's `PyRequirement` differs by level, and so cannot stay in its tag.
    pub asks_requirement: bool,
}

impl Share<'_> {
    pub fn demands(&self, version: &Version) -> Vec<Entry> {
        let mut demands = head::demands(&version.spell);
        demands.retain(|it| !self.demands_in_xml.contains(it));
        demands
    }

    pub fn pays(&self, version: &Version) -> bool {
        self.pays_itself && version.spell.has("iCost")
    }

    fn needs_gold(&self, version: &Version) -> bool {
        self.asks_for_gold && version.spell.number("iCost") > Some(0)
    }

    fn requirement<'v>(&self, version: &'v Version) -> Option<&'v str> {
        version
            .spell
            .word("PyRequirement")
            .filter(|_| self.asks_requirement)
    }

    /// Whether the function has anything to ask of the caster.
    pub fn asks(&self, version: &Version) -> bool {
        !self.demands(version).is_empty()
            || self.needs_gold(version)
            || self.requirement(version).is_some()
    }
}

/// The text of a tag that calls a method of a spell's rule.
pub(super) fn call(spell: &str, method: &str) -> String {
    format!(
        "__import__('{MODULE}').{}(pCaster).{method}()",
        code::name(spell)
    )
}

pub(crate) fn is_generated_call(expression: &str) -> bool {
    expression.contains(&format!("__import__('{MODULE}')"))
}

/// One expression for a tag, unless there is nothing to ask.
pub(super) fn all_of(mut conditions: Vec<String>) -> Option<String> {
    if conditions.len() > 1 {
        let others = conditions.iter_mut().filter(|it| !is_generated_call(it));
        // A comment would swallow the bracket.
        others.for_each(|it| *it = format!("({})", lexis::without_comments(it).trim_end()));
    }
    (!conditions.is_empty()).then(|| conditions.join(" and "))
}

pub(super) fn module(functions: &[&str]) -> String {
    let body = functions.join("\n\n");
    let used = lexis::names_in(&body);
    let mut lines = vec![
        "\"\"\"The rules of the spells whose XML calls them, each under its spell's id.\"\"\"\n"
            .to_owned(),
    ];
    if used.contains("CvSpellInterface") {
        lines.push("import CvSpellInterface".to_owned());
    }
    if used.contains("tables") {
        lines.push("import SpellwrightTables as tables".to_owned());
    }
    for (module, names) in IMPORTS {
        let names: Vec<Code> = names
            .split(' ')
            .filter(|it| used.contains(it))
            .map(Code::plain)
            .collect();
        if !names.is_empty() {
            let line = Code::call(&format!("from {module} import "), names).lines(0);
            lines.push(if line.contains('\n') {
                line
            } else {
                line.replace(['(', ')'], "")
            });
        }
    }
    format!("{}\n\n\n{body}", lines.join("\n"))
}

pub(super) fn function(
    key: &str,
    spell: &Spell,
    versions: &[Version],
    share: &Share,
    catalog: &Catalog,
) -> Result<String, String> {
    let mut lines = vec![format!("def {}(pCaster):", code::name(key))];
    // The unmarked version is what is left when no level has matched.
    for version in versions.iter().rev() {
        let writer = Writer {
            key,
            version,
            share,
            catalog,
        };
        let sentences = spell.explain(Topic::Effects, &catalog.names, version.level);
        let depth = 1 + usize::from(version.level.is_some());
        if let Some(level) = version.level {
            lines.push(format!(
                "    if levelOf(pCaster) == {}:",
                id(catalog.names.key(level))
            ));
        }
        lines.push(writer.rule(&sentences)?.lines(depth));
    }
    Ok(lines.join("\n") + "\n")
}

/// What the game will do otherwise in cases that no generated world has.
pub(super) fn notes(versions: &[Version], share: &Share, catalog: &Catalog) -> Vec<String> {
    let any = |test: &dyn Fn(&Tags) -> bool| {
        let mut effects = versions.iter().flat_map(|it| it.effects.iter().enumerate());
        effects.any(|(place, it)| !share.by_game.contains(&place) && test(&it.tags))
    };
    let can_be_held = catalog.promotions.iter().any(|it| it.1.held);
    let notes = [
        (
            can_be_held && any(&|it| it.has("iImmobileTurns")),
            "a unit that is held is not immobilised as well",
        ),
        (
            any(&|it| shore::reshapes(it, catalog) && shore::may_cross(it, catalog)),
            "a tile that turns from land to water loses its rivers",
        ),
    ];
    notes
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1.to_owned())
        .collect()
}

struct Writer<'a> {
    key: &'a str,
    version: &'a Version,
    share: &'a Share<'a>,
    catalog: &'a Catalog,
}

impl Writer<'_> {
    fn rule(&self, sentences: &[String]) -> Result<Code, String> {
        let (version, spell) = (self.version, &self.version.spell);
        let mut needs = Vec::new();
        for demand in self.share.demands(version) {
            needs.push(filters::of_caster(&demand, self.catalog)?);
        }
        needs.extend(
            self.share
                .needs_gold(version)
                .then(|| "it.cast.canPay()".to_owned()),
        );
        if let Some(script) = self.share.requirement(version) {
            needs.push(format!("({})", self.script(script, &[])?));
        }

        let mut effects = Vec::new();
        for (place, (effect, sentence)) in version.effects.iter().zip(sentences).enumerate() {
            effects.push(
                self.effect(place, effect)?
                    .explained(format!("{}. {sentence}", place + 1)),
            );
        }

        let mut keywords = Keywords::default();
        let area =
            Some(version.area()).filter(|it| ![Reach::Square(0), Reach::Nowhere].contains(it));
        keywords.maybe("area", area.map(|it| self.area(it)).transpose()?);
        keywords.test("needs", needs);
        keywords.off("needsTarget", spell.has("bNoTargetNeeded"));
        keywords.off("marksCaster", spell.has("bHasCasted"));
        keywords.flags(
            spell,
            &[
                ("bFirstEffectOnly", "firstEffectOnly"),
                ("bAbility", "isAbility"),
                ("bResistEachEffect", "resistEachEffect"),
                ("bHiddenAreEnemies", "hiddenAreEnemies"),
            ],
        );
        keywords.maybe("cost", spell.word("iCost"));
        keywords.on("paysItself", self.share.pays(version));
        keywords.on("isRechecked", version.is_rechecked());
        keywords.add("effects", Code::list(effects));
        Ok(keywords.call("return Rule", &["pCaster".to_owned(), text(self.key)]))
    }

    fn area(&self, reach: Reach) -> Result<String, String> {
        Ok(match reach {
            Reach::Square(0) => "here".to_owned(),
            Reach::Square(range) => format!("square({range})"),
            Reach::Ring(range) => format!("ring({range})"),
            Reach::Script => {
                let script = self.version.spell.word("PyTargetTiles").unwrap_or_default();
                format!("scripted(lambda: {})", self.script(script, &[])?)
            }
            _ => "world".to_owned(),
        })
    }

    /// One of the modder's expressions, with the names that it would have in its tag.
    fn script(&self, expression: &str, parameters: &[&str]) -> Result<String, String> {
        let (spell, range) = (
            id(self.key),
            self.version.spell.number("iRange").unwrap_or(1),
        );
        let meaning = |name: &str| match name {
            "eSpell" => spell.clone(),
            "spell" => format!("gc.getSpellInfo({spell})"),
            "iRange" => range.to_string(),
            _ if name == "pCaster" || parameters.contains(&name) => name.to_owned(),
            _ => format!("CvSpellInterface.{name}"),
        };
        let code = qualified(expression, meaning)
            .ok_or_else(|| format!("`{expression}` is no Python expression"))?;
        match code.is_ascii() {
            true if lexis::has_outer_comma(&code) => Ok(format!("({code})")),
            true => Ok(code),
            false => Err(format!(
                "`{expression}` has letters that a script without an encoding cannot hold"
            )),
        }
    }

    fn effect(&self, place: usize, effect: &Effect) -> Result<Code, String> {
        let (version, tags) = (self.version, &effect.tags);
        let is_by_game = self.share.by_game.contains(&place);
        if !is_by_game {
            self.refuse_the_impossible(effect)
                .map_err(|why| format!("effect {}: {why}", place + 1))?;
        }
        let whom = match tags.word("TargetEntity") {
            _ if effect.is_only_a_result() => "NOTHING",
            _ if tags.has("bCasterOnly") => "CASTER",
            _ if tags.has("bCreatedUnitsOnly") => "NEW_UNITS",
            Some("ENTITY_UNIT") => "UNITS",
            Some("ENTITY_TILE") => "TILES",
            Some("ENTITY_CITY") => "CITIES",
            _ => "PLAYERS",
        };
        let mut keywords = Keywords::default();
        if !effect.is_only_a_result() {
            self.address(effect, &mut keywords)?;
            let parts = parts::of(tags, self.catalog)?;
            keywords.maybe("do", (!parts.is_empty()).then(|| Code::list(parts)));
        }
        for (tag, one, all) in CALLBACKS {
            if let Some(script) = tags.word(tag) {
                let script = self.script(script, &[one, all])?;
                match lexis::names_in(&script).contains(one) {
                    true => keywords.add("forEach", format!("lambda {one}, {all}: {script}")),
                    false => keywords.add("forAll", format!("lambda {all}: {script}")),
                }
            }
        }
        if let Some(script) = tags.word("PyResult") {
            keywords.add("result", format!("lambda: {}", self.script(script, &[])?));
        }

        let is_required = version.is_required(effect);
        let is_named = version
            .effects
            .iter()
            .any(|it| version.named_by(it).contains(&place));
        let only_picks = is_named && !is_required && !effect.has_deeds();
        keywords.off("isRequired", !is_required);
        keywords.on("isForbidden", tags.has("bForbidden"));
        keywords.off(
            "isReason",
            tags.has_any(&["bSideEffect", "bForbidden"]) || only_picks,
        );
        keywords.on("byGame", is_by_game);
        Ok(keywords.call("Effect", &[whom.to_owned()]))
    }

    fn address(&self, effect: &Effect, keywords: &mut Keywords) -> Result<(), String> {
        let (version, tags) = (self.version, &effect.tags);
        let reach = version.reach(effect);
        let is_own = ![version.area(), Reach::Caster, Reach::Nowhere].contains(&reach);
        keywords.maybe("area", is_own.then(|| self.area(reach)).transpose()?);
        keywords.maybe(
            "order",
            tags.word("TargetOrder")
                .map(|it| it.trim_start_matches("ORDER_")),
        );

        let is_ring = matches!(reach, Reach::Ring(_));
        let mut conditions = filters::of_effect(tags, is_ring)?;
        for (tag, words) in tags.0.iter().filter(|it| is_link(it.0)) {
            let places = words[0]
                .split_whitespace()
                .filter_map(|it| version.place_of(it));
            conditions.push(filters::link(tag, places));
        }
        keywords.test("where", conditions);
        keywords.maybe("minTargets", tags.word("iMinTargets"));
        keywords.maybe("maxTargets", tags.word("iMaxTargets"));
        keywords.maybe("chance", tags.word("iSuccessChance"));
        keywords.flags(
            tags,
            &[
                ("bIgnoreImmunity", "ignoresImmunity"),
                ("bResistable", "isResistable"),
                ("bCausesWar", "causesWar"),
                ("bFinal", "isFinal"),
            ],
        );
        Ok(())
    }

    fn refuse_the_impossible(&self, effect: &Effect) -> Result<(), &'static str> {
        let (tags, spell) = (&effect.tags, &self.version.spell);
        let may_be_immune = tags.has_any(&["bIgnoreImmunity", "bCreatedUnitsOnly"])
            || (tags.has("bCasterOnly")
                && spell.has("bResistEachEffect")
                && !spell.has("bAbility"));
        let is_occupied = self.version.reach(effect) == Reach::Square(0) || tags.has("bInCity");
        if tags.has("bResistable") && may_be_immune {
            Err(
                "the game lets an immune unit resist for certain, so `bResistable` cannot be rolled for one",
            )
        } else if tags.has("bUpgrade") && spell.has("iCost") {
            Err(
                "the game changes the price of `bUpgrade` only for a spell that does nothing but upgrade its caster",
            )
        } else if effect.is_on(EntityKind::Tile)
            && !is_occupied
            && shore::may_cross(tags, self.catalog)
            && !shore::reshapes(tags, self.catalog)
        {
            Err(
                "it can leave a land terrain on water or the reverse, which the game does not allow; set both \
                 `ConvertPlot` and `ConvertTerrain`, or keep it to land or water with a filter",
            )
        } else {
            Ok(())
        }
    }
}
