//! Searches: `[find]` and `urlab tune`.

mod running;

use serde_json::Value;
use urlab::api::{Host, Nowhere, Request, Run};

use crate::support::Lab;

fn answer(text: &str) -> Value {
    let run = Run { text: Some(text.into()), ..Run::default() };
    serde_json::from_str(&run.answer(&Host::default(), &mut Nowhere).unwrap().json()).unwrap()
}

fn rows<'a>(document: &'a Value, table: &str) -> &'a [Value] {
    document[table].as_array().unwrap()
}

fn number(row: &Value, column: &str) -> f64 {
    row[column].as_f64().unwrap_or_else(|| panic!("no {column} in {row}"))
}

fn covers(row: &Value, measure: &str, truth: f64) -> bool {
    (number(row, &format!("{measure}_low"))..=number(row, &format!("{measure}_high")))
        .contains(&truth)
}

/// Two equal agents who start in turn win half the games under any rules, so every lead is luck.
#[test]
fn the_shortlist_is_not_flattered_by_having_been_picked() {
    const SEARCHES: usize = 150;
    let text = "agents = 'random'\ngames = 600\nrules = 'finkel:pieces=2'\n[sweep]\nshared = '4..8'\n\
                own = '1..6'\n[find]\nmaximise = 'a_win_rate'\nkeep = 3";
    let (mut missed, mut sum) = (0, 0.0);
    for seed in 0..SEARCHES {
        let found = answer(&format!("seed = {seed}\n{text}"));
        let shortlist = rows(&found, "shortlist");
        missed += usize::from(!shortlist.iter().all(|row| covers(row, "a_win_rate", 0.5)));
        sum += shortlist.iter().map(|row| number(row, "a_win_rate")).sum::<f64>();
    }
    // At 5%, more than 17 misses have a chance below 1 in 1,000.
    assert!(missed <= 17, "{missed}");
    // The best 3 of 30 on the games that chose them would average 0.535.
    let (mean, error) = (sum / (3 * SEARCHES) as f64, 0.5 / (600.0 * 3.0 * SEARCHES as f64).sqrt());
    assert!((mean - 0.5).abs() < 3.5 * error, "{mean}");
}

const SMALL: &str = "agents = ['greedy', 'random']\n[sweep]\npieces = '1..4'\n\
    shared = '4..8'\ndice = ['four-binary', 'd4']\nsafe_rosettes = [true, false]\n";

#[test]
fn it_finds_the_best_of_a_space_that_was_played_in_full() {
    let all = answer(&format!("seed = 2\ngames = 50000\n{SMALL}"));
    let allowed = rows(&all, "summary").iter().filter(|row| number(row, "rolls_mean") <= 50.0);
    let best =
        allowed.max_by(|a, b| number(a, "a_win_rate").total_cmp(&number(b, "a_win_rate"))).unwrap();
    let found =
        answer(&format!("{SMALL}[find]\nmaximise = 'a_win_rate'\nrequire.rolls_mean.max = 50"));
    let winner = &rows(&found, "shortlist")[0];
    for key in ["pieces", "shared", "dice", "safe_rosettes"] {
        assert_eq!(winner[key], best[key], "{winner} {best}");
    }
    // All 80 at the games of the shortlist would be 16 million.
    assert!(number(&found["coverage"], "games") < 8e6, "{}", found["coverage"]);
    let pasted = Lab::new().json(&format!("match greedy random --rules {}", winner["rules"]));
    assert!(covers(winner, "rolls_mean", number(&pasted["summary"][0], "rolls_mean")));
}

