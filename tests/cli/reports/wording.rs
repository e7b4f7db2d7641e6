//! What the terminal and the findings say, and how sure they sound.

use crate::support::Lab;

fn findings(lab: &Lab, arguments: &str) -> String {
    let all: Vec<String> = serde_json::from_value(lab.json(arguments)["findings"].take()).unwrap();
    all.join("\n")
}

#[test]
fn only_flawless_players_get_a_luck_adjusted_rate_with_no_width() {
    let lab = Lab::new();
    let play =
        |a| format!("match {a} perfect --rules finkel:pieces=2 --gather luck,errors --games 200");
    let width = |row: &serde_json::Value, prefix: &str| {
        let [low, high] =
            ["low", "high"].map(|end| row[format!("{prefix}{end}")].as_f64().unwrap());
        high - low
    };
    assert!(width(&lab.json(&play("perfect"))["summary"][0], "adjusted_a_win_") < 1e-6);
    let noisy = lab.json(&play("perfect:noise=0.001"));
    // Wilson's bound for none in 200 is 0.0188.
    assert!((0.037..0.04).contains(&width(&noisy["summary"][0], "adjusted_a_win_")));
    let measures = noisy["measures"].as_array().unwrap().iter();
    let losses: Vec<_> = measures.filter(|row| row["measure"] == "loss_per_game").collect();
    assert!(width(losses[0], "") > 0.018 && width(losses[1], "") < 1e-6, "{losses:?}");
    assert_eq!(noisy["findings"].to_string().matches("after adjusting for luck").count(), 2);
}

#[test]
fn dice_are_said_not_to_fit_only_beyond_chance() {
    let lab = Lab::new();
    let verdict = |twos: u32| {
        lab.write("rolls.csv", format!("roll,count\n1,100\n2,{twos}\n3,100\n4,100\n"));
        findings(&lab, "dice d4 --log rolls.csv")
    };
    // scipy's chisquare gives p = 0.01222 and 5.9e-13.
    let (mild, gross) = (verdict(140), verdict(200));
    assert!(mild.contains("about 1 run in 82") && !mild.contains("not fit"), "{mild}");
    assert!(gross.contains("do not fit"), "{gross}");
}

#[test]
fn long_names_are_shown_whole_and_every_matchup_has_its_counters() {
    let lab = Lab::new();
    let names =
        ["one", "two"].map(|at| format!("a-long-name-with-{at}-word-of-its-own-in-the-middle"));
    let [one, two] = &names;
    lab.write(
        "x.toml",
        format!(
            "games = 4\nrules = {names:?}\nagents = ['random', 'greedy', 'front', 'back']\n\
             pairing = 'all'\n[rule.{one}]\nbase = 'tablet'\n[rule.{two}]\nbase = 'tablet:penalty=0'"
        ),
    );
    let text = lab.ok("run x.toml");
    assert!(text.contains(one) && text.contains(two) && !text.contains(", rules "), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    for heading in ["A: net counters", "B: net counters"] {
        let block = text.split("\n\n").find(|block| block.contains(heading)).unwrap();
        assert!(block.lines().any(|line| line.starts_with("20 ")), "{block}");
    }
    let findings = findings(&lab, "run x.toml");
    assert!(findings.lines().next().unwrap().contains("the strongest"), "{findings}");
    assert!(findings.contains("No matchup shows a clear edge"), "{findings}");
}

#[test]
fn a_rate_without_the_longest_games_is_not_compared_with_the_exact_one() {
    let (lab, perfect) = (Lab::new(), "match perfect perfect --rules finkel:pieces=2 --games 99");
    assert!(findings(&lab, perfect).contains("The solver gives"));
    let cut = findings(&lab, &format!("{perfect} --max-rolls 40"));
    assert!(cut.contains("max_rolls") && !cut.contains("solver") && !cut.contains('`'), "{cut}");
}

#[test]
fn a_value_from_a_table_file_is_not_called_the_solvers() {
    let lab = super::run("games = 9\nrules = 'finkel:pieces=1'\nagents = 'perfect'");
    let manifest = lab.read("out/run.json").replace("perfect:noise", "perfect:table=x.rgu,noise");
    lab.write("out/run.json", manifest);
    lab.ok("plot out --format svg");
    let page = lab.read("out/report.html");
    assert!(page.contains("The table of perfect play gives") && !page.contains("The solver"));
}
