//! One player's best move for each throw, in every position of a block.

use fearless_simd::{i32x8, prelude::*};

use super::index::Family;
use super::moves::{Exit, Taker};
use super::work::{Cell, Known, Work};
use crate::solve::prefetch;

/// Rows are read through a window of this many cells, which saves checking each index. As many
/// must follow the last row.
pub const WINDOW: usize = 256;
/// The numbers in a vector.
pub const RUN: usize = 8;
/// The value of the best move where there is none.
pub const NO_MOVE: i32 = i32::MIN;
/// The cells of a block that are asked for ahead. The processor fetches the rest by itself.
const FETCHED: usize = 256;

/// The same for the other player.
#[inline(always)]
pub fn flipped<const N: usize>(cell: Cell<N>) -> Cell<N> {
    std::array::from_fn(|at| cell[N - 1 - at].wrapping_neg())
}

/// A move that keeps its shape, and so leads to another row of the same block.
#[derive(Clone, Copy)]
pub struct InnerMove {
    pub from: u16,
    pub to: u16,
    pub throw: u8,
    pub rolls_again: bool,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
struct Run([i32; RUN]);

/// Cells that are aligned for vectors.
#[derive(Default)]
pub struct Cells(Vec<Run>);

impl Cells {
    /// Makes room for a whole number of runs. What they hold is left over from earlier use.
    #[inline(always)]
    pub fn room<const N: usize>(&mut self, cells: usize) -> &mut [Cell<N>] {
        let runs = cells * N / RUN;
        self.0.resize(self.0.len().max(runs), Run([0; RUN]));
        bytemuck::cast_slice_mut(&mut self.0[..runs]).as_chunks_mut().0
    }
}

/// A player's best moves: for each throw a plane, with a row for each own side.
pub struct Best<'a, const N: usize> {
    pub cells: &'a [Cell<N>],
    pub rows: usize,
    pub columns: usize,
    /// The cells from one row to the next.
    pub pitch: usize,
    /// In the order of rows.
    pub inner: &'a [InnerMove],
}

/// One worker's room for a player's [`Best`].
#[derive(Default)]
pub struct Chooser {
    cells: Cells,
    inner: Vec<InnerMove>,
    columns: Vec<u32>,
    prices: Prices,
}

/// What the counters of a block's moves are worth.
#[derive(Default)]
struct Prices {
    /// 0 in a race.
    per_counter: i32,
    /// For each row, the throws that pay no fine, as bits. Empty if all pay.
    excused: Vec<u8>,
}

impl Prices {
    #[inline(always)]
    fn of(&self, taker: &Taker, throw: u8) -> i32 {
        let excused = self.excused.get(usize::from(taker.from)).map_or(0, |it| it >> throw & 1);
        self.per_counter * i32::from(taker.gains[usize::from(excused)])
    }
}

/// The block that an exit leads to.
#[derive(Clone, Copy)]
enum Source<'a, const N: usize> {
    /// With the value of the end against each column.
    Won(&'a [i32]),
    Stored(&'a [[u8; 4]]),
    Known(&'a [Cell<N>]),
}

/// An exit that the opponent's shape allows.
#[derive(Clone, Copy)]
struct Read<'a, const N: usize> {
    exit: &'a Exit,
    source: Source<'a, N>,
    /// The sides of the player's new shape, and of the opponent's.
    size: [usize; 2],
    /// The opponent's ranks after a capture.
    captured: Option<&'a [u32]>,
    rolls_again: bool,
}

impl Chooser {
    /// The best moves of `player`, when the players have these `shapes`.
    #[inline(never)]
    pub fn choose<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        work: &Work,
        known: &Known<N>,
        player: usize,
        shapes: [usize; 2],
    ) -> Best<'_, N> {
        simd.vectorize(
            #[inline(always)]
            move || self.choose_inlined(simd, work, known, player, shapes),
        )
    }

    #[inline(always)]
    fn choose_inlined<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        work: &Work,
        known: &Known<N>,
        player: usize,
        shapes: [usize; 2],
    ) -> Best<'_, N> {
        let (mine, theirs) = (shapes[player], shapes[1 - player]);
        let Family { shape: opponent, sides } = &work.families[1 - player][theirs];
        let (rows, columns) = (work.families[player][mine].sides.len(), sides.len());
        let pitch = columns.next_multiple_of(RUN / N);
        let cells = self.cells.room::<N>(work.turn.throws() * rows * pitch);
        self.inner.clear();
        let payments = work.index.payments;
        let excuses = payments.is_some_and(|payments| payments.only_forced_fines);
        self.prices.per_counter = payments.map_or(0, |payments| payments.per_counter);
        self.prices.excused.clear();
        self.prices.excused.resize(if excuses { rows } else { 0 }, 0);

        let exits = &work.moves[player][mine].exits;
        let mut reads = Vec::with_capacity(exits.len());
        for exit in exits {
            let path = exit.path;
            let guarded = |step: u8| opponent.guards >> step & 1 != 0;
            if guarded(path.to) || path.hops && !guarded(path.to - 1) {
                continue;
            }
            if excuses && !path.passes_rosette {
                for taker in &exit.takers {
                    self.prices.excused[usize::from(taker.from)] |= 1 << path.throw;
                }
            }
            if exit.target == Some((work.in_play[player], mine as u16)) {
                let (throw, rolls_again) = (path.throw, path.rolls_again);
                let inner =
                    |&Taker { from, to, .. }: &Taker| InnerMove { from, to, throw, rolls_again };
                self.inner.extend(exit.takers.iter().map(inner));
                continue;
            }
            reads.push(follow(work, known, player, theirs, exit));
        }
        let mut cleared = 0;
        for (at, read) in reads.iter().enumerate() {
            // The next block is fetched from memory while this one is read.
            reads.get(at + 1).inspect(|next| next.prefetch());
            let size = [rows, columns, pitch];
            read.raise(simd, cells, size, &mut cleared, &mut self.columns, &self.prices);
        }
        cells[cleared..].fill([NO_MOVE; N]);
        self.inner.sort_unstable_by_key(|inner| inner.from);
        Best { cells, rows, columns, pitch, inner: &self.inner }
    }
}

