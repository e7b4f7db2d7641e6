//! What makes a good game: leads, comebacks, margins, choices, and where things happen.

use super::measure::{Measure, Sums};
use super::observer::Observer;
use super::tally::{GameRecord, Tally};
use crate::game::{Action, Game, Move, Node, Seat};
use crate::rules::steps::Steps;

const OF_GAME: [Measure; 5] = {
    use Measure::{ChoiceShare, Comebacks, LeadChanges, NoMoveShare, WinnerMargin};
    [LeadChanges, Comebacks, WinnerMargin, ChoiceShare, NoMoveShare]
};
const OF_SQUARE: [Measure; 2] = [Measure::Landings, Measure::Hits];

/// Landings and hits on one square, by the first step that a piece's owner has there.
#[derive(Clone, Default)]
struct SquareCounts {
    in_game: [u32; 2],
    sums: [Sums; 2],
}

#[derive(Default)]
pub struct Drama {
    /// Who led before each roll of this game. The leader has the fewer steps left to go.
    leaders: Vec<Option<Seat>>,
    leader: Option<Seat>,
    last_to_lead: Option<Seat>,
    lead_changes: u32,
    rolls_with_choice: u32,
    this_roll_had_choice: bool,
    of_game: [Sums; OF_GAME.len()],
    /// `None` for a step on a square that an earlier step has visited.
    squares: Vec<Option<SquareCounts>>,
}

fn steps_to_go<G: Game>(game: &G, state: &G::State, seat: Seat) -> u32 {
    game.pieces(state, seat).iter().map(|&step| u32::from(game.off_step() - step)).sum()
}

impl Drama {
    pub fn new(game: &impl Game) -> Self {
        let is_first = |step| game.route().own_steps(step).first() == Some(step);
        let squares = (0..game.off_step()).map(|step| is_first(step).then(SquareCounts::default));
        Self { squares: squares.collect(), ..Self::default() }
    }

    /// Counts a landing (0) or a hit (1) on the square that has these steps, if it has any.
    fn count(&mut self, what: usize, steps: Steps) {
        if let Some(Some(square)) = steps.first().map(|step| &mut self.squares[usize::from(step)]) {
            square.in_game[what] += 1;
        }
    }
}

impl<G: Game> Observer<G> for Drama {
    fn began(&mut self, _: &G, _: &G::State) {
        self.leaders.clear();
        (self.leader, self.last_to_lead, self.lead_changes, self.rolls_with_choice) =
            Default::default();
        self.squares.iter_mut().flatten().for_each(|square| square.in_game = [0; 2]);
    }

    fn threw(&mut self, game: &G, _: &G::State, die: usize, _: u8, after: &G::State) {
        if die == 0 {
            self.leaders.push(self.leader);
            self.this_roll_had_choice = false;
        }
        if !self.this_roll_had_choice
            && game.node(after) == Node::Decision
            && game.actions(after).len() > 1
        {
            self.this_roll_had_choice = true;
            self.rolls_with_choice += 1;
        }
    }

    fn acted(&mut self, game: &G, _: &G::State, _: Action, moved: Option<Move>, after: &G::State) {
        let Some(moved) = moved else { return };
        self.count(0, game.route().own_steps(moved.to));
        if moved.captures {
            self.count(1, game.route().opposing_steps(moved.to));
        }
        let [a, b] = Seat::BOTH.map(|seat| steps_to_go(game, after, seat));
        self.leader = (a != b).then_some(if a < b { Seat::A } else { Seat::B });
        if let Some(leader) = self.leader {
            self.lead_changes +=
                u32::from(self.last_to_lead.replace(leader) == Some(leader.other()));
        }
    }

    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {
        let loser = game.mover(end).other();
        let [lead_changes, comebacks, margin, choice_share, no_move_share] = &mut self.of_game;
        lead_changes.add(self.lead_changes);
        comebacks.add(self.leaders[self.leaders.len() / 2] == Some(loser));
        margin.add(steps_to_go(game, end, loser));
        choice_share.add_ratio(self.rolls_with_choice, record.rolls);
        no_move_share.add_ratio(record.rolls - record.moves, record.rolls);
        for square in self.squares.iter_mut().flatten() {
            square.sums.iter_mut().zip(square.in_game).for_each(|(sums, count)| sums.add(count));
        }
    }

    fn drain(&mut self, tally: &mut Tally) {
        for (measure, sums) in OF_GAME.iter().zip(std::mem::take(&mut self.of_game)) {
            tally.add_measure(measure.of_game(), &sums);
        }
        for (step, square) in self.squares.iter_mut().enumerate() {
            for (measure, sums) in OF_SQUARE.iter().zip(square.iter_mut().flat_map(|s| &mut s.sums))
            {
                tally.add_measure(measure.of_game().item(step), &std::mem::take(sums));
            }
        }
    }
}
