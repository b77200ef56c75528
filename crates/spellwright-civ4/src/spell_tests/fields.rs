//! Between a test's keys and the world's entities.
//!
//! An expectation is checked by writing its keys over a copy of the entity and showing both.

use spellwright_core::{
    City, Id, IdSet, Names, Player, PlayerId, Pos, TeamId, TechId, Tile, Unit, World,
};
use spellwright_source::Diagnostic;
use toml::Spanned;

use super::format::{At, CityFields, Key, Owner, PlayerFields, TileFields, UnitFields};
use super::source::Source;

/// An entity as its keys and their values.
pub type Shown = Vec<(&'static str, String)>;

/// What it takes to make sense of keys.
pub struct Reader<'a> {
    pub source: Source<'a>,
    pub names: &'a mut Names,
    pub world: &'a dyn World,
}

/// The keys for one kind of entity.
pub trait Fields {
    type Entity: Clone;

    fn write(&self, entity: &mut Self::Entity, reader: &mut Reader) -> Result<(), Diagnostic>;

    fn show(entity: &Self::Entity, names: &Names) -> Shown;

    /// Whether it has no key beyond those that say which entity is meant.
    fn says_nothing(&self) -> bool;
}

impl Reader<'_> {
    pub fn pos(&self, at: &At) -> Result<Pos, Diagnostic> {
        let ([x, y], map) = (*at.get_ref(), self.world.map());
        let off_map = || {
            format!(
                "the tile {x},{y} is off the map, which is {}x{}",
                map.width, map.height
            )
        };
        Some(Pos::new(x, y))
            .filter(|&it| map.contains(it))
            .ok_or_else(|| self.source.error(at.span(), off_map()))
    }

    pub fn player<T>(&self, number: u8, place: &Spanned<T>) -> Result<PlayerId, Diagnostic> {
        let found = self.world.player(PlayerId(number)).map(|player| player.id);
        found.ok_or_else(|| {
            self.source
                .error(place.span(), format!("there is no player {number}"))
        })
    }

    pub fn team<T>(&self, number: u8, place: &Spanned<T>) -> Result<TeamId, Diagnostic> {
        let mut teams = self
            .world
            .player_ids()
            .into_iter()
            .filter_map(|it| self.world.team_of(it));
        let found = teams.find(|team| team.0 == number);
        found.ok_or_else(|| {
            self.source
                .error(place.span(), format!("there is no team {number}"))
        })
    }

    fn id<I: Id>(&mut self, field: &mut I, key: &Option<Key>) -> Result<(), Diagnostic> {
        set(
            field,
            key.as_ref()
                .map(|key| self.source.id(self.names, key))
                .transpose()?,
        );
        Ok(())
    }

    fn id_or_none<I: Id>(
        &mut self,
        field: &mut Option<I>,
        key: &Option<Key>,
    ) -> Result<(), Diagnostic> {
        set(
            field,
            key.as_ref()
                .map(|key| self.source.id_or_none(self.names, key))
                .transpose()?,
        );
        Ok(())
    }

    fn ids<I: Id>(
        &mut self,
        field: &mut IdSet<I>,
        keys: &Option<Vec<Key>>,
    ) -> Result<(), Diagnostic> {
        set(
            field,
            keys.as_ref()
                .map(|keys| self.source.ids(self.names, keys))
                .transpose()?,
        );
        Ok(())
    }

    fn owner(&self, field: &mut PlayerId, owner: &Option<Spanned<u8>>) -> Result<(), Diagnostic> {
        set(
            field,
            owner
                .as_ref()
                .map(|it| self.player(*it.get_ref(), it))
                .transpose()?,
        );
        Ok(())
    }

    fn at(&self, field: &mut Pos, at: &Option<At>) -> Result<(), Diagnostic> {
        set(field, at.as_ref().map(|at| self.pos(at)).transpose()?);
        Ok(())
    }
}

impl Fields for UnitFields {
    type Entity = Unit;

    fn write(&self, unit: &mut Unit, reader: &mut Reader) -> Result<(), Diagnostic> {
        set(&mut unit.level, self.level);
        set(&mut unit.experience, self.experience);
        set(&mut unit.damage, self.damage);
        set(&mut unit.has_cast, self.has_cast);
        set(&mut unit.immobile, self.immobile);
        set(&mut unit.duration, self.duration);
        reader.id(&mut unit.unit_type, &self.unit_type)?;
        reader.at(&mut unit.at, &self.at)?;
        reader.owner(&mut unit.owner, &self.owner)?;
        reader.ids(&mut unit.promotions, &self.promotions)?;
        reader.id_or_none(&mut unit.religion, &self.religion)
    }

    fn show(unit: &Unit, names: &Names) -> Shown {
        vec![
            ("type", names.key(unit.unit_type).to_owned()),
            ("at", unit.at.to_string()),
            ("owner", unit.owner.to_string()),
            ("duration", unit.duration.to_string()),
            ("promotions", show_ids(&unit.promotions, names)),
            ("level", unit.level.to_string()),
            ("experience", unit.experience.to_string()),
            ("damage", unit.damage.to_string()),
            ("has_cast", unit.has_cast.to_string()),
            ("immobile", unit.immobile.to_string()),
            ("religion", show_id(unit.religion, names)),
        ]
    }

