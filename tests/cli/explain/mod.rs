//! The commands that show and explain: `rules`, `agents`, `replay`, `--help` and completions.

use std::process::Stdio;

use crate::support::Lab;

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

#[test]
fn rules_draws_the_route_and_keeps_the_sources_apart() {
    let lab = Lab::new();
    let board = "  X [ * ][   ][   ][   ]          [ * ][   ]
  M [ 5 ][ 6 ][ 7 ][8* ][ 9 ][10 ][11 ][12 ]
  O [4* ][ 3 ][ 2 ][ 1 ]          [14*][13 ]";
    assert_has(
        &lab.ok("rules finkel"),
        &[board, "find", "reconstruction", "convention", "0: 1 in 16"],
    );
    assert_has(
        &lab.ok("rules tablet"),
        &["Storm-bird", "the tablet", "our choice", "entry_order = first-entry"],
    );
    let changed = lab.ok("rules finkel:pieces=3");
    assert!(changed.contains("your choice") && !changed.contains("Seven pieces"));
    assert_has(&lab.ok("rules"), &["kendall", "twenty-squares", "murray", "knucklebone"]);
}

#[test]
fn agents_documents_every_agent_that_the_parser_knows() {
    let lab = Lab::new();
    let refusal =
        String::from_utf8(lab.command("match nobody random").output().unwrap().stderr).unwrap();
    let names: Vec<&str> =
        refusal.split_once("choices are: ").unwrap().1.trim().split(", ").collect();
    assert!(names.len() >= 10);
    // Names such as `random` also turn up in the other agents' descriptions.
    let listing = lab.ok("agents");
    let entries: Vec<_> =
        listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.iter().all(|name| entries.contains(name)), "{listing}");
}

#[test]
fn a_mistyped_name_is_refused_with_the_nearest_valid_one() {
    let lab = Lab::new();
    lab.refuses("rules finkle", &["did you mean `finkel`"]);
    lab.refuses("rules finkel:peices=3", &["did you mean `pieces`"]);
    lab.refuses("rules finkel:pieces=16", &["`pieces`", "1 to 15"]);
    lab.refuses("rules finkel:dice=binary:count=3,no_marks=4", &["round brackets"]);
    lab.refuses("rules tablet:pieces=3", &["unknown option `pieces`"]);
    lab.refuses("match priority:prefer=captur random", &["did you mean `capture`"]);
}

#[test]
fn a_replayed_game_has_the_length_and_winner_that_the_run_recorded() {
    let lab = Lab::new();
    lab.write(
        "both.toml",
        "games = 40\nseed = 9\nstart = 'roll-off'\ngather = 'games'\nrules = ['short', 'tablet']\n\
         agents = ['random', 'greedy:noise=0.2']\n[rule.short]\nbase = 'blitz'\npieces = 3\n",
    );
    lab.ok("run both.toml --out out");
    let games = lab.read("out/games.csv");
    let mut table = csv::Reader::from_reader(games.as_bytes());
    let rows: Vec<std::collections::HashMap<String, String>> =
        table.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 80);
    for row in rows.iter().step_by(7) {
        let replayed =
            lab.json(&format!("replay out --matchup {} --game {}", row["matchup"], row["game"]));
        for column in ["first", "winner", "rolls", "moves", "turns", "captures"] {
            assert_eq!(
                replayed[column].to_string().trim_matches('"'),
                row[column],
                "{column} of {row:?}"
            );
        }
    }
    let told = lab.ok("replay out --matchup 2 --game 1");
    assert_has(
        &told,
        &["enters the Swallow", "converts: yes", "converts: no", "purse 15", "pool: 17"],
    );
    lab.refuses("replay out --matchup 3", &["--matchup", "1 to 2"]);
    lab.refuses("replay out --game 41", &["--game", "1 to 40"]);
}

#[test]
fn every_command_has_examples_and_completes() {
    let lab = Lab::new();
    let help = lab.ok("--help");
    let listed = help.split_once("<COMMAND>").unwrap().1.split_once("Options:").unwrap().0;
    let commands = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<&str> = commands.filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.len() >= 14);
    for command in &commands {
        assert_has(
            &lab.ok(&format!("{command} --help")),
            &["Examples:", &format!("urlab {command}")],
        );
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&lab.ok(&format!("completions {shell}")), &commands);
    }
}

#[test]
fn no_color_is_honoured() {
    let lab = Lab::new();
    let is_coloured =
        |command: &mut std::process::Command| command.output().unwrap().stderr.contains(&0x1b);
    for arguments in ["rules nothing", "--nothing"] {
        assert!(is_coloured(
            lab.command(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")
        ));
        assert!(!is_coloured(
            lab.command(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")
        ));
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let lab = Lab::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = lab.command("agents").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}
