use proptest::prelude::*;

use super::Estimate;
use super::axis::{Axis, Unit};
use super::colour::{Colour, INK, PAPER, Ramp, legible_on};
use super::picture::{Align, Area, Picture};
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

/// A picture of 200 by 100 CSS pixels, read back from its PNG file as rows of pixels.
fn png_of(draw: impl Fn(&mut Picture)) -> Vec<Vec<Colour>> {
    let mut picture = Picture { width: 200.0, height: 100.0, ..Picture::default() };
    draw(&mut picture);
    let file = std::io::Cursor::new(picture.file(crate::folder::Format::Png, 2.0).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 7559, "192 pixels an inch");
    let mut bytes = vec![0; 400 * 200 * 3];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().buffer_size(), bytes.len());
    let row = |row: &[u8]| row.chunks(3).map(|rgb| Colour(rgb[0], rgb[1], rgb[2])).collect();
    bytes.chunks(400 * 3).map(row).collect()
}

/// The left, top, right and bottom of all that is not paper, in CSS pixels.
fn inked(rows: &[Vec<Colour>]) -> [f64; 4] {
    let places = (0..200).flat_map(|y| (0..400).map(move |x| (x, y)));
    let (xs, ys): (Vec<_>, Vec<_>) = places.filter(|&(x, y)| rows[y][x] != PAPER).unzip();
    let (left, right) = (xs.iter().min().unwrap(), xs.iter().max().unwrap());
    [*left, ys[0], right + 1, ys[ys.len() - 1] + 1].map(|pixels| pixels as f64 / 2.0)
}

#[test]
fn a_png_shows_each_shape_in_its_place_and_colour() {
    let (red, blue, black) = (Colour(200, 0, 0), Colour(0, 0, 200), Colour(0, 0, 0));
    let block = |picture: &mut Picture| picture.block(Area::new((10.0, 20.0), 30.0, 40.0), red);
    assert_eq!(inked(&png_of(block)), [10.0, 20.0, 40.0, 60.0]);
    let rows = png_of(|picture| {
        block(picture);
        picture.disc((100.0, 50.0), 10.0, blue);
        picture.line(vec![(120.0, 10.0), (180.0, 70.0)], INK, 3.0);
        picture.polygon(vec![(0.0, 50.0), (60.0, 50.0), (0.0, 100.0)], black, 0.2);
    });
    let at = |x: usize, y: usize| rows[2 * y][2 * x];
    assert_eq!([at(20, 30), at(108, 50), at(150, 40)], [red, blue, INK]);
    assert_eq!([at(108, 58), at(150, 46), at(55, 90)], [PAPER; 3]);
    assert_eq!([at(5, 70), at(20, 55)], [Colour(204, 204, 204), Colour(160, 0, 0)]);
}

#[test]
fn a_png_shows_text_as_wide_as_it_was_measured() {
    let bold = super::text::HEADING;
    for (text, style) in [("Hill 51.5% mm", LABEL), ("Hill 51.5% mm", bold), ("H贪心😺𓀀H", LABEL)]
    {
        let width = style.width(text);
        for (align, start) in [(Align::Start, 100.0), (Align::End, 100.0 - width)] {
            let rows = png_of(|picture| picture.text(text, (100.0, 50.0), align, style));
            let [left, top, right, bottom] = inked(&rows);
            // Letters have margins, and a code point leaves a little of its room free.
            assert!(left >= start && right <= start + width, "{text}: {left} to {right}");
            assert!(right - left > 0.85 * width, "{text}: {left} to {right}");
            assert!((43.0..47.0).contains(&top) && (53.0..58.0).contains(&bottom), "{text}");
        }
    }
    let lines = ["mmmm".to_owned()];
    let rows = png_of(|picture| picture.upright(&lines, (20.0, 90.0), Align::Start, LABEL));
    let [left, top, right, bottom] = inked(&rows);
    assert!(right - left < 12.0 && bottom <= 90.0 && bottom - top > 40.0);
}

#[test]
fn a_heat_map_runs_from_pale_to_dark_over_its_data() {
    for [near, far] in [[0.52, 0.53], [0.48, 0.47]] {
        let ramp = Ramp::around(0.5, [near, far].into_iter());
        assert_eq!([ramp.low, ramp.high], [near.min(far), near.max(far)]);
        let (pale, dark) = (ramp.colour(near), ramp.colour(far));
        assert!(pale.1 > 240 && legible_on(dark) == PAPER, "{pale:?} to {dark:?}");
        assert_eq!(dark.2 > dark.0, far > 0.5, "blue is above the middle");
    }
    let both = Ramp::around(0.5, [0.49, 0.6].into_iter());
    assert_eq!([both.low, both.high], [0.49, 0.6]);
    assert!(both.colour(0.5).1 > 240 && both.colour(0.49).0 > both.colour(0.49).2);
}

#[test]
fn a_png_keeps_right_to_left_text_on_its_line() {
    let rows = png_of(|picture| picture.text("שלום", (100.0, 50.0), Align::Start, LABEL));
    let [_, top, _, bottom] = inked(&rows);
    assert!(top >= 43.0 && bottom <= 58.0, "{top} to {bottom}");
}
