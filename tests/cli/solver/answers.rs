use serde_json::Value;

use crate::support::Lab;

fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} is not {expected}");
}

/// From an independent solver.
#[test]
fn small_games_have_their_reference_values_and_counts() {
    let lab = Lab::new();
    for (rules, positions, first_wins) in [
        ("finkel:pieces=1", 217, 0.530_049_9),
        ("finkel:pieces=2", 12_869, 0.518_572_9),
        ("finkel:pieces=3", 263_121, 0.516_201_1),
        ("finkel:pieces=4", 2_602_822, 0.516_159_2),
        ("twenty-squares:pieces=2", 20_314, 0.515_952_0),
        ("masters:pieces=2", 20_314, 0.510_354_9),
    ] {
        let solved = lab.json(&format!("solve {rules}"));
        assert_eq!(solved["positions"], positions, "{rules}");
        assert_near(&solved["first_win_probability"], first_wins);
    }
}

/// From github.com/jheled/royalur.
#[test]
fn endgames_have_their_known_fractions_and_solve_nothing_more() {
    let lab = Lab::new();
    for (position, chance) in [("14/14", 4. / 7.), ("13/14", 116. / 161.), ("14/13", 74. / 161.)] {
        assert_near(&lab.json(&format!("analyse finkel {position}"))["win_probability"], chance);
    }
    assert_eq!(lab.json("cache")["tables"][0]["rules"], "finkel:pieces=1");
    // The whole of this game is far too large to solve.
    lab.ok("analyse finkel:route=murray,pieces=15 26,27/25");
}

#[test]
fn a_position_is_worth_the_mean_of_its_rolls_best_moves() {
    let analysis = Lab::new().json("analyse finkel 0,3,8/5,13");
    let rolls = analysis["rolls"].as_array().unwrap();
    let number = |value: &Value| value.as_f64().unwrap();
    let mean = rolls.iter().map(|r| number(&r["probability"]) * number(&r["win_probability"]));
    assert_near(&analysis["win_probability"], mean.sum());
    assert_eq!(rolls[0]["moves"].as_array().unwrap().len(), 0);
    let moves = rolls[2]["moves"].as_array().unwrap();
    assert_eq!(moves[0]["win_probability"], rolls[2]["win_probability"]);
    assert!(moves.iter().any(|m| m["from"] == 3 && m["captures"] == true));
    assert!(moves.len() == 3 && moves.is_sorted_by_key(|m| number(&m["loss"])));
}

#[test]
fn an_analysis_shows_the_board_and_the_moves_of_the_roll_asked_for() {
    let text = Lab::new().ok("analyse finkel 3,14/5 --roll 1");
    for part in ["A14*", "B5", "5 borne off", "3 to 4, rosette", "14 to off", "best", "gives away"]
    {
        assert!(text.contains(part), "{part} is missing from\n{text}");
    }
    assert!(!text.contains("capture"), "{text}");
}

#[test]
fn impossible_questions_are_refused_with_the_reason() {
    let lab = Lab::new();
    lab.refuses("analyse finkel 8/8", &["both players", "M4"]);
    lab.refuses("analyse finkel 3,3/8", &["two pieces of the mover"]);
    lab.refuses("analyse finkel:pieces=1 1,2/8", &["2 pieces"]);
    lab.refuses("analyse finkel 15/1", &["15"]);
    lab.refuses("analyse finkel 1/1 --roll 5", &["--roll", "0, 1, 2, 3, 4"]);
    lab.refuses("analyse finkel:dice=tablet,exact_exit=false 3/0", &["step 3"]);
    lab.refuses("analyse tablet 1/1", &["has 1 bird, but these rules give each player 5"]);
    lab.refuses("solve tablet:sharing=true,swallow_entry=1", &["too large", "birds=4"]);
    lab.refuses("solve finkel:route=murray,pieces=15", &["too large", "fewer pieces"]);
    assert!(!lab.path("cache").exists());
    // Only solving shows this.
    lab.refuses("solve finkel:dice=tablet", &["for ever", "exact_exit=false"]);
}

#[test]
fn perfect_solves_on_demand_with_a_notice() {
    let lab = Lab::new();
    let done =
        lab.command("match perfect greedy --rules finkel:pieces=2 --games 20k --json").output();
    let done = done.unwrap();
    assert!(done.status.success());
    assert!(String::from_utf8_lossy(&done.stderr).contains("12,869 positions"));
    assert_eq!(lab.json("cache")["tables"][0]["rules"], "finkel:pieces=2");
}

#[test]
fn a_match_without_a_usable_table_is_refused() {
    let lab = Lab::new();
    lab.write("page.rgu", "<html>");
    lab.refuses("match perfect:table=page.rgu random", &["page.rgu", "not a .rgu file"]);
    lab.refuses("match perfect:table=page.rgu random --rules tablet", &["page.rgu", "tablet game"]);
}
