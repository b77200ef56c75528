//! A way while it is being made: its steps so far, and what the player has after them.

use spellwright_core::*;

use super::Step;

/// What effort costs, in points. They only rank ways, so they are no weights to tune.
pub(super) mod price {
    pub const BEAKER: f64 = 1.0;
    pub const HAMMER: f64 = 2.0;
    pub const EXPERIENCE: f64 = 12.0;
    pub const IMPROVEMENT: f64 = 50.0;
    pub const FOREIGN_BONUS: f64 = 500.0;
    pub const MISSIONARY: f64 = 150.0;
    pub const REVOLUTION: f64 = 200.0;
    pub const CAST: f64 = 30.0;
    pub const ARRANGEMENT: f64 = 400.0;
    pub const UNKNOWN: f64 = 5000.0;
}

/// Why a way ends, and how many steps it had got.
pub(super) struct Obstacle {
    pub text: String,
    pub progress: usize,
}

pub(super) type Outcome<T = ()> = Result<T, Obstacle>;

#[derive(Clone)]
pub(super) struct Draft {
    pub steps: Vec<(Step, f64)>,
    pub has_city: bool,
    pub techs: IdSet<TechId>,
    pub buildings: IdSet<BuildingId>,
    pub bonuses: IdSet<BonusId>,
    pub religions: IdSet<ReligionId>,
    pub state_religion: Option<ReligionId>,
    /// The caster to be.
    pub unit: Unit,
    /// The promotions that it may pick without a new level.
    pub picks: i32,
}

impl Draft {
    pub fn of(world: &dyn World, player: &Player) -> Self {
        let mut draft = Self {
            steps: Vec::new(),
            has_city: false,
            techs: IdSet::new(),
            buildings: IdSet::new(),
            bonuses: IdSet::new(),
            religions: IdSet::new(),
            state_religion: player.state_religion,
            unit: Unit::default(),
            picks: 0,
        };
        world.city_tiles(&mut |at| {
            if let Some(city) = world.city(at).filter(|it| it.owner == player.id) {
                draft.has_city = true;
                draft.buildings.extend(city.buildings.iter());
                draft.religions.extend(city.religions.iter());
            }
        });
        draft
    }

    pub fn take(&mut self, step: Step, cost: f64) {
        self.steps.push((step, cost));
    }

    /// Takes a step, unless it has been taken.
    pub fn take_once(&mut self, step: Step, cost: f64) {
        if !self.steps.iter().any(|it| it.0 == step) {
            self.take(step, cost);
        }
    }

    pub fn fail<T>(&self, text: String) -> Outcome<T> {
        Err(Obstacle {
            text,
            progress: self.steps.len(),
        })
    }

    /// Goes on with whichever option is cheapest. With no option at all there is nothing to do.
    pub fn cheapest<T: Copy>(
        &mut self,
        options: &[T],
        go: impl Fn(&mut Self, T) -> Outcome,
    ) -> Outcome {
        let cost = |it: &Outcome<Self>| {
            it.as_ref()
                .map_or(f64::INFINITY, |it| it.steps.iter().map(|it| it.1).sum())
        };
        let attempts = options.iter().map(|&option| {
            let mut attempt = self.clone();
            go(&mut attempt, option).map(|()| attempt)
        });
        if let Some(best) = attempts.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            *self = best?;
        }
        Ok(())
    }
}
