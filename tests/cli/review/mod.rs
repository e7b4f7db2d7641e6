//! `urlab review`, and the records that `urlab replay` writes for it.

mod formats;

use serde_json::Value;

use crate::support::Lab;

const SMALL_NET: &str = "--judge learned:training=5000";

/// Each side has one piece on the last step. The player to roll wins 4 games in 7 (jheled/royalur).
const LAST_STEP: &str = "rules: finkel:pieces=1\nposition: 14/14\nAnn 2\n";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn assert_near(found: &Value, expected: f64) {
    assert!((number(found) - expected).abs() < 2e-6, "{found} is not {expected}");
}

/// The first player's chance, from the start by way of all luck and losses.
fn total(review: &Value) -> f64 {
    let gain = |player: &Value| number(&player["luck"]) - number(&player["loss"]);
    number(&review["start_chance"]) + gain(&review["players"][0]) - gain(&review["players"][1])
}

fn assert_adds_up(review: &Value) {
    let result = f64::from(review["winner"] == review["first"]);
    assert!(review["winner"].is_string() && (total(review) - result).abs() < 1e-9, "{review}");
}

#[test]
fn luck_is_that_of_the_closed_form_for_finished_unfinished_and_resigned_games() {
    let lab = Lab::new();
    lab.write("won.txt", format!("{LAST_STEP}Ben 1 14-off"));
    lab.write("open.txt", LAST_STEP);
    lab.write("rolled.txt", format!("{LAST_STEP}Ben 1"));
    lab.write("resigned.txt", format!("{LAST_STEP}Ann resigns"));
    let all = lab.json("review won.txt open.txt rolled.txt resigned.txt --judge perfect");
    let [won, open, rolled, resigned] = &all["games"].as_array().unwrap()[..] else {
        panic!("{all}")
    };

    assert_eq!([&won["first"], &won["winner"]], ["Ann", "Ben"]);
    assert_near(&won["start_chance"], 4.0 / 7.0);
    assert_near(&won["players"][0]["luck"], -1.0 / 7.0);
    assert_near(&won["players"][1]["luck"], 3.0 / 7.0);
    assert!(won["findings"][1].as_str().unwrap().starts_with("Ann lost by luck"));
    assert!(open["winner"].is_null() && rolled["winner"].is_null());
    assert_near(&open["end_chance"], 3.0 / 7.0);
    assert_near(&rolled["end_chance"], 0.0);
    assert!(
        rolled["findings"][0].as_str().unwrap().ends_with("Ben has yet to play the last roll.")
    );
    assert_near(&resigned["players"][0]["loss"], 3.0 / 7.0);
    [won, resigned].into_iter().for_each(assert_adds_up);

    let table = lab.ok("review won.txt open.txt");
    assert!(table.contains("lost: luck") && table.contains("unfinished, 42.9%"), "{table}");
}

#[test]
fn a_replayed_game_has_the_losses_that_its_run_measured() {
    let lab = Lab::new();
    let study = "rules = ['finkel:pieces=3']\nagents = ['perfect', 'random']\ngames = 1\ngather = ['errors']";
    lab.write("study.toml", study);
    lab.ok("run study.toml --out run");
    lab.write("game.txt", lab.ok("replay run --record"));
    let (replay, review) = (lab.json("replay run"), lab.json("review game.txt"));
    assert_eq!(review["judge"], "perfect");
    assert_eq!([&review["rolls"], &review["moves"]], [&replay["rolls"], &replay["moves"]]);
    assert_adds_up(&review);

    let measures = lab.read("run/measures.csv");
    let column = measures.lines().next().unwrap().split(',').position(|name| name == "estimate");
    let losses = measures.lines().filter(|line| line.contains("loss_per_game"));
    let losses: Vec<f64> =
        losses.map(|line| line.split(',').nth(column.unwrap()).unwrap().parse().unwrap()).collect();
    assert!(losses[0] == 0.0 && losses[1] > 0.01, "{losses:?}");
    for (player, loss) in review["players"].as_array().unwrap().iter().zip(losses) {
        assert_near(&player["loss"], loss);
        assert!(number(&player["judge_drift"]).abs() < 1e-4);
    }
}

