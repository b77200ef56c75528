//! Compares what a test expects with what happened.

use std::collections::BTreeSet;

use spellwright_core::{Castability, Change, SpellId, TeamId, Unit, UnitId, Verdict, World};
use spellwright_source::Diagnostic;
use toml::Spanned;

use super::fields::Fields;
use super::format::{
    CityFields, Expect, ExpectedState, PlayerFields, TeamPair, TileFields, UnitFields,
};
use super::stage::Stage;
use super::{Mismatch, TestResult};

pub struct Judge<'j, 'a> {
    pub stage: &'j mut Stage<'a>,
    pub result: &'j mut TestResult,
}

impl Expect {
    pub fn is_empty(&self) -> bool {
        let lists = [
            self.reasons.len(),
            self.help.len(),
            self.odds.len(),
            self.players.len(),
            self.tiles.len(),
            self.cities.len(),
            self.units.len(),
        ];
        let wholes = [
            self.state.is_some(),
            self.wars.is_some(),
            self.created.is_some(),
            self.messages.is_some(),
        ];
        lists.iter().all(|&length| length == 0) && !wholes.contains(&true)
    }
}

impl Judge<'_, '_> {
    pub fn before_the_cast(
        &mut self,
        expect: &Expect,
        caster: UnitId,
        spell: SpellId,
        verdict: &Verdict,
    ) -> Result<(), Diagnostic> {
        match expect.state {
            Some(ExpectedState::Castable) => {
                self.compare("state", Castability::Castable, verdict.state)
            }
            Some(ExpectedState::Disabled) => {
                self.compare("state", Castability::Disabled, verdict.state)
            }
            Some(ExpectedState::Hidden) => {
                self.compare("state", Castability::Hidden, verdict.state)
            }
            Some(ExpectedState::Unknown) => {
                self.compare("state", Castability::Unknown, verdict.state)
            }
            // Otherwise "nothing changed" would pass for a spell that was never really tried.
            None if verdict.state == Castability::Unknown => {
                self.compare("state", "a known state", verdict.state)
            }
            None => {}
        }
        self.look_for("reasons", &expect.reasons, &verdict.reasons.join("; "))?;
        if !expect.help.is_empty() {
            let help = self.stage.game_mod.help(&self.stage.world, caster, spell);
            self.look_for("help", &expect.help, &help.join(" "))?;
        }
        if !expect.odds.is_empty() {
            let preview = self
                .stage
                .game_mod
                .engine()
                .preview(&self.stage.world, caster, spell);
            self.odds(&expect.odds, &preview)?;
        }
        Ok(())
    }

    pub fn afterwards(&mut self, expect: &Expect, changes: &[Change]) -> Result<(), Diagnostic> {
        expect.units.iter().try_for_each(|unit| self.unit(unit))?;
        expect
            .created
            .iter()
            .try_for_each(|created| self.created(created))?;
        expect.tiles.iter().try_for_each(|tile| self.tile(tile))?;
        expect.cities.iter().try_for_each(|city| self.city(city))?;
        expect
            .players
            .iter()
            .try_for_each(|player| self.player(player))?;
        expect.wars.iter().try_for_each(|wars| self.wars(wars))?;
        if let Some(expected) = &expect.messages {
            let shown = changes.iter().filter_map(|change| match change {
                Change::Message(_, text) => Some(text),
                _ => None,
            });
            self.compare(
                "messages",
                format!("{expected:?}"),
                format!("{:?}", shown.collect::<Vec<_>>()),
            );
        }
        Ok(())
    }

    pub fn compare(&mut self, subject: &str, expected: impl ToString, actual: impl ToString) {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        if expected != actual {
            self.result.mismatches.push(Mismatch {
                subject: subject.to_owned(),
                expected,
                actual,
            });
        }
    }

    fn look_for(
        &mut self,
        subject: &str,
        pieces: &[Spanned<String>],
        text: &str,
    ) -> Result<(), Diagnostic> {
        for piece in pieces {
            if piece.get_ref().is_empty() {
                return Err(self
                    .stage
                    .source
                    .error(piece.span(), "an empty text is found everywhere"));
            }
            if !text.contains(piece.get_ref()) {
                self.compare(
                    subject,
                    format!("text with \"{piece}\""),
                    format!("\"{text}\""),
                );
            }
        }
        Ok(())
    }

    fn unit(&mut self, entry: &Spanned<UnitFields>) -> Result<(), Diagnostic> {
        let fields = entry.get_ref();
        let key = fields.name.as_ref().or(fields.address.as_ref());
        let key = self.stage.source.require(&key, "name", entry)?;
        let subject = format!("unit `{key}`");
        let unit = self
            .stage
            .world
            .unit(self.stage.find_unit(key)?)
            .map(|it| it.into_owned());
        if let Some(dead) = fields.dead {
            self.compare(&format!("{subject}: dead"), dead, unit.is_none());
            if fields.says_nothing() {
                return Ok(());
            }
        }
        if unit.is_none() {
            // Its keys are still read, so that a mistake in them is reported as one.
            self.differences(&subject, entry, &Unit::default())?;
            self.compare(&subject, "alive, to compare its fields", "dead");
        }
        unit.map_or(Ok(()), |unit| self.entity(&subject, entry, &unit))
    }

    fn tile(&mut self, entry: &Spanned<TileFields>) -> Result<(), Diagnostic> {
        let at = self
            .stage
            .source
            .require(&entry.get_ref().at, "at", entry)?;
        let at = self.stage.reader().pos(at)?;
        self.entity(&format!("tile {at}"), entry, &self.stage.world.tile(at))
    }

