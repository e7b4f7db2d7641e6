//! Readers for the values of options, the same on the command line and in files.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::{fold_name, unknown};
use crate::error::{Error, Result};

/// `text` times ten to the power `shift`, if that is a whole number. No float is involved.
fn scaled(text: &str, shift: i32) -> Option<u128> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let (digits, exponent) = match text.split_once('e') {
        Some((digits, exponent)) => (digits, i32::from(exponent.parse::<i8>().ok()?)),
        None => (text.as_str(), 0),
    };
    let (units, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let number: u128 = format!("{units}{fraction}").parse().ok()?;
    let power = shift + exponent - i32::try_from(fraction.len()).ok()?;
    let factor = 10_u128.checked_pow(power.unsigned_abs())?;
    if power >= 0 {
        number.checked_mul(factor)
    } else {
        number.is_multiple_of(factor).then(|| number / factor)
    }
}

/// A whole number within `range`, written as `1000000`, `1_000_000`, `1e6`, `1M` or `2.0`.
pub fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<u128> + PartialOrd + Display,
{
    let text = text.trim();
    let fix = format!("give a whole number from {} to {}", range.start(), range.end());
    if text.len() > 4 && text.ends_with(".000") {
        return Err(Error::input(format!(
            "the point in `{text}` could mark thousands or decimals"
        ))
        .with_fix(format!("{fix}, without the point")));
    }
    let suffixes = [(['k', 'K'], 3), (['m', 'M'], 6), (['b', 'B'], 9), (['g', 'G'], 9)];
    let (digits, shift) = suffixes
        .into_iter()
        .find_map(|(letters, shift)| Some((text.strip_suffix(letters)?, shift)))
        .unwrap_or((text, 0));
    let cause = match scaled(digits, shift).map(T::try_from) {
        Some(Ok(number)) if range.contains(&number) => return Ok(number),
        None if scaled(digits.trim_start_matches('-'), shift).is_none() => "not a whole number",
        _ => "out of range",
    };
    Err(Error::input(format!("`{text}` is {cause}")).with_fix(fix))
}

/// `number`, if it is within `range`.
pub fn within<T>(number: T, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<u128> + PartialOrd + Display,
{
    whole(&number.to_string(), range)
}

/// A finite number within `range`.
pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let text = text.trim();
    let cause = match text.replace('_', "").parse::<f64>() {
        // Adding zero turns -0 into 0, so that equal values are spelled alike.
        Ok(number) if range.contains(&number) => return Ok(number + 0.0),
        Ok(number) if number.is_finite() => "out of range",
        _ => "not a number",
    };
    Err(Error::input(format!("`{text}` is {cause}")).with_fix(format!(
        "give a number from {} to {}, with a point for decimals",
        range.start(),
        range.end()
    )))
}

pub fn flag(text: &str) -> Result<bool> {
    match fold_name(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(unknown("value", text, ["true", "false"])),
    }
}

/// One of a fixed set of named values.
pub fn choice<T: Copy>(what: &str, text: &str, choices: &[(&str, T)]) -> Result<T> {
    let name = fold_name(text);
    let found = choices.iter().find(|(known, _)| *known == name);
    found.map(|&(_, value)| value).ok_or_else(|| unknown(what, text, choices.iter().map(|c| c.0)))
}

/// The first name that `value` has among `choices`, which list every value.
pub fn name_of<T: PartialEq>(value: &T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, known)| known == value).map_or("", |&(name, _)| name)
}

/// Items joined by `+` or commas.
pub fn list<T>(text: &str, read: impl FnMut(&str) -> Result<T>) -> Result<Vec<T>> {
    // The plus of `1e+2` joins nothing, and the number is the same without it.
    let is_exponent = |before: &str, after: &str| {
        before.strip_suffix(['e', 'E']).is_some_and(|number| {
            number.ends_with(|last: char| last.is_ascii_digit())
                && after.starts_with(|first: char| first.is_ascii_digit())
        })
    };
    let kept =
        |&(at, letter): &(usize, char)| letter != '+' || !is_exponent(&text[..at], &text[at + 1..]);
    let text: String = text.char_indices().filter(kept).map(|(_, letter)| letter).collect();
    text.split(['+', ',']).map(str::trim).filter(|item| !item.is_empty()).map(read).collect()
}

/// The inverse of [`list`].
pub fn join<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join_with("+", items)
}

pub fn join_with<T: Display>(separator: &str, items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A fraction in lowest terms, so that chances are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: u64,
    pub denominator: u64,
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Fraction {
    const MAX_PART: u64 = 1_000_000_000;

    pub fn new(numerator: u64, denominator: u64) -> Self {
        let common = gcd(numerator, denominator);
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// Reads `3`, `0.51`, `51%` or `1/3`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let billion = Some(Self::MAX_PART.into());
        let parts = match (text.split_once('/'), text.strip_suffix('%')) {
            (Some((above, below)), _) => scaled(above, 0).zip(scaled(below, 0)),
            (None, Some(percent)) => scaled(percent, 7).zip(billion),
            (None, None) => scaled(text, 9).zip(billion),
        };
        parts
            .and_then(|(above, below)| u64::try_from(above).ok().zip(u64::try_from(below).ok()))
            .filter(|&(_, below)| below > 0)
            .map(|(above, below)| Self::new(above, below))
            .filter(|fraction| fraction.numerator.max(fraction.denominator) <= Self::MAX_PART)
            .ok_or_else(|| {
                Error::input(format!(
                    "`{text}` is not a number of 0 or more, of at most nine digits"
                ))
                .with_fix("write a decimal such as 0.25, or a fraction such as 1/3")
            })
    }

    /// Reads a fraction from 0 to 1.
    pub fn chance(text: &str) -> Result<Self> {
        let chance = Self::parse(text)?;
        if chance.numerator > chance.denominator {
            return Err(Error::input(format!("`{}` is out of range", text.trim()))
                .with_fix("give a chance from 0 to 1"));
        }
        Ok(chance)
    }

    pub fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Self::MAX_PART.is_multiple_of(self.denominator) {
            write!(f, "{}", self.as_f64())
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}
