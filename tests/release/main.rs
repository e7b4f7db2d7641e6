//! What each release did, and every later urlab must still do.
//!
//! The fixtures of d655ad1 are in this folder, and those of ab9123e in a folder of that name. Each
//! script in `cases/` runs in a copy of `inputs/` and `stored/`, and `expected/` has what it wrote
//! under the release. `record.sh` made `stored/` and `expected/`. Never record them with a later
//! program: if a test fails, mend the program.

mod compare;
mod scratch;

use std::fs;

use scratch::{Scratch, files_in, fixture};

const RELEASED_VERSION: &str = "0.1.0";
const FIRST: &str = ".";
const SECOND: &str = "ab9123e";

/// Runs a case between two scripts, and compares what it wrote.
fn check(release: &str, name: &str, [before, after]: [&str; 2]) {
    let (scratch, fixtures) = (Scratch::of(release), fixture(release));
    let case = fs::read_to_string(fixtures.join(format!("cases/{name}.sh"))).unwrap();
    scratch.ok(&[before, &case, after].join("\n"));
    compare::folders(&fixtures.join("expected").join(name), &scratch.path(""));
}

fn check_case(name: &str) {
    check(FIRST, name, ["", ""]);
}

#[test]
fn the_shipped_experiments_give_the_same_tables() {
    check_case("shipped");
}

#[test]
fn every_key_of_an_experiment_means_the_same() {
    // The changelog's step for a sweep that is meant to leave the other weights at 0.
    let upgrade =
        r#"sed 's/"weighted"/"weighted:defaults=false"/' sweep.toml >new && mv new sweep.toml"#;
    let old_names = r"for file in sweep/*.csv sweep/run.json; do
        sed 's/defaults=false,//g; s/:defaults=false//g' $file >new && mv new $file; done";
    check(FIRST, "keys", [upgrade, old_names]);
}

#[test]
fn experiments_open_however_they_were_saved() {
    check_case("saved");
}

/// The changelog's exception.
#[test]
fn utf_16_with_no_mark_is_refused_by_name() {
    for file in ["utf-16le", "utf-16be"] {
        let refusal = Scratch::of(FIRST).ok(&format!("! urlab run unmarked/{file}.toml"));
        assert!(refusal.contains("UTF-16 with no byte-order mark"), "{refusal}");
    }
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
    let scratch = Scratch::of(FIRST);
    scratch.ok("urlab run study.toml --out today");
    compare::folders(&fixture("stored/study"), &scratch.path("today"));
}

/// Checkpoints and shards serve only the version that wrote them. Any other must say so.
#[test]
fn stored_checkpoints_and_shards_are_refused_by_version() {
    let scratch = Scratch::of(FIRST);
    let rerun = scratch.ok("urlab run study.toml --out stored/study");
    assert!(rerun.contains(RELEASED_VERSION), "{rerun}");
    let merge = "! urlab merge stored/shards --out merged --json --force --allow-mixed-programs";
    assert!(scratch.ok(merge).contains(RELEASED_VERSION));
}

/// Runs a script, and checks that it wrote nothing to the stored cache.
fn leaving_the_cache_alone(release: &str, script: &str) -> Scratch {
    let scratch = Scratch::of(release);
    let stamps = || {
        let files = files_in(&scratch.path("stored/cache")).into_iter();
        let tables = files.filter(|file| fs::metadata(file).unwrap().len() > 0);
        tables.map(|file| (fs::metadata(&file).unwrap().modified().unwrap(), file)).collect()
    };
    let before: Vec<_> = stamps();
    scratch.ok(&format!("export URLAB_CACHE=stored/cache\n{script}"));
    assert!(!before.is_empty());
    assert_eq!(stamps(), before, "a table was written again");
    scratch
}

#[test]
fn stored_tables_are_used_without_solving_again() {
    let scratch = leaving_the_cache_alone(
        FIRST,
        "urlab solve finkel:pieces=2 --json >solve.json
         urlab match perfect random --rules finkel:pieces=2 --games 10",
    );
    compare::files(&fixture("expected/flags/solve.json"), &scratch.path("solve.json")).unwrap();
    leaving_the_cache_alone(SECOND, include_str!("ab9123e/cases/files.sh"));
}

#[test]
fn a_stored_net_tables_and_typed_games_give_the_same_results() {
    check(SECOND, "files", ["", ""]);
}

#[test]
fn stored_folders_with_nets_and_positions_replay_and_redraw() {
    check(SECOND, "replay", ["", ""]);
}

#[test]
fn safe_squares_keep_their_stored_table_and_their_ties() {
    let script = include_str!("ab9123e/cases/safe-squares.sh");
    let scratch = leaving_the_cache_alone(SECOND, script);
    compare::folders(&fixture("ab9123e/expected/safe-squares"), &scratch.path(""));
}

#[test]
fn the_page_of_a_stored_folder_holds_an_experiment_that_gives_its_tables() {
    let scratch = Scratch::of(SECOND);
    scratch.ok("urlab plot stored/differences --format svg");
    let page = fs::read_to_string(scratch.path("stored/differences/report.html")).unwrap();
    let block = &page[page.find("<pre id=\"experiment\">").unwrap()..];
    let block =
        roxmltree::Document::parse(block.split_inclusive("</pre>").next().unwrap()).unwrap();
    fs::write(
        scratch.path("shown.toml"),
        block.descendants().find(|node| node.is_text()).unwrap().text().unwrap(),
    )
    .unwrap();
    scratch.ok("urlab run shown.toml --out shown && urlab run differences.toml --out given");
    let [shown, given] = ["shown", "given"].map(|out| scratch.path(out).join("summary.csv"));
    assert_eq!(compare::files(&given, &shown), Ok(()));
}

#[test]
fn every_table_of_a_stored_folder_opens_whole() {
    for folder in ["stored/study", "ab9123e/stored/scorecard", "ab9123e/stored/differences"] {
        let report = urlab::Report::open(fixture(folder)).unwrap();
        let mut stored = files_in(&fixture(folder));
        stored.retain(|file| file.extension().is_some_and(|end| end == "parquet"));
        assert_eq!(report.table_names().len(), stored.len(), "{folder}");
        for file in stored {
            let table = report.table(file.file_stem().unwrap().to_str().unwrap()).unwrap();
            assert_eq!(compare::table(&file, &table), Ok(()), "{}", file.display());
        }
    }
}
