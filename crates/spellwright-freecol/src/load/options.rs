//! Option groups, and which options are in force at each level.
//!
//! The game keeps one table of options in force. Choosing a level puts that level's options in
//! it, and so does reading any group that is not marked `recursive="false"`.

use std::collections::HashMap;

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::Loader;
use super::attributes::Attributes;
use crate::Level;
use crate::model::{EXPERT_UNITS, LEVEL_PREFIX, LEVELS_GROUP, TILE_PRODUCTION};

/// An option or a group as it is written, with only the options that matter here.
pub(super) struct OptionElement {
    id: String,
    value: Option<String>,
    recursive: bool,
    /// `None` for an option.
    members: Option<Vec<OptionElement>>,
}

impl OptionElement {
    fn of(element: Element) -> Option<Self> {
        let id = element.get("id")?;
        let is_group = matches!(element.name(), "optionGroup" | "difficultyLevel");
        (is_group || id == TILE_PRODUCTION || id == EXPERT_UNITS).then(|| Self {
            id,
            value: element.get("value").or_else(|| element.get("defaultValue")),
            recursive: element.attribute("recursive").is_none() || element.is_true("recursive"),
            members: is_group.then(|| element.children().filter_map(Self::of).collect()),
        })
    }
}

impl Loader {
    pub(super) fn read_options(&mut self, section: Element) {
        for element in section.children_named("optionGroup") {
            let Some(group) = OptionElement::of(element) else {
                continue;
            };
            if self.in_mod && group.id == LEVELS_GROUP && group.recursive {
                let message = "the game now applies every level in turn, so the last one, `custom`, is in force whichever was chosen";
                let warning =
                    Diagnostic::warning("recursive-levels", element.name_location(), message);
                self.problems.push(warning.with_help("add recursive=\"false\"; without it, clients of a multiplayer game see other values than the server"));
            }
            let has_effect = group
                .members
                .as_ref()
                .is_some_and(|members| !members.is_empty());
            if self.in_mod && group.id.starts_with(LEVEL_PREFIX) && has_effect {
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
            self.option_groups.push(group);
        }
    }

    pub(super) fn read_old_levels(&mut self, section: Element) {
        self.option_groups.push(OptionElement {
            id: LEVELS_GROUP.to_owned(),
            value: None,
            recursive: false,
            members: Some(section.children().filter_map(OptionElement::of).collect()),
        });
    }
}

/// An index into [`Options::nodes`]. Editing an option is seen wherever it is held.
type NodeId = usize;

#[derive(Clone, Default)]
struct Node {
    id: String,
    value: Option<String>,
    is_group: bool,
    members: Vec<NodeId>,
    /// Its members at any depth, as they were when each was added.
    by_id: HashMap<String, NodeId>,
}

#[derive(Clone, Default)]
pub(super) struct Options {
    nodes: Vec<Node>,
    groups: HashMap<String, NodeId>,
    in_force: HashMap<String, NodeId>,
}

impl Options {
    pub fn of_rules(groups: &[OptionElement]) -> Self {
        let mut options = Self::default();
        groups
            .iter()
            .for_each(|group| options.read_top_group(group));
        options
    }

    /// Each level as it is after it has been chosen and the mods' groups have been read.
    pub fn levels(&self, from_mods: &[OptionElement]) -> Vec<Level> {
        let members = self
            .groups
            .get(LEVELS_GROUP)
            .map_or(&[][..], |&it| &self.nodes[it].members);
        let level = |&node: &NodeId| {
            let mut options = self.clone();
            options.activate(node, true);
            from_mods
                .iter()
                .for_each(|group| options.read_top_group(group));
            let value = |id| {
                options
                    .in_force
                    .get(id)
                    .and_then(|&it| options.nodes[it].value.clone())
            };
            Level {
                id: self.nodes[node].id.clone(),
                tile_production: value(TILE_PRODUCTION),
                expert_units: value(EXPERT_UNITS).is_some_and(|it| it.eq_ignore_ascii_case("true")),
            }
        };
        members
            .iter()
            .filter(|&&it| self.nodes[it].is_group)
            .map(level)
            .collect()
    }

    fn read_top_group(&mut self, element: &OptionElement) {
        let group = self
            .groups
            .get(&element.id)
            .copied()
            .unwrap_or_else(|| self.create(element));
        self.groups.insert(element.id.clone(), group);
        self.read(group, element);
        self.activate(group, element.recursive);
    }

    fn read(&mut self, node: NodeId, element: &OptionElement) {
        if element.value.is_some() {
            self.nodes[node].value.clone_from(&element.value);
        }
        for member in element.members.iter().flatten() {
            if let Some(&known) = self.nodes[node].by_id.get(&member.id) {
                self.read(known, member);
            } else {
                let new = self.create(member);
                self.read(new, member);
                self.nodes[node].members.push(new);
                self.index(node, new);
            }
        }
    }

    fn create(&mut self, element: &OptionElement) -> NodeId {
        self.nodes.push(Node {
            id: element.id.clone(),
            is_group: element.members.is_some(),
            ..Node::default()
        });
        self.nodes.len() - 1
    }

    fn index(&mut self, group: NodeId, member: NodeId) {
        let Node { id, members, .. } = self.nodes[member].clone();
        self.nodes[group].by_id.insert(id, member);
        members
            .into_iter()
            .for_each(|below| self.index(group, below));
    }

    fn activate(&mut self, group: NodeId, recursive: bool) {
        for member in self.nodes[group].members.clone() {
            let Node { id, is_group, .. } = &self.nodes[member];
            let is_group = *is_group;
            if is_group {
                &mut self.groups
            } else {
                &mut self.in_force
            }
            .insert(id.clone(), member);
            if is_group && recursive {
                self.activate(member, true);
            }
        }
    }
}
