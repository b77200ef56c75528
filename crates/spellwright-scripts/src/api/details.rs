//! Short ways for the tables to read and write details, and the names that are kept in them.

use spellwright_core::{Change, Datum, Detail, DetailKey, Holder, Meaning, PlayerId, Shift};
use spellwright_py2::Error;

use super::{Game, crash};

/// A holder and a detail, or a whole key.
pub(super) trait Key {
    fn key(self) -> DetailKey;
}

impl Key for (Holder, Detail) {
    fn key(self) -> DetailKey {
        self.0.key(self.1)
    }
}

impl<Item: Into<Datum>> Key for (Holder, Detail, Item) {
    fn key(self) -> DetailKey {
        self.0.key_for(self.1, self.2)
    }
}

impl Game<'_, '_> {
    pub(super) fn get(&self, key: impl Key) -> i32 {
        self.world().number(&key.key())
    }

    pub(super) fn is(&self, key: impl Key) -> bool {
        self.get(key) != 0
    }

    pub(super) fn text(&self, key: impl Key) -> String {
        self.world().value(&key.key()).text().to_owned()
    }

    pub(super) fn set(&mut self, key: impl Key, value: impl Into<Datum>) {
        let (key, value) = (key.key(), value.into());
        if self.world().value(&key) != value {
            self.charge_for_record(value.text().len());
            self.casting.set_detail(key, value);
        }
    }

    /// For a detail whose default depends on its holder, so that only the caller knows it.
    pub(super) fn shift(&mut self, key: impl Key, from: impl Into<Datum>, to: impl Into<Datum>) {
        let (from, to) = (from.into(), to.into());
        self.casting
            .change(Change::Detail(key.key(), Shift { from, to }));
    }

    pub(super) fn add(&mut self, key: impl Key, amount: i32) {
        let key = key.key();
        let sum = self.world().number(&key).saturating_add(amount);
        self.set((key.holder, key.detail, key.item), sum);
    }

    /// A detail that names an entry of an info file, as that entry's index or -1.
    pub(super) fn get_entry(&self, key: impl Key) -> i32 {
        self.type_index(&self.text(key))
    }

    pub(super) fn set_entry(
        &mut self,
        holder: Holder,
        detail: Detail,
        index: i32,
    ) -> Result<(), Error> {
        let key = match detail.meaning() {
            Meaning::Key(kind) if index != -1 => self.entry_key(kind, index)?,
            _ => "".into(),
        };
        self.set((holder, detail), key);
        Ok(())
    }

    /// The id of an entry of an info file.
    pub(super) fn entry_key(&mut self, kind: &str, index: i32) -> Result<Datum, Error> {
        let (_, table) = self.open_table(kind)?;
        let key = usize::try_from(index).ok().and_then(|it| table.key(it));
        key.map(Datum::from)
            .ok_or_else(|| crash(format_args!("using {kind} number {index}")))
    }

    pub(super) fn barbarians(&self) -> PlayerId {
        self.rules().barbarians()
    }

    /// A holder's own name for people to read, or else `usual`.
    pub(super) fn name(&self, holder: Holder, usual: &str) -> String {
        match self.text((holder, Detail::Name)) {
            own if own.is_empty() => usual.to_owned(),
            own => self.translate(&own),
        }
    }
}
