//! The lines of a text log. A quoted cell may run over several.

use std::io::{BufRead, ErrorKind, Read};
use std::path::Path;

use super::{MAX_LINE_BYTES, STRAY_QUOTE_FIX, Visit};
use crate::error::{Error, Result};
use crate::log::line::Line;
use crate::log::split;
use crate::monitor::Monitor;
use crate::text;

pub fn lines(source: &mut dyn Read, name: &Path, monitor: &Monitor, visit: Visit) -> Result<()> {
    let mut source = text::stream(source, name, monitor)?;
    let (mut bytes, mut record, mut quoting) = (Vec::new(), String::new(), Quoting::CellStart);
    let (mut visited, mut number) = (Line::default(), 0);
    let refuse = |first: &Line, cause, fix| {
        let place = format!("{}, line {}", name.display(), first.number);
        Err(Error::input(format!("{place}: {cause}")).with_fix(fix))
    };
    loop {
        bytes.clear();
        let mut room = source.by_ref().take((MAX_LINE_BYTES - record.len()) as u64);
        let read = room.read_until(b'\n', &mut bytes).map_err(text::unreadable(name))?;
        text::require_text(&bytes, name)?;
        if room.limit() == 0 && record.is_empty() {
            visited.number = number + 1;
            return refuse(
                &visited,
                "the line is longer than 64 MiB",
                "break it into shorter lines, each with a line feed at its end",
            );
        } else if read == 0 && record.is_empty() {
            return Ok(());
        } else if read == 0 || room.limit() == 0 {
            return refuse(&visited, "a quote opens and never closes", STRAY_QUOTE_FIX);
        }
        let text = str::from_utf8(&bytes)
            .map_err(|_| text::unreadable(name)(ErrorKind::InvalidData.into()))?;
        // Old Macs end each line with a return alone.
        for line in text
            .strip_suffix('\n')
            .unwrap_or(text)
            .split_inclusive('\r')
            .chain((text == "\n").then_some(""))
        {
            let (line, is_first) = (line.trim_end_matches('\r'), record.is_empty());
            number += 1;
            if is_first {
                (visited.number, quoting) = (number, Quoting::CellStart);
            }
            for byte in line.as_bytes() {
                let next = quoting.after(byte);
                let is_mid_cell = (quoting, next) == (Quoting::JustClosed, Quoting::Bare);
                if !is_first && is_mid_cell && !byte.is_ascii_whitespace() {
                    let cause = "a quote opens, and closes in mid-cell below";
                    return refuse(&visited, cause, STRAY_QUOTE_FIX);
                }
                quoting = next;
            }
            record.extend([line, "\n"]);
            if quoting == Quoting::Open && !(is_first && split::is_comment(line)) {
                continue;
            }
            if !is_first && record.lines().take(1).chain([line]).all(split::has_ditto) {
                return refuse(
                    &visited,
                    "a quote stands alone, like a ditto mark",
                    STRAY_QUOTE_FIX,
                );
            }
            split::without_brackets(&record).clone_into(&mut visited.text);
            record.clear();
            visit(&visited)?;
        }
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
