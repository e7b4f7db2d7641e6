use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::{STUDY, assert_same_results, column, lab_with, notes, results};
use crate::support::Lab;

const RUN: &str = "run study.toml --out out";
const CHECKPOINT: &str = "out/.urlab/checkpoint.jsonl";
const SHARD_CHECKPOINT: &str = "out/shard-1-of-2/.urlab/checkpoint.jsonl";

/// A run that cannot end by itself, caught once it has written a checkpoint of its own.
struct Endless(Child);

impl Endless {
    fn start(lab: &Lab) -> Self {
        Self::start_with(lab, "", CHECKPOINT)
    }

    /// Its standard error goes to `notes.txt`.
    fn start_with(lab: &Lab, flags: &str, checkpoint: &str) -> Self {
        let checkpoint = || std::fs::read(lab.path(checkpoint)).unwrap_or_default();
        let (before, began) = (checkpoint(), Instant::now());
        let mut command = lab.command(&format!("{RUN} --games 1e9 --threads 3 {flags}"));
        let notes = std::fs::File::create(lab.path("notes.txt")).unwrap();
        let run = Self(command.stdout(Stdio::null()).stderr(notes).spawn().unwrap());
        while games_in(&checkpoint()) <= games_in(&before) {
            assert!(began.elapsed() < Duration::from_secs(60), "no checkpoint came");
            std::thread::sleep(Duration::from_millis(10));
        }
        run
    }

    fn stop(mut self, signal: Signal) -> ExitStatus {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
        self.0.wait().unwrap()
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

/// The highest game number in a checkpoint.
fn games_in(checkpoint: &[u8]) -> u64 {
    let Some(content) = checkpoint.split(|&byte| byte == b'\n').nth(1) else { return 0 };
    let matchups: Vec<serde_json::Value> = serde_json::from_slice(content).unwrap();
    let ranges = matchups.iter().flat_map(|matchup| matchup["played"].as_array().unwrap());
    ranges.map(|range| range["end"].as_u64().unwrap()).max().unwrap_or(0)
}

fn lab() -> Lab {
    lab_with("agents = 'random'\nrules = 'tablet'\ngames = 10\ngather = 'games'")
}

/// Goes on to a little past the checkpoint, and compares that with an unbroken run.
fn assert_resumes(lab: &Lab) {
    let games = games_in(lab.read(CHECKPOINT).as_bytes()) + 100;
    assert!(notes(lab, &format!("{RUN} --games {games}")).contains("reused"));
    lab.ok(&format!("run study.toml --games {games} --out unbroken"));
    assert_same_results(lab, "out", "unbroken");
}

#[test]
fn ctrl_c_keeps_what_was_played_as_partial_and_the_run_goes_on() {
    let lab = lab();
    assert_eq!(Endless::start(&lab).stop(Signal::INT).signal(), Some(Signal::INT.as_raw()));
    assert!(lab.read("out/run.json").contains("\"partial\": true"));
    assert!(lab.read("out/PARTIAL.txt").contains("partial"));
    assert_ne!(column(&lab, "out/summary.csv", "games"), ["0"]);
    assert_resumes(&lab);
}

#[test]
fn a_matchup_that_was_decided_before_the_stop_is_not_partial() {
    let lab = lab_with("agents = ['greedy', 'random']\npairing = 'all'\ndecide = 0.0001");
    Endless::start(&lab).stop(Signal::INT);
    let [verdicts, partial] =
        ["verdict", "partial"].map(|key| column(&lab, "out/summary.csv", key));
    assert!(verdicts.contains(&"a".to_owned()) && partial.contains(&"true".to_owned()));
    for (verdict, partial) in verdicts.iter().zip(&partial) {
        assert_eq!(verdict == "undecided", partial == "true");
    }
}

#[test]
fn partial_results_go_beside_complete_ones() {
    let lab = lab();
    lab.ok(RUN);
    let complete = results(&lab, "out");
    assert_eq!(Endless::start(&lab).stop(Signal::TERM).code(), Some(130));
    let after = results(&lab, "out");
    let listing = Path::new(".urlab-files");
    assert!(complete.iter().all(|(name, bytes)| name == listing || after[name] == *bytes));
    assert!(lab.read("out/partial/run.json").contains("\"partial\": true"));
    assert_resumes(&lab);
}

#[test]
fn a_second_run_is_kept_out_and_a_killed_one_goes_on() {
    let lab = lab();
    let first = Endless::start(&lab);
    lab.refuses(&format!("{RUN} --force"), &["another urlab is writing to out"]);
    assert_eq!(first.stop(Signal::KILL).code(), None);
    assert_resumes(&lab);
}

#[test]
fn a_stopped_fresh_run_says_to_go_on_without_fresh() {
    let lab = lab();
    Endless::start_with(&lab, "--fresh", CHECKPOINT).stop(Signal::TERM);
    assert!(lab.read("notes.txt").contains("without --fresh"));
    assert!(lab.read("out/PARTIAL.txt").contains("without --fresh"));
    Endless::start_with(&lab, "--fresh --shard 1/2", SHARD_CHECKPOINT).stop(Signal::TERM);
    assert!(lab.read("notes.txt").contains("without --fresh"));
}

#[test]
fn a_shard_that_began_another_plan_is_unfinished_and_keeps_its_games() {
    let lab = lab();
    lab.ok("run study.toml --out single");
    lab.ok(&format!("{RUN} --shard 1/2"));
    lab.ok(&format!("{RUN} --shard 2/2"));
    for (signal, seed) in [(Signal::TERM, 2), (Signal::KILL, 3)] {
        let flags = format!("--shard 1/2 --seed {seed}");
        Endless::start_with(&lab, &flags, SHARD_CHECKPOINT).stop(signal);
        lab.refuses("merge out --out merged", &["shard-1-of-2 has not finished"]);
        if signal == Signal::TERM {
            std::fs::remove_file(lab.path("out/shard-1-of-2/UNFINISHED.txt")).unwrap();
        } else {
            assert!(notes(&lab, &format!("{RUN} --shard 1/2")).contains("reused 5 games"));
        }
        lab.ok("merge out --out merged");
        assert_same_results(&lab, "single", "merged");
    }
}

#[test]
fn a_run_that_cannot_write_keeps_the_earlier_results_and_goes_on_later() {
    let lab = lab_with(STUDY);
    lab.ok("run study.toml --out unbroken");
    lab.ok(&format!("{RUN} --games 100"));
    let earlier = results(&lab, "out");
    // Limits on a file's size, in half kilobytes, that stop the stored rows and the tables.
    for limit in [8, 128] {
        let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" {RUN}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_urlab")]).current_dir(lab.path(""));
        let failed = shell.output().unwrap();
        assert_eq!(failed.status.code(), Some(1), "{}", String::from_utf8_lossy(&failed.stderr));
        assert!(results(&lab, "out") == earlier);
    }
    assert!(notes(&lab, RUN).contains("reused 6,000 games"));
    assert_same_results(&lab, "out", "unbroken");
}
