//! The experiments that ship with the project, and the results checked in beside them.

use std::path::{Path, PathBuf};

use crate::support::Lab;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Gives every `learned` in an experiment file just enough games to beat `greedy`.
fn shorten_training(file: &mut toml::Table) {
    let is_learned = |name: &toml::Value| name.as_str() == Some("learned");
    let listed = file.get_mut("agents").and_then(toml::Value::as_array_mut).into_iter().flatten();
    listed.filter(|name| is_learned(name)).for_each(|name| *name = "learned:training=3000".into());
    let defined = file.get_mut("agent").and_then(toml::Value::as_table_mut).into_iter().flatten();
    for agent in defined.filter_map(|(_, agent)| agent.as_table_mut()) {
        if agent.get("base").is_some_and(is_learned) {
            agent.insert("training".into(), 3000.into());
        }
    }
}

#[test]
fn every_shipped_experiment_runs_at_a_small_size() {
    let lab = Lab::new();
    let experiments = files_in(&project().join("experiments"));
    assert!(experiments.len() >= 4);
    for path in experiments {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut file: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        if let Some(find) = file.get_mut("find").and_then(toml::Value::as_table_mut) {
            find.insert("effort".into(), 0.01.into());
        }
        if file.get("agents").is_some_and(|agents| agents.to_string().contains("perfect")) {
            // Two pieces are solved in a moment.
            file.insert("sweep".into(), toml::toml! { pieces = [1, 2] }.into());
        }
        if file.contains_key("objective") {
            // A net for counters needs long to beat `greedy`, and these two are built in.
            file.insert("rules".into(), vec!["tablet", "tablet:debt=true"].into());
        } else {
            shorten_training(&mut file);
        }
        lab.write(&format!("{name}.toml"), file.to_string());
        let rolls = if file.contains_key("throw") { "--rolls 1000" } else { "" };
        let games = if file.contains_key("agents") { "--games 6" } else { "" };
        lab.ok(&format!("run {name}.toml {games} {rolls}"));
        let report = lab.read(&format!("output/{name}/report.html"));
        assert!(report.contains("<svg") && !report.contains("NaN"), "{name}");
    }
}

/// This also pins the random streams: stored games must replay the same in every release.
#[test]
fn the_checked_in_overview_is_regenerated_byte_for_byte() {
    let lab = Lab::new();
    let file = "experiments/overview.toml";
    lab.write(file, std::fs::read(project().join(file)).unwrap());
    lab.ok(&format!("run {file}"));
    for name in ["run.json", "summary.csv", "dice.csv", "dice_tests.csv", "charts/first-player.svg"]
    {
        let name = format!("output/overview/{name}");
        let checked_in = std::fs::read_to_string(project().join(&name)).unwrap();
        assert!(lab.read(&name) == checked_in, "{name} differs from the one checked in");
    }
}
