//! Files that only this version of urlab reads back: a line with versions and a checksum, then a
//! line of JSON.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::host::Store;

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

pub fn bytes(content: &impl Serialize) -> Vec<u8> {
    let content = serde_json::to_vec(content).expect("it is JSON");
    let seal = serde_json::json!(Seal {
        format_version: FORMAT_VERSION,
        program_version: PROGRAM_VERSION.to_owned(),
        checksum: checksum(&content),
    });
    [seal.to_string().as_bytes(), b"\n", &content, b"\n"].concat()
}

pub fn read<T: DeserializeOwned>(path: &Path, store: &dyn Store) -> Result<T> {
    let refuse = |fault: &str| Error::input(format!("{} {fault}", path.display()));
    let damaged = || refuse("is damaged");
    let bytes = store.read(path, u64::MAX).map_err(Error::io("read", path))?;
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
