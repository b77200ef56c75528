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

use spellwright_core::{Catalog, Detail, Holder, MemoryWorld};
use spellwright_source::{Diagnostic, SourceFile};

use super::document::{self, Block, Kind};
use super::labels::Labels;
use super::{Defaults, Layout, Scenario};
use outline::Outline;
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
    let spans = |blocks: &[&Block]| blocks.iter().map(|block| block.span).collect();
    let mut reader = Reader {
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
        rivers: Vec::new(),
        warnings,
    };
    reader.apply(&outline)?;

    let mut warnings = reader.warnings;
    warnings.extend(reader.resolver.into_warnings(outline.barbarians));
    warnings.sort_by_key(|warning| warning.place.location().map(|it| it.span));
    let scenario = Scenario {
        file: Arc::clone(file),
        defaults,
        layout: reader.layout,
        world: reader.world,
        labels: reader.labels,
        rivers: reader.rivers,
        barbarians: outline.barbarians,
        counts: outline.counts(),
    };
    Ok((scenario, warnings))
}

impl Reader<'_> {
    fn apply(&mut self, outline: &Outline) -> Result<(), Diagnostic> {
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
        rivers::mark_tiles(&mut self.world, &self.rivers);

        let mut listed = ListedCulture::default();
        for (at, block) in positions.into_iter().zip(&outline.plots) {
            listed.tiles.push((at, plots::culture(block)?));
            if let Some(culture) = self.city(at, block)? {
                listed.cities.push((at, culture));
            }
            for unit in block.nested(Kind::Unit) {
                self.unit(at, unit)?;
            }
        }
        realms::establish(&mut self.world, self.resolver.catalog, listed, &vassals);
        Ok(())
    }
}