    fn says_nothing(&self) -> bool {
        Self {
            name: None,
            address: None,
            dead: None,
            ..self.clone()
        } == Self::default()
    }
}

impl Fields for TileFields {
    type Entity = Tile;

    fn write(&self, tile: &mut Tile, reader: &mut Reader) -> Result<(), Diagnostic> {
        set(&mut tile.river, self.river);
        set(&mut tile.riverside, self.river);
        if let Some(owner) = &self.owner {
            tile.owner = match *owner.get_ref() {
                Owner::Player(number) => Some(reader.player(number, owner)?),
                Owner::Nobody(_) => None,
            };
        }
        reader.id(&mut tile.plot, &self.plot)?;
        reader.id(&mut tile.terrain, &self.terrain)?;
        reader.id_or_none(&mut tile.feature, &self.feature)?;
        reader.id_or_none(&mut tile.improvement, &self.improvement)?;
        reader.id_or_none(&mut tile.bonus, &self.bonus)
    }

    fn show(tile: &Tile, names: &Names) -> Shown {
        vec![
            ("plot", names.key(tile.plot).to_owned()),
            ("terrain", names.key(tile.terrain).to_owned()),
            ("feature", show_id(tile.feature, names)),
            ("improvement", show_id(tile.improvement, names)),
            ("bonus", show_id(tile.bonus, names)),
            ("river", tile.river.to_string()),
            (
                "owner",
                tile.owner
                    .map_or_else(|| "NONE".to_owned(), |owner| owner.to_string()),
            ),
        ]
    }

    fn says_nothing(&self) -> bool {
        Self {
            at: None,
            ..self.clone()
        } == Self::default()
    }
}

impl Fields for CityFields {
    type Entity = City;

    fn write(&self, city: &mut City, reader: &mut Reader) -> Result<(), Diagnostic> {
        set(&mut city.population, self.population);
        set(&mut city.capital, self.capital);
        reader.at(&mut city.at, &self.at)?;
        reader.owner(&mut city.owner, &self.owner)?;
        reader.ids(&mut city.buildings, &self.buildings)?;
        reader.ids(&mut city.religions, &self.religions)
    }

    fn show(city: &City, names: &Names) -> Shown {
        vec![
            ("at", city.at.to_string()),
            ("owner", city.owner.to_string()),
            ("population", city.population.to_string()),
            ("capital", city.capital.to_string()),
            ("buildings", show_ids(&city.buildings, names)),
            ("religions", show_ids(&city.religions, names)),
        ]
    }

    fn says_nothing(&self) -> bool {
        let at = self.at.clone().filter(|_| self.name.is_some());
        Self {
            name: None,
            at,
            ..self.clone()
        } == Self::default()
    }
}

impl Fields for PlayerFields {
    /// With the technologies of its team.
    type Entity = (Player, IdSet<TechId>);

    fn write(
        &self,
        (player, techs): &mut Self::Entity,
        reader: &mut Reader,
    ) -> Result<(), Diagnostic> {
        set(&mut player.team, self.team.map(TeamId));
        set(&mut player.gold, self.gold);
        set(&mut player.human, self.human);
        set(&mut player.world_spell_used, self.world_spell_used);
        set(&mut player.disable_production, self.disable_production);
        set(&mut player.disable_research, self.disable_research);
        set(&mut player.disable_spellcasting, self.disable_spellcasting);
        reader.id_or_none(&mut player.civilization, &self.civilization)?;
        reader.id_or_none(&mut player.state_religion, &self.state_religion)?;
        reader.id_or_none(&mut player.handicap, &self.handicap)?;
        reader.ids(&mut player.traits, &self.traits)?;
        reader.ids(&mut player.councils, &self.councils)?;
        reader.ids(techs, &self.techs)
    }

    fn show((player, techs): &Self::Entity, names: &Names) -> Shown {
        vec![
            ("team", player.team.to_string()),
            ("civilization", show_id(player.civilization, names)),
            ("state_religion", show_id(player.state_religion, names)),
            ("gold", player.gold.to_string()),
            ("human", player.human.to_string()),
            ("handicap", show_id(player.handicap, names)),
            ("techs", show_ids(techs, names)),
            ("traits", show_ids(&player.traits, names)),
            ("councils", show_ids(&player.councils, names)),
            ("world_spell_used", player.world_spell_used.to_string()),
            ("disable_production", player.disable_production.to_string()),
            ("disable_research", player.disable_research.to_string()),
            (
                "disable_spellcasting",
                player.disable_spellcasting.to_string(),
            ),
        ]
    }

    fn says_nothing(&self) -> bool {
        Self {
            id: None,
            barbarian: None,
            ..self.clone()
        } == Self::default()
    }
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

fn show_id<I: Id>(id: Option<I>, names: &Names) -> String {
    id.map_or("NONE", |id| names.key(id)).to_owned()
}

fn show_ids<I: Id>(ids: &IdSet<I>, names: &Names) -> String {
    format!(
        "[{}]",
        ids.iter()
            .map(|id| names.key(id))
            .collect::<Vec<_>>()
            .join(", ")
    )
}
