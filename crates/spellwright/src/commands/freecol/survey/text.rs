//! A survey's report for people. What needs a decision comes last, where it stays on the screen.

use spellwright_core::words::counted;
use spellwright_freecol::survey::{Cell, Survey, Verdict};
use spellwright_freecol::{Key, Names, Rules};

use super::Written;
use crate::console::{BAD, BOLD, CAUTION, DIM, paint, plain};
use crate::report::freecol::{file_and_line, say};
use crate::report::table::Table;

/// Most forms are mostly empty.
const MOST_GAPS_SHOWN: usize = 8;

struct Report<'a> {
    survey: &'a Survey<'a>,
    names: Names,
    width: Option<u16>,
}

pub fn report(
    survey: &Survey,
    written: Option<&Written>,
    rules: &Rules,
    width: Option<u16>,
) -> Vec<String> {
    let report = Report {
        survey,
        names: rules.names(),
        width,
    };
    let mut lines = report.gaps();
    for (verdict, title) in [
        (Verdict::Different, paint(BOLD, "Different from the rules")),
        (Verdict::Conflict, paint(BAD, "Conflicts")),
    ] {
        lines.extend(report.titled(title, &report.observations(report.with(verdict))));
    }
    if let Some(written) = written {
        lines.extend(report.shortfalls(written));
    }
    lines.extend(report.totals());
    lines.extend(written.map(|written| report.outcome(written)));
    lines
}

impl<'a> Report<'a> {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &'a Cell<'a>> {
        self.survey
            .cells()
            .iter()
            .filter(move |it| it.verdict() == verdict)
    }

    fn gaps(&self) -> Vec<String> {
        let gaps: Vec<&Cell> = self.with(Verdict::Gap).collect();
        let mut table = Table::new(&["Row", "Not observed on"]);
        for row in gaps.chunk_by(|a, b| a.key == b.key) {
            let levels: Vec<&str> = row
                .iter()
                .map(|it| self.survey.level_label(it.level))
                .collect();
            table.row([self.row(&row[0].key), levels.join(", ")]);
        }
        let hidden = table.truncate(MOST_GAPS_SHOWN);
        let mut lines = self.titled(paint(BOLD, "Gaps"), &table);
        if hidden > 0 {
            let more = counted(hidden, "more row");
            let note = paint(DIM, format!("… and {more}; --format json lists them"));
            lines.insert(lines.len() - 1, note);
        }
        lines
    }

    /// A line for each observation, so that every side of a conflict has its file and line.
    fn observations(&self, cells: impl Iterator<Item = &'a Cell<'a>>) -> Table {
        let mut table = Table::new(&["Row", "Level", "Rules", "Observed", "In"]);
        for cell in cells {
            let in_rules = say(cell.in_rules.as_ref(), &self.names);
            let level = self.survey.level_label(cell.level).to_owned();
            let mut lead = [self.row(&cell.key), level, in_rules];
            for observation in &cell.observations {
                let side = [
                    say(observation.value.as_ref(), &self.names),
                    file_and_line(&observation.source),
                ];
                table.row(std::mem::take(&mut lead).into_iter().chain(side));
            }
        }
        table
    }

    fn shortfalls(&self, (planned, _): &'a Written) -> Vec<String> {
        let title =
            "Left out, as a mod cannot empty a slot or give the levels more than two sets of units";
        let left_out = self.observations(planned.inexpressible().iter());
        let mut lines = self.titled(paint(BAD, title), &left_out);

        let mut table = Table::new(&["Row", "Level", "Without the mod", "With it"]);
        for (level, change) in planned.side_effects() {
            let values = [&change.before, &change.after].map(|it| say(it.as_ref(), &self.names));
            table.row(
                [self.row(&change.key), self.names.of(&level.id)]
                    .into_iter()
                    .chain(values),
            );
        }
        let title = "Changed too, as they share a table of units with observed ones";
        lines.extend(self.titled(paint(CAUTION, title), &table));
        lines
    }

    fn totals(&self) -> [String; 2] {
        let [gaps, conflicts, same, different] = [
            Verdict::Gap,
            Verdict::Conflict,
            Verdict::Same,
            Verdict::Different,
        ]
        .map(|verdict| self.with(verdict).count());
        let agreed = self
            .survey
            .cells()
            .iter()
            .filter(|it| it.is_agreed())
            .count();
        [
            format!(
                "{} observed: {same} as in the rules, {different} different, {conflicts} in conflict. {}.",
                counted(self.survey.cells().len() - gaps, "value"),
                counted(gaps, "gap"),
            ),
            format!(
                "Several forms agree on {agreed}; one form alone gives {}.",
                same + different - agreed
            ),
        ]
    }

    fn outcome(&self, (planned, folder): &Written) -> String {
        let left_out = self.with(Verdict::Conflict).count() + planned.inexpressible().len();
        let wrote = format!(
            "Wrote the mod {}, which was loaded and changes {}.",
            folder.display(),
            counted(planned.changes().len(), "value")
        );
        if left_out == 0 {
            return plain(wrote);
        }
        let left_out = counted(left_out, "value");
        paint(
            CAUTION,
            format!("{wrote} It leaves out {left_out}, listed above."),
        )
    }

    fn titled(&self, title: String, table: &Table) -> Vec<String> {
        let mut lines = table.paragraph(self.width);
        if !lines.is_empty() {
            lines.insert(0, title);
        }
        lines
    }

    /// "Centre: Plains, Grain".
    fn row(&self, key: &Key) -> String {
        let [kind, subject, item] = self.survey.row_label(key);
        format!("{kind}: {subject}, {item}")
    }
}
