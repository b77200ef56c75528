//! From twists to a world that the game could have produced.
//!
//! In the plain world each side has a capital with a garrison, far from the caster, who stands
//! alone on unowned flat land. The caster's team is at war with the enemy, and all are at war with
//! the barbarians.

mod land;
mod players;
mod units;

use super::stock::Stock;
use super::twist::{Mark, Offset, Side, Site, Spot, State, Twist};
use crate::{Holder, MapShape, MemoryWorld, PlotId, Pos, Tile, UnitId, World};

pub(super) const WIDTH: i32 = 13;
const HEIGHT: i32 = 10;
pub(super) const MIDDLE: Pos = Pos::new(6, 3);
/// The row of the capitals, whose borders stay out of the caster's region.
const HOME_ROW: i32 = 8;

struct Stage<'a> {
    stock: &'a Stock<'a>,
    twists: &'a [Twist],
    world: MemoryWorld,
    /// Where the caster stands.
    centre: Pos,
}

/// The world and its caster.
pub(super) fn build(stock: &Stock, twists: &[Twist]) -> (MemoryWorld, UnitId) {
    let map = MapShape {
        wrap_x: twists.contains(&Twist::Wrap),
        ..MapShape::flat(WIDTH as u16, HEIGHT as u16)
    };
    let centre = twists.iter().rev().find_map(|it| match it {
        Twist::Stand(at) => Some(*at),
        _ => None,
    });
    let mut stage = Stage {
        stock,
        twists,
        world: MemoryWorld::new(map, Tile::new(PlotId::LAND, stock.land)),
        centre: centre.unwrap_or(MIDDLE),
    };
    stage.seat_players();
    stage.shape_land();
    stage.found_cities();
    let caster = stage.place_units();
    (stage.world, caster)
}

impl Stage<'_> {
    fn near(&self, (east, north): Offset) -> Option<Pos> {
        self.world.map().offset(self.centre, east, north)
    }

    fn site(&self, site: Site) -> Option<Pos> {
        match site {
            Site::At(offset) => self.near(offset),
            Site::Home(side) => Some(home(side)),
        }
    }

    fn spot(&self, spot: Spot) -> Vec<Pos> {
        match spot {
            Spot::At(offset) => self.near(offset).into_iter().collect(),
            Spot::Region => self.world.map().square(self.centre, 2).collect(),
        }
    }

    fn is(&self, side: Side, state: State) -> bool {
        self.twists.contains(&Twist::Player(side, Mark::Is(state)))
    }

    fn set_detail(&mut self, holder: Holder, mark: &Mark) {
        if let Mark::Detail(detail, item, value) = mark {
            let key = holder.key_for(*detail, item.clone());
            self.world.set_detail(key, value.clone());
        }
    }
}

fn home(side: Side) -> Pos {
    Pos::new(3 * side as i32, HOME_ROW)
}
