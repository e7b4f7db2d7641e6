//! The file that holds one layer.
//!
//! | bytes | content, little-endian |
//! |---|---|
//! | 8 | `URLABTBL` |
//! | 4 | the format version |
//! | 4 | the layer: 16 times the waiting player's pieces, plus the mover's |
//! | 16 | the XXH3 hash of the rules' identity |
//! | 8 | the number of positions |
//! | 8 | the XXH3 hash of the values |
//! | 4 each | each position's worth to the waiting player, from `-SURE` to `SURE` |

use std::io;

use bytes::Bytes;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::index::Layer;
use crate::host::Sink;

pub const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 48;
const MAGIC: &[u8; 8] = b"URLABTBL";

/// What a file must hold.
#[derive(Clone, Copy)]
pub struct Label {
    pub rules: u128,
    pub layer: Layer,
    pub positions: u64,
}

/// A layer's values, after room for a header.
pub struct Values(pub Bytes);

impl Values {
    #[inline(always)]
    pub fn all(&self) -> &[[u8; 4]] {
        self.0[HEADER_BYTES..].as_chunks().0
    }
}

impl Label {
    pub fn file_bytes(self) -> u64 {
        self.positions.saturating_mul(4).saturating_add(HEADER_BYTES as u64)
    }

    fn header(self, checksum: u64) -> Vec<u8> {
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &(self.layer.id() as u32).to_le_bytes(),
            &self.rules.to_le_bytes(),
            &self.positions.to_le_bytes(),
            &checksum.to_le_bytes(),
        ]
        .concat()
    }

    /// What is wrong with a file that has these bytes, if anything.
    pub fn fault(self, bytes: &[u8]) -> Option<&'static str> {
        self.fault_of_header(bytes).or_else(|| {
            let (header, values) = bytes.split_at(HEADER_BYTES);
            (header != self.header(xxh3_64(values))).then_some("is damaged")
        })
    }

    /// The same, without reading the values.
    pub fn fault_of_header(self, bytes: &[u8]) -> Option<&'static str> {
        let Some(header) = bytes.get(..HEADER_BYTES) else {
            return Some("is cut short");
        };
        let expected = self.header(0);
        match header.iter().zip(&expected).position(|(found, expected)| found != expected) {
            Some(..8) => Some("is not a urlab table"),
            Some(8..12) => Some("is in another version of the table format"),
            Some(12..16) => Some("belongs to another layer"),
            Some(16..32) => Some("belongs to other rules"),
            _ if (bytes.len() as u64) < self.file_bytes() => Some("is cut short"),
            Some(32..40) => Some("is damaged"),
            _ => (bytes.len() as u64 > self.file_bytes()).then_some("is damaged"),
        }
    }

    pub fn write(self, file: &mut dyn Sink, values: impl Iterator<Item = i32>) -> io::Result<()> {
        file.write_all(&[0; HEADER_BYTES])?;
        let (mut values, mut hash) = (values.map(i32::to_le_bytes), Xxh3::new());
        let mut batch = Vec::new();
        loop {
            batch.clear();
            batch.extend(values.by_ref().take(1 << 19));
            if batch.is_empty() {
                file.rewind()?;
                return file.write_all(&self.header(hash.digest()));
            }
            hash.update(batch.as_flattened());
            file.write_all(batch.as_flattened())?;
        }
    }
}
