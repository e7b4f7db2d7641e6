//! `external` agents, written as small `sh` scripts.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Exits, Lab};

const GREET: &str = r#"read -r hello; echo '{"protocol": 1}'"#;

/// Takes the first action of each question, as `back` does in a race, and logs all that it reads.
pub const FIRST_ACTION: &str = r#"
while read -r line; do
  printf '%s\n' "$line" >> heard
  case $line in
    *'"hello"'*) echo '{"protocol": 1}' ;;
    *'"choose"'*)
      id=${line#*'"id":'}; action=${line#*'"action":'}
      echo "{\"id\": ${id%%,*}, \"action\": ${action%%,*}}" ;;
  esac
done
echo goodbye; echo done >> left"#;

/// A lab whose `agent.sh` starts a grandchild and then runs `script`. Both hold urlab's standard
/// error open, so a test that reads it to its end shows that neither was left behind.
fn lab_with(script: &str) -> Lab {
    let lab = Lab::new();
    lab.write("agent.sh", format!("#!/bin/sh\nsleep 100 &\n{script}\n"));
    lab
}

fn start(lab: &Lab, options: &str, flags: &str) -> Child {
    let arguments = format!("match 'external:command=sh agent.sh{options}' greedy {flags}");
    lab.command(&arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status and the messages, once every process has gone.
fn finish(urlab: Child) -> (Option<i32>, String) {
    let began = Instant::now();
    let output = urlab.wait_with_output().unwrap();
    assert!(began.elapsed() < Duration::from_secs(60), "a process was left behind");
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn fails(script: &str, options: &str, words: &[&str]) {
    let lab = lab_with(script);
    let (code, message) = finish(start(&lab, options, "--games 1000 --threads 1"));
    assert_eq!(code, Some(1), "{message}");
    for word in words.iter().chain(&["external:command=sh agent.sh", "in game ", "at position "]) {
        assert!(message.contains(word), "{word:?} is missing from:\n{message}");
    }
}

#[test]
fn a_program_starts_once_a_worker_gets_a_seed_a_game_and_may_leave_in_peace() {
    for rules in ["finkel:pieces=3", "tablet"] {
        let lab = lab_with(FIRST_ACTION);
        let flags = format!("--rules {rules} --games 20 --threads 1");
        let (code, message) = finish(start(&lab, "", &flags));
        assert_eq!(code, Some(0), "{message}");
        let heard: Vec<serde_json::Value> =
            lab.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let of_type = |name: &'static str| heard.iter().filter(move |line| line["type"] == name);
        let seeds: std::collections::HashSet<_> =
            of_type("game").map(|game| game["seed"].as_u64().unwrap()).collect();
        assert_eq!((of_type("hello").count(), seeds.len()), (1, 20));
        assert_eq!(lab.read("left"), "done\n");
    }
}

#[test]
fn a_crash_stops_the_run_and_its_own_message_shows() {
    let script = format!("{GREET}; read -r game; echo 'out of cheese' >&2; exit 3");
    fails(&script, "", &["exit status: 3", "out of cheese", "game 1 "]);
}

#[test]
fn a_hang_stops_the_run() {
    fails("sleep 100", ",timeout=0.2", &["no answer within 0.2 s", "raise `timeout`"]);
    fails(&format!("{GREET}; sleep 100"), ",timeout=1", &["no answer within 1 s"]);
}

#[test]
fn a_program_that_never_reads_stops_the_run() {
    let script = r#"echo '{"protocol": 1}'; yes '{"id": 1, "action": 0}'"#;
    fails(script, "", &["with a throw of"]);
}

#[test]
fn garbage_stops_the_run() {
    fails("echo Loading...; sleep 100", "", &["`Loading...`", "standard error"]);
    fails(r#"echo '{"protocol": 2}'; sleep 100"#, "", &["speaks protocol 2"]);
}

#[test]
fn an_endless_line_stops_the_run() {
    fails(&format!("{GREET}; cat /dev/zero"), "", &["more than 65536 bytes"]);
}

#[test]
fn an_illegal_move_stops_the_run() {
    let script = format!(r#"{GREET}; echo '{{"id": 1, "action": 40}}'; sleep 100"#);
    fails(&script, "", &["action 40, which is not legal", "with a throw of"]);
}

#[test]
fn no_signal_leaves_a_hung_program_behind() {
    for (signal, status) in [(Signal::INT, None), (Signal::TERM, Some(130)), (Signal::KILL, None)] {
        let lab = lab_with(&format!("{GREET}; read -r game; touch asked; sleep 100"));
        let mut urlab = start(&lab, ",timeout=100", "--games 100");
        while !lab.path("asked").exists() {
            assert!(urlab.try_wait().unwrap().is_none(), "urlab ended before it asked");
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&urlab), signal).unwrap();
        let (code, message) = finish(urlab);
        assert_eq!(code, status, "{message}");
        assert!(!message.contains("failed"), "{message}");
    }
}

#[test]
fn a_relative_program_is_found_from_its_folder_and_no_shell_reads_its_arguments() {
    let lab = Lab::new();
    lab.write("my bots/bot", format!("#!/bin/sh\nprintf '%s|' \"$@\" > arguments\n{FIRST_ACTION}"));
    let command =
        "match 'external:command=./bot \"a b\" $HOME * ; >x,folder=my bots' greedy --games 1";
    lab.refuses(command, &["`./bot` is not executable", "chmod"]);
    std::fs::set_permissions(lab.path("my bots/bot"), PermissionsExt::from_mode(0o755)).unwrap();
    lab.ok(command);
    assert_eq!(lab.read("my bots/arguments"), "a b|$HOME|*|;|>x|");
}

#[test]
fn a_command_that_cannot_start_is_refused() {
    let lab = lab_with("");
    lab.refuses("match external greedy", &["needs a `command`"]);
    lab.refuses("match external:command= greedy", &["names no program"]);
    lab.refuses("match external:command=agent.sh greedy", &["not on the PATH", "./agent.sh"]);
    lab.refuses("match external:command=sh,folder=nowhere greedy", &["no folder", "nowhere"]);
    lab.refuses("match external:command=sh,timeout=0 greedy", &["`timeout`", "out of range"]);
    lab.refuses("match \"external:command=sh 'a\" greedy", &["quote"]);
}

#[test]
#[ignore = "needs python3"]
fn needs_python_the_example_beats_random_and_plays_the_same_on_any_threads() {
    let lab = Lab::new();
    lab.write("agent.py", include_str!("../../../examples/agent.py"));
    for rules in ["finkel", "tablet"] {
        let [one, three] = [1, 3].map(|threads| {
            let arguments = format!(
                "match 'external:command=python3 agent.py' random --rules {rules} --games 200 \
                 --threads {threads} --out {rules}-{threads}"
            );
            lab.command(&arguments).exits(0);
            lab.read(&format!("{rules}-{threads}/summary.csv"))
        });
        assert_eq!(one, three);
        let mut table = csv::Reader::from_reader(one.as_bytes());
        let row: std::collections::HashMap<String, String> =
            table.deserialize().next().unwrap().unwrap();
        assert!(row["a_win_low"].parse::<f64>().unwrap() > 0.5, "{row:?}");
    }
}

#[test]
fn time_spent_suspended_is_not_held_against_a_program() {
    let wait = "touch asked; until [ -e go ]; do sleep 0.01; done";
    let lab = lab_with(&format!("{wait}\n{FIRST_ACTION}"));
    let mut urlab = start(&lab, ",timeout=2", "--games 1 --threads 1");
    while !lab.path("asked").exists() {
        assert!(urlab.try_wait().unwrap().is_none(), "urlab ended before it asked");
        std::thread::sleep(Duration::from_millis(10));
    }
    // Unlike the signal of Ctrl-Z, STOP also works on a process that has no terminal.
    for (signal, milliseconds) in [(Signal::STOP, 2500), (Signal::CONT, 100)] {
        kill_process(Pid::from_child(&urlab), signal).unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
    }
    lab.write("go", "");
    let (code, message) = finish(urlab);
    assert_eq!(code, Some(0), "{message}");
}

#[test]
fn backslashes_in_a_command_reach_the_program() {
    let lab = lab_with(&format!("printf '%s|' \"$@\" > arguments\n{FIRST_ACTION}"));
    let study = |command: &str| {
        let text =
            format!("games = 1\nagents = 'a'\n[agent.a]\nbase = 'external'\ncommand = {command}");
        lab.write("study.toml", text);
        "run study.toml --allow-external --threads 1"
    };
    lab.ok(study(r#"'''sh agent.sh C:\bots\.x "\d+ \w" a\ b \\ \$ '\\s' end\'''"#));
    assert_eq!(lab.read("arguments"), r"C:\bots\.x|\d+ \w|a b|\|$|\\s|end\|");
    lab.ok(study(r"['sh', 'agent.sh', '\\host\a b\']"));
    assert_eq!(lab.read("arguments"), r"\\host\a b\|");
    lab.refuses(study(r#""sh bots\new.sh""#), &["study.toml:5", "single quotes"]);
}
