//! A whole chart: title, legend, panels and notes.

use super::axis::{Axis, Unit};
use super::board::Board;
use super::colour::{self, INK, MUTED, Ramp, WARNING};
use super::grid::Grid;
use super::picture::{Align, Area, Picture};
use super::plot::Plot;
use super::rows::Rows;
use super::text::{HEADING, LABEL, SMALL, TITLE};
use super::throws::Throws;

const PANEL_GAP: f64 = 20.0;
const NARROWEST_PANEL: f64 = 330.0;

/// The symbol before a name in the legend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Marker(usize),
    Line(usize),
    Bar(usize),
    Ring,
    /// A short dark line, as for a median.
    Tick,
}

#[derive(Clone, Debug)]
pub enum Body {
    Rows(Rows),
    Plot(Plot),
    Grid(Grid),
    Board(Board),
    Throws(Throws),
}

impl Body {
    fn least_width(&self) -> f64 {
        match self {
            Self::Rows(_) | Self::Plot(_) | Self::Throws(_) => 0.0,
            Self::Grid(grid) => grid.least_width(),
            Self::Board(board) => board.least_width(),
        }
    }

    fn fits_beside_another(&self) -> bool {
        match self {
            Self::Rows(_) | Self::Grid(_) | Self::Throws(_) => false,
            Self::Plot(_) | Self::Board(_) => self.least_width() <= NARROWEST_PANEL,
        }
    }

    /// Draws from the top of `room` down, and returns where it ends.
    fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        match self {
            Self::Rows(rows) => rows.draw(picture, room),
            Self::Plot(plot) => plot.draw(picture, room),
            Self::Grid(grid) => grid.draw(picture, room),
            Self::Board(board) => board.draw(picture, room),
            Self::Throws(throws) => throws.draw(picture, room),
        }
    }
}

/// The key to the colours of heat maps.
#[derive(Clone, Debug)]
pub struct ColourBar {
    pub title: String,
    pub unit: Unit,
    pub ramp: Ramp,
}

impl ColourBar {
    fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        const STEPS: u8 = 40;
        let Ramp { low, high, .. } = self.ramp;
        let bar = Area::new((room.centre().0 - 140.0, room.top), 280.0, 10.0);
        let step = bar.width() / f64::from(STEPS);
        for index in (0..STEPS).map(f64::from) {
            // Each step extends under the next, so that no gap shows at any zoom.
            let colour = self.ramp.colour(low + (high - low) * (index + 0.5) / f64::from(STEPS));
            picture.block(Area { left: bar.left + index * step, ..bar }, colour);
        }
        Axis::tight(&self.title, self.unit, [low, high].into_iter())
            .draw_below(picture, &bar, &room)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub title: String,
    pub subtitle: String,
    pub warning: String,
    pub legend: Vec<(Key, String)>,
    /// Each with its heading, which may be empty.
    pub panels: Vec<(String, Body)>,
    pub colour_bar: Option<ColourBar>,
    pub notes: Vec<String>,
}

impl Figure {
    /// Lays the figure out at `width`, or wider if its panels cannot be so narrow.
    pub fn draw(&self, width: f64) -> Picture {
        let is_narrow = width < 2.0 * NARROWEST_PANEL;
        let margin = if is_narrow { 6.0 } else { 18.0 };
        let least = self.panels.iter().map(|panel| panel.1.least_width()).fold(0.0, f64::max);
        let whole = width.max(least + 2.0 * margin);
        let mut picture = Picture { title: self.title.clone(), width: whole, ..Picture::default() };
        // Text keeps to the width asked for even if a panel is wider, so it needs no scrolling.
        let text_width = width - 2.0 * margin;
        let room = |top| Area::new((margin, top), text_width, 0.0);

        let mut y = margin;
        for (text, style) in [
            (&self.title, TITLE.sized(if is_narrow { 15.0 } else { TITLE.size })),
            (&self.subtitle, LABEL.coloured(MUTED)),
            (&self.warning, HEADING.coloured(WARNING)),
        ] {
            y = picture.lines(
                &style.wrap(text, text_width, 5),
                (margin, y + 1.0),
                Align::Start,
                style,
            );
        }
        y = self.draw_legend(&mut picture, room(y));
        y = self.draw_panels(&mut picture, room(y + 12.0));
        if let Some(bar) = &self.colour_bar {
            y = bar.draw(&mut picture, room(y + 16.0));
        }
        if !self.notes.is_empty() {
            let notes = SMALL.wrap(&self.notes.join(" "), text_width, 14);
            y = picture.lines(&notes, (margin, y + 10.0), Align::Start, SMALL);
        }
        picture.height = y + margin;
        picture
    }

    fn draw_legend(&self, picture: &mut Picture, room: Area) -> f64 {
        const KEY_WIDTH: f64 = 22.0;
        let (mut x, mut top, mut foot) = (room.left, room.top + 8.0, room.top);
        let names = self.legend.iter().map(|entry| &entry.1);
        let names = LABEL.wrap_apart(names, room.width() - KEY_WIDTH, 3);
        for (key, name) in &self.legend {
            let lines = names[name].clone();
            let width = KEY_WIDTH + LABEL.widest(&lines);
            if x > room.left && x + width > room.right {
                (x, top) = (room.left, foot + 2.0);
            }
            let swatch = Area::new((x, top), 16.0, LABEL.line());
            let (middle, level) = swatch.centre();
            match *key {
                Key::Marker(series) => picture.marker((middle, level), series),
                Key::Line(series) => {
                    let ends = vec![(swatch.left + 1.0, level), (swatch.right - 1.0, level)];
                    picture.line(ends, colour::of_series(series), 2.5);
                }
                Key::Bar(series) => picture.block(swatch.inset(2.0), colour::pale(series)),
                Key::Ring => picture.ring((middle, level)),
                Key::Tick => {
                    picture.line(vec![(middle, level - 6.0), (middle, level + 6.0)], INK, 1.5)
                }
            }
            foot = foot.max(picture.lines(&lines, (x + KEY_WIDTH, top), Align::Start, LABEL));
            x += width + 16.0;
        }
        foot
    }

    fn draw_panels(&self, picture: &mut Picture, room: Area) -> f64 {
        let in_pairs = self.panels.len() > 1
            && room.width() >= 2.0 * NARROWEST_PANEL + PANEL_GAP
            && self.panels.iter().all(|panel| panel.1.fits_beside_another());
        let is_trio = matches!(self.panels[..], [(_, Body::Plot(_)), _, _]);
        let across = if in_pairs { 2 + usize::from(is_trio) } else { 1 };
        let width = (room.width() + PANEL_GAP) / across as f64 - PANEL_GAP;
        let lefts = [0.0, 1.0, 2.0].map(|place| room.left + place * (width + PANEL_GAP));
        let mut foot = room.top - PANEL_GAP;
        for row in self.panels.chunks(across) {
            let top = foot + PANEL_GAP;
            let mut body_top = top;
            let headings = HEADING.wrap_apart(self.panels.iter().map(|panel| &panel.0), width, 3);
            for ((heading, _), left) in row.iter().zip(lefts) {
                let lines = &headings[heading];
                body_top = body_top.max(picture.lines(lines, (left, top), Align::Start, HEADING));
            }
            for ((_, body), left) in row.iter().zip(lefts) {
                let room = Area::new((left, body_top + 4.0), width.max(body.least_width()), 0.0);
                foot = foot.max(body.draw(picture, room));
            }
        }
        foot.max(room.top)
    }
}
