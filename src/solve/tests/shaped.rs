use std::collections::HashSet;

use fearless_simd::Level;
use proptest::prelude::*;

use super::{check_accepted, naive};
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::{Game, Objective, Seat};
use crate::host::Host;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::solve::{Job, Numbering, Solvable};
use crate::testing::host;

/// Solves a whole game from an empty cache.
fn solve<G: Solvable>(game: &G) -> Result<SharedEvaluator<G>> {
    G::open(&Job::new(game, Objective::Race, &[game.start(Seat::A)], &Host::default())?)
}

fn states<G: Solvable>(game: &G) -> Vec<G::State> {
    let numbering = Numbering::new(game, &game.start(Seat::A), false, host()).unwrap();
    let states: Vec<_> = (0..numbering.states()).map(|number| numbering.state(number)).collect();
    assert!((0..).zip(&states).all(|(number, state)| numbering.number(state, Seat::A) == number));
    assert_eq!(states.iter().collect::<HashSet<_>>().len(), states.len());
    states
}

/// Compares every state, in the middle of a turn too. Returns whether the game has a value.
#[must_use]
fn agrees_with_the_naive_solver<G: Solvable>(game: &G) -> bool {
    let (expected, rules) = (naive::solve(game, Objective::Race, states(game)), game.rules());
    let table = match solve(game) {
        Ok(table) => table,
        Err(error) => {
            assert!(error.to_string().contains("for ever"), "{rules}: {error}");
            let open = expected.iter().any(|(_, [low, high])| high - low > 1e-8);
            assert!(open, "{rules} was refused although it has a value: {error}");
            return false;
        }
    };
    for (state, bounds) in expected {
        let found = table.expected(game, &state, Seat::A);
        assert!(
            bounds.iter().all(|b| (found - b).abs() < 2e-7),
            "{rules}, {state:?}: {found}, {bounds:?}"
        );
    }
    true
}

/// The figures are from an independent solver.
#[test]
fn the_tablet_game_matches_the_reference() {
    for (spec, positions, chance) in [
        ("tablet:birds=1", 184, 0.528_754_4),
        ("tablet:birds=2", 30_720, 0.514_706_6),
        ("tablet:birds=2,entry_order=free", 30_325, 0.514_331_9),
        ("tablet:birds=2,entry_order=always", 30_325, 0.514_547_4),
        ("tablet:birds=2,rosette_rolls_again=true", 30_720, 0.516_124_6),
        ("tablet:birds=2,sharing=true", 34_956, 0.514_745_2),
        ("tablet:birds=2,swallow_entry=2", 41_248, 0.514_218_8),
        ("tablet:birds=3", 2_956_739, 0.510_033_7),
    ] {
        let tablet: Tablet = spec.parse().unwrap();
        let found = tablet.solved(Objective::Race, host()).unwrap();
        let found = found.expected(&tablet, &tablet.start(Seat::A), Seat::A);
        assert!((found - chance).abs() < 2e-7, "{spec}: {found}");
        assert_eq!(tablet.need(Objective::Race, host()).unwrap().positions, positions, "{spec}");
    }
    for (spec, positions) in [("tablet:birds=4", 179_676_789), ("tablet", 5_008_200_693)] {
        let tablet: Tablet = spec.parse().unwrap();
        let job = Job::new(&tablet, Objective::Race, &[tablet.start(Seat::A)], host()).unwrap();
        assert_eq!(job.size().positions, positions);
    }
}

#[test]
fn readings_of_the_tablet_game_equal_the_naive_solver() {
    for keys in [
        "birds=2",
        "birds=2,sharing=true,rosette_rolls_again=true,entry_order=always,swallow_entry=9",
    ] {
        // With no counters, the naive solver has no purses to tell apart.
        let tablet: Tablet = format!("tablet:counters=0,stake=0,{keys}").parse().unwrap();
        assert!(agrees_with_the_naive_solver(&tablet));
    }
}

/// The figures are from an independent solver, and good to 1e-6.
#[test]
fn the_game_for_counters_matches_the_reference() {
    for (keys, lead) in [
        ("birds=1", 0.333_609_0),
        ("birds=2", 0.331_796_6),
        ("birds=3", 0.319_834_2),
        ("birds=2,penalty=0", 0.146_754_9),
        ("birds=1,rosette_rolls_again=true", 0.270_359_4),
    ] {
        let tablet: Tablet = format!("tablet:debt=true,{keys}").parse().unwrap();
        let table = tablet.solved(Objective::Counters, host()).unwrap();
        let found = table.expected(&tablet, &tablet.start(Seat::A), Seat::A);
        assert!((found - lead).abs() < 2e-6, "{keys}: {found}");
    }
}

#[test]
fn readings_for_counters_equal_the_naive_solver() {
    for keys in [
        "birds=2,fine=when-forced,storm_bird_value=7",
        "birds=2,sharing=true,rosette_rolls_again=true,entry_order=always,swallow_entry=9,penalty=9",
        "birds=1,swallow_value=10000,penalty=0",
        "birds=1,swallow_value=0,penalty=10000,counters=0,stake=0",
    ] {
        let tablet: Tablet = format!("tablet:debt=true,{keys}").parse().unwrap();
        let table = tablet.solved(Objective::Counters, host()).unwrap();
        let tolerance = Objective::Counters.tolerance(&tablet);
        for (state, [lead, _]) in
            naive::solve(&tablet, Objective::Counters, vec![tablet.start(Seat::A)])
        {
            let found = table.expected(&tablet, &state, Seat::A);
            assert!((found - lead).abs() < tolerance, "{keys}, {state:?}: {found}, {lead}");
        }
    }
}

