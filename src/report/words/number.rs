//! Numbers as people read them, with no more digits than their intervals support.

use crate::stats::Estimate;

/// What stands for a value that the games do not define.
pub const UNDEFINED: &str = "-";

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

fn with_interval(estimate: Estimate, scale: f64, unit: &str) -> String {
    let places = decimals((estimate.high - estimate.low) * scale);
    let [value, low, high] =
        [estimate.value, estimate.low, estimate.high].map(|at| fixed(at * scale, places));
    format!("{value}{unit} ({low} to {high})")
}

/// `51.54% (51.44 to 51.64)`
pub fn share(estimate: Option<Estimate>) -> String {
    estimate.map_or(UNDEFINED.into(), |estimate| with_interval(estimate, 100.0, "%"))
}

/// `120.9 (120.1 to 121.7)`, or the value alone where one game gives no interval.
pub fn amount(value: Option<f64>, interval: Option<Estimate>) -> String {
    match (interval, value) {
        (Some(estimate), _) => with_interval(estimate, 1.0, ""),
        (None, Some(value)) => short(value, 3),
        (None, None) => UNDEFINED.into(),
    }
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
