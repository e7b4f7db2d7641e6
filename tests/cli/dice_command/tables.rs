use std::process::Command;

use crate::support::{Exits, Lab};

const EVERY_TABLE: &str = r#"
games = 200
rules = ["finkel", "tablet"]
agents = ["random", "greedy"]
gather = ["drama", "games"]
throw = ["d4"]
"#;

fn with_every_table() -> Lab {
    let lab = Lab::new();
    lab.write("every.toml", EVERY_TABLE);
    lab.ok("run every.toml --out out");
    lab
}

#[test]
fn the_manual_names_every_table_column_and_measure() {
    let (lab, manual) = (with_every_table(), include_str!("../../../docs/outputs.md"));
    let has = |name: &str| manual.contains(&format!("`{name}`"));
    let in_group = |name: &str| {
        name.match_indices('_')
            .any(|(at, _)| has(&format!("{}_*", &name[..at])) && has(&name[at + 1..]))
    };
    let files = std::fs::read_dir(lab.path("out")).unwrap();
    let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let tables: Vec<_> = files.filter(|name| name.ends_with(".csv")).collect();
    assert_eq!(tables.len(), 10);
    for table in tables {
        let text = lab.read(&format!("out/{table}"));
        let measures = text
            .lines()
            .filter(|_| table == "measures.csv")
            .filter_map(|line| line.split(',').nth(2));
        let columns = text.lines().next().unwrap().split(',');
        for name in columns.chain(measures).chain(table.strip_suffix(".csv")) {
            assert!(has(name) || in_group(name), "{table}: {name}");
        }
    }
}

#[test]
fn a_fixed_starter_among_unlike_agents_makes_no_claim_about_the_first_move() {
    let lab = Lab::new();
    let found = lab.json("match greedy random --start a --games 500");
    assert!(found["summary"][0]["first_p_value"].is_null());
    assert_eq!(found["ratings"][0]["includes_first_move"], true);
    assert!(
        lab.ok("match greedy random --start a --games 500").contains("greedy playing first beats")
    );
    assert!(
        lab.ok("match random random --start a --games 200k")
            .contains("Moving first helps a little")
    );
}

#[test]
fn what_the_games_do_not_define_is_null() {
    let lab = Lab::new();
    let one = &lab.json("match random random --games 1")["summary"][0];
    assert!(one["rolls_mean"].is_number() && one["rolls_sd"].is_null());
    let none = &lab.json("match random random --games 9 --max-rolls 5")["summary"][0];
    assert!(none["a_win_rate"].is_null() && none["rolls_mean"].is_null());
    let text = lab.ok("match random random --games 9 --max-rolls 5");
    assert!(text.contains("9 of 9 games") && !text.contains("NaN"), "{text}");
}

#[test]
#[ignore = "needs python3 with pandas and pyarrow"]
fn pandas_and_pyarrow_read_both_formats_alike_needs_python() {
    const SCRIPT: &str = r#"
import glob, pandas, pyarrow.compute, pyarrow.csv, pyarrow.parquet
paths = glob.glob("*.csv")
assert len(paths) == 10
for path in paths:
    twin = path.replace(".csv", ".parquet")
    text, typed = pandas.read_csv(path), pandas.read_parquet(twin)
    filled = [name for name in typed if typed[name].notna().any()]
    assert list(text) == list(typed)
    pandas.testing.assert_frame_equal(text[filled], typed[filled])
    assert pyarrow.csv.read_csv(path).num_rows == pyarrow.parquet.read_table(twin).num_rows > 0
summary = pyarrow.parquet.read_table("summary.parquet")
assert summary.schema.field("rules").type == pyarrow.string()
chosen = summary.filter(pyarrow.compute.field("rules") == "tablet").sort_by("agent_a")
assert chosen["rules"].to_pylist() == ["tablet"]
types = pandas.read_csv("summary.csv").dtypes
assert [types[name].kind for name in ("games", "a_win_rate", "partial")] == ["i", "f", "b"]
"#;
    let lab = with_every_table();
    Command::new("python3").args(["-c", SCRIPT]).current_dir(lab.path("out")).exits(0);
}

#[test]
#[ignore = "needs python3 with pandas and pyarrow"]
fn the_manuals_pandas_line_keeps_the_name_na_needs_python() {
    let lab = Lab::new();
    lab.write("study.toml", "games = 5\nagents = 'NA'\n[agent.NA]\nbase = 'random'");
    lab.ok("run study.toml");
    let manual = include_str!("../../../docs/outputs.md");
    let line = manual.lines().find(|line| line.contains("keep_default_na")).unwrap();
    let script = format!(
        "import pandas\n{line}\nassert summary.agent_a[0] == 'NA' and summary.a_p_value.isna().all()"
    );
    Command::new("python3").args(["-c", &script]).current_dir(lab.path("")).exits(0);
}
