//! Text files in whatever encoding they were saved. chardetng names it, and encoding_rs reads it.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::host::Host;
use crate::monitor::Monitor;

/// How far into a file the detector looks, and how much it reads from the first byte that is not ASCII.
const SEARCHED: u64 = 16 << 20;
const SAMPLE: usize = 1 << 16;
/// A domain of western Europe, whose encoding then wins where several would fit.
const DOMAIN_HINT: &[u8] = b"fr";

/// What messages call the file at `path`.
pub fn name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

/// The error for a file that the user named and that cannot be read.
pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::InvalidData => Error::input(format!(
            "{} is partly in UTF-8, and partly in another encoding",
            path.display()
        ))
        .with_fix("save all of it as UTF-8"),
        _ => Error::input(format!("cannot read {}: {error}", path.display()))
            .with_fix("check the file's name, and that it is a file you may read"),
    }
}

/// Refuses bytes that no text has.
pub fn require_text(bytes: &[u8], path: &Path) -> Result<()> {
    if !bytes.contains(&0) {
        return Ok(());
    }
    let cause = "is not a text file, or is UTF-16 with no byte-order mark";
    Err(Error::input(format!("{} {cause}", path.display()))
        .with_fix("save it as plain text, in UTF-8"))
}

/// Reads a whole file of at most `max_bytes`. Its lines end in `\n`.
pub fn read(path: &Path, max_bytes: u64, host: &Host) -> Result<String> {
    let bytes = host.store.read(path, max_bytes + 1).map_err(unreadable(name(path)))?;
    decode(&bytes, name(path), max_bytes, &host.monitor)
}

/// Like [`read`], from the file's bytes.
pub fn decode(bytes: &[u8], path: &Path, max_bytes: u64, monitor: &Monitor) -> Result<String> {
    if bytes.len() as u64 > max_bytes {
        return Err(Error::input(format!("{} is larger than {max_bytes} bytes", path.display()))
            .with_fix("check that it is the right file, or split it"));
    }
    let text =
        io::read_to_string(stream(&mut &*bytes, path, monitor)?).map_err(unreadable(path))?;
    require_text(text.as_bytes(), path)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `source` as UTF-8, with no byte-order mark.
pub fn stream<'a>(
    source: &'a mut dyn Read,
    path: &Path,
    monitor: &Monitor,
) -> Result<impl BufRead + use<'a>> {
    let (mut start, mut detector) = (Vec::new(), EncodingDetector::new(Iso2022JpDetection::Deny));
    source.take(SEARCHED).read_to_end(&mut start).map_err(unreadable(path))?;
    let sample = &start[..start.len().min(Encoding::ascii_valid_up_to(&start) + SAMPLE)];
    detector.feed(sample, sample.len() == start.len() && (start.len() as u64) < SEARCHED);
    let guess = detector.guess(Some(DOMAIN_HINT), Utf8Detection::Allow);
    let legacy = (guess != UTF_8 && Encoding::for_bom(&start).is_none()).then_some(guess);
    if legacy.is_some() {
        require_text(&start, path)?;
        // Files that were joined would give one name two spellings.
        let is_utf_8 = |line: &[u8]| !line.is_ascii() && str::from_utf8(line).is_ok();
        if guess.is_single_byte() && start.split(|byte| b"\r\n".contains(byte)).any(is_utf_8) {
            return Err(unreadable(path)(ErrorKind::InvalidData.into()));
        }
        monitor.warn(format_args!(
            "{} is not UTF-8, so it is read as {}; if names look wrong, save it as UTF-8",
            path.display(),
            guess.name()
        ));
    }
    let mut reader = DecodeReaderBytesBuilder::new();
    reader.encoding(legacy).strip_bom(true).utf8_passthru(true);
    Ok(BufReader::with_capacity(1 << 16, reader.build(Cursor::new(start).chain(source))))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn read_back(bytes: &[u8]) -> Result<String, String> {
        decode(bytes, "file".as_ref(), 1 << 20, &Monitor::default()).map_err(|e| e.to_string())
    }

    fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_across_chunks() {
        let clean = "Zoë € 2\n".repeat(30_000);
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved: [Vec<u8>; 5] = [
            clean.replace('\n', "\r").into(),
            marked.clone().into(),
            WINDOWS_1252.encode(&windows).0.into(),
            utf_16(&marked, u16::to_le_bytes),
            utf_16(&marked, u16::to_be_bytes),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert!(read_back(bytes).unwrap() == clean, "form {index}");
        }
    }

    #[test]
    fn names_come_back_from_the_code_pages_of_their_languages() {
        for (encoding, text) in [
            (WINDOWS_1252, "Hélène,2\n"),
            (WINDOWS_1252, "£5"),
            (WINDOWS_1252, "Søren,2\nJürgen,3\nIñigo,1\n"),
            (WINDOWS_1251, "ученик,бросок\nАнна,2\nПётр,3\nСветлана,1\n"),
            (SHIFT_JIS, "名前,サイコロの目\nさくら,2\nたろう,3\n"),
        ] {
            assert_eq!(read_back(&encoding.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn what_cannot_be_read_for_sure_is_refused_by_name() {
        for (bytes, cause) in [
            (b"\x89PNG\0\0\0\0".to_vec(), "not a text"),
            (utf_16("1 2 3", u16::to_le_bytes), "UTF-16 with no byte-order mark"),
            (b"\xef\xbb\xbfZo\xeb".to_vec(), "another encoding"),
            (b"Zo\xc3\xab,1\nZo\xeb,2\n".to_vec(), "another encoding"),
            (b"Zo\xeb,2\r\nZo\xc3\xab,1".to_vec(), "another encoding"),
            (vec![b'a'; 2 << 20], "larger"),
        ] {
            assert!(read_back(&bytes).unwrap_err().contains(cause), "{cause}");
        }
    }
}
