//! Files that only this version of urlab reads back: a line with versions and a checksum, then a
//! line of JSON.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};

const FORMAT_VERSION: u32 = 1;
const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Seal {
    format_version: u32,
    program_version: String,
    checksum: String,
}

fn checksum(content: &[u8]) -> String {
    format!("{:016x}", xxh3_64(content.trim_ascii()))
}

/// Replaces the file whole or not at all, even if the power fails.
pub fn write(path: &Path, content: &impl Serialize) -> Result<()> {
    let draft = path.with_extension("draft");
    let write = || {
        let content = serde_json::to_vec(content)?;
        let seal = serde_json::to_vec(&Seal {
            format_version: FORMAT_VERSION,
            program_version: PROGRAM_VERSION.to_owned(),
            checksum: checksum(&content),
        })?;
        let mut file = File::create(&draft)?;
        [&seal[..], b"\n", &content, b"\n"].iter().try_for_each(|part| file.write_all(part))?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        Error::io("write", path)(error)
    })
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let refuse = |fault: &str| Error::input(format!("{} {fault}", path.display()));
    let damaged = || refuse("is damaged");
    let bytes = fs::read(path).map_err(Error::io("read", path))?;
    let (seal, content) = bytes.split_at(bytes.iter().position(|&b| b == b'\n').unwrap_or(0));
    let seal: Seal = serde_json::from_slice(seal).map_err(|_| damaged())?;
    if (seal.format_version, seal.program_version.as_str()) != (FORMAT_VERSION, PROGRAM_VERSION) {
        return Err(refuse(&format!(
            "is from urlab {} (format version {}), and this is urlab {PROGRAM_VERSION}",
            seal.program_version, seal.format_version
        )));
    }
    if seal.checksum != checksum(content) {
        return Err(damaged());
    }
    serde_json::from_slice(content).map_err(|_| damaged())
}
