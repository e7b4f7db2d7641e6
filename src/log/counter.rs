//! Counting the rolls on a log's lines, overall and for each player.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::cells::{self, Separator};
use super::layout::{Layout, Rolls};
use super::lines::STRAY_QUOTE_FIX;
use super::summaries::RowKind;
use super::{MAX_THROWS, WHOLE_LOG, excerpt, milestones};
use crate::error::{Error, Result};
use crate::options::fold_name;
use crate::results::DiceSample;
use crate::rules::dice::Dice;
use crate::sim::tally::Histogram;

const MAX_PLAYERS: usize = 1_000;
const MAX_NAME_BYTES: usize = 200;

/// What is wrong with a line.
pub type Flaw = String;

/// One source's counts, and what they were at each milestone.
struct Source {
    sample: DiceSample,
    rolls: u64,
    next_milestone: u64,
}

impl Source {
    fn new(name: &str, dice: &Dice) -> Self {
        let (source, against, counts) = (name.to_owned(), dice.clone(), Histogram::default());
        let sample = DiceSample { source, against, counts, convergence: Vec::new(), skipped: 0 };
        Self { sample, rolls: 0, next_milestone: milestones().next().unwrap_or(0) }
    }

    fn add(&mut self, value: u8, count: u64) {
        self.sample.counts.add(value.into(), count);
        self.rolls += count;
        if self.rolls == self.next_milestone {
            self.sample.convergence.push(self.sample.counts.clone());
            self.next_milestone = milestones().find(|&rolls| rolls > self.rolls).unwrap_or(0);
        }
    }

    fn finish(self, is_in_order: bool) -> DiceSample {
        let mut sample = self.sample;
        if !is_in_order {
            sample.convergence.clear();
        } else if sample.convergence.last() != Some(&sample.counts) {
            sample.convergence.push(sample.counts.clone());
        }
        sample
    }
}

pub struct Counter<'a> {
    pub layout: Layout,
    dice: &'a Dice,
    all: Source,
    players: Vec<Source>,
    /// Each player's index, by name in lower case.
    known: HashMap<String, usize>,
    /// The invalid lines, by the same names.
    skipped: HashMap<String, u64>,
    /// The rolls of the line being read. None counts until the whole line has proved valid.
    values: Vec<u8>,
    last_row: RowKind,
}

impl<'a> Counter<'a> {
    pub fn new(layout: Layout, dice: &'a Dice) -> Self {
        let all = Source::new(WHOLE_LOG, dice);
        let (players, known, skipped, values, last_row) = Default::default();
        Self { layout, dice, all, players, known, skipped, values, last_row }
    }

    /// Counts a line, or says what is wrong with it. An error is one that skipping would not cure.
    pub fn add(&mut self, line: &str) -> Result<Option<Flaw>> {
        self.values.clear();
        let mut read = self.read(line);
        self.refuse_swallowed_rows(line, read.is_ok().into())?;
        let Layout { separator, rolls, by, .. } = &self.layout;
        if *rolls != Rolls::Everywhere {
            let cells = separator.split(line);
            let name = by.and_then(|by| cells.clone().nth(by));
            self.last_row = self.last_row.followed_by([cells.filled().next(), name])?;
            if self.last_row == RowKind::Summary {
                read = Err(format!("`{}` looks like a summary of other rows", excerpt(line)));
            }
        }
        let (count, name) = match read {
            Ok(read) => read,
            Err(_) if self.is_no_data(line) => return Ok(None),
            Err(flaw) => {
                self.all.sample.skipped += 1;
                let name = self.layout.by.and_then(|by| self.layout.separator.split(line).nth(by));
                if let Some(name) = name.filter(|name| name.len() <= MAX_NAME_BYTES) {
                    // A stray line must not become a player, so it is kept by name until the end.
                    let has_room = self.skipped.len() < 10 * MAX_PLAYERS;
                    let name = player_key(name);
                    if has_room || self.known.contains_key(&name) {
                        *self.skipped.entry(name).or_default() += 1;
                    }
                }
                return Ok(Some(flaw));
            }
        };
        if self.all.rolls.saturating_add(count) > MAX_THROWS {
            return Err(Error::input(format!("the log has more than {MAX_THROWS} rolls"))
                .with_fix("check the counts"));
        }
        let player = name.map(|name| self.player(name)).transpose()?;
        for &value in &self.values {
            self.all.add(value, count);
            if let Some(player) = player {
                self.players[player].add(value, count);
            }
        }
        Ok(None)
    }

    /// Refuses quotes that join lines of which more than `rows` would be rows by themselves.
    pub fn refuse_swallowed_rows(&self, joined: &str, rows: usize) -> Result<()> {
        let Layout { separator, rolls, .. } = &self.layout;
        let is_row = |line: &&str| {
            let line = line.replace('"', "");
            let mut cells = separator.split(&line);
            let cell = match rolls {
                Rolls::Everywhere => cells.next(),
                Rolls::Columns(columns) | Rolls::Marks(columns) => cells.nth(columns[0]),
                &Rolls::Tally { value, .. } => cells.nth(value),
            };
            cell.is_some_and(cells::is_numeric)
        };
        if joined.trim_end().contains('\n') && joined.lines().filter(is_row).count() > rows {
            return Err(Error::input("a quote opens, and takes in the rows below it")
                .with_fix(STRAY_QUOTE_FIX));
        }
        Ok(())
    }

