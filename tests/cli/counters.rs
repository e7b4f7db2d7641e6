//! The tablet game as a game for counters, through every command that takes an `objective`.

use serde_json::Value;

use crate::support::Lab;

const SMALL: &str = "tablet:birds=2,debt=true";
/// The first player's lead there under perfect play, from an independent solver.
const FIRST_LEAD: f64 = 0.331_796_6;
const PERFECT: &str = "perfect:objective=counters";
const LEARNED: &str = "learned:objective=counters";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn row(table: &Value, test: impl Fn(&Value) -> bool) -> &Value {
    table.as_array().unwrap().iter().find(|row| test(row)).unwrap()
}

#[test]
fn solve_analyse_and_perfect_agree_on_the_first_lead() {
    let lab = Lab::new();
    let solved = lab.json(&format!("solve {SMALL} --objective counters"));
    let analysed = lab.json(&format!("analyse {SMALL} 0,0/0,0 --objective counters"));
    let played =
        lab.json(&format!("match {PERFECT} {PERFECT} --rules {SMALL} --games 300 --gather luck"));
    let summary = &played["summary"][0];
    let rolls = analysed["rolls"].as_array().unwrap().iter();
    let over_rolls = rolls.map(|roll| number(&roll["probability"]) * number(&roll["lead"])).sum();
    let found = [
        &solved["first_lead"],
        &analysed["lead"],
        &summary["exact_first_lead"],
        &summary["adjusted_first_lead_mean"],
    ];
    for lead in found.map(number).into_iter().chain([over_rolls]) {
        assert!((lead - FIRST_LEAD).abs() < 1e-5, "{lead}");
    }
    assert!(
        summary["exact_first_win_rate"].is_null() && solved.get("first_win_probability").is_none()
    );
    // The race has a table of its own.
    let race = number(&lab.json(&format!("solve {SMALL}"))["first_win_probability"]);
    assert!((race - 0.514_706_6).abs() < 1e-6);
    assert!(lab.ok("cache").contains("for counters"));
    lab.ok(&format!("cache clear {SMALL}"));
    assert_eq!(lab.json("cache")["bytes"], 0);
}

#[test]
fn what_has_no_value_in_counters_is_refused_with_the_reason() {
    let lab = Lab::new();
    lab.refuses(
        "solve tablet --objective counters",
        &["the purses and the pool", "tablet:debt=true"],
    );
    lab.refuses("solve tablet:debt=true,pool_to=winner --objective counters", &["pool_to=winner"]);
    lab.refuses(&format!("match {PERFECT} random --rules tablet:birds=1"), &["debt=true"]);
    for command in [
        "solve finkel",
        "train finkel",
        "analyse finkel 13/14",
        "match greedy random",
        "compare tablet finkel",
    ] {
        lab.refuses(&format!("{command} --objective counters"), &["finkel", "counters"]);
    }
    lab.refuses("solve tablet --objective counter", &["--objective", "counters"]);
    lab.refuses(
        "match greedy random --rules tablet --decide 0.5",
        &["--decide", "0.25", "--objective"],
    );
    lab.refuses(&format!("match {LEARNED} random --rules tablet --precision 5%"), &["percentage"]);
}

#[test]
fn the_leads_are_those_of_the_listed_games() {
    let lab = Lab::new();
    let rules = "tablet:debt=true,pool_to=winner,counters=12";
    let run = lab
        .json(&format!("match greedy random --rules {rules} --games 501 --gather games --out out"));
    let mut games = csv::Reader::from_path(lab.path("out/games.csv")).unwrap();
    let header = games.headers().unwrap().clone();
    let (mut sums, mut poorest, mut last) = ([0.0; 3], 0.0_f64, 0.0);
    for game in games.records().map(Result::unwrap) {
        let cell = |name| &game[header.iter().position(|column| column == name).unwrap()];
        let [a, b] = ["a_counters", "b_counters"].map(|name| cell(name).parse::<f64>().unwrap());
        assert_eq!(a + b, 24.0, "the winner takes the pool");
        let of_game = [a - b, if cell("first") == "a" { a - b } else { b - a }, (a - b).powi(2)];
        sums.iter_mut().zip(of_game).for_each(|(sum, one)| *sum += one / 501.0);
        (poorest, last) = (poorest.min(a), a);
    }
    let (summary, spread) =
        (&run["summary"][0], row(&run["measures"], |row| row["measure"] == "lead_spread"));
    let found = [
        number(&summary["a_lead_mean"]),
        number(&summary["first_lead_mean"]),
        number(&spread["estimate"]).powi(2),
    ];
    assert!(
        found.iter().zip(sums).all(|(found, sum)| (found - sum).abs() < 1e-8),
        "{found:?} {sums:?}"
    );
    assert!(poorest < 0.0);
    assert_eq!(number(&lab.json("replay out --game 501")["a_counters"]), last);
    let page = lab.read("out/report.html");
    lab.ok("plot out --format svg");
    assert_eq!(lab.read("out/report.html"), page);
}

