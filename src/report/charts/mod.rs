//! The charts of a run, made from its manifest and tables alone.

pub mod boards;
mod dice;
mod differences;
pub mod exact;
pub mod kit;
mod lengths;
mod measures;
mod outcomes;
mod players;
pub mod review;
mod run;
mod sweeps;
mod tablet;
mod tournament;

use std::path::Path;

use rayon::prelude::*;

use self::kit::figure::Figure;
use self::run::Run;
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The width of a chart in CSS pixels: about that of a printed page's text.
pub const WIDTH: f64 = 760.0;
/// The width of the second drawing of a chart, which the report shows on a phone.
pub const PHONE_WIDTH: f64 = 360.0;

/// Each PNG in the making takes up to about 30 MB.
const MOST_AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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

/// One kind of chart, on as many pages as the run needs.
pub struct Chart {
    /// Never a user's text.
    name: String,
    /// The report shows it folded.
    pub is_detail: bool,
    pub pages: Vec<Figure>,
}

impl Chart {
    fn new(name: &str, mut pages: Vec<Figure>) -> Self {
        let count = pages.len();
        if count > 1 {
            for (number, page) in (1..).zip(&mut pages) {
                page.title += &format!(" ({number} of {count})");
            }
        }
        Self { name: name.to_owned(), is_detail: false, pages }
    }

    fn detail_if(self, is_detail: bool) -> Self {
        Self { is_detail, ..self }
    }

    /// Each page with its file's name, without an extension.
    pub fn files(&self) -> impl Iterator<Item = (String, &Figure)> {
        (1..).zip(&self.pages).map(|(number, page)| match number {
            1 => (self.name.clone(), page),
            _ => (format!("{}-{number}", self.name), page),
        })
    }
}

/// The charts under one heading of the report.
pub struct Topic {
    pub heading: &'static str,
    pub charts: Vec<Chart>,
}

/// Every chart that the run has something to show in.
pub fn plan(analysis: &Analysis) -> Vec<Topic> {
    let run = &Run::new(analysis);
    let topic = |heading, mut charts: Vec<Chart>| {
        charts.retain(|chart| !chart.pages.is_empty());
        (!charts.is_empty()).then_some(Topic { heading, charts })
    };
    let strength = tournament::charts(run).into_iter().chain([outcomes::win_rates(run)]);
    let topics = [
        topic("Compared with the baseline", differences::charts(run)),
        topic("Sweeps", sweeps::charts(run)),
        topic("Moving first", vec![outcomes::first_player(run)]),
        topic("Who wins", strength.collect()),
        topic("Length of a game", lengths::charts(run)),
        topic("Counters and birds", tablet::charts(run)),
        topic("What makes a good game", measures::drama(run)),
        topic("Where pieces land and are hit", boards::charts(run)),
        topic("Errors", measures::errors(run)),
        topic("Dice", dice::charts(run)),
    ];
    topics.into_iter().flatten().collect()
}

/// Writes each chart in each format into a new folder. Returns how many files that made.
pub fn write(
    topics: &[Topic],
    formats: &[Format],
    folder: &Path,
    monitor: &Monitor,
) -> Result<usize> {
    std::fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let files: Vec<_> =
        topics.iter().flat_map(|topic| &topic.charts).flat_map(Chart::files).collect();
    let write_one = |(name, figure): &(String, &Figure)| {
        let picture = figure.draw(WIDTH);
        for format in formats {
            let content = match format {
                Format::Svg => picture.svg()?.into_bytes(),
                Format::Png => picture.png()?,
                Format::Pdf => picture.pdf()?,
            };
            let path = folder.join(name).with_extension(format.extension());
            std::fs::write(&path, content).map_err(Error::io("write", &path))?;
        }
        Ok(picture.first_missing_letter())
    };
    // Charts are shared out singly, unless there are threads enough to draw too many at once.
    let parts = if rayon::current_num_threads() > MOST_AT_ONCE { MOST_AT_ONCE } else { usize::MAX };
    let each = files.par_iter().with_min_len(files.len().div_ceil(parts)).with_max_len(1);
    let missing: Vec<_> = each.map(write_one).collect::<Result<_>>()?;
    if let Some(letter) = missing.iter().flatten().next().filter(|_| formats != [Format::Svg]) {
        monitor.note(format_args!(
            "the font of PNG and PDF charts lacks letters such as {letter}, so their code points stand in; \
             the SVG charts and the report show them"
        ));
    }
    Ok(files.len() * formats.len())
}
