//! `run`, `match`, `merge` and `init`.

mod advice;
mod decide;
mod folder;
#[cfg(unix)]
mod interruptions;
mod reuse;
mod running;
mod shards;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Exits, Lab};

/// Two matchups of each game, with a row for each game.
const STUDY: &str = "games = 1500
rules = ['short', 'tablet']
agents = ['random', 'greedy']
pairing = 'self'
gather = ['games']
[rule.short]
pieces = 3
";

/// An agent that takes the first action if `CUT` becomes `#`, and the last if `##`.
#[cfg(unix)]
const SHELL_AGENT: &str = r#"read -r hello; echo '{"protocol": 1}'
    while read -r line; do case $line in *'"choose"'*)
        id=${line#*'"id":'}; action=${lineCUT*'"action":'}
        echo "{\"id\": ${id%%,*}, \"action\": ${action%%,*}}"
    esac; done"#;

fn lab_with(study: &str) -> Lab {
    let lab = Lab::new();
    lab.write("study.toml", study);
    lab
}

/// The standard error of a command that must succeed.
fn notes(lab: &Lab, arguments: &str) -> String {
    let done = lab.command(arguments).exits(0);
    String::from_utf8(done.stderr).unwrap()
}

/// One column of a CSV table.
fn column(lab: &Lab, table: &str, name: &str) -> Vec<String> {
    let mut table = csv::Reader::from_path(lab.path(table)).unwrap();
    let rows = table.deserialize::<HashMap<String, String>>();
    rows.map(|row| row.unwrap()[name].clone()).collect()
}

/// Every file in a result folder but its checkpoints and shards.
fn results(lab: &Lab, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    fn add(root: &Path, within: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
        for entry in fs::read_dir(root.join(within)).unwrap().map(Result::unwrap) {
            let (name, relative) = (entry.file_name(), within.join(entry.file_name()));
            if entry.path().is_file() {
                files.insert(relative, fs::read(entry.path()).unwrap());
            } else if name != ".urlab" && !name.to_string_lossy().starts_with("shard-") {
                add(root, &relative, files);
            }
        }
    }
    let mut files = BTreeMap::new();
    add(&lab.path(folder), Path::new(""), &mut files);
    files
}

#[track_caller]
fn assert_same_results(lab: &Lab, one: &str, other: &str) {
    let (one, other) = (results(lab, one), results(lab, other));
    assert!(one.contains_key(Path::new("summary.parquet")));
    assert_eq!(one.keys().collect::<Vec<_>>(), other.keys().collect::<Vec<_>>());
    for (name, bytes) in &one {
        assert!(*bytes == other[name], "{} differs", name.display());
    }
}
