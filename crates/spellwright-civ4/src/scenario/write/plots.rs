//! Rewriting plots and their cities, and adding the plots that a file leaves out.

use spellwright_core::{City, Holder, Id, Pos, Tile, World};
use spellwright_source::Edit;

use super::{Draft, Writer, change_count};
use crate::scenario::document::Kind;

impl Writer<'_> {
    pub(super) fn plots(&self) -> Vec<Edit> {
        let layout = &self.scenario.layout;
        let mut map = self.draft(Kind::Map, layout.map);
        let mut changed: Vec<Pos> = (self.after.map().tiles())
            .filter(|&at| self.has_changed(at))
            .collect();
        changed.sort_by_key(|at| (at.x, at.y));

        let mut edits = Vec::new();
        let mut added = Vec::new();
        for at in changed {
            if let Some(&span) = layout.plots.get(&(at.x, at.y)) {
                let mut draft = self.draft(Kind::Plot, span);
                self.change_plot(&mut draft, at);
                edits.push(draft.replacing(span));
            } else {
                added.push((at, self.new_plot(&map, at)));
            }
        }
        if !added.is_empty() {
            map.put("num plots written", Some(layout.plots.len() + added.len()));
            edits.push(map.replacing(layout.map));
            edits.extend(self.insert_plots(&added));
        }
        edits
    }

    fn has_changed(&self, at: Pos) -> bool {
        let units = (self.after as &dyn World)
            .stack(at)
            .into_iter()
            .map(Holder::unit);
        let mut holders = units.chain([Holder::tile(at), Holder::city(at)]);
        self.before.tile(at) != self.after.tile(at)
            || self.before.city(at) != self.after.city(at)
            || super::units::stack(self.before, at) != super::units::stack(self.after, at)
            || holders.any(|it| !self.changed_details(it).is_empty())
    }

    fn new_plot(&self, map: &Draft, at: Pos) -> Draft {
        let mut draft = map.sibling(Kind::Plot);
        let tile = self.after.tile(at);
        draft.add_position(at);
        draft.add("TerrainType", self.catalog.names.key(tile.terrain));
        draft.add("PlotType", tile.plot.index());
        self.change_plot(&mut draft, at);
        draft
    }

    /// Puts each block before the plot that the game would write next, or else after the last.
    fn insert_plots(&self, added: &[(Pos, Draft)]) -> Vec<Edit> {
        let (file, layout) = (&self.scenario.file, &self.scenario.layout);
        let ends = layout.plots.values().map(|span| span.end);
        let end = ends.fold(layout.map.end, usize::max);
        let mut lacks_line_end = !file.text()[..end].ends_with('\n');

        let mut edits = Vec::new();
        for (at, draft) in added {
            let next = layout.plots.range((at.x, at.y)..).next();
            if next.is_none() && std::mem::take(&mut lacks_line_end) {
                edits.push(Edit::insert(end, file.line_ending()));
            }
            let offset = next.map_or(end, |(_, span)| span.start);
            edits.push(Edit::insert(offset, draft.text()));
        }
        edits
    }

    fn change_plot(&self, plot: &mut Draft, at: Pos) {
        self.change_tile(plot, self.before.tile(at), self.after.tile(at));
        self.change_details(plot, Kind::Plot, Holder::tile(at));
        self.change_stack(plot, at);

        let old = self.before.city(at);
        match (self.scenario.layout.cities.get(&at), self.after.city(at)) {
            (Some(&span), Some(new)) => {
                let mut draft = self.draft(Kind::City, span);
                self.change_city(&mut draft, &old.unwrap_or_default(), &new);
                plot.put_block(span, Some(&draft));
            }
            (Some(&span), None) => plot.put_block(span, None),
            (None, Some(new)) => {
                let mut draft = plot.child(Kind::City);
                draft.add("CityOwner", new.owner);
                self.change_city(&mut draft, &City::default(), &new);
                plot.add_block(&draft);
            }
            (None, None) => {}
        }
    }

    fn change_tile(&self, draft: &mut Draft, old: Tile, new: Tile) {
        let names = &self.catalog.names;
        self.change_id(draft, "BonusType", old.bonus, new.bonus);
        self.change_id(draft, "ImprovementType", old.improvement, new.improvement);
        self.change_id(draft, "RouteType", old.route, new.route);
        match new.feature {
            _ if new.feature == old.feature => {}
            Some(id) => draft.set(&[("FeatureType", &names.key(id)), ("FeatureVariety", &0)]),
            None => draft.remove("FeatureType"),
        }
        if (old.plot, old.terrain) != (new.plot, new.terrain) {
            draft.put("TerrainType", Some(names.key(new.terrain)));
            draft.put("PlotType", Some(new.plot.index()));
        }
    }

    fn change_city(&self, draft: &mut Draft, old: &City, new: &City) {
        if old.owner != new.owner {
            draft.put("CityOwner", Some(new.owner));
        }
        change_count(draft, "CityPopulation", old.population, new.population);
        change_count(draft, "Damage", old.defence_damage, new.defence_damage);
        change_count(draft, "Occupation", old.occupied, new.occupied);
        self.change_ids(draft, "BuildingType", &old.buildings, &new.buildings);
        self.change_ids(draft, "ReligionType", &old.religions, &new.religions);
        self.remove_all_but(draft, "HolyCityReligionType", &new.religions);
        self.change_details(draft, Kind::City, Holder::city(new.at));
    }
}
