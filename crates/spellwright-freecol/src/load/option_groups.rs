//! The `options` section, and the ways in which a mod's groups miss their level.

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::options::OptionElement;
use super::{Loader, Read, Stop};
use crate::Game;
use crate::model::{EXPERT_UNITS, LEVEL_PREFIX, LEVELS_GROUP, TILE_PRODUCTION, limits};

const OPTIONS_WITH_A_VALUE: [&str; 7] = [
    "booleanOption",
    "integerOption",
    "percentageOption",
    "rangeOption",
    "selectOption",
    "stringOption",
    "textOption",
];

impl Loader {
    pub(super) fn read_options(&mut self, section: Element) -> Read {
        self.each_child(section, |this, element| {
            if element.name() != "optionGroup" {
                return this.skip_ungrouped(element);
            }
            let mut groups = Vec::new();
            let read = this.read_option(element, &mut groups);
            this.check_room(&groups, element)?;
            if this.in_mod
                && let Some(group) = groups.first()
            {
                this.remark_on_group(element, group);
            }
            this.option_groups.append(&mut groups);
            read
        })
    }

    pub(super) fn read_old_levels(&mut self, section: Element) -> Read {
        let mut levels = Vec::new();
        self.each_child(section, |this, level| this.read_option(level, &mut levels))?;
        let group = [OptionElement {
            id: LEVELS_GROUP.to_owned(),
            members: Some(levels),
            ..OptionElement::default()
        }];
        self.check_room(&group, section)?;
        self.option_groups.extend(group);
        Ok(())
    }

    fn check_room(&mut self, added: &[OptionElement], element: Element) -> Read {
        let all = self.option_groups.iter().chain(added);
        let count = all.map(OptionElement::size).sum();
        self.keep_within(limits::OPTIONS, count, element)
    }

    /// Adds a group, or an option that matters, to its siblings, as far as the game reads it.
    fn read_option(&mut self, element: Element, siblings: &mut Vec<OptionElement>) -> Read {
        let Some(id) = element.get("id") else {
            return self.skim(element);
        };
        let is_group = matches!(element.name(), "optionGroup" | "difficultyLevel");
        let value = element.get("value").or_else(|| element.get("defaultValue"));
        if value.is_none() {
            self.refuse_missing_value(&id, element)?;
        }
        let mut members = Vec::new();
        let read = if is_group {
            self.each_child(element, |this, member| {
                this.read_option(member, &mut members)
            })
        } else {
            self.skim(element)
        };
        if is_group || id == TILE_PRODUCTION || id == EXPERT_UNITS {
            siblings.push(OptionElement {
                id,
                value,
                recursive: element.attribute("recursive").is_none() || element.is_true("recursive"),
                members: is_group.then_some(members),
                is_cut_short: read.is_err(),
            });
        }
        read
    }

    fn refuse_missing_value(&mut self, id: &str, option: Element) -> Read {
        if self.game < Game::Current || !OPTIONS_WITH_A_VALUE.contains(&option.name()) {
            return Ok(());
        }
        let cause = format!("the option `{id}` has no `value`");
        Err(self.abort("missing-attribute", option.name_location(), cause, None))
    }

    /// The game steps over one tag here, which is the whole element only if it is empty.
    fn skip_ungrouped(&mut self, element: Element) -> Read {
        if self.game < Game::Current {
            return Ok(());
        }
        let is_empty = element.children().next().is_none();
        let skipped = if is_empty {
            "it"
        } else {
            "the rest of this file"
        };
        let message = format!(
            "`<{}>` stands in no `<optionGroup>`, so the game skips {skipped}",
            element.name()
        );
        let warning = Diagnostic::warning("ungrouped-option", element.name_location(), message);
        self.problems.push(warning.with_help(format!(
            "a level's option belongs in that level's group, inside <optionGroup id=\"{LEVELS_GROUP}\" recursive=\"false\">"
        )));
        if is_empty {
            self.skim(element)
        } else {
            Err(Stop::Skipped)
        }
    }

    fn remark_on_group(&mut self, element: Element, group: &OptionElement) {
        if group.id == LEVELS_GROUP {
            element
                .children_named("optionGroup")
                .for_each(|level| self.remark_on_new_level(level));
        }
        if group.id == LEVELS_GROUP && group.recursive && !group.is_cut_short {
            let message = "the game now applies every level in turn, so the last one, `custom`, is in force whichever was chosen";
            let warning = Diagnostic::warning("recursive-levels", element.name_location(), message);
            self.problems.push(warning.with_help("add recursive=\"false\"; without it, clients of a multiplayer game see other values than the server"));
        }
        if group.id.starts_with(LEVEL_PREFIX) && group.members.iter().flatten().next().is_some() {
            let message = format!(
                "`{}` stands directly under `options`, so its options apply at every level",
                group.id
            );
            let warning =
                Diagnostic::warning("level-outside-levels", element.name_location(), message);
            self.problems.push(warning.with_help(format!(
                "put its level inside <optionGroup id=\"{LEVELS_GROUP}\" recursive=\"false\">"
            )));
        }
    }

    fn remark_on_new_level(&mut self, level: Element) {
        let Some((id, place)) = level
            .located("id")
            .filter(|(id, _)| !self.options.is_among_levels(id))
        else {
            return;
        };
        let guesses = nearest(&id, self.options.level_ids(), "MODEL.DIFFICULTY.");
        let message = format!(
            "the rules have no level `{id}`, and the level is chosen before any mod is read"
        );
        let mut warning = Diagnostic::warning("undefined-level", place, message);
        warning.help = did_you_mean(&guesses);
        self.problems.push(warning);
    }
}
