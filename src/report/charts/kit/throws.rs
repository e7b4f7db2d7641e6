//! Throws of tetrahedra, stacked in columns like the bars of a chart.

use super::colour::{self, INK, PAPER};
use super::picture::{Align, Area, Picture};
use super::text::{HEADING, LABEL};

#[derive(Clone, Debug)]
pub struct Throws {
    /// Two lines to stand under each column, and which dice of each of its throws show a mark.
    pub columns: Vec<([String; 2], Vec<Vec<bool>>)>,
}

impl Throws {
    pub fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        let all = || self.columns.iter().map(|column| &column.1);
        let dice = all().flatten().map(Vec::len).max().unwrap_or(1) as f64;
        let width = room.width() / self.columns.len() as f64;
        let side = (0.82 * width / dice).min(30.0);
        let foot = room.top + 1.3 * side * all().map(Vec::len).max().unwrap_or(0) as f64;
        let mut end = foot;
        for (place, ([value, chance], throws)) in (0..).map(f64::from).zip(&self.columns) {
            let middle = room.left + (place + 0.5) * width;
            for (level, throw) in (0..).map(f64::from).zip(throws) {
                for (at, &is_marked) in (0..).map(f64::from).zip(throw) {
                    let (x, y) =
                        (middle + (at + 0.5 - dice / 2.0) * side, foot - 1.3 * side * level - 3.0);
                    let corners =
                        vec![(x - 0.47 * side, y), (x + 0.47 * side, y), (x, y - 0.85 * side)];
                    picture.polygon(
                        corners,
                        if is_marked { colour::of_series(0) } else { colour::RULE },
                        1.0,
                    );
                    if is_marked {
                        picture.disc((x, y - 0.3 * side), 0.14 * side, PAPER);
                    }
                }
            }
            end = picture.lines(
                std::slice::from_ref(value),
                (middle, foot + 6.0),
                Align::Middle,
                HEADING,
            );
            end = picture.lines(std::slice::from_ref(chance), (middle, end), Align::Middle, LABEL);
        }
        picture.across(room.left, room.right, foot + 2.0, INK);
        end
    }
}
