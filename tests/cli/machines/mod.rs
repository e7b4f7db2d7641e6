//! Limits, signals and schedulers, as real machines have them.
#![cfg(unix)]

use std::process::{Command, Output};

use crate::support::Lab;

/// Runs `script` in the lab's folder, with `$URLAB` as the program.
fn shell(lab: &Lab, script: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(lab.path(""));
    shell.env("URLAB", env!("CARGO_BIN_EXE_urlab")).env("URLAB_CACHE", lab.path("cache"));
    shell.output().unwrap()
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[cfg(target_os = "linux")]
#[test]
fn a_solve_past_ulimit_v_is_refused_and_the_advised_one_runs() {
    let lab = Lab::new();
    let solve = |rules| shell(&lab, &format!("ulimit -v 300000; $URLAB solve {rules} --threads 2"));
    let refused = solve("finkel");
    let message = said(&refused);
    assert_eq!(refused.status.code(), Some(2), "{message}");
    let advised =
        message.split("raise `ulimit -v`, or use fewer pieces: `").nth(1).expect(&message);
    let solved = solve(advised.split('`').next().unwrap());
    assert!(solved.status.success(), "{}", said(&solved));
}

#[test]
fn a_cache_that_cannot_be_written_is_not_said_to_be_full() {
    let lab = Lab::new();
    lab.write("file", "");
    std::os::unix::fs::symlink("nowhere/at/all", lab.path("link")).unwrap();
    for cache in ["file", "link"] {
        let message =
            said(&shell(&lab, &format!("URLAB_CACHE={cache} $URLAB solve finkel:pieces=1")));
        assert!(message.contains("set URLAB_CACHE to a folder that you may"), "{message}");
        assert!(!message.contains("make room"), "{message}");
    }
}

/// Stands in for Slurm: runs a job at once, twice if it is an array, and logs urlab's arguments.
const SBATCH: &str = r#"#!/bin/sh
tasks=1
while :; do case $1 in --array=*) tasks="1 2"; shift ;; --*) shift ;; *) break ;; esac; done
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task sh -x "$@" >/dev/null 2>>jobs.log || exit; done
echo 7"#;

#[test]
fn the_slurm_script_passes_each_flag_to_the_jobs_that_need_it() {
    let lab = Lab::new();
    lab.write("sbatch", SBATCH);
    lab.write("out/notes.txt", "mine");
    lab.write("agent.sh", crate::external_agent::FIRST_ACTION);
    lab.write("study.toml", "games = 4\nagents = 'external:command=sh agent.sh'");
    let submit = |flags: &str| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm/submit.sh");
        shell(
            &lab,
            &format!("chmod +x sbatch; PATH=$PWD:$PATH '{script}' study.toml 2 out {flags}"),
        )
    };
    for flags in ["--force", "--json"] {
        assert!(said(&submit(flags)).contains("add --allow-external"));
        assert!(!lab.path("jobs.log").exists());
    }
    let done = submit("--threads 3 --force --allow-external --allow-mixed-programs --seed 5");
    let jobs = lab.read("jobs.log");
    assert!(done.status.success(), "{jobs}");
    assert_eq!(jobs.matches("--threads 3 ").count(), 3, "{jobs}");
    assert!(lab.read("out/run.json").contains("\"seed\": 5"));
    assert_eq!(lab.read("out/notes.txt"), "mine");
}
