//! Where a line has its rolls, and the flags that say so.

use std::ops::RangeInclusive;

use super::flags::{Flags, spell};

/// Where a line has its rolls. Where they are unbroken, each letter of a cell is a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    List {
        is_unbroken: bool,
    },
    /// A roll in each of these columns and, if they are open, in every one after them.
    Rolls {
        columns: Vec<usize>,
        is_open: bool,
        is_unbroken: bool,
    },
    /// A column for each die, or one column with a letter for each.
    Dice(Vec<usize>),
    /// Pairs of a column of values and a column of counts.
    Tally(Vec<(usize, usize)>),
    /// Columns of counts, each with the values that it counts.
    Across(Vec<(usize, RangeInclusive<i64>)>),
}

impl Layout {
    /// The columns that are read.
    pub fn columns(&self) -> Vec<usize> {
        match self {
            Self::List { .. } => Vec::new(),
            Self::Rolls { columns, .. } | Self::Dice(columns) => columns.clone(),
            Self::Tally(pairs) => pairs.iter().flat_map(|&(value, count)| [value, count]).collect(),
            Self::Across(columns) => columns.iter().map(|column| column.0).collect(),
        }
    }

    /// A tally's columns of counts.
    pub fn counts(&self) -> Vec<usize> {
        match self {
            Self::Tally(pairs) => pairs.iter().map(|pair| pair.1).collect(),
            Self::Across(_) => self.columns(),
            _ => Vec::new(),
        }
    }

    pub fn is_tally(&self) -> bool {
        matches!(self, Self::Tally(_) | Self::Across(_))
    }

    /// The flags that ask for this layout, less those that were `given`.
    pub fn flags(&self, given: &Flags) -> String {
        let (shape, columns, counts) = match self {
            Self::List { is_unbroken } => {
                (if *is_unbroken { "digits" } else { "list" }, String::new(), String::new())
            }
            Self::Rolls { columns, is_open, is_unbroken } => {
                let mut spelled = spell(columns);
                if *is_open {
                    let run = columns.chunk_by(|a, b| a + 1 == *b).next_back().unwrap_or_default();
                    let before = spell(&columns[..columns.len() - run.len()]);
                    spelled = format!("{before},{}-", run[0] + 1).trim_start_matches(',').into();
                }
                (if *is_unbroken { "digits" } else { "table" }, spelled, String::new())
            }
            Self::Dice(columns) => ("dice", spell(columns), String::new()),
            Self::Tally(pairs) => {
                let (mut values, counts): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
                values.dedup();
                ("tally", spell(&values), spell(&counts))
            }
            Self::Across(_) => ("across", String::new(), spell(&self.columns())),
        };
        let flags = [
            ("--layout", shape, given.shape.is_none()),
            ("--column", &columns, given.columns.is_empty()),
            ("--count", &counts, given.counts.is_empty()),
        ];
        let needed = flags.iter().filter(|(_, value, is_new)| *is_new && !value.is_empty());
        needed.map(|(flag, value, _)| format!("{flag} {value}")).collect::<Vec<_>>().join(" ")
    }
}
