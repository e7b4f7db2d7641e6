//! Measures and wraps text in DejaVu Sans, which is built in.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use ttf_parser::Face;

use super::colour::{Colour, INK, MUTED};
use crate::table::grouped;

/// The fallbacks are all narrower than DejaVu Sans, so text that fits here fits in them.
pub const FAMILY: &str = "DejaVu Sans,Helvetica,Arial,sans-serif";

/// The room for a letter that the font lacks, in ems: enough for a Chinese character or an emoji.
pub const MISSING_WIDTH: f64 = 1.25;

/// The regular font, then the bold one.
pub const FONT_FILES: [fn() -> &'static [u8]; 2] = [dejavu::sans::regular, dejavu::sans::bold];

static FONTS: LazyLock<[Face; 2]> = LazyLock::new(|| {
    FONT_FILES.map(|file| Face::parse(file(), 0).expect("the built-in font is valid"))
});

/// The width of `letter` in ems, if the font has it.
fn advance(letter: char, bold: bool) -> Option<f64> {
    let font = &FONTS[usize::from(bold)];
    let glyph = font.glyph_index(letter).filter(|glyph| glyph.0 != 0)?;
    Some(f64::from(font.glyph_hor_advance(glyph)?) / f64::from(font.units_per_em()))
}

pub fn is_missing(letter: char) -> bool {
    advance(letter, false).or(advance(letter, true)).is_none()
}

/// `text` on one line, without characters that XML forbids or that change the direction of text.
pub fn plain(text: &str) -> String {
    let is_gap = |letter: char| {
        letter.is_control()
            || matches!(letter, ' ' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

pub const TITLE: Style = Style { size: 17.0, bold: true, colour: INK };
pub const HEADING: Style = Style { size: 12.0, bold: true, colour: INK };
pub const LABEL: Style = Style { size: 12.0, bold: false, colour: INK };
pub const SMALL: Style = Style { size: 11.0, bold: false, colour: MUTED };

impl Style {
    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The distance from one line to the next.
    pub fn line(self) -> f64 {
        (self.size * 1.3).ceil()
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.letter_width(letter)).sum()
    }

    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    fn letter_width(self, letter: char) -> f64 {
        advance(letter, self.bold).unwrap_or(MISSING_WIDTH) * self.size
    }

    /// How many bytes of `letters` fit in `width`.
    fn fitting(self, letters: impl Iterator<Item = char>, mut width: f64) -> usize {
        let fits = |letter: &char| {
            width -= self.letter_width(*letter);
            width > -1e-6
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    }

    /// Breaks `text` into at most `most` lines. What is still too long loses its middle, since
    /// long names tend to differ at their ends.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let text = plain(text);
        let mut rest = text.as_str();
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let fit = self.fitting(rest.chars(), width);
            if fit == rest.len() {
                lines.push(rest.to_owned());
                break;
            }
            if lines.len() + 1 >= most || fit == 0 {
                let half = (width - self.width("…")) / 2.0;
                let head = &rest[..self.fitting(rest.chars(), half)];
                let tail = &rest[rest.len() - self.fitting(rest.chars().rev(), half)..];
                lines.push(format!("{head}…{tail}"));
                break;
            }
            let after = |marks: &[char]| rest[..fit].rfind(marks).map(|at| at + 1);
            let at_space = if rest[fit..].starts_with(' ') { Some(fit) } else { after(&[' ']) };
            let end = at_space
                .filter(|&end| end > fit / 2)
                .or_else(|| {
                    after(&[' ', ',', ':', '+', '-', '_', '/']).filter(|&end| end > fit / 3)
                })
                .unwrap_or(fit);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// Wraps each of `names` as [`Self::wrap`] does, but keeps different names looking different.
    /// Names that would look the same are cut where they differ. If that fails, all are numbered.
    pub fn wrap_apart<'a>(
        self,
        names: impl IntoIterator<Item = &'a String>,
        width: f64,
        most: usize,
    ) -> HashMap<&'a String, Vec<String>> {
        let mut seen = HashSet::new();
        let names: Vec<_> = names.into_iter().filter(|name| seen.insert(*name)).collect();
        let wrap = |text: &str| self.wrap(text, width, most);
        let mut lines = HashMap::new();
        for (wrapped, alike) in grouped(names.iter().copied(), |name| wrap(name)) {
            let shared = alike.iter().map(|name| shared_start(name, alike[0])).min().unwrap_or(0);
            let cut = |name| match alike.len() {
                1 => wrapped.clone(),
                _ => wrap(&skip_to(name, shared)),
            };
            lines.extend(alike.iter().map(|&name| (name, cut(name))));
        }
        if lines.values().collect::<HashSet<_>>().len() == names.len() {
            return lines;
        }
        (1..).zip(names).map(|(number, name)| (name, wrap(&format!("{number}. {name}")))).collect()
    }
}

/// The number of letters in the common prefix of `a` and `b`.
fn shared_start(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

/// Shortens `name` to its first few letters, `…`, and the part from just before `place` on.
fn skip_to(name: &str, place: usize) -> String {
    const KEPT: usize = 3;
    if place <= 2 * KEPT {
        return name.to_owned();
    }
    name.chars().take(KEPT).chain(['…']).chain(name.chars().skip(place - KEPT)).collect()
}
