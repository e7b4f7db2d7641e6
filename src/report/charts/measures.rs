//! Further statistics with one value for a matchup, or one for each of its agents.

use super::Chart;
use super::kit::axis::Unit;
use super::kit::figure::Key;
use super::run::{Names, Paging, RowChart, Run, lane, seat_legend};
use crate::analysis::MeasureRow;
use crate::report::words::quantity::capitalised;
use crate::sim::measure::{Judged, Kind, Measure};

const DRAMA: [Measure; 5] = {
    use Measure::{ChoiceShare, Comebacks, LeadChanges, NoMoveShare, WinnerMargin};
    [LeadChanges, Comebacks, WinnerMargin, ChoiceShare, NoMoveShare]
};

pub fn drama(run: &Run) -> Vec<Chart> {
    DRAMA.map(|measure| chart(run, measure)).into()
}

pub fn errors(run: &Run) -> Vec<Chart> {
    Judged::of(run.manifest.objective()).errors.map(|measure| chart(run, measure)).into()
}

/// How a measure's values are written, and the title of their axis.
fn scale(measure: Measure) -> (Unit, String) {
    let about = measure.about();
    let title = capitalised(about.title);
    match (measure, about.kind) {
        (Measure::LossPerDecision | Measure::LossPerGame, _) => {
            (Unit::Points, format!("{title} (percentage points)"))
        }
        (_, Kind::Rate | Kind::Share) => (Unit::Percent, format!("{title} (% {})", about.unit)),
        (_, Kind::Root) => (Unit::Number, format!("{title} (root mean square, in {})", about.unit)),
        _ if about.unit.starts_with("counters per") => (Unit::Number, format!("{title} (mean)")),
        _ if about.unit == "per game" || about.title.contains(about.unit) => {
            (Unit::Number, format!("{title} (mean per game)"))
        }
        _ => (Unit::Number, format!("{title} (mean, in {})", about.unit)),
    }
}

pub fn file_name(measure: Measure) -> String {
    measure.about().name.replace('_', "-")
}

pub fn chart(run: &Run, measure: Measure) -> Chart {
    let (matchups, values) = run.measure(measure);
    let (names, (unit, axis_title)) = (Names::of(&matchups), scale(measure));
    let mark =
        |row: &&MeasureRow| lane(row.seat.map_or(0, |seat| seat as usize), unit, row.drawn());
    let rows: Vec<_> = (matchups.iter().zip(&values))
        .map(|(matchup, rows)| names.row(matchup, rows.iter().map(mark).collect()))
        .collect();
    let mut frame = run.frame_estimates(&capitalised(measure.about().title), &names, &matchups);
    if values.iter().flatten().any(|row| row.seat.is_some()) {
        frame.legend = seat_legend(Key::Marker, &matchups);
    }
    let is_signed = measure == Measure::NetCounters;
    let (paging, reference) = (Paging::of_matchups("measures"), is_signed.then_some(0.0));
    let chart = RowChart { frame, paging, axis_title: &axis_title, unit, reference };
    Chart::new(&file_name(measure), chart.pages(&rows))
}
