//! The lines of a text log. A quoted cell may run over several.

use std::io::{BufRead, Read};
use std::path::Path;

use super::{MAX_LINE_BYTES, STRAY_QUOTE_FIX, Visit};
use crate::error::{Error, Result};
use crate::log::line::Line;
use crate::log::split;
use crate::monitor::Monitor;
use crate::text;

pub fn lines(source: impl Read, name: &Path, monitor: &Monitor, visit: Visit) -> Result<()> {
    let mut source = text::stream(source).map_err(text::unreadable(name))?;
    let (mut bytes, mut lines_read, mut warned) = (Vec::new(), 0, false);
    let mut visited = Line::default();
    loop {
        bytes.clear();
        let (number, mut quoting) = (lines_read + 1, Quoting::CellStart);
        let refuse = |cause, fix| {
            Err(Error::input(format!("{}, line {number}: {cause}", name.display())).with_fix(fix))
        };
        // A quoted cell may hold line ends.
        while bytes.is_empty() || quoting == Quoting::Open {
            let start = bytes.len();
            let mut room = source.by_ref().take((MAX_LINE_BYTES - start) as u64);
            let read = room.read_until(b'\n', &mut bytes).map_err(text::unreadable(name))?;
            if bytes[start..].contains(&0) {
                return Err(text::not_text(name));
            } else if read == 0 && start == 0 {
                return Ok(());
            } else if read == 0 {
                return refuse("a quote opens and never closes", STRAY_QUOTE_FIX);
            }
            lines_read += 1;
            for byte in &bytes[start..] {
                let next = quoting.after(byte);
                let is_mid_cell = (quoting, next) == (Quoting::JustClosed, Quoting::Bare);
                if start > 0 && is_mid_cell && !byte.is_ascii_whitespace() {
                    return refuse("a quote opens, and closes in mid-cell below", STRAY_QUOTE_FIX);
                }
                quoting = next;
            }
            if start == 0 && quoting == Quoting::Open && split::is_comment(&text::decode(&bytes)) {
                break;
            }
        }
        if bytes.len() == MAX_LINE_BYTES {
            return refuse("the line is longer than 64 MiB", "break it into shorter lines");
        }
        if !warned && str::from_utf8(&bytes).is_err() {
            warned = true;
            text::warn_of_guess(name, monitor);
        }
        let line = text::decode(&bytes);
        let mut ends = line.lines().next().into_iter().chain(line.lines().next_back());
        if lines_read > number && ends.all(split::has_ditto) {
            return refuse("a quote stands alone, like a ditto mark", STRAY_QUOTE_FIX);
        }
        visited.number = number;
        split::without_brackets(&line).clone_into(&mut visited.text);
        visit(&visited)?;
    }
}

/// Where a line stands as to double quotes. One counts only at the start of a cell.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    CellStart,
    Bare,
    Open,
    JustClosed,
}

impl Quoting {
    fn after(self, byte: &u8) -> Self {
        match (self, byte) {
            (Self::Open, b'"') => Self::JustClosed,
            (Self::Open, _) | (Self::CellStart | Self::JustClosed, b'"') => Self::Open,
            (_, b',' | b';' | b'\t' | b'|') | (Self::CellStart, b' ') => Self::CellStart,
            _ => Self::Bare,
        }
    }
}
