use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{External, protocol};
use crate::game::tablet::CONVERT;
use crate::game::{Action, Actions, Game, Seat};
use crate::options::Spec;
use crate::{Error, Race, Tablet};

fn external(options: &str) -> crate::Result<External> {
    External::from_spec(&Spec::parse(&format!("external:{options}"))?)
}

/// Reads an answer to question 7, at which the actions 0 and 3 are legal.
fn choice(line: impl AsRef<[u8]>) -> Result<Action, String> {
    protocol::read_choice(line.as_ref(), 7, Actions(0b1001)).map_err(|error| error.to_string())
}

#[test]
fn quoting_folder_and_timeout_are_no_part_of_the_identity() {
    let identity = |options| external(options).unwrap().identity();
    let plain = identity("command=python3 agent.py");
    assert_eq!(plain, identity("command=python3  'agent.py',folder=elsewhere,timeout=1"));
    assert_ne!(plain, identity("command='python3 agent.py'"));
}

#[test]
fn the_resolved_spec_parses_back() {
    let agent = external("command=(play --weights '1, 2'),timeout=0.5").unwrap();
    let again = External::from_spec(&Spec::parse(&agent.resolved().to_string()).unwrap()).unwrap();
    assert_eq!(again.program.words, ["play", "--weights", "1, 2"]);
    assert_eq!(again.resolved(), agent.resolved());
}

#[test]
fn a_race_question_says_what_each_move_does() {
    let race: Race = "finkel:pieces=3".parse().unwrap();
    let state = race.after_throw(&race.state("0,6,13/4,10", Seat::B).unwrap(), 4);
    let expected = json!({
        "type": "choose", "id": 1, "position": "0,6,13/4,10", "notation": "0,6,13/4,10", "throw": 4,
        "state": {"mine": [0, 6, 13], "theirs": [4, 10, 15]},
        "actions": [
            {"action": 0, "converts": false, "from": 0, "to": 4, "captures": false,
             "rosette": true, "bears_off": false, "rolls_again": true, "wins": false, "risk": 0.0,
             "fine": 0, "prize": 0, "after": {"mine": [4, 6, 13], "theirs": [4, 10, 15]}},
            {"action": 6, "converts": false, "from": 6, "to": 10, "captures": true,
             "rosette": false, "bears_off": false, "rolls_again": false, "wins": false, "risk": 0.0,
             "fine": 0, "prize": 0, "after": {"mine": [0, 10, 13], "theirs": [0, 4, 15]}},
        ],
    });
    assert_eq!(protocol::question(&race, &state, 1), expected);
}

#[test]
fn a_tablet_question_shows_counters_and_what_a_yes_would_allow() {
    let tablet: Tablet = "tablet:entry_order=free".parse().unwrap();
    let question = protocol::question(&tablet, &tablet.after_throw(&tablet.start(Seat::A), 2), 1);
    let [swallow, gamble] = &question["actions"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(question["state"]["pool"], 20);
    assert_eq!((&swallow["prize"], &swallow["after"]["my_counters"]), (&json!(3), &json!(18)));
    assert_eq!(swallow["after"]["my_entered"], json!([true, false, false, false, false]));
    assert_eq!((&gamble["action"], &gamble["throw"]), (&json!(CONVERT.index()), &json!(6)));
    assert_eq!(gamble["actions"][0]["after"]["mine"], json!([0, 0, 6, 0, 0]));
}

#[test]
fn a_knocked_off_bird_is_in_the_notation_and_the_position_stays_all_numbers() {
    let tablet: Tablet = "tablet:birds=3".parse().unwrap();
    let state = tablet.after_throw(&tablet.state("0,0,k/7,14,0", Seat::A).unwrap(), 2);
    let question = protocol::question(&tablet, &state, 1);
    assert_eq!([&question["notation"], &question["position"]], ["0,0,k/7,14,0", "0,0,0/7,14,0"]);
    assert_eq!(question["state"]["my_entered"], json!([true, true, true]));
}

#[test]
fn the_manual_shows_the_real_hello() {
    let manual = include_str!("../../../docs/own-agent.md");
    let start = manual.find(r#"{"type": "hello""#).unwrap();
    let shown = serde_json::Deserializer::from_str(&manual[start..]).into_iter::<Value>().next();
    let race: Race = "finkel".parse().unwrap();
    assert_eq!(shown.unwrap().unwrap(), protocol::hello(&race));
}

#[test]
fn an_answer_may_be_spelled_as_other_languages_do() {
    for line in ["{\"action\":3,\"id\":7}\r\n", "\u{feff}{\"id\": 7.0, \"action\": 3e0, \"x\": []}"]
    {
        assert_eq!(choice(line), Ok(Action(3)), "{line}");
    }
}

#[test]
fn a_wrong_answer_is_refused_with_its_cause() {
    for (line, cause) in [
        ("thinking", "`thinking`, which is not a JSON object"),
        ("[7, 3]", "not a JSON object"),
        (r#"{"action": 3}"#, "no whole number under `id`"),
        (r#"{"id": 7, "action": 3.5}"#, "no whole number under `action`"),
        (r#"{"id": 7, "action": -1}"#, "no whole number under `action`"),
        (r#"{"id": 7, "action": 259}"#, "not legal; those are 0, 3"),
        (r#"{"id": 6, "action": 3}"#, "answered question 6 when asked question 7"),
        (r#"{"error": "no\u001bmodel"}"#, "it gave up: no model"),
        (&"[".repeat(60_000), "[[[...`"),
    ] {
        let message = choice(line).unwrap_err();
        assert!(message.contains(cause) && message.len() < 400, "{message}");
    }
}

fn near_json() -> impl Strategy<Value = Vec<u8>> {
    let value = r#"-?[0-9]{1,22}(\.[05])?(e-?[0-9]{1,3})?|[0-8]|null|true|"\PC{0,3}"|\[7\]|\{\}"#;
    let edits = prop::collection::vec(any::<(usize, u8)>(), 0..3);
    (prop_oneof![Just("7".to_owned()), value], value, edits).prop_map(|(id, action, edits)| {
        let mut line =
            format!(r#"{{"id":{id},"action":{action},"protocol":{action}}}"#).into_bytes();
        let length = line.len();
        edits.into_iter().for_each(|(at, byte)| line[at % length] = byte);
        line
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(3000)
    })]

    #[test]
    fn any_line_is_a_legal_action_or_a_printable_error(
        line in prop_oneof![4 => near_json(), 1 => any::<Vec<u8>>()],
    ) {
        let says = |key: &str| serde_json::from_slice::<Value>(&line).unwrap()[key].as_f64();
        match choice(&line) {
            Ok(action) => {
                prop_assert!([0, 3].contains(&action.index()));
                prop_assert_eq!((says("id"), says("action")), (Some(7.0), Some(action.0.into())));
            }
            Err(message) => prop_assert!(message.chars().all(|c| c == '\n' || !c.is_control())),
        }
        if protocol::read_greeting(&line).is_ok() {
            prop_assert_eq!(says("protocol"), Some(1.0));
        }
    }

    #[test]
    fn any_command_names_a_program_or_is_refused(command in r#"[a '"\\#\t\x00(),=é]{0,8}"#) {
        let mut spec = Spec::named("external");
        spec.set("command", command);
        match External::from_spec(&spec) {
            Ok(agent) => prop_assert!(!agent.program.words[0].is_empty()),
            Err(error) => prop_assert!(matches!(error, Error::Input(_))),
        }
    }
}