/// No game has fewer moves than that of one piece on the shortest board.
#[test]
fn a_local_search_finds_the_corner_of_a_space_too_large_to_try() {
    let found = answer(
        "agents = 'greedy'\ngames = 2000\n[sweep]\npieces = '1..6'\nown = '1..6'\nshared = '3..10'\nhome = '0..3'\n\
         rosettes = { choose = 4 }\nsafe_rosettes = [true, false]\n[find]\nminimise = 'moves_mean'\neffort = 0.03",
    );
    let (coverage, winner) = (&found["coverage"], &rows(&found, "shortlist")[0]);
    assert!(number(coverage, "tried") < 0.01 * number(coverage, "candidates"), "{coverage}");
    assert_eq!(
        ["pieces", "own", "shared", "home"].map(|key| number(winner, key)),
        [1.0, 1.0, 3.0, 0.0],
        "{winner}"
    );
    assert!(found["findings"].to_string().contains("there may be a better one"));
}

#[test]
#[ignore = "it reads the reference figures beside the project"]
fn needs_shared_the_reference_search_gives_its_known_winners() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/reference/find.toml");
    let found = answer(&std::fs::read_to_string(path).unwrap());
    let shortlist = rows(&found, "shortlist");
    assert_eq!(shortlist.iter().filter(|row| row["meets"] == true).count(), 7);
    let best = &shortlist[0];
    assert_eq!(
        (&best["route"], &best["pieces"], &best["dice"]),
        (&"long".into(), &4.into(), &"d4".into())
    );
    assert!((number(best, "first_win_rate") - 0.509_122).abs() < 1e-6);
    assert!(covers(best, "rolls_p95", 79.0) && covers(best, "win_rate_against_greedy", 0.711));
}

#[test]
fn the_fairest_handicap_is_the_one_that_the_exact_chances_give() {
    let (lab, positions) =
        (Lab::new(), ["0,0,0/0,0,0", "0,0,3/0,0,0", "0,0,13/0,0,0", "0,0/0,0,0", "0/0,0,0"]);
    let exact = positions.map(|position| {
        let outcome =
            lab.json(&format!("exact random greedy --rules finkel:pieces=3 --position {position}"));
        number(&outcome, "a_win_probability")
    });
    let fairest =
        (0..5).min_by(|&a, &b| (exact[a] - 0.5).abs().total_cmp(&(exact[b] - 0.5).abs())).unwrap();
    let found = answer(&format!(
        "rules = 'finkel:pieces=3'\nagents = ['random', 'greedy']\nstart = 'a'\nsweep.position = {positions:?}\n\
         find.nearest.a_win_rate = '50%'"
    ));
    let winner = &rows(&found, "shortlist")[0];
    assert_eq!(winner["position"], positions[fairest]);
    assert!(covers(winner, "a_win_rate", exact[fairest]), "{winner} {exact:?}");
}

#[test]
fn if_nothing_meets_the_requirements_the_nearest_and_the_reason_are_given() {
    let found = answer(
        "agents = 'greedy'\ngames = 2000\n[sweep]\npieces = '2..4'\npieces_to_win = [2, 3]\n[find]\n\
         maximise = 'comebacks'\nrequire = { first_win_rate = { max = 0.9 }, rolls_median = { max = 10 } }",
    );
    let nearest = &rows(&found, "shortlist")[0];
    assert_eq!((&found["binding"], &nearest["meets"]), (&"rolls_median".into(), &false.into()));
    assert_eq!(
        (&nearest["pieces_to_win"], &found["coverage"]["unplayable"]),
        (&2.into(), &1.into())
    );
    let findings = found["findings"].to_string();
    assert!(
        findings.contains("No candidate meets") && findings.contains("All 6 candidates"),
        "{findings}"
    );
}

/// Short boards sit on the limit, and a long one is well within it.
#[test]
fn a_candidate_that_surely_meets_is_not_lost_to_those_on_the_limit() {
    for seed in 1..=20 {
        let found = answer(&format!(
            "seed = {seed}\nagents = 'greedy'\ngames = 2000\nrules = 'finkel:pieces=2'\n[sweep]\nshared = '4..8'\n\
             rosettes = {{ choose = 1 }}\n[find]\nminimise = 'rolls_mean'\nkeep = 1\nrequire.first_win_rate.max = 0.535"
        ));
        assert_eq!(found["meets"], true, "seed {seed}");
    }
}