    /// Fills `values`. Returns how often they came up, and the player if the log names players.
    fn read<'l>(&mut self, line: &'l str) -> Result<(u64, Option<&'l str>), Flaw> {
        let Layout { separator, rolls, by, width, .. } = &self.layout;
        let (dice, cells) = (self.dice, separator.split(line));
        let cell = |column| cells.clone().nth(column).unwrap_or_default();
        if *rolls != Rolls::Everywhere {
            let is_loose = matches!(separator, Separator::Runs { .. });
            if cells.clone().skip(*width).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "`{}` has more cells than the table has columns",
                    excerpt(line)
                ));
            } else if is_loose && cell(width.saturating_sub(1)).is_empty() {
                return Err(format!(
                    "`{}` has fewer cells than the table has columns",
                    excerpt(line)
                ));
            }
        }
        let mut count = 1;
        match rolls {
            Rolls::Everywhere => {
                for cell in cells.clone().filled() {
                    self.values.push(roll(cell, dice)?);
                }
            }
            Rolls::Columns(columns) => {
                // Some players may have thrown less often than others.
                for cell in columns.iter().map(|&at| cell(at)).filter(|cell| !cell.is_empty()) {
                    self.values.push(roll(cell, dice)?);
                }
                if self.values.is_empty() {
                    return Err(not_a("", "roll"));
                }
            }
            Rolls::Marks(columns) => {
                let mut marks = 0;
                for cell in columns.iter().map(|&column| cell(column)) {
                    marks +=
                        usize::from(cells::mark(cell).ok_or_else(|| not_a(cell, "die's 0 or 1"))?);
                }
                self.values.push(roll(&dice.faces[marks].to_string(), dice)?);
            }
            &Rolls::Tally { value, count: column } => {
                count = cells::count(cell(column)).ok_or_else(|| match cell(column) {
                    text if text.ends_with("000") && cells::whole(text).is_some() => {
                        format!("the mark in `{text}` could be for thousands or for decimals")
                    }
                    text => not_a(text, "count"),
                })?;
                // A printed form may list a value that these dice lack, and never saw.
                if count > 0 || cells::whole(cell(value)).is_none() {
                    self.values.push(roll(cell(value), dice)?);
                }
            }
        }
        let name = by.map(cell);
        match name.filter(|name| name.contains('\n') || name.len() > MAX_NAME_BYTES) {
            Some(name) => Err(not_a(name, "player's name")),
            None => Ok((count, name)),
        }
    }

    /// The header again, where files were joined, or a tally's total that agrees with its rows.
    fn is_no_data(&self, line: &str) -> bool {
        let Layout { separator, rolls, names, .. } = &self.layout;
        let cells = separator.split(line);
        let is_total = |cell: &str| ["total", "sum"].iter().any(|w| w.eq_ignore_ascii_case(cell));
        let is_sum = matches!(*rolls, Rolls::Tally { count, .. }
            if cells.clone().any(is_total)
                && cells.clone().nth(count).and_then(cells::count) == Some(self.all.rolls));
        let names = names.iter().filter(|name| !name.is_empty());
        is_sum || cells.filled().map(fold_name).eq(names.map(|name| fold_name(name)))
    }

    fn player(&mut self, name: &str) -> Result<usize> {
        if let Some(&player) = self.known.get(name).or_else(|| self.known.get(&player_key(name))) {
            return Ok(player);
        }
        if self.players.len() == MAX_PLAYERS {
            return Err(Error::input(format!("the log has more than {MAX_PLAYERS} players"))
                .with_fix("name another column with --by, or give --by none"));
        }
        let shown = match name {
            "" => "(no name)".to_owned(),
            WHOLE_LOG => format!("{name} (a player)"),
            _ => name.replace("\"\"", "\""),
        };
        self.known.insert(player_key(name), self.players.len());
        self.players.push(Source::new(&shown, self.dice));
        Ok(self.players.len() - 1)
    }

    /// The whole log, then each player in order of appearance.
    pub fn finish(mut self) -> Vec<DiceSample> {
        for (name, &player) in &self.known {
            self.players[player].sample.skipped = self.skipped.get(name).copied().unwrap_or(0);
        }
        let is_in_order = !matches!(self.layout.rolls, Rolls::Tally { .. });
        let players = self.players.into_iter().map(|player| player.finish(false));
        [self.all.finish(is_in_order)].into_iter().chain(players).collect()
    }
}

/// Equal for names that differ only in letter case, or in how Unicode spells the same letters.
fn player_key(name: &str) -> String {
    if name.is_ascii() { name.to_lowercase() } else { name.to_lowercase().nfkc().collect() }
}

fn not_a(cell: &str, what: &str) -> Flaw {
    match cell {
        "" => format!("a {what} is missing"),
        _ => format!("`{}` is not a {what}", excerpt(cell)),
    }
}

fn roll(cell: &str, dice: &Dice) -> Result<u8, Flaw> {
    match cells::whole(cell) {
        Some(value) if dice.can_show(value) => Ok(value as u8),
        Some(value) => {
            let values: Vec<_> = dice.outcomes().iter().map(|o| o.value.to_string()).collect();
            Err(format!("{value} is impossible: `{dice}` can show {}", values.join(", ")))
        }
        None => Err(not_a(cell, "roll")),
    }
}
