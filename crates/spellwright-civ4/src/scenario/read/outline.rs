//! The blocks of a scenario by kind, checked against what the map block announces.

use std::collections::BTreeSet;
use std::sync::Arc;

use spellwright_core::{MapShape, PlayerId};
use spellwright_source::{Diagnostic, SourceFile};

use crate::scenario::document::{Block, Field, Kind, cut_short};
use crate::scenario::{Counts, LONGEST_SIDE, MOST_TILES, keys};

/// How many player slots the game has.
const SLOTS: u8 = 50;
/// How many the original Fall from Heaven II had.
const OLD_SLOTS: u8 = 35;

pub(super) struct Outline<'a> {
    pub game: &'a Block<'a>,
    pub teams: Vec<&'a Block<'a>>,
    pub players: Vec<&'a Block<'a>>,
    pub map: &'a Block<'a>,
    /// Those that the game reads.
    pub plots: Vec<&'a Block<'a>>,
    pub shape: MapShape,
    pub barbarians: PlayerId,
}

impl<'a> Outline<'a> {
    pub fn of(
        file: &Arc<SourceFile>,
        blocks: &'a [Block<'a>],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let all = |kind| -> Vec<_> { blocks.iter().filter(|it| it.kind == kind).collect() };
        let game = only_one(file, Kind::Game, &all(Kind::Game))?;
        let map = only_one(file, Kind::Map, &all(Kind::Map))?;
        let players = all(Kind::Player);
        warnings.extend(misspelt_keys(blocks));
        Ok(Self {
            game,
            teams: all(Kind::Team),
            map,
            shape: shape(map)?,
            plots: announced_plots(file, map, all(Kind::Plot), warnings)?,
            barbarians: barbarians(&players)?,
            players,
        })
    }

    pub fn counts(&self) -> Counts {
        let nested = |kind| self.plots.iter().flat_map(move |plot| plot.nested(kind));
        let having = |blocks: &[&Block], key| {
            let values = blocks.iter().filter_map(|block| block.get(key));
            values.filter(|field| !field.is_none()).count()
        };
        Counts {
            plots: self.plots.len(),
            players: having(&self.players, "CivType"),
            units: nested(Kind::Unit).count(),
            cities: nested(Kind::City).count(),
            promotions: nested(Kind::Unit)
                .flat_map(|unit| unit.all("PromotionType"))
                .count(),
            improvements: having(&self.plots, "ImprovementType"),
            bonuses: having(&self.plots, "BonusType"),
        }
    }
}

fn only_one<'a>(
    file: &Arc<SourceFile>,
    kind: Kind,
    blocks: &[&'a Block<'a>],
) -> Result<&'a Block<'a>, Diagnostic> {
    let name = kind.name();
    match blocks {
        [block] => Ok(block),
        [] => Err(cut_short(file, format!("the file has no `Begin{name}`"))),
        [first, second, ..] => Err(second
            .opener
            .error(format!("a scenario has only one `Begin{name}`"))
            .with_related(first.opener.location(), "the first is here")),
    }
}

/// The first use of each spelling that the game passes over.
fn misspelt_keys(blocks: &[Block]) -> Vec<Diagnostic> {
    const MOST_REPORTED: usize = 100;
    let nested = blocks.iter().flat_map(|it| &it.children);
    let fields = blocks.iter().chain(nested).flat_map(Block::all_fields);
    let mut met = BTreeSet::new();
    let misspelt = fields.filter_map(|field| Some((field, keys::meant_by(field.key())?)));
    let firsts = misspelt.filter(|(field, _)| met.insert(field.key()));
    let warning = |(field, meant): (Field, &str)| {
        let message = format!(
            "`{}` is ignored, here and wherever else it stands",
            field.key()
        );
        Diagnostic::warning("misspelt-key", field.location(), message).with_help(format!(
            "write `{meant}`: letter case counts, and so does a space before `=`"
        ))
    };
    firsts.take(MOST_REPORTED).map(warning).collect()
}

fn shape(map: &Block) -> Result<MapShape, Diagnostic> {
    let width = map.require("grid width")?;
    let shape = MapShape {
        width: width.number_in(1..=LONGEST_SIDE)?,
        height: map.require("grid height")?.number_in(1..=LONGEST_SIDE)?,
        wrap_x: map.is_positive("wrap X")?,
        wrap_y: map.is_positive("wrap Y")?,
    };
    match shape.tile_count() {
        0..=MOST_TILES => Ok(shape),
        tiles => Err(width.error(format!(
            "the map has {tiles} tiles, but the limit is {MOST_TILES}"
        ))),
    }
}

fn announced_plots<'a>(
    file: &Arc<SourceFile>,
    map: &Block,
    mut plots: Vec<&'a Block<'a>>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<&'a Block<'a>>, Diagnostic> {
    let count = map.require("num plots written")?;
    let announced = count.number_in(0..=MOST_TILES)?;
    let found = plots.len();
    if found < announced {
        let message = format!("the file ends after {found} of its {announced} plots");
        return Err(cut_short(file, message).with_related(count.location(), "announced here"));
    }
    if found > announced {
        let message = format!("the game reads only the first {announced} of the {found} plots");
        let warning = Diagnostic::warning("unread-plots", count.location(), message);
        warnings.push(warning.with_help(format!("write `num plots written={found}`")));
        plots.truncate(announced);
    }
    Ok(plots)
}

/// The barbarians follow the last slot. A file written by hand may leave unused slots out.
fn barbarians(players: &[&Block]) -> Result<PlayerId, Diagnostic> {
    if let Some(surplus) = players.get(usize::from(u8::MAX)) {
        let message = format!("a scenario can have at most {} players", u8::MAX);
        return Err(surplus.opener.error(message));
    }
    Ok(PlayerId(match players.len() as u8 {
        OLD_SLOTS => OLD_SLOTS,
        listed => listed.max(SLOTS),
    }))
}
