use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index as Somewhere;

use super::{positions, race, solve};
use crate::error::Error;
use crate::solve::file::Label;
use crate::solve::index::Layer;
use crate::solve::rgu::{Keys, Rgu};
use crate::testing::seeded;

/// A `.rgu` file of `finkel:pieces=1`.
fn rgu(value_type: &str) -> Vec<u8> {
    let (table, keys) = (solve(&race("finkel:pieces=1")).unwrap(), Keys::new(1));
    // The fields have 6, 7, 6, 3 and 3 bits.
    let squares = || [0, 1, 2, 4, 8, 16, 32].into_iter();
    let mut all: Vec<u32> = [0, 1, 8, 9]
        .into_iter()
        .flat_map(|hands| squares().map(move |mine| hands << 6 | mine))
        .flat_map(|high| (0..128).map(move |middle| high << 7 | middle))
        .flat_map(|high| squares().map(move |theirs| high << 6 | theirs))
        .collect();
    all.retain(|&key| {
        keys.position(key).is_some_and(|p| [p.mine, p.theirs].map(|s| s.in_play()) == [1; 2])
    });
    let header = format!(
        r#"{{"value_type":"{value_type}","game_settings":{{"board_shape":"standard","paths":"bell",
        "dice":"four_binary","start_pieces":1,"safe_rosettes":true,"rosettes_grant_rolls":true,
        "captures_grant_rolls":false}}}}"#
    );
    let mut bytes = [b"RGU\0", &(header.len() as u32).to_be_bytes(), header.as_bytes()].concat();
    bytes.extend([1, all.len() as u32].iter().chain(&all).flat_map(|number| number.to_be_bytes()));
    for chance in all.iter().map(|&key| super::chance(&table, &keys.position(key).unwrap())) {
        match value_type {
            "f64" => bytes.extend((100.0 * chance).to_be_bytes()),
            "f32" => bytes.extend((100.0 * chance as f32).to_be_bytes()),
            _ => bytes.extend(((chance * 65535.0).round() as u16).to_be_bytes()),
        }
    }
    bytes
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

#[test]
fn rgu_files_of_each_value_type_are_read() {
    for (value_type, precision) in [("percent16", 0.501 / 65535.0), ("f32", 2e-7), ("f64", 1e-9)] {
        assert!(largest_difference(&rgu(value_type), "finkel:pieces=1") < precision);
    }
}

/// The key of the start of a two-piece game, as RoyalUr-Java writes it.
#[test]
fn an_rgu_key_holds_the_hands_above_the_board() {
    assert_eq!(Keys::new(2).position(0x480_0000).unwrap().to_string(), "0,0/0,0");
    assert_eq!(Keys::new(7).position(1 << 19 | 1 << 6 | 1 << 5).unwrap().to_string(), "4/12,13");
}

#[test]
fn rgu_files_that_cannot_be_used_are_refused_by_name() {
    let good = rgu("percent16");
    let edited = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|found| found == old.as_bytes()).unwrap();
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    assert!(refusal(&edited("value_type", "other_name")).contains("older key layout"));
    assert!(refusal(&edited("bell", "aseb")).contains("route `aseb`"));
    assert!(refusal(&edited("RGU\0", "RGU\x01")).contains("version 1"));
    assert!(refusal(&edited("percent16", "percent32")).contains("percent32"));
    assert!(refusal(&edited("pieces\":1", "pieces\":2")).contains("217 of the game's 12869"));
    assert!(refusal(&edited("rolls\":true,\n ", "rolls\":false,\n")).contains("does not follow"));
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
    let difference = largest_difference(&read("finkel2p.rgu"), "finkel:pieces=2");
    assert!(difference < 1.0 / 65535.0, "{difference}");
    assert!(refusal(&read("finkel2p-old-layout.rgu")).contains("older key layout"));
}

/// Changes a byte, cuts the end off, or puts a byte in.
fn damaged(bytes: &[u8], (kind, place, change): (u8, Somewhere, u8)) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), place.index(bytes.len()));
    match kind {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, change),
        _ => bytes[at] ^= change,
    }
    bytes
}

fn label() -> Label {
    Label { rules: 7, layer: Layer::new(2, 1), positions: 20 }
}

static LAYER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    label().write(&folder.path().join("layer"), 100..120).unwrap();
    std::fs::read(folder.path().join("layer")).unwrap()
});

#[test]
fn a_layer_file_is_tied_to_its_rules_and_its_layer() {
    assert_eq!(label().fault(&LAYER), None);
    assert_eq!(Label { rules: 8, ..label() }.fault(&LAYER), Some("belongs to other rules"));
    let twin = Label { layer: Layer::new(1, 2), ..label() };
    assert_eq!(twin.fault(&LAYER), Some("belongs to another layer"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_damage_to_a_layer_file_is_found(damage in (0..6_u8, any::<Somewhere>(), 1..=255_u8)) {
        prop_assert!(label().fault(&damaged(&LAYER, damage)).is_some());
    }

    #[test]
    fn a_damaged_rgu_file_is_refused_or_hardly_changed(
        damage in (0..6_u8, any::<Somewhere>(), 1..=255_u8),
    ) {
        static GOOD: LazyLock<Vec<u8>> = LazyLock::new(|| rgu("f32"));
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

/// NFS turns a lock on a whole file into this kind of lock, and applies its rules.
#[cfg(unix)]
#[test]
fn the_lock_file_is_open_as_nfs_needs() {
    use rustix::fs::{FlockOperation, fcntl_lock};
    let folder = tempfile::tempdir().unwrap();
    let lock = crate::solve::cache::open_lock(folder.path()).unwrap();
    fcntl_lock(&lock, FlockOperation::NonBlockingLockExclusive).unwrap();
}
