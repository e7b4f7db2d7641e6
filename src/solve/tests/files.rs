use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index as Somewhere;

use crate::solve::file::Label;
use crate::solve::index::Layer;
use crate::testing::seeded;

/// Changes a byte, cuts the end off, or puts a byte in.
pub fn damaged(bytes: &[u8], (kind, place, change): (u8, Somewhere, u8)) -> Vec<u8> {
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
    let mut bytes = Vec::new();
    label().write(&mut std::io::Cursor::new(&mut bytes), 100..120).unwrap();
    bytes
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
}
