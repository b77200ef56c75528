//! The further states of an entity, its tile, its owner and the game, which only filters ask about.

use super::{Collection, Cost, Fact, Label, Wording};
use crate::conditions::Subject;
use crate::{Detail, Family, Holder, Id, ImprovementInfo, Standing};

pub static IMMORTAL: Fact = Fact {
    holds: |it| it.ask(|rules, unit| rules.is_immortal(unit)),
    cost: Cost::Lookup,
    yes: "is immortal",
    no: "is mortal",
};

pub static FEARLESS: Fact = Fact {
    holds: |it| it.ask(|rules, unit| rules.is_fearless(unit)),
    cost: Cost::Lookup,
    yes: "is immune to fear",
    no: "is not immune to fear",
};

pub static MASKED: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.hides_nationality()),
    cost: Cost::Lookup,
    yes: "hides its nationality",
    no: "shows its nationality",
};

pub static ONLY_DEFENSIVE: Fact = Fact {
    holds: |it| it.ask(|rules, unit| rules.is_only_defensive(unit)),
    cost: Cost::Lookup,
    yes: "can only defend",
    no: "may attack",
};

pub static ABOARD: Fact = Fact {
    holds: |it| it.ask(|rules, unit| rules.transport(unit).is_some()),
    cost: Cost::Search,
    yes: "is aboard a ship",
    no: "is not aboard a ship",
};

pub static WORLD_UNIT: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.catalog.is_world_unit(unit.info())),
    cost: Cost::Lookup,
    yes: "is a world unit",
    no: "is not a world unit",
};

pub static MADE_ATTACK: Fact = Fact {
    holds: |it| it.unit_detail(Detail::MadeAttack) != 0,
    cost: Cost::Lookup,
    yes: "has attacked this turn",
    no: "has not attacked this turn",
};

pub static IGNORES_HIDING: Fact = Fact {
    holds: |it| it.unit_detail(Detail::IgnoresHiding) != 0,
    cost: Cost::Lookup,
    yes: "refuses to be hidden",
    no: "lets itself be hidden",
};

pub static CASTER: Fact = Fact {
    holds: |it| {
        it.unit
            .is_some_and(|unit| unit.id == it.scene.caster.unit.id)
    },
    cost: Cost::Field,
    yes: "is the caster",
    no: "is not the caster",
};

pub static FIGHTER: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.info().combat.is_some()),
    cost: Cost::Field,
    yes: "has a unit combat",
    no: "has no unit combat",
};

pub static BELIEVER: Fact = Fact {
    holds: |it| it.unit.is_some_and(|unit| unit.religion.is_some()),
    cost: Cost::Field,
    yes: "has a religion",
    no: "has no religion",
};

pub static NEXT_TO_LAND: Fact = Fact {
    holds: |it| {
        let world = it.scene.world;
        world
            .map()
            .neighbours(it.at)
            .any(|near| !world.is_water(near))
    },
    cost: Cost::Search,
    yes: "is next to land",
    no: "is not next to land",
};

pub static FRESH_WATER: Fact = Fact {
    holds: |it| it.scene.mechanics().has_fresh_water(it.at),
    cost: Cost::Search,
    yes: "has fresh water",
    no: "has no fresh water",
};

pub static PERMANENT_IMPROVEMENT: Fact = Fact {
    holds: |it| has_improvement(it, |info| info.stats.get("bPermanent") != 0),
    cost: Cost::Lookup,
    yes: "has a permanent improvement on its tile",
    no: "has no permanent improvement on its tile",
};

pub static UNIQUE_IMPROVEMENT: Fact = Fact {
    holds: |it| has_improvement(it, |info| info.unique),
    cost: Cost::Lookup,
    yes: "has a unique improvement on its tile",
    no: "has no unique improvement on its tile",
};

