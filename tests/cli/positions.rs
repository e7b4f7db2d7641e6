//! Games that start from a given position, and files of positions.

use crate::support::Lab;

/// The exact figures are from an independent solver, with agent A starting.
#[test]
fn games_from_a_position_agree_with_exact_figures() {
    let lab = Lab::new();
    for (position, agents, chance, rolls, rolls_sd) in [
        ("0,0,M4/M1,O8", "greedy greedy", 0.047_821_34, 19.388_719, 8.342_555),
        ("0,0,0/0,0,2", "greedy random", 0.719_026_87, 53.477_144, 9.682_201_f64),
    ] {
        let games = 40_000_f64;
        let summary = &lab.json(&format!(
            "match {agents} --rules finkel:pieces=3 --position {position} --start a --games {games}"
        ))["summary"][0];
        let off = |column: &str, exact: f64| (summary[column].as_f64().unwrap() - exact).abs();
        assert!(off("a_win_rate", chance) < 4.0 * (chance * (1.0 - chance) / games).sqrt());
        assert!(off("rolls_mean", rolls) < 4.0 * rolls_sd / games.sqrt());
    }
}

#[test]
fn a_stored_game_replays_from_its_position_and_another_position_reuses_nothing() {
    let lab = Lab::new();
    let file = |position| {
        format!("games = 20\nrules = 'tablet'\nagents = ['random']\nposition = '{position}'\n")
    };
    for (written, standard) in [
        ("M2,0,0,0,0/17,9,7,0,0", "6,0,0,0,0/17,9,7,0,0"),
        ("17,17,17,17,16/17,17,17,17,15", "17,17,17,17,16/17,17,17,17,15"),
    ] {
        lab.write("end.toml", file(written));
        let moves =
            lab.json("run end.toml --out out")["summary"][0]["moves_mean"].as_f64().unwrap();
        assert_eq!(moves <= 2.0, written.starts_with("17"));
        let game = lab.json("replay out --game 2");
        assert_eq!(
            (&game["first"], &game["events"][0]["position"]),
            (&"b".into(), &standard.into())
        );
    }
    lab.write("end.toml", file("6,6,0,0,0/0,0,0,0,0"));
    lab.refuses("run end.toml", &["end.toml:4", "`position`", "2 birds of the mover"]);
    lab.refuses("match random random --position 8/8", &["`position`", "both players"]);
}

#[test]
fn a_file_keeps_its_own_meaning_of_a_name_that_is_now_built_in() {
    let lab = Lab::new();
    lab.write(
        "own.toml",
        "games = 10\nrules = ['playur']\nagents = ['learned']\n\
         [rule.playur]\npieces = 1\n[agent.learned]\nbase = 'back'\n",
    );
    lab.ok("run own.toml --out out");
    let manifest = lab.read("out/run.json");
    assert!(
        manifest.contains("finkel:pieces=1,") && manifest.contains("prefer=back"),
        "{manifest}"
    );
}

#[test]
fn titles_above_the_heading_of_a_file_of_positions_are_skipped_and_no_position_is() {
    let lab = Lab::new();
    lab.write("p.csv", "13/14");
    let clean = lab.json("analyse finkel --file p.csv");
    for titled in [
        "Class positions\n\nid,position\n1,13/14\n",
        "Class 7/8, Ur;\nsaved 2/3/2026;\n;\nname;Position\nAnn;13/14\n",
        "Endgames\nposition\n13/14\n",
    ] {
        lab.write("p.csv", titled);
        assert_eq!(lab.json("analyse finkel --file p.csv"), clean, "{titled}");
    }
    for (text, cause) in [
        ("id,place\n1,13/14\n", "call one column `position`"),
        ("Endgames\n13/14\n", "Put a # before a title"),
        ("Ann,13/14\nname,position\nZoe,14/14\n", "Ann"),
    ] {
        lab.write("p.csv", text);
        lab.refuses("analyse finkel --file p.csv", &["p.csv, line 1", cause]);
    }
    lab.write("p.csv", "1,13/14\n2,14/14\n");
    lab.refuses("analyse finkel --file p.csv", &["row numbers", "the heading `position`"]);
    lab.write("p.csv", "position\n1,13/14\n2,14/14\n");
    assert_eq!(lab.json("analyse finkel --file p.csv")["positions"][0]["position"], "1,13/14");
}

#[cfg(target_os = "linux")]
#[test]
fn json_for_many_positions_is_written_in_little_memory() {
    use std::io::Read;

    let lab = Lab::new();
    lab.write("p.txt", "0,9/5,13\n".repeat(40_000));
    let mut command = lab.command("analyse finkel:pieces=2 --file p.txt --json");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut json = child.stdout.take().unwrap();
    // It has more to write, so it waits on the full pipe and can be measured.
    assert_eq!(
        std::io::copy(&mut (&mut json).take(60 << 20), &mut std::io::sink()).unwrap(),
        60 << 20
    );
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    drop(json);
    assert!(child.wait().unwrap().success());
    assert!(kibibytes < 60 << 10, "it held {peak}");
}

#[test]
fn a_knocked_off_bird_is_played_stored_and_replayed() {
    let (lab, position) = (Lab::new(), "0,0,k/7,14,0");
    let said = lab.ok(&format!(
        "match perfect perfect --rules tablet:birds=3 --position {position} --games 10 --out out"
    ));
    assert!(said.contains("35.611% (exact)"), "{said}");
    assert_eq!(lab.json("replay out")["events"][0]["position"], position);
    for form in ["", "--record"] {
        assert!(lab.ok(&format!("replay out {form}")).contains(position));
    }
}
