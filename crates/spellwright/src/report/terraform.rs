//! A terraforming mission in words, as JSON and as a picture.

use serde_json::{Value, json};
use spellwright_ai::{Order, workable_tiles};
use spellwright_core::words::{and_list, counted};
use spellwright_core::{
    Id, Mechanics, MemoryWorld, Names, PlayerId, Pos, Tile, UnitId, World, Yields,
};

use super::json::pos;
use super::table::Table;
use crate::console::{BOLD, DIM, paint, plain};
use crate::picture::{Board, TerraformPicture};
use crate::situation::Situation;

const YIELDS: [&str; 3] = ["food", "production", "commerce"];

pub struct TerraformReport<'a> {
    pub situation: &'a Situation,
    pub player: PlayerId,
    pub casters: &'a [UnitId],
    /// For each turn.
    pub orders: &'a [Vec<Order>],
    /// The world in the end, if the turns were played.
    pub after: Option<&'a MemoryWorld>,
}

impl TerraformReport<'_> {
    pub fn text(&self, width: Option<u16>) -> Vec<String> {
        let who = paint(BOLD, self.situation.player_name(self.player));
        if self.casters.is_empty() {
            return vec![
                format!("{who} has no unit with a spell that changes tiles."),
                paint(DIM, "--caster UNIT_X+PROMOTION_Y --at X,Y places one."),
            ];
        }
        let mut lines = vec![
            format!(
                "{who} has {} for its land.",
                counted(self.casters.len(), "caster")
            ),
            String::new(),
        ];
        if self.orders.iter().all(Vec::is_empty) {
            lines.push("They find nothing within reach that is worth changing.".to_owned());
            return lines;
        }
        let Some(after) = self.after else {
            lines.extend(self.goals().paragraph(width));
            lines.push(paint(DIM, "--turns N plays it out."));
            return lines;
        };
        let mut changes = Table::new(&["Tile", "Changes", "Yields before", "After"]);
        for at in self.changed_tiles() {
            let [old, new] = [&self.situation.world, after]
                .map(|it| self.yields(it, at).map(|it| it.to_string()).join("/"));
            changes.row([at.to_string(), self.tell(at), old, new]);
        }
        lines.extend(changes.paragraph(width));
        lines.push(plain(format!("{}.", self.effort())));
        lines.push(plain(format!("Its cities can work {}.", self.balance())));
        lines
    }

    fn goals(&self) -> Table {
        let names = self.situation.names();
        let mut table = Table::new(&[
            "Caster",
            "This turn",
            "Goal",
            "Turns>",
            "Points>",
            "What it does",
        ]);
        for Order {
            unit,
            at,
            cast,
            goal,
            ..
        } in self.orders.iter().flatten()
        {
            let stays = self
                .situation
                .world
                .unit(*unit)
                .is_some_and(|it| it.at == *at);
            let today = [
                (!stays).then(|| format!("go to {at}")),
                cast.map(|it| format!("cast {}", names.name(it))),
            ];
            let spells: Vec<&str> = goal.spells.iter().map(|&it| names.name(it)).collect();
            table.row([
                format!(
                    "{} at {}",
                    self.situation.unit_name(*unit),
                    self.situation.address(*unit)
                ),
                and_list(today.into_iter().flatten()),
                format!("{} at {}", spells.join(", "), goal.at),
                goal.turns.to_string(),
                format!("{:.0}", goal.value),
                goal.because.join("; "),
            ]);
        }
        table
    }

    pub fn json(&self) -> Value {
        let (situation, names) = (self.situation, self.situation.names());
        let order = |turn: usize, order: &Order| {
            json!({
                "turn": turn + 1,
                "unit": situation.address(order.unit),
                "at": pos(order.at),
                "spell": order.cast.map(|it| names.key(it)),
                "goal": {
                    "at": pos(order.goal.at),
                    "spells": Value::from_iter(order.goal.spells.iter().map(|&it| names.key(it))),
                    "turns": order.goal.turns,
                    "value": order.goal.value,
                    "because": order.goal.because,
                },
            })
        };
        let orders = self
            .orders
            .iter()
            .enumerate()
            .flat_map(|(turn, all)| all.iter().map(move |it| order(turn, it)));
        let by_name = |yields: Yields| Value::from_iter(YIELDS.into_iter().zip(yields));
        let tile = |at| json!({ "at": pos(at), "text": self.tell(at) });
        json!({
            "player": self.player.0,
            "casters": Value::from_iter(self.casters.iter().map(|&it| situation.address(it))),
            "orders": Value::from_iter(orders),
            "tiles": Value::from_iter(self.changed_tiles().into_iter().map(tile)),
            "yields": {
                "before": by_name(self.workable(&situation.world)),
                "after": by_name(self.workable(self.end())),
            },
        })
    }

    pub fn picture(&self) -> String {
        let situation = self.situation;
        let way_of = |&unit: &UnitId| {
            let orders = self.orders.iter().flatten().filter(|it| it.unit == unit);
            let stops =
                orders.flat_map(|it| [Some(it.at), self.after.is_none().then_some(it.goal.at)]);
            situation
                .world
                .unit(unit)
                .map(|it| it.at)
                .into_iter()
                .chain(stops.flatten())
                .collect()
        };
        let gain = |at| {
            let [old, new] = [&situation.world, self.end()].map(|it| self.yields(it, at));
            (
                at,
                std::array::from_fn(|kind| new[kind].saturating_sub(old[kind])),
                self.tell(at),
            )
        };
        let picture = TerraformPicture {
            board: Board {
                world: self.end(),
                names: situation.names(),
                rivers: situation.scenario.rivers(),
                viewer: self.player,
                labels: situation,
            },
            title: format!("The land of {}", situation.player_name(self.player)),
            subtitles: match self.after {
                Some(_) => vec![
                    format!("{}.", self.effort()),
                    format!("Its cities can work {}.", self.balance()),
                ],
                None => vec!["Where each caster is headed.".to_owned()],
            },
            ways: self.casters.iter().map(way_of).collect(),
            changes: self.changed_tiles().into_iter().map(gain).collect(),
        };
        picture.svg()
    }

    fn end(&self) -> &MemoryWorld {
        self.after.unwrap_or(&self.situation.world)
    }

    fn effort(&self) -> String {
        let casts = self
            .orders
            .iter()
            .flatten()
            .filter(|it| it.cast.is_some())
            .count();
        let turns = counted(self.orders.len(), "turn");
        format!(
            "In {turns}, {} changed {}",
            counted(casts, "cast"),
            counted(self.changed_tiles().len(), "tile")
        )
    }

    fn balance(&self) -> String {
        let [old, new] = [&self.situation.world, self.end()].map(|it| self.workable(it));
        and_list((0..YIELDS.len()).map(|kind| {
            format!(
                "{} {} ({:+})",
                new[kind],
                YIELDS[kind],
                new[kind].saturating_sub(old[kind])
            )
        }))
    }

    fn changed_tiles(&self) -> Vec<Pos> {
        let before = &self.situation.world;
        before
            .map()
            .tiles()
            .filter(|&at| before.tile(at) != self.end().tile(at))
            .collect()
    }

    fn yields(&self, world: &MemoryWorld, at: Pos) -> Yields {
        let rules = Mechanics::new(self.situation.catalog(), world);
        world
            .player(self.player)
            .map(|it| rules.yields(at, &world.tile(at), &it))
            .unwrap_or_default()
    }

    fn workable(&self, world: &MemoryWorld) -> Yields {
        let all = workable_tiles(world, self.player).map(|at| self.yields(world, at));
        all.fold(Yields::default(), |sum, it| {
            std::array::from_fn(|kind| sum[kind].saturating_add(it[kind]))
        })
    }

    fn tell(&self, at: Pos) -> String {
        let (old, new) = (self.situation.world.tile(at), self.end().tile(at));
        fn field<I: Id>(
            names: &Names,
            tiles: [Tile; 2],
            read: fn(Tile) -> Option<I>,
        ) -> Option<String> {
            let [old, new] = tiles.map(|it| read(it).map_or("nothing", |id| names.name(id)));
            (read(tiles[0]) != read(tiles[1])).then(|| format!("{old} → {new}"))
        }
        let (names, tiles) = (self.situation.names(), [old, new]);
        let fields = [
            field(names, tiles, |it| Some(it.plot)),
            field(names, tiles, |it| Some(it.terrain)),
            field(names, tiles, |it| it.feature),
            field(names, tiles, |it| it.improvement),
            field(names, tiles, |it| it.bonus),
            field(names, tiles, |it| it.route),
        ];
        and_list(fields.into_iter().flatten())
    }
}
