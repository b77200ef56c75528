//! The field as the engine's `World`, and the engine's changes made to the field.

use std::borrow::Cow;

use spellwright_core::*;

use crate::field::{FULL_HEALTH, Field, Fighter, HEIGHT, Kind, Side, WIDTH};
use crate::rules::Book;

const SIDES: [Side; 2] = [Side::West, Side::East];

pub struct View<'a> {
    pub field: &'a Field,
    pub book: &'a Book,
}

impl Side {
    pub fn player(self) -> PlayerId {
        PlayerId(self as u8)
    }
}

impl World for View<'_> {
    fn map(&self) -> MapShape {
        MapShape::flat(WIDTH as u16, HEIGHT as u16)
    }

    fn game(&self) -> Cow<'_, Game> {
        Cow::Owned(Game::default())
    }

    fn tile(&self, at: Pos) -> Tile {
        let mut tile = Tile::new(PlotId::LAND, self.book.meadow);
        tile.feature = self.field.woods[at.y as usize][at.x as usize].then_some(self.book.wood);
        tile
    }

    fn city(&self, _: Pos) -> Option<Cow<'_, City>> {
        None
    }

    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        let fighter = self
            .field
            .fighters
            .get(id.0 as usize)
            .filter(|it| it.health > 0)?;
        let (x, y) = fighter.place;
        let mut unit = Unit::new(fighter.kind.id(), fighter.side.player(), Pos::new(x, y));
        unit.id = id;
        unit.damage = FULL_HEALTH - fighter.health;
        unit.has_cast = fighter.has_acted;
        unit.duration = fighter.turns_left;
        unit.promotions
            .extend(fighter.is_warded.then_some(self.book.warded));
        Some(Cow::Owned(unit))
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        let here = self.field.living().filter(|it| it.1.place == (at.x, at.y));
        here.for_each(|(number, _)| visit(UnitId(number as u32)));
    }

    fn next_unit_id(&self) -> UnitId {
        UnitId(self.field.fighters.len() as u32)
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        SIDES
            .get(usize::from(id.0))
            .map(|_| Cow::Owned(Player::new(id, TeamId(id.0))))
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        SIDES.map(Side::player).into_iter().for_each(visit);
    }

    fn relation(&self, _: TeamId, _: TeamId) -> Relation {
        let mut relation = Relation::default();
        relation.at_war = true;
        relation
    }

    fn knows(&self, _: TeamId, _: TechId) -> bool {
        false
    }
}

/// Makes a change, and says what a player should hear of it. The game's spells cause no others.
pub fn apply(field: &mut Field, change: &Change) -> Option<String> {
    match *change {
        Change::Unit(id, change) => {
            let fighter = &mut field.fighters[id.0 as usize];
            let news = apply_to_fighter(fighter, change)?;
            Some(format!("{:?} {} {news}", fighter.kind, id.0))
        }
        Change::UnitCreated(ref unit) => {
            let side = SIDES[usize::from(unit.owner.0)];
            let fighter = Fighter::new(Kind::of(unit.unit_type), side, (unit.at.x, unit.at.y));
            let news = format!("{:?} {} appears", fighter.kind, unit.id.0);
            field.fighters.push(Fighter {
                turns_left: unit.duration,
                ..fighter
            });
            Some(news)
        }
        Change::Tile(at, TileChange::Feature(feature)) => {
            field.woods[at.y as usize][at.x as usize] = feature.to.is_some();
            Some(format!("The wood at {at} burns down"))
        }
        _ => None,
    }
}

fn apply_to_fighter(fighter: &mut Fighter, change: UnitChange) -> Option<String> {
    match change {
        UnitChange::Dies => {
            fighter.health = 0;
            return Some("is gone".to_owned());
        }
        UnitChange::Damage(damage) => {
            fighter.health = FULL_HEALTH - damage.to;
            return Some(format!("has {} health", fighter.health));
        }
        UnitChange::Gains(_) => {
            fighter.is_warded = true;
            return Some("is warded".to_owned());
        }
        UnitChange::HasCast(has_cast) => fighter.has_acted = has_cast,
        UnitChange::Duration(turns) => fighter.turns_left = turns.to,
        _ => {}
    }
    None
}
