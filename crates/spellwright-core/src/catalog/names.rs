//! The ids of every family, with their display names.

use rustc_hash::FxHashMap;

use crate::suggest::nearest;
use crate::{Family, Id, fixed_ids};

/// The table between ids as written (`PROMOTION_FIRE2`), typed ids, and names ("Fire II").
#[derive(Clone, Debug)]
pub struct Names {
    families: Vec<FamilyNames>,
    texts: FxHashMap<String, String>,
}

#[derive(Clone, Debug, Default)]
struct FamilyNames {
    members: Vec<Member>,
    by_key: FxHashMap<String, u32>,
    open: bool,
}

#[derive(Clone, Debug)]
struct Member {
    key: String,
    name: String,
}

/// More ids than these are no help in a message.
const MOST_CHOICES: usize = 10;

/// An id that its family does not define.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {} `{key}`", family.noun())]
#[non_exhaustive]
pub struct UnknownId {
    /// The family that was searched.
    pub family: Family,
    /// The id as written.
    pub key: String,
    /// Defined ids that are spelt alike, the nearest first.
    pub nearest: Vec<String>,
    /// Another family that does define this id.
    pub defined_in: Option<Family>,
    /// All ids of the family, if they are few enough to list.
    choices: Vec<String>,
}

impl UnknownId {
    /// The id that the writer surely meant: the same but for letter case or prefix.
    pub fn correction(&self) -> Option<String> {
        let sure = crate::suggest::sure_correction(&self.key, &self.nearest, self.family.prefix());
        sure.filter(|_| self.defined_in.is_none())
    }

    /// What the writer probably meant, in words.
    pub fn hint(&self) -> Option<String> {
        match self.defined_in {
            Some(other) => Some(format!(
                "`{}` is {}, but {} belongs here",
                self.key,
                crate::words::with_article(other.noun()),
                crate::words::with_article(self.family.noun()),
            )),
            None => crate::suggest::did_you_mean(&self.nearest).or_else(|| {
                let choices =
                    crate::words::and_list(self.choices.iter().map(|it| format!("`{it}`")));
                (!self.choices.is_empty()).then(|| format!("the mod has {choices}"))
            }),
        }
    }
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            texts: FxHashMap::default(),
            families: vec![FamilyNames::default(); Family::ALL.len()],
        };
        for (key, name) in fixed_ids::PLOTS {
            names.define(Family::Plot, key, Some(name));
        }
        names
    }
}

impl Names {
    /// Gives the key of a spell's message its words.
    pub fn define_text(&mut self, key: &str, text: &str) {
        self.texts.insert(key.to_owned(), text.to_owned());
    }

    /// The words of a message. As in the game, what is no key stands for itself.
    pub fn text<'a>(&'a self, key: &'a str) -> &'a str {
        self.texts.get(key).map_or(key, String::as_str)
    }

    /// Appends an id to its family, or renames it if it is there, and returns its index.
    /// Without a name, one is made from the id.
    pub fn define(&mut self, family: Family, key: &str, name: Option<&str>) -> u32 {
        let name = name.map_or_else(|| name_from_key(family, key), str::to_owned);
        let names = &mut self.families[family as usize];
        if let Some(&index) = names.by_key.get(key) {
            names.members[index as usize].name = name;
            return index;
        }
        let index = names.members.len() as u32;
        names.members.push(Member {
            key: key.to_owned(),
            name,
        });
        names.by_key.insert(key.to_owned(), index);
        index
    }

    /// A copy that calls everything by its id, which two versions of a mod have in common.
    pub(crate) fn spelt_as_ids(&self) -> Self {
        let mut copy = self.clone();
        let members = copy
            .families
            .iter_mut()
            .flat_map(|family| &mut family.members);
        members.for_each(|member| member.name.clone_from(&member.key));
        copy
    }

    /// Marks a family whose definitions are not at hand, so that any id may belong to it.
    #[doc(hidden)]
    pub fn leave_open(&mut self, family: Family) {
        self.families[family as usize].open = true;
    }

    /// Whether the family's definitions are not at hand.
    #[doc(hidden)]
    pub fn is_open(&self, family: Family) -> bool {
        self.family(family).open
    }

    /// How many ids the family has.
    pub fn count(&self, family: Family) -> u32 {
        self.family(family).members.len() as u32
    }

    /// Every id of a family, in file order.
    pub fn all<I: Id>(&self) -> impl Iterator<Item = I> + use<I> {
        (0..self.count(I::FAMILY)).map(I::from_index)
    }

    /// The id spelt exactly `key`.
    pub fn get<I: Id>(&self, key: &str) -> Option<I> {
        self.index(I::FAMILY, key).map(I::from_index)
    }

    /// The id that a file names. An open family takes in an id that it has not seen.
    pub fn resolve<I: Id>(&mut self, key: &str) -> Result<I, UnknownId> {
        self.resolve_index(I::FAMILY, key).map(I::from_index)
    }

    /// [`Names::resolve`] for a family that is only known at run time.
    pub fn resolve_index(&mut self, family: Family, key: &str) -> Result<u32, UnknownId> {
        match self.family(family).by_key.get(key) {
            Some(&index) => Ok(index),
            None if self.is_open(family) => Ok(self.define(family, key, None)),
            None => Err(self.unknown(family, key)),
        }
    }

