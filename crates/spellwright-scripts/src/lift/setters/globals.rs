//! What is done to the game as a whole: its counter, and messages, sounds and sights.

use crate::lift::Outcome;
use crate::lift::machine::{Machine, Style};
use crate::lift::property::setting;
use crate::lift::value::{Entity, Facet, Val};

impl<'a> Machine<'a> {
    pub fn host_setter(
        &mut self,
        class: &str,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Option<Val<'a>>> {
        let at_hand = self.innermost().unwrap_or(Entity::HERE);
        let on_tile = |tile: Entity| {
            if self.tile_of(at_hand) == tile {
                at_hand
            } else {
                tile
            }
        };
        let tells = |tags| (Style::Tells, tags, ("", None));
        let (entity, deed) = match (class, name, arguments) {
            ("CyGame", "changeGlobalCounter", [Val::Int(points)]) => (
                at_hand,
                (
                    Style::Adds,
                    vec![setting("iChangeArmageddon", points)],
                    ("Armageddon", None),
                ),
            ),
            ("CyEngine", "triggerEffect", [effect, Val::Of(Facet::Point, tile)]) => {
                let Some(key) = effect.int().and_then(|it| self.key_of("Effect", it)) else {
                    return Ok(None);
                };
                (on_tile(*tile), tells(vec![setting("PlayEffect", key)]))
            }
            ("CyAudioGame", "Play3DSound", [Val::Str(sound), Val::Of(Facet::Point, tile), ..]) => {
                (on_tile(*tile), tells(vec![setting("PlaySound", sound)]))
            }
            (
                "CyInterface",
                "addMessage",
                [
                    Val::Of(Facet::PlayerId, player),
                    _,
                    _,
                    Val::Text(key) | Val::Str(key),
                    rest @ ..,
                ],
            ) => {
                let (entity, tag) = match *player {
                    Entity::OWN_PLAYER => (at_hand, "Message"),
                    _ if self.owner_of(at_hand) == *player => (at_hand, "OwnerMessage"),
                    _ => (*player, "OwnerMessage"),
                };
                let text = |index: usize, tag| match rest.get(index) {
                    Some(Val::Str(text)) if !text.is_empty() => Some(setting(tag, text)),
                    _ => None,
                };
                let color = rest
                    .get(3)
                    .and_then(Val::int)
                    .filter(|&it| it >= 0)
                    .map(|it| setting("iMessageColor", it));
                let tags = [
                    Some(setting(tag, key)),
                    text(0, "MessageSound"),
                    text(2, "MessageButton"),
                    color,
                ];
                (entity, tells(tags.into_iter().flatten().collect()))
            }
            _ => return Ok(None),
        };
        self.act(entity, deed).map(|()| Some(Val::None))
    }
}
