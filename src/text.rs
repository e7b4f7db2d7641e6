//! Text files as people save them: any byte-order mark, UTF-16, Windows-1252, any line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::monitor::Monitor;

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
pub fn read(path: &Path, max_bytes: u64, monitor: &Monitor) -> Result<String> {
    read_from(File::open(path).map_err(unreadable(path))?, path, max_bytes, monitor)
}

/// Like [`read`], from any source. Messages call it `path`.
pub fn read_from(
    source: impl Read,
    path: &Path,
    max_bytes: u64,
    monitor: &Monitor,
) -> Result<String> {
    let (mut raw, mut bytes) = (Vec::new(), Vec::new());
    source.take(max_bytes.saturating_add(1)).read_to_end(&mut raw).map_err(unreadable(path))?;
    if raw.len() as u64 > max_bytes {
        return Err(Error::input(format!("{} is larger than {max_bytes} bytes", path.display()))
            .with_fix("check that it is the right file, or split it"));
    }
    stream(&*raw).and_then(|mut text| text.read_to_end(&mut bytes)).map_err(unreadable(path))?;
    if bytes.contains(&0) {
        return Err(not_text(path));
    }
    if str::from_utf8(&bytes).is_err() {
        warn_of_guess(path, monitor);
    }
    Ok(decode(&bytes).into_owned())
}

/// A file does not say which Windows code page it is in, so the user is told what we assume.
pub fn warn_of_guess(path: &Path, monitor: &Monitor) {
    monitor.warn(format_args!(
        "{} is not UTF-8, so it is read as Windows-1252; if names look wrong, save it as UTF-8",
        path.display()
    ));
}

/// The text of a line, or of any other part of a [`stream`]: UTF-8, or else Windows-1252.
///
/// A detector such as chardetng would change files that work: it takes a row of dashes in
/// Windows-1252 for Japanese.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// `source` with no byte-order mark, UTF-16 turned into UTF-8, and `\n` for every line end.
pub fn stream(mut source: impl Read) -> io::Result<impl BufRead> {
    let mut start = Vec::new();
    source.by_ref().take(1 << 16).read_to_end(&mut start)?;
    // No library tells UTF-16 without a mark. Only UTF-16 gives much ASCII when it is read as that.
    let gives_ascii = |encoding: &&'static Encoding| {
        let (text, _) = encoding.decode_without_bom_handling(&start);
        text.bytes().filter(|byte| (1..128).contains(byte)).count() * 8 > start.len()
    };
    let source = DecodeReaderBytesBuilder::new()
        .encoding([UTF_16LE, UTF_16BE].into_iter().find(gives_ascii))
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(true)
        .build(Cursor::new(start).chain(source));
    Ok(BufReader::with_capacity(1 << 16, UnixLineEnds { source, after_return: false }))
}

struct UnixLineEnds<R> {
    source: R,
    after_return: bool,
}

impl<R: Read> Read for UnixLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (read, mut kept) = (self.source.read(buffer)?, 0);
        for index in 0..read {
            let byte = buffer[index];
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        // Returning 0 would mean the end of the file.
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(bytes: &[u8]) -> Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path(), 1 << 20, &Monitor::default())
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_across_chunks() {
        let clean = "Zoë € 2\n".repeat(30_000);
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved: [Vec<u8>; 8] = [
            clean.replace('\n', "\r").into(),
            marked.clone().into(),
            WINDOWS_1252.encode(&windows).0.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [b"\xef\xbb\xbf", &*WINDOWS_1252.encode(&windows).0].concat(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert!(read_back(bytes).unwrap() == clean, "form {index}");
        }
    }

    #[test]
    fn windows_1252_is_never_taken_for_another_code_page() {
        for text in ["Hélène", "£5", "# ————————————————", "áéíóú"]
        {
            assert_eq!(read_back(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        assert!(read_back(b"\x89PNG\0\0\0\0").unwrap_err().to_string().contains("not a text"));
        assert!(read_back(&vec![b'a'; 2 << 20]).unwrap_err().to_string().contains("larger"));
    }
}
