//! Telling a tally from a table of single rolls.

use super::{Reading, Rolls, unclear};
use crate::error::{Error, Result};
use crate::log::cells::{self, Separator, is_numeric};
use crate::log::role::Role;

impl Reading<'_> {
    fn holds_counts(&self, column: usize) -> bool {
        self.head.mostly(column, |cell| cells::count(cell).is_some())
    }

    /// The column with a name such as `count`. Numbers go before tally marks.
    fn named_count(&self, value: Option<usize>) -> Result<Option<usize>> {
        let mut named = self.with_role(Role::Count);
        named.retain(|&column| Some(column) != value);
        let numeric: Vec<_> = named.iter().copied().filter(|&at| self.holds_counts(at)).collect();
        if numeric.len() > 1 {
            return Err(unclear(
                format!(
                    "a tally's counts could be in any of columns {}",
                    self.head.labels(&numeric)
                ),
                "name one with --count, or give --layout table for one roll a row",
            ));
        }
        Ok(numeric.first().or(named.first()).copied())
    }

    pub(super) fn is_plainly_tally(&self, value: usize, count: usize, by: Option<usize>) -> bool {
        let is_large = |cell| cells::count(cell) > Some(self.dice.max_value().into());
        self.head.is_distinct(value, by)
            && self.holds_rolls(value)
            && !self.head.counts_up(count)
            && self.head.cells(count).any(is_large)
    }

    /// The first row lists the dice's values, as it does in a tally that runs across the page.
    pub(super) fn starts_with_the_values(&self) -> bool {
        let values = self.dice.outcomes().iter().map(|outcome| u64::from(outcome.value));
        let numbers = self.head.rows[0].iter().filter_map(|cell| cells::whole(cell));
        values.len() > 2 && numbers.eq(values)
    }

    /// A tally found unaided, unless commas may have cut counts such as `2,500` in two.
    fn found_tally(&self, value: usize, count: usize) -> Result<Rolls> {
        let head = self.head;
        let is_group = |cell: &str| cell.len() == 3 && cell.bytes().all(|b| b.is_ascii_digit());
        let groups = head.cells(count + 1).filter(|cell| is_group(cell)).count();
        let is_patchy = groups > 0 && head.cells(count + 1).count() < head.cells(count).count();
        if is_patchy && head.separator == Separator::Each(',') {
            return Err(unclear(
                format!(
                    "column {} could hold the ends of counts such as 2,500",
                    head.label(count + 1)
                ),
                &format!(
                    "write the counts without commas, or give --count {} if they have none",
                    count + 1
                ),
            ));
        }
        Ok(Rolls::Tally { value, count })
    }

    /// A column that could say how often each value came up, as `12 times`, `25%` or `IIII` do.
    fn could_say_how_often(&self, column: usize, value: usize, by: Option<usize>) -> bool {
        let head = self.head;
        let has_digits = |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit());
        ![Some(value), by].contains(&Some(column))
            && !matches!(head.role(column), Some(Role::Order | Role::Player))
            && !head.counts_up(column)
            && head.cells(column).count() * 2 > head.rows.len()
            && (head.is_distinct(value, None) || head.mostly(column, has_digits))
    }

    /// Whether the rows with `value` are single rolls, or a tally with its counts beside it.
    pub(super) fn column_or_tally(&self, value: usize, by: Option<usize>) -> Result<Rolls> {
        let head = self.head;
        let is_distinct = head.is_distinct(value, by);
        let is_long_enough = head.rows.len() >= self.dice.outcomes().len().clamp(2, 3);
        let mut others = self.figures(by);
        others.retain(|&column| column != value && !head.counts_up(column));
        let numeric = others.iter().copied().find(|&column| self.holds_counts(column));
        let count = match (self.named_count(Some(value))?, numeric) {
            (Some(named), Some(count)) if !self.holds_counts(named) => Some(count),
            (Some(count), _) => match (is_distinct, head.counts_up(count)) {
                (true, false) => return self.found_tally(value, count),
                (false, true) => None,
                _ => Some(count),
            },
            _ if !is_distinct || !is_long_enough => None,
            (None, Some(count)) if others.len() == 1 && self.is_plainly_tally(value, count, by) => {
                return Ok(Rolls::Tally { value, count });
            }
            (None, _) => numeric
                .or(others.first().copied())
                .or_else(|| (0..head.width()).find(|&at| self.could_say_how_often(at, value, by))),
        };
        count.map_or(Ok(Rolls::Columns(vec![value])), |count| Err(self.table_or_tally(count)))
    }

    fn table_or_tally(&self, count: usize) -> Error {
        let label = self.head.label(count);
        let for_a_tally = if self.holds_counts(count) {
            format!(", or --count {} for a tally", count + 1)
        } else {
            "; for a tally, write each count as a plain whole number".to_owned()
        };
        unclear(
            format!("each row could be one roll, or a tally with its count in column {label}"),
            &format!("give --layout table for one roll a row{for_a_tally}"),
        )
    }

    /// The user has said that this is a tally.
    pub(super) fn tally(&self, value: Option<usize>, by: Option<usize>) -> Result<Rolls> {
        let head = self.head;
        let numbers = head.columns(|at| head.mostly(at, is_numeric) && Some(at) != by);
        let count = self.named_count(value)?;
        let value = value.or(self.roll_column(by, count).ok()).or(numbers.first().copied());
        let others: Vec<_> = numbers.iter().filter(|&&at| Some(at) != value).collect();
        match (value, count.filter(|&at| Some(at) != value), &others[..]) {
            (Some(value), Some(count), _) | (Some(value), None, &[&count]) => {
                Ok(Rolls::Tally { value, count })
            }
            _ => Err(unclear(
                "it is not clear which columns hold the tally's values and counts".into(),
                "name them with --column and --count",
            )),
        }
    }
}
