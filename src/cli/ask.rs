//! Making a request, and printing its answer.

use std::io::{self, BufWriter, ErrorKind, Write};

use super::console;
use crate::api::{Answer, Out, Request, Text};
use crate::error::{Error, Result};
use crate::folder::Output;

/// Prints the answer, which also goes to `out`.
pub fn ask(request: &impl Request, mut out: Output, json: bool) -> Result<()> {
    let answer = request.answer(console::host(), &mut out)?;
    show(&answer, json)?;
    if let Some(folder) = out.folder().filter(|_| !answer.table_names().is_empty()) {
        let has_page = folder.join("report.html").exists();
        let what = if has_page { "tables, charts and report.html" } else { "the results" };
        console::note(format_args!("{what} are in {}", folder.display()));
    }
    Ok(())
}

/// The same, for a request that writes no result folder.
pub fn tell(request: &impl Request, json: bool) -> Result<()> {
    ask(request, Output::default(), json)
}

/// Prints an answer. A partial one ends the command as interrupted, and a closed pipe is no error.
pub fn show(answer: &dyn Answer, json: bool) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let printed = answer.print(json, &mut out);
    match printed.and(out.flush().map_err(Error::io("write to", "standard output".as_ref()))) {
        _ if answer.is_partial() => Err(Error::Interrupted),
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

pub fn print(text: impl ToString) -> Result<()> {
    show(&Text { text: text.to_string() }, false)
}
