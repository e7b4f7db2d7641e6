//! The tablet game's own statistics: counters, conversions and birds.

use super::measure::{Measure, Sums};
use super::observer::Observer;
use super::tally::{GameRecord, Histogram, Tally};
use crate::game::tablet::{TabletState, YES_NO_DIE};
use crate::game::{Action, Game, Internals, Move, Seat};
use crate::rules::tablet::Tablet;

/// One player's counts in the game being played.
#[derive(Default)]
struct Counts {
    rolls: u32,
    conversions_tried: u32,
    conversions_won: u32,
    purse_ran_dry: bool,
    /// The player's rolls up to each bird's first entry; 0 until then.
    entry_rolls: [u32; 5],
    rosettes: [u32; 5],
    fines: [u64; 5],
    knock_offs: [u32; 5],
}

const OF_GAME: [Measure; 5] = {
    use Measure::{Pool, PoolRanDry, PursesEqual, WinnerCounters, WinnerRicher};
    [WinnerCounters, Pool, WinnerRicher, PursesEqual, PoolRanDry]
};
const OF_PLAYER: [Measure; 5] = {
    use Measure::{ConversionSuccess, ConversionsTried, ConversionsWon, NetCounters, PurseRanDry};
    [NetCounters, PurseRanDry, ConversionsTried, ConversionsWon, ConversionSuccess]
};
const OF_BIRD: [Measure; 4] =
    [Measure::BirdEntryRolls, Measure::BirdRosettes, Measure::BirdFines, Measure::BirdKnockOffs];

/// The part of [`Sums`] that a bird's count needs. Birds have forty measures,
/// and the full sums would be a twentieth of a game's cost.
#[derive(Clone, Copy, Default)]
struct BirdSums {
    x: u128,
    xx: u128,
}

impl BirdSums {
    #[inline(always)]
    fn add(&mut self, x: impl Into<u64>) {
        let x = u128::from(x.into());
        (self.x, self.xx) = (self.x + x, self.xx + x * x);
    }

    /// `counted` of the `games` have a `y` of 1; the others have an `x` of 0.
    fn in_full(self, games: u64, counted: u64) -> Sums {
        let (x, y) = (self.x as i128, counted.into());
        Sums { games, x, y, xx: self.xx as i128, xy: x, yy: y }
    }
}

#[derive(Default)]
pub struct Ledger {
    counts: [Counts; 2],
    birds: usize,
    pool_ran_dry: bool,
    purses: [Histogram; 2],
    of_game: [Sums; OF_GAME.len()],
    of_player: [[Sums; OF_PLAYER.len()]; 2],
    of_bird: [[[BirdSums; OF_BIRD.len()]; 5]; 2],
    /// The games in which each bird entered.
    entered: [[u64; 5]; 2],
}

impl Observer<Tablet> for Ledger {
    fn began(&mut self, game: &Tablet, _: &TabletState) {
        self.birds = game.keys.birds.into();
        (self.counts, self.pool_ran_dry) = Default::default();
    }

    #[inline(always)]
    fn threw(
        &mut self,
        game: &Tablet,
        before: &TabletState,
        die: usize,
        value: u8,
        _: &TabletState,
    ) {
        let counts = &mut self.counts[game.mover(before) as usize];
        if die == YES_NO_DIE {
            counts.conversions_tried += 1;
            counts.conversions_won += u32::from(value);
        } else {
            counts.rolls += 1;
        }
    }

    #[inline(always)]
    fn acted(
        &mut self,
        game: &Tablet,
        before: &TabletState,
        action: Action,
        moved: Option<Move>,
        after: &TabletState,
    ) {
        let Some(moved) = moved else { return };
        let (mover, bird) = (game.mover(before), action.index());
        let counts = &mut self.counts[mover as usize];
        counts.entry_rolls[bird] +=
            u32::from(game.entered(before, mover) >> bird & 1 == 0) * counts.rolls;
        counts.rosettes[bird] += u32::from(moved.rosette);
        counts.fines[bird] += u64::from(moved.fine);
        counts.purse_ran_dry |= (moved.fine > 0) & (moved.fine == game.counters(before, mover));
        self.pool_ran_dry |= (moved.prize > 0) & (after.pool() == 0);
        if moved.captures
            && let Some(bird) = before.theirs.bird_on(moved.to)
        {
            self.counts[mover.other() as usize].knock_offs[bird] += 1;
        }
    }

    fn finished(&mut self, game: &Tablet, end: &TabletState, _: &GameRecord) {
        let winner = game.mover(end);
        let [winners, losers] = [winner, winner.other()].map(|seat| game.counters(end, seat));
        let [winner_counters, pool, winner_richer, purses_equal, pool_ran_dry] = &mut self.of_game;
        winner_counters.add(winners);
        pool.add(end.pool());
        winner_richer.add(winners > losers);
        purses_equal.add(winners == losers);
        pool_ran_dry.add(self.pool_ran_dry);
        for seat in Seat::BOTH {
            let (counts, purse) = (&self.counts[seat as usize], game.counters(end, seat));
            self.purses[seat as usize].add(purse.into(), 1);
            let [net, ran_dry, tried, won, success] = &mut self.of_player[seat as usize];
            net.add(i64::from(purse) - i64::from(game.keys.counters));
            ran_dry.add(counts.purse_ran_dry || purse == 0);
            tried.add(counts.conversions_tried);
            won.add(counts.conversions_won);
            success.add_ratio(counts.conversions_won, counts.conversions_tried);
            for (bird, [entry, rosettes, fines, knock_offs]) in
                self.of_bird[seat as usize].iter_mut().enumerate()
            {
                entry.add(counts.entry_rolls[bird]);
                self.entered[seat as usize][bird] += u64::from(counts.entry_rolls[bird] > 0);
                rosettes.add(counts.rosettes[bird]);
                fines.add(counts.fines[bird]);
                knock_offs.add(counts.knock_offs[bird]);
            }
        }
    }

    fn drain(&mut self, tally: &mut Tally) {
        let Self { birds, purses, of_game, of_player, of_bird, entered, .. } = std::mem::take(self);
        let games = of_game[0].games;
        tally.purses = purses;
        for (measure, sums) in OF_GAME.iter().zip(&of_game) {
            tally.add_measure(measure.of_game(), sums);
        }
        for seat in Seat::BOTH {
            for (measure, sums) in OF_PLAYER.iter().zip(&of_player[seat as usize]) {
                tally.add_measure(measure.of(seat), sums);
            }
            for (bird, all) in of_bird[seat as usize].iter().enumerate().take(birds) {
                for (measure, sums) in OF_BIRD.iter().zip(all) {
                    let counted = if *measure == Measure::BirdEntryRolls {
                        entered[seat as usize][bird]
                    } else {
                        games
                    };
                    tally.add_measure(measure.of(seat).item(bird), &sums.in_full(games, counted));
                }
            }
        }
    }
}
