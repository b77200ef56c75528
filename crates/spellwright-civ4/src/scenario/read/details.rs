//! The details in a block: the state that only scripts ask about.

use spellwright_core::{CivicId, Datum, Detail, Holder, Meaning, World};
use spellwright_source::Diagnostic;

use super::Reader;
use crate::scenario::details;
use crate::scenario::document::{Block, Field, Kind};

impl Reader<'_> {
    pub(super) fn details(&mut self, holder: Holder, block: &Block) -> Result<(), Diagnostic> {
        let listed = details::of(block.kind);
        // These are most of a file, and none holds a detail.
        let is_plain = |it: &Field| matches!(it.key(), "x" | "y" | "TerrainType" | "PlotType");
        for field in block.all_fields().filter(|it| !is_plain(it)) {
            match listed.iter().find(|(key, _)| field.is(key)) {
                Some(&(_, detail)) => self.detail(holder, detail, field)?,
                None => self.irregular_detail(holder, block.kind, field)?,
            }
        }
        for (option, civic) in block.all("CivicOption").zip(block.all("Civic")) {
            let civic = self.resolver.catalog.names.get::<CivicId>(civic.value());
            let key = holder.key_for(Detail::Civic, option.value());
            self.world.set_detail(key, Datum::of_id(civic));
        }
        Ok(())
    }

    fn detail(&mut self, holder: Holder, detail: Detail, field: Field) -> Result<(), Diagnostic> {
        let Some(value) = self.datum(detail.item().unwrap_or(detail.meaning()), field)? else {
            return Ok(());
        };
        if detail.item().is_none() {
            self.world.set_detail(holder.key(detail), value);
            return Ok(());
        }
        let key = holder.key_for(detail, value);
        let earlier = self
            .world
            .detail(&key)
            .filter(|_| detail.meaning() != Meaning::Flag);
        self.world
            .set_detail(key, earlier.map_or(0, |it| it.number()) + 1);
        Ok(())
    }

    fn irregular_detail(
        &mut self,
        holder: Holder,
        kind: Kind,
        field: Field,
    ) -> Result<(), Diagnostic> {
        let key = field.key();
        // `TeamReveal=0,2,` is cut at its commas, so the later teams look like keys.
        let is_reveal = key == "TeamReveal" || key.starts_with(|it: char| it.is_ascii_digit());
        if let Some(player) = details::culture_of(key) {
            let key = holder.key_for(Detail::Culture, i32::from(player));
            self.world.set_detail(key, field.number()?);
        } else if kind == Kind::Player && key.starts_with("FEAT_") && key != "FEAT_GLOBAL_SPELL" {
            self.world
                .set_detail(holder.key_for(Detail::Feat, key), true);
        } else if kind == Kind::Plot
            && is_reveal
            && let Ok(team) = field.number()
        {
            self.world
                .set_detail(holder.key_for(Detail::Revealed, team), true);
        }
        Ok(())
    }

    fn datum(&self, meaning: Meaning, field: Field) -> Result<Option<Datum>, Diagnostic> {
        Ok(match meaning {
            _ if field.is_none() => None,
            Meaning::Text | Meaning::Key(_) => Some(field.value().into()),
            Meaning::Id(family) => {
                let index = self.resolver.catalog.names.index(family, field.value());
                index.map(|it| Datum::Number(it as i32))
            }
            Meaning::Flag => Some((field.number()? != 0).into()),
            _ => Some(field.number()?.into()),
        })
    }
}
