//! Reading and writing a position of the tablet game: `4,0,0,0,0/17,9,6,0,0`.

use super::Pieces;
use super::flock::{Flock, OFF, WAITING};
use super::notation::{SIDES, crowded, read_sides, read_step, write_sides};
use crate::error::{Error, Result};
use crate::rules::RuleSet;
use crate::rules::steps::Steps;
use crate::rules::tablet::{EntryOrder, Tablet};

/// How a position writes a waiting bird that has entered before, and what [`read`] makes of that.
const MARK: &str = "k";
pub const KNOCKED_OFF: u8 = u8::MAX;

/// The birds that have entered at some time, as bits: those up to the last that does not plainly wait.
pub fn entered(steps: &[u8]) -> u8 {
    steps.iter().rposition(|&step| step != WAITING).map_or(0, |last| (2 << last) - 1)
}

/// Each bird's step. The last bird to have entered is [`KNOCKED_OFF`] if it waits, and if the
/// rules go by who has ever entered. All before it have entered too, and so need no mark.
#[inline]
pub fn marked(tablet: &Tablet, flock: Flock) -> Pieces {
    let birds = tablet.birds().len();
    let entered = birds.min(flock.entered().trailing_ones() as usize);
    let matters = tablet.keys.entry_order == EntryOrder::FirstEntry;
    Pieces::new((0..birds).map(|bird| match flock.step(bird) {
        WAITING if matters && bird + 1 == entered => KNOCKED_OFF,
        step => step,
    }))
}

pub fn write(tablet: &Tablet, flocks: [Flock; 2]) -> String {
    let word = |&step: &u8| if step == KNOCKED_OFF { MARK.to_owned() } else { step.to_string() };
    let sides = flocks.map(|flock| marked(tablet, flock));
    write_sides(sides.each_ref().map(|steps| steps.iter().map(word)))
}

/// The step of each bird or [`KNOCKED_OFF`], for the mover and the opponent.
pub fn read(tablet: &Tablet, text: &str) -> Result<[Vec<u8>; 2]> {
    let birds = tablet.birds().len();
    let example =
        write_sides([[4, 0, 0, 0, 0], [9, 6, 17, 0, 0]].map(|s| s.into_iter().take(birds)));
    let step = |word: &str| match word.eq_ignore_ascii_case(MARK) {
        true => Ok(KNOCKED_OFF),
        false => read_step(word, &tablet.route, OFF),
    };
    let sides = read_sides(text, step, &example)?;
    for (steps, whose) in sides.iter().zip(SIDES) {
        if steps.len() != birds {
            return Err(Error::input(format!(
                "the {whose} has {} bird{}, but these rules give each player {birds}",
                steps.len(),
                if steps.len() == 1 { "" } else { "s" }
            ))
            .with_fix(format!(
                "give each bird's step in order, with 0 for waiting and {OFF} for off: {example}"
            )));
        }
    }
    Ok(sides)
}

/// Refuses birds that the rules do not allow.
pub fn check(tablet: &Tablet, sides: [&[u8]; 2]) -> Result<()> {
    sides.iter().zip(SIDES).try_for_each(|(steps, whose)| check_side(tablet, steps, whose))?;
    let [mine, theirs] = sides.map(|steps| steps.iter().copied().collect::<Steps>());
    match (mine & theirs & tablet.route.shared).first() {
        Some(step) => {
            Err(crowded(&tablet.route, step, "birds of both players", "move one of them"))
        }
        None => Ok(()),
    }
}

fn check_side(tablet: &Tablet, steps: &[u8], whose: &str) -> Result<()> {
    if steps.iter().all(|&step| step == OFF) {
        return Err(Error::input(format!("the {whose} has no bird left, so the game is over"))
            .with_fix("leave each side at least one bird in play"));
    }
    let room = 1 + usize::from(tablet.keys.sharing);
    for (bird, &step) in
        tablet.birds().iter().zip(steps).filter(|(_, step)| ![WAITING, OFF].contains(step))
    {
        if step < bird.entry_step {
            return Err(Error::input(format!(
                "the {whose}'s {} cannot be on step {step}: it enters on step {}",
                bird.name, bird.entry_step
            ))
            .with_fix("list the birds in their order of entry, with 0 for one that waits"));
        }
        let count = steps.iter().filter(|&&other| other == step).count();
        if count > room {
            let fix = format!("under these rules it holds {room}; move the rest");
            return Err(crowded(
                &tablet.route,
                step,
                &format!("{count} birds of the {whose}"),
                &fix,
            ));
        }
    }
    Ok(())
}