#[test]
fn tuning_finds_a_list_that_beats_the_default_and_says_what_each_rule_adds() {
    let lab = Lab::new();
    let tune = "tune priority --against greedy --length 3 --rules finkel:pieces=4 --effort 0.1 --games 20k --out out";
    let found = lab.json(tune);
    let played =
        lab.json(&format!("match {} greedy --rules finkel:pieces=4 --seed 5", found["agent"]));
    assert!(number(&played["summary"][0], "a_win_low") > 0.55);
    assert_eq!(rows(&found, "changes").len(), 3);
    assert_eq!(rows(&found, "changes")[0]["without"], "capture");
    assert!(lab.ok(tune).contains(". Capture a piece."));
    let found = lab.json("tune weighted:capture=4 --against weighted --effort 0.1 --games 1000");
    assert!(found["agent"].as_str().unwrap().starts_with("weighted:capture=4,"));
    assert_eq!(found["shortlist"][0]["opponent"], "weighted");
    lab.refuses("tune greedy", &["`priority` or `weighted`"]);
    lab.refuses("tune priority --length 11", &["--length", "1 to 10"]);
    lab.refuses("tune priority --against gredy", &["did you mean `greedy`"]);
}

#[test]
fn a_wrong_search_is_refused_at_its_line() {
    let lab = Lab::new();
    for (sweep, find, words) in [
        ("pieces = '2..3'", "keep = 3", "has no objective"),
        ("pieces = '2..3'", "maximise = 'rols_mean'", "did you mean `rolls_mean`"),
        ("pieces = '2..3'", "maximise = 'pool'", "has no counters"),
        ("pieces = '2..3'", "maximise = 'win_rate_against_random'", "only a scorecard"),
        ("pieces = '2..3'", "nearest = { a_win_rate = 50 }", "is a fraction"),
        ("pieces = '2..3'", "minimise = 'rolls_mean'\nmaximise = 'comebacks'", "one objective"),
        (
            "pieces = '2..3'",
            "minimise = 'rolls_mean'\nrequire = { comebacks = 0.2 }",
            "not a table",
        ),
        ("pieces = [2, 20]", "minimise = 'rolls_mean'", "out of range"),
        ("dice = ['d4', 'd5x']", "minimise = 'rolls_mean'", "d5x"),
        ("pieces = { choose = 2 }", "minimise = 'rolls_mean'", "no things to `choose`"),
        ("rosettes = { choose = 15 }", "minimise = 'rolls_mean'", "choose fewer"),
        ("position = ['0/0', '0;0x']", "minimise = 'rolls_mean'", "0;0x"),
        ("pieces = [2]", "minimise = 'rolls_mean'", "only one candidate"),
        ("pieces_to_win = [8, 9]", "minimise = 'rolls_mean'", "no candidate can be played"),
    ] {
        lab.write(
            "bad.toml",
            format!("agents = ['greedy', 'random']\n[sweep]\n{sweep}\n[find]\n{find}"),
        );
        lab.refuses(
            "run bad.toml",
            &[words, if words.contains("counters") { "`pool`" } else { "bad.toml:" }],
        );
    }
}

#[test]
fn a_plain_sweep_takes_boards_by_their_lengths_chosen_rosettes_and_positions() {
    let played = answer(
        "agents = 'greedy'\ngames = 10\nrules = 'short'\nrule.short = { board = 'mine', pieces = 2 }\n\
         board.mine = { own = 1, home = 0 }\n[sweep]\nmine.rosettes = { choose = 2 }\nmine.shared = '2..3'\n\
         position = ['0,0/0,0', '0/0,0']",
    );
    // 3 choose 2, and 4 choose 2.
    assert_eq!(rows(&played, "summary").len(), 2 * (3 + 6));
    let last = &rows(&played, "summary")[17];
    assert_eq!((&last["mine.rosettes"], &last["position"]), (&"3+4".into(), &"0/0,0".into()));
}
