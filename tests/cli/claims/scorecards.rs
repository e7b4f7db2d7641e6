//! A scorecard describes the rules, not its player.

use super::{covers, number, of_measure, rows};
use crate::support::Lab;

/// An independent solver gives the first player 0.5185729 with two pieces, and 0.5162011 with three.
#[test]
fn small_rule_sets_are_played_perfectly_and_exact_figures_reach_every_table() {
    let (lab, command) =
        (Lab::new(), "compare finkel:pieces=2 finkel:pieces=3 --games 200 --out out");
    let (text, results) = (lab.ok(command), lab.json(command));
    assert!(text.contains("Played by perfect") && text.contains("51.620% (exact)"), "{text}");
    let row = of_measure(&results, "scorecard", "first_win_rate")[1];
    let difference = of_measure(&results, "differences", "first_win_rate")[0];
    for column in ["estimate", "low", "high"] {
        assert!((number(row, column) - 0.516_201_1).abs() < 2e-6, "{row}");
    }
    assert!((number(row, "difference") - (0.516_201_1 - 0.518_572_9)).abs() < 3e-6, "{row}");
    assert_eq!([&row["difference"], &row["p_holm"]], [&difference["difference"], &0.0.into()]);
}

#[test]
fn a_luck_adjusted_scorecard_is_stored_as_it_is_shown() {
    let command = "compare finkel:pieces=2 finkel:pieces=3 --agent front --games 200 --gather luck";
    let results = Lab::new().json(command);
    let stored = of_measure(&results, "scorecard", "win_rate_against_random")[0];
    assert_eq!(stored["estimate"], results["summary"][1]["adjusted_a_win_rate"]);
}

/// The solved games give the first player 0.515405 in `finkel`, and 0.507022 in `tablet`.
#[test]
fn the_presets_are_compared_with_no_training_and_with_the_luck_taken_out() {
    let lab = Lab::new();
    let results = lab.json("compare finkel playur rc-bell tablet");
    let first = of_measure(&results, "scorecard", "first_win_rate");
    for row in &first {
        assert!(number(row, "high") - number(row, "low") < 0.003, "{row}");
    }
    assert!(covers(first[0], "", 0.515_405) && covers(first[3], "", 0.507_022), "{first:?}");
    let skill = of_measure(&results, "scorecard", "win_rate_against_random")[0];
    assert_eq!(skill["estimate"], results["summary"][1]["a_win_rate"]);
    assert_eq!(lab.json("cache")["bytes"], 0);
}

#[test]
fn luck_that_was_not_asked_for_does_not_cut_a_scorecard_short() {
    let results = Lab::new().json("compare twenty-squares masters --precision 0.02");
    let alone = &results["summary"][0];
    assert!(alone["adjusted_first_win_rate"].is_f64());
    assert!(number(alone, "first_win_high") - number(alone, "first_win_low") <= 0.04, "{alone}");
}

/// None of these rule sets was used to calibrate the net's error.
#[test]
fn the_intervals_of_a_net_cover_perfect_play() {
    let lab = Lab::new();
    let command = "compare finkel:pieces=4,safe_rosettes=false kendall:pieces=3,dice=three-binary \
                   aseb:pieces=3,capture_rolls_again=true tablet:birds=2,sharing=true \
                   blitz:pieces=3,captured_to=first-square --games 100k --force";
    let [by_net, perfect] =
        ["learned", "perfect"].map(|agent| lab.json(&format!("{command} --agent {agent}")));
    let (mut figures, mut misses) = (0, Vec::new());
    for (row, truth) in rows(&by_net, "scorecard").iter().zip(rows(&perfect, "scorecard")) {
        for (prefix, column) in [("", "estimate"), ("difference_", "difference")] {
            let Some(truth) = truth[column].as_f64() else { continue };
            figures += 1;
            misses.extend((!covers(row, prefix, truth)).then(|| format!("{truth} in {row}")));
        }
    }
    // Intervals at 95% miss more than 8 of 72 about once in 100 runs.
    assert!(figures == 72 && misses.len() <= 8, "{misses:#?}");
}

/// Under perfect play these two differ in length by 0.01 rolls, and their nets by 0.56.
#[test]
fn more_games_do_not_turn_the_error_of_a_net_into_a_star() {
    let lab = Lab::new();
    let [one, other] = ["finkel:pieces=3,stack=rosettes", "finkel:pieces=3,exact_exit=false"];
    lab.write(
        "x.toml",
        format!("rules = ['{one}', '{other}']\nagents = 'learned'\nbaseline = '{one}'"),
    );
    for command in [&format!("compare {one} {other} --agent learned"), "run x.toml"] {
        let results = lab.json(&format!("{command} --games 60k"));
        let length = of_measure(&results, "differences", "rolls_mean")[0];
        assert!(covers(length, "", 0.0) && number(length, "p_holm") > 0.05, "{length}");
    }
}
