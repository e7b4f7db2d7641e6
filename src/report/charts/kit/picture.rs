//! Shapes at their final places, in CSS pixels from the top left.

use super::colour::{self, Colour, PAPER};
use super::text::{MISSING_WIDTH, Style, is_missing};

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn new((left, top): Point, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn centre(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn inset(self, by: f64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + by, top: top + by, right: right - by, bottom: bottom - by }
    }
}

/// Which part of a line of text is at its anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// One line of text. Its anchor is level with the tops of the letters.
#[derive(Clone, Debug)]
pub struct Text {
    pub content: String,
    pub anchor: Point,
    pub align: Align,
    pub style: Style,
    /// It reads from bottom to top.
    pub upright: bool,
}

impl Text {
    /// The same line in parts, with a code point in place of each letter that the font lacks.
    fn in_built_in_font(&self) -> Vec<Self> {
        // resvg moves a line down to its baseline only from the first letter rightwards. A
        // left-to-right mark makes that the whole line in Arabic and Hebrew too.
        let marked =
            |text: &str| format!("{}{text}", if text.is_ascii() { "" } else { "\u{200e}" });
        if !self.content.chars().any(is_missing) {
            return vec![Self { content: marked(&self.content), ..self.clone() }];
        }
        let Self { anchor: (x, y), style, .. } = *self;
        let mut along = -style.width(&self.content) * f64::from(self.align as u8) / 2.0;
        let letters: Vec<char> = self.content.chars().collect();
        let part = |letters: &[char]| {
            let text = String::from_iter(letters);
            let start = along + style.width(&text) - style.width(text.trim_start());
            along += style.width(&text);
            // A digit is at most 0.7 em wide, so the code fits in the room left for the letter.
            let code = format!("{:04X}", u32::from(letters[0]));
            let (content, size) = match is_missing(letters[0]) {
                true => (code.clone(), style.size * MISSING_WIDTH / (0.7 * code.len() as f64)),
                false => (marked(text.trim()), style.size),
            };
            let lower = 0.76 * (style.size - size);
            let anchor = if self.upright { (x + lower, y - start) } else { (x + start, y + lower) };
            Self { content, anchor, align: Align::Start, style: style.sized(size), ..*self }
        };
        letters.chunk_by(|&a, &b| !is_missing(a) && !is_missing(b)).map(part).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Block { area: Area, colour: Colour },
    Line { points: Vec<Point>, colour: Colour, width: f64 },
    Polygon { points: Vec<Point>, colour: Colour, opacity: f64 },
    Disc { centre: Point, radius: f64, colour: Colour },
    Text(Text),
}

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// What a screen reader says.
    pub title: String,
    pub width: f64,
    pub height: f64,
    /// From back to front.
    pub shapes: Vec<Shape>,
}

impl Picture {
    pub fn block(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Block { area, colour });
    }

    /// A thin horizontal line that lies on whole pixels.
    pub fn across(&mut self, left: f64, right: f64, y: f64, colour: Colour) {
        self.block(Area { left, right, top: y - 0.5, bottom: y + 0.5 }, colour);
    }

    /// A thin vertical line that lies on whole pixels.
    pub fn down(&mut self, x: f64, top: f64, bottom: f64, colour: Colour) {
        self.block(Area { left: x - 0.5, right: x + 0.5, top, bottom }, colour);
    }

    pub fn line(&mut self, points: Vec<Point>, colour: Colour, width: f64) {
        self.shapes.push(Shape::Line { points, colour, width });
    }

    pub fn polygon(&mut self, points: Vec<Point>, colour: Colour, opacity: f64) {
        self.shapes.push(Shape::Polygon { points, colour, opacity });
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc { centre, radius, colour });
    }

    /// The mark of a series. Shapes differ as well as colours, so that grey print is readable.
    pub fn marker(&mut self, (x, y): Point, series: usize) {
        let colour = colour::of_series(series);
        let corners: &[Point] = match series % colour::SERIES.len() {
            1 => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
            2 => &[(0.0, -4.5), (4.0, 3.0), (-4.0, 3.0)],
            3 => &[(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)],
            4 => &[(0.0, 4.5), (4.0, -3.0), (-4.0, -3.0)],
            5 => &[(4.5, 0.0), (-3.0, 4.0), (-3.0, -4.0)],
            6 => &[(-4.5, 0.0), (3.0, 4.0), (3.0, -4.0)],
            _ => return self.disc((x, y), 3.5, colour),
        };
        self.polygon(corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect(), colour, 1.0);
    }

    /// The mark of a value that is known exactly. An estimate's mark shows inside it.
    pub fn ring(&mut self, centre: Point) {
        self.disc(centre, 6.5, colour::INK);
        self.disc(centre, 5.25, PAPER);
    }

    /// An interval between two points that are level or one above the other, with its end caps.
    pub fn whisker(&mut self, from: Point, to: Point, colour: Colour) {
        let (dx, dy) = if from.1 == to.1 { (0.0, 3.0) } else { (3.0, 0.0) };
        let cap = |(x, y): Point| [(x - dx, y - dy), (x + dx, y + dy), (x, y)];
        if (from.0 - to.0).abs() + (from.1 - to.1).abs() > 4.0 {
            self.line(
                cap(from).into_iter().chain(cap(to).into_iter().rev()).collect(),
                colour,
                1.5,
            );
        }
    }

    /// One line, with its middle at the height of `at`.
    pub fn text(&mut self, content: &str, at: Point, align: Align, style: Style) {
        if !content.is_empty() {
            self.lines(&[content.to_owned()], (at.0, at.1 - style.line() / 2.0), align, style);
        }
    }

    /// Lines from `at` downwards. Returns where they end.
    pub fn lines(&mut self, lines: &[String], at: Point, align: Align, style: Style) -> f64 {
        let mut y = at.1;
        for content in lines.iter().cloned() {
            let anchor = (at.0, y + (style.line() - style.size * 0.85) / 2.0);
            self.shapes.push(Shape::Text(Text { content, anchor, align, style, upright: false }));
            y += style.line();
        }
        y
    }

    /// Lines that read upwards, from `at` to the right.
    pub fn upright(&mut self, lines: &[String], at: Point, align: Align, style: Style) {
        for (line, content) in (0..).zip(lines.iter().cloned()) {
            let x = at.0 + f64::from(line) * style.line();
            let anchor = (x + (style.line() - style.size * 0.85) / 2.0, at.1);
            self.shapes.push(Shape::Text(Text { content, anchor, align, style, upright: true }));
        }
    }

    /// This picture for a renderer that has no other font. Names that it cannot show still differ.
    pub fn in_built_in_font(&self) -> Self {
        let adapted = |shape: &Shape| match shape {
            Shape::Text(text) => text.in_built_in_font().into_iter().map(Shape::Text).collect(),
            _ => vec![shape.clone()],
        };
        Self {
            shapes: self.shapes.iter().flat_map(adapted).collect(),
            title: String::new(),
            ..*self
        }
    }

    /// A letter that the built-in font cannot draw.
    pub fn first_missing_letter(&self) -> Option<char> {
        self.shapes.iter().find_map(|shape| match shape {
            Shape::Text(text) => text.content.chars().find(|&letter| is_missing(letter)),
            _ => None,
        })
    }
}
