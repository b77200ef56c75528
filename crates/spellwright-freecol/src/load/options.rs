//! Which options are in force at each level.
//!
//! The game keeps one table of options in force. Choosing a level puts that level's options in
//! it, and so does reading any group that is not marked `recursive="false"`.

use std::collections::HashMap;

use crate::Level;
use crate::model::{EXPERT_UNITS, LEVELS_GROUP, TILE_PRODUCTION};

/// An option or a group as it is written, with only the options that matter here.
#[derive(Default)]
pub(super) struct OptionElement {
    pub id: String,
    pub value: Option<String>,
    pub recursive: bool,
    /// `None` for an option.
    pub members: Option<Vec<OptionElement>>,
    /// The game stopped inside it. Its edits stay, but it is neither added nor put in force.
    pub is_cut_short: bool,
}

impl OptionElement {
    /// Itself and its members at any depth.
    pub fn size(&self) -> usize {
        1 + self.members.iter().flatten().map(Self::size).sum::<usize>()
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

    /// Whether `id` is a level, or a group within one.
    pub fn is_among_levels(&self, id: &str) -> bool {
        let levels = self.groups.get(LEVELS_GROUP);
        levels.is_some_and(|&it| self.nodes[it].by_id.contains_key(id))
    }

    pub fn level_ids(&self) -> impl Iterator<Item = &str> {
        self.level_nodes().map(|it| self.nodes[it].id.as_str())
    }

    /// Each level as it is after it has been chosen and the mods' groups have been read.
    pub fn levels(&self, from_mods: &[OptionElement]) -> Vec<Level> {
        let Some(&all_levels) = self.groups.get(LEVELS_GROUP) else {
            return Vec::new();
        };
        let level = |node: NodeId| {
            let mut options = self.clone();
            // An option that a mod names outside any level is now found in the chosen one.
            options.index(all_levels, node);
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
        self.level_nodes().map(level).collect()
    }

    fn level_nodes(&self) -> impl Iterator<Item = NodeId> {
        let all_levels = self.groups.get(LEVELS_GROUP).into_iter();
        let members = all_levels.flat_map(|&it| &self.nodes[it].members);
        members.copied().filter(|&it| self.nodes[it].is_group)
    }

    fn read_top_group(&mut self, element: &OptionElement) {
        let group = self
            .groups
            .get(&element.id)
            .copied()
            .unwrap_or_else(|| self.create(element));
        self.groups.insert(element.id.clone(), group);
        self.read(group, element);
        if !element.is_cut_short {
            self.activate(group, element.recursive);
        }
    }

    fn read(&mut self, node: NodeId, element: &OptionElement) {
        if element.value.is_some() {
            self.nodes[node].value.clone_from(&element.value);
        }
        for member in element.members.iter().flatten() {
            if let Some(&known) = self.nodes[node].by_id.get(&member.id) {
                self.read(known, member);
            } else if !member.is_cut_short {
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
        let Node { id, members, .. } = &self.nodes[member];
        let (id, members) = (id.clone(), members.clone());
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
