//! The tablet game's own statistics: counters, conversions and birds.

use super::count_sums::CountSums;
use super::measure::{Measure, Sums};
use super::observer::Observer;
use super::tally::{GameRecord, SignedHistogram, Tally};
use crate::game::tablet::{TabletState, YES_NO_DIE};
use crate::game::{Action, Game, Move, Seat};
use crate::rules::tablet::Tablet;

/// One player's counts in one game.
#[derive(Default)]
pub struct Account {
    pub rolls: u32,
    pub conversions_tried: u32,
    pub conversions_won: u32,
    pub purse_ran_dry: bool,
    pub birds: [BirdCounts; 5],
}

#[derive(Default)]
pub struct BirdCounts {
    /// The player's rolls up to the bird's first entry; 0 until then, or if that was before the start.
    pub entry_rolls: u32,
    pub rosettes: u32,
    pub prizes: i64,
    pub fines: i64,
    pub knock_offs: u32,
}

const OF_GAME: [Measure; 8] = {
    use Measure::*;
    [WinnerCounters, Pool, WinnerRicher, PursesEqual, PoolRanDry, ALead, FirstLead, LeadSpread]
};
const OF_PLAYER: [Measure; 5] = {
    use Measure::{ConversionSuccess, ConversionsTried, ConversionsWon, NetCounters, PurseRanDry};
    [NetCounters, PurseRanDry, ConversionsTried, ConversionsWon, ConversionSuccess]
};
pub const OF_BIRD: [Measure; 6] = {
    use Measure::*;
    [BirdEntryRolls, BirdKnockOffs, BirdRosettes, BirdPrizes, BirdFines, BirdNet]
};

/// The plain engine fills in a game's counts as its observer, and the kernel directly.
#[derive(Default)]
pub struct Ledger {
    /// By seat.
    pub accounts: [Account; 2],
    pub pool_ran_dry: bool,
    birds: usize,
    purses: [SignedHistogram; 2],
    games: u64,
    of_game: [CountSums; OF_GAME.len()],
    of_player: [[Sums; OF_PLAYER.len()]; 2],
    of_bird: [[[CountSums; OF_BIRD.len()]; 5]; 2],
    /// The games in which each bird entered.
    entered: [[u64; 5]; 2],
}

impl Ledger {
    pub fn of(game: &Tablet) -> Self {
        Self { birds: game.keys.birds.into(), ..Self::default() }
    }

    /// Adds a game's counts to the sums, if it finished.
    pub fn close(&mut self, game: &Tablet, record: &GameRecord) {
        let Some((winner, purses)) = record.winner.zip(record.counters) else { return };
        self.games += 1;
        let lead = |seat: Seat| i64::from(purses[seat as usize] - purses[seat.other() as usize]);
        let [
            winner_counters,
            pool,
            winner_richer,
            purses_equal,
            pool_ran_dry,
            of_a,
            of_first,
            spread,
        ] = &mut self.of_game;
        winner_counters.add(purses[winner as usize]);
        pool.add(2 * i32::from(game.keys.counters) - purses[0] - purses[1]);
        winner_richer.add(lead(winner) > 0);
        purses_equal.add(lead(winner) == 0);
        of_a.add(lead(Seat::A));
        of_first.add(lead(record.first));
        spread.add(lead(winner).pow(2));
        pool_ran_dry.add(self.pool_ran_dry);
        for seat in Seat::BOTH {
            let (counts, purse) = (&self.accounts[seat as usize], purses[seat as usize]);
            self.purses[seat as usize].add(purse);
            let [net, ran_dry, tried, won, success] = &mut self.of_player[seat as usize];
            net.add(i64::from(purse) - i64::from(game.keys.counters));
            ran_dry.add(counts.purse_ran_dry || purse <= 0);
            tried.add(counts.conversions_tried);
            won.add(counts.conversions_won);
            success.add_ratio(counts.conversions_won, counts.conversions_tried);
            for (bird, counts) in counts.birds.iter().enumerate() {
                let [entry, knock_offs, rosettes, prizes, fines, net] =
                    &mut self.of_bird[seat as usize][bird];
                entry.add(counts.entry_rolls);
                self.entered[seat as usize][bird] += u64::from(counts.entry_rolls > 0);
                rosettes.add(counts.rosettes);
                prizes.add(counts.prizes);
                fines.add(counts.fines);
                net.add(counts.prizes - counts.fines);
                knock_offs.add(counts.knock_offs);
            }
        }
    }
}

impl Observer<Tablet> for Ledger {
    fn began(&mut self, game: &Tablet, _: &TabletState) {
        self.birds = game.keys.birds.into();
        (self.accounts, self.pool_ran_dry) = Default::default();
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
        let counts = &mut self.accounts[game.mover(before) as usize];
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
        let counts = &mut self.accounts[mover as usize];
        let (is_new, of_bird) = (before.mine.entered() >> bird & 1 == 0, &mut counts.birds[bird]);
        of_bird.entry_rolls += u32::from(is_new) * counts.rolls;
        of_bird.rosettes += u32::from(moved.rosette);
        of_bird.prizes += i64::from(moved.prize);
        of_bird.fines += i64::from(moved.fine);
        counts.purse_ran_dry |=
            (moved.fine > 0) & (i32::from(moved.fine) >= game.balance(before, mover));
        self.pool_ran_dry |= (moved.prize > 0) & (after.pool_balance() <= 0);
        if moved.captures
            && let Some(bird) = before.theirs.bird_on(moved.to)
        {
            self.accounts[mover.other() as usize].birds[bird].knock_offs += 1;
        }
    }

    fn finished(&mut self, game: &Tablet, _: &TabletState, record: &GameRecord) {
        self.close(game, record);
    }

    fn drain(&mut self, tally: &mut Tally) {
        let Self { birds, games, purses, of_game, of_player, of_bird, entered, .. } =
            std::mem::take(self);
        tally.purses = purses;
        for (measure, sums) in OF_GAME.iter().zip(&of_game) {
            tally.add_measure(measure.of_game(), &sums.in_full(games, games));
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
