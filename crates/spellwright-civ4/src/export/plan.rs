//! The ways to export one spell, the most declarative first.

mod by_game;
mod with_python;

use spellwright_core::language::SpellDefinition;
use spellwright_core::{Catalog, Comparison, Ruleset, Spell, SpellId};

use super::head::{Head, Legacy};
use super::legacy::{self, Match};

use super::schema::Schema;
use super::tags::{Effect, Version};
use super::{Form, help};
use crate::Mod;
use crate::spells::{SpellEntry, legacy_dialect};
use by_game::ByGame;

/// What a spell could become.
#[derive(Clone)]
pub(super) struct Plan {
    pub id: SpellId,
    pub form: Form,
    pub tags: Vec<Legacy>,
    /// Its function in the generated module.
    pub python: Option<String>,
    /// Loading its tags gives the spell's own definition, so there is nothing to compare.
    pub is_same_rule: bool,
    /// Its button is greyed out where the spell's is hidden, or the reverse.
    pub shows_otherwise: bool,
    pub is_lost_on_ai: bool,
    pub notes: Vec<String>,
}

/// Where there is no plan, why not.
pub(super) type Plans = Result<Vec<Plan>, String>;

pub(super) struct Planner<'a> {
    game_mod: &'a Mod,
    schema: &'a Schema,
    /// Where translations are tried out.
    scratch: Ruleset,
}

/// One spell under way.
struct Job<'a> {
    id: SpellId,
    key: &'a str,
    spell: &'a Spell,
    versions: Vec<Version>,
    head: Head,
}

impl<'a> Planner<'a> {
    pub fn new(game_mod: &'a Mod, schema: &'a Schema) -> Self {
        let scratch = Ruleset::new(game_mod.rules().catalog().clone());
        Self {
            game_mod,
            schema,
            scratch,
        }
    }

    fn catalog(&self) -> &'a Catalog {
        self.game_mod.rules().catalog()
    }

    pub fn plans(&mut self, entry: &SpellEntry) -> Plans {
        let rules = self.game_mod.rules();
        let spell = rules.spell(entry.id).ok_or("it has an error")?;
        let versions = Version::all(spell.definition(), rules.names());
        let key = rules.names().key(entry.id);
        refuse_control_characters(key, spell, &versions)?;
        let head = Head::of(&versions, self.schema)?;
        let job = Job {
            id: entry.id,
            key,
            spell,
            versions,
            head,
        };

        let mut plans = Vec::from_iter(self.in_tags(&job).map(Ok));
        if let Some(by_game) = self.in_part(&job) {
            plans.push(self.with_python(&job, by_game));
        }
        plans.push(self.with_python(&job, ByGame::default()));

        let foreign = spell
            .definition()
            .foreign_tags
            .iter()
            .map(|it| it.0.as_str());
        let fit_schema = |plan: Plan| {
            let mut tags = plan.tags.iter().map(|it| it.0).chain(foreign.clone());
            let undeclared = tags.find(|it| !self.schema.allows(it)).map(str::to_owned);
            drop(tags);
            match undeclared {
                Some(tag) => Err(format!("the mod's schema has no `{tag}`")),
                None => Ok(plan),
            }
        };
        let plans: Vec<_> = plans
            .into_iter()
            .map(|it| it.and_then(fit_schema))
            .collect();
        match plans.iter().any(Result::is_ok) {
            true => Ok(plans.into_iter().flatten().collect()),
            false => plans.into_iter().collect(),
        }
    }

    /// Legacy tags alone, if they translate to the same rule.
    fn in_tags(&mut self, job: &Job) -> Option<Plan> {
        let [version] = &job.versions[..] else {
            return None;
        };
        let effects: Vec<&Effect> = version.effects.iter().collect();
        let Match {
            tags,
            mut definition,
            ..
        } = legacy::matching(
            version,
            &effects,
            &job.head.tags,
            self.scratch.catalog_mut(),
        )?;
        definition
            .foreign_tags
            .clone_from(&job.spell.definition().foreign_tags);
        let is_same_rule = legacy_dialect::is_same(&definition, &without_history(job.spell));
        if !is_same_rule {
            self.scratch.define_spell(job.key, definition).ok()?;
            let differences =
                Comparison::new(self.game_mod.rules(), &self.scratch).differences(job.key)?;
            differences
                .iter()
                .all(|it| it.subject == "LiftedFrom")
                .then_some(())?;
        }
        let mut plan = Plan {
            id: job.id,
            form: Form::Tags,
            tags: [job.head.tags.clone(), tags].concat(),
            python: None,
            is_same_rule,
            shows_otherwise: false,
            is_lost_on_ai: false,
            notes: Vec::new(),
        };
        if is_untyped_damage(&plan.tags) {
            plan.notes
                .push("the game crashes on damage without a `DamageType`".to_owned());
        }
        if self.schema.is_known {
            plan.name_itself(job.key);
        }
        Some(plan)
    }
}

impl Plan {
    pub fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| it.0 == tag)
    }

    fn take(&mut self, tag: &str) -> Option<String> {
        let place = self.tags.iter().position(|it| it.0 == tag)?;
        Some(self.tags.remove(place).1)
    }

    /// The game's schema insists on a description.
    fn name_itself(&mut self, key: &str) {
        if !self.has("Description") {
            self.tags.push(("Description", help::plain_name(key)));
        }
    }
}

/// A control character would keep the game from loading the whole file or script that holds it.
fn refuse_control_characters(key: &str, spell: &Spell, versions: &[Version]) -> Result<(), String> {
    let of_version = versions.iter().flat_map(|version| {
        let of_effects = version.effects.iter().flat_map(|it| &it.tags.0);
        version.spell.0.iter().chain(of_effects)
    });
    let words = of_version.flat_map(|(tag, words)| words.iter().map(move |it| (*tag, it.as_str())));
    let foreign = spell.definition().foreign_tags.iter();
    let foreign = foreign.map(|(tag, text)| (tag.as_str(), text.as_str()));
    let mut texts = [("Type", key)].into_iter().chain(words).chain(foreign);
    match texts.find(|it| it.1.contains(help::is_forbidden_in_xml)) {
        Some((tag, _)) => Err(format!("its `{tag}` has a character that XML cannot hold")),
        None => Ok(()),
    }
}

fn is_untyped_damage(tags: &[Legacy]) -> bool {
    let has = |tag| tags.iter().any(|it| it.0 == tag);
    has("iDamage") && !has("DamageType")
}

fn without_history(spell: &Spell) -> SpellDefinition {
    let mut definition = spell.definition().clone();
    definition.settings.retain(|it| it.tag.name != "LiftedFrom");
    definition
}
