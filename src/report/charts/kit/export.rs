//! Converts a picture's SVG to PNG and PDF, using only the built-in font.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree, fontdb};

use super::paint::{PNG_SCALE, failed};
use super::picture::Picture;
use super::text::{FONT_FILES, MISSING_WIDTH, is_missing};
use crate::error::Result;

const CSS_PIXELS_PER_INCH: f32 = 96.0;
const CSS_PIXELS_PER_METRE: f64 = CSS_PIXELS_PER_INCH as f64 / 0.0254;

static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for file in FONT_FILES {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(file())));
    }
    Options { fontdb: Arc::new(fonts), ..Options::default() }
});

/// Adapts the text of `svg`. A letter that the font lacks becomes its code point, so that names
/// still differ.
fn for_resvg(svg: &str) -> String {
    let mut replaced = String::with_capacity(svg.len());
    for letter in svg.chars() {
        // resvg moves a line down to its baseline only from the first letter rightwards. A
        // left-to-right mark makes that the whole line in Arabic and Hebrew too.
        if !letter.is_ascii() && letter.is_alphabetic() && replaced.ends_with('\n') {
            replaced.push('\u{200e}');
        }
        if letter.is_ascii() || !is_missing(letter) {
            replaced.push(letter);
        } else {
            // A digit is at most 0.7 em wide, so the code fits in the room left for the letter.
            let code = format!("{:04X}", u32::from(letter));
            let size = MISSING_WIDTH / (0.7 * code.len() as f64);
            replaced += &format!("<tspan font-size=\"{size:.2}em\">{code}</tspan>");
        }
    }
    replaced
}

impl Picture {
    fn tree(&self) -> Result<Tree> {
        Tree::from_str(&for_resvg(&self.svg()?), &OPTIONS).map_err(failed)
    }

    /// The content of a PDF file of one page, with its text as text.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let page = svg2pdf::PageOptions { dpi: CSS_PIXELS_PER_INCH };
        svg2pdf::to_pdf(&self.tree()?, svg2pdf::ConversionOptions::default(), page).map_err(failed)
    }

    /// The content of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        let (width, height) = self.size(PNG_SCALE);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no area"))?;
        let scale = Transform::from_scale(PNG_SCALE as f32, PNG_SCALE as f32);
        resvg::render(&self.tree()?, scale, &mut pixmap.as_mut());
        let opaque: Vec<_> =
            pixmap.pixels().iter().map(|p| [p.red(), p.green(), p.blue()]).collect();

        // resvg's own encoder cannot record the density, which sets the size in a document.
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        let density = (CSS_PIXELS_PER_METRE * PNG_SCALE).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(opaque.as_flattened()).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(file)
    }
}
