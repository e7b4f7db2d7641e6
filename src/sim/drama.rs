//! What makes a good game: leads, comebacks, margins, choices, and where things happen.

use super::count_sums::CountSums;
use super::measure::{Measure, Sums};
use super::observer::Observer;
use super::tally::{GameRecord, Tally};
use crate::game::{Action, Game, Move, Node, Seat};
use crate::rules::route::Route;
use crate::rules::steps::Steps;

const OF_GAME: [Measure; 5] = {
    use Measure::{ChoiceShare, Comebacks, LeadChanges, NoMoveShare, WinnerMargin};
    [LeadChanges, Comebacks, WinnerMargin, ChoiceShare, NoMoveShare]
};
const OF_SQUARE: [Measure; 2] = [Measure::Landings, Measure::Hits];

/// How a finished game went.
pub struct Story {
    pub lead_changes: u32,
    /// The loser led half way through the rolls.
    pub is_comeback: bool,
    /// The steps that the loser had left to go.
    pub margin: u32,
    pub rolls_with_choice: u32,
}

/// The drama of many games, from either engine.
#[derive(Clone)]
pub struct DramaSums {
    of_game: [Sums; OF_GAME.len()],
    /// For each square, its owner's steps on it.
    of_square: Vec<(Steps, [CountSums; OF_SQUARE.len()])>,
}

impl DramaSums {
    pub fn new(route: &Route) -> Self {
        let firsts = (1..route.off()).filter(|&step| route.own_steps(step).first() == Some(step));
        let of_square = firsts.map(|step| (route.own_steps(step), Default::default())).collect();
        Self { of_game: Default::default(), of_square }
    }

    /// Adds a game. `of_step` gives the landings and hits on a step of the piece's own route.
    #[inline(always)]
    pub fn add(&mut self, record: &GameRecord, story: &Story, of_step: impl Fn(u8) -> [u32; 2]) {
        let [lead_changes, comebacks, margin, choice_share, no_move_share] = &mut self.of_game;
        lead_changes.add(story.lead_changes);
        comebacks.add(story.is_comeback);
        margin.add(story.margin);
        choice_share.add_ratio(story.rolls_with_choice, record.rolls);
        no_move_share.add_ratio(record.rolls - record.moves, record.rolls);
        for (steps, [landings, hits]) in &mut self.of_square {
            let counts = steps.iter().map(&of_step).fold([0; 2], |[a, b], [c, d]| [a + c, b + d]);
            landings.add(counts[0]);
            hits.add(counts[1]);
        }
    }

    /// Moves the sums into a tally, which knows a square by the first step on it.
    pub fn drain(&mut self, tally: &mut Tally) {
        let games = self.of_game[0].games;
        for (measure, sums) in OF_GAME.iter().zip(std::mem::take(&mut self.of_game)) {
            tally.add_measure(measure.of_game(), &sums);
        }
        for (steps, all) in &mut self.of_square {
            let step = steps.first().map_or(0, usize::from);
            for (measure, sums) in OF_SQUARE.iter().zip(std::mem::take(all)) {
                tally.add_measure(measure.of_game().item(step), &sums.in_full(games, games));
            }
        }
    }
}

/// The plain engine's observer.
pub struct Drama {
    /// Who led before each roll of this game. The leader has the fewer steps left to go.
    leaders: Vec<Option<Seat>>,
    leader: Option<Seat>,
    last_to_lead: Option<Seat>,
    lead_changes: u32,
    rolls_with_choice: u32,
    this_roll_had_choice: bool,
    /// This game's landings and hits, by step.
    of_step: Vec<[u32; 2]>,
    sums: DramaSums,
}

pub fn steps_to_go<G: Game>(game: &G, state: &G::State, seat: Seat) -> u32 {
    game.pieces(state, seat).iter().map(|&step| u32::from(game.off_step() - step)).sum()
}

impl Drama {
    pub fn new(game: &impl Game) -> Self {
        Self {
            leaders: Vec::new(),
            leader: None,
            last_to_lead: None,
            lead_changes: 0,
            rolls_with_choice: 0,
            this_roll_had_choice: false,
            of_step: vec![[0; 2]; usize::from(game.off_step()) + 1],
            sums: DramaSums::new(game.route()),
        }
    }

    fn follow_lead<G: Game>(&mut self, game: &G, state: &G::State) {
        let [a, b] = Seat::BOTH.map(|seat| steps_to_go(game, state, seat));
        self.leader = (a != b).then_some(if a < b { Seat::A } else { Seat::B });
        if let Some(leader) = self.leader {
            self.lead_changes +=
                u32::from(self.last_to_lead.replace(leader) == Some(leader.other()));
        }
    }
}

impl<G: Game> Observer<G> for Drama {
    fn began(&mut self, game: &G, start: &G::State) {
        self.leaders.clear();
        (self.last_to_lead, self.lead_changes, self.rolls_with_choice) = Default::default();
        self.of_step.fill([0; 2]);
        self.follow_lead(game, start);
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
        self.of_step[usize::from(moved.to)][0] += 1;
        if moved.captures
            && let Some(step) = game.route().opposing_steps(moved.to).first()
        {
            self.of_step[usize::from(step)][1] += 1;
        }
        self.follow_lead(game, after);
    }

    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {
        let loser = game.mover(end).other();
        let story = Story {
            lead_changes: self.lead_changes,
            is_comeback: self.leaders[self.leaders.len() / 2] == Some(loser),
            margin: steps_to_go(game, end, loser),
            rolls_with_choice: self.rolls_with_choice,
        };
        self.sums.add(record, &story, |step| self.of_step[usize::from(step)]);
    }

    fn drain(&mut self, tally: &mut Tally) {
        self.sums.drain(tally);
    }
}