    /// The id that a person typed: in any letter case, with or without its prefix, or by its name.
    pub fn search<I: Id>(&self, typed: &str) -> Result<I, UnknownId> {
        let plain = typed.trim().replace(' ', "_");
        let prefixed = format!("{}{plain}", I::FAMILY.prefix());
        let members = &self.family(I::FAMILY).members;
        let keyed = |key: &str| {
            members
                .iter()
                .position(|it| it.key.eq_ignore_ascii_case(key))
        };
        let only_one_named = || {
            let is_named = |it: &Member| it.name.eq_ignore_ascii_case(typed);
            let first = members.iter().position(is_named)?;
            (members.iter().rposition(is_named) == Some(first)).then_some(first)
        };
        let lenient = || {
            keyed(&plain)
                .or_else(|| keyed(&prefixed))
                .or_else(only_one_named)
        };
        self.get(typed)
            .or_else(|| lenient().map(|index| I::from_index(index as u32)))
            .ok_or_else(|| self.unknown(I::FAMILY, typed))
    }

    /// The id as files spell it.
    pub fn key<I: Id>(&self, id: I) -> &str {
        self.key_at(I::FAMILY, id.index())
    }

    /// The name that players see.
    pub fn name<I: Id>(&self, id: I) -> &str {
        self.name_at(I::FAMILY, id.index())
    }

    /// [`Names::get`] for a family that is only known at run time.
    pub fn index(&self, family: Family, key: &str) -> Option<u32> {
        self.family(family).by_key.get(key).copied()
    }

    /// [`Names::key`] for a family that is only known at run time.
    pub fn key_at(&self, family: Family, index: u32) -> &str {
        self.member(family, index).map_or("?", |member| &member.key)
    }

    /// [`Names::name`] for a family that is only known at run time.
    pub fn name_at(&self, family: Family, index: u32) -> &str {
        self.member(family, index)
            .map_or("?", |member| &member.name)
    }

    fn family(&self, family: Family) -> &FamilyNames {
        &self.families[family as usize]
    }

    fn member(&self, family: Family, index: u32) -> Option<&Member> {
        self.family(family).members.get(index as usize)
    }

    fn unknown(&self, family: Family, key: &str) -> UnknownId {
        let keys = self
            .family(family)
            .members
            .iter()
            .map(|member| member.key.as_str());
        let defines_it = |other: &Family| self.family(*other).by_key.contains_key(key);
        UnknownId {
            family,
            key: key.to_owned(),
            choices: if keys.len() <= MOST_CHOICES {
                keys.clone().map(str::to_owned).collect()
            } else {
                Vec::new()
            },
            nearest: nearest(key, keys, family.prefix()),
            defined_in: Family::ALL.iter().copied().find(defines_it),
        }
    }
}

/// `UNIT_WOLF_PACK` gives "Wolf Pack".
fn name_from_key(family: Family, key: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().into_iter();
        first
            .chain(letters.flat_map(char::to_lowercase))
            .collect::<String>()
    };
    let bare = key
        .strip_prefix(family.prefix())
        .filter(|bare| !bare.is_empty())
        .unwrap_or(key);
    bare.split('_')
        .map(capitalised)
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SpellId, TechId, UnitTypeId};

    fn names() -> Names {
        let mut names = Names::default();
        names.define(Family::Spell, "SPELL_RIVER_OF_ASH", None);
        names.define(Family::Spell, "SPELL_VITALIZE", Some("Green Touch"));
        names.define(Family::UnitClass, "UNITCLASS_WOLF", None);
        names
    }

    #[test]
    fn a_small_family_is_listed_when_nothing_is_alike() {
        let unknown = names().resolve::<SpellId>("SPELL_QUAKE").unwrap_err();
        assert_eq!(
            unknown.hint().unwrap(),
            "the mod has `SPELL_RIVER_OF_ASH` and `SPELL_VITALIZE`"
        );
    }

    #[test]
    fn people_may_type_ids_loosely() {
        for typed in [
            "SPELL_VITALIZE",
            "spell_vitalize",
            "Vitalize",
            "green touch",
        ] {
            assert_eq!(names().search(typed), Ok(SpellId::from_index(1)), "{typed}");
        }
        assert_eq!(names().search("river of ash"), Ok(SpellId::from_index(0)));
    }

    #[test]
    fn files_must_spell_ids_exactly() {
        let error = names().resolve::<SpellId>("SPELL_Vitalize").unwrap_err();
        assert_eq!(error.hint().unwrap(), "did you mean `SPELL_VITALIZE`?");
    }

    #[test]
    fn an_id_of_the_wrong_family_is_named_as_such() {
        let error = names().resolve::<UnitTypeId>("UNITCLASS_WOLF").unwrap_err();
        let hint = "`UNITCLASS_WOLF` is a unit class, but a unit belongs here";
        assert_eq!(error.hint().unwrap(), hint);
    }

    #[test]
    fn an_open_family_takes_in_any_id() {
        let mut names = names();
        names.leave_open(Family::Tech);
        let id: TechId = names.resolve("TECH_BRONZE_WORKING").unwrap();
        assert_eq!(names.name(id), "Bronze Working");
        assert_eq!(names.resolve("TECH_BRONZE_WORKING"), Ok(id));
    }
}
