use crate::support::Lab;

fn is_near(found: &serde_json::Value, expected: f64, tolerance: f64) -> bool {
    (found.as_f64().unwrap() - expected).abs() < tolerance
}

/// The figures are from an independent solver.
#[test]
fn exact_gives_the_chance_the_length_and_its_distribution() {
    let lab = Lab::new();
    let found =
        lab.json("exact greedy greedy --rules finkel:pieces=3 --position 0,0,8/5,13 --out x");
    assert!(is_near(&found["a_win_probability"], 0.047_821_34, 1e-6));
    assert!(is_near(&found["rolls_mean"], 19.388_719, 1e-4));
    assert!(is_near(&found["rolls_sd"], 8.342_555, 1e-4));
    let lengths = found["lengths"].as_array().unwrap();
    let all: f64 = lengths.iter().map(|row| row["probability"].as_f64().unwrap()).sum();
    assert!((all - 1.0).abs() < 1e-9);
    assert_eq!(lab.read("x/exact_lengths.csv").lines().count(), lengths.len() + 1);
    assert!(lab.read("x/charts/exact-lengths.svg").contains("4.78%"));
    assert!(lab.path("x/exact.parquet").exists());

    let text = lab.ok("exact best-response:against=greedy greedy --rules finkel:pieces=2 --out y");
    assert!(text.contains("A wins 66.0464%"), "{text}");
}

#[test]
fn an_endgame_of_a_game_too_large_to_solve_is_answered() {
    let found = Lab::new().json("exact perfect perfect --rules finkel:pieces=15 --position 13/14");
    assert!(is_near(&found["a_win_probability"], 116.0 / 161.0, 1e-6));
}

#[test]
fn what_cannot_be_worked_out_is_refused() {
    let lab = Lab::new();
    lab.refuses("exact mcts random", &["`mcts`", "policy"]);
    lab.refuses("exact random random --rules tablet", &["too many positions"]);
    lab.refuses("match best-response random", &["against=greedy"]);
    lab.refuses("match best-response:against=gredy random", &["against", "greedy"]);
    lab.refuses("match best-response:against=mcts random", &["`mcts`", "policy"]);
}

#[test]
fn analyse_shows_converting_beside_the_plain_moves() {
    let lab = Lab::new();
    let found = lab.json("analyse tablet:birds=2 4,0/9,6 --roll 1");
    let moves = found["rolls"][0]["moves"].as_array().unwrap();
    let convert = moves.iter().find(|choice| choice["convert"].is_object()).unwrap();
    let [yes, no] = [&convert["convert"]["win_probability"], &convert["lost_win_probability"]];
    let mean = yes.as_f64().unwrap().midpoint(no.as_f64().unwrap());
    assert!(is_near(&convert["win_probability"], mean, 1e-9));
    let passed = lab.json("analyse tablet:birds=2 9,6/4,0");
    assert!(is_near(&passed["win_probability"], 1.0 - no.as_f64().unwrap(), 1e-9));

    let text = lab.ok("analyse tablet:birds=2 4,0/9,6 --roll 1");
    for line in [
        "Swallow 4 to 5",
        "convert to 5",
        "yes: Swallow 4 to 9, capture",
        "yes: Storm-bird hand to 5",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

/// The values are from github.com/jheled/royalur.
#[test]
fn a_file_of_positions_is_valued_line_by_line() {
    let lab = Lab::new();
    lab.write("p.txt", "\u{feff}position\r\n14/14 # even\r\n\r\n\"13/14\"\r\n");
    let found = lab.json("analyse finkel --file p.txt --out v");
    assert!(is_near(&found["positions"][0]["win_probability"], 4.0 / 7.0, 1e-6));
    assert!(is_near(&found["positions"][1]["win_probability"], 116.0 / 161.0, 1e-6));
    assert!(lab.read("v/positions.csv").contains("\n4,13/14,0.72049"));
    assert_eq!(lab.read("v/position_moves.csv").lines().count(), 11);
    assert!(lab.ok("analyse finkel --file p.txt").contains("57.1429%  14/14"));

    lab.write("bad.txt", "14/14\n8/8\n");
    lab.refuses("analyse finkel --file bad.txt --out w", &["bad.txt, line 2", "M4"]);
    assert!(!lab.path("w").exists());
}

#[test]
fn a_table_of_positions_is_read_by_its_heading() {
    let lab = Lab::new();
    let read = |text: &str| {
        lab.write("p.csv", text);
        lab.json("analyse finkel --file p.csv")
    };
    let clean = read("13/14\n13,14/14\n");
    assert!(is_near(&clean["positions"][0]["win_probability"], 116.0 / 161.0, 1e-6));
    for table in [
        "id,position\n1,13/14\n2,\"13,14/14\"\n",
        "sep=;\nPosition;roll;\n13/14;2;\n;;\n13,14/14;1;\n",
        "note\tposition\n\"a, b\"\t13/14\n\t13,14/14\n",
    ] {
        assert_eq!(read(table), clean, "{table}");
    }
    for (table, cause) in [
        ("id,position\n1,13,14/14\n", "line 2: the heading has 2 columns, but this line has 3"),
        ("1,\"13/14\"\n", "line 1: it has several columns"),
    ] {
        lab.write("p.csv", table);
        lab.refuses("analyse finkel --file p.csv", &[cause]);
    }
}

#[test]
fn tables_are_shared_by_rules_that_race_alike_and_are_listed() {
    let lab = Lab::new();
    let folder = |spec: &str| lab.json(&format!("solve {spec}"))["folder"].clone();
    assert_eq!(folder("tablet:birds=2"), folder("tablet:birds=2,stake=3,fine=when-forced"));
    assert_eq!(
        folder("finkel:pieces=3,pieces_to_win=2"),
        folder("finkel:pieces=2,pieces_to_win=1")
    );
    lab.ok("analyse tablet 16,17,17,17,17/17,17,17,17,15");
    let listed = lab.ok("cache");
    for name in ["tablet:birds=2\n", "finkel:pieces=3,pieces_to_win=2\n", "a part of tablet\n"] {
        assert!(format!("{listed}\n").contains(name), "{listed}");
    }
    lab.ok("cache clear tablet:birds=2,counters=30");
    assert!(!lab.ok("cache").contains("birds=2"));
}

#[test]
fn errors_and_luck_work_for_the_tablet_game_and_house_rules() {
    let lab = Lab::new();
    for (rules, value) in [("tablet:birds=2", 0.514_706_6), ("rc-bell:pieces=2", 0.520_431_09)] {
        let flags = format!("--rules {rules} --start a --games 500 --gather errors,luck");
        lab.ok(&format!("match perfect perfect {flags} --out run --force"));
        let measures = lab.read("run/measures.csv");
        let adjusted = measures.lines().find(|line| line.contains("adjusted_a_win_rate")).unwrap();
        let near = |cell: &str| cell.parse().is_ok_and(|rate: f64| (rate - value).abs() < 1e-6);
        assert!(adjusted.split(',').any(near), "{adjusted}");
    }
}

#[test]
fn analyse_says_when_a_net_gives_its_chances() {
    let (lab, command) = (Lab::new(), "analyse finkel:pieces=1 13/14 --judge learned:training=200");
    assert!(lab.ok(command).contains("not exact"));
    let found = lab.json(command);
    assert!(found["exact"] == false && found["tolerance"].is_null());
}
