//! How a player can come to cast a spell.

mod career;
mod draft;
mod effort;
mod realm;
mod wording;

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_core::words::or_list;
use spellwright_core::*;

use draft::{Draft, Obstacle, Outcome};
use effort::{Effort, GIVEN_UP};

const MOST_WAYS: usize = 3;
const MOST_OBSTACLES: usize = 3;

/// The ways to a spell, or why there is none.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The cheapest first, each ending in another type of unit.
    pub ways: Vec<Way>,
    /// Why there is no way, if there is none.
    pub obstacles: Vec<String>,
    /// What must also hold of the caster at the moment of casting: "is in a city".
    pub circumstances: Vec<String>,
    /// The expressions of the scripts that must agree too. What they ask for is unknown.
    pub scripts: Vec<String>,
    /// Whether the search reached its bound, so that there may be ways that it has not found.
    pub is_cut_short: bool,
}

/// Steps after which a unit knows the spell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// The steps in order, each with its cost in points.
    pub steps: Vec<(Step, f64)>,
    /// The caster's type in the end.
    pub caster: UnitTypeId,
}

/// One thing to do. Those about a unit are about the one that is to cast.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Research a technology.
    Research(TechId),
    /// Build a building.
    Build(BuildingId),
    /// Connect a bonus, by building an improvement on a tile if the player has one for it.
    Connect(BonusId, Option<(ImprovementId, Pos)>),
    /// Bring a religion to a city.
    Spread(ReligionId),
    /// Adopt a state religion.
    Convert(ReligionId),
    /// Adopt a civic.
    Adopt(CivicId),
    /// Take a unit that the player has.
    Use(UnitId),
    /// Train a unit.
    Train(UnitTypeId),
    /// Get a unit by another spell, which has a plan of its own.
    Summon(UnitTypeId, SpellId),
    /// Earn the experience for a level. A promotion that follows is the one picked for it.
    Level(i32),
    /// Pick a promotion.
    Promote(PromotionId),
    /// Upgrade to a type.
    Upgrade(UnitTypeId),
    /// Get a promotion by another spell, which has a plan of its own.
    Receive(PromotionId, SpellId),
    /// Something else that a player can see to, in English.
    Arrange(String),
    /// Get a unit that only scripts and events can give, if anything.
    FindUnit(UnitTypeId),
    /// Get a promotion that only scripts, events and equipment can give, if anything.
    FindPromotion(PromotionId),
}

impl Way {
    /// The cost of all its steps.
    pub fn cost(&self) -> f64 {
        self.steps.iter().fold(0.0, |sum, it| sum + it.1)
    }

    /// Whether the rules alone promise that it works.
    pub fn is_certain(&self) -> bool {
        !self
            .steps
            .iter()
            .any(|it| matches!(it.0, Step::FindUnit(_) | Step::FindPromotion(_)))
    }
}

/// How a player can come to cast a spell, from where it stands in a world.
pub fn plan(rules: &Ruleset, world: &dyn World, player: PlayerId, spell: SpellId) -> Plan {
    let Some(player) = world.player(player) else {
        return Plan::impossible("the player is not in the game".to_owned());
    };
    let deposit =
        |at| Some((at, world.tile(at).bonus?)).filter(|_| world.tile(at).owner == Some(player.id));
    let planner = Planner {
        rules,
        catalog: rules.catalog(),
        world,
        player: &player,
        start: Draft::of(world, &player),
        deposits: world.map().tiles().filter_map(deposit).collect(),
        unit_givers: givers(rules, &player, &["CreateUnitType", "ConvertUnitType"]),
        promotion_givers: givers(rules, &player, &["AddPromotion"]),
        tech_routes: RefCell::default(),
        helper_costs: RefCell::new(FxHashMap::from_iter([(spell, None)])),
        effort: Effort::default(),
    };
    let mut plan = planner.plan(spell);
    if planner.effort.is_spent() {
        plan.is_cut_short = true;
        // What was found holds, but what seemed to be lacking may only not have been looked for.
        plan.ways.retain(Way::is_certain);
        plan.obstacles = Vec::from_iter(plan.ways.is_empty().then(|| GIVEN_UP.to_owned()));
    }
    plan
}

/// For each id, the spells that have it in one of some tags.
fn givers<I: Id + Hash>(
    rules: &Ruleset,
    player: &Player,
    tags: &[&str],
) -> FxHashMap<I, Vec<SpellId>> {
    let mut givers = FxHashMap::<I, Vec<SpellId>>::default();
    for (id, spell) in rules.spells() {
        for effect in spell.written_effects(player.handicap) {
            for given in tags.iter().flat_map(|tag| effect.ids(tag)) {
                givers.entry(given).or_default().push(id);
            }
        }
    }
    givers
}

impl Plan {
    fn impossible(obstacle: String) -> Self {
        Self {
            obstacles: vec![obstacle],
            ..Self::default()
        }
    }
}

