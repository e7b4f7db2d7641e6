use fearless_simd::Level;
use proptest::prelude::*;

use super::{chance, check_accepted, naive, positions, race, solve};
use crate::game::Objective;
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::game::{Game, Node, Seat};
use crate::host::{Host, Room};
use crate::rules::race::Race;
use crate::rules::{RuleSet, Rules};
use crate::solve::index::{Census, Index, Layer};
use crate::solve::{Job, Solvable, TOLERANCE};
use crate::testing::{race_rules, seeded};

/// The same rules with as many pieces as keep the top layer within `most` positions.
fn shrunk(rules: &Rules, most: u64) -> Race {
    let race = race(&rules.to_string());
    let census = Census::new(&race);
    let fitting = (1..=6).take_while(|&n| census.positions(Layer::new(n, n)) <= most).last();
    race.with_pieces(fitting.unwrap_or(1))
}

/// Returns whether the game has a value.
#[must_use]
fn agrees_with_the_naive_solver(race: &Race) -> bool {
    let starts = positions(race).into_iter().map(|p| RaceState::before_roll(p, Seat::A));
    let truth = naive::solve(race, Objective::Race, starts.collect());
    let table = match solve(race) {
        Ok(table) => table,
        Err(error) => {
            assert!(error.to_string().contains("for ever"), "{error}");
            let open = truth.iter().any(|(_, [low, high])| high - low > TOLERANCE);
            assert!(open, "refused although it has a value: {error}");
            return false;
        }
    };
    for (state, bounds) in truth.iter().filter(|(state, _)| race.node(state) == Node::Chance(0)) {
        let movers = chance(&table, &state.position);
        let found = if state.mover == Seat::A { movers } else { 1.0 - movers };
        let near = bounds.iter().all(|bound| (found - bound).abs() < TOLERANCE);
        assert!(near, "{}: {} is {found}, not {bounds:?}", race.identity(), state.position);
    }
    true
}

#[test]
fn every_position_equals_the_naive_solver_under_random_rules() {
    check_accepted(24, 48, race_rules(), |rules| {
        agrees_with_the_naive_solver(&shrunk(&rules, 1200))
    });
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_index_numbers_every_position_without_a_gap(rules in race_rules()) {
        let race = shrunk(&rules, 20_000);
        let (index, mut next) = (Index::new(&race, race.keys.pieces), [0; 256]);
        for position in positions(&race) {
            let (layer, place) = index.place(&position);
            prop_assert_eq!(place, next[layer.id()]);
            next[layer.id()] += 1;
            prop_assert!(place < index.census.positions(layer) as usize);
            if place % 37 == 0 {
                prop_assert_eq!(Position::parse(&race, &position.to_string()).unwrap(), position);
            }
        }
    }
}

#[test]
fn a_position_is_refused_or_has_a_place() {
    let odd = vec!["", " 4 ", "-1", "1e1", "2.0", "256", "/", "é", "1e400", "(", "+"];
    let step = prop_oneof![
        20 => (0..26_u8).prop_map(|step: u8| step.to_string()),
        1 => prop::sample::select(odd).prop_map(String::from),
        1 => any::<String>(),
    ];
    let race = race("finkel:route=skiriuk,pieces=3");
    let index = Index::new(&race, 3);
    check_accepted(100, 2000, prop::array::uniform2(prop::collection::vec(step, 0..5)), |sides| {
        let parsed = Position::parse(&race, &sides.map(|steps| steps.join(",")).join("/"));
        match &parsed {
            Ok(position) => {
                let (layer, place) = index.place(position);
                assert!(place < index.census.positions(layer) as usize);
                assert_eq!(Position::parse(&race, &position.to_string()).unwrap(), *position);
            }
            Err(error) => assert!(matches!(error, crate::Error::Input(_))),
        }
        parsed.is_ok()
    });
}

#[test]
fn every_key_and_kind_of_route_equals_the_naive_solver() {
    for spec in [
        "finkel:pieces=2,captured_to=first-square,exact_exit=false",
        "blitz:pieces=3,route=O2+O1+M1-M2+X3+O3+O4,rosettes=O1+M2",
        "finkel:pieces=4,route=O1-O3+M1+O4+M2+O5,rosettes=O3+O4,captured_to=first-square",
        "finkel:pieces=2,route=O1-O8+M1,rosettes=O2+O8",
        "finkel:pieces=2,route=M1-M3+O3+M3-M1,rosettes=M2,captured_to=first-square",
        "finkel:pieces=15,route=O1+M1,rosettes=none,dice=d4",
        "finkel:pieces=1,route=murray",
        "finkel:pieces=1,route=O1-O2+M1-M60,rosettes=M7",
        "finkel:pieces=2,dice=tablet,exact_exit=false",
        "finkel:pieces=2,route=straight,dice=(faces:values=0+2+4),exact_exit=false",
    ] {
        assert!(agrees_with_the_naive_solver(&race(spec)), "{spec}");
    }
}

