//! The `[sweep]` table: keys with a list or a range of values.

use std::collections::HashSet;

use super::definitions::{option_key, option_text};
use super::document::{Field, Node};
use crate::agent::{AGENTS, BuiltIn};
use crate::error::Result;
use crate::experiment::design::MAX_MATCHUPS;
use crate::experiment::design::{Axis, Form, tidy};
use crate::experiment::place::Place;
use crate::options::{fold_name, unknown, value};

const MAX_AXES: usize = 32;
const MAX_CHOSEN: usize = 16;
const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];
/// Ranges are counted in whole billionths, so that 0.1 three times is 0.3.
const PARTS: f64 = 1e9;

/// In a search, a range with no `step` holds fractions too, if its key takes them.
pub fn read(sweep: &Field, is_search: bool) -> Result<Vec<Axis>> {
    let fields = sweep.node.fields().ok_or_else(|| {
        let fix = "write [sweep], and under it lines such as pieces = [3, 5, 7]";
        sweep.place.refuse("`sweep` is not a table", fix)
    })?;
    let mut axes = Vec::new();
    let mut add = |target: Option<&Field>, field: &Field| {
        if axes.len() == MAX_AXES {
            let fix = format!("sweep at most {MAX_AXES}");
            return Err(field.place.refuse("too many keys are swept", fix));
        }
        axes.push(axis(target, field, is_search)?);
        Ok(())
    };
    for field in fields {
        match field.node.fields().filter(|inner| !is_range(inner) && chosen(inner).is_none()) {
            Some(aimed) => aimed.iter().try_for_each(|inner| add(Some(field), inner))?,
            None => add(None, field)?,
        }
    }
    Ok(axes)
}

fn is_range(fields: &[Field]) -> bool {
    fields.is_empty() || fields.iter().any(|field| RANGE_KEYS.contains(&field.key.as_str()))
}

/// The count in `{ choose = 3 }`.
fn chosen(fields: &[Field]) -> Option<&Node> {
    let [field] = fields else { return None };
    (field.key == "choose").then_some(&field.node)
}

fn axis(target: Option<&Field>, field: &Field, is_search: bool) -> Result<Axis> {
    let key = option_key(&field.key);
    let target = target.map(|target| fold_name(&target.name));
    let place = field.place.clone();
    let axis = Axis { target, key: key.to_owned(), place, values: Vec::new(), form: Form::List };
    if let Some(node) = field.node.fields().and_then(chosen) {
        let count = value::whole(node.text()?, 1..=MAX_CHOSEN).map_err(|e| node.place.blame(e))?;
        return Ok(Axis { form: Form::Choose(count), ..axis });
    }
    let is_real = AGENTS.iter().flat_map(BuiltIn::keys).any(|it| it.name == key && it.is_real);
    let (mut values, mut seen, mut form) = (Vec::new(), HashSet::new(), Form::List);
    for item in field.node.items() {
        let range = range(item, is_search && is_real)?;
        if range.is_some() && field.node.items().len() == 1 {
            form = Form::Range;
        }
        for text in range.map_or_else(|| option_text(key, item).map(|one| vec![one]), Ok)? {
            if !seen.insert(tidy(key, &text)) {
                return Err(item.place.refuse(format!("`{text}` is swept twice"), "keep one"));
            }
            values.push((text, item.place.clone()));
        }
        refuse_too_many(values.len() as i64, &field.place)?;
    }
    if values.is_empty() {
        let fix = "list some, as in [3, 5, 7], or give a range, as in \"1..7\"";
        return Err(field.node.place.refuse(format!("`{key}` is swept over no values"), fix));
    }
    Ok(Axis { values, form, ..axis })
}

fn refuse_too_many(values: i64, place: &Place) -> Result<()> {
    if values > MAX_MATCHUPS as i64 {
        let fix = format!("an experiment has at most {MAX_MATCHUPS} matchups; take larger steps");
        return Err(place.refuse(format!("{values} values are too many to sweep"), fix));
    }
    Ok(())
}

fn billionths(text: &str) -> Result<i64> {
    let whole = value::whole(text, 0..=PARTS as u32).map(f64::from);
    Ok((whole.or_else(|_| value::number(text, -PARTS..=PARTS))? * PARTS).round() as i64)
}

/// The power of ten that divides a range into 100 to 999 steps.
fn fine_step(width: i64) -> i64 {
    10_i64.pow(width.max(100).ilog10() - 2)
}

/// The values of `"1..7"` or `{ from = 0, to = 1, step = 0.1 }`, or `None` for anything else.
fn range(node: &Node, is_fine: bool) -> Result<Option<Vec<String>>> {
    let mut parts = [None; 3];
    if let Some(fields) = node.fields().filter(|fields| is_range(fields)) {
        for Field { key, place, node, .. } in fields {
            let part = RANGE_KEYS.iter().position(|known| known == key);
            let part = part.ok_or_else(|| place.blame(unknown("key", key, RANGE_KEYS)))?;
            parts[part] = Some(billionths(node.text()?).map_err(|error| node.place.blame(error))?);
        }
    } else if let Some((from, to)) = node.text().ok().and_then(|text| text.split_once(".."))
        && let (Ok(from), Ok(to)) = (billionths(from), billionths(to.trim_start_matches('=')))
    {
        parts = [Some(from), Some(to), None];
    } else {
        return Ok(None);
    }
    let refuse = |cause| node.place.refuse(cause, "write { from = 0, to = 0.5, step = 0.1 }, say");
    let [Some(from), Some(to), step] = parts else {
        return Err(refuse("a range needs `from` and `to`"));
    };
    let step = match step {
        Some(step) => step,
        None if is_fine && node.fields().is_some() => fine_step(to - from),
        None if (to - from) % PARTS as i64 == 0 => PARTS as i64,
        None => return Err(refuse("this range needs a `step`")),
    };
    if step <= 0 || to < from {
        return Err(refuse("a range must rise, by a `step` above 0"));
    }
    let count = (to - from) / step + 1;
    refuse_too_many(count, &node.place)?;
    Ok(Some((0..count).map(|n| ((from + n * step) as f64 / PARTS).to_string()).collect()))
}
