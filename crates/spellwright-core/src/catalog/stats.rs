//! The numbers of an entry that no rule of the engine reads, but that say what it is worth.

/// An entry's numbers and flags that are not 0, by tag. A list counts as the sum of its numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats(Vec<(Box<str>, i32)>);

impl Stats {
    /// The value of a tag; 0 if it has none.
    pub fn get(&self, tag: &str) -> i32 {
        self.iter().find(|it| it.0 == tag).map_or(0, |it| it.1)
    }

    /// Each tag with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0.iter().map(|(tag, value)| (&**tag, *value))
    }
}

impl<'a> FromIterator<(&'a str, i32)> for Stats {
    fn from_iter<T: IntoIterator<Item = (&'a str, i32)>>(values: T) -> Self {
        let set = values.into_iter().filter(|it| it.1 != 0);
        Self(set.map(|(tag, value)| (tag.into(), value)).collect())
    }
}
