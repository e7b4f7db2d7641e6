//! Labelled rows on one horizontal axis, each with its figures written out beside it.

use super::Estimate;
use super::axis::Axis;
use super::colour::{self, FAINT, INK, PAPER};
use super::picture::{Align, Area, Picture, Point};
use super::text::{HEADING, LABEL, SMALL, Style};

/// Below this width, labels go above their rows.
const SIDE_BY_SIDE: f64 = 520.0;
const GAP: f64 = 12.0;

#[derive(Clone, Debug)]
pub enum Mark {
    Estimate {
        series: usize,
        estimate: Estimate,
    },
    Exact(f64),
    /// A distribution, scaled to the height of its row, with a tick at one value.
    Ridge {
        series: usize,
        outline: Vec<Point>,
        tick: f64,
    },
    /// Nothing is drawn. The text beside the row gives the reason.
    Missing,
}

impl Mark {
    fn height(&self) -> f64 {
        if let Self::Ridge { .. } = self { 26.0 } else { 16.0 }
    }

    /// The values that the axis must reach.
    pub fn reach(&self) -> Vec<f64> {
        match self {
            Self::Estimate { estimate, .. } => estimate.bounds().into(),
            Self::Exact(value) => vec![*value],
            Self::Ridge { outline, .. } => outline.iter().map(|point| point.0).collect(),
            Self::Missing => Vec::new(),
        }
    }

    fn draw(&self, picture: &mut Picture, axis: &Axis, lane: Area) {
        let at = |value| (axis.x(value, &lane), lane.centre().1);
        match self {
            Self::Estimate { series, estimate } => {
                let [low, high] = estimate.bounds();
                picture.whisker(at(low), at(high), colour::of_series(*series));
                picture.marker(at(estimate.value), *series);
            }
            Self::Exact(value) => picture.ring(at(*value)),
            Self::Ridge { series, outline, tick } => {
                let peak = outline.iter().map(|point| point.1).fold(f64::MIN_POSITIVE, f64::max);
                let rise = (lane.bottom - lane.top) / peak;
                let points: Vec<_> =
                    outline.iter().map(|&(x, y)| (at(x).0, lane.bottom - y * rise)).collect();
                picture.polygon(points.clone(), colour::pale(*series), 1.0);
                picture.line(points, colour::of_series(*series), 1.0);
                picture.line(vec![(at(*tick).0, lane.top), (at(*tick).0, lane.bottom)], INK, 1.5);
            }
            Self::Missing => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    /// A heading, written once above neighbouring rows that share it. It may be empty.
    pub group: String,
    pub label: String,
    /// Drawn one under another, each with two texts beside it: its value and its interval.
    pub marks: Vec<(Mark, [String; 2])>,
}

#[derive(Clone, Debug)]
pub struct Rows {
    pub axis: Axis,
    pub rows: Vec<Row>,
}

impl Rows {
    pub fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        let strong = SMALL.coloured(INK);
        let figures = || self.rows.iter().flat_map(|row| &row.marks).map(|mark| &mark.1);
        let lesser_width = SMALL.widest(figures().map(|figures| &figures[1]));
        let main_right = room.right - lesser_width - 10.0;
        let right = main_right - strong.widest(figures().map(|figures| &figures[0])) - GAP;
        let is_stacked = room.width() < SIDE_BY_SIDE;
        let widest = LABEL.widest(self.rows.iter().map(|row| &row.label));
        let label_width = if is_stacked { room.width() } else { widest.min(room.width() * 0.34) };
        let left = room.left + if is_stacked { 6.0 } else { label_width + GAP };
        let right = right.max(left + 40.0);

        // Grid lines go behind the rows, but their length is known only once the rows are laid out.
        let mut front = Picture::default();
        let (mut y, mut group) = (room.top, "");
        let banner = |front: &mut Picture, y: f64, lines: &[String], style: Style| {
            let height = lines.len() as f64 * style.line();
            if !lines.is_empty() {
                front.block(Area::new((room.left, y), room.width(), height + 4.0), PAPER);
            }
            front.lines(lines, (room.left, y + 3.0), Align::Start, style) + 1.0
        };
        let groups = HEADING.wrap_apart(self.rows.iter().map(|row| &row.group), room.width(), 4);
        let labels = LABEL.wrap_apart(self.rows.iter().map(|row| &row.label), label_width, 8);
        for row in &self.rows {
            if row.group != group {
                group = &row.group;
                y = banner(&mut front, y, &groups[&row.group], HEADING);
            }
            front.across(room.left, room.right, y, FAINT);
            let mut label = labels[&row.label].clone();
            if is_stacked {
                y = banner(&mut front, y + 0.5, &std::mem::take(&mut label), LABEL) - 4.0;
            }
            let label_height = label.len() as f64 * LABEL.line();
            let marks_height: f64 = row.marks.iter().map(|mark| mark.0.height()).sum();
            let height = label_height.max(marks_height) + 7.0;
            front.lines(
                &label,
                (room.left, y + (height - label_height) / 2.0),
                Align::Start,
                LABEL,
            );
            let mut top = y + (height - marks_height) / 2.0;
            for (mark, [main, lesser]) in &row.marks {
                let lane = Area { left, right, top, bottom: top + mark.height() };
                mark.draw(&mut front, &self.axis, lane);
                front.text(main, (main_right, lane.centre().1), Align::End, strong);
                front.text(lesser, (room.right, lane.centre().1), Align::End, SMALL);
                top = lane.bottom;
            }
            y += height;
        }
        let area = Area { left, right, top: room.top, bottom: y };
        self.axis.draw_uprights(picture, &area);
        picture.shapes.append(&mut front.shapes);
        self.axis.draw_below(picture, &area, &room)
    }
}
