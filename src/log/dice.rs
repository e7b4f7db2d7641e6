//! The dice that can be checked: those of the games, and the usual ones such as `d20` or `2d6`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::cell::{Cell, Kind, is_digits, parts};
use super::name::key;
use crate::error::{Error, Result};
use crate::options::value::{self, Fraction};
use crate::options::{Spec, unknown};
use crate::rules::dice::{Dice, MAX_ROLL};

const MAX_VALUES: usize = 1_000;
const MAX_DICE: usize = 100;
const MAX_FACE: i32 = 1_000_000;
const USUAL_NAMES: [&str; 6] = ["d6", "d20", "2d6", "d%", "dF", "coin"];

/// Values in rising order, with their chances.
pub type Chances = Vec<(i32, f64)>;

/// Dice with a table of chances. Unlike a game's [`Dice`], they may show any whole numbers.
#[derive(Clone, Debug)]
pub struct CheckedDice {
    name: String,
    pub(super) chances: Chances,
    /// A roll is the sum of `count` throws of this die.
    pub(super) die: Chances,
    pub(super) count: usize,
    /// Dice that a game can use are thrown by the games' own code.
    pub(super) of_game: Option<Dice>,
    /// What a log's words stand for, by their [`key`].
    sides: BTreeMap<String, i64>,
}

impl From<&Dice> for CheckedDice {
    fn from(dice: &Dice) -> Self {
        let chances: Chances = dice.outcomes().iter().map(|o| (o.value.into(), o.chance)).collect();
        let (die, count) = match dice.definition().name.as_str() {
            "binary" => (even(0..=1), dice.faces.len() - 1),
            _ => (chances.clone(), 1),
        };
        let of_game = Some(dice.clone());
        Self { name: dice.to_string(), chances, die, count, of_game, sides: BTreeMap::new() }
    }
}

fn even(faces: RangeInclusive<i32>) -> Chances {
    let chance = 1.0 / faces.clone().count() as f64;
    faces.map(|face| (face, chance)).collect()
}

impl CheckedDice {
    fn sum_of(name: String, count: usize, die: Chances) -> Self {
        let mut chances = vec![(0, 1.0)];
        for _ in 0..count {
            let mut sums = BTreeMap::new();
            for (sum, so_far) in chances {
                for (face, chance) in &die {
                    *sums.entry(sum + face).or_default() += so_far * chance;
                }
            }
            chances = sums.into_iter().collect();
        }
        Self { name, chances, die, count, of_game: None, sides: BTreeMap::new() }
    }

    /// `dN`, `NdM`, `d%`, `dF` or `coin`. `None` if the name has none of these forms.
    pub(super) fn usual(name: &str) -> Option<Result<Self>> {
        let name = name.trim().to_ascii_lowercase();
        if name == "coin" {
            return Some(Ok(Self::sum_of(name, 1, even(0..=1))));
        }
        let number =
            |text: &str| is_digits(text).then(|| text.parse().unwrap_or(u32::MAX) as usize);
        let (count, sides) = name.split_once('d')?;
        let count = if count.is_empty() { 1 } else { number(count)? };
        let (lowest, sides, label) = match sides {
            "f" => (-1, 3, "F".to_owned()),
            "%" => (1, 100, "100".to_owned()),
            _ => number(sides).map(|sides| (1, sides, sides.to_string()))?,
        };
        if !(1..=MAX_DICE).contains(&count) || sides < 2 || count * (sides - 1) >= MAX_VALUES {
            return Some(Err(Error::input(format!("`{name}` is out of range")).with_fix(format!(
                "give 1 to {MAX_DICE} dice of 2 sides or more, with at most {MAX_VALUES} sums"
            ))));
        }
        let name = if count == 1 { format!("d{label}") } else { format!("{count}d{label}") };
        Some(Ok(Self::sum_of(name, count, even(lowest..=lowest + sides as i32 - 1))))
    }

    /// `faces` dice with a value that no game allows. `None` if there is no such value.
    fn with_wide_faces(spec: &Spec) -> Option<Result<Self>> {
        let face = |text: &str| {
            let face = text.parse().ok().filter(|face| (-MAX_FACE..=MAX_FACE).contains(face));
            face.ok_or_else(|| Error::input("not a face"))
        };
        let values: Vec<i32> = value::list(spec.text("values")?, face).ok()?;
        if values.iter().all(|value| (0..=MAX_ROLL.into()).contains(value)) {
            return None;
        }
        let read = || {
            spec.allow_only(&["values", "weights"])?;
            let weight = |text: &str| Fraction::parse(text).map(Fraction::as_f64);
            let weights = spec.get("weights", |text| value::list(text, weight))?;
            let weights = weights.unwrap_or_else(|| vec![1.0; values.len()]);
            let total: f64 = weights.iter().sum();
            if weights.len() != values.len() || total == 0.0 || values.len() > MAX_VALUES {
                let cause = format!("{} weights for {} values", weights.len(), values.len());
                return Err(Error::input(cause).with_fix(format!(
                    "give at most {MAX_VALUES} values and one weight for each, not all 0"
                )));
            }
            let die = values.iter().zip(weights).map(|(&value, weight)| (value, weight / total));
            Ok(Self::sum_of(spec.to_string(), 1, die.filter(|face| face.1 > 0.0).collect()))
        };
        Some(read())
    }

