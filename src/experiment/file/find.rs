//! The `[find]` table: what a search is to look for.

use super::document::{Field, Node};
use crate::error::Result;
use crate::experiment::wish::{Aim, MAX_EFFORT, MAX_KEEP, Requirement, Wish};
use crate::options::{fold_key, unknown, value};

const AIMS: [&str; 5] = ["maximise", "minimise", "nearest", "maximize", "minimize"];
const MAX_REQUIREMENTS: usize = 20;
const AIM_EXAMPLE: &str =
    "maximise = \"MEASURE\", minimise = \"MEASURE\", or nearest = { MEASURE = 0.5 }";
const REQUIRE_EXAMPLE: &str =
    "write require = { rolls_p95 = { max = 80 }, first_win_rate = { min = 0.5 } }";

pub fn read(find: &Field) -> Result<Wish> {
    let fields = table(&find.node, &format!("write [find], and under it {AIM_EXAMPLE}"))?;
    let mut aims = fields.iter().filter(|field| AIMS.contains(&field.key.as_str()));
    let known = ["maximise", "minimise", "nearest", "require", "keep", "effort"];
    if let Some(field) = fields.iter().find(|it| ![&known[..], &AIMS].concat().contains(&&*it.key))
    {
        return Err(field.place.blame(unknown("key of [find]", &field.name, known)));
    }
    let mut wish = match (aims.next(), aims.next()) {
        (Some(aim), None) => objective(aim)?,
        (None, _) => {
            return Err(find.place.refuse("[find] has no objective", format!("add {AIM_EXAMPLE}")));
        }
        (_, Some(second)) => {
            let fix = "keep one, and give the other measure a limit in `require`";
            return Err(second.place.refuse("a search has one objective", fix));
        }
    };
    for Field { key, node, .. } in fields {
        let blame = |error| node.place.blame(error);
        match key.as_str() {
            "keep" => wish.keep = value::whole(node.text()?, 1..=MAX_KEEP).map_err(blame)?,
            "effort" => {
                wish.effort = value::number(node.text()?, 0.01..=MAX_EFFORT).map_err(blame)?
            }
            "require" => {
                for field in table(node, REQUIRE_EXAMPLE)? {
                    if wish.require.len() == MAX_REQUIREMENTS {
                        let fix = format!("give at most {MAX_REQUIREMENTS}");
                        return Err(field.place.refuse("there are too many requirements", fix));
                    }
                    let requirement = requirement(field)?;
                    wish.places.insert(requirement.measure.clone(), field.place.clone());
                    wish.require.push(requirement);
                }
            }
            _ => {}
        }
    }
    Ok(wish)
}

fn table<'a>(node: &'a Node, fix: &str) -> Result<&'a [Field]> {
    node.fields().ok_or_else(|| node.place.refuse("this is not a table", fix))
}

fn objective(Field { key, node, .. }: &Field) -> Result<Wish> {
    let (measure, place, aim) = match key.as_str() {
        "nearest" => {
            let fix = "name one measure and its target, as in nearest = { a_win_rate = 0.5 }";
            let [field] = table(node, fix)? else {
                return Err(node.place.refuse("a search has one objective", fix));
            };
            (field.key.clone(), &field.place, Aim::Nearest(number(&field.node)?))
        }
        _ => {
            let aim = if key.starts_with("max") { Aim::Maximise } else { Aim::Minimise };
            (fold_key(node.text()?), &node.place, aim)
        }
    };
    let mut wish = Wish::new(&measure, aim);
    wish.places.insert(measure, place.clone());
    Ok(wish)
}

fn requirement(field: &Field) -> Result<Requirement> {
    let (mut min, mut max) = (None, None);
    for Field { key, place, node, .. } in table(&field.node, REQUIRE_EXAMPLE)? {
        match key.as_str() {
            "min" => min = Some(number(node)?),
            "max" => max = Some(number(node)?),
            _ => return Err(place.blame(unknown("limit", key, ["min", "max"]))),
        }
    }
    match (min, max) {
        (None, None) => Err(field.place.refuse("this requirement has no limit", REQUIRE_EXAMPLE)),
        (Some(min), Some(max)) if min > max => {
            Err(field.place.refuse("`min` is above `max`, so nothing can meet this", "swap them"))
        }
        _ => Ok(Requirement { measure: field.key.clone(), min, max }),
    }
}

/// A number, or a percentage such as `"51%"`.
fn number(node: &Node) -> Result<f64> {
    let text = node.text()?.trim();
    let number = match text.ends_with('%') {
        true => value::Fraction::parse(text).map(value::Fraction::as_f64),
        false => value::number(text, -1e12..=1e12),
    };
    number.map_err(|error| node.place.blame(error))
}