/// With debt and no penalty, only prizes and fines change a purse.
#[test]
fn the_birds_gains_add_up_to_their_owner_s() {
    let run = Lab::new().json("match greedy random --rules tablet:debt=true,penalty=0 --games 200");
    let total = |name: &str| -> f64 {
        let rows = run["measures"].as_array().unwrap().iter();
        rows.filter(|row| row["measure"] == name && row["seat"] == "a")
            .map(|row| number(&row["estimate"]))
            .sum()
    };
    let stake = 10.0;
    assert!((total("bird_net_gain") - stake - total("net_counters")).abs() < 1e-9);
    assert!((total("bird_prizes") - total("bird_fines") - total("bird_net_gain")).abs() < 1e-9);
}

#[test]
fn a_verdict_and_the_ratings_follow_the_objective() {
    let lab = Lab::new();
    let pair = format!("match learned {LEARNED} --rules tablet");
    assert_eq!(
        lab.json(&format!("{pair} --decide 0.01 --objective race"))["summary"][0]["verdict"],
        "a"
    );
    let run = lab.json(&format!("{pair} --decide 0.5"));
    let (summary, rating) = (&run["summary"][0], &run["ratings"][1]);
    assert_eq!(summary["verdict"], "b");
    assert!(number(&summary["verdict_high"]) < 0.0 && number(&rating["rating"]) < 0.0);
    assert!((number(&rating["lead"]) + number(&summary["a_lead_mean"])).abs() < 1e-9);
    let precise = lab.json(&format!("{pair} --precision 0.5"));
    let width = number(&precise["summary"][0]["first_lead_high"])
        - number(&precise["summary"][0]["first_lead_low"]);
    assert!((0.9..=1.0).contains(&width), "{width}");
}

/// With no prizes, fines or pool, the winner's lead is the same in most games.
#[test]
fn a_few_games_that_agree_show_no_lead() {
    let lab = Lab::new();
    let rules = "tablet:birds=1,swallow_value=0,stake=0,penalty=10";
    for seed in 1..=20 {
        let run = lab.json(&format!("match greedy random --rules {rules} --games 3 --seed {seed}"));
        let of_a = |end: &str| number(&run["summary"][0][format!("a_lead_{end}")]);
        assert!(of_a("low") < 0.0 && 0.0 < of_a("high") && of_a("p_value") > 0.05, "seed {seed}");
    }
}

#[test]
fn the_net_for_counters_beats_every_other_agent_at_counters() {
    let lab = Lab::new();
    for rules in ["tablet", "tablet:pool_to=winner"] {
        lab.write("all.toml", format!(
            "rules = ['{rules}']\npairing = 'gauntlet'\ngames = 3000\nagents = ['{LEARNED}', 'learned', \
             'greedy:objective=counters', 'weighted:objective=counters', 'expectimax:objective=counters,depth=2']"
        ));
        let run = lab.json("run all.toml --force");
        for matchup in run["summary"].as_array().unwrap() {
            assert!(number(&matchup["a_lead_low"]) > 0.0, "{matchup}");
        }
    }
}

