//! The game logs of github.com/rossjrw/rossjrw: a JSON list with an entry for each roll.

use serde::Deserialize;
use serde_json::Value;

use super::{FORMATS, Reader, at, from_json};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::review::record::{Entry, Play, Record, Shift, title};

/// The logs hold no settings: every game there is played by these.
const RULES: &str = "finkel:hop=true";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `action` and `team`")]
struct Logged {
    action: Kind,
    team: Team,
    roll: Option<u8>,
    from_position: Option<u8>,
    to_position: Option<u8>,
    events: Option<Events>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    New,
    Move,
    Pass,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
enum Team {
    #[serde(rename = "w")]
    White,
    #[serde(rename = "b")]
    Black,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Events {
    capture_happened: Option<bool>,
    game_won: Option<bool>,
}

impl Logged {
    /// The roll and its move. `mended` is told of the faults that the oldest logs have.
    fn play(&self, mended: impl Fn(&str)) -> Result<(Option<u8>, Play)> {
        let captures = self.events.unwrap_or_default().capture_happened;
        let moved = |from, to| Play::Move(Shift { from, to, bird: None, captures });
        match (&self.action, self.roll, self.from_position, self.to_position) {
            (Kind::Move, Some(5), Some(4), Some(9)) => {
                mended("a roll of 5 from step 4 to 9 is read as a 4 that hops");
                Ok((Some(4), moved(4, 9)))
            }
            (Kind::Move, Some(_), Some(from), Some(to)) => Ok((self.roll, moved(from, to))),
            (Kind::Pass, roll, ..) => {
                if roll.is_none() {
                    mended("a pass has no roll, so it is missing from the counts of each roll");
                }
                Ok((roll, Play::Pass))
            }
            _ => Err(Error::input("a move lacks `roll`, `fromPosition` or `toPosition`")
                .with_fix("fill in what is missing")),
        }
    }
}

pub(super) fn read(reader: &mut Reader, number: usize, log: &[Value]) -> Result<Record> {
    let title = title(reader.source, number);
    let place = |index: usize| format!("entry {}", index + 1);
    let parse = |(index, entry)| from_json(entry).map_err(at(&title, &place(index)));
    let log: Vec<Logged> = log.iter().enumerate().map(parse).collect::<Result<_>>()?;
    let Some(first) = log.first().filter(|first| first.action == Kind::New) else {
        let cause = format!("{title} does not begin with the action `new`");
        return Err(Error::input(cause).with_fix(FORMATS));
    };
    let (mut entries, mut winner) = (Vec::new(), None);
    for (index, logged) in log.iter().enumerate().skip(1) {
        let place = place(index);
        let mended = |how: &str| reader.monitor.warn(format_args!("{title}, {place}: {how}"));
        let (roll, play) = logged.play(mended).map_err(at(&title, &place))?;
        let player = if logged.team == first.team { Seat::A } else { Seat::B };
        winner = (logged.events.unwrap_or_default().game_won == Some(true)).then_some(player);
        entries.push(Entry { place, player, roll, conversion: None, play });
    }
    let names = if first.team == Team::White { ["white", "black"] } else { ["black", "white"] };
    let record = Record::new(reader.source, number, reader.rules(RULES.parse())?);
    Ok(Record { names: names.map(String::from), entries, winner, ..record })
}
