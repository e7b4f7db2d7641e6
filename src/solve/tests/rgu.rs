//! `.rgu` files. The keys and values written out here come from RoyalUr-Java.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index as Somewhere;

use super::files::damaged;
use super::{positions, race, solve};
use crate::error::Error;
use crate::solve::rgu::Rgu;
use crate::solve::rgu::keys::{BELL, Keys, Layout, MASTERS, STRAIGHT};
use crate::testing::seeded;

/// The settings of a header, less the pieces.
const FINKEL: &str = r#""board_shape":"standard","paths":"bell",  "dice":"four_binary",
    "safe_rosettes":true,"rosettes_grant_rolls":true, "captures_grant_rolls":false"#;
const OLD_MASTERS: &str = r#""board_shape":"Standard","paths":"Masters","dice":"ThreeBinary0Max",
    "safe_rosettes":false,"rosettes_grant_rolls":true,"captures_grant_rolls":false"#;
const ASEB: &str = r#""board_shape":"aseb","paths":"aseb","dice":"four_binary",
    "safe_rosettes":true,"rosettes_grant_rolls":true,"captures_grant_rolls":false"#;

/// The ascending keys of a table: every position in which the opponent has not won.
fn all_keys(keys: &Keys, pieces: u8, [private, ranks]: [u32; 2]) -> Vec<u64> {
    let position = |key| keys.position(key);
    let fits = |key: &u64| {
        position(*key).is_some_and(|p| p.mine.in_play().max(p.theirs.in_play()) <= pieces)
    };
    let mut all = vec![0];
    for (shift, bits) in [(private, ranks), (0, private), (private + ranks, private)]
        .into_iter()
        .chain([(2 * private + ranks, 6)])
    {
        let with_field = |key| (0..1 << bits).map(move |field: u64| key | field << shift);
        all = all.into_iter().flat_map(with_field).filter(fits).collect();
    }
    all.retain(|&key| position(key).unwrap().theirs.in_play() > 0);
    all.sort_unstable();
    all
}

/// A file with urlab's own values for `spec`. `value_type` is left out if it is empty.
fn file(spec: &str, settings: &str, value_type: &str, keys: &Keys, bits: [u32; 2]) -> Vec<u8> {
    let race = race(spec);
    let (table, pieces) = (solve(&race).unwrap(), race.keys.pieces);
    let all = all_keys(keys, pieces, bits);
    let name = if value_type.is_empty() { "author" } else { "value_type" };
    let header = format!(
        r#"{{"{name}":"{value_type}","game_settings":{{{settings},"start_pieces":{pieces}}}}}"#
    );
    let mut bytes = [b"RGU\0", &(header.len() as u32).to_be_bytes(), header.as_bytes()].concat();
    let sizes: Vec<_> =
        all.chunk_by(|a, b| a >> 32 == b >> 32).map(|map| map.len() as u64).collect();
    let numbers = [&[sizes.len() as u64], &sizes[..], &all].concat();
    bytes.extend(numbers.iter().flat_map(|&number| (number as u32).to_be_bytes()));
    for position in all.iter().map(|&key| keys.position(key).unwrap()) {
        let has_won = position.mine.in_play() == 0;
        let chance = if has_won { 1.0 } else { super::chance(&table, &position) };
        match value_type {
            "f64" => bytes.extend((100.0 * chance).to_be_bytes()),
            "f32" => bytes.extend((100.0 * chance as f32).to_be_bytes()),
            _ => bytes.extend(((chance * 65535.0).round() as u16).to_be_bytes()),
        }
    }
    bytes
}

fn one_piece(value_type: &str) -> Vec<u8> {
    file("finkel:pieces=1", FINKEL, value_type, &Keys::new(&BELL, 1), [6, 7])
}

fn largest_difference(bytes: &[u8], spec: &str) -> f64 {
    let race = race(spec);
    let theirs = Rgu::parse(bytes).unwrap().table(Path::new("t.rgu"), &race).unwrap();
    let ours = solve(&race).unwrap();
    let differences =
        positions(&race).into_iter().map(|p| super::chance(&ours, &p) - super::chance(&theirs, &p));
    differences.map(f64::abs).fold(0.0, f64::max)
}

fn refusal(bytes: &[u8]) -> String {
    Rgu::parse(bytes).err().unwrap().to_string()
}

const ROUNDING: f64 = 0.501 / 65535.0;

#[test]
fn rgu_files_of_each_value_type_are_read() {
    for (name, precision) in [("", ROUNDING), ("percent16", ROUNDING), ("f32", 2e-7), ("f64", 1e-9)]
    {
        assert!(largest_difference(&one_piece(name), "finkel:pieces=1") < precision);
    }
}

