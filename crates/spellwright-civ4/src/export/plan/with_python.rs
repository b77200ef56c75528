//! The plan for a spell that needs generated Python.

use spellwright_scripts::Library;

use super::by_game::ByGame;
use super::{Job, Plan, Planner};
use crate::export::python::{self, Share};
use crate::export::tags::{Entry, Version};
use crate::export::{Form, head, help};

impl Planner<'_> {
    pub(super) fn with_python(&self, job: &Job, by_game: ByGame) -> Result<Plan, String> {
        let usual = &job.versions[0];
        let mut plan = Plan {
            id: job.id,
            form: if by_game.places.is_empty() {
                Form::Python
            } else {
                Form::Both
            },
            tags: [&job.head.tags[..], &by_game.tags].concat(),
            python: None,
            is_same_rule: false,
            shows_otherwise: false,
            is_lost_on_ai: false,
            notes: Vec::new(),
        };
        if usual.is_rechecked() {
            plan.take("iCost");
            plan.notes
                .push("a cast that no longer works when it lands can still miscast".to_owned());
        }
        let in_xml = [&job.head.demands[..], &by_game.demands].concat();
        let pays_itself = !plan.has("iCost");
        let share = Share {
            demands_in_xml: &in_xml,
            by_game: &by_game.places,
            pays_itself,
            // The game greys out what it knows to be too dear.
            asks_for_gold: pays_itself
                || !usual
                    .spell
                    .has_any(&["bDisplayWhenDisabled", "bDisplayWhenUnaffordable"]),
            asks_requirement: !plan.has("PyRequirement"),
        };
        self.fit_prerequisites(job, &share, &mut plan)?;

        let does_something = |version: &Version| {
            let mut effects = version.effects.iter().enumerate();
            effects.any(|(place, it)| !share.by_game.contains(&place) && it.has_deeds())
        };
        let does_something = job
            .versions
            .iter()
            .any(|it| does_something(it) || share.pays(it));
        let has_reason = plan.has("PyRequirement")
            || usual.spell.has("PyAIAdvice")
            || ((does_something || plan.has("PyResult")) && !plan.has("PyAlternateReq"));
        let asks = !has_reason
            || job
                .versions
                .iter()
                .any(|it| it.can_miss() || share.asks(it));
        if asks || does_something {
            let function =
                python::function(job.key, job.spell, &job.versions, &share, self.catalog())?;
            self.refuse_foreign_api(&function)?;
            plan.python = Some(function);
            plan.take("Help");
            plan.tags.push(("Help", help::key(job.key)));
        } else {
            plan.form = Form::Tags;
        }
        if does_something {
            plan.tags.push(("PyResult", python::call(job.key, "cast")));
        }
        let conditions = [
            asks.then(|| python::call(job.key, "canCast")),
            plan.take("PyRequirement"),
            usual
                .spell
                .word("PyAIAdvice")
                .map(|it| format!("pCaster.isHuman() or {it}")),
        ];
        plan.tags.extend(
            python::all_of(conditions.into_iter().flatten().collect())
                .map(|it| ("PyRequirement", it)),
        );

        let is_valued = by_game
            .tags
            .iter()
            .any(|it| !["iRange", "bSacrificeCaster"].contains(&it.0));
        let weight = usual.spell.number("iAIWeight").unwrap_or(0);
        plan.is_lost_on_ai = does_something && plan.has("bAllowAI") && !is_valued && weight <= 0;
        plan.name_itself(job.key);
        plan.notes
            .extend(python::notes(&job.versions, &share, self.catalog()));
        Ok(plan)
    }

    /// Only other DLLs than More Naval AI's have this, and the mod's scripts show whether its own does.
    fn refuse_foreign_api(&self, function: &str) -> Result<(), String> {
        const METHOD: &str = "etCivCounter(";
        let is_called = |library: &Library| {
            let mut own = library
                .all()
                .into_iter()
                .filter(|it| it.name != python::MODULE);
            own.any(|it| it.file.text().contains(METHOD))
        };
        match function.contains(METHOD) && !self.game_mod.script_library().is_some_and(is_called) {
            true => Err(
                "the game has no civilization counter, to judge by the mod's scripts".to_owned(),
            ),
            false => Ok(()),
        }
    }

    /// The game decides some things about a caster before it asks Python, or instead.
    fn fit_prerequisites(&self, job: &Job, share: &Share, plan: &mut Plan) -> Result<(), String> {
        let in_python: Vec<Entry> = job
            .versions
            .iter()
            .flat_map(|it| share.demands(it))
            .collect();
        let catalog = self.catalog();
        let types = in_python
            .iter()
            .filter(|it| it.0 == "UnitOrPrereqs")
            .flat_map(|it| &it.1);
        let mut types = types.filter_map(|key| catalog.names.get(key));
        if let Some(object) = types.find(|&it| catalog.units[it].object) {
            return Err(format!(
                "the game lets the object `{}` cast only a spell that is for its type alone",
                catalog.names.key(object)
            ));
        }
        let usual = &job.versions[0].spell;
        let lasting = in_python.iter().find(|it| head::is_lasting(it));
        let rival = ["PyAlternateReq", "OnePerCasterPrereq"]
            .into_iter()
            .find(|it| usual.has(it));
        if let Some(((tag, _), rival)) = lasting.zip(rival) {
            return Err(format!(
                "the game has no tag for this `{tag}`, and its `{rival}` would not heed Python"
            ));
        }

        let is_shown = plan.has("bDisplayWhenDisabled");
        let note = match lasting {
            Some((tag, _)) if is_shown && job.head.demands.iter().any(head::is_lasting) => {
                format!(
                    "its button is greyed out, not hidden, for a caster that fails only `{tag}`"
                )
            }
            // Or every unit in the game would show it.
            Some((tag, _)) if is_shown => {
                plan.take("bDisplayWhenDisabled");
                format!(
                    "its button is never greyed out but hidden, since only Python can ask for `{tag}`"
                )
            }
            _ if !is_shown && share.pays_itself && usual.has("bDisplayWhenUnaffordable") => {
                "its button is hidden, not greyed out, while gold is missing".to_owned()
            }
            _ => return Ok(()),
        };
        plan.shows_otherwise = true;
        plan.notes.push(note);
        Ok(())
    }
}
