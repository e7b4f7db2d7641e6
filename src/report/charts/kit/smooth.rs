//! plotters' bitmap back end with smooth edges.
//!
//! Left alone it draws thick lines in stairs and puts letters on whole pixels. Here every outline
//! goes through the font rasteriser.

use std::f32::consts::TAU;

use ab_glyph::{Font, GlyphId, Outline, OutlineCurve, OutlinedGlyph, Point, PxScaleFactor, point};
use plotters::prelude::BitMapBackend;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use super::paint::{FONT_SCALE, PNG_SCALE, UNITS};
use super::text::{MISSING_WIDTH, advance, font};

const PIXELS_PER_UNIT: f32 = (PNG_SCALE / UNITS) as f32;
/// From the anchor to the baseline, in ems, as in plotters' SVG.
const BASELINE: f32 = 0.76;

pub struct Smooth<'a>(pub BitMapBackend<'a>);

type BitmapError = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Drawn = Result<(), DrawingErrorKind<BitmapError>>;

fn pixel((x, y): BackendCoord) -> Point {
    point(x as f32 * PIXELS_PER_UNIT, y as f32 * PIXELS_PER_UNIT)
}

/// Closed curves to be filled as one, in pixels.
#[derive(Default)]
struct Contours(Vec<OutlineCurve>);

impl Contours {
    fn polygon(&mut self, corners: &[Point]) {
        let next = corners.iter().cycle().skip(1);
        self.0.extend(corners.iter().zip(next).map(|(&from, &to)| OutlineCurve::Line(from, to)));
    }

    fn disc(&mut self, centre: Point, radius: f32) {
        let sides = 8 + 2 * radius as u16;
        let corner = |side| {
            let (sin, cos) = libm::sincosf(TAU * f32::from(side) / f32::from(sides));
            centre + point(radius * cos, radius * sin)
        };
        self.polygon(&(0..sides).map(corner).collect::<Vec<_>>());
    }

    /// Every part winds the same way, so that where they overlap they do not cancel.
    fn stroke(&mut self, path: &[Point], width: f32) {
        for (&from, &to) in path.iter().zip(path.iter().skip(1)).filter(|(from, to)| from != to) {
            let along = to - from;
            let scale = width / 2.0 / libm::hypotf(along.x, along.y);
            let side = point(along.y * scale, -along.x * scale);
            self.polygon(&[from + side, to + side, to - side, from - side]);
        }
        path.iter().for_each(|&joint| self.disc(joint, width / 2.0));
    }

    /// `place` maps ems, rightwards and upwards from the letter's origin, to pixels.
    fn letter(&mut self, letter: char, bold: bool, place: &dyn Fn(f32, f32) -> Point) {
        let font = font(bold);
        let em = font.units_per_em().unwrap_or(1.0);
        let at = |corner: Point| place(corner.x / em, corner.y / em);
        let curves = font.outline(font.glyph_id(letter)).into_iter().flat_map(|shape| shape.curves);
        self.0.extend(curves.map(|curve| match curve {
            OutlineCurve::Line(a, b) => OutlineCurve::Line(at(a), at(b)),
            OutlineCurve::Quad(a, b, c) => OutlineCurve::Quad(at(a), at(b), at(c)),
            OutlineCurve::Cubic(a, b, c, d) => OutlineCurve::Cubic(at(a), at(b), at(c), at(d)),
        }));
    }

    /// A letter that the font lacks, as its code point in a box, so that names still differ.
    fn code_point(&mut self, letter: char, place: &dyn Fn(f32, f32) -> Point) {
        let code = u32::from(letter);
        let columns: u8 = if code > 0xffff { 3 } else { 2 };
        let digits = format!("{code:00$X}", 2 * usize::from(columns));
        let step = 0.96 / f32::from(columns);
        for (index, digit) in (0..).zip(digits.chars()) {
            let left = 0.15 + step * f32::from(index % columns);
            let base = if index < columns { 0.38 } else { -0.12 };
            self.letter(digit, false, &|x, y| place(left + x * step * 1.5, base + y * 0.56));
        }
        let frame = |by: f32| {
            let (left, right, top, bottom) = (0.05 + by, 1.2 - by, 0.9 - by, -0.23 + by);
            [place(left, top), place(right, top), place(right, bottom), place(left, bottom)]
        };
        let mut hole = frame(0.04);
        hole.reverse();
        self.polygon(&frame(0.0));
        self.polygon(&hole);
    }

