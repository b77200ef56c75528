//! What a previewed cast is worth to a player, in points.

mod land;
mod ledger;
mod realms;
mod threats;
mod units;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use spellwright_core::words::counted;
use spellwright_core::*;

use crate::Weights;
use crate::seen::Seen;
pub(crate) use land::is_workable;
pub(crate) use ledger::Ledger;
pub use ledger::Reason;

/// Values casts for one player in one turn. Who is in danger is judged as the turn began.
pub(crate) struct Appraiser<'a> {
    engine: Engine<'a>,
    catalog: &'a Catalog,
    weights: &'a Weights,
    world: &'a Seen<'a>,
    threats: RefCell<FxHashMap<(Pos, PlayerId), threats::Threat>>,
    promotions: OnceCell<Vec<units::Perk>>,
    census: OnceCell<RefCell<land::Census>>,
}

impl<'a> Appraiser<'a> {
    pub fn new(engine: Engine<'a>, weights: &'a Weights, world: &'a Seen<'a>) -> Self {
        Self {
            engine,
            catalog: engine.rules().catalog(),
            weights,
            world,
            threats: RefCell::default(),
            promotions: OnceCell::new(),
            census: OnceCell::new(),
        }
    }

    /// Enters all that a cast would do in `now`, the world that it was previewed in.
    pub fn appraise(
        &self,
        now: &dyn World,
        spell: SpellId,
        preview: &Preview,
        ledger: &mut Ledger,
    ) {
        self.appraise_tiles(now, preview, ledger);
        self.appraise_all_but_tiles(now, preview, ledger);
        let spell = self.engine.rules().spell(spell);
        let weight =
            spell.and_then(|it| it.written(self.world.viewer().handicap).number("iAIWeight"));
        let is_harmless = ledger.total() >= 0.0 && does_anything(preview);
        if let Some(weight) = weight.filter(|&it| it < 0 || is_harmless) {
            ledger.add(self.weights.spell_weight * f64::from(weight), || {
                format!("its iAIWeight is {weight}")
            });
        }
    }

    pub fn appraise_all_but_tiles(&self, now: &dyn World, preview: &Preview, ledger: &mut Ledger) {
        let mut paid = Overlay::new(now);
        preview
            .payment
            .iter()
            .for_each(|change| paid.apply(change.clone()));
        for outcome in &preview.outcomes {
            match outcome.entity {
                Entity::Unit(id) => self.appraise_unit(&paid, id, outcome, ledger),
                Entity::City(at) => self.appraise_city(&paid, at, outcome, ledger),
                Entity::Player(id) => self.appraise_player(id, outcome, ledger),
                Entity::Tile(_) => {}
            }
        }
        for (unit, chance) in &preview.creations {
            self.appraise_creation(&paid, unit, *chance, ledger);
        }
        for (event, chance) in &preview.events {
            self.appraise_event(&paid, event, *chance, ledger);
        }
        if preview.delay > 0 {
            let lost = 1.0 - (1.0 - self.weights.delay).powi(preview.delay);
            ledger.add(-lost * ledger.total().max(0.0), || {
                format!("it lands only after {}", counted(preview.delay, "turn"))
            });
        }
        for change in &preview.payment {
            self.appraise_payment(now, change, ledger);
        }
        for &(team, chance) in &preview.wars {
            ledger.add(-self.weights.war, || {
                format!("war with team {team}{}", odds(chance))
            });
        }
    }

    fn appraise_payment(&self, now: &dyn World, change: &Change, ledger: &mut Ledger) {
        match *change {
            Change::Player(id, change) => {
                ledger.add(self.player_gain(id, change), || self.tell_player(change))
            }
            Change::Unit(id, lost @ UnitChange::Loses(promotion)) => {
                if let Some(before) = now.unit(id) {
                    let after = lost.applied_to(before.clone().into_owned());
                    let gain = self.unit_gain(now, &before, after.as_ref());
                    ledger.add(gain, || {
                        format!("the caster loses {}", self.catalog.names.name(promotion))
                    });
                }
            }
            _ => {}
        }
    }

    fn standing(&self, owner: PlayerId) -> Standing {
        Standing::of(owner, self.world.viewer().id, self.world)
    }

    /// What another's gain is worth to the viewer.
    fn weigh(&self, standing: Standing, gain: f64) -> f64 {
        match standing {
            Standing::Own => gain,
            Standing::Teammate => gain * self.weights.teammate,
            Standing::Enemy => -gain * self.weights.enemy,
            Standing::Neutral => gain.min(0.0) * self.weights.neutral,
        }
    }
}

/// A script may allow a cast and then find nothing to do.
fn does_anything(preview: &Preview) -> bool {
    let mut possibilities = preview.outcomes.iter().flat_map(|it| &it.possibilities);
    let is_real = |(event, _): &(Change, f64)| !realms::is_cosmetic(event);
    !preview.creations.is_empty()
        || !preview.omitted_tags.is_empty()
        || preview.events.iter().any(is_real)
        || possibilities.any(|it| !it.changes.is_empty())
}

/// " (25%)", or nothing for what is certain.
fn odds(chance: f64) -> String {
    match chance * 100.0 {
        99.5.. => String::new(),
        ..1.0 => " (<1%)".to_owned(),
        percent => format!(" ({percent:.0}%)"),
    }
}

/// "gains Haste", "loses Forest" or "Plains → Grassland".
fn tell_id<I: Id>(names: &Names, from: Option<I>, to: Option<I>) -> String {
    match (from.map(|it| names.name(it)), to.map(|it| names.name(it))) {
        (Some(from), Some(to)) => format!("{from} → {to}"),
        (Some(from), None) => format!("loses {from}"),
        (None, to) => format!("gains {}", to.unwrap_or_default()),
    }
}
