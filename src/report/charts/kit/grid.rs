//! Heat maps: a table of estimates, coloured by value.

use super::Estimate;
use super::axis::{Axis, Unit};
use super::colour::{Colour, INK, Ramp, STRIPE, legible_on};
use super::picture::{Align, Area, Picture};
use super::text::{LABEL, SMALL};

const TALLEST: f64 = 800.0;

/// Writes as much of an estimate as fits in `cell`: with its interval, alone, or not at all.
pub fn write_in_cell(picture: &mut Picture, cell: Area, fill: Colour, figures: &[String]) {
    let (x, y) = cell.centre();
    let style = SMALL.coloured(legible_on(fill));
    let fitting = |text: &String, sizes: &[f64]| {
        let mut styles = sizes.iter().map(|&size| style.sized(size));
        styles.find(|style| style.width(text) <= cell.width() - 3.0)
    };
    let height = cell.bottom - cell.top;
    let Some(main) = fitting(&figures[0], &[12.0, 10.0, 9.0]).filter(|_| height >= 15.0) else {
        return;
    };
    let lesser = figures.get(1).filter(|text| !text.is_empty() && height >= 30.0);
    match lesser.and_then(|text| Some((text, fitting(text, &[9.0, 8.0])?))) {
        Some((text, lesser)) => {
            picture.text(&figures[0], (x, y - 6.0), Align::Middle, main);
            picture.text(text, (x, y + 7.0), Align::Middle, lesser);
        }
        None => picture.text(&figures[0], (x, y), Align::Middle, main),
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub row_title: String,
    /// From the top.
    pub rows: Vec<String>,
    pub column_title: String,
    pub columns: Vec<String>,
    /// By row, then column.
    pub cells: Vec<Vec<Option<Estimate>>>,
    pub unit: Unit,
    pub ramp: Ramp,
}

impl Grid {
    /// Wide enough for figures in up to twelve columns.
    pub fn least_width(&self) -> f64 {
        100.0 + 42.0 * self.columns.len().min(12) as f64
    }

    pub fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        let (rows, columns) = (self.rows.len().max(1) as f64, self.columns.len().max(1) as f64);
        let cell_height = (TALLEST / rows).min(if rows > 12.0 { 30.0 } else { 42.0 });
        let height = cell_height * rows;
        let title = LABEL.wrap(&self.row_title, height.max(70.0), 2);
        let labels_left = room.left + title.len() as f64 * LABEL.line() + 5.0;
        let label_width = SMALL.widest(&self.rows).min(room.width() * 0.27);
        let left = labels_left + label_width + 6.0;
        let cell_width = ((room.right - left) / columns).min(130.0);
        let top = room.top + (70.0 - height).max(0.0) / 2.0 + 4.0;
        let area = Area::new((left, top), cell_width * columns, height);

        picture.upright(&title, (room.left, area.centre().1), Align::Middle, LABEL);
        let stride = (SMALL.line() / cell_height).ceil() as usize;
        let most_lines = ((cell_height + 3.0) / SMALL.line()) as usize;
        let labels = SMALL.wrap_apart(&self.rows, label_width, most_lines);
        for (row, name) in self.rows.iter().enumerate().step_by(stride.max(1)) {
            let lines = &labels[name];
            let y =
                top + (row as f64 + 0.5) * cell_height - lines.len() as f64 * SMALL.line() / 2.0;
            picture.lines(lines, (left - 6.0, y), Align::End, SMALL.coloured(INK));
        }
        let gap = if cell_width.min(cell_height) > 8.0 { 0.5 } else { 0.0 };
        for (row, cells) in (0..).map(f64::from).zip(&self.cells) {
            for (column, estimate) in (0..).map(f64::from).zip(cells) {
                let corner = (left + column * cell_width, top + row * cell_height);
                let cell = Area::new(corner, cell_width, cell_height);
                let fill = estimate.map_or(STRIPE, |estimate| self.ramp.colour(estimate.value));
                picture.block(cell.inset(gap), fill);
                let figures = estimate.map(|estimate| self.unit.estimate(estimate));
                let figures = figures.unwrap_or_else(|| ["–".to_owned(), String::new()]);
                write_in_cell(picture, cell, fill, &figures);
            }
        }
        let columns = Axis::names(&self.column_title, self.columns.clone());
        let below = Area { left: labels_left, ..room };
        columns.draw_below(picture, &area, &below).max(area.centre().1 + 35.0)
    }
}
