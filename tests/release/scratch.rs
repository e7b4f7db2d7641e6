//! A scratch copy of the fixtures, in which scripts call `urlab`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

/// The files in `folder` and all its subfolders, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// With the files of the release whose fixtures are in the folder `release`.
    pub fn of(release: &str) -> Self {
        let fixture = |name| fixture(release).join(name);
        let scratch = Self(tempfile::tempdir().unwrap());
        for (from, to) in [("inputs", ""), ("stored", "stored")] {
            for file in files_in(&fixture(from)) {
                let copy = scratch.path(to).join(file.strip_prefix(fixture(from)).unwrap());
                fs::create_dir_all(copy.parent().unwrap()).unwrap();
                fs::copy(&file, copy).unwrap();
            }
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs a shell script that must succeed, and returns its standard error.
    pub fn ok(&self, script: &str) -> String {
        let output = Command::new("sh")
            .args(["-ec", &format!("urlab() {{ \"$URLAB\" \"$@\"; }}\n{script}")])
            .env("URLAB", env!("CARGO_BIN_EXE_urlab"))
            .env("URLAB_CACHE", "cache")
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "the script failed:\n{messages}");
        messages
    }
}
