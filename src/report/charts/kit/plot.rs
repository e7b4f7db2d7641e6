//! Curves, points and bars on two axes.

use super::Estimate;
use super::axis::Axis;
use super::colour::{self, FAINT, INK};
use super::picture::{Align, Area, Picture, Point};
use super::text::{LABEL, SMALL};

/// A curve with more points than this has no marks on them.
const MOST_MARKERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Line,
    /// A line with the area under it tinted.
    Filled,
    /// Marks on a line, in a band that shows their intervals.
    Curve,
    /// A `Curve` without marks.
    Band,
    /// Marks with whiskers. Those of different series stand side by side.
    Points,
    Bars,
    /// Values that are known exactly.
    Rings,
}

#[derive(Clone, Debug)]
pub struct Trace {
    pub look: Look,
    pub series: usize,
    /// From left to right.
    pub points: Vec<(f64, Estimate)>,
}

impl Trace {
    pub fn line(look: Look, series: usize, points: &[Point]) -> Self {
        Self {
            look,
            series,
            points: points.iter().map(|&(x, y)| (x, Estimate::exact(y))).collect(),
        }
    }

    pub fn xs(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|point| point.0)
    }

    pub fn ys(&self) -> impl Iterator<Item = f64> {
        self.points.iter().flat_map(|point| point.1.bounds())
    }
}

#[derive(Clone, Debug)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// From back to front.
    pub traces: Vec<Trace>,
}

impl Plot {
    pub fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        let height = (room.width() * 0.45).clamp(180.0, 320.0).round();
        let ticks = self.y.ticks((height / 30.0) as usize + 1);
        let title = LABEL.wrap(&self.y.title, height + 10.0, 2);
        let labels_left = room.left + title.len() as f64 * LABEL.line() + 5.0;
        let left = labels_left + SMALL.widest(ticks.iter().map(|tick| &tick.1)) + 6.0;
        let top = room.top + 8.0;
        let area = Area { left, top, right: room.right - 8.0, bottom: top + height };

        picture.upright(&title, (room.left, area.centre().1), Align::Middle, LABEL);
        self.x.draw_uprights(picture, &area);
        for (value, label) in &ticks {
            let y = self.y.y(*value, &area);
            picture.across(area.left, area.right, y, FAINT);
            picture.text(label, (left - 6.0, y.min(area.bottom - 1.0)), Align::End, SMALL);
        }
        if let Some(reference) = self.y.reference {
            picture.across(area.left, area.right, self.y.y(reference, &area), INK);
        }
        for trace in &self.traces {
            self.draw_trace(picture, trace, &area);
        }
        self.x.draw_below(picture, &area, &room)
    }

    /// How far a series' points are shifted to the right, so that series do not overlap.
    fn offset(&self, trace: &Trace, slot: f64) -> f64 {
        let sharing = self.traces.iter().filter(|other| other.look == Look::Points);
        let series: Vec<_> = sharing.map(|other| other.series).collect();
        let step = (slot * 0.7 / series.len() as f64).min(11.0);
        let place = series.iter().position(|&series| series == trace.series);
        place.map_or(0.0, |place| (place as f64 - (series.len() - 1) as f64 / 2.0) * step)
    }

    fn draw_trace(&self, picture: &mut Picture, trace: &Trace, area: &Area) {
        let colour = colour::of_series(trace.series);
        let slot = self.x.x(1.0, area) - self.x.x(0.0, area);
        let slot = if slot > 0.0 { slot } else { area.width() };
        let offset = self.offset(trace, slot);
        let at = |x, y| (self.x.x(x, area) + offset, self.y.y(y, area));
        let middles: Vec<_> = trace.points.iter().map(|(x, y)| at(*x, y.value)).collect();
        let bounds = |side: usize| trace.points.iter().map(move |(x, y)| at(*x, y.bounds()[side]));
        let band = || bounds(0).chain(bounds(1).rev()).collect();
        match trace.look {
            Look::Line => picture.line(middles, colour, 1.75),
            Look::Filled => {
                picture.polygon(middles.clone(), colour, 0.12);
                picture.line(middles, colour, 1.75);
            }
            Look::Band | Look::Curve if middles.len() > 1 => {
                // Many bands on top of one another must not hide their lines.
                picture.polygon(band(), colour, (0.6 / self.traces.len() as f64).min(0.2));
                picture.line(middles.clone(), colour, 1.75);
                if trace.look == Look::Curve && middles.len() <= MOST_MARKERS {
                    middles.into_iter().for_each(|middle| picture.marker(middle, trace.series));
                }
            }
            Look::Band | Look::Curve | Look::Points => {
                for ((low, high), middle) in bounds(0).zip(bounds(1)).zip(middles) {
                    picture.whisker(low, high, colour);
                    picture.marker(middle, trace.series);
                }
            }
            Look::Bars => {
                let half = (slot * 0.36).min(45.0);
                for (x, top) in middles {
                    let bar = Area { left: x - half, right: x + half, top, bottom: area.bottom };
                    picture.block(bar, colour::pale(trace.series));
                }
            }
            Look::Rings => middles.into_iter().for_each(|middle| picture.ring(middle)),
        }
    }
}