#[inline(always)]
fn follow<'a, const N: usize>(
    work: &'a Work,
    known: &'a Known<N>,
    player: usize,
    theirs: usize,
    exit: &'a Exit,
) -> Read<'a, N> {
    let Some((in_play, mine)) = exit.target else {
        return Read {
            exit,
            source: Source::Won(&work.moves[1 - player][theirs].beaten),
            size: [0; 2],
            captured: None,
            rolls_again: false,
        };
    };
    let (mine, family) = (usize::from(mine), &work.index.families(in_play)[usize::from(mine)]);
    let capture = work.moves[1 - player][theirs].capture(exit.path.to, family.shape.meets & 2 != 0);
    let theirs = capture.map_or(theirs, |capture| capture.shape.into());
    let rolls_again = exit.path.rolls_again || capture.is_some() && work.capture_rolls_again;
    let size = [family.sides.len(), work.families[1 - player][theirs].sides.len()];
    let source = if in_play == work.in_play[player] {
        let shapes = if player == 0 { [mine, theirs] } else { [theirs, mine] };
        Source::Known(known.block(work, shapes, if rolls_again { 1 - player } else { player }))
    } else {
        Source::Stored(work.stored(player, [mine, theirs], rolls_again))
    };
    Read { exit, source, size, captured: capture.map(|capture| &capture.ranks[..]), rolls_again }
}

