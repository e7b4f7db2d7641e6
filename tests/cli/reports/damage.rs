//! `urlab plot` on tables that are damaged.

use std::fs;

use super::{drawn, run};

#[test]
fn plot_refuses_each_damaged_table_by_name_and_removes_nothing() {
    let lab = run("games = 60\nrules = ['finkel', 'tablet']\nagents = ['random', 'greedy']\n\
                   gather = 'drama'\nthrow = 'd4'\nrolls = 100\nbaseline = 'finkel'");
    let before = drawn(&lab);
    let tables =
        "summary lengths dice dice_tests dice_convergence measures counters win_rates ratings";
    for table in tables.split(' ') {
        let (name, path) = (format!("{table}.csv"), format!("out/{table}.csv"));
        let whole = lab.read(&path);
        let lines: Vec<_> = whole.split_inclusive('\n').collect();
        let refuses = |text: &str| {
            lab.write(&path, text);
            lab.refuses("plot out", &[&name]);
        };
        refuses(&lines[..lines.len() - 1].concat());
        // The rest is found with no Parquet copy to compare with.
        fs::remove_file(lab.path(&format!("out/{table}.parquet"))).unwrap();
        refuses(&lines[..lines.len().div_ceil(2)].concat());
        refuses(&whole[..whole.len() - 2]);
        fs::remove_file(lab.path(&path)).unwrap();
        lab.refuses("plot out", &[&name]);
        lab.write(&path, whole.replace('\n', "\r\n"));
    }
    assert!(drawn(&lab) == before);
    lab.ok("plot out --format svg");
    assert!(drawn(&lab) == before);

    for extension in ["csv", "parquet"] {
        fs::remove_file(lab.path(&format!("out/differences.{extension}"))).unwrap();
    }
    lab.refuses("plot out", &["differences.csv is missing"]);

    lab.ok("run experiment.toml --out other --games 61");
    for name in ["lengths.csv", "summary.csv"] {
        lab.write(&format!("out/{name}"), lab.read(&format!("other/{name}")));
        lab.refuses("plot out", &[name, "does not match"]);
    }
}
