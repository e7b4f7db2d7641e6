//! Paints a [`Picture`] as SVG, with plotters.

use plotters::element::{Circle, PathElement, Polygon, Rectangle, Text};
use plotters::prelude::{IntoDrawingArea, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontStyle, FontTransform};

use super::colour::PAPER;
use super::picture::{Align, Picture, Point, Shape};
use super::text;
use crate::error::{Error, Result};

/// plotters takes whole coordinates, so each CSS pixel is divided into this many units.
const UNITS: f64 = 4.0;
/// PNG pixels per CSS pixel. Rectangles are placed on whole PNG pixels, to keep them sharp.
pub const PNG_SCALE: f64 = 2.0;
/// plotters divides every font size by this.
const FONT_SCALE: f64 = 1.24;

pub fn failed(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot draw a chart: {error}"))
}

impl Picture {
    pub fn size(&self, scale: f64) -> (u32, u32) {
        ((self.width.ceil() * scale) as u32, (self.height.ceil() * scale) as u32)
    }

    fn paint(&self, backend: SVGBackend) -> Result<()> {
        let units = |length: f64| (length * UNITS).round() as i32;
        let at = |&(x, y): &Point| (units(x), units(y));
        let all = |points: &[Point]| points.iter().map(at).collect::<Vec<_>>();
        let on_pixel = |x: f64, y: f64| {
            at(&((x * PNG_SCALE).round() / PNG_SCALE, (y * PNG_SCALE).round() / PNG_SCALE))
        };
        let canvas = backend.into_drawing_area();
        canvas.fill(&PAPER).map_err(failed)?;
        for shape in &self.shapes {
            match shape {
                Shape::Block { area, colour } => canvas.draw(&Rectangle::new(
                    [on_pixel(area.left, area.top), on_pixel(area.right, area.bottom)],
                    colour.filled(),
                )),
                Shape::Line { points, colour, width } => canvas.draw(&PathElement::new(
                    all(points),
                    colour.stroke_width(units(*width) as u32),
                )),
                Shape::Polygon { points, colour, opacity } => {
                    canvas.draw(&Polygon::new(all(points), colour.mix(*opacity)))
                }
                Shape::Disc { centre, radius, colour } => {
                    canvas.draw(&Circle::new(at(centre), units(*radius), colour.filled()))
                }
                Shape::Text(line) => {
                    let weight = if line.style.bold { FontStyle::Bold } else { FontStyle::Normal };
                    let turn =
                        if line.upright { FontTransform::Rotate270 } else { FontTransform::None };
                    let side = match line.align {
                        Align::Start => HPos::Left,
                        Align::Middle => HPos::Center,
                        Align::End => HPos::Right,
                    };
                    let size = line.style.size * UNITS * FONT_SCALE;
                    let font = FontDesc::new("inherit".into(), size, weight).transform(turn);
                    let style = font.color(&line.style.colour).pos(Pos::new(side, VPos::Top));
                    canvas.draw(&Text::new(line.content.as_str(), at(&line.anchor), style))
                }
            }
            .map_err(failed)?;
        }
        canvas.present().map_err(failed)
    }

    /// An `<svg>` element with `attributes` added. It stands round the one from plotters, which has
    /// no place for a title or a display size.
    fn svg_element(&self, attributes: &str) -> Result<String> {
        let (mut shapes, (units_across, units_down)) = (String::new(), self.size(UNITS));
        self.paint(SVGBackend::with_string(&mut shapes, (units_across, units_down)))?;
        let title = text::plain(&self.title).replace('&', "&amp;").replace('<', "&lt;");
        let (width, height) = self.size(1.0);
        Ok(format!(
            "<svg{attributes} width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {units_across} {units_down}\" role=\"img\" font-family=\"{}\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">\n<title>{title}</title>\n{shapes}</svg>\n",
            text::FAMILY
        ))
    }

    /// The content of an SVG file.
    pub fn svg(&self) -> Result<String> {
        self.svg_element(" xmlns=\"http://www.w3.org/2000/svg\"")
    }

    /// The picture as part of an HTML page.
    pub fn html(&self) -> Result<String> {
        self.svg_element("")
    }
}
