//! Other people's formats. The small games here are made up.

use serde_json::{Value, json};

use super::{SMALL_NET, assert_adds_up};
use crate::support::Lab;

const TYPED: &str = "rules: finkel:pieces=2\ndark 4 0-4\ndark 2 4-6\nlight 0\ndark 1 0-1\n\
                     light 4 0-4\nlight 2 4-6\ndark 3";

/// That game as RoyalUr.net writes it, with `end` after it.
fn royalur(version: u8, end: &[Value]) -> Value {
    let piece = |step: i8| match (version, step) {
        (_, 0) => Value::Null,
        (1, _) => json!({ "owner": if step < 0 { "D" } else { "L" }, "index": step.abs() - 1 }),
        _ => step.into(),
    };
    let moved = |turn: &str, roll: u8, [src, dest, captured]: [i8; 3]| {
        let moved = json!({ "src": piece(src), "dest": piece(dest), "captured": piece(captured) });
        json!({ "type": "move", "turn": turn, "roll": { "value": roll }, "move": moved })
    };
    let rolled = |turn: &str, roll: u8, moves: Value| json!({ "type": "roll", "turn": turn, "roll": { "value": roll }, "moves": moves });
    let states = [
        moved("D", 4, [0, -4, 0]),
        rolled("D", 2, json!([{}, {}])),
        moved("D", 2, [-4, -6, 0]),
        rolled("L", 0, json!([])),
        moved("D", 1, [0, -1, 0]),
        moved("L", 4, [0, 4, 0]),
        moved("L", 2, [4, 6, -6]),
        rolled("D", 3, json!([{}, {}])),
        json!({ "type": "wait4move", "turn": "D", "roll": { "value": 3 }, "moves": [] }),
    ];
    let [board, route, dice] = if version == 1 {
        ["Standard", "Bell", "FourBinary"]
    } else {
        ["standard", "bell", "four_binary"]
    };
    let hand = json!({ "pieces": 2, "score": 0 });
    let states = [&states[..], end].concat();
    json!({
        "notation_version": version,
        "settings": {
            "board_shape": board, "paths": route, "dice": dice, "start_pieces": 2,
            "safe_rosettes": true, "rosettes_grant_rolls": true, "captures_grant_rolls": false,
        },
        "initial_state": { "turn": "D", "players": { "L": hand, "D": hand }, "board": { "pieces": {} } },
        "states": states,
    })
}

#[test]
fn both_versions_of_royalur_nets_json_equal_the_typed_game() {
    let lab = Lab::new();
    let review = |content: String| {
        lab.write("game", content);
        lab.json("review game --judge perfect")
    };
    let typed = review(TYPED.to_owned());
    assert_eq!([&typed["rolls"], &typed["moves"]], [7, 5]);
    for version in [1, 2] {
        assert_eq!(review(royalur(version, &[]).to_string()), typed);
    }
    let win = json!({ "type": "win", "winner": "L" });
    for end in [
        json!({ "type": "resigned", "player": "D" }),
        json!({ "type": "abandoned", "reason": "player_left" }),
    ] {
        assert_eq!(
            review(royalur(2, &[end, win.clone()]).to_string()),
            review(format!("{TYPED}\ndark resigns"))
        );
    }
    let nobody_won =
        [json!({ "type": "abandoned", "reason": "external" }), json!({ "type": "win" })];
    assert_eq!(review(royalur(2, &nobody_won).to_string()), typed);

    let mut set_up = royalur(2, &[]);
    set_up["initial_state"]["board"]["pieces"] = json!({ "C1": -4 });
    set_up["initial_state"]["players"]["D"]["pieces"] = 1.into();
    set_up["states"].as_array_mut().unwrap().remove(0);
    assert_eq!(review(set_up.to_string())["position"], "0,4/0,0");

    let game = royalur(2, &[]);
    for several in [format!("{game}\n{game}"), json!([game, game]).to_string()] {
        assert_eq!(review(several), review([TYPED; 2].join("\n")));
    }

    lab.write("game", royalur(2, &[win]).to_string());
    lab.refuses("review game", &["says that light won"]);
    lab.refuses("review game --rules kendall", &["entry 3 of `states`, roll 2", "out of turn"]);
}

