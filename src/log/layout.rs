//! Which cells of a log hold the rolls. Where two readings are likely, the user is asked.

mod columns;
mod tally;

use super::cells::{self, Separator, is_numeric};
use super::head::Head;
use super::role::Role;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::rules::dice::Dice;

/// The layouts that a user can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    List,
    Table,
    Dice,
    Tally,
}

pub const SHAPES: [(&str, Shape); 4] = [
    ("list", Shape::List),
    ("table", Shape::Table),
    ("dice", Shape::Dice),
    ("tally", Shape::Tally),
];

/// What the user says about a log. Columns are names, or numbers from 1.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub shape: Option<Shape>,
    pub columns: Vec<String>,
    pub count: Option<String>,
    pub by: Option<String>,
    pub skip_invalid: bool,
    /// Is told how the log was read.
    pub monitor: Monitor,
}

/// Where a line has its rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rolls {
    Everywhere,
    /// One roll in each of these columns.
    Columns(Vec<usize>),
    /// A column of 0 and 1 for each die.
    Marks(Vec<usize>),
    Tally {
        value: usize,
        count: usize,
    },
}

pub struct Layout {
    pub separator: Separator,
    pub rolls: Rolls,
    pub by: Option<usize>,
    /// The header's cells; empty if there is none.
    pub names: Vec<String>,
    /// The cells of a row. More would mean that the columns have slipped.
    pub width: usize,
    /// How the log is read, for the user to check.
    pub description: String,
}

/// Works out a [`Layout`].
struct Reading<'a> {
    head: &'a Head<'a>,
    dice: &'a Dice,
    options: &'a Options,
}

impl Layout {
    pub fn choose(head: &Head, dice: &Dice, options: &Options) -> Result<Self> {
        let reading = Reading { head, dice, options };
        let by = reading.by()?;
        let rolls = reading.rolls(by)?;
        if rolls == Rolls::Everywhere && by.is_some() {
            return Err(Error::input("a plain list of rolls has no column of players")
                .with_fix("leave out --by, or name the column of rolls with --column"));
        }
        let mut description = match &rolls {
            Rolls::Everywhere => "every number as one roll".to_owned(),
            Rolls::Columns(columns) => {
                let plural = if columns.len() > 1 { "s" } else { "" };
                format!("column{plural} {} as the rolls", head.labels(columns))
            }
            Rolls::Marks(dice) => format!("columns {} as one die each", head.labels(dice)),
            &Rolls::Tally { value, count } => {
                format!(
                    "a tally, with values in column {} and counts in column {}",
                    head.label(value),
                    head.label(count)
                )
            }
        };
        description.extend(by.map(|by| format!(", and column {} as the players", head.label(by))));
        let is_relisted = options.shape == Some(Shape::List);
        let separator = if is_relisted { head.as_list().separator } else { head.separator };
        let names: Vec<_> = head.names.iter().map(|&name| name.to_owned()).collect();
        let mut width = if names.is_empty() { head.usual_width() } else { names.len() };
        // One name may stand over several columns of rolls.
        if let Rolls::Columns(columns) = &rolls
            && columns.len() > 1
        {
            width = columns.iter().fold(width, |width, column| width.max(column + 1));
        }
        Ok(Self { separator, rolls, by, names, width, description })
    }
}

impl Dice {
    /// The number of dice, if each lands marked or unmarked.
    fn binary_count(&self) -> Option<usize> {
        (self.definition().name == "binary").then(|| self.faces.len() - 1)
    }

    pub(super) fn can_show(&self, value: u64) -> bool {
        self.outcomes().iter().any(|outcome| u64::from(outcome.value) == value)
    }
}

fn unclear(cause: String, fix: &str) -> Error {
    Error::input(cause).with_fix(fix)
}