    fn city(&mut self, entry: &Spanned<CityFields>) -> Result<(), Diagnostic> {
        let (subject, at) = match &entry.get_ref().name {
            Some(name) => (format!("city `{name}`"), self.stage.find_city(name)?),
            None => {
                let at = self
                    .stage
                    .source
                    .require(&entry.get_ref().at, "name", entry)?;
                let at = self.stage.reader().pos(at)?;
                (format!("city at {at}"), at)
            }
        };
        let city = self.stage.world.city(at).map(|city| city.into_owned());
        let city = city.ok_or_else(|| {
            self.stage
                .source
                .error(entry.span(), format!("there is no {subject}"))
        })?;
        self.entity(&subject, entry, &city)
    }

    fn player(&mut self, entry: &Spanned<PlayerFields>) -> Result<(), Diagnostic> {
        if let Some(barbarian) = &entry.get_ref().barbarian {
            return Err(self.stage.source.error(
                barbarian.span(),
                "`barbarian` sets a player up, and cannot be expected",
            ));
        }
        let number = self
            .stage
            .source
            .require(&entry.get_ref().id, "id", entry)?;
        let reader = self.stage.reader();
        let id = reader.player(*number.get_ref(), number)?;
        let player = reader.world.player(id).unwrap_or_default().into_owned();
        let techs = reader
            .names
            .all()
            .filter(|&tech| reader.world.knows(player.team, tech))
            .collect();
        self.entity(&format!("player {id}"), entry, &(player, techs))
    }

    fn wars(&mut self, pairs: &[TeamPair]) -> Result<(), Diagnostic> {
        let show = |wars: BTreeSet<(TeamId, TeamId)>| {
            format!(
                "{:?}",
                wars.into_iter()
                    .map(|(a, b)| [a.0, b.0])
                    .collect::<Vec<_>>()
            )
        };
        let expected = show(self.stage.team_pairs(pairs)?);
        self.compare("wars", expected, show(self.stage.world.wars().collect()));
        Ok(())
    }

    fn created(&mut self, entries: &[Spanned<UnitFields>]) -> Result<(), Diagnostic> {
        let is_new = |unit: &&Unit| !self.stage.placed.contains(&unit.id);
        let units: Vec<Unit> = self.stage.world.units().filter(is_new).cloned().collect();
        let mut fitting = Vec::new();
        for entry in entries {
            let fields = entry.get_ref();
            if fields.name.is_some() || fields.address.is_some() || fields.dead.is_some() {
                return Err(self.stage.source.error(
                    entry.span(),
                    "a created unit has no `name`, `address` or `dead`",
                ));
            }
            self.differences("", entry, &Unit::default())?;
            let fits = |&index: &usize| {
                self.differences("", entry, &units[index])
                    .is_ok_and(|it| it.is_empty())
            };
            fitting.push((0..units.len()).filter(fits).collect());
        }

        let mut claimants = vec![None; units.len()];
        for (index, entry) in entries.iter().enumerate() {
            if !claim(index, &fitting, &mut claimants, &mut BTreeSet::new()) {
                let location = self.stage.source.locate(entry.span());
                let written = location
                    .text()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ");
                self.compare("created", written, "no such unit");
            }
        }
        for (unit, _) in units
            .iter()
            .zip(claimants)
            .filter(|(_, claimant)| claimant.is_none())
        {
            let shown = UnitFields::show(unit, self.stage.game_mod.rules().names());
            let shown: Vec<_> = shown
                .iter()
                .take(5)
                .map(|(key, value)| format!("{key} = {value}"))
                .collect();
            self.compare(
                "created",
                "no further unit",
                format!("{{ {} }}", shown.join(", ")),
            );
        }
        Ok(())
    }

    fn entity<F: Fields>(
        &mut self,
        subject: &str,
        entry: &Spanned<F>,
        actual: &F::Entity,
    ) -> Result<(), Diagnostic> {
        let differences = self.differences(subject, entry, actual)?;
        self.result.mismatches.extend(differences);
        Ok(())
    }

    fn differences<F: Fields>(
        &mut self,
        subject: &str,
        entry: &Spanned<F>,
        actual: &F::Entity,
    ) -> Result<Vec<Mismatch>, Diagnostic> {
        if entry.get_ref().says_nothing() {
            return Err(self
                .stage
                .source
                .error(entry.span(), "this entry compares nothing"));
        }
        let mut reader = self.stage.reader();
        let mut expected = actual.clone();
        entry.get_ref().write(&mut expected, &mut reader)?;
        let pairs = F::show(&expected, reader.names)
            .into_iter()
            .zip(F::show(actual, reader.names));
        let mismatch = |((key, expected), (_, actual))| Mismatch {
            subject: format!("{subject}: {key}"),
            expected,
            actual,
        };
        Ok(pairs
            .filter(|(expected, actual)| expected != actual)
            .map(mismatch)
            .collect())
    }
}

/// Finds a unit for an entry, if need be by moving another entry to another unit that fits it.
fn claim(
    entry: usize,
    fitting: &[Vec<usize>],
    claimants: &mut [Option<usize>],
    asked: &mut BTreeSet<usize>,
) -> bool {
    for &unit in &fitting[entry] {
        if asked.insert(unit)
            && claimants[unit].is_none_or(|rival| claim(rival, fitting, claimants, asked))
        {
            claimants[unit] = Some(entry);
            return true;
        }
    }
    false
}