    fn bounds(&self) -> Option<ab_glyph::Rect> {
        let corners = self.0.iter().flat_map(|curve| match *curve {
            OutlineCurve::Line(a, b) => [a, b, b, b],
            OutlineCurve::Quad(a, b, c) => [a, b, c, c],
            OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
        });
        // The rasteriser needs a pixel to spare on every side.
        let spare = point(1.0, 1.0);
        corners.map(|at| ab_glyph::Rect { min: at - spare, max: at + spare }).reduce(|a, b| {
            let min = point(a.min.x.min(b.min.x), a.min.y.min(b.min.y));
            ab_glyph::Rect { min, max: point(a.max.x.max(b.max.x), a.max.y.max(b.max.y)) }
        })
    }
}

/// The letters from left to right: runs of Hebrew or Arabic are turned around.
fn as_seen(text: &str) -> Vec<char> {
    let leftwards = |letter: &char| matches!(letter, '\u{590}'..='\u{65f}' | '\u{66e}'..='\u{6ef}');
    let mut letters: Vec<char> = text.chars().collect();
    for run in letters.split_mut(|letter| !leftwards(letter) && *letter != ' ') {
        if let Some((first, last)) =
            run.iter().position(leftwards).zip(run.iter().rposition(leftwards))
        {
            run[first..=last].reverse();
        }
    }
    letters
}

impl Smooth<'_> {
    fn fill(&mut self, contours: Contours, colour: BackendColor) -> Drawn {
        let Some(bounds) = contours.bounds() else { return Ok(()) };
        let downwards = PxScaleFactor { horizontal: 1.0, vertical: -1.0 };
        let outline = Outline { bounds, curves: contours.0 };
        let shape = OutlinedGlyph::new(GlyphId(0).with_scale(1.0), outline, downwards);
        let corner = shape.px_bounds().min;
        let mut drawn = Ok(());
        shape.draw(|x, y, cover| {
            if cover > 0.01 && drawn.is_ok() {
                let at = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                drawn = self.0.draw_pixel(at, colour.mix(cover.min(1.0).into()));
            }
        });
        drawn
    }
}

impl DrawingBackend for Smooth<'_> {
    type ErrorType = BitmapError;

    fn get_size(&self) -> (u32, u32) {
        let (width, height) = self.0.get_size();
        ((width as f32 / PIXELS_PER_UNIT) as u32, (height as f32 / PIXELS_PER_UNIT) as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        self.0.ensure_prepared()
    }

    fn present(&mut self) -> Drawn {
        self.0.present()
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.0.draw_pixel((pixel(at).x as i32, pixel(at).y as i32), colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let [from, to] = [from, to].map(pixel).map(|at| (at.x as i32, at.y as i32));
        self.0.draw_rect(from, to, style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let mut contours = Contours::default();
        let path: Vec<_> = path.into_iter().map(pixel).collect();
        contours.stroke(&path, style.stroke_width() as f32 * PIXELS_PER_UNIT);
        self.fill(contours, style.color())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let mut contours = Contours::default();
        contours.polygon(&corners.into_iter().map(pixel).collect::<Vec<_>>());
        self.fill(contours, style.color())
    }

    /// Pictures have filled circles only.
    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _fill: bool,
    ) -> Drawn {
        let mut contours = Contours::default();
        contours.disc(pixel(centre), radius as f32 * PIXELS_PER_UNIT);
        self.fill(contours, style.color())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let bold = matches!(style.style(), FontStyle::Bold);
        let upright = matches!(style.transform(), FontTransform::Rotate270);
        let em = (style.size() / FONT_SCALE) as f32 * PIXELS_PER_UNIT;
        let width = |letter| advance(letter, bold).unwrap_or(MISSING_WIDTH) as f32;
        let mut pen = text.chars().map(width).sum::<f32>()
            * match style.anchor().h_pos {
                HPos::Left => 0.0,
                HPos::Center => -0.5,
                HPos::Right => -1.0,
            };
        let mut contours = Contours::default();
        for letter in as_seen(text) {
            let place = |x: f32, y: f32| {
                let (along, below) = ((pen + x) * em, (BASELINE - y) * em);
                pixel(at) + if upright { point(below, -along) } else { point(along, below) }
            };
            match advance(letter, bold) {
                Some(_) => contours.letter(letter, bold, &place),
                None => contours.code_point(letter, &place),
            }
            pen += width(letter);
        }
        self.fill(contours, style.color())
    }
}