#[test]
fn the_faults_of_the_oldest_rossjrw_logs_are_mended_with_a_warning() {
    let entry = |action: &str, team: &str, [roll, from, to]: [Option<u8>; 3]| json!({ "action": action, "team": team, "roll": roll, "fromPosition": from, "toPosition": to });
    let moved = |team, numbers: [u8; 3]| entry("move", team, numbers.map(Some));
    let log = json!([
        entry("new", "b", [None; 3]),
        moved("b", [4, 0, 4]),
        moved("b", [4, 4, 8]),
        entry("pass", "b", [None, Some(0), None]),
        moved("w", [4, 0, 4]),
        moved("w", [5, 4, 9]),
    ]);
    let lab = Lab::new();
    lab.write("log.json", log.to_string());
    let done = lab.command(&format!("review log.json --json {SMALL_NET}")).output().unwrap();
    let warnings = String::from_utf8(done.stderr).unwrap();
    assert!(
        warnings.contains("entry 4: a pass") && warnings.contains("entry 6: a roll of 5"),
        "{warnings}"
    );
    let review: Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!([&review["first"], &review["rules"]], ["black", "finkel:hop=true"]);
    assert_eq!([&review["events"][4]["roll"], &review["events"][4]["to"]], [4, 9]);
    assert_eq!([&review["players"][0]["rolls"], &review["players"][0]["rolled_0"]], [3, 0]);

    lab.write(
        "log.json",
        json!([log.as_array().unwrap().clone(), log.as_array().unwrap().clone()].concat())
            .to_string(),
    );
    assert_eq!(lab.json(&format!("review log.json {SMALL_NET}"))["games"][1]["rolls"], 5);
}

#[test]
fn one_game_is_the_same_when_typed_in_rgn_and_as_a_ur_file() {
    let lab = Lab::new();
    let review = |text: String| {
        lab.write("game", text);
        lab.json(&format!("review game {SMALL_NET}"))
    };
    let typed = review(include_str!("records/game.txt").into());
    assert_eq!(
        review(format!("[Light Ann]\n[Dark \"Ben\"]\n\n{}", include_str!("records/game.rgn"))),
        typed
    );
    assert_eq!(review(format!("X is Ann, O is Ben\n{}", include_str!("records/game.ur"))), typed);
    let keys = ["captures", "rolls", "rolled_0", "rolled_1", "rolled_2", "rolled_3", "rolled_4"];
    let counts = |seat: usize| json!(keys.map(|key| &typed["players"][seat][key]));
    assert_eq!(
        [counts(0), counts(1)],
        [json!([2, 16, 0, 6, 6, 4, 0]), json!([2, 14, 1, 3, 6, 3, 1])]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_give_their_known_results_needs_shared() {
    let lab = Lab::new();
    for (file, expected, captures) in [
        ("royalur-net-game.json", json!(["finkel", "light", "light", 136, 124]), 6),
        ("online-game.json", json!(["finkel:hop=true", "white", "black", 132, 124]), 16),
    ] {
        let path = format!("{}/../shared/data/{file}", env!("CARGO_MANIFEST_DIR"));
        lab.write(file, std::fs::read(path).unwrap());
        let review = lab.json(&format!("review {file} {SMALL_NET}"));
        assert_eq!(
            json!(["rules", "first", "winner", "rolls", "moves"].map(|key| &review[key])),
            expected
        );
        assert_adds_up(&review);
        let captured = |seat: usize| review["players"][seat]["captures"].as_u64().unwrap();
        assert_eq!(captured(0) + captured(1), captures);
    }
}
