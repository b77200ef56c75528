//! The game's own data, which knows nothing of the engine.

pub const WIDTH: usize = 9;
pub const HEIGHT: usize = 5;
pub const FULL_HEALTH: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mage,
    Witch,
    Guard,
    Wolf,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Mage, Self::Witch, Self::Guard, Self::Wolf];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    West,
    East,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub kind: Kind,
    pub side: Side,
    pub place: (i32, i32),
    /// A fighter that has none left stays in the list, so that the others keep their numbers.
    pub health: i32,
    pub is_warded: bool,
    pub has_moved: bool,
    pub has_acted: bool,
    /// 0 for one that stays.
    pub turns_left: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub woods: [[bool; WIDTH]; HEIGHT],
    pub fighters: Vec<Fighter>,
    pub turn: u32,
}

impl Fighter {
    pub fn new(kind: Kind, side: Side, place: (i32, i32)) -> Self {
        Self {
            kind,
            side,
            place,
            health: FULL_HEALTH,
            is_warded: false,
            has_moved: false,
            has_acted: false,
            turns_left: 0,
        }
    }
}

impl Field {
    pub fn new() -> Self {
        let mut woods = [[false; WIDTH]; HEIGHT];
        for (x, y) in [
            (1, 3),
            (2, 4),
            (2, 1),
            (4, 0),
            (4, 4),
            (6, 1),
            (6, 4),
            (7, 3),
        ] {
            woods[y][x] = true;
        }
        let band = |side, x| {
            [(Kind::Mage, 1), (Kind::Guard, 2), (Kind::Witch, 3)]
                .map(|(kind, y)| Fighter::new(kind, side, (x, y)))
        };
        Self {
            woods,
            fighters: [band(Side::West, 1), band(Side::East, 7)].concat(),
            turn: 1,
        }
    }

    /// Each with its number.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        self.fighters
            .iter()
            .enumerate()
            .filter(|it| it.1.health > 0)
    }

    pub fn is_night(&self) -> bool {
        self.turn.is_multiple_of(3)
    }

    pub fn is_beaten(&self, side: Side) -> bool {
        self.living().all(|it| it.1.side != side)
    }
}
