//! Times whole `urlab` processes: `cargo bench`, or `cargo bench -- WORD` for the rows with that word.
//!
//! Rounds are interleaved and the median is kept, so that a machine's drift hits all rows alike.
//! Speeds are compared with that of `yardstick.rs`, or of the program that `URLAB_YARDSTICK` names.

mod workloads;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use workloads::{Program, Workload};

const ROUNDS: usize = 5;

/// Compiles the yardstick into `folder`. Cargo cannot give `target-cpu=native` to one target alone.
fn build_yardstick(folder: &Path) -> OsString {
    let program = folder.join("yardstick").with_extension(std::env::consts::EXE_EXTENSION);
    let status = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["-O", "--edition", "2021", "-C", "target-cpu=native", "-o"])
        .arg(&program)
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed/yardstick.rs"))
        .status();
    assert!(status.is_ok_and(|status| status.success()), "rustc could not build the yardstick");
    program.into()
}

/// The seconds that one run takes, and the rolls in its games if it says.
fn time(workload: &Workload, folder: &Path) -> (f64, Option<f64>) {
    let (mut command, copies) = match &workload.program {
        Program::Yardstick { path, copies } => (Command::new(path), *copies),
        _ => (Command::new(env!("CARGO_BIN_EXE_urlab")), 1),
    };
    let empty_cache = tempfile::tempdir_in(folder).unwrap();
    if std::env::var_os("URLAB_CACHE").is_none() {
        command.env("URLAB_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    }
    match workload.program {
        Program::Plain => command.env("URLAB_NO_KERNEL", "1"),
        Program::EmptyCache => command.env("URLAB_CACHE", empty_cache.path()),
        _ => &mut command,
    };
    command.args(workload.arguments.split(' ')).current_dir(folder).stdout(Stdio::piped());
    let began = Instant::now();
    let children: Vec<_> = (0..copies).map(|_| command.spawn().unwrap()).collect();
    let outputs: Vec<_> =
        children.into_iter().map(|child| child.wait_with_output().unwrap()).collect();
    let seconds = began.elapsed().as_secs_f64();
    assert!(outputs.iter().all(|output| output.status.success()), "{} failed", workload.name);
    let document = serde_json::from_slice::<serde_json::Value>(&outputs[0].stdout).ok();
    let document = document.filter(|_| workload.unit == "games");
    let length = document.and_then(|document| document["summary"][0]["rolls_mean"].as_f64());
    (seconds, length.map(|length| length * workload.amount))
}

fn main() {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let folder = tempfile::tempdir().unwrap();
    let yardstick =
        std::env::var_os("URLAB_YARDSTICK").unwrap_or_else(|| build_yardstick(folder.path()));
    let all = workloads::all(folder.path(), &yardstick);
    let is_named =
        |w: &Workload| words.is_empty() || words.iter().any(|word| w.name.contains(word));
    let is_needed = |w: &&Workload| {
        is_named(w) || all.iter().any(|other| is_named(other) && other.against == w.name)
    };
    let chosen: Vec<&Workload> = all.iter().filter(is_needed).collect();

    let mut runs = vec![Vec::new(); chosen.len()];
    // The first round fills caches, the solved tables and nets among them, and does not count.
    for round in 0..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        for (workload, runs) in chosen.iter().zip(&mut runs).filter(|(w, _)| !w.once || round == 1)
        {
            runs.extend(Some(time(workload, folder.path())).filter(|_| round > 0));
        }
    }
    let median = |runs: &mut Vec<(f64, Option<f64>)>| {
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        runs[runs.len() / 2]
    };
    let medians: Vec<_> = chosen.iter().zip(runs.iter_mut().map(median)).collect();

    println!(
        "| workload | seconds | rate | million rolls/s | speed against |\n|---|--:|--:|--:|---|"
    );
    for &(workload, (seconds, rolls)) in &medians {
        let base = medians.iter().find(|(other, _)| other.name == workload.against);
        let ratio = base.map_or(String::new(), |&(base, (base_seconds, base_rolls))| {
            match (rolls, base_rolls) {
                (Some(rolls), Some(base_rolls)) => format!(
                    "{:.2} × {}, per roll",
                    rolls / seconds / (base_rolls / base_seconds),
                    base.name
                ),
                _ if base.unit == workload.unit => format!(
                    "{:.4} × {}",
                    workload.amount / seconds / (base.amount / base_seconds),
                    base.name
                ),
                _ => format!(
                    "the time of {:.1}M games of {}",
                    seconds * base.amount / base_seconds / 1e6,
                    base.name
                ),
            }
        });
        let rolls = rolls.map_or(String::new(), |rolls| format!("{:.2}", rolls / seconds / 1e6));
        let rate = match (workload.amount / seconds) as u64 {
            0 => String::new(),
            rate => format!("{} {}/s", indicatif::HumanCount(rate), workload.unit),
        };
        println!("| {} | {seconds:.3} | {rate} | {rolls} | {ratio} |", workload.name);
    }
}