impl Reading<'_> {
    fn is_roll(&self, cell: &str) -> bool {
        cells::whole(cell).is_some_and(|value| self.dice.can_show(value))
    }

    fn holds_rolls(&self, column: usize) -> bool {
        self.head.mostly(column, |cell| self.is_roll(cell))
    }

    fn holds_marks(&self, column: usize) -> bool {
        self.head.nearly_all(column, |cell| cells::mark(cell).is_some())
    }

    fn with_role(&self, role: Role) -> Vec<usize> {
        self.head.columns(|column| self.head.role(column) == Some(role))
    }

    /// The columns of numbers that do not just keep order or name the player. Rolls may be sorted.
    fn figures(&self, by: Option<usize>) -> Vec<usize> {
        let head = self.head;
        head.columns(|column| {
            head.mostly(column, is_numeric)
                && Some(column) != by
                && !matches!(head.role(column), Some(Role::Order | Role::Player))
                && (!head.never_falls(column) || self.holds_rolls(column))
        })
    }

    fn by(&self) -> Result<Option<usize>> {
        let head = self.head;
        match self.options.by.as_deref() {
            Some(name) if name.eq_ignore_ascii_case("none") => return Ok(None),
            Some(name) => return head.find(name).map(Some).map_err(|error| error.about("--by")),
            None if self.options.shape == Some(Shape::List) => return Ok(None),
            None => {}
        }
        let mut players = self.with_role(Role::Player);
        players.retain(|&column| head.cells(column).next().is_some());
        if head.names.is_empty() && !head.is_all_numbers() {
            let is_name = |cell: &str| cell.starts_with(char::is_alphabetic) && !is_numeric(cell);
            players = head.columns(|column| head.mostly(column, is_name));
        }
        if players.len() > 1 {
            let labels = head.labels(&players);
            self.options
                .monitor
                .note(format_args!("to test each player, give --by one of columns {labels}"));
        }
        Ok(players.first().copied().filter(|_| players.len() == 1))
    }

    fn rolls(&self, by: Option<usize>) -> Result<Rolls> {
        let Options { columns, count, shape, .. } = self.options;
        let find = |flag, name: &String| self.head.find(name).map_err(|error| error.about(flag));
        let columns: Vec<_> =
            columns.iter().map(|name| find("--column", name)).collect::<Result<_>>()?;
        let count = count.as_ref().map(|name| find("--count", name)).transpose()?;
        if let Some(twice) = first_repeat(columns.iter().chain(&count).chain(&by)) {
            return Err(unclear(
                format!("column {} has two jobs", self.head.label(twice)),
                "give --column, --count and --by different columns, or give --by none",
            ));
        }
        let value = || columns.first().map_or_else(|| self.roll_column(by, count), |&at| Ok(at));
        match (shape, columns.len(), count) {
            (Some(Shape::List), 0, None) => Ok(Rolls::Everywhere),
            (Some(Shape::Table), 0, None) => match self.series(by)? {
                Some(series) => Ok(Rolls::Columns(series)),
                None => Ok(Rolls::Columns(vec![value()?])),
            },
            (Some(Shape::Table), _, None) => Ok(Rolls::Columns(columns)),
            (None, 2.., None) => self.marks_or_rolls(columns),
            (Some(Shape::Dice), 0, None) => self.marks(self.mark_columns(by)),
            (Some(Shape::Dice), _, None) => self.marks(columns),
            (Some(Shape::Tally) | None, 0 | 1, Some(count)) => {
                Ok(Rolls::Tally { value: value()?, count })
            }
            (Some(Shape::Tally), 0 | 1, None) => self.tally(columns.first().copied(), by),
            (None, 1, None) => self.column_or_tally(columns[0], by),
            (None, 0, None)
                if self.head.names.is_empty() && by.is_none() && self.head.is_all_numbers() =>
            {
                self.bare_numbers()
            }
            (None, 0, None) => self.table(by),
            _ => Err(unclear(
                "--layout, --column and --count do not agree".into(),
                "a list takes no column, a table one or more, a tally one and --count, and dice one for each die",
            )),
        }
    }

    fn mark_columns(&self, by: Option<usize>) -> Vec<usize> {
        let mut columns = self.with_role(Role::Die);
        if columns.len() < 2 {
            columns = self.figures(by);
        }
        columns.retain(|&column| self.holds_marks(column));
        columns
    }

    fn marks(&self, columns: Vec<usize>) -> Result<Rolls> {
        let (dice, found) = (self.dice, columns.len());
        match dice.binary_count() {
            Some(count) if count == found => Ok(Rolls::Marks(columns)),
            Some(count) => Err(unclear(
                format!("`{dice}` is {count} dice, but the columns of 0 and 1 number {found}"),
                "name the dice that were thrown, as in `urlab dice three-binary --log FILE`, or each die's column, as in --column d1,d2,d3,d4; if each cell is a whole roll, give --layout table and their columns",
            )),
            None => Err(unclear(
                format!("the log has a column for each die, but `{dice}` is not dice with marks"),
                "name the dice that were thrown; if each cell is a whole roll, give --layout table and --column",
            )),
        }
    }

    /// A table about which the user has said nothing.
    fn table(&self, by: Option<usize>) -> Result<Rolls> {
        let head = self.head;
        if head.names.is_empty() && self.starts_with_the_values() {
            return Err(unclear(
                "the first line lists the dice's values, so the lines below could be counts".into(),
                "write a tally as two columns, value and count; if they are rolls, give --layout table and their columns, as in --column 2,3,4",
            ));
        }
        if let Some(series) = self.series(by)? {
            let could_be_dice = series.iter().all(|&column| self.holds_marks(column))
                && self.dice.binary_count() == Some(series.len());
            return if could_be_dice {
                Err(self.dice_or_rolls(&series))
            } else {
                Ok(Rolls::Columns(series))
            };
        }
        let marks = self.mark_columns(by);
        let figures = self.figures(by);
        // A line of words over numbers that all look alike may be a title, and the numbers a list.
        if matches!(head.separator, Separator::Runs { .. })
            && head.width() > 1
            && figures.len() == head.width()
            && marks.len() < figures.len()
            && figures.iter().all(|&at| head.nearly_all(at, |cell| self.is_roll(cell)))
            && self.with_role(Role::Count).is_empty()
        {
            return Err(self.which_column(&figures));
        }
        let is_named = |role| {
            self.with_role(role).iter().any(|at| !marks.contains(at) && !head.counts_up(*at))
        };
        let has_all_dice = Some(marks.len()) == self.dice.binary_count() && marks.len() > 1;
        if (has_all_dice || marks.len() > 1 && marks == figures) && !is_named(Role::Roll) {
            return self.marks(marks);
        }
        match (self.roll_column(by, None), &figures[..]) {
            (Ok(column), _) => self.column_or_tally(column, by),
            (Err(_), &[value, count]) if self.is_plainly_tally(value, count, by) => {
                Ok(Rolls::Tally { value, count })
            }
            (Err(error), _) => Err(error),
        }
    }

    /// Numbers with no header. They are a list unless their columns look like something else.
    fn bare_numbers(&self) -> Result<Rolls> {
        let head = self.head;
        let (rows, width) = (head.rows.len(), head.usual_width());
        let is_grid = head.rows.iter().filter(|row| row.len() == width).count() * 5 >= rows * 4;
        if width < 2 || rows < 2 || !is_grid {
            return Ok(Rolls::Everywhere);
        }
        let columns: Vec<_> = (0..width).collect();
        let marks = columns.iter().filter(|&&at| self.holds_marks(at)).count();
        let has_marks = self.dice.max_value() > 1 && marks >= 2 && marks * rows >= 12;
        let is_ordered = |&at: &usize| head.never_falls(at) || (head.counts_up(at) && rows > 3);
        if width == 2 && self.is_plainly_tally(0, 1, None) {
            Ok(Rolls::Tally { value: 0, count: 1 })
        } else if has_marks && marks == width && Some(width) == self.dice.binary_count() {
            Ok(Rolls::Marks(columns))
        } else if self.starts_with_the_values() {
            Err(unclear(
                "the first line lists the dice's values, so the lines below could be counts".into(),
                "write a tally as two columns, value and count; if every number is a roll, give --layout list",
            ))
        } else if width == 2
            || (has_marks && marks + 2 >= width)
            || (marks == width && Some(width) == self.dice.binary_count())
            || columns.iter().take(3).any(is_ordered)
        {
            Err(unclear(
                format!(
                    "{width} columns of numbers with no header can be read in more than one way"
                ),
                "give --layout list if every number is a roll, --column N for one column of rolls, --layout dice for a 0 or 1 for each die, or --layout tally for values and counts",
            ))
        } else {
            Ok(Rolls::Everywhere)
        }
    }
}

fn first_repeat<'a>(mut columns: impl Iterator<Item = &'a usize>) -> Option<usize> {
    let mut seen = std::collections::HashSet::new();
    columns.find(|&column| !seen.insert(column)).copied()
}
