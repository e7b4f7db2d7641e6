use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use crate::support::{Exits, Lab};

const SOLVE: &str = "solve finkel:pieces=3";

fn folder(lab: &Lab) -> Option<PathBuf> {
    Some(fs::read_dir(lab.path("cache")).ok()?.next()?.ok()?.path())
}

/// The name and content of each file of the only table.
fn files(lab: &Lab) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder(lab).unwrap()).unwrap().map(Result::unwrap);
    entries.map(|e| (e.file_name().into_string().unwrap(), fs::read(e.path()).unwrap())).collect()
}

fn assert_same_as_an_unbroken_solve(lab: &Lab) {
    static UNBROKEN: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
        let lab = Lab::new();
        lab.ok(&format!("{SOLVE} --threads 1"));
        files(&lab)
    });
    let found = files(lab);
    assert!(found == *UNBROKEN, "{:?}", found.keys());
}

fn notes(lab: &Lab, arguments: &str) -> String {
    String::from_utf8(lab.command(arguments).exits(0).stderr).unwrap()
}

fn spawn(lab: &Lab, arguments: &str) -> Child {
    lab.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a solve far longer than the test, and waits for its two-piece layer.
fn under_way(lab: &Lab) -> (Child, impl Fn() -> SystemTime) {
    let mut child = spawn(lab, "solve finkel:pieces=6");
    loop {
        if let Some(layer) = folder(lab).map(|f| f.join("2-2.layer")).filter(|file| file.exists()) {
            return (child, move || layer.metadata().unwrap().modified().unwrap());
        }
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Removes what a longer solve may have added to [`SOLVE`]'s layers.
fn keep_three_pieces(lab: &Lab) {
    let larger = |name: &String| name.ends_with(".layer") && name.contains(['4', '5', '6']);
    for name in files(lab).into_keys().filter(larger) {
        fs::remove_file(folder(lab).unwrap().join(name)).unwrap();
    }
}

#[test]
fn a_solve_states_its_size_first_and_is_done_once() {
    let lab = Lab::new();
    let first = notes(&lab, "solve finkel:pieces=2");
    assert!(first.contains("12,869 positions") && first.contains("of memory"), "{first}");
    assert_eq!(notes(&lab, "solve modern:pieces=2"), "");
    assert!(notes(&lab, SOLVE).contains("12,869 of them are solved already"));
    assert_same_as_an_unbroken_solve(&lab);
}

#[test]
fn a_killed_solve_goes_on_from_its_finished_layers() {
    let lab = Lab::new();
    let (mut child, written) = under_way(&lab);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    let before = written();
    // Wherever the kill fell, leave a layer half written as well.
    let _ = fs::remove_file(folder(&lab).unwrap().join("3-3.layer"));
    fs::write(folder(&lab).unwrap().join("x.unfinished"), "half").unwrap();
    assert!(notes(&lab, SOLVE).contains("solved already"));
    assert_eq!(written(), before);
    keep_three_pieces(&lab);
    assert_same_as_an_unbroken_solve(&lab);
}

#[cfg(unix)]
#[test]
fn an_interrupted_solve_says_what_it_kept() {
    use rustix::process::{Pid, Signal, kill_process};
    let lab = Lab::new();
    let (child, _) = under_way(&lab);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(
        std::os::unix::process::ExitStatusExt::signal(&stopped.status),
        Some(Signal::INT.as_raw())
    );
    assert!(String::from_utf8_lossy(&stopped.stderr).contains("finished layers are kept"));
    lab.ok(SOLVE);
    keep_three_pieces(&lab);
    assert_same_as_an_unbroken_solve(&lab);
}

#[test]
fn solves_of_one_table_at_once_all_succeed() {
    let lab = Lab::new();
    let children = [1, 2, 3].map(|threads| spawn(&lab, &format!("{SOLVE} --threads {threads}")));
    for child in children {
        let done = child.wait_with_output().unwrap();
        assert!(done.status.success(), "{done:?}");
        assert!(String::from_utf8_lossy(&done.stdout).contains("51.6201%"));
    }
    assert_same_as_an_unbroken_solve(&lab);
}

/// A limit on file size fails a write part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_is_named_and_loses_only_its_layer() {
    let lab = Lab::new();
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {SOLVE}");
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", &script, env!("CARGO_BIN_EXE_urlab")])
        .env("URLAB_CACHE", lab.path("cache"));
    let message = String::from_utf8(limited.exits(1).stderr).unwrap();
    assert!(message.contains("cannot write") && message.contains("URLAB_CACHE"), "{message}");
    assert!(files(&lab).keys().all(|name| !name.ends_with("unfinished")));
    assert!(notes(&lab, SOLVE).contains("solved already"));
    assert_same_as_an_unbroken_solve(&lab);
}

#[test]
fn a_bad_table_file_is_named_and_never_used() {
    let (lab, other) = (Lab::new(), Lab::new());
    let answer = lab.ok("solve finkel:pieces=2");
    other.ok("solve kendall:pieces=2");
    let good = files(&lab);
    let layer = &good["2-1.layer"];
    let changed = |at: usize| [&layer[..at], &[layer[at] ^ 2], &layer[at + 1..]].concat();
    for (bytes, fault) in [
        (changed(1000), "is damaged"),
        (changed(8), "another version"),
        (layer[..1000].to_vec(), "is cut short"),
        (Vec::new(), "is cut short"),
        (good["1-2.layer"].clone(), "another layer"),
        (files(&other)["2-1.layer"].clone(), "other rules"),
    ] {
        fs::write(folder(&lab).unwrap().join("2-1.layer"), bytes).unwrap();
        let warning = notes(&lab, "solve finkel:pieces=2 --quiet");
        assert!(warning.contains("2-1.layer") && warning.contains(fault), "{warning}");
        assert!(files(&lab) == good);
    }
    assert_eq!(lab.ok("solve finkel:pieces=2"), answer);
}

#[test]
fn the_cache_is_listed_and_cleared_and_other_files_are_left() {
    let lab = Lab::new();
    assert!(lab.ok("cache").contains("none"));
    lab.ok("solve kendall:pieces=1");
    lab.ok("analyse masters 1,2/3");
    lab.write("cache/notes/mine.layer", "kept");
    let listed = lab.ok("cache list");
    assert!(listed.contains("masters:pieces=1, and a part") && listed.contains("kendall:pieces=1"));
    assert!(!lab.ok("cache clear masters").contains("kendall"));
    assert_eq!(lab.json("cache")["tables"].as_array().unwrap().len(), 1);
    lab.ok("cache clear");
    assert_eq!(fs::read_dir(lab.path("cache")).unwrap().count(), 1);
    assert_eq!(lab.read("cache/notes/mine.layer"), "kept");
}