pub static VISIBLE_ENEMY: Fact = Fact {
    holds: |it| {
        it.scene
            .mechanics()
            .has_visible_enemy(it.at, it.scene.caster.player.id)
    },
    cost: Cost::Search,
    yes: "has an enemy on its tile that the caster's player sees",
    no: "has no enemy on its tile that the caster's player sees",
};

pub static SCRIPTS_ACTIVE: Fact = Fact {
    holds: |it| it.detail(Holder::tile(it.at), Detail::ScriptsActive) != 0,
    cost: Cost::Lookup,
    yes: "is on a tile whose scripts run",
    no: "is on a tile whose scripts are switched off",
};

pub static SETTLEMENT: Fact = Fact {
    holds: |it| it.detail(Holder::city(it.at), Detail::Settlement) != 0,
    cost: Cost::Lookup,
    yes: "is a settlement",
    no: "is not a settlement",
};

pub static BARBARIAN: Fact = Fact {
    holds: |it| it.owner == Some(it.scene.mechanics().barbarians()),
    cost: Cost::Lookup,
    yes: "belongs to the barbarians",
    no: "does not belong to the barbarians",
};

pub static FIGHTS_BARBARIANS: Fact = Fact {
    holds: |it| {
        let barbarians = it.scene.mechanics().barbarians();
        it.owner
            .is_some_and(|owner| Standing::of(barbarians, owner, it.scene.world) == Standing::Enemy)
    },
    cost: Cost::Lookup,
    yes: "has an owner at war with the barbarians",
    no: "has an owner at peace with the barbarians",
};

pub static HAS_CAPITAL: Fact = Fact {
    holds: |it| {
        it.owner
            .is_some_and(|owner| it.scene.world.capital(owner).is_some())
    },
    cost: Cost::Search,
    yes: "has an owner with a capital",
    no: "has an owner without a capital",
};

pub static HAS_STATE_RELIGION: Fact = Fact {
    holds: |it| it.read_owner(|owner| owner.state_religion.is_some()),
    cost: Cost::Lookup,
    yes: "has an owner with a state religion",
    no: "has an owner without a state religion",
};

pub static CITY_RELIGIONS: Collection = Collection {
    family: Family::Religion,
    has: |it, id| it.read_city(|city| city.religions.contains(Id::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "has {}",
        no: "lacks {}",
        needs: "lacks {}",
    },
};

pub static TRAITS: Collection = Collection {
    family: Family::Trait,
    has: |it, id| it.read_owner(|owner| owner.traits.contains(Id::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "has an owner with the trait {}",
        no: "has an owner without the trait {}",
        needs: "has an owner without the trait {}",
    },
};

pub static CIVICS: Collection = Collection {
    family: Family::Civic,
    has: |it, id| it.read_owner(|owner| it.scene.mechanics().runs_civic(owner, Id::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "has an owner who runs {}",
        no: "has an owner who does not run {}",
        needs: "has an owner who does not run {}",
    },
};

pub static OPTIONS: Collection = Collection {
    family: Family::GameOption,
    has: |it, id| it.scene.world.game().options.contains(Id::from_index(id)),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "is in a game with {}",
        no: "is in a game without {}",
        needs: "is in a game without {}",
    },
};

pub static FEATS: Label = Label {
    holds: |it, feat| {
        let key = |owner| Holder::player(owner).key_for(Detail::Feat, feat);
        it.owner
            .is_some_and(|owner| it.scene.world.number(&key(owner)) != 0)
    },
    yes: "has an owner with {}",
    no: "has an owner without {}",
};

pub static ALIGNMENT: Label = Label {
    holds: |it, id| {
        it.owner
            .is_some_and(|owner| it.scene.mechanics().alignment(owner) == id)
    },
    yes: "has an owner of {}",
    no: "has an owner who is not of {}",
};

fn has_improvement(subject: &Subject, test: fn(&ImprovementInfo) -> bool) -> bool {
    let improvement = subject.tile().improvement;
    improvement.is_some_and(|it| test(&subject.scene.catalog.improvements[it]))
}
