//! The facts about a log's first rows that recognisers go by.

use std::collections::HashSet;
use std::ops::Range;

use super::cell::Cell;
use super::column::{Column, Share};
use super::dice::CheckedDice;
use super::flags::{Flags, Stated};
use super::name::{Name, Role};
use super::split::Separator;
use super::summaries;
use super::table::{Row, Table};
use crate::error::Result;

/// All that a recogniser may look at.
pub struct Evidence<'a> {
    pub table: &'a Table<'a>,
    pub dice: &'a CheckedDice,
    pub stated: Stated,
    /// The rows that `--where` keeps, less those such as `Total`.
    pub rows: Vec<Row<'a>>,
    pub columns: Vec<Column<'a>>,
    /// The columns of a summary that stands beside longer columns of rolls.
    pub beside: Vec<usize>,
    /// The columns that label a block of rows on its first row only. `rows` has them filled in.
    pub carried: Vec<usize>,
    /// There is neither a header nor a column of words.
    pub is_bare: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(table: &'a Table<'a>, dice: &'a CheckedDice, flags: &Flags) -> Result<Self> {
        let all = Column::all(&table.names, &table.rows, dice);
        let stated = flags.look_up(&all)?;
        let cell = |row: usize, at: usize| table.rows.get(row).and_then(|row| row.get(at));
        let has = |row, at| cell(row, at).is_some_and(|cell| !cell.is_empty());
        let front = all.iter().take_while(|c| !c.is_data || c.is(Role::Order)).count();
        let labels_blocks = |&Column { at, ref name, ref cells, is_data, .. }: &Column| {
            let is_label = at < front || name.is(Role::Player) || stated.by == Some(Some(at));
            let is_sparse = cells.len() * 2 <= table.rows.len() && !(is_data && has(1, at));
            (is_label && is_sparse && has(0, at)).then_some(at)
        };
        let carried: Vec<_> = all.iter().filter_map(labels_blocks).take(10).collect();
        let mut rows = table.rows.clone();
        for (row, &at) in (1..rows.len()).flat_map(|row| carried.iter().map(move |at| (row, at))) {
            let (above, row) = (rows[row - 1][at], &mut rows[row]);
            row.resize(row.len().max(at + 1), Cell::default());
            row[at] = if row[at].is_empty() { Cell { is_copy: true, ..above } } else { row[at] };
        }
        let is_kept = |row: &Row| {
            let text = |at: usize| row.get(at).map_or("", |cell| cell.text);
            let label = row.iter().find(|cell| !cell.is_empty() && !cell.is_copy);
            let is_header = row.iter().map(|c| c.text).eq(table.names.iter().map(|c| c.text));
            stated.filters.iter().all(|filter| filter.keeps(text(filter.column)))
                && (!is_header || table.is_numbered)
                && !label.is_some_and(|label| summaries::is_label(label.text))
        };
        if rows.iter().any(is_kept) {
            rows.retain(is_kept);
        }
        let mut names = table.names.clone();
        names.resize(all.len(), Cell::default());
        let columns = Column::all(&names, &rows, dice);
        let is_bare =
            table.names.is_empty() && table.separator != Separator::Labelled && table.is_all_data();
        let beside = Vec::new();
        let mut evidence = Self { table, dice, stated, rows, columns, beside, carried, is_bare };
        evidence.beside = evidence.find_summary_beside();
        Ok(evidence)
    }

    /// A list of the values with counts next to it, shorter than a column of rolls before it.
    fn find_summary_beside(&self) -> Vec<usize> {
        let mut longest = 0;
        for (column, next) in self.columns.iter().zip(self.columns.iter().skip(1)) {
            let length = column.cells.len();
            let is_named = next.name.suggests_counts() && next.cells.len() == length;
            if length + 1 < longest
                && (is_named || (column.is_sorted() && self.lists_all_values(column)))
                && column.is_distinct()
                && next.holds_counts()
            {
                let short =
                    self.columns[column.at..].iter().take_while(|c| c.cells.len() <= length + 1);
                return short.map(|column| column.at).collect();
            }
            if column.holds_rolls() && !column.is_distinct() {
                longest = longest.max(length);
            }
        }
        Vec::new()
    }

    pub fn has_header(&self) -> bool {
        !self.table.names.is_empty()
    }

    /// The columns that a row of the table has. A stray row with more cells adds none.
    pub fn width(&self) -> usize {
        let width = match self.table.names.len() {
            0 => self.table.usual_width(),
            names => names,
        };
        let has_gap = self.columns.get(width).is_some_and(|column| column.cells.is_empty());
        if has_gap { self.columns.len() } else { width }
    }

    /// The columns to which no flag gives another job.
    pub fn free(&self) -> impl Iterator<Item = &Column<'a>> {
        let Stated { by, filters, .. } = &self.stated;
        let width = self.width().max(self.table.usual_width());
        let width = if self.has_header() { width } else { self.columns.len() };
        self.columns[..width.min(self.columns.len())].iter().filter(move |column| {
            *by != Some(Some(column.at)) && filters.iter().all(|filter| filter.column != column.at)
        })
    }

    /// It numbers the rows, and is too long for a list of the dice's values.
    pub fn is_index(&self, column: &Column) -> bool {
        column.counts_up() && column.cells.len() > self.dice.values() + 1
    }

    /// The columns of numbers that need explaining: not those that keep order, name a player or are
    /// worked out. Rolls may be sorted.
    pub fn figures(&self) -> Vec<&Column<'a>> {
        let is_figure = |column: &&Column| {
            let is_worked_out = column.rolls < Share::All || column.is_constant();
            // `Number` may be the number thrown.
            let is_thrown = column.name.is_only("number")
                && column.holds_rolls()
                && column.cells.len() > 2
                && !column.counts_in_rounds()
                && !column.never_falls();
            column.is_data
                && (is_thrown || !matches!(column.name.role, Some(Role::Order | Role::Player)))
                && !(column.is(Role::Derived) && is_worked_out)
                && (!column.never_falls() || column.holds_rolls())
                && !(column.at == 0 && self.table.separator == Separator::Labelled)
                && !self.is_index(column)
                && !self.beside.contains(&column.at)
        };
        self.free().filter(is_figure).collect()
    }

    /// The places of the dice's values that a tally's label stands for. It may be empty.
    pub fn places(&self, label: Cell) -> Option<Range<usize>> {
        Some(self.dice.places(&self.dice.class(label)?))
    }

    pub fn covers_all_values<'c>(&self, labels: impl Iterator<Item = &'c Cell<'c>>) -> bool {
        let places: HashSet<_> = labels.filter_map(|&label| self.places(label)).flatten().collect();
        places.len() == self.dice.values()
    }

    pub fn lists_all_values(&self, column: &Column) -> bool {
        column.cells.len() <= self.dice.values() + 1
            && column.is_distinct()
            && self.covers_all_values(column.cells.iter())
    }

    /// The name in each row's column of players, if there is one such column.
    fn player_of<'r>(&self, values: &Column) -> impl Fn(&Row<'r>) -> Option<&'r str> {
        let players = self.players(&[values.at]);
        let by = players.first().copied().filter(|_| players.len() == 1);
        move |row| row.get(by?).map(|cell| cell.text)
    }

    /// No value comes twice in the column for one player: the mark of a tally.
    pub fn is_distinct_for_each_player(&self, values: &Column) -> bool {
        let player = self.player_of(values);
        let mut seen = HashSet::new();
        self.rows.iter().all(|row| {
            let class = row.get(values.at).and_then(|&cell| self.dice.class(cell));
            class.is_none_or(|class| seen.insert((class, player(row))))
        })
    }

    /// The values are distinct, in enough rows of one player for that to mean something.
    pub fn could_list_values(&self, values: &Column) -> bool {
        let players: HashSet<_> = self.rows.iter().map(self.player_of(values)).collect();
        self.rows.len() >= self.dice.values().clamp(2, 3).max(players.len() + 1)
            && self.is_distinct_for_each_player(values)
    }

    /// Whether some row starts with a label of this kind, as `Count,7,22,41` does.
    pub fn rows_are_labelled(&self, test: impl Fn(&Name) -> bool) -> bool {
        let labels = self.rows.iter().filter_map(|row| row.iter().find(|cell| !cell.is_empty()));
        labels.filter(|label| !label.is_numeric()).any(|label| test(&Name::new(label.text)))
    }

    /// Whether `total` is the sum of `parts` in the rows.
    pub fn adds_up(&self, parts: &[&Column], total: &Column) -> bool {
        let number = |row: &Row, at: usize| row.get(at).and_then(|cell| cell.whole());
        let holds = |row: &Row| {
            let sum = parts.iter().filter_map(|part| number(row, part.at)).map(i128::from).sum();
            number(row, total.at).map(i128::from) == Some(sum)
        };
        parts.len() > 1 && Share::of(self.rows.iter().map(holds)) >= Share::NearlyAll
    }

    /// Whether `total` follows `die` up and down but mostly lies above it, as with a bonus added.
    pub fn adds_bonus(&self, die: &Column, total: &Column) -> bool {
        let number = |row: &Row, at: usize| Some(row.get(at)?.whole()? as f64);
        let pair = |row| Some([number(row, die.at)?, number(row, total.at)?]);
        let pairs: Vec<_> = self.rows.iter().filter_map(pair).collect();
        let sum = |of: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(of).sum::<f64>();
        let spread = |a: usize, b: usize| {
            sum(&|p| p[a] * p[b]) - sum(&|p| p[a]) * sum(&|p| p[b]) / pairs.len() as f64
        };
        let is_a_face =
            self.dice.count > 1 && die.cells.iter().all(|&c| self.dice.face(c).is_some());
        pairs.len() >= 10
            && die.looks_thrown()
            && !is_a_face
            && Share::of(pairs.iter().map(|pair| pair[1] > pair[0])) >= Share::Most
            && spread(0, 1) > 0.6 * (spread(0, 0) * spread(1, 1)).sqrt()
    }

    /// The columns that could name the players, if the rolls are in `used`.
    pub fn players(&self, used: &[usize]) -> Vec<usize> {
        if let Some(by) = self.stated.by {
            return by.into_iter().collect();
        }
        let is_labelled = self.table.separator == Separator::Labelled;
        let is_carried = |column: &Column| self.carried.contains(&column.at);
        let is_player = |column: &&Column| match self.has_header() {
            true => column.is(Role::Player) && !column.cells.is_empty(),
            false => (is_labelled || !self.is_bare || is_carried(column)) && column.holds_names(),
        };
        let width = self.width().min(self.columns.len());
        let players = self.columns[..width].iter().filter(is_player).map(|column| column.at);
        let is_fixed =
            |at: &usize| self.stated.filters.iter().any(|f| f.column == *at && f.values.len() == 1);
        players.filter(|at| !used.contains(at) && !is_fixed(at)).collect()
    }

    pub fn labels(&self, columns: &[usize]) -> String {
        let label = |at: &usize| self.columns[*at].label();
        match columns {
            [only] => format!("column {}", label(only)),
            [first, .., last] if columns.len() > 6 && last + 1 == first + columns.len() => {
                format!("columns {} to {}", label(first), label(last))
            }
            _ => {
                let mut labels: Vec<_> = columns.iter().take(20).map(label).collect();
                labels.extend((columns.len() > 20).then(|| "...".to_owned()));
                format!("columns {}", labels.join(", "))
            }
        }
    }

    /// Why bare numbers may be a table, and not just rolls set out in rows.
    pub fn sign_of_columns(&self) -> Option<&'static str> {
        let (rows, width) = (self.rows.len(), self.table.usual_width().min(self.columns.len()));
        let is_grid = self.rows.iter().filter(|row| row.len() == width).count() * 5 >= rows * 4;
        if width < 2 || rows < 2 || !is_grid {
            return None;
        }
        let columns: Vec<_> =
            self.columns[..width].iter().filter(|c| !c.cells.is_empty()).collect();
        let marks: Vec<_> = columns.iter().copied().filter(|column| column.holds_marks()).collect();
        let is_ordered =
            |column: &&Column| column.never_falls() || (column.counts_up() && rows > 3);
        let (last, others) = columns.split_last().filter(|_| columns.len() > 1)?;
        if (are_surely_marks(&marks, self.dice) && marks.len() + 2 >= columns.len())
            || (marks.len() == columns.len() && marks.len() == self.dice.count && marks.len() > 1)
        {
            Some("the columns of 0 and 1 could be one die each")
        } else if rows > 2 && self.adds_up(others, last) {
            Some("the last column is the sum of the others")
        } else if columns.len() == 2 && !last.has_lists {
            Some("there are two columns of numbers, with no header")
        } else if columns.iter().take(3).any(is_ordered) {
            Some("a column could number the rows")
        } else {
            None
        }
    }
}

pub fn places_of(columns: &[&Column]) -> Vec<usize> {
    columns.iter().map(|column| column.at).collect()
}

/// So many cells are 0 or 1 that they cannot be whole rolls of dice with more values.
pub fn are_surely_marks(columns: &[&Column], dice: &CheckedDice) -> bool {
    let cells: usize = columns.iter().map(|column| column.cells.len()).sum();
    let could_be_rolls = dice.values() <= 2 || dice.chances[0].0 < 0;
    !could_be_rolls && columns.len() > 1 && cells >= 12 && columns.iter().all(|c| c.holds_marks())
}
