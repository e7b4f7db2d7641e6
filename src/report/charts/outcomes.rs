//! Who wins: the player who moves first, and one agent against another.

use super::Chart;
use super::kit::axis::Unit;
use super::kit::figure::Key;
use super::kit::rows::Mark;
use super::run::{Lane, Matchup, Names, Paging, RowChart, Run, lane, seat_names};
use crate::analysis::{Rate, SummaryRow};

pub const EVEN: f64 = 0.5;
pub const FIRST_PLAYER_AXIS: &str = "Games won by the player who moves first (%)";
pub const EXACT: &str = "exact, for perfect play";

/// The rate as counted, the luck-adjusted rate and the exact one.
type Rates = fn(&SummaryRow) -> (Rate, Rate, Option<f64>);

/// From a given position, a win rate also shows which side is ahead.
pub fn first_player_title(run: &Run) -> &'static str {
    match run.matchups.iter().any(|matchup| matchup.entry.position.is_some()) {
        true => "First player's wins from the given position",
        false => "First-player advantage",
    }
}

pub fn first_player(run: &Run) -> Chart {
    let rates: Rates = |row| (row.first_win, row.adjusted_first_win, row.exact_first_win_rate);
    let note = skill_note(&run.matchups);
    let titles = [first_player_title(run), FIRST_PLAYER_AXIS];
    rate_chart(run, "first-player", titles, &run.matchups, rates, note)
}

pub fn win_rates(run: &Run) -> Chart {
    let contests: Vec<_> = run.matchups.iter().filter(|m| !m.entry.is_self_play()).collect();
    let only_self_play = contests.is_empty();
    let matchups =
        if only_self_play { run.matchups.clone() } else { contests.into_iter().copied().collect() };
    let rates: Rates = |row| (row.a_win, row.adjusted_a_win, None);
    let note = starter_note(&matchups);
    let axis_title = format!("Games won by {} (%)", seat_names(&matchups)[0]);
    rate_chart(run, "win-rates", ["Win rates", &axis_title], &matchups, rates, note)
        .detail_if(only_self_play)
}

/// A caution for first-player rates.
pub fn skill_note(matchups: &[Matchup]) -> Option<&'static str> {
    (matchups.iter().any(|m| m.summary.has_fixed_starter() && !m.entry.is_self_play())).then_some(
        "One agent always moves first, so between unlike agents this measures skill too.",
    )
}

/// A caution for win rates.
pub fn starter_note(matchups: &[Matchup]) -> Option<&'static str> {
    (matchups.iter().any(|m| m.summary.has_fixed_starter()))
        .then_some("One agent always moves first, and these rates include what that is worth.")
}

fn rate_chart(
    run: &Run,
    name: &str,
    [title, axis_title]: [&str; 2],
    matchups: &[Matchup],
    rates: Rates,
    note: Option<&str>,
) -> Chart {
    let names = Names::of(matchups);
    let lanes = |matchup: &Matchup| -> Vec<Lane> {
        let (counted, adjusted, exact) = rates(matchup.summary);
        let adjusted = adjusted.drawn().map(|rate| lane(1, Unit::Percent, Some(rate)));
        let exact = exact
            .map(|rate| (Mark::Exact(rate), [Unit::Percent.write(rate, 1e-5), "exact".to_owned()]));
        [lane(0, Unit::Percent, counted.drawn())].into_iter().chain(adjusted).chain(exact).collect()
    };
    let rows: Vec<_> = matchups.iter().map(|matchup| names.row(matchup, lanes(matchup))).collect();

    let mut frame = run.frame_estimates(title, &names, matchups);
    let all = || matchups.iter().map(|matchup| rates(matchup.summary));
    if all().any(|rates| rates.1.rate.is_some()) {
        frame.legend.push((Key::Marker(1), "luck-adjusted".to_owned()));
    }
    if all().any(|rates| rates.2.is_some()) {
        frame.legend.push((Key::Ring, EXACT.to_owned()));
    }
    if !frame.legend.is_empty() {
        frame.legend.insert(0, (Key::Marker(0), "simulated".to_owned()));
    }
    frame.notes.push("The dark line is an even chance.".to_owned());
    frame.notes.extend(note.map(str::to_owned));
    let paging = Paging::of_matchups("summary");
    let chart = RowChart { frame, paging, axis_title, unit: Unit::Percent, reference: Some(EVEN) };
    Chart::new(name, chart.pages(&rows))
}