#[test]
fn the_net_for_counters_gives_little_away() {
    let rules = "tablet:birds=3,debt=true";
    let run = Lab::new().json(&format!(
        "match {LEARNED} {PERFECT} --rules {rules} --games 5000 --gather errors,luck"
    ));
    let loss = |seat| {
        number(
            &row(&run["measures"], |row| {
                row["measure"] == "lead_loss_per_game" && row["seat"] == seat
            })["estimate"],
        )
    };
    assert!(0.0 < loss("a") && loss("a") < 0.3 && loss("b") == 0.0);
    assert!((number(&run["summary"][0]["adjusted_a_lead_mean"]) + loss("a")).abs() < 1e-5);
}

/// The leads are from an independent solver. A scorecard's intervals allow for the net's error.
#[test]
fn the_net_finds_the_first_lead_where_the_purses_matter() {
    let known = [
        ("tablet:birds=1", 0.334_709_6),
        ("tablet:birds=1,pool_to=winner", 1.235_398_7),
        ("tablet:birds=2,counters=6,stake=2", 0.154_619_6),
        ("tablet:birds=2,counters=6,stake=2,pool_to=winner", 0.312_891_0),
    ];
    let rules = known.map(|one| one.0).join(" ");
    let run = Lab::new().json(&format!("compare {rules} --objective counters --confidence 0.999"));
    for (rules, lead) in known {
        let found = row(&run["scorecard"], |row| {
            row["rules"] == rules && row["measure"] == "first_lead_mean"
        });
        let [low, high] = ["low", "high"].map(|end| number(&found[end]));
        assert!(low < lead && lead < high && high - low < 0.25, "{found}");
    }
}

#[test]
fn a_scorecard_shows_what_the_penalty_changes() {
    let lab = Lab::new();
    let run =
        lab.json(&format!("compare {SMALL} {SMALL},penalty=0 --objective counters --games 2000"));
    let changed = |run: &Value, measure: &str| {
        row(&run["scorecard"], |row| row["measure"] == measure && !row["difference"].is_null())
            .clone()
    };
    let exact = number(&changed(&run, "first_lead_mean")["difference"]);
    assert!((exact - (0.146_754_9 - FIRST_LEAD)).abs() < 1e-5);
    assert!(number(&changed(&run, "lead_against_random")["low"]) > 0.0);
    assert!(number(&changed(&run, "winner_richer")["difference_high"]) < 0.0);
    let race = lab.json("compare tablet tablet:penalty=0 --games 2000");
    assert!(number(&changed(&race, "winner_richer")["p_holm"]) < 1e-6);
}

#[test]
fn a_review_accounts_for_every_counter() {
    let lab = Lab::new();
    lab.ok(&format!("match {PERFECT} random --rules {SMALL} --start a --games 1 --out out"));
    let game = lab.json("replay out");
    lab.write("game.txt", game["record"].as_str().unwrap());
    let review = lab.json("review game.txt --objective counters --out review");
    let first = |key: &str| number(&review["players"][0][key]);
    assert_eq!(first("end_lead"), number(&game["a_counters"]) - number(&game["b_counters"]));
    assert!((first("start_lead") - FIRST_LEAD).abs() < 1e-5 && first("loss") == 0.0);
    let gained = first("luck") - first("opponent_luck") + first("opponent_loss");
    assert!((first("start_lead") + gained - first("end_lead")).abs() < 1e-5);
    let shown =
        lab.ok("review game.txt --objective counters") + &lab.read("review/review_rolls.csv");
    assert!(!shown.contains("chance") && !shown.contains('%'), "{shown}");
}

#[test]
fn a_net_file_knows_what_it_plays_for() {
    let lab = Lab::new();
    let trained =
        lab.json(&format!("train {SMALL} --objective counters --training 3000 --out a.net"));
    assert!(trained["lead_against_greedy"].is_number());
    let summary = |agent: &str| {
        let mut row = lab
            .json(&format!("match {agent} random --rules {SMALL} --games 99 --decide 1"))["summary"]
            [0]
        .clone();
        row["agent_a"].take();
        row
    };
    assert_eq!(summary("learned:file=a.net"), summary(&format!("{LEARNED},training=3000")));
    lab.refuses(
        &format!("match learned:file=a.net,objective=race random --rules {SMALL}"),
        &["a.net", "counters"],
    );
    lab.refuses(&format!("train {SMALL} --training 3000 --out a.net"), &["--force"]);
}
