//! `Message`, `OwnerMessage`, `PlayEffect` and `PlaySound`: what players see and hear.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::{Settings, Tag};
use crate::world::State;
use crate::{Casting, Change, Holder, Names, Request};

const MESSAGES: &[&str] = &["Message", "OwnerMessage"];

const TO_CASTER: Tag = Tag::text(
    "Message",
    "The text key of a message to the caster's player, once for each entity.",
)
.ours();
const TO_OWNER: Tag = Tag::text("OwnerMessage", "The same, to the entity's owner.").ours();
const SOUND: Tag = Tag::text("MessageSound", "The sound that goes with the message.")
    .ours()
    .modifying(MESSAGES);
const BUTTON: Tag = Tag::text("MessageButton", "The path of its icon.")
    .ours()
    .modifying(MESSAGES);
const COLOR: Tag = Tag::number("iMessageColor", "The number of its colour.")
    .by_default(None)
    .ours()
    .modifying(MESSAGES);
const EFFECT: Tag = Tag::text("PlayEffect", "A visual effect on the entity's tile.").ours();
const NOISE: Tag = Tag::text("PlaySound", "A sound from the entity's tile.").ours();

pub const KINDS: &[&PartKind] = &[
    &PartKind {
        tags: &[&TO_CASTER],
        build: |it| tell(it, &TO_CASTER, Medium::ToCaster),
    },
    &PartKind {
        tags: &[&TO_OWNER, &SOUND, &BUTTON, &COLOR],
        build: |it| tell(it, &TO_OWNER, Medium::ToOwner),
    },
    &PartKind {
        tags: &[&EFFECT],
        build: |it| tell(it, &EFFECT, Medium::Effect),
    },
    &PartKind {
        tags: &[&NOISE],
        build: |it| tell(it, &NOISE, Medium::Sound),
    },
];

fn tell(settings: &Settings, tag: &Tag, medium: Medium) -> Option<Part> {
    let trimmings = [
        settings.text(&SOUND).map(|it| format!("sound {it}")),
        settings.text(&BUTTON).map(|it| format!("icon {it}")),
        settings
            .given_number(&COLOR)
            .map(|it| format!("colour {it}")),
    ];
    Some(Part::Tell(Box::new(Tell {
        what: settings.text(tag)?.to_owned(),
        medium,
        trimmings: Vec::from_iter(trimmings.into_iter().flatten()).join(", "),
    })))
}

#[derive(Clone, Copy, Debug)]
enum Medium {
    ToCaster,
    ToOwner,
    Effect,
    Sound,
}

#[derive(Debug)]
struct Tell {
    what: String,
    medium: Medium,
    /// A message's sound, icon and colour in words. Only a game makes use of them.
    trimmings: String,
}

impl Act<State> for Tell {
    fn would_change(&self, _: Scene, _: &State) -> bool {
        true
    }

    fn act(&self, casting: &mut Casting, state: &State) {
        let Some((owner, at)) = casting.scene().of(state).map(|it| (it.owner, it.at)) else {
            return;
        };
        let message =
            |player| Change::Message(player, casting.catalog().names.text(&self.what).to_owned());
        let request = |method: &str| {
            Change::Request(Box::new(Request {
                holder: Holder::tile(at),
                method: method.to_owned(),
                arguments: vec![(*self.what).into(), at.x.into(), at.y.into()],
            }))
        };
        let change = match self.medium {
            Medium::ToCaster => Some(message(casting.caster().owner)),
            Medium::ToOwner => owner.map(message),
            Medium::Effect => Some(request("CyEngine.triggerEffect")),
            Medium::Sound => Some(request("CyAudioGame.Play3DSound")),
        };
        change.into_iter().for_each(|it| casting.change(it));
    }

    fn describe(&self, names: &Names) -> String {
        let message = |whom| match &*self.trimmings {
            "" => format!("tell {whom} \"{}\"", names.text(&self.what)),
            trimmings => format!("tell {whom} \"{}\" ({trimmings})", names.text(&self.what)),
        };
        match self.medium {
            Medium::ToCaster => message("the caster's player"),
            Medium::ToOwner => message("its owner"),
            Medium::Effect => format!("show {}", self.what),
            Medium::Sound => format!("play {}", self.what),
        }
    }
}
