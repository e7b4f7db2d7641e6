//! The charts of a run, made from its manifest and tables alone.

pub mod boards;
mod course;
mod dice;
mod differences;
pub mod exact;
mod focus;
pub mod kit;
mod lengths;
mod measures;
mod outcomes;
pub mod review;
mod run;
pub mod search;
mod sweeps;
mod tablet;
mod tournament;

use self::kit::figure::Figure;
use self::kit::picture::Picture;
use self::outcomes::Outcome;
use self::run::Run;
use crate::analysis::{Analysis, Quantity, Question};
use crate::error::Result;
use crate::sim::returns::Whose;

/// The width of a chart in CSS pixels: about that of a printed page's text.
pub const WIDTH: f64 = 760.0;
/// The width of the second drawing of a chart, which the report shows on a phone.
pub const PHONE_WIDTH: f64 = 360.0;

/// One kind of chart, on as many pages as the run needs.
pub struct Chart {
    /// Never a user's text.
    pub name: String,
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
        Self { name: name.to_owned(), pages }
    }
}

/// Every chart that the run has something to show in.
pub fn all(analysis: &Analysis) -> Vec<Chart> {
    let run = &Run::new(analysis);
    let all = [
        vec![focus::chart(run), course::chart(run)],
        differences::charts(run),
        sweeps::charts(run),
        outcomes::charts(run, Whose::FirstPlayer),
        tournament::charts(run),
        outcomes::charts(run, Whose::A),
        lengths::charts(run),
        tablet::charts(run),
        measures::drama(run),
        boards::charts(run),
        measures::errors(run),
        dice::charts(run),
    ];
    all.into_iter().flatten().filter(|chart| !chart.pages.is_empty()).collect()
}

/// The charts that a report shows: the one that answers its question, and then one for each other
/// fact of note. Each has only its first page.
pub fn shown(analysis: &Analysis) -> Vec<Chart> {
    let (manifest, mut all) = (&analysis.manifest, all(analysis));
    let [asked, other] = manifest.objective().and_other();
    // Each list has the ways to draw one fact, the best first.
    let outcome = |objective, whose| {
        let [plain, swept] = Outcome(objective, whose).names();
        let has_contest = manifest.matchups.iter().any(|entry| !entry.is_self_play());
        match whose {
            Whose::A if !has_contest => Vec::new(),
            Whose::A if objective == asked => vec![swept, "ratings", plain],
            _ => vec![swept, plain],
        }
    };
    let length = vec!["sweep-length", "lengths"];
    let mut answer = match (analysis.question(), analysis.focus().and_then(|it| it.quantity())) {
        (Question::Dice, _) => vec!["dice"],
        (Question::Baseline, _) => Vec::new(),
        (_, Some(Quantity::ROLLS)) => vec!["sweep-length"],
        (_, quantity) if !manifest.scorecard => quantity
            .and_then(Quantity::outcome)
            .map_or(Vec::new(), |(objective, whose)| outcome(objective, whose)),
        _ => Vec::new(),
    };
    answer.push("focus");
    let mut facts = vec![answer, vec!["differences"]];
    if !manifest.scorecard {
        facts.extend([
            outcome(asked, Whose::A),
            outcome(other, Whose::A),
            outcome(asked, Whose::FirstPlayer),
            length,
        ]);
        facts.extend([vec!["hits"], vec!["loss-per-game", "lead-loss-per-game"]]);
    }
    let of_dice =
        ["win-chance", "dice", "dice-outcomes", "dice-sizes", "dice-convergence", "dice-players"];
    facts.extend(of_dice.map(|name| vec![name]));
    let mut shown = Vec::<Chart>::new();
    for ways in facts {
        let is_told = shown.iter().any(|chart| ways.contains(&&*chart.name));
        // A first page of many is no summary of them.
        let find = |name: &&str| {
            all.iter().position(|it| it.name == *name && (it.pages.len() == 1 || ways.len() == 1))
        };
        shown.extend(ways.iter().find_map(find).filter(|_| !is_told).map(|at| all.swap_remove(at)));
    }
    shown.iter_mut().for_each(|chart| chart.pages.truncate(1));
    shown
}

/// One page of a chart.
pub struct ChartFile {
    /// The name of its file, without an extension.
    pub name: String,
    /// The name that all pages of its chart share.
    pub chart: String,
    pub(crate) figure: Figure,
    /// In CSS pixels.
    pub(crate) width: f64,
}

impl ChartFile {
    pub(crate) fn picture(&self) -> Picture {
        self.figure.draw(self.width)
    }

    /// The content of its SVG file.
    pub fn svg(&self) -> Result<String> {
        self.picture().svg()
    }
}

pub fn files(charts: Vec<Chart>) -> Vec<ChartFile> {
    let pages = |Chart { name: chart, pages }| {
        (1..).zip(pages).map(move |(number, figure)| {
            let name = if number == 1 { chart.clone() } else { format!("{chart}-{number}") };
            ChartFile { name, chart: chart.clone(), figure, width: WIDTH }
        })
    };
    charts.into_iter().flat_map(pages).collect()
}
