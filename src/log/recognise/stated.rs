//! The readings that the user's flags allow.

use super::{Evidence, Offer, across, digits, each_die, places_of, rolls, tally};
use crate::error::{Error, Result};
use crate::log::column::{Column, Share};
use crate::log::flags::{Shape, Stated};
use crate::log::layout::Layout;
use crate::log::name::Role;

/// `None` if the flags say nothing about where the rolls are.
pub fn offers(evidence: &Evidence) -> Result<Option<Vec<Offer>>> {
    let Stated { shape, columns, counts, is_open, by, filters } = &evidence.stated;
    let named: Vec<_> = columns.iter().map(|&at| &evidence.columns[at]).collect();
    let sure = |layout| vec![Offer::sure(layout)];
    let as_rolls =
        Layout::Rolls { columns: columns.clone(), is_open: *is_open, is_unbroken: false };
    let runs_across = columns.is_empty() && across::headed_by_values(evidence).len() > 1;
    Ok(Some(match (shape, &named[..], &counts[..]) {
        (None, [], []) => return Ok(None),
        (Some(Shape::List), [], []) if by.flatten().is_some() || !filters.is_empty() => {
            let fix = "leave out --by and --where, or name the column of rolls with --column";
            return Err(Error::input("a plain list has no columns to choose by").with_fix(fix));
        }
        (Some(Shape::List), [], []) => sure(Layout::List { is_unbroken: false }),
        (Some(Shape::Digits), _, []) if !digits::can_be_unbroken(evidence) => {
            let cause = format!("a roll of `{}` is not always one digit", evidence.dice);
            return Err(
                Error::input(cause).with_fix("put spaces between rolls; leave out --layout")
            );
        }
        (Some(Shape::Digits), [], []) if !evidence.is_bare && evidence.figures().is_empty() => {
            Vec::new()
        }
        (Some(Shape::Digits), [], []) => sure(digits::layout(evidence, &evidence.figures())),
        (Some(Shape::Digits), _, []) => sure(digits::layout(evidence, &named)),
        (Some(Shape::Table), [], []) => rolls::offers(evidence),
        (Some(Shape::Table), _, []) => sure(as_rolls),
        (Some(Shape::Dice), [], []) => sure(Layout::Dice(places_of(&each_die::columns(evidence)))),
        (Some(Shape::Dice), _, []) => sure(Layout::Dice(columns.clone())),
        (Some(Shape::Across), [], _) => across::offers(evidence),
        (Some(Shape::Tally) | None, [], _) if runs_across => across::offers(evidence),
        (Some(Shape::Tally), [] | [_], []) => tally::offers(evidence),
        (Some(Shape::Tally) | None, [] | [_], [_, ..]) => {
            // Tallies side by side may each have a column of values, under the same name.
            let pair = |value: &Column, count: usize| {
                let is_twin = |other: &&Column| {
                    columns.is_empty()
                        && !other.name.is_blank()
                        && other.heading.text == value.heading.text
                };
                (evidence.columns[..count].iter().rfind(is_twin).unwrap_or(value).at, count)
            };
            let pairs = |value| counts.iter().map(|&count| pair(value, count)).collect();
            tally::values(evidence).map_or(Vec::new(), |value| sure(Layout::Tally(pairs(value))))
        }
        (Some(Shape::Tally) | None, ..) if columns.len() == counts.len() => {
            sure(Layout::Tally(columns.iter().copied().zip(counts.iter().copied()).collect()))
        }
        (None, [only], []) if !is_open => {
            [rolls::alone(evidence, only)].into_iter().chain(tally::offers(evidence)).collect()
        }
        (None, _, []) => dice_or_rolls(evidence, &named, as_rolls),
        _ => {
            return Err(Error::input("--layout, --column and --count do not agree").with_fix(
                "a list takes no column, a table one or more, dice one for each die, and a tally \
                 one column of values, or one for each column in --count",
            ));
        }
    }))
}

/// Several columns are one die each, or each hold whole rolls.
fn dice_or_rolls(evidence: &Evidence, columns: &[&Column], as_rolls: Layout) -> Vec<Offer> {
    let (dice, as_dice) = (evidence.dice, Layout::Dice(places_of(columns)));
    let all = |test: &dyn Fn(&Column) -> bool| columns.iter().all(|column| test(column));
    let are_faces = columns.len() == dice.count && all(&|c| each_die::holds_faces(evidence, c));
    let is_like_a_die = |column: &Column| {
        column.is(Role::Die) || column.share(|cell| cell.is_mark()) >= Share::Most
    };
    let is_one_throw = are_faces && (all(&|c| c.is(Role::Die)) || !all(&|c| c.rolls == Share::All));
    if is_one_throw || (dice.has_marks() && dice.count > 1 && all(&|c| c.holds_marks())) {
        vec![Offer::sure(as_dice)]
    } else if are_faces || (dice.has_marks() && dice.count == columns.len() && all(&is_like_a_die))
    {
        let doubt = format!("{} could be one die each", evidence.labels(&places_of(columns)));
        [as_dice, as_rolls].map(|layout| Offer { layout, doubt: Some(doubt.clone()) }).into()
    } else {
        vec![Offer::sure(as_rolls)]
    }
}
