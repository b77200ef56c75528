//! From the blocks of a scenario to a world, in the order in which the game applies them.

mod borders;
mod details;
mod outline;
mod players;
mod plots;
mod realms;
mod resolver;
mod rivers;

use std::sync::Arc;

use spellwright_core::{Catalog, Detail, Holder, MemoryWorld, Pos};
use spellwright_source::{Diagnostic, SourceFile, Span};

use super::document::{self, Block, Kind};
use super::labels::Labels;
use super::{Defaults, Layout, Scenario};
use outline::Outline;
use players::Vassals;
use realms::ListedCulture;
use resolver::Resolver;
pub use rivers::RiverEdge;

/// A scenario while it is being read.
struct Reader<'c> {
    resolver: Resolver<'c>,
    defaults: Defaults,
    world: MemoryWorld,
    layout: Layout,
    labels: Labels,
    /// The plots so far, in file order.
    plots: Vec<(Pos, Span)>,
    /// For each tile, whether it is among them.
    is_listed: Vec<bool>,
    culture: ListedCulture,
    rivers: Vec<RiverEdge>,
    warnings: Vec<Diagnostic>,
}

pub(super) fn read(
    file: &Arc<SourceFile>,
    catalog: &mut Catalog,
    defaults: Defaults,
) -> Result<(Scenario, Vec<Diagnostic>), Diagnostic> {
    let blocks = document::parse(file)?;
    let mut warnings = Vec::new();
    let outline = Outline::of(file, &blocks, &mut warnings)?;
    let mut reader = Reader::new(&outline, catalog, defaults, warnings);
    let vassals = reader.apply(&outline)?;

    let (mut world, mut layout) = (reader.world, reader.layout);
    rivers::mark_tiles(&mut world, &reader.rivers);
    realms::establish(
        &mut world,
        reader.resolver.catalog,
        reader.culture,
        &vassals,
    );
    let plots = reader.plots.into_iter();
    layout.plots = plots.map(|(at, span)| ((at.x, at.y), span)).collect();
    let scenario = Scenario {
        file: Arc::clone(file),
        defaults,
        layout,
        world,
        labels: reader.labels,
        rivers: reader.rivers,
        barbarians: outline.barbarians,
        counts: outline.counts(),
    };
    Ok((
        scenario,
        all_warnings(reader.warnings, reader.resolver, &outline),
    ))
}

/// What [`read`] reports. Rivers and borders follow from what is listed, and cannot be wrong.
pub(super) fn faults(
    file: &Arc<SourceFile>,
    catalog: &mut Catalog,
    defaults: Defaults,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let blocks = document::parse(file)?;
    let mut warnings = Vec::new();
    let outline = Outline::of(file, &blocks, &mut warnings)?;
    let mut reader = Reader::new(&outline, catalog, defaults, warnings);
    reader.apply(&outline)?;
    Ok(all_warnings(reader.warnings, reader.resolver, &outline))
}

fn all_warnings(
    mut found: Vec<Diagnostic>,
    resolver: Resolver,
    outline: &Outline,
) -> Vec<Diagnostic> {
    found.extend(resolver.into_warnings(outline.barbarians));
    found.sort_by_key(|warning| warning.place.location().map(|it| it.span));
    found
}

impl<'c> Reader<'c> {
    fn new(
        outline: &Outline,
        catalog: &'c mut Catalog,
        defaults: Defaults,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let spans = |blocks: &[&Block]| blocks.iter().map(|block| block.span).collect();
        Self {
            world: MemoryWorld::new(outline.shape, plots::open_sea(catalog)),
            resolver: Resolver::new(catalog),
            defaults,
            layout: Layout {
                teams: spans(&outline.teams),
                players: spans(&outline.players),
                game: outline.game.span,
                map: outline.map.span,
                ..Layout::default()
            },
            labels: Labels::default(),
            plots: Vec::with_capacity(outline.plots.len()),
            is_listed: vec![false; outline.shape.tile_count()],
            culture: ListedCulture::default(),
            rivers: Vec::new(),
            warnings,
        }
    }

    /// Puts all that the file lists into the world.
    fn apply(&mut self, outline: &Outline) -> Result<Vassals, Diagnostic> {
        let game = self.world.game_mut();
        game.speed = self.resolver.id(outline.game, "Speed");
        game.options = self.resolver.ids(outline.game, "Option");
        self.world
            .set_detail(Holder::Game.key(Detail::IsScenario), true);
        self.world
            .set_detail(Holder::Game.key(Detail::Barbarians), outline.barbarians);
        self.details(Holder::Game, outline.game)?;
        self.details(Holder::Game, outline.map)?;
        let vassals = self.players(outline)?;

        let positions = outline.plots.iter().map(|block| self.plot(block));
        let positions = positions.collect::<Result<Vec<_>, _>>()?;
        for (at, block) in positions.into_iter().zip(&outline.plots) {
            let culture = plots::culture(block)?;
            if !culture.is_empty() {
                self.culture.tiles.push((at, culture));
            }
            if let Some(culture) = self.city(at, block)? {
                self.culture.cities.push((at, culture));
            }
            for unit in block.nested(Kind::Unit) {
                self.unit(at, unit)?;
            }
        }
        Ok(vassals)
    }
}
