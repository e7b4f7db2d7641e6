//! A report opens with the answer to its one question.

use crate::support::Lab;

/// The opening of the terminal's report, on one line.
fn opening(lab: &Lab, command: &str) -> String {
    let text = lab.ok(command).split("\n\n").nth(1).unwrap().replace('\n', " ");
    assert!(text.matches(". ").count() < 3, "{text}");
    text
}

#[test]
fn the_design_chooses_the_question_unless_a_focus_does() {
    let lab = Lab::new();
    lab.write("many.toml", "games = 3000\nagents = ['random', 'weighted', 'greedy']");
    lab.write(
        "sweep.toml",
        "games = 999\nagents = ['greedy', 'random']\nsweep.greedy.noise = [0, 0.01, 1]",
    );
    let sorted = ["0\n", "1\n", "2\n", "3\n", "4\n"].iter().zip([10, 40, 60, 40, 10]);
    lab.write("sorted.txt", String::from_iter(sorted.map(|(roll, count)| roll.repeat(count))));
    lab.ok("init");
    let class = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/class.csv");
    for (command, start) in [
        ("run experiment.toml", "Moving first helps"),
        ("match random greedy --games 999", "greedy beats random: it wins"),
        ("match greedy greedy", "Moving first helps a little: the first player wins"),
        ("match random greedy --games 999 --focus rolls_mean", "The length of an average game is"),
        ("run many.toml", "weighted wins most often: it wins"),
        ("compare finkel:pieces=3 finkel:pieces=2 --games 999", "finkel:pieces=2 "),
        ("match greedy greedy --games 500 --max-rolls 110", "Many games did not finish"),
        ("run sweep.toml", "The win rate of greedy against random runs from"),
        ("dice --log sorted.txt", "These 160 rolls add up like fair dice, but come in streaks."),
        (&format!("dice --log '{class}'"), "All "),
    ] {
        let text = opening(&lab, command);
        assert!(text.starts_with(start), "{command}: {text}");
    }
    lab.refuses("match random greedy --focus rols_mean", &["--focus", "did you mean `rolls_mean`"]);
    lab.refuses("match random greedy --focus pool", &["only the tablet game"]);
}

/// With one piece the agents are equal, so about one interval in 20 leaves out 50%.
#[test]
fn no_verdict_contradicts_its_interval() {
    let (lab, mut verdicts) = (Lab::new(), [0; 2]);
    for seed in 1..=100 {
        let command = format!("match front back --rules finkel:pieces=1 --games 500 --seed {seed}");
        let text = opening(&lab, &command);
        let low: f64 =
            text.split(['(', ')']).nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let is_even = text.starts_with("Neither");
        assert!(if is_even { low <= 50.0 } else { low >= 50.0 }, "{text}");
        verdicts[usize::from(is_even)] += 1;
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 80, "{verdicts:?}");
}

#[test]
fn rule_sets_are_called_by_what_sets_them_apart() {
    let long = "finkel:pieces=3,stack=rosettes,safe_rosettes=false";
    let command = format!("compare finkel:pieces=3 finkel:pieces=3,hop=true {long} --games 300");
    let text = Lab::new().ok(&command);
    assert_eq!(text.matches(long).count(), 1, "{text}");
    let table = text.split("\n\n").find(|block| block.starts_with("Scorecard")).unwrap();
    assert!(table.contains("hop=true") && table.contains("\nrolls per game "), "{table}");
}

#[test]
fn a_thousand_rule_sets_fit_a_screen_and_a_small_page() {
    let lab = Lab::new();
    lab.write(
        "x.toml",
        "games = 20\nagents = ['greedy', 'random']\npairing = 'scorecard'\n[sweep]\npieces = '1..5'\n\
         own = '1..5'\nshared = '3..12'\nsafe_rosettes = [true, false]\nhop = [true, false]",
    );
    let text = lab.ok("run x.toml --out out");
    assert!(text.lines().count() <= 80, "{text}");
    assert!(lab.read("out/report.html").len() < 2_000_000);
    let scorecard = lab.read("out/scorecard.csv");
    assert!(
        scorecard.lines().next().unwrap().contains("rules,pieces,own,shared,safe_rosettes,hop")
    );
}