/// With one step and one piece, who first rolls a 1 wins: 1 / (2 - p) for the first player.
#[test]
fn a_value_is_exact_even_when_almost_every_roll_passes() {
    let race =
        race("finkel:pieces=1,route=O1,rosettes=none,dice=(faces:values=0+2,weights=999999+1)");
    let found = chance(&solve(&race).unwrap(), &Position::start(&race));
    assert!((found - 1.0 / (2.0 - 1e-6)).abs() < 1e-8, "{found}");
}

#[test]
fn endless_play_is_an_error_and_never_a_value() {
    for (spec, cause) in [
        ("finkel:pieces=1,dice=(faces:values=2+3)", "step 14 can never bear off"),
        // Each must take the other's piece, for ever.
        ("finkel:pieces=1,route=M1-M3,rosettes=none,dice=(faces:values=1)", "does not converge"),
        // Each waits for the other's rosette.
        ("finkel:pieces=1,route=O1+X1,rosettes=O1,dice=(faces:values=0+1)", "1/1 does not"),
    ] {
        let error = solve(&race(spec)).err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains("for ever"), "{error}");
    }
}

#[test]
fn a_dead_end_that_only_one_side_can_hold_still_leaves_a_value() {
    let race = race("twenty-squares:pieces=1,dice=(faces:values=2+3+4)");
    assert!(!race.dead_ends().is_empty() && agrees_with_the_naive_solver(&race));
}

/// Counted by Jeroen Olieslagers' solver (finkel, blitz, masters) and by mwo-dk/bragd (aseb).
#[test]
fn the_large_games_have_their_published_numbers_of_positions() {
    for (spec, count) in [
        ("finkel", 137_870_097),
        ("blitz", 41_243_781),
        ("masters", 500_929_993),
        ("aseb", 41_243_781),
        ("twenty-squares", 41_243_781),
    ] {
        let race = race(spec);
        let job =
            Job::new(&race, Objective::Race, &[race.start(Seat::A)], &Host::default()).unwrap();
        assert_eq!(
            job.need_within(|| Room { memory: 3 << 30, ..Room::UNLIMITED }).unwrap().positions,
            count,
            "{spec}"
        );
    }
}

#[test]
fn what_will_not_fit_is_refused_with_the_most_pieces_that_will() {
    let masters = race("masters");
    let job =
        Job::new(&masters, Objective::Race, &[masters.start(Seat::A)], &Host::default()).unwrap();
    let error =
        job.need_within(|| Room { memory: 1 << 30, ..Room::UNLIMITED }).unwrap_err().to_string();
    assert!(error.contains("500,929,993") && error.contains("`masters:pieces=6` fits"), "{error}");

    let error = job.need_within(|| Room { disk: 1 << 30, ..Room::UNLIMITED }).unwrap_err();
    assert!(error.to_string().contains("1.87 GiB of disk, and 1.00 GiB is free"), "{error}");

    let murray = race("masters:route=murray");
    let job =
        Job::new(&murray, Objective::Race, &[murray.start(Seat::A)], &Host::default()).unwrap();
    let error = job.need_within(|| Room::UNLIMITED).unwrap_err().to_string();
    assert!(error.contains("4,000,000,000 allowed"), "{error}");

    let error = race("finkel:pieces=15,route=M1-M62,rosettes=none")
        .need(Objective::Race, &Host::default())
        .unwrap_err()
        .to_string();
    assert!(error.contains("too large") && error.contains("too many"), "{error}");
}

#[test]
fn table_bytes_depend_on_neither_threads_nor_instruction_set() {
    let race = race("finkel:pieces=3,dice=(binary:count=4,mark_chance=0.47)");
    let bytes = |threads, simd| {
        let mut job =
            Job::new(&race, Objective::Race, &[race.start(Seat::A)], &Host::default()).unwrap();
        job.simd = simd;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| job.layers()).unwrap();
        job.host.store.read(&job.folder().join("3-3.layer"), u64::MAX).unwrap()
    };
    let plain = bytes(1, Level::baseline());
    assert!(plain == bytes(5, Level::new()));
    // Stored tables and the games of `perfect` depend on these bytes, on every platform.
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&plain), 14_286_065_739_981_986_993);
}
