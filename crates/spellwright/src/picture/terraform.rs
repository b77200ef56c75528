//! The picture of a terraforming mission: the casters' ways, and what each changed tile gained.

use spellwright_core::{Pos, Yields};

use super::board::{Board, Canvas};
use super::sheet::{Entry, Section, Sheet, Swatch};
use super::svg::{INK, Path, Pen, Rect, Stroke, WHITE};
use super::viewport::{Detail, Viewport};

const WAY_COLOURS: [&str; 4] = ["#6a2c91", "#b3541e", "#14618f", "#8f1457"];
const CHANGED: &str = "#1a7a4c";
const YIELD_LETTERS: [char; 3] = ['F', 'P', 'C'];

pub struct TerraformPicture<'a> {
    /// The world afterwards.
    pub board: Board<'a>,
    pub title: String,
    pub subtitles: Vec<String>,
    /// Where each caster stood, turn by turn.
    pub ways: Vec<Vec<Pos>>,
    /// Each changed tile, the yields that it gained, and the change in words.
    pub changes: Vec<(Pos, Yields, String)>,
}

impl TerraformPicture<'_> {
    pub fn svg(self) -> String {
        let (board, world) = (self.board, self.board.world);
        let own = world
            .map()
            .tiles()
            .filter(|&at| world.tile(at).owner == Some(board.viewer));
        let mut wanted: Vec<Pos> = self
            .ways
            .iter()
            .flatten()
            .copied()
            .chain(self.changes.iter().map(|it| it.0))
            .collect();
        if wanted.is_empty() {
            wanted.extend(own.chain([Pos::default()]).take(1));
        }
        let mut map = Canvas::new(Viewport::around(world.map(), wanted));
        let ground = board.draw_ground(&mut map);
        self.draw_ways(&mut map);
        board.draw_pieces(&mut map, None);
        self.draw_changes(&mut map);
        board.draw_city_names(&mut map);

        let mission = vec![
            Entry::new(
                Swatch::Line(vec![Stroke::solid(WAY_COLOURS[0], 3.0)]),
                "A caster's way",
            ),
            Entry::new(
                Swatch::Line(vec![Stroke::solid(CHANGED, 3.0)]),
                "A changed tile",
            ),
            Entry::new(Swatch::Blank, "F, P, C: food, production, commerce"),
        ];
        let sheet = Sheet {
            title: self.title,
            tags: Vec::new(),
            subtitles: self.subtitles,
            panel: vec![
                Section {
                    heading: "The mission",
                    entries: mission,
                },
                Section {
                    heading: "Units and borders",
                    entries: board.owner_entries(&map),
                },
            ],
            key: ground.entries(),
            map,
        };
        sheet.into_svg()
    }

    fn draw_ways(&self, Canvas { svg, view, .. }: &mut Canvas) {
        let width = (view.tile / 20.0).clamp(1.0, 3.0);
        for (way, colour) in self.ways.iter().zip(WAY_COLOURS.into_iter().cycle()) {
            let mut line = Path::default();
            let stops: Vec<Rect> = way.iter().filter_map(|&at| view.rect(at)).collect();
            stops
                .windows(2)
                .for_each(|leg| line.add_line([leg[0].centre(), leg[1].centre()]));
            svg.stroke(&line, Stroke::solid(WHITE, width * 1.8));
            svg.stroke(&line, Stroke::solid(colour, width));
        }
    }

    fn draw_changes(&self, map: &mut Canvas) {
        let mut frames = Path::default();
        for (at, gain, text) in &self.changes {
            let Some(tile) = map.view.rect(*at) else {
                continue;
            };
            frames.add_rect(Rect::around(
                tile.centre(),
                tile.width * 0.9,
                tile.height * 0.9,
            ));
            let gains = gain.iter().zip(YIELD_LETTERS).filter(|it| *it.0 != 0);
            let label: Vec<String> = gains
                .map(|(amount, letter)| format!("{amount:+}{letter}"))
                .collect();
            if map.view.detail() == Detail::Full && !label.is_empty() {
                let plate =
                    Rect::around(tile.point(0.5, 0.2), tile.width * 0.86, tile.height * 0.27);
                map.svg.plate(plate, WHITE, CHANGED);
                map.svg.text(
                    &label.join(" "),
                    plate.centre(),
                    Pen::new(tile.height * 0.19, INK).centred(),
                );
                map.reserve(plate);
            }
            map.svg.tooltip(tile, &[format!("{at}: {text}")]);
        }
        map.svg.stroke(
            &frames,
            Stroke::solid(CHANGED, (map.view.tile / 24.0).clamp(1.0, 2.5)),
        );
    }
}