#[test]
fn house_rules_equal_the_naive_solver() {
    for spec in [
        "playur:pieces=2,hop=true,captured_to=first-square",
        "aseb:pieces=2,pass_own=false",
        "finkel:pieces=3,route=O1-O3+M1-M3,rosettes=M2,stack=1+M1,hop=true,pass_own=false",
        "rc-bell:pieces=2,capture_rolls_again=true",
        "finkel:pieces=4,route=O1-O2+M1-M3+O4,rosettes=O2+M2,stack=anywhere,stack_limit=3,pieces_to_win=3",
        "finkel:pieces=3,route=M1-M3+O3+M3-M1,rosettes=M2,stack=rosettes,hop=true,captured_to=first-square",
        "finkel:pieces=2,route=O1+M1-M4,rosettes=M4,hop=true,roll_again_on=0+1,enter_at=2",
    ] {
        assert!(agrees_with_the_naive_solver(&spec.parse::<Race>().unwrap()), "{spec}");
    }
}

fn house_rules() -> impl Strategy<Value = String> {
    let pick = |choices: &'static [&'static str]| prop::sample::select(choices);
    let keys = vec![
        pick(&["pieces=2", "pieces=3", "pieces=3,pieces_to_win=2", "pieces=3,pieces_to_win=1"]),
        pick(&[
            "route=O2+O1+M1-M3+O3,rosettes=O1+M2",
            "route=O1+M1-M2+X2+M3+O2,rosettes=O2",
            "route=M1-M3+O3+M3-M2,rosettes=M2",
            "route=O1+O2+O1+M1-M2,rosettes=M2+O1",
        ]),
        pick(&["dice=four-binary", "dice=d4", "dice=(faces:values=0+1+2)"]),
        pick(&[
            "stack=none",
            "stack=rosettes",
            "stack=anywhere",
            "stack=1+3",
            "stack=anywhere,stack_limit=2",
        ]),
        pick(&["hop=true", "hop=false"]),
        pick(&["", "safe_squares=4", "safe_rosettes=false"]),
        pick(&["", "roll_again_on=1", "roll_again_on=2"]),
        pick(&["", "enter_on=1", "enter_at=2", "enter_on=2,enter_at=4"]),
        pick(&["", "captured_to=first-square"]),
        pick(&["", "capture_rolls_again=true", "rosette_rolls_again=false"]),
        pick(&["", "pass_own=false"]),
        pick(&["", "exact_exit=false"]),
    ];
    keys.prop_map(|keys| format!("finkel:{}", keys.join(",")))
}

#[test]
fn any_house_rules_equal_the_naive_solver() {
    let valid = house_rules().prop_filter("refused", |spec| spec.parse::<Race>().is_ok());
    check_accepted(30, 60, valid, |spec| {
        agrees_with_the_naive_solver(&spec.parse::<Race>().unwrap())
    });
}

#[test]
fn safe_squares_keep_the_block_solver_which_agrees_with_the_other() {
    let race: Race = "finkel:pieces=3,safe_squares=6+11".parse().unwrap();
    let (new, old) = (Host::default(), Host { wants_old_tables: true, ..Host::default() });
    assert!(race.has_block_table(&new) && !race.has_block_table(&old));
    let [blocks, general] = [new, old].map(|host| race.solved(Objective::Race, &host).unwrap());
    for state in states(&race) {
        let [a, b] = [&blocks, &general].map(|table| table.expected(&race, &state, Seat::A));
        assert!((a - b).abs() < 2e-7, "{}", race.notation(&state));
    }
}

#[test]
fn endless_house_rules_are_refused_with_a_position() {
    let race: Race = "finkel:pieces=1,dice=(faces:values=2+3),hop=true".parse().unwrap();
    let error = solve(&race).err().unwrap().to_string();
    assert!(error.contains("does not converge") && error.contains("for ever"), "{error}");
}

#[test]
fn neither_threads_nor_the_processor_change_a_table() {
    fn bytes<G: Solvable>(game: &G, threads: usize, simd: Level) -> Vec<u8> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut job =
            Job::new(game, Objective::Race, &[game.start(Seat::A)], &Host::default()).unwrap();
        job.simd = simd;
        let layers = pool.install(|| job.layers()).unwrap();
        layers.iter().flat_map(|(_, values)| values.0.to_vec()).collect()
    }
    let (tablet, race): (Tablet, Race) =
        ("tablet:birds=2".parse().unwrap(), "playur:pieces=2".parse().unwrap());
    assert!(bytes(&tablet, 1, Level::baseline()) == bytes(&tablet, 3, Level::new()));
    assert!(bytes(&race, 1, Level::baseline()) == bytes(&race, 3, Level::new()));
}