#[test]
fn the_review_names_its_judge() {
    let lab = Lab::new();
    lab.write("game.txt", format!("{LAST_STEP}Ben 1 14-off"));
    assert!(lab.ok("review game.txt").contains("The judge is the solved table"));
    assert!(lab.ok("review game.txt --judge learned").contains("The judge is learned,"));
    assert_adds_up(&lab.json("review game.txt --judge learned"));
}

#[test]
fn a_tablet_game_adds_up_under_a_weak_net() {
    let lab = Lab::new();
    lab.ok("match random random --rules tablet --games 2 --out run");
    lab.write("game.txt", lab.ok("replay run --game 2 --record"));
    let review = lab.json(&format!("review game.txt {SMALL_NET}"));
    assert_eq!(review["rolls"], lab.json("replay run --game 2")["rolls"]);
    assert_adds_up(&review);
    assert!(lab.ok(&format!("review game.txt {SMALL_NET}")).contains("Better: "));
}

#[test]
fn the_better_move_is_on_the_board_and_names_stay_text() {
    let lab = Lab::new();
    lab.write("game.txt", "rules: finkel:pieces=2\nposition: 0,9/0,11\n<b>Ann 2 0-2\nBen 0");
    let text = lab.ok("review game.txt --judge perfect --out out");
    assert!(text.contains("Better: move from 9 to 11 and capture"), "{text}");
    assert!(text.contains("[A> ][10 ][>B ]"), "{text}");
    let page = lab.read("out/report.html");
    assert!(page.contains("&lt;b&gt;Ann") && !page.contains("<b>Ann"));
    assert!(lab.read("out/review_rolls.csv").contains(",9 to 11,"));
    for file in ["review_players.parquet", "charts/win-chance.png", "charts/mistake-1.svg"] {
        assert!(lab.path("out").join(file).exists(), "{file}");
    }
    lab.refuses("review out/review.json --out out", &["could overwrite"]);
}

#[test]
fn an_illegal_move_in_any_file_stops_the_review_before_any_work() {
    let lab = Lab::new();
    lab.write("good.txt", "Ann 3 0-3");
    lab.write("bad.txt", "Ann 4 0-4\nAnn 4 4-8\nAnn 0\nBen 4 0-4\nBen 4 4-8");
    lab.refuses("review good.txt bad.txt --out out", &["bad.txt, line 5", "rosette"]);
    assert!(!lab.path("out").exists() && !lab.path("cache").exists());
}

#[test]
fn a_run_is_not_replaced_by_a_review_or_by_exact_values() {
    let lab = Lab::new();
    lab.write("game.txt", LAST_STEP);
    lab.write("positions.txt", "14/14");
    lab.ok("match greedy random --games 10 --out run");
    for command in [
        "review game.txt --judge perfect",
        "exact greedy random --rules finkel:pieces=1",
        "analyse finkel:pieces=1 --file positions.txt",
    ] {
        lab.refuses(&format!("{command} --out run"), &["results of a run", "--force"]);
    }
    lab.ok("replay run --game 1");
    lab.ok("review game.txt --judge perfect --out run --force");
    assert!(!lab.path("run/run.json").exists());
}

#[test]
fn the_games_of_one_file_are_reviewed_apart_and_counted_together() {
    let lab = Lab::new();
    lab.write("games.txt", include_str!("records/several-games.txt"));
    lab.write(
        "d4.txt",
        "rules: finkel:pieces=1,dice=d4\nde Vries 4 0-4\nde Vries 1 4-5\nann 1 0-1",
    );
    let review = lab.json("review games.txt --judge perfect");
    assert_eq!([&review["games"][0]["rolls"], &review["games"][1]["rolls"]], [13, 17]);
    review["games"].as_array().unwrap().iter().for_each(assert_adds_up);

    let text = lab.ok("review games.txt d4.txt --judge perfect --out out");
    let rows =
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert!(rows.contains(&"Ann 3 0 17 1 3 6 6 1".to_owned()), "{text}");
    let table = lab.read("out/review_players.csv");
    assert!(
        table.contains(",captures,rolled_0,rolled_1,") && table.ends_with(",1,0,,1,0,0,0\n"),
        "{table}"
    );
    let page = lab.read("out/report.html");
    assert!(page.contains("games.txt, game 2") && page.contains("de Vries started"));
}
