//! The table of every roll, and the table of openings.

use std::collections::HashMap;

use crate::support::Lab;

fn table(lab: &Lab, file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(lab.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_moves_are_those_of_the_games_with_the_solvers_chances() {
    for rules in ["finkel:pieces=3", "tablet:birds=2"] {
        let lab = Lab::new();
        let file = format!(
            "rules = '{rules}'\nagents = ['greedy', 'random']\ngames = 400\nmoves_games = 300\ngather = ['games', 'moves']"
        );
        lab.write("s.toml", file);
        lab.ok("run s.toml --out out");
        let (games, moves) = (table(&lab, "out/games.csv"), table(&lab, "out/moves.csv"));
        let by_game = Vec::from_iter(moves.chunk_by(|one, other| one["game"] == other["game"]));
        assert_eq!(by_game.len(), 300);
        for (game, rolls) in games.iter().zip(by_game) {
            let count = |test: &dyn Fn(&HashMap<_, _>) -> bool| {
                rolls.iter().filter(|it| test(it)).count().to_string()
            };
            let last = rolls.last().unwrap();
            assert_eq!(
                [&last["number"], &last["player"], &last["win_chance_after"]],
                [&game["rolls"], &game["winner"], "1.0"]
            );
            assert_eq!(
                count(&|roll: &HashMap<String, String>| !roll["to"].is_empty()),
                game["moves"]
            );
            assert_eq!(
                count(&|roll: &HashMap<String, String>| roll["captures"] == "true"),
                game["captures"]
            );
        }
        let valued = lab.json(&format!("analyse {rules} {}", moves[9]["position"]));
        assert_eq!(valued["win_probability"], moves[9]["win_chance"].parse::<f64>().unwrap());
        assert!(lab.read("out/report.html").contains("The chance to win through a game"));
        for shard in 1..=2 {
            lab.ok(&format!("run s.toml --out parts --shard {shard}/2"));
        }
        lab.ok("merge parts --out parts");
        assert!(lab.read("parts/moves.csv") == lab.read("out/moves.csv"));
        lab.refuses("match greedy random --gather moves", &["--out"]);
        lab.refuses("run s.toml --moves-games 1M", &["--moves-games", "20000"]);
    }
}

/// With best play, the first player's mean chance after any number of rolls is that at the start.
#[test]
fn the_openings_add_up_to_the_value_of_the_start() {
    for rules in ["finkel:pieces=3", "tablet:birds=2"] {
        let answer = Lab::new().json(&format!("analyse {rules} --openings 3"));
        let number = |row: &serde_json::Value, key: &str| row[key].as_f64().unwrap();
        for roll in 1..=3 {
            let rows =
                answer["openings"].as_array().unwrap().iter().filter(|row| row["number"] == roll);
            let of_first = |row: &serde_json::Value| match number(row, "win_probability") {
                chance if row["player"] == "first" => number(row, "probability") * chance,
                chance => number(row, "probability") * (1.0 - chance),
            };
            assert!(
                (rows.map(of_first).sum::<f64>() - number(&answer, "win_probability")).abs() < 1e-6
            );
        }
    }
    Lab::new().refuses("analyse finkel --openings 9", &["at most 7"]);
}
