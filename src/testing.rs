//! A host for unit tests, and seeded generators of rule sets and agents for property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::agent::feature::FEATURES;
use crate::host::Host;
use crate::rules::dice::NAMED_DICE;
use crate::rules::square::NAMED_ROUTES;

/// A host whose tables and nets all unit tests share, in memory.
pub fn host() -> &'static Host {
    static HOST: std::sync::LazyLock<Host> = std::sync::LazyLock::new(Host::default);
    &HOST
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(177),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn route() -> impl Strategy<Value = String> {
    let named = select(NAMED_ROUTES.map(|named| format!("route={}", named.0)).to_vec());
    let square =
        (select(vec!["O", "M", "M", "X"]), 1..9).prop_map(|(row, column)| format!("{row}{column}"));
    let own = prop::collection::vec((square, prop::bool::weighted(0.2)), 1..34).prop_map(|steps| {
        let squares: Vec<&str> = steps.iter().map(|step| step.0.as_str()).collect();
        let rosettes: Vec<&str> =
            steps.iter().filter(|step| step.1).map(|step| step.0.as_str()).collect();
        format!("route={},rosettes=none+{}", squares.join("+"), rosettes.join("+"))
    });
    prop_oneof![named, own]
}

fn dice() -> impl Strategy<Value = String> {
    let binary = (1..10, select(vec!["0.5", "0.5", "0.51", "1/3", "0.142857143"]), 0..6).prop_map(
        |(count, chance, none)| {
            format!("binary:count={count},mark_chance={chance},no_marks={none}")
        },
    );
    let faces = (0..9, 1..9, 0..9, 2..18)
        .prop_map(|(a, b, c, top)| format!("faces:values=0+1+{top},weights={a}+{b}+{c}"));
    prop_oneof![select(NAMED_DICE.map(|named| named.0.to_owned()).to_vec()), binary, faces]
}

/// Race rules with every key drawn at random.
pub fn race_rules() -> impl Strategy<Value = crate::Rules> {
    let place = select(vec!["hand", "first-square"]);
    (1..=15, route(), dice(), any::<[bool; 4]>(), place).prop_filter_map(
        "no game can finish",
        |(pieces, route, dice, [safe, rosette, capture, exact], place)| {
            format!(
                "finkel:pieces={pieces},{route},dice=({dice}),safe_rosettes={safe},rosette_rolls_again={rosette},\
                 capture_rolls_again={capture},exact_exit={exact},captured_to={place}"
            )
            .parse()
            .ok()
        },
    )
}

/// Race rules with the house rules drawn at random too.
pub fn house_rules() -> impl Strategy<Value = crate::Rules> {
    let keys = [
        "safe_squares=1+3",
        "safe_squares=7+10",
        "hop=true",
        "roll_again_on=0+4",
        "roll_again_on=1",
        "enter_on=1+4",
        "enter_at=1",
        "enter_at=6",
        "pieces_to_win=2",
        "stack=rosettes",
        "stack=anywhere",
        "stack=1+3",
        "pass_own=false",
        "stack_limit=2",
    ];
    let chosen = prop::sample::subsequence(keys.to_vec(), 1..=5);
    (race_rules(), chosen).prop_filter_map("the keys do not go together", |(rules, chosen)| {
        let mut spec = rules.resolved();
        chosen
            .iter()
            .filter_map(|key| key.split_once('='))
            .for_each(|(key, value)| spec.set(key, value));
        crate::Rules::from_spec(&spec).ok()
    })
}

/// Tablet rules with every key drawn at random.
pub fn tablet_rules() -> impl Strategy<Value = crate::Rules> {
    let words = (
        select(vec!["first-entry", "always", "free"]),
        select(vec!["always", "when-forced"]),
        select(vec!["value", "0", "7"]),
        select(vec!["nobody", "winner"]),
    );
    (0..30, 0..20, prop::array::uniform5(0..9), 1..=16, any::<[bool; 3]>(), words).prop_map(
        |(purse, stake, [a, b, c, d, e], entry, [sharing, again, debt], (order, fine, penalty, taker))| {
            format!(
                "tablet:counters={},stake={stake},swallow_value={a},storm_bird_value={b},raven_value={c},\
                 rooster_value={d},eagle_value={e},swallow_entry={entry},sharing={sharing},\
                 rosette_rolls_again={again},entry_order={order},fine={fine},penalty={penalty},\
                 debt={debt},pool_to={taker}",
                purse + stake
            )
            .parse()
            .unwrap()
        },
    )
}

/// `random` or any `priority` list of a race game, with or without noise.
pub fn simple_agent() -> impl Strategy<Value = crate::AgentSpec> {
    let features: Vec<&str> =
        FEATURES.iter().filter(|f| !f.1.is_tablet_only()).map(|f| f.0).collect();
    let preference =
        (select(vec!["", "", "avoid-"]), select(features)).prop_map(|(a, b)| format!("{a}{b}"));
    let list = prop::collection::vec(preference, 1..5)
        .prop_map(|list| format!("priority:prefer={},", list.join("+")));
    let policy =
        prop_oneof![1 => Just("random:".to_owned()), 1 => Just("greedy:".to_owned()), 4 => list];
    (policy, select(vec!["0", "0", "0", "0.3", "1"]))
        .prop_map(|(policy, noise)| format!("{policy}noise={noise}").parse().unwrap())
}
