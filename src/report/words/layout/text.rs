//! Text that is safe to show, and wrapped lines.

use textwrap::{Options, WordSplitter};

pub const LINE_WIDTH: usize = 100;

/// A user's name on one line. It is never cut, since two names may differ anywhere.
pub fn name(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text` without control characters other than line ends, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

/// `text` in lines of at most `room` columns. Only a word longer than a line is broken.
pub fn lines(text: &str, room: usize) -> Vec<String> {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let lines =
        textwrap::wrap(&text, Options::new(room).word_splitter(WordSplitter::NoHyphenation));
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

pub fn wrap(sentence: &str) -> String {
    lines(sentence, LINE_WIDTH).join("\n")
}
