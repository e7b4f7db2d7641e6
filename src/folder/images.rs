//! Charts as files. PNG and PDF are made from the SVG, using only the built-in font.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree, fontdb};

use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::report::charts::ChartFile;
use crate::report::charts::kit::paint::{PNG_SCALE, failed};
use crate::report::charts::kit::picture::Picture;
use crate::report::charts::kit::text::FONT_FILES;

const CSS_PIXELS_PER_INCH: f32 = 96.0;
pub const CSS_PIXELS_PER_METRE: f64 = CSS_PIXELS_PER_INCH as f64 / 0.0254;

static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for file in FONT_FILES {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(file())));
    }
    // Clipping the inner `<svg>` would change nothing, and double the time.
    let style_sheet = Some("svg { overflow: visible }".into());
    Options { fontdb: Arc::new(fonts), style_sheet, ..Options::default() }
});

/// Each PNG in the making takes up to about 30 MB.
const MOST_AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    /// What a run writes. PDF is left out because its bytes differ from one run to the next.
    pub const DEFAULT: [Self; 2] = [Self::Svg, Self::Png];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

/// Writes each chart in each format into `folder`.
pub fn write(
    charts: &[ChartFile],
    formats: &[Format],
    folder: &Path,
    monitor: &Monitor,
) -> Result<()> {
    let write_one = |chart: &ChartFile| {
        let picture = chart.picture();
        for format in formats {
            let content = picture.file(*format, PNG_SCALE)?;
            let path = folder.join(&chart.name).with_extension(format.extension());
            std::fs::create_dir_all(folder)
                .and_then(|()| std::fs::write(&path, content))
                .map_err(Error::io("write", &path))?;
        }
        Ok(picture.first_missing_letter())
    };
    // Charts are shared out singly, unless there are threads enough to draw too many at once.
    let parts = if rayon::current_num_threads() > MOST_AT_ONCE { MOST_AT_ONCE } else { usize::MAX };
    let each = charts.par_iter().with_min_len(charts.len().div_ceil(parts)).with_max_len(1);
    let missing: Vec<_> = each.map(write_one).collect::<Result<_>>()?;
    if let Some(letter) = missing.iter().flatten().next().filter(|_| formats != [Format::Svg]) {
        monitor.note(format_args!(
            "the font of PNG and PDF charts lacks letters such as {letter}, so their code points stand in; \
             the SVG charts and the report show them"
        ));
    }
    Ok(())
}

impl Picture {
    /// The content of its file. A PNG has `scale` pixels to each CSS pixel.
    pub fn file(&self, format: Format, scale: f64) -> Result<Vec<u8>> {
        match format {
            Format::Svg => self.svg().map(String::into_bytes),
            Format::Png => self.png(scale),
            Format::Pdf => self.pdf(),
        }
    }

    fn tree(&self) -> Result<Tree> {
        Tree::from_str(&self.in_built_in_font().svg()?, &OPTIONS).map_err(failed)
    }

    /// The content of a PDF file of one page, with its text as text.
    fn pdf(&self) -> Result<Vec<u8>> {
        let page = svg2pdf::PageOptions { dpi: CSS_PIXELS_PER_INCH };
        svg2pdf::to_pdf(&self.tree()?, svg2pdf::ConversionOptions::default(), page).map_err(failed)
    }

    /// The content of a PNG file.
    fn png(&self, scale: f64) -> Result<Vec<u8>> {
        let (width, height) = self.size(scale);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no area"))?;
        resvg::render(
            &self.tree()?,
            Transform::from_scale(scale as f32, scale as f32),
            &mut pixmap.as_mut(),
        );
        let opaque: Vec<_> =
            pixmap.pixels().iter().map(|p| [p.red(), p.green(), p.blue()]).collect();

        // resvg's own encoder cannot record the density, which sets the size in a document.
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        let density = (CSS_PIXELS_PER_METRE * scale).round() as u32;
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
