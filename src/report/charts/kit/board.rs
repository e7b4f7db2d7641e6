//! A board of three rows, with a route or a figure on its squares.

use std::f64::consts::TAU;

use super::colour::{self, Colour, INK, MUTED, legible_on};
use super::grid::write_in_cell;
use super::picture::{Align, Area, Picture, Point};
use super::text::SMALL;

const ROWS: f64 = 3.0;

/// A column from the left and a row from the top, both from 0.
pub type Place = (u8, u8);

#[derive(Clone, Debug)]
pub struct Tile {
    pub place: Place,
    pub fill: Colour,
    pub rosette: bool,
    /// In the top left corner.
    pub label: String,
    /// In the middle.
    pub figure: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub tiles: Vec<Tile>,
    /// Drawn as an arrow. It may be empty.
    pub route: Vec<Place>,
}

fn draw_rosette(picture: &mut Picture, (x, y): Point, radius: f64, colour: Colour) {
    let petal = |petal: u8| {
        [(-0.5, 0.2), (-0.33, 0.75), (0.0, 1.0), (0.33, 0.75)].map(|(turn, reach)| {
            let (sin, cos) = libm::sincos((f64::from(petal) + turn) * TAU / 8.0);
            (x + cos * reach * radius, y + sin * reach * radius)
        })
    };
    picture.polygon((0..8).flat_map(petal).collect(), colour, 1.0);
}

impl Board {
    fn columns(&self) -> f64 {
        self.tiles.iter().map(|tile| f64::from(tile.place.0) + 1.0).fold(1.0, f64::max)
    }

    pub fn least_width(&self) -> f64 {
        self.columns() * 27.0
    }

    pub fn draw(&self, picture: &mut Picture, room: Area) -> f64 {
        let side = (room.width() / self.columns()).min(84.0).floor();
        let square = |(column, row): Place| {
            let corner = (room.left + f64::from(column) * side, room.top + f64::from(row) * side);
            Area::new(corner, side, side)
        };
        let has_figures = self.tiles.iter().any(|tile| tile.figure.is_some());
        for tile in &self.tiles {
            let area = square(tile.place);
            picture.block(area, tile.fill);
            if tile.rosette && has_figures {
                let radius = side * 0.13;
                let corner = (area.right - radius - 2.0, area.top + radius + 2.0);
                draw_rosette(picture, corner, radius, legible_on(tile.fill));
            } else if tile.rosette {
                draw_rosette(picture, area.centre(), side * 0.34, colour::pale(4));
            }
        }
        // Borders go on top, or a PDF viewer may round the fills over them.
        for Area { left, top, right, bottom } in self.tiles.iter().map(|tile| square(tile.place)) {
            for (x, y) in [(left, top), (right, bottom)] {
                picture.across(left - 0.5, right + 0.5, y, MUTED);
                picture.down(x, top, bottom, MUTED);
            }
        }
        self.draw_route(picture, side, |place| square(place).centre());
        for tile in &self.tiles {
            let area = square(tile.place);
            let style = SMALL.coloured(INK).sized((side * 0.22).clamp(8.0, 12.0).round());
            let label = style.wrap(&tile.label, side - 3.0, 1);
            if !label.is_empty() {
                let corner = (area.left + 1.0, area.top + 1.0);
                picture
                    .block(Area::new(corner, style.widest(&label) + 1.0, style.line()), tile.fill);
            }
            picture.lines(&label, (area.left + 2.0, area.top + 1.0), Align::Start, style);
            if let Some(figure) = &tile.figure {
                let below_rosette = Area { top: area.top + side * 0.15, ..area };
                write_in_cell(picture, below_rosette, tile.fill, std::slice::from_ref(figure));
            }
        }
        room.top + ROWS * side
    }

    fn draw_route(&self, picture: &mut Picture, side: f64, centre: impl Fn(Place) -> Point) {
        // A square's second visit is drawn lower, so that the way back can be followed.
        let point = |(step, place): (usize, &Place)| {
            let visits = self.route[..step].iter().filter(|earlier| *earlier == place).count();
            let (x, y) = centre(*place);
            (x, y + visits.min(2) as f64 * side * 0.2)
        };
        let points: Vec<_> = self.route.iter().enumerate().map(point).collect();
        let (colour, size) = (colour::of_series(0), side * 0.09 + 1.5);
        if let [first, ..] = points[..] {
            picture.disc(first, size * 0.7, colour);
        }
        if let [.., from, (x, y)] = points[..] {
            let scale = size / libm::hypot(x - from.0, y - from.1).max(1.0);
            let (dx, dy) = ((x - from.0) * scale, (y - from.1) * scale);
            let head = vec![(x + dx * 1.8, y + dy * 1.8), (x - dy, y + dx), (x + dy, y - dx)];
            picture.polygon(head, colour, 1.0);
            picture.line(points, colour, 2.0);
        }
    }
}
