//! What the release of commit d655ad1 did, and every later urlab must still do.
//!
//! Each script in `cases/` runs in a copy of `inputs/` and `stored/`, and `expected/` has what it
//! wrote under the release. `record.sh` made `stored/` and `expected/`. Never record them with a
//! later program: if a test fails, mend the program.

mod compare;
mod scratch;

use std::fs;

use scratch::{Scratch, files_in, fixture};

const RELEASED_VERSION: &str = "0.1.0";

fn check_case(name: &str) {
    let scratch = Scratch::new();
    scratch.ok(&fs::read_to_string(fixture(&format!("cases/{name}.sh"))).unwrap());
    compare::folders(&fixture(&format!("expected/{name}")), &scratch.path(""));
}

#[test]
fn the_shipped_experiments_give_the_same_tables() {
    check_case("shipped");
}

#[test]
fn every_key_of_an_experiment_means_the_same() {
    check_case("keys");
}

#[test]
fn experiments_open_however_they_were_saved() {
    check_case("saved");
}

#[test]
fn every_agent_plays_the_same_games() {
    check_case("games");
}

#[test]
fn every_command_and_flag_still_works() {
    check_case("flags");
}

#[test]
fn external_agents_are_sent_the_same_messages() {
    check_case("protocol");
}

#[test]
fn a_stored_folder_replays_redraws_and_grows() {
    check_case("folder");
}

#[test]
fn a_study_gives_the_stored_csv_and_parquet_tables_again() {
    let scratch = Scratch::new();
    scratch.ok("urlab run study.toml --out today");
    compare::folders(&fixture("stored/study"), &scratch.path("today"));
}

/// Checkpoints and shards serve only the version that wrote them. Any other must say so.
#[test]
fn stored_checkpoints_and_shards_are_used_or_refused_by_version() {
    let scratch = Scratch::new();
    let rerun = scratch.ok("urlab run study.toml --out stored/study");
    let merge = "urlab merge stored/shards --out merged --json --force --allow-mixed-programs";
    if env!("CARGO_PKG_VERSION") == RELEASED_VERSION {
        assert!(rerun.contains("111"), "all 111 games should be reused:\n{rerun}");
        scratch.ok(merge);
        compare::folders(&fixture("stored/study"), &scratch.path("merged"));
    } else {
        assert!(rerun.contains(RELEASED_VERSION), "{rerun}");
        assert!(scratch.ok(&format!("! {merge}")).contains(RELEASED_VERSION));
    }
}

#[test]
fn a_stored_table_is_used_without_solving_again() {
    let scratch = Scratch::new();
    let stamps = || {
        let files = files_in(&scratch.path("stored/cache")).into_iter();
        let tables = files.filter(|file| fs::metadata(file).unwrap().len() > 0);
        tables.map(|file| (fs::metadata(&file).unwrap().modified().unwrap(), file)).collect()
    };
    let before: Vec<_> = stamps();
    scratch.ok("export URLAB_CACHE=stored/cache
         urlab solve finkel:pieces=2 --json >solve.json
         urlab match perfect random --rules finkel:pieces=2 --games 10");
    assert!(!before.is_empty());
    assert_eq!(stamps(), before, "the table was written again");
    compare::files(&fixture("expected/flags/solve.json"), &scratch.path("solve.json")).unwrap();
}