    /// The same dice, with sides that are written as in `flat=1`.
    pub(super) fn with_sides(&self, sides: &[String]) -> Result<Self> {
        let mut dice = self.clone();
        for side in sides {
            let (word, value) = side.rsplit_once('=').unwrap_or_default();
            let (word, value) = (key(word), Cell::new(value.trim()));
            let value = self.face(value).or(value.whole().filter(|&v| self.index(v).is_some()));
            if word.is_empty() || value.is_none_or(|v| *dice.sides.entry(word).or_insert(v) != v) {
                let fix = format!("give each word one of {}, as in flat=1", self.list_values());
                return Err(Error::input(format!("cannot use `{side}`")).with_fix(fix));
            }
        }
        Ok(dice)
    }

    /// A cell of a log of these dice.
    #[inline]
    pub(super) fn cell<'t>(&self, text: &'t str) -> Cell<'t> {
        let side = |text| self.sides.get(&key(text));
        let kind = match (!self.sides.is_empty()).then(|| side(text)) {
            Some(Some(&value)) => Kind::Whole(value),
            Some(None) if parts(text).take(3).filter_map(side).count() == 3 => Kind::Figure,
            _ => return Cell::new(text),
        };
        Cell { text, kind, ..Cell::default() }
    }

    /// The number of different values.
    pub(super) fn values(&self) -> usize {
        self.chances.len()
    }

    /// The place of `value` among the values.
    #[inline]
    pub(super) fn index(&self, value: i64) -> Option<usize> {
        self.chances.binary_search_by_key(&value, |known| known.0.into()).ok()
    }

    /// The number that a cell stands for. Heads is 1, and on Fudge dice `+` and `-` are 1 and -1.
    #[inline]
    pub(super) fn number(&self, cell: Cell) -> Option<i64> {
        match cell.kind {
            _ if cell.is_copy => None,
            Kind::Whole(0) if cell.text == "00" && self.name == "d100" => Some(100),
            Kind::Whole(number) => Some(number),
            Kind::Side(is_up) if self.has_marks() => Some(is_up.into()),
            Kind::Sign(sign) if self.die[0].0 == -1 => Some(sign),
            Kind::Text if self.die[0].0 == -1 && cell.text.eq_ignore_ascii_case("blank") => Some(0),
            _ => None,
        }
    }

    /// The place of the value that a cell records as a whole roll.
    #[inline]
    pub(super) fn roll(&self, cell: Cell) -> Option<usize> {
        let is_of_one_die = self.count > 1 && !matches!(cell.kind, Kind::Whole(_));
        self.index(self.number(cell).filter(|_| !is_of_one_die)?)
    }

    /// What a cell records as the face of one of the dice.
    pub(super) fn face(&self, cell: Cell) -> Option<i64> {
        self.number(cell).filter(|&face| self.die.iter().any(|known| face == i64::from(known.0)))
    }

    /// The values that a tally's label stands for.
    pub(super) fn class(&self, label: Cell) -> Option<RangeInclusive<i64>> {
        let number = self.number(label).filter(|_| self.count == 1 || label.whole().is_some());
        number.map(|value| value..=value).or_else(|| label.class())
    }

    /// The places of the values that are in `class`. There may be none.
    pub(super) fn places(&self, class: &RangeInclusive<i64>) -> Range<usize> {
        let below = self.chances.partition_point(|known| i64::from(known.0) < *class.start());
        below..self.chances.partition_point(|known| i64::from(known.0) <= *class.end())
    }

    /// The value of a roll whose faces add up to `sum`.
    pub(super) fn value_of_sum(&self, sum: i64) -> i64 {
        match &self.of_game {
            Some(dice) if dice.definition().name == "binary" => dice.faces[sum as usize].into(),
            _ => sum,
        }
    }

    /// Each die lands marked or unmarked.
    pub(super) fn has_marks(&self) -> bool {
        matches!(self.die[..], [(0, _), (1, _)])
    }

    /// `0, 1, 2, 3, 4`, or `1 to 20`.
    pub(super) fn list_values(&self) -> String {
        let values: Vec<_> = self.chances.iter().map(|known| known.0).collect();
        match values[..] {
            [first, .., last] if values.len() > 6 && last - first < values.len() as i32 => {
                format!("{first} to {last}")
            }
            _ => value::join_with(", ", values),
        }
    }
}

impl FromStr for CheckedDice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spec = Spec::parse(text)?;
        if Dice::names().any(|name| name == spec.name) {
            let wide = Self::with_wide_faces(&spec).filter(|_| spec.name == "faces");
            return wide.unwrap_or_else(|| Ok(Self::from(&Dice::from_spec(&spec)?)));
        }
        let usual = Self::usual(&spec.name);
        let dice = usual.ok_or_else(|| unknown("dice", text, Dice::names().chain(USUAL_NAMES)))?;
        spec.allow_only(&[])?;
        dice
    }
}

impl fmt::Display for CheckedDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
