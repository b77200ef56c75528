//! The players, their wars and the game's settings.

use super::Stage;
use crate::generate::twist::{Gauge, Mark, Side, State, Twist};
use crate::{
    CivilizationId, Datum, Detail, Family, GameSpeedId, Holder, Id, LeaderId, Player, Tally,
    TechId, World,
};

const USUAL_GOLD: i32 = 100;
/// Enough that a price in it leaves some over.
const COPIES_OF_A_BONUS: i32 = 3;

impl Stage<'_> {
    pub(super) fn seat_players(&mut self) {
        let catalog = self.stock.catalog;
        let speeds = catalog.names.all::<GameSpeedId>();
        self.world.game_mut().speed =
            speeds.min_by_key(|&it| catalog.game_speeds[it].cost_percent.abs_diff(100));
        for side in Side::ALL {
            self.seat(side);
        }
        self.set_war(Side::Enemy, true);
        for twist in self.twists {
            match twist {
                Twist::Player(side, mark) => self.mark_player(*side, mark),
                Twist::Game(mark) => self.mark_game(mark),
                _ => {}
            }
        }
        for side in Side::ALL {
            self.choose_research(side);
        }
    }

    fn choose_research(&mut self, side: Side) {
        let key = Holder::player(side.player()).key(Detail::CurrentResearch);
        if self.world.detail(&key).is_none() {
            let mut techs = self.stock.catalog.names.all::<TechId>();
            let next = techs.find(|&it| !self.world.knows(side.team(), it));
            self.world.set_detail(key, Datum::of_id(next));
        }
    }

    fn seat(&mut self, side: Side) {
        let (names, barbarians) = (&self.stock.catalog.names, self.stock.barbarians);
        let mut player = Player::new(side.player(), side.team());
        let civilized = names.all::<CivilizationId>();
        let civilized = civilized.filter(|&it| Some(it) != barbarians);
        player.civilization = match side {
            Side::Barbarian if barbarians.is_some() => barbarians,
            _ => civilized.take(side as usize + 1).last(),
        };
        player.human = side == Side::Own;
        player.gold = USUAL_GOLD;
        player.handicap = self.stock.level;
        // Leader files begin with the barbarians'.
        let place = (side as usize + 1) % Side::ALL.len();
        let leader = names.all::<LeaderId>().take(place + 1).last();
        let key = Holder::player(player.id).key(Detail::Leader);
        self.world.set_detail(key, Datum::of_id(leader));
        self.world.set_player(player);

        for other in Side::ALL.into_iter().filter(|it| it.team() != side.team()) {
            let key = Holder::Team(side.team()).key_for(Detail::Contact, other.team());
            self.world.set_detail(key, true);
            if side == Side::Barbarian {
                self.world.relation_mut(side.team(), other.team()).at_war = true;
            }
        }
    }

    fn set_war(&mut self, side: Side, at_war: bool) {
        let relation = self.world.relation_mut(Side::Own.team(), side.team());
        relation.at_war = at_war;
    }

    fn mark_player(&mut self, side: Side, mark: &Mark) {
        let (id, catalog) = (side.player(), self.stock.catalog);
        let Some(player) = self.world.player_mut(id) else {
            return;
        };
        match *mark {
            Mark::Has(Family::Civilization, it) => {
                let civilization = CivilizationId::from_index(it);
                player.civilization = Some(civilization);
                let traits = &catalog.civilizations[civilization].traits;
                player.traits.extend(traits.iter());
            }
            Mark::Has(Family::Religion, it) => player.state_religion = Some(Id::from_index(it)),
            Mark::Has(Family::Handicap, it) => player.handicap = Some(Id::from_index(it)),
            Mark::Has(Family::Trait, it) => player.traits.insert(Id::from_index(it)),
            Mark::Has(Family::VoteSource, it) => player.councils.insert(Id::from_index(it)),
            Mark::Has(Family::Tech, it) => self.world.teach(side.team(), Id::from_index(it)),
            Mark::Has(Family::Bonus, it) => {
                let tally = Tally::Bonuses(id, Id::from_index(it));
                self.world.add_to_count(tally, COPIES_OF_A_BONUS);
            }
            Mark::Amount(Gauge::Gold, gold) => player.gold = gold,
            Mark::Is(State::Computer) => player.human = false,
            Mark::Is(State::Human) => player.human = true,
            Mark::Is(State::AtWar) => self.set_war(side, true),
            Mark::Is(State::AtPeace) => self.set_war(side, false),
            Mark::Detail(Detail::Projects | Detail::OpenBorders | Detail::MapRevealed, ..) => {
                self.set_detail(Holder::Team(side.team()), mark);
            }
            _ => self.set_detail(Holder::player(id), mark),
        }
    }

    fn mark_game(&mut self, mark: &Mark) {
        let (stock, game) = (self.stock, self.world.game_mut());
        match *mark {
            Mark::Has(Family::GameOption, it) => game.options.insert(Id::from_index(it)),
            Mark::Has(Family::GameSpeed, it) => game.speed = Some(Id::from_index(it)),
            Mark::Has(Family::Vote, it) => game.votes_passed.insert(Id::from_index(it)),
            Mark::Is(State::HeroesFallen) => {
                let types = stock.catalog.units.iter();
                for (id, _) in types.filter(|(_, it)| stock.catalog.is_world_unit(it)) {
                    self.world.add_to_count(Tally::UnitsEver(id), 1);
                }
            }
            _ => self.set_detail(Holder::Game, mark),
        }
    }
}
