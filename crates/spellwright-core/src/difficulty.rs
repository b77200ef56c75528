//! The one rule for values that depend on difficulty: for each slot, the entry for the level wins
//! over the unmarked one, wherever either stands.

/// Something that fills a slot, perhaps only at one difficulty level.
pub trait Leveled {
    /// What entries compete for: a tag's name, an effect's id.
    type Slot: PartialEq;
    /// How a level is named.
    type Level: PartialEq + ?Sized;

    /// The slot. An entry without one competes with nothing.
    fn slot(&self) -> Option<Self::Slot>;

    /// The level that the entry is marked with.
    fn level(&self) -> Option<&Self::Level>;
}

/// The entries for one slot, and which of them counts.
#[derive(Debug)]
pub struct Contest<'a, E> {
    /// The entry in force, if there is one for the level or an unmarked one.
    pub winner: Option<&'a E>,
    /// The slot's other entries, in written order.
    pub losers: Vec<&'a E>,
}

/// Settles every slot at `level`, in the order of each slot's first entry.
///
/// With no level only unmarked entries count. Between equals the last wins.
pub fn contests<'a, E: Leveled>(entries: &'a [E], level: Option<&E::Level>) -> Vec<Contest<'a, E>> {
    let settle = |mut rivals: Vec<&'a E>| {
        let last_marked = |mark| rivals.iter().rposition(|entry| entry.level() == mark);
        let place = last_marked(level).or_else(|| last_marked(None));
        Contest {
            winner: place.map(|place| rivals.remove(place)),
            losers: rivals,
        }
    };
    by_slot(entries).into_iter().map(settle).collect()
}

/// The entries in force at `level`, each at the place of its slot's first entry.
pub fn resolve<'a, E: Leveled>(entries: &'a [E], level: Option<&E::Level>) -> Vec<&'a E> {
    contests(entries, level)
        .into_iter()
        .filter_map(|contest| contest.winner)
        .collect()
}

/// Each entry that repeats an earlier one's slot and level, as `(earlier, repeat)`.
pub fn duplicates<E: Leveled>(entries: &[E]) -> Vec<(&E, &E)> {
    let mut found = Vec::new();
    for rivals in by_slot(entries) {
        for (place, &repeat) in rivals.iter().enumerate() {
            let earlier = rivals[..place]
                .iter()
                .find(|entry| entry.level() == repeat.level());
            found.extend(earlier.map(|&earlier| (earlier, repeat)));
        }
    }
    found
}

fn by_slot<E: Leveled>(entries: &[E]) -> Vec<Vec<&E>> {
    let mut slots: Vec<(Option<E::Slot>, Vec<&E>)> = Vec::new();
    for entry in entries {
        let slot = entry.slot();
        match slots
            .iter_mut()
            .find(|(known, _)| slot.is_some() && *known == slot)
        {
            Some((_, rivals)) => rivals.push(entry),
            None => slots.push((slot, vec![entry])),
        }
    }
    slots.into_iter().map(|(_, rivals)| rivals).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Entry(Option<char>, Option<&'static str>, i32);

    impl Leveled for Entry {
        type Slot = char;
        type Level = str;

        fn slot(&self) -> Option<char> {
            self.0
        }

        fn level(&self) -> Option<&str> {
            self.1
        }
    }

    const ENTRIES: [Entry; 6] = [
        Entry(Some('a'), Some("easy"), 1),
        Entry(None, None, 2),
        Entry(Some('b'), Some("hard"), 3),
        Entry(None, None, 4),
        Entry(Some('a'), None, 5),
        Entry(Some('a'), Some("hard"), 6),
    ];

    fn values(level: Option<&str>) -> Vec<i32> {
        resolve(&ENTRIES, level)
            .iter()
            .map(|entry| entry.2)
            .collect()
    }

    #[test]
    fn the_level_wins_at_the_place_of_the_first_entry() {
        assert_eq!(values(Some("easy")), [1, 2, 4]);
        assert_eq!(values(Some("hard")), [6, 2, 3, 4]);
    }

    #[test]
    fn other_levels_get_the_unmarked_entry_or_nothing() {
        assert_eq!(values(Some("medium")), [5, 2, 4]);
        assert_eq!(values(None), [5, 2, 4]);
    }

    #[test]
    fn losers_are_reported() {
        assert_eq!(
            contests(&ENTRIES, Some("hard"))[0].losers,
            [&ENTRIES[0], &ENTRIES[4]]
        );
    }

    #[test]
    fn only_the_same_slot_and_level_is_a_duplicate() {
        assert!(duplicates(&ENTRIES).is_empty());
        let twice = [
            Entry(Some('a'), Some("easy"), 1),
            Entry(Some('a'), Some("easy"), 2),
        ];
        assert_eq!(duplicates(&twice), [(&twice[0], &twice[1])]);
    }
}
