use std::process::Stdio;

use super::{STUDY, assert_same_results, lab_with, notes};

#[test]
fn shards_that_run_at_once_merge_to_the_bytes_of_one_run() {
    for flags in ["", "--precision 0.04", "--games 2"] {
        let lab = lab_with(&format!("throw = 'd4'\nrolls = 100\n{STUDY}"));
        lab.ok(&format!("run study.toml {flags} --out single"));
        let start = |number| {
            let mut command = lab.command(&format!("run study.toml {flags} --shard {number}/3"));
            command.stdout(Stdio::null()).spawn().unwrap()
        };
        for mut shard in [1, 2, 3].map(start) {
            assert!(shard.wait().unwrap().success());
        }
        lab.ok("merge output/study --out output/study");
        assert_same_results(&lab, "single", "output/study");
    }
}

#[test]
fn a_merged_run_can_be_extended() {
    let lab = lab_with("games = 100\nagents = 'random'\ngather = 'games'");
    lab.ok("run study.toml --shard 1/2 --out a");
    lab.ok("run study.toml --shard 2/2 --out b");
    lab.ok("merge b a/shard-1-of-2 --out whole");
    assert!(notes(&lab, "run study.toml --games 150 --out whole").contains("reused 100 games"));
    lab.ok("run study.toml --games 150 --out single");
    assert_same_results(&lab, "single", "whole");
}

#[test]
fn shards_replay_nothing_after_more_games_or_another_agent() {
    let study = "games = 3000\nrules = 'finkel:pieces=2'\ngather = 'games'\npairing = 'self'\n";
    let lab = lab_with(&format!("{study}agents = ['random']"));
    let run = |number| format!("run study.toml --shard {number}/3");
    let mut played = [1, 2, 3].map(|number| lab.json(&run(number))["games"].as_u64().unwrap());
    for agents in ["['random']", "['greedy', 'random']"] {
        lab.write("study.toml", format!("{}agents = {agents}", study.replace("3000", "3300")));
        for (number, played) in (1..).zip(&mut played) {
            let said = notes(&lab, &run(number)).replace(',', "");
            assert!(said.contains(&format!("reused {played} games")), "{played}: {said}");
            *played = lab.json(&run(number))["games"].as_u64().unwrap();
        }
    }
    lab.ok("merge output/study --out merged");
    lab.ok("run study.toml --out single");
    assert_same_results(&lab, "single", "merged");
}

#[cfg(unix)]
#[test]
fn shards_played_by_different_versions_of_a_program_are_refused() {
    let lab = lab_with(
        "games = 4\nrules = 'finkel:pieces=2'\nagents = 'mine'
        [agent.mine]\nbase = 'external'\ncommand = 'sh agent.sh'",
    );
    let play = |number, version| {
        lab.write("agent.sh", format!("{}\n# {version}", super::SHELL_AGENT.replace("CUT", "#")));
        lab.ok(&format!("run study.toml --allow-external --shard {number}/2"));
    };
    let merge = "merge output/study --out merged";
    play(1, "old");
    play(2, "new");
    lab.refuses(merge, &["different versions of the agent `mine`", "`agent.sh`"]);
    lab.ok(&format!("{merge} --allow-mixed-programs"));
    play(1, "new");
    lab.ok(merge);
}

#[cfg(unix)]
#[test]
fn a_slurm_task_that_is_started_again_drops_fresh() {
    let script = include_str!("../../../examples/slurm/shard.sbatch");
    for (restarts, ending) in [("0", "1 --fresh --seed 2\n"), ("1", "1 --seed 2\n")] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, "sh", "study.toml", "3", "out", "--fresh", "--seed", "2"]);
        shell.envs([("URLAB", "echo"), ("SLURM_ARRAY_TASK_ID", "1"), ("SLURM_CPUS_PER_TASK", "1")]);
        let output = shell.env("SLURM_RESTART_COUNT", restarts).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().ends_with(ending));
    }
}

#[test]
fn missing_repeated_foreign_and_damaged_shards_are_refused() {
    let study = "games = 100\nagents = 'random'\nrules = 'short'\n[rule.short]\npieces = 3";
    let lab = lab_with(study);
    lab.ok("run study.toml --shard 1/2 --out a");
    lab.ok("run study.toml --shard 2/2 --out b");
    lab.ok("run study.toml --shard 2/2 --seed 2 --out seed");
    lab.ok("run study.toml --shard 2/3 --out thirds");
    lab.write("study.toml", study.replace("pieces = 3", "pieces = 4"));
    lab.ok("run study.toml --shard 2/2 --out edited");
    lab.write("begun/shard-2-of-2/.urlab/lock", "");
    let refuses = |folders: &str, words| lab.refuses(&format!("merge {folders} --out m"), &[words]);
    refuses("a", "missing shards: 2/2");
    refuses("a b a", "1/2 is repeated");
    refuses("a seed", "differ in `seed`");
    refuses("a thirds", "number of shards");
    refuses("a edited", "definition of a rule set");
    refuses("a begun", "has not finished");
    refuses("a nowhere", "no shard in nowhere");
    lab.refuses("merge a b --out b/shard-2-of-2", &["shard's own folder"]);
    let file = "b/shard-2-of-2/shard.jsonl";
    lab.write(file, lab.read(file).replace("\"games\":50", "\"games\":51"));
    refuses("a b", "damaged");
    assert!(!lab.path("m").exists());
}

#[test]
#[ignore = "needs GNU parallel"]
fn needs_parallel_the_documented_line_gives_the_bytes_of_one_run() {
    let manual = include_str!("../../../docs/long-runs.md");
    let mut lines = manual.lines().skip_while(|line| !line.starts_with("parallel "));
    let script = [lines.next().unwrap(), lines.next().unwrap()].join("\n");
    let lab = lab_with(STUDY);
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_urlab")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", &script]).env("PATH", path).current_dir(lab.path(""));
    assert!(shell.output().unwrap().status.success());
    lab.ok("run study.toml --out single");
    assert_same_results(&lab, "single", "output/study");
}