impl<const N: usize> Read<'_, N> {
    #[inline(always)]
    fn prefetch(&self) {
        let cells = (self.size[0] * self.size[1]).min(FETCHED);
        match self.source {
            Source::Won(_) => {}
            Source::Stored(block) => prefetch(&block[..cells]),
            Source::Known(block) => prefetch(&block[..cells]),
        }
    }

    /// Raises the best values of the exit's throw to those that it leads to. Planes are cleared as
    /// they are reached, while they stay in the processor's cache.
    #[inline(always)]
    fn raise<S: Simd>(
        self,
        simd: S,
        cells: &mut [Cell<N>],
        [rows, columns, pitch]: [usize; 3],
        cleared: &mut usize,
        offsets: &mut Vec<u32>,
        prices: &Prices,
    ) {
        let plane = usize::from(self.exit.path.throw) * rows * pitch;
        cells[*cleared..plane + rows * pitch].fill([NO_MOVE; N]);
        *cleared = plane + rows * pitch;
        let (best, [height, width]) = (&mut cells[plane..], self.size);
        let takers = self.exit.takers.iter().map(
            #[inline(always)]
            |it| (usize::from(it.from), usize::from(it.to), prices.of(it, self.exit.path.throw)),
        );

        // A player who rolls again is the mover of the block, whose sides are its columns.
        let (row_step, column_step) = if self.rolls_again { (1, height) } else { (width, 1) };
        let straight = self.captured.is_none() && !self.rolls_again;
        if !straight || N > 1 && matches!(self.source, Source::Stored(_)) {
            offsets.clear();
            match self.captured {
                Some(ranks) => offsets.extend(ranks.iter().map(|rank| rank * column_step as u32)),
                None => offsets.extend((0..columns).map(|rank| (rank * column_step) as u32)),
            }
            offsets.resize(pitch, 0);
        }
        let rows = takers.clone();
        let rows =
            rows.map(|(from, to, gain)| (from * pitch..(from + 1) * pitch, to * row_step, gain));
        match self.source {
            Source::Won(ends) => {
                for (row, _, gain) in rows {
                    for (best, end) in best[row].iter_mut().zip(ends.iter().cycle()) {
                        *best = best.map(|best| best.max(end + gain));
                    }
                }
            }
            Source::Known(block) if straight => {
                let (best, block) = (runs_mut(best), block.as_flattened());
                match pitch * N / RUN {
                    1 => raise_rows(simd, best, (block, width * N), takers, 1),
                    2 => raise_rows(simd, best, (block, width * N), takers, 2),
                    3 => raise_rows(simd, best, (block, width * N), takers, 3),
                    4 => raise_rows(simd, best, (block, width * N), takers, 4),
                    runs => raise_rows(simd, best, (block, width * N), takers, runs),
                }
            }
            Source::Known(block) if self.rolls_again => {
                for (row, start, gain) in rows {
                    gather(simd, &mut best[row], offsets, gain, |at| flipped(block[start + at]));
                }
            }
            Source::Known(block) if width <= WINDOW => {
                for (row, start, gain) in rows {
                    let window = &block[start..][..WINDOW];
                    gather(simd, &mut best[row], offsets, gain, |at| window[at % WINDOW]);
                }
            }
            Source::Known(block) => {
                for (row, start, gain) in rows {
                    gather(simd, &mut best[row], offsets, gain, |at| block[start + at]);
                }
            }
            Source::Stored(block) if straight && N == 1 => {
                for (row, start, gain) in rows {
                    let values = &block[start..block.len().min(start + pitch)];
                    let (whole, rest) = values.as_chunks::<RUN>();
                    let best = runs_mut(&mut best[row]);
                    for (best, values) in best.iter_mut().zip(whole) {
                        raise(simd, best, values.map(i32::from_le_bytes), gain);
                    }
                    // The file may end within a run.
                    for (best, value) in best[whole.len()..].iter_mut().flatten().zip(rest) {
                        *best = i32::from_le_bytes(*value).wrapping_add(gain).max(*best);
                    }
                }
            }
            Source::Stored(block) => {
                let sign = if self.rolls_again { -1 } else { 1 };
                for (row, start, gain) in rows {
                    let cell = |at: usize| [sign * i32::from_le_bytes(block[start + at]); N];
                    gather(simd, &mut best[row], offsets, gain, cell);
                }
            }
        }
    }
}

#[inline(always)]
pub fn runs_mut<const N: usize>(cells: &mut [Cell<N>]) -> &mut [[i32; RUN]] {
    cells.as_flattened_mut().as_chunks_mut().0
}

#[inline(always)]
fn raise<S: Simd>(simd: S, best: &mut [i32; RUN], to: [i32; RUN], gain: i32) {
    i32x8::load_array_ref(simd, best).max(i32x8::load_array(simd, to) + gain).store_array(best);
}

/// Raises rows of `runs` to those that their ranks lead to, in a block of this `width`. The loop is
/// unrolled where `runs` is a constant.
#[inline(always)]
fn raise_rows<S: Simd>(
    simd: S,
    best: &mut [[i32; RUN]],
    (block, width): (&[i32], usize),
    takers: impl Iterator<Item = (usize, usize, i32)>,
    runs: usize,
) {
    for (from, to, gain) in takers {
        let row = block[to * width..][..runs * RUN].as_chunks().0;
        for (best, row) in best[from * runs..][..runs].iter_mut().zip(row) {
            raise(simd, best, *row, gain);
        }
    }
}

/// Raises each of `best` to the cell at its offset, plus `gain`.
#[inline(always)]
fn gather<S: Simd, const N: usize>(
    simd: S,
    best: &mut [Cell<N>],
    offsets: &[u32],
    gain: i32,
    cell: impl Fn(usize) -> Cell<N>,
) {
    for (best, offsets) in runs_mut(best).iter_mut().zip(offsets.chunks_exact(RUN / N)) {
        let mut row = [0; RUN];
        for (into, &offset) in row.as_chunks_mut().0.iter_mut().zip(offsets) {
            *into = cell(offset as usize);
        }
        raise(simd, best, row, gain);
    }
}
