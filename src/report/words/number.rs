//! Numbers as people read them, with no more digits than their intervals support.

use crate::game::Objective;
use crate::stats::Estimate;

/// What stands for a value that the games do not define.
pub const UNDEFINED: &str = "-";

/// The decimals of a percentage that the solver gave.
const EXACT_PLACES: usize = 3;

/// `1,234,567`
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 game`, `2,000 games`
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The decimals that show two digits of `size`.
fn decimals(size: f64) -> usize {
    (0..5).find(|&places| size * 10_f64.powi(places) >= 10.0).unwrap_or(5) as usize
}

fn fixed(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let is_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
    if is_zero { text.replace('-', "") } else { text }
}

/// How the figures of a quantity are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Plain,
    /// A fraction of one, as a percentage.
    Percent,
    /// A difference of two fractions, in percentage points.
    Points,
    Counters,
}

impl Scale {
    /// That of a win rate, or of a lead.
    pub fn of(objective: Objective) -> Self {
        if objective.is_race() { Self::Percent } else { Self::Counters }
    }

    /// The scale of a difference between two figures.
    pub fn of_gap(self) -> Self {
        if self == Self::Percent { Self::Points } else { self }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Points => " points",
            Self::Counters => " counters",
            _ => "",
        }
    }

    fn factor(self) -> f64 {
        if matches!(self, Self::Percent | Self::Points) { 100.0 } else { 1.0 }
    }

    /// The decimals that suit the typical interval among `estimates`.
    pub fn places(self, estimates: impl IntoIterator<Item = Estimate>) -> usize {
        let widths = estimates.into_iter().map(|estimate| estimate.high - estimate.low);
        let mut widths: Vec<_> = widths.filter(|&width| width > 0.0).collect();
        widths.sort_by(f64::total_cmp);
        widths.get(widths.len() / 2).map_or(EXACT_PLACES, |width| decimals(width * self.factor()))
    }

    pub fn value(self, number: f64, places: usize) -> String {
        fixed(number * self.factor(), places) + if self == Self::Percent { "%" } else { "" }
    }

    /// A figure that is known exactly: `6.25%` or `0.3198 counters`.
    pub fn exact(self, number: f64) -> String {
        if self == Self::Percent {
            percent(number)
        } else {
            short(number * self.factor(), 4) + self.noun()
        }
    }

    /// An estimate with no width is exact.
    fn bounds(self, Estimate { low, high, .. }: Estimate, places: usize) -> String {
        let [from, to] = [low, high].map(|end| fixed(end * self.factor(), places));
        if low == high { "exact".to_owned() } else { format!("{from} to {to}") }
    }

    /// `51.54% (51.44 to 51.64)`
    pub fn write(self, estimate: Estimate, places: usize) -> String {
        format!("{} ({})", self.value(estimate.value, places), self.bounds(estimate, places))
    }

    /// `+1.2 (0.5 to 1.9)`
    pub fn signed(self, estimate: Estimate, places: usize) -> String {
        let text = self.write(estimate, places);
        if text.starts_with('-') { text } else { format!("+{text}") }
    }

    /// `1.2 points (0.5 to 1.9)`
    pub fn in_words(self, estimate: Estimate) -> String {
        self.write(estimate, self.places([estimate])).replacen(
            " (",
            &format!("{} (", self.noun()),
            1,
        )
    }
}

/// `51.54% (51.44 to 51.64)`
pub fn share(estimate: Option<Estimate>) -> String {
    estimate.map_or(UNDEFINED.into(), |estimate| Scale::Percent.in_words(estimate))
}

/// At most `places` decimals, without zeros at the end.
pub fn short(number: f64, places: usize) -> String {
    let text = fixed(number, places);
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// A share that is known exactly: `6.25%`.
pub fn percent(share: f64) -> String {
    format!("{}%", short(share * 100.0, 4))
}

/// `0.17 percentage points`
pub fn points(share: f64) -> String {
    format!("{} percentage points", fixed(share * 100.0, decimals(share * 100.0)))
}

/// `0.98`, `0.0031` or `< 0.0001`
pub fn p_value(p: f64) -> String {
    if p < 1e-4 { "< 0.0001".into() } else { fixed(p, decimals(p).max(2)) }
}

/// `p = 0.98` or `p < 0.0001`
pub fn p_clause(p: f64) -> String {
    let text = p_value(p);
    format!("p {}{text}", if text.starts_with('<') { "" } else { "= " })
}

/// A table's chances as `1 in 16`, over their common denominator if it is small.
pub fn odds(chances: &[f64]) -> Vec<String> {
    let is_whole = |parts: f64| parts == 0.0 || (parts / parts.round() - 1.0).abs() < 1e-12;
    let common = (1..=1024_u32).find(|&n| chances.iter().all(|c| is_whole(c * f64::from(n))));
    let say = |&chance: &f64| match common {
        _ if chance == 0.0 => "never".to_owned(),
        Some(common) => format!("{:.0} in {common}", chance * f64::from(common)),
        None if chance < 1e-9 => format!("1 in {:.1e}", 1.0 / chance),
        None => format!("1 in {}", short(1.0 / chance, 2)),
    };
    chances.iter().map(say).collect()
}

/// `a, b and c`
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// The first few of `items` as a list, and how many more there are.
pub fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 4;
    let more = (items.len() > MOST).then(|| format!("{} more", items.len() - MOST));
    listed(items.take(MOST).chain(more), "and")
}

/// In a lopsided match the plain result varies less than the adjusted one, and nothing is saved.
pub fn variance_saved(saved: Option<f64>) -> String {
    match saved {
        Some(saved) if saved < 0.0 => "none".into(),
        Some(saved) if (0.9995..1.0).contains(&saved) => "over 99.9%".into(),
        Some(saved) => Scale::Percent.value(saved, 1),
        None => UNDEFINED.into(),
    }
}
