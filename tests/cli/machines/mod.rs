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
