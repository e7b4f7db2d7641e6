use crate::support::Lab;

/// Counted by RoyalUr-Java.
const REFERENCE: [(&str, [(u32, u64); 3]); 8] = [
    ("finkel", [(4, 1492), (6, 112_552), (8, 10_591_874)]),
    ("blitz", [(4, 1496), (6, 114_900), (8, 11_074_457)]),
    ("masters", [(4, 846), (6, 54_979), (8, 4_533_575)]),
    ("aseb", [(4, 1496), (6, 113_020), (8, 10_680_005)]),
    ("finkel:pieces=1", [(4, 625), (6, 15_593), (11, 44_088_877)]),
    ("finkel:pieces=2", [(4, 1441), (6, 91_339), (9, 50_281_394)]),
    ("masters:route=murray,pieces=2", [(4, 807), (6, 41_226), (9, 16_287_206)]),
    ("masters:route=skiriuk,pieces=2", [(4, 807), (6, 41_226), (9, 16_286_411)]),
];

#[test]
fn perft_equals_the_reference_counts() {
    let lab = Lab::new();
    for (rules, counts) in REFERENCE {
        for (depth, sequences) in counts {
            assert_eq!(
                lab.ok(&format!("perft {rules} {depth}")),
                format!("{sequences}\n"),
                "{rules}"
            );
        }
    }
}

/// Counted by an independent program.
#[test]
fn perft_counts_blocked_passes_and_listed_stacks() {
    let lab = Lab::new();
    assert_eq!(lab.ok("perft aseb:pass_own=false 7"), "439889\n");
    assert_eq!(lab.ok("perft finkel:stack=1+3,stack_limit=4 7"), "1418127\n");
    assert_eq!(lab.ok("perft finkel:stack=O4+O2,stack_limit=4 7"), "1418127\n");
}

/// A 1, 2 or 3 can be converted or lost only if a bird could then enter, and none can before the
/// Swallow. So each roll has one sequel until a 2 has brought the Swallow in.
#[test]
fn tablet_perft_branches_on_conversions() {
    let lab = Lab::new();
    assert_eq!(lab.ok("perft tablet 2"), "16\n");
    // With the Swallow on 4: each roll moves it, or converts and loses, or converts and moves it;
    // a converted 1 can also enter the Storm-bird. That is 13 sequels in place of 4.
    assert_eq!(lab.ok("perft tablet 3"), format!("{}\n", 4 * 13 + 12 * 4));
}