#[test]
fn keys_are_those_of_royalur_java() {
    let read = |layout: &Layout, pieces, key| Keys::new(layout, pieces).position(key).unwrap();
    for (layout, pieces, start, middle) in [
        (&BELL, 7, 0x7e00_0000, 0x2321_80d8),
        (&MASTERS, 7, 0x3_f000_0000, 0x1_142a_c058),
        (&MASTERS, 5, 0x2_d000_0000, 0x1_142a_c058),
        (&STRAIGHT, 5, 0x2_d000_0000, 0x1_142a_c3f8),
    ] {
        let hand = vec!["0"; pieces.into()].join(",");
        assert_eq!(read(layout, pieces, start).to_string(), format!("{hand}/{hand}"));
        assert_eq!(read(layout, pieces, middle).to_string(), "0,0,2,6,13/0,1,8,14");
    }
}

#[test]
fn a_masters_table_with_the_old_header_has_royalur_javas_entries() {
    let (spec, keys) = ("masters:pieces=2", Keys::new(&MASTERS, 2));
    assert_eq!(all_keys(&keys, 2, [4, 18]).len(), 20_468);
    let bytes = file(spec, OLD_MASTERS, "", &keys, [4, 18]);
    let table = Rgu::parse(&bytes).unwrap().table(Path::new("t.rgu"), &race(spec)).unwrap();
    for (key, value) in [(0x4800_0000, 33_446.0), (0x40c_c050, 45_559.0)] {
        let chance = super::chance(&table, &keys.position(key).unwrap());
        assert!((chance * 65535.0 - value).abs() <= 2.0, "{chance}");
    }
}

#[test]
fn a_table_in_two_maps_is_read() {
    let bytes = file("aseb:pieces=3", ASEB, "percent16", &Keys::new(&STRAIGHT, 3), [4, 20]);
    assert!(largest_difference(&bytes, "aseb:pieces=3") < ROUNDING);
}

#[test]
fn the_old_key_layout_is_told_from_the_keys() {
    let old = Keys::new(&BELL, 7);
    let bytes = file("finkel:pieces=2", FINKEL, "", &old, [6, 13]);
    assert!(largest_difference(&bytes, "finkel:pieces=2") < ROUNDING);
    // The highest rank of the middle row in each layout.
    for (pieces, ranks) in [(4, [5406, 6519]), (5, [6302, 6546]), (6, [6526, 6555])] {
        let [present, old] = ranks.map(|rank: u32| {
            let stored = [rank << 6, u32::from(9 * pieces) << 25].map(u32::to_be_bytes);
            Keys::for_file(&BELL, pieces, &stored).position((rank << 6).into()).unwrap()
        });
        assert_eq!((present, present.mine.in_play()), (old, pieces));
    }
}

#[test]
fn rgu_files_that_cannot_be_used_are_refused_by_name() {
    let good = one_piece("percent16");
    let edited = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|found| found == old.as_bytes()).unwrap();
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    assert!(refusal(&edited("\"bell\",  ", "\"Murray\",")).contains("which way a piece"));
    assert!(refusal(&edited("bell", "aseb")).contains("route `aseb`"));
    assert!(refusal(&edited("RGU\0", "RGU\x01")).contains("version 1"));
    assert!(refusal(&edited("percent16", "percent32")).contains("percent32"));
    assert!(refusal(&edited("pieces\":1", "pieces\":2")).contains("232 of the game's 12869"));
    assert!(refusal(&edited("rolls\":true, ", "rolls\":false,")).contains("does not follow"));
    assert!(refusal(&good[..good.len() - 1]).contains("cut short"));
    assert!(refusal(b"<html>").contains("not a .rgu file"));
    let other = Rgu::parse(&good).unwrap().table(Path::new("t.rgu"), &race("kendall:pieces=1"));
    assert!(other.err().unwrap().to_string().contains("for `finkel:pieces=1`, not `kendall"));
}

/// RoyalUr-Java's table, which it solved to within 7.6e-6 and stores in 16 bits.
#[test]
#[ignore = "needs ../shared"]
fn every_position_equals_royalur_javas_table_needs_shared() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let read = |name| std::fs::read(data.join(name)).unwrap();
    for name in ["finkel2p.rgu", "finkel2p-old-layout.rgu"] {
        let difference = largest_difference(&read(name), "finkel:pieces=2");
        // The older file differs from the newer by up to one step of 16 bits.
        let steps = if name.contains("old") { 2.0 } else { 1.0 };
        assert!(difference < steps / 65535.0, "{name}: {difference}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_rgu_file_is_refused_or_hardly_changed(
        damage in (0..6_u8, any::<Somewhere>(), 1..=255_u8),
    ) {
        static GOOD: LazyLock<Vec<u8>> = LazyLock::new(|| one_piece("f32"));
        match Rgu::parse(&damaged(&GOOD, damage)) {
            Ok(file) => {
                let race = race("finkel:pieces=1");
                let [good, found] = [Rgu::parse(&GOOD).unwrap(), file]
                    .map(|file| file.table(Path::new("t.rgu"), &race).unwrap());
                for position in positions(&race) {
                    let difference = super::chance(&good, &position) - super::chance(&found, &position);
                    prop_assert!(difference.abs() < 0.002);
                }
            }
            Err(error) => prop_assert!(matches!(error, Error::Input(_))),
        }
    }
}
