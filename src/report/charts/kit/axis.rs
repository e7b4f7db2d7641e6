//! Axes: their ranges and ticks, and how their numbers are written.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::colour::{FAINT, INK, RULE};
use super::picture::{Align, Area, Picture};
use super::text::{LABEL, SMALL};
use super::{Estimate, span};

/// The most decimal places of an estimate.
const MOST_PLACES: usize = 4;

/// The decimal places that show the leading digit of `number`.
fn places(number: f64) -> usize {
    (-libm::log10(number * 1.001).floor()).clamp(0.0, 9.0) as usize
}

/// `number` with a true minus sign and commas between thousands.
fn decimal(number: f64, places: usize) -> String {
    let mut text = format!("{:.places$}", number.abs());
    let whole = text.find('.').unwrap_or(text.len());
    (1..whole).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    let is_negative = number < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("−{text}") } else { text }
}

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Number,
    /// Ticks fall on whole numbers.
    Whole,
    /// A fraction of one, as a percentage.
    Percent,
    /// A difference of two fractions, in percentage points.
    Points,
}

impl Unit {
    fn factor(self) -> f64 {
        if matches!(self, Self::Percent | Self::Points) { 100.0 } else { 1.0 }
    }

    fn sign(self) -> &'static str {
        if self == Self::Percent { "%" } else { "" }
    }

    /// `number`, to the decimal place of `step`.
    pub fn write(self, number: f64, step: f64) -> String {
        decimal(number * self.factor(), places(step * self.factor())) + self.sign()
    }

    /// The value and the interval, with as many digits as the interval makes meaningful.
    pub fn estimate(self, estimate: Estimate) -> [String; 2] {
        let [low, high] = estimate.bounds();
        let places = places((high - low) * self.factor() / 10.0).min(MOST_PLACES);
        let figure = |number: f64| {
            let text = decimal(number * self.factor(), places);
            let is_exact = (high - low) * self.factor() < 1e-6;
            if is_exact {
                text.trim_end_matches('0').trim_end_matches('.').to_owned()
            } else {
                text
            }
        };
        let interval = estimate.interval.map(|_| format!("{} to {}", figure(low), figure(high)));
        [figure(estimate.value) + self.sign(), interval.unwrap_or_default()]
    }
}

#[derive(Clone, Debug)]
enum Scale {
    Linear(Unit),
    /// For counts. The range is in powers of ten.
    Log,
    /// The names of 0, 1, 2 and so on.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    /// A value to compare with, drawn as a dark line.
    pub reference: Option<f64>,
    scale: Scale,
    low: f64,
    high: f64,
}

impl Axis {
    fn new(title: &str, scale: Scale, (low, high): (f64, f64)) -> Self {
        Self { title: title.to_owned(), reference: None, scale, low, high }
    }

    /// From the least of `values` to the greatest.
    pub fn tight(title: &str, unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        Self::new(title, Scale::Linear(unit), span(values))
    }

    /// Covers `values` with a margin, which stops at zero and, for a percentage, at 100.
    pub fn over(title: &str, unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = span(values);
        let spare = (high - low) * 0.06;
        let floor = if low >= 0.0 { 0.0 } else { f64::MIN };
        let ceiling = if unit == Unit::Percent && high <= 1.0 { 1.0 } else { f64::MAX };
        let range = ((low - spare).max(floor), (high + spare).min(ceiling));
        Self::new(title, Scale::Linear(unit), range)
    }

    /// The same, with a line at `reference`.
    pub fn against(
        title: &str,
        unit: Unit,
        reference: Option<f64>,
        values: impl Iterator<Item = f64>,
    ) -> Self {
        Self { reference, ..Self::over(title, unit, values.chain(reference)) }
    }

    pub fn log(title: &str, counts: impl Iterator<Item = f64>) -> Self {
        Self::new(title, Scale::Log, span(counts.map(libm::log10)))
    }

    pub fn names(title: &str, names: Vec<String>) -> Self {
        let range = (-0.5, names.len().max(1) as f64 - 0.5);
        Self::new(title, Scale::Names(names), range)
    }

    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let value = if let Scale::Log = self.scale { libm::log10(value.max(1.0)) } else { value };
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn x(&self, value: f64, area: &Area) -> f64 {
        area.left + self.share(value) * area.width()
    }

    pub fn y(&self, value: f64, area: &Area) -> f64 {
        area.bottom - self.share(value) * (area.bottom - area.top)
    }

