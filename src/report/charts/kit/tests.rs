use proptest::prelude::*;

use super::Estimate;
use super::axis::{Axis, Unit};
use super::text::{LABEL, plain};

fn seeded() -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn wrapped_text_keeps_to_its_room(text in ".{0,200}", width in 20.0..400.0, most in 1..5_usize) {
        let lines = LABEL.wrap(&text, width, most);
        prop_assert!(lines.len() <= most);
        prop_assert!(LABEL.widest(&lines) <= width + 0.01);
    }

    #[test]
    fn an_axis_has_ticks_that_all_differ(low in -1e4..1e4_f64, power in -12..6, most in 1..12_usize) {
        let axis = Axis::over("", Unit::Number, [low, low + 10_f64.powi(power)].into_iter());
        let ticks = axis.ticks(most);
        prop_assert!(!ticks.is_empty());
        prop_assert!(ticks.windows(2).all(|pair| pair[0].1 != pair[1].1), "{ticks:?}");
    }
}

#[test]
fn a_name_that_is_cut_keeps_its_end() {
    let lines = LABEL.wrap("expectimax:evaluation=steps+safety+rosettes,depth=3", 150.0, 1);
    assert!(lines[0].starts_with("expect") && lines[0].ends_with("depth=3"), "{lines:?}");
}

#[test]
fn what_xml_forbids_is_dropped_from_text() {
    assert_eq!(plain(" a\u{0}b\n\u{202e}c\u{ffff}"), "a b c");
}

#[test]
fn an_estimate_has_the_digits_that_its_interval_supports() {
    let written = |unit: Unit, value, low, high| {
        unit.estimate(Estimate { value, interval: Some((low, high)) })
    };
    assert_eq!(written(Unit::Percent, 0.51543, 0.51441, 0.51639), ["51.54%", "51.44 to 51.64"]);
    assert_eq!(written(Unit::Percent, 1.0, 0.2065, 1.0), ["100%", "21 to 100"]);
    assert_eq!(written(Unit::Number, -0.01, -1234.0, 1234.0), ["0", "−1,234 to 1,234"]);
}

#[test]
fn names_that_differ_are_never_cut_alike() {
    let name = |a, b| format!("weighted:capture=3,rosette={a},progress=1,enter={b},least-risk=2");
    let two = [name(1, 1), name(2, 1)];
    assert_eq!(LABEL.wrap(&two[0], 150.0, 1), LABEL.wrap(&two[1], 150.0, 1));
    let lines = LABEL.wrap_apart(&two, 150.0, 1);
    assert!(lines[&two[0]][0].contains("te=1") && lines[&two[1]][0].contains("te=2"), "{lines:?}");

    let three = [name(1, 1), name(2, 1), name(2, 2)];
    let lines = LABEL.wrap_apart(&three, 150.0, 1);
    assert_eq!(lines.values().collect::<std::collections::HashSet<_>>().len(), 3);
}
