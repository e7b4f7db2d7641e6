//! The measure that a report opens with, in each matchup.

use super::Chart;
use super::kit::Estimate;
use super::kit::axis::Unit;
use super::run::{Names, Paging, RowChart, Run, lane, unit};
use crate::report::words::quantity::capitalised;
use crate::stats;

/// Of more matchups than twice this, so many are drawn from each end.
const AT_EACH_END: usize = 10;

pub fn chart(run: &Run) -> Chart {
    let Some(gauge) = run.analysis.focus() else { return Chart::new("focus", Vec::new()) };
    let mut readings = run.analysis.readings(&gauge);
    let all = Vec::from_iter(readings.iter().map(|it| run.matchups[it.0 - 1]));
    let entries = Vec::from_iter(all.iter().map(|matchup| matchup.entry));
    if entries.is_empty() {
        return Chart::new("focus", Vec::new());
    }
    let (names, unit) = (Names::of(&all), unit(gauge.scale()));
    let mut frame = run.frame_estimates(&capitalised(&gauge.subject(&entries)), &names, &all);
    let shared = entries
        .iter()
        .find_map(|it| it.baseline)
        .filter(|&one| entries.iter().all(|it| it.baseline.is_none_or(|it| it == one)));
    let baseline = readings.iter().find(|it| Some(it.0) == shared).map(|it| it.1.estimate.value);
    let even = gauge.quantity().and_then(|it| it.outcome()).map(|(objective, _)| objective.even());
    frame
        .notes
        .extend(baseline.map(|_| format!("The dark line is {}.", run.manifest.baseline_name())));
    if readings.len() > 2 * AT_EACH_END {
        readings.sort_by(|a, b| b.1.estimate.value.total_cmp(&a.1.estimate.value));
        readings.drain(AT_EACH_END..readings.len() - AT_EACH_END);
        frame.notes.push(format!(
            "These are the {AT_EACH_END} highest and the {AT_EACH_END} lowest of {}.",
            all.len()
        ));
    }
    let row = |&(matchup, found): &(usize, stats::Sampled)| {
        let stats::Estimate { value, low, high } = found.estimate;
        let estimate = Estimate { value, interval: (low < high).then_some((low, high)) };
        names.row(&run.matchups[matchup - 1], vec![lane(0, unit, Some(estimate))])
    };
    let axis_title =
        &(capitalised(&gauge.heading()) + if unit == Unit::Percent { " (%)" } else { "" });
    let chart = RowChart {
        frame,
        paging: Paging::of_matchups("summary"),
        axis_title,
        unit,
        reference: baseline.or(even),
    };
    Chart::new("focus", chart.pages(&Vec::from_iter(readings.iter().map(row))))
}
