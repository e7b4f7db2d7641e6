//! The chance of being in each state, carried forward a roll at a time.

use super::chain::{Chain, WINS};
use crate::agent::follow::CERTAIN;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::solve::prefetch;

/// The most chance that is left unaccounted for: in games still going on, and in states dropped.
const GOING_ON: f64 = 1e-10;
const DROPPED: f64 = 2e-8;
/// This share of what may still be dropped may go in one roll.
const DROPPED_IN_A_ROLL: f64 = 1.0 / 128.0;
/// Games that have not ended by then are taken to go on for ever. So are those of which less than
/// [`GOING_ON`] has ended in the last [`PATIENCE`] rolls.
const MAX_ROLLS: usize = 1_000_000;
const PATIENCE: usize = 20_000;
/// States are skipped in groups of this many while none of them has a chance.
const GROUP: usize = 64;
/// Where a step leads is fetched from memory this many steps ahead.
const AHEAD: usize = 24;

/// For each state, the chance of being there with A to roll, and with B.
struct Spread {
    chances: Vec<[f64; 2]>,
    touched: Vec<bool>,
}

impl Spread {
    fn new(states: usize) -> Self {
        Self { chances: vec![[0.0; 2]; states], touched: vec![false; states.div_ceil(GROUP)] }
    }
}

/// For each number of rolls from 1, the chance that A wins with the last of them, and that B does.
pub fn endings(chain: &Chain, monitor: &Monitor) -> Result<Vec<[f64; 2]>> {
    let (mut now, mut next) = (Spread::new(chain.states), Spread::new(chain.states));
    now.chances[chain.start][0] = 1.0;
    now.touched[chain.start / GROUP] = true;
    let (mut endings, mut dropped, mut going_on) = (Vec::new(), 0.0, 1.0);
    let (mut faint, mut earlier) = (0.0, 1.0);
    let progress = monitor.progress(1000, "thousandths of all games");
    while going_on > GOING_ON {
        let allowed = (DROPPED - dropped) * DROPPED_IN_A_ROLL;
        let (won, lost) = roll(chain, &mut now, &mut next, faint, allowed, monitor)?;
        // The limit follows what it costs, so that about as much is dropped as is allowed.
        faint = if lost < allowed / 2.0 { 2.0 * faint } else { faint / 2.0 };
        faint = f64::clamp(faint, allowed / chain.states as f64, allowed);
        (dropped, going_on) = (dropped + lost, going_on - lost - won[0] - won[1]);
        endings.push(won);
        std::mem::swap(&mut now, &mut next);
        progress.reach((1000.0 * (1.0 - going_on)) as u64);
        progress.describe(format_args!("roll {}", endings.len()));
        if endings.len() % PATIENCE == 0 {
            if earlier - going_on < GOING_ON || endings.len() >= MAX_ROLLS {
                return Err(Error::input(format!(
                    "play can go on for ever, or for very long: {:.6}% of games are unfinished \
                     after {} rolls",
                    100.0 * going_on,
                    endings.len()
                ))
                .with_fix(
                    "try other dice or exact_exit=false, or simulate it with `urlab match`",
                ));
            }
            earlier = going_on;
        }
    }
    Ok(endings)
}

/// Moves all of `now` into `next`, but for states below `faint`, up to `allowed` in all. Returns the
/// chance that each player wins with this roll, and the chance dropped.
fn roll(
    chain: &Chain,
    now: &mut Spread,
    next: &mut Spread,
    faint: f64,
    allowed: f64,
    monitor: &Monitor,
) -> Result<([f64; 2], f64)> {
    let (mut won, mut dropped) = ([0.0; 2], 0.0);
    for stretch in &chain.stretches {
        monitor.check()?;
        let (mut state, end) = (stretch.first, stretch.first + stretch.ends.len());
        while state < end {
            if !now.touched[state / GROUP] {
                state = (state / GROUP + 1) * GROUP;
                continue;
            }
            let ([a, b], at) = (std::mem::take(&mut now.chances[state]), state - stretch.first);
            state += 1;
            if a + b == 0.0 || a + b < faint && dropped + a + b <= allowed {
                dropped += a + b;
                continue;
            }
            let [a, b] = [a, b].map(|chance| chance / f64::from(CERTAIN));
            let (first, movers) =
                (at.checked_sub(1).map_or(0, |at| stretch.ends[at]), [[a, b], [b, a]]);
            let steps = first as usize..stretch.ends[at] as usize;
            for (index, step) in steps.clone().zip(&stretch.steps[steps]) {
                let later = stretch.steps.get(index + AHEAD);
                if let Some(later) = later.and_then(|later| next.chances.get(later.to as usize)) {
                    prefetch(std::slice::from_ref(later));
                }
                let into = if step.to == WINS {
                    &mut won
                } else {
                    next.touched[step.to as usize / GROUP] = true;
                    &mut next.chances[step.to as usize]
                };
                let ([a, b], share) =
                    (movers[usize::from(step.passes_turn())], f64::from(step.share()));
                *into = [into[0] + a * share, into[1] + b * share];
            }
        }
    }
    now.touched.fill(false);
    Ok((won, dropped))
}
