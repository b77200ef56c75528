//! The parts that put one detail in a fixed state: flags, feats, a role, specialists.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::{Settings, Tag};
use crate::world::State;
use crate::{Casting, Datum, Detail, DetailKey, Holder, Names};

const fn switch(name: &'static str, help: &'static str) -> Tag {
    Tag::flag(name, help).by_default(None).ours()
}

const ATTACKED: Tag = switch(
    "bSetAttacked",
    "With 0 the unit may attack again this turn, with 1 it may not.",
);
const IGNORE_HIDE: Tag = switch(
    "bSetIgnoreHide",
    "With 1 the unit refuses to be hidden by its surroundings.",
);
const PYTHON_ACTIVE: Tag = switch(
    "bSetPythonActive",
    "With 0 the tile's scripts are switched off.",
);
const SETTLEMENT: Tag = switch(
    "bSetSettlement",
    "With 1 the city becomes a settlement, with 0 a full city.",
);
const FINISH_MOVES: Tag = Tag::flag("bFinishMoves", "Uses up the unit's moves.").ours();
const ROLE: Tag = Tag::text(
    "SetUnitAI",
    "Gives the unit this role for the game's AI, such as `UNITAI_ATTACK`.",
)
.ours();
const ADDED_FEAT: Tag = Tag::text("AddFeat", "Gives the player this feat.").ours();
const REMOVED_FEAT: Tag = Tag::text("RemoveFeat", "Takes this feat away.").ours();
const SPECIALIST: Tag = Tag::text(
    "AddSpecialist",
    "Adds a free specialist, such as `SPECIALIST_ENGINEER`.",
)
.ours();
const SPECIALISTS: Tag = Tag::number("iSpecialists", "How many; a negative number removes some.")
    .by_default(Some(1))
    .ours()
    .modifying(&["AddSpecialist"]);

pub const UNIT: &[&PartKind] = &[
    &PartKind {
        tags: &[&ATTACKED],
        build: |it| {
            flag(
                it,
                &ATTACKED,
                Detail::MadeAttack,
                ["let it attack again", "stop it from attacking this turn"],
            )
        },
    },
    &PartKind {
        tags: &[&IGNORE_HIDE],
        build: |it| {
            flag(
                it,
                &IGNORE_HIDE,
                Detail::IgnoresHiding,
                ["let it be hidden", "keep it from being hidden"],
            )
        },
    },
    &PartKind {
        tags: &[&FINISH_MOVES],
        build: |it| {
            it.flag(&FINISH_MOVES).then(|| {
                part(
                    Detail::MovesSpent,
                    0,
                    New::AllMoves,
                    "use up its moves".to_owned(),
                )
            })
        },
    },
    &PartKind {
        tags: &[&ROLE],
        build: |it| {
            let role = it.text(&ROLE)?;
            Some(part(
                Detail::Role,
                0,
                New::Exactly(role.into()),
                format!("give it the role {role}"),
            ))
        },
    },
];

pub const TILE: PartKind = PartKind {
    tags: &[&PYTHON_ACTIVE],
    build: |it| {
        flag(
            it,
            &PYTHON_ACTIVE,
            Detail::ScriptsActive,
            ["switch its scripts off", "switch its scripts on"],
        )
    },
};

pub const CITY: &[&PartKind] = &[
    &PartKind {
        tags: &[&SETTLEMENT],
        build: |it| {
            flag(
                it,
                &SETTLEMENT,
                Detail::Settlement,
                ["make it a full city", "make it a settlement"],
            )
        },
    },
    &PartKind {
        tags: &[&SPECIALIST, &SPECIALISTS],
        build: |it| {
            let (kind, count) = (it.text(&SPECIALIST)?, it.number(&SPECIALISTS));
            Some(part(
                Detail::FreeSpecialists,
                kind,
                New::More(count),
                format!("change its free {kind} by {count:+}"),
            ))
        },
    },
];

pub const PLAYER: &[&PartKind] = &[
    &PartKind {
        tags: &[&REMOVED_FEAT],
        build: |it| Some(feat(it.text(&REMOVED_FEAT)?, false, "remove")),
    },
    &PartKind {
        tags: &[&ADDED_FEAT],
        build: |it| Some(feat(it.text(&ADDED_FEAT)?, true, "add")),
    },
];

fn flag(settings: &Settings, tag: &Tag, detail: Detail, words: [&str; 2]) -> Option<Part> {
    let is_on = settings.given_number(tag)? != 0;
    Some(part(
        detail,
        0,
        New::Exactly(is_on.into()),
        words[usize::from(is_on)].to_owned(),
    ))
}

fn feat(feat: &str, is_done: bool, verb: &str) -> Part {
    part(
        Detail::Feat,
        feat,
        New::Exactly(is_done.into()),
        format!("{verb} {feat}"),
    )
}

fn part(detail: Detail, item: impl Into<Datum>, new: New, words: String) -> Part {
    Part::ActOnAny(Box::new(SetDetail {
        detail,
        item: item.into(),
        new,
        words,
    }))
}

#[derive(Debug)]
enum New {
    Exactly(Datum),
    More(i32),
    AllMoves,
}

#[derive(Debug)]
struct SetDetail {
    detail: Detail,
    item: Datum,
    new: New,
    words: String,
}

impl SetDetail {
    fn outcome(&self, scene: Scene, state: &State) -> Option<(DetailKey, Datum)> {
        let key = Holder::Entity(state.entity()?).key_for(self.detail, self.item.clone());
        let new = match &self.new {
            New::Exactly(value) => value.clone(),
            New::More(count) => scene.world.number(&key).saturating_add(*count).into(),
            New::AllMoves => scene.mechanics().movement_points(state.as_unit()?).into(),
        };
        Some((key, new))
    }
}

impl Act<State> for SetDetail {
    fn would_change(&self, scene: Scene, state: &State) -> bool {
        self.outcome(scene, state)
            .is_some_and(|(key, new)| scene.world.value(&key) != new)
    }

    fn act(&self, casting: &mut Casting, state: &State) {
        if let Some((key, new)) = self.outcome(casting.scene(), state) {
            casting.set_detail(key, new);
        }
    }

    fn describe(&self, _: &Names) -> String {
        self.words.clone()
    }
}
