//! Text that is safe to show, and wrapped lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        if let Some(line) = lines.last_mut().filter(|line| line.width() + word.width() < room) {
            *line += &format!(" {word}");
            continue;
        }
        let mut line = String::new();
        for letter in word.chars() {
            if line.width() + letter.width().unwrap_or(0) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
        lines.push(line);
    }
    lines
}

pub fn wrap(sentence: &str) -> String {
    lines(sentence, LINE_WIDTH).join("\n")
}
