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
    assert!(mild.contains("about 1 time in 82") && !mild.contains("do not look"), "{mild}");
    assert!(gross.contains("do not look like fair dice"), "{gross}");
}