    pub fn has_names(&self) -> bool {
        matches!(self.scale, Scale::Names(_))
    }

    /// Round values with their labels: on a linear axis, no more than `most`.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        match &self.scale {
            Scale::Names(names) => (0..).map(f64::from).zip(names.iter().cloned()).collect(),
            // A short axis may hold only one power of ten.
            Scale::Log if self.high < 2.5 => (0..3)
                .flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)))
                .filter(|&value| (self.low - 1e-9..self.high + 1e-9).contains(&libm::log10(value)))
                .map(|value| (value, value.to_string()))
                .collect(),
            Scale::Log => (self.low.ceil() as usize..=(self.high + 1e-9).min(18.0) as usize)
                .map(|power| {
                    let name = ["", "k", "M", "bn", "tn", "e15", "e18"][power / 3];
                    (10_u64.pow(power as u32) as f64, format!("{}{name}", [1, 10, 100][power % 3]))
                })
                .collect(),
            &Scale::Linear(unit) => {
                let mut values = RangedCoordf64::from(self.low..self.high).key_points(most.max(4));
                if unit == Unit::Whole {
                    values.retain(|value| (value - value.round()).abs() < 1e-6);
                }
                let step = match values[..] {
                    [first, second, ..] => second - first,
                    _ if unit == Unit::Whole => 1.0,
                    _ => (self.high - self.low) / 10.0,
                };
                values.into_iter().map(|value| (value, unit.write(value, step))).collect()
            }
        }
    }

    /// Draws vertical grid lines across `area`, at the ticks and at the reference.
    pub fn draw_uprights(&self, picture: &mut Picture, area: &Area) {
        if !self.has_names() {
            for (value, _) in self.ticks_across(area) {
                picture.down(self.x(value, area), area.top, area.bottom, FAINT);
            }
        }
        if let Some(reference) = self.reference {
            picture.down(self.x(reference, area), area.top, area.bottom, INK);
        }
    }

    fn ticks_across(&self, area: &Area) -> Vec<(f64, String)> {
        let room = SMALL.widest(self.ticks(8).iter().map(|tick| &tick.1)) + 16.0;
        self.ticks(((area.width() / room) as usize + 1).min(12))
    }

    /// Draws the axis under `area`, keeping its text within `room`. Returns its bottom edge.
    pub fn draw_below(&self, picture: &mut Picture, area: &Area, room: &Area) -> f64 {
        picture.across(area.left, area.right, area.bottom, RULE);
        let ticks = self.ticks_across(area);
        let pitch = match &ticks[..] {
            [first, second, ..] => self.x(second.0, area) - self.x(first.0, area),
            _ => area.width(),
        };
        let widest = SMALL.widest(ticks.iter().map(|tick| &tick.1));
        let mut foot = area.bottom + 5.0;
        if self.has_names() && widest > pitch - 3.0 && pitch < 45.0 {
            let stride = if pitch < SMALL.line() { (24.0 / pitch).ceil() as usize } else { 1 };
            let names = SMALL.wrap_apart(ticks.iter().map(|tick| &tick.1), 130.0, 1);
            for (value, name) in ticks.iter().step_by(stride.max(1)) {
                let at = (self.x(*value, area) - SMALL.line() / 2.0, foot);
                picture.upright(&names[name], at, Align::End, SMALL);
            }
            foot += widest.min(130.0);
        } else {
            let width = if self.has_names() { pitch - 3.0 } else { widest };
            let stride = ((widest.min(width) + 2.0) / pitch).ceil() as usize;
            let mut taken = f64::MIN;
            let labels = SMALL.wrap_apart(ticks.iter().map(|tick| &tick.1), width, 4);
            for (value, label) in ticks.iter().step_by(stride.max(1)) {
                let (x, lines) = (self.x(*value, area), labels[label].clone());
                let half = SMALL.widest(&lines) / 2.0;
                let middle = x.max(room.left + half).min(room.right - half);
                picture.down(x, area.bottom, area.bottom + 4.0, RULE);
                if middle - half > taken {
                    let at = (middle, area.bottom + 5.0);
                    foot = foot.max(picture.lines(&lines, at, Align::Middle, SMALL));
                    taken = middle + half + 2.0;
                }
            }
        }
        let title = LABEL.wrap(&self.title, room.width(), 2);
        let half = LABEL.widest(&title) / 2.0;
        let middle = area.centre().0.max(room.left + half).min(room.right - half);
        picture.lines(&title, (middle, foot + 3.0), Align::Middle, LABEL)
    }
}
