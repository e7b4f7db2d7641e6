//! Who does better: the player who moves first, and one agent against another.

use super::Chart;
use super::kit::axis::Unit;
use super::kit::figure::Key;
use super::kit::rows::Mark;
use super::run::{Lane, Matchup, Names, Paging, RowChart, Run, lane, seat_names};
use crate::analysis::Quantity;
use crate::game::Objective;
use crate::sim::returns::Whose;

pub const EXACT: &str = "exact, for perfect play";
const FIRST_PLAYER: &str = "the player who moves first";

/// How a win rate or a lead is drawn.
#[derive(Clone, Copy)]
pub struct Outcome(pub Objective, pub Whose);

impl Outcome {
    pub fn quantity(self) -> Quantity {
        Quantity::of(self.0, self.1)
    }

    /// The name of its chart, and that of its sweep.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self(Objective::Race, Whose::A) => ["win-rates", "sweep-win-rate"],
            Self(Objective::Race, _) => ["first-player", "sweep-first-player"],
            Self(_, Whose::A) => ["leads", "sweep-lead"],
            Self(..) => ["first-lead", "sweep-first-lead"],
        }
    }

    pub fn title(self, run: &Run) -> &'static str {
        // From a given position, a result also shows which side is ahead.
        let is_given = run.matchups.iter().any(|matchup| matchup.entry.position.is_some());
        match self {
            Self(Objective::Race, Whose::A) => "Win rate",
            Self(Objective::Race, _) if is_given => "First player's wins from the given position",
            Self(Objective::Race, _) => "First-player advantage",
            Self(_, Whose::A) => "Lead in counters",
            Self(..) if is_given => "First player's lead from the given position",
            Self(..) => "First player's lead",
        }
    }

    /// `agent` is what to call A.
    pub fn axis_title(self, agent: &str) -> String {
        let who = if self.1 == Whose::A { agent } else { FIRST_PLAYER };
        match self.0 {
            Objective::Race => format!("Games won by {who} (%)"),
            Objective::Counters => format!("Mean lead of {who} (counters)"),
        }
    }

    pub fn unit(self) -> Unit {
        if self.0.is_race() { Unit::Percent } else { Unit::Number }
    }

    pub fn has(self, matchup: &Matchup) -> bool {
        self.0.is_race() || matchup.summary.a_lead.mean.is_some()
    }

    /// A caution, if one agent always moves first.
    pub fn note(self, matchups: &[Matchup]) -> Option<&'static str> {
        let mut fixed = matchups.iter().filter(|matchup| matchup.summary.has_fixed_starter());
        match self.1 {
            Whose::A => fixed.next().map(
                |_| "One agent always moves first, and these figures include what that is worth.",
            ),
            Whose::FirstPlayer => fixed.any(|matchup| !matchup.entry.is_self_play()).then_some(
                "One agent always moves first, so between unlike agents this measures skill too.",
            ),
        }
    }

    fn chart(self, run: &Run) -> Chart {
        let mut matchups: Vec<_> = run.matchups.iter().copied().filter(|m| self.has(m)).collect();
        let is_idle = self.1 == Whose::A && matchups.iter().all(|m| m.entry.is_self_play());
        matchups.retain(|m| {
            self.1 != Whose::A || is_idle && self.0.is_race() || !m.entry.is_self_play()
        });
        let (names, counted, unit) = (Names::of(&matchups), self.quantity(), self.unit());
        let lanes = |Matchup { summary, .. }: &Matchup| -> Vec<Lane> {
            let adjusted =
                summary.tested(counted.adjusted()).drawn().map(|it| lane(1, unit, Some(it)));
            let step = if self.0.is_race() { 1e-5 } else { 1e-3 };
            let exact = summary
                .solved(counted)
                .map(|it| (Mark::Exact(it), [unit.write(it, step), "exact".to_owned()]));
            [lane(0, unit, summary.tested(counted).drawn())]
                .into_iter()
                .chain(adjusted)
                .chain(exact)
                .collect()
        };
        let rows: Vec<_> =
            matchups.iter().map(|matchup| names.row(matchup, lanes(matchup))).collect();

        let mut frame = run.frame_estimates(self.title(run), &names, &matchups);
        if matchups.iter().any(|m| m.summary.tested(counted.adjusted()).mean.is_some()) {
            frame.legend.push((Key::Marker(1), "luck-adjusted".to_owned()));
        }
        if matchups.iter().any(|m| m.summary.solved(counted).is_some()) {
            frame.legend.push((Key::Ring, EXACT.to_owned()));
        }
        if !frame.legend.is_empty() {
            frame.legend.insert(0, (Key::Marker(0), "simulated".to_owned()));
        }
        frame.notes.push(match self.0 {
            Objective::Race => "The dark line is an even chance.".to_owned(),
            Objective::Counters => {
                "A lead is a player's counters at the end, less the opponent's.".to_owned()
            }
        });
        frame.notes.extend(self.note(&matchups).map(str::to_owned));
        let (paging, axis_title) =
            (Paging::of_matchups("summary"), &self.axis_title(&seat_names(&matchups)[0]));
        let chart = RowChart { frame, paging, axis_title, unit, reference: Some(self.0.even()) };
        Chart::new(self.names()[0], chart.pages(&rows))
    }
}

/// The win rate and the lead, with the one that the run asks for first.
pub fn of(run: &Run, whose: Whose) -> [Outcome; 2] {
    run.manifest.objective().and_other().map(|objective| Outcome(objective, whose))
}

pub fn charts(run: &Run, whose: Whose) -> Vec<Chart> {
    of(run, whose).map(|outcome| outcome.chart(run)).into()
}