struct Planner<'a> {
    rules: &'a Ruleset,
    catalog: &'a Catalog,
    world: &'a dyn World,
    player: &'a Player,
    start: Draft,
    /// The bonuses on the player's tiles.
    deposits: Vec<(Pos, BonusId)>,
    unit_givers: FxHashMap<UnitTypeId, Vec<SpellId>>,
    promotion_givers: FxHashMap<PromotionId, Vec<SpellId>>,
    tech_routes: RefCell<FxHashMap<TechId, Option<Vec<TechId>>>>,
    /// What it costs to come by each spell that may help. One that is being planned has none.
    helper_costs: RefCell<FxHashMap<SpellId, Option<f64>>>,
    effort: Effort,
}

impl Planner<'_> {
    fn plan(&self, spell: SpellId) -> Plan {
        let Some(defined) = self.rules.spell(spell) else {
            return Plan::impossible("the spell has no valid rule".to_owned());
        };
        let analysis = Analysis::new(self.rules, defined, self.player.handicap);
        let needs = analysis.needs();
        let mut plan = Plan::default();
        for need in &needs {
            match need {
                Need::Circumstance(text) => plan.circumstances.push(text.clone()),
                Need::Script(expression) => plan.scripts.push(expression.clone()),
                _ => plan.obstacles.extend(self.rules_out(need)),
            }
        }
        if plan.obstacles.is_empty() {
            self.find_ways(
                &analysis.caster_types().into_iter().collect(),
                &needs,
                &mut plan,
            );
        }
        plan
    }

    /// What no unit and no effort can mend.
    fn rules_out(&self, need: &Need) -> Option<String> {
        let forbids_world_spells = || {
            Mechanics::new(self.catalog, self.world).option(fixed_ids::NO_WORLD_SPELLS)
                == Some(true)
        };
        match need {
            Need::Civilization(any)
                if !self.player.civilization.is_some_and(|it| any.contains(&it)) =>
            {
                Some(format!(
                    "only {} can cast it",
                    or_list(any.iter().map(|&it| self.name(it)))
                ))
            }
            Need::WorldSpell if self.player.world_spell_used => {
                Some("the player has used its world spell".to_owned())
            }
            Need::WorldSpell if forbids_world_spells() => {
                Some("this game has no world spells".to_owned())
            }
            Need::Human if !self.player.human => {
                Some("computer players may not cast it".to_owned())
            }
            _ => None,
        }
    }

    fn find_ways(&self, casters: &IdSet<UnitTypeId>, needs: &[Need], plan: &mut Plan) {
        let mut obstacles: Vec<Obstacle> = Vec::new();
        for career in self.careers(casters) {
            match career.and_then(|(draft, upgrades)| self.follow(draft, &upgrades, needs)) {
                Ok(way) => plan.ways.push(way),
                Err(obstacle) => obstacles.push(obstacle),
            }
        }
        if plan.ways.iter().any(Way::is_certain) {
            plan.ways.retain(Way::is_certain);
        }
        plan.ways.sort_by(|a, b| {
            a.cost()
                .total_cmp(&b.cost())
                .then(a.steps.len().cmp(&b.steps.len()))
        });
        let mut endings = FxHashSet::default();
        plan.ways.retain(|way| endings.insert(way.caster));
        plan.ways.truncate(MOST_WAYS);

        if plan.ways.is_empty() {
            // What stopped the attempts that got furthest says most.
            obstacles.sort_by_key(|it| std::cmp::Reverse(it.progress));
            let mut said = FxHashSet::default();
            let texts = obstacles
                .into_iter()
                .map(|it| it.text)
                .filter(|it| said.insert(it.clone()));
            plan.obstacles.extend(texts.take(MOST_OBSTACLES));
            plan.obstacles.extend(
                casters
                    .is_empty()
                    .then(|| "no type of unit meets its prerequisites".to_owned()),
            );
        }
    }

    /// The cheapest of some spells, if the player can come by any.
    fn helper(&self, givers: Option<&Vec<SpellId>>) -> Option<(SpellId, f64)> {
        let givers = givers.into_iter().flatten();
        let costs = givers.filter_map(|&spell| Some((spell, self.helper_cost(spell)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn helper_cost(&self, spell: SpellId) -> Option<f64> {
        if let Some(&known) = self.helper_costs.borrow().get(&spell) {
            return known;
        }
        self.helper_costs.borrow_mut().insert(spell, None);
        let plan = self.effort.spend(|| self.plan(spell))?;
        let cost = plan
            .ways
            .first()
            .filter(|it| it.is_certain())
            .map(Way::cost);
        self.helper_costs.borrow_mut().insert(spell, cost);
        cost
    }

    /// Goes on with a draft, unless the search has been given up.
    fn pursue(&self, draft: &mut Draft, go: impl FnOnce(&mut Draft) -> Outcome) -> Outcome {
        let outcome = self.effort.spend(|| go(draft));
        outcome.unwrap_or_else(|| draft.fail(GIVEN_UP.to_owned()))
    }

    fn name(&self, id: impl Id) -> &str {
        self.catalog.names.name(id)
    }
}
