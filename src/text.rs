//! Text files as people save them: any byte-order mark, UTF-16, Windows-1252, any line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::cli::console;
use crate::error::{Error, Result};

const CHUNK_BYTES: u64 = 1 << 16;

/// The error for a file that the user named and that cannot be read.
pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        Error::input(format!("cannot read {}: {error}", path.display()))
            .with_fix("check the file's name, and that it is a file you may read")
    }
}

/// The error for a file with bytes that no text has.
pub fn not_text(path: &Path) -> Error {
    Error::input(format!("{} is not a text file", path.display()))
        .with_fix("save it as plain text, in UTF-8")
}

/// Reads a whole file of at most `max_bytes`. Its lines end in `\n`.
pub fn read(path: &Path, max_bytes: u64) -> Result<String> {
    let (mut raw, mut bytes) = (Vec::new(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(max_bytes.saturating_add(1)).read_to_end(&mut raw))
        .map_err(unreadable(path))?;
    if raw.len() as u64 > max_bytes {
        return Err(Error::input(format!("{} is larger than {max_bytes} bytes", path.display()))
            .with_fix("check that it is the right file, or split it"));
    }
    Plain::new(raw.as_slice()).read_to_end(&mut bytes).map_err(unreadable(path))?;
    if bytes.contains(&0) {
        return Err(not_text(path));
    }
    if str::from_utf8(&bytes).is_err() {
        warn_of_guess(path);
    }
    Ok(decode(&bytes).into_owned())
}

/// Nothing in a file says which Windows code page it is in, so the user hears of our guess.
pub fn warn_of_guess(path: &Path) {
    console::warn(format_args!(
        "{} is not UTF-8, so it is read as Windows-1252; if names look wrong, save it as UTF-8",
        path.display()
    ));
}

/// The text of bytes from [`Plain`]: UTF-8 if they are that, else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// A stream without its byte-order mark, with UTF-16 turned into UTF-8 and `\n` for every line end.
pub struct Plain<R> {
    source: R,
    started: bool,
    utf16: Option<Decoder>,
    after_return: bool,
    chunk: Vec<u8>,
    taken: usize,
}

impl<R: Read> Plain<R> {
    pub fn new(source: R) -> Self {
        Self { source, started: false, utf16: None, after_return: false, chunk: vec![], taken: 0 }
    }

    /// Reads the next chunk. Returns `false` at the end of the source.
    fn refill(&mut self) -> io::Result<bool> {
        self.chunk.clear();
        self.taken = 0;
        let is_last = self.source.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.chunk)? == 0;
        if !std::mem::replace(&mut self.started, true) {
            let (encoding, mark) =
                Encoding::for_bom(&self.chunk).unwrap_or((sniff(&self.chunk), 0));
            self.chunk.drain(..mark);
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        }
        if let Some(decoder) = self.utf16.take_if(|_| is_last).as_mut().or(self.utf16.as_mut()) {
            // Two bytes become three at most, so there is room for all of them.
            let mut text = String::with_capacity(2 * self.chunk.len() + 16);
            let _ = decoder.decode_to_string(&self.chunk, &mut text, is_last);
            self.chunk = text.into_bytes();
        }
        self.chunk.retain_mut(|byte| {
            let follows_return = std::mem::replace(&mut self.after_return, *byte == b'\r');
            let is_second_half = follows_return && *byte == b'\n';
            if *byte == b'\r' {
                *byte = b'\n';
            }
            !is_second_half
        });
        Ok(!is_last)
    }
}

/// UTF-16 without a mark shows in the zero half of each ASCII character.
fn sniff(start: &[u8]) -> &'static Encoding {
    let zeros = |half| start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    match [zeros(0), zeros(1)].map(|zeros| zeros * 8 > start.len()) {
        [false, true] => UTF_16LE,
        [true, false] => UTF_16BE,
        _ => UTF_8,
    }
}

impl<R: Read> BufRead for Plain<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.chunk.len() && self.refill()? {}
        Ok(&self.chunk[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl<R: Read> Read for Plain<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(out)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(bytes: &[u8]) -> Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path(), 1 << 20)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_across_chunks() {
        let clean = "Zoë € 2\n".repeat(30_000);
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved: [Vec<u8>; 6] = [
            clean.replace('\n', "\r").into(),
            marked.clone().into(),
            WINDOWS_1252.encode(&windows).0.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert!(read_back(bytes).unwrap() == clean, "form {index}");
        }
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        assert!(read_back(b"\x89PNG\0\0\0\0").unwrap_err().to_string().contains("not a text"));
        assert!(read_back(&vec![b'a'; 2 << 20]).unwrap_err().to_string().contains("larger"));
    }
}
