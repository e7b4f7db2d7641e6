//! The charts of a run, made from its manifest and tables alone.

pub mod boards;
mod course;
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
pub mod search;
mod sweeps;
mod tablet;
mod tournament;

use self::kit::figure::Figure;
use self::kit::picture::Picture;
use self::run::Run;
use crate::analysis::Analysis;
use crate::error::Result;
use crate::sim::returns::Whose;

/// The width of a chart in CSS pixels: about that of a printed page's text.
pub const WIDTH: f64 = 760.0;
/// The width of the second drawing of a chart, which the report shows on a phone.
pub const PHONE_WIDTH: f64 = 360.0;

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
    let strength = tournament::charts(run).into_iter().chain(outcomes::charts(run, Whose::A));
    let topics = [
        topic("Compared with the baseline", differences::charts(run)),
        topic("Sweeps", sweeps::charts(run)),
        topic("Moving first", outcomes::charts(run, Whose::FirstPlayer)),
        topic("Who wins", strength.collect()),
        topic("Length of a game", lengths::charts(run)),
        topic("The course of a game", vec![course::chart(run)]),
        topic("Counters and birds", tablet::charts(run)),
        topic("What makes a good game", measures::drama(run)),
        topic("Where pieces land and are hit", boards::charts(run)),
        topic("Errors", measures::errors(run)),
        topic("Dice", dice::charts(run)),
    ];
    topics.into_iter().flatten().collect()
}

/// One page of a chart.
pub struct ChartFile {
    /// The name of its file, without an extension.
    pub name: String,
    figure: Figure,
}

impl ChartFile {
    pub(crate) fn picture(&self) -> Picture {
        self.figure.draw(WIDTH)
    }

    /// The content of its SVG file.
    pub fn svg(&self) -> Result<String> {
        self.picture().svg()
    }
}

pub fn files(topics: Vec<Topic>) -> Vec<ChartFile> {
    let pages = |Chart { name, pages, .. }| {
        (1..).zip(pages).map(move |(number, figure)| match number {
            1 => ChartFile { name: name.clone(), figure },
            _ => ChartFile { name: format!("{name}-{number}"), figure },
        })
    };
    topics.into_iter().flat_map(|topic| topic.charts).flat_map(pages).collect()
}
