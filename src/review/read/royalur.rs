//! RoyalUr.net's JSON games, in notation versions 1 and 2.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Reader, at, from_json};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::options::value::join_with;
use crate::review::record::{Entry, Play, Record, Shift, title};
use crate::rules::royalur::Settings;

#[derive(Deserialize)]
struct Document {
    settings: Settings,
    initial_state: Initial,
    states: Vec<Value>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    #[serde(rename = "L")]
    Light,
    #[serde(rename = "D")]
    Dark,
}

#[derive(Deserialize)]
struct Initial {
    turn: Colour,
    players: BTreeMap<Colour, Hand>,
    board: Board,
}

#[derive(Deserialize)]
struct Hand {
    pieces: u8,
}

#[derive(Deserialize)]
struct Board {
    pieces: BTreeMap<String, Piece>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a piece is neither a signed step nor an `owner` with an `index`")]
enum Piece {
    /// Its step, which is negative for dark.
    Signed(i8),
    /// Version 1: its step less one.
    Indexed { owner: Colour, index: u8 },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum State {
    Move { turn: Colour, roll: Roll, r#move: Moved },
    Roll { turn: Colour, roll: Roll, moves: Vec<IgnoredAny> },
    Wait4roll,
    Wait4move,
    Resigned { player: Colour },
    Abandoned,
    Win { winner: Option<Colour> },
}

#[derive(Deserialize)]
struct Roll {
    value: u8,
}

#[derive(Deserialize)]
struct Moved {
    src: Option<Piece>,
    dest: Option<Piece>,
    captured: Option<Piece>,
}

impl Piece {
    fn owner_and_step(self) -> (Colour, u8) {
        match self {
            Self::Signed(step @ ..0) => (Colour::Dark, step.unsigned_abs()),
            Self::Signed(step) => (Colour::Light, step.unsigned_abs()),
            Self::Indexed { owner, index } => (owner, index.saturating_add(1)),
        }
    }
}

impl Moved {
    fn shift(&self, mover: Colour, off: u8) -> Result<Shift> {
        let step = |piece: Option<Piece>, absent| match piece.map(Piece::owner_and_step) {
            None => Ok(absent),
            Some((owner, step)) if owner == mover => Ok(step),
            Some(_) => Err(Error::input("a player may not move the opponent's piece")
                .with_fix("check `turn`, `src` and `dest`; dark's steps are negative")),
        };
        let (from, to) = (step(self.src, 0)?, step(self.dest, off)?);
        Ok(Shift { from, to, bird: None, captures: Some(self.captured.is_some()) })
    }
}

impl Initial {
    fn seat(&self, colour: Colour) -> Seat {
        if colour == self.turn { Seat::A } else { Seat::B }
    }

    /// The starting position, unless all of `pieces` are in the hands.
    fn position(&self, pieces: u8) -> Option<String> {
        let hands =
            self.players.iter().flat_map(|(&owner, hand)| vec![(owner, 0); hand.pieces.into()]);
        let on_board = self.board.pieces.values().map(|piece| piece.owner_and_step());
        let mut sides = [Vec::new(), Vec::new()];
        hands.chain(on_board).for_each(|(owner, step)| sides[self.seat(owner) as usize].push(step));
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let is_usual = sides.iter().all(|side| *side == vec![0; pieces.into()]);
        (!is_usual).then(|| sides.map(|side| join_with(",", side)).join("/"))
    }
}

pub(super) fn read(reader: &mut Reader, number: usize, document: &Value) -> Result<Record> {
    let (source, version) = (&title(reader.source, number), &document["notation_version"]);
    if !matches!(version.as_u64(), Some(1 | 2)) {
        return Err(Error::input(format!("{source} has the `notation_version` {version}"))
            .with_fix("urlab reads versions 1 and 2; a newer urlab may read this one"));
    }
    let Document { settings, initial_state: initial, states } =
        from_json(document).map_err(|error| error.about(source))?;
    let stated = settings
        .race()
        .map(Into::into)
        .map_err(|error| error.with_fix("name the game's rules with --rules"));
    let rules = reader.rules(stated).map_err(at(source, "`settings`"))?;
    let (mut entries, mut winner, mut resigned) = (Vec::<Entry>::new(), None, None);
    let mut is_broken_off = false;
    for (number, state) in (1..).zip(&states) {
        let place = format!("entry {number} of `states`");
        let (turn, roll, play) = match from_json(state).map_err(at(source, &place))? {
            State::Move { turn, roll, r#move } => {
                let shift = r#move.shift(turn, rules.route().off()).map_err(at(source, &place))?;
                // A roll that is listed just before its own move is not a second roll.
                let same = (initial.seat(turn), Some(roll.value), Play::Unstated);
                entries.pop_if(|last| (last.player, last.roll, last.play) == same);
                (turn, roll, Play::Move(shift))
            }
            State::Roll { turn, roll, moves } => {
                (turn, roll, if moves.is_empty() { Play::Pass } else { Play::Unstated })
            }
            state => {
                match state {
                    State::Resigned { player } => resigned = Some(initial.seat(player)),
                    State::Abandoned => is_broken_off = true,
                    State::Win { winner: Some(won) } if is_broken_off => {
                        resigned = Some(initial.seat(won).other());
                    }
                    State::Win { winner: won } if resigned.is_none() => {
                        winner = won.map(|won| initial.seat(won));
                    }
                    _ => {}
                }
                continue;
            }
        };
        if is_broken_off || resigned.is_some() {
            let error = Error::input("a roll follows the end of the game").with_fix("take it out");
            return Err(at(source, &place)(error));
        }
        entries.push(Entry {
            place,
            player: initial.seat(turn),
            roll: Some(roll.value),
            conversion: None,
            play,
        });
    }
    let names = if initial.turn == Colour::Light { ["light", "dark"] } else { ["dark", "light"] };
    Ok(Record {
        names: names.map(String::from),
        position: initial.position(settings.start_pieces),
        entries,
        winner,
        resigned,
        ..Record::new(reader.source, number, rules)
    })
}
