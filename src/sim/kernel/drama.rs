//! The vector twin of `sim/drama.rs`. It reads the events of each round once that has been played.

use super::isa::Isa;
use super::lanes::{Lanes, MAX_LANES, Mask, to_lane};
use super::roll::steps_gained;
use super::round::Event;
use super::streams::ROUND;
use crate::game::{Game, Seat};
use crate::rules::steps::Steps;
use crate::sim::drama::{DramaSums, Story, steps_to_go};
use crate::sim::tally::{GameRecord, Tally};

/// Bit 0 of every four.
const NIBBLES: u32 = 0x1111_1111;

/// What `drama` needs to know of a game's rules and start.
#[derive(Clone)]
pub struct Stage {
    on_board: Steps,
    /// The steps that the first player has to go at the start, and the second.
    to_go: [u32; 2],
    sums: DramaSums,
}

impl Stage {
    /// A is to roll at `start`.
    pub fn new<G: Game>(game: &G, start: &G::State) -> Self {
        let to_go = Seat::BOTH.map(|seat| steps_to_go(game, start, seat));
        Self { on_board: game.route().on_board(), to_go, sums: DramaSums::new(game.route()) }
    }
}

/// The drama of each lane's game. A leader is 0 for none, 1 for A and 2 for B.
pub struct Dramas<I: Isa> {
    stage: Stage,
    /// By seat.
    to_go: [Lanes<I>; 2],
    last_to_lead: Lanes<I>,
    lead_changes: Lanes<I>,
    rolls_with_choice: Lanes<I>,
    /// Landings and hits, by the bit of their step.
    of_step: [[Lanes<I>; 32]; 2],
    /// For each recent round, in a ring: two bits for the leader before each roll.
    leaders: Vec<Lanes<I>>,
    rounds: usize,
    first_rounds: [usize; MAX_LANES],
}

/// 1 where `a` has fewer steps to go, and 2 where `b` has.
#[inline(always)]
fn leader<I: Isa>([a, b]: [Lanes<I>; 2]) -> Lanes<I> {
    a.all(1).only(b.exceeds(a)) | a.all(2).only(a.exceeds(b))
}

impl<I: Isa> Dramas<I> {
    #[inline(always)]
    pub fn new(token: I::Token, stage: &Stage, max_rolls: u32) -> Self {
        let zero = Lanes::splat(token, 0);
        // Only the later half of a game is ever looked back on.
        let rounds_kept = (max_rolls as usize / 2 / ROUND + 2).next_power_of_two();
        Self {
            stage: stage.clone(),
            to_go: [zero; 2],
            last_to_lead: zero,
            lead_changes: zero,
            rolls_with_choice: zero,
            of_step: [[zero; 32]; 2],
            leaders: vec![zero; rounds_kept],
            rounds: 0,
            first_rounds: [0; MAX_LANES],
        }
    }

    #[inline(always)]
    pub fn reset_idle(&mut self, live: Mask<I>) {
        self.last_to_lead = self.last_to_lead.only(live);
        self.lead_changes = self.lead_changes.only(live);
        self.rolls_with_choice = self.rolls_with_choice.only(live);
        for counts in &mut self.of_step {
            for count in &mut counts[..I::BITS as usize] {
                *count = count.only(live);
            }
        }
    }

    #[inline(always)]
    pub fn start(&mut self, lane: usize, first: Seat) {
        self.to_go[first as usize].set(lane, self.stage.to_go[0]);
        self.to_go[first.other() as usize].set(lane, self.stage.to_go[1]);
        self.first_rounds[lane] = self.rounds;
    }

    #[inline(always)]
    pub fn follow(&mut self, events: &[Event<I>; ROUND]) {
        let (zero, on_board) = (self.lead_changes.all(0), to_lane(self.stage.on_board, I::BITS));
        let (mut leaders, mut leading) = (zero, leader(self.to_go));
        for event in events {
            leaders = leaders >> 2 | leading << (2 * (ROUND as u32 - 1));
            self.last_to_lead = leading | self.last_to_lead.only(leading.equals(0));
            let gained = steps_gained(event.from, event.to, event.moves, on_board);
            let lost = (zero - event.victim).count_ones() - event.victim_goes_to;
            let [a, b] = self.to_go;
            self.to_go = [
                a + event.b_moves.select(lost, zero - gained),
                b + event.b_moves.select(zero - gained, lost),
            ];
            leading = leader(self.to_go);
            self.lead_changes = self.lead_changes - (leading ^ self.last_to_lead).equals(3).ones();
            self.rolls_with_choice = self.rolls_with_choice - event.had_choice.ones();
        }
        let place = self.rounds & (self.leaders.len() - 1);
        (self.leaders[place], self.rounds) = (leaders, self.rounds + 1);

        // A round's count fits four bits, so one sum serves every fourth step.
        for offset in 0..4 {
            let mut sums = [zero; 2];
            for event in events {
                sums[0] = sums[0] + (event.to >> offset & NIBBLES);
                sums[1] = sums[1] + (event.victim >> offset & NIBBLES);
            }
            for (counts, sums) in self.of_step.iter_mut().zip(sums) {
                for shift in (0..I::BITS).step_by(4) {
                    let count = &mut counts[(shift + offset) as usize];
                    *count = *count + (sums >> shift & 0xf);
                }
            }
        }
    }

    #[inline(never)]
    pub fn write_up(&mut self, lane: usize, record: GameRecord) {
        let Some(winner) = record.winner else { return };
        let (loser, half_way) = (winner.other() as usize, record.rolls as usize / 2);
        let round = (self.first_rounds[lane] + half_way / ROUND) & (self.leaders.len() - 1);
        let leader = self.leaders[round].get(lane) >> (2 * (half_way % ROUND));
        let story = Story {
            lead_changes: self.lead_changes.get(lane),
            is_comeback: leader >> loser & 1 != 0,
            margin: self.to_go[loser].get(lane),
            rolls_with_choice: self.rolls_with_choice.get(lane),
        };
        self.stage.sums.add(&record, &story, |step| {
            let bit = (I::BITS - u32::from(step)) as usize % 32;
            [self.of_step[0][bit].get(lane), self.of_step[1][bit].get(lane)]
        });
    }

    pub fn drain(&mut self, tally: &mut Tally) {
        self.stage.sums.drain(tally);
    }
}
