//! One game, roll by roll, for people and for programs.

use serde::Serialize;

use super::observer::Observer;
use crate::game::diagram::pieces_on_board;
use crate::game::{Action, Game, Move, Node, Seat};
use crate::options::value::join_with;
use crate::rules::dice::CONVERTED;

/// How the birds are marked on the board, after their owner's letter.
pub const BIRD_MARKS: [&str; 5] = ["sw", "st", "ra", "ro", "ea"];

/// One roll and all that came of it.
#[derive(Clone, Debug, Serialize)]
pub struct Roll {
    pub player: Seat,
    /// The position before the roll, the player's side first.
    pub position: String,
    pub roll: u8,
    /// What converting made of the roll, if it was tried: 0 for a "no".
    pub converted: Option<u8>,
    pub bird: Option<&'static str>,
    pub from: Option<u8>,
    pub to: Option<u8>,
    /// All that happened, in words.
    pub story: String,
    /// The board and what is beside it, if a piece moved.
    #[serde(skip)]
    pub picture: Option<String>,
}

/// The observer that writes a transcript.
#[derive(Default)]
pub struct Narrator {
    pub rolls: Vec<Roll>,
}

impl Narrator {
    fn picture<G: Game>(game: &G, state: &G::State) -> String {
        let birds = game.birds();
        let mark =
            |seat, piece| format!("{seat:?}{}", birds.get(piece).map_or("", |_| BIRD_MARKS[piece]));
        let mut picture = pieces_on_board(game, state, mark);
        for seat in Seat::BOTH {
            let pieces = game.pieces(state, seat);
            let [hand, off] = [0, game.off_step()].map(|step| {
                let there = (0..pieces.len()).filter(|&piece| pieces[piece] == step);
                match there.clone().count() {
                    count if birds.is_empty() => count.to_string(),
                    0 => "none".to_owned(),
                    _ => join_with(", ", there.map(|bird| birds[bird].name)),
                }
            });
            picture += &match game.counters_each() {
                Some(_) => format!(
                    "  {seat:?}: purse {}; waiting: {hand}; off: {off}\n",
                    game.balance(state, seat)
                ),
                None => format!("  {seat:?}: {hand} in hand, {off} off\n"),
            };
        }
        if game.counters_each().is_some() {
            picture += &format!("  pool: {}\n", game.pool(state));
        }
        picture
    }

    fn story<G: Game>(
        game: &G,
        [before, after]: [&G::State; 2],
        bird: Option<&str>,
        moved: Move,
    ) -> String {
        let place = |step: u8| format!("step {step}");
        let piece = bird.map_or("a piece".to_owned(), |name| format!("the {name}"));
        let mut parts = vec![match (moved.from, moved.bears_off) {
            (0, true) => format!("bears {piece} off from the hand"),
            (from, true) => format!("bears {piece} off from {}", place(from)),
            (0, false) => format!("enters {piece} on {}", place(moved.to)),
            (from, false) => format!("moves {piece} from {} to {}", place(from), moved.to),
        }];
        let opponent = game.mover(before).other();
        let hops = moved.from > 0 && moved.to > moved.from + game.throw(before);
        parts.extend(hops.then(|| format!("hops over step {}", moved.to - 1)));
        if moved.captures {
            let victim = game.pieces(before, opponent).iter().position(|&step| step == moved.to);
            let victim =
                bird.and(victim).map(|bird| format!("knocks off the {}", game.birds()[bird].name));
            parts.push(victim.unwrap_or("captures".into()));
        }
        parts.extend((moved.fine > 0).then(|| format!("pays a fine of {}", moved.fine)));
        let is_broke = game.balance(before, opponent.other()) == i32::from(moved.fine);
        let is_stopped = bird.is_some() && is_broke && moved.passes_rosette(game.route());
        parts.extend(is_stopped.then(|| "has nothing left to pay fines with".into()));
        parts.extend(moved.rosette.then(|| "lands on a rosette".into()));
        parts.extend((moved.prize > 0).then(|| format!("wins {} from the pool", moved.prize)));
        let penalty = game.balance(before, opponent) - game.balance(after, opponent);
        parts.extend((penalty > 0).then(|| format!("collects a penalty of {penalty}")));
        parts.extend(match game.pool(before) - moved.gain() - game.pool(after) {
            0 => None,
            debt @ ..0 => Some(format!("takes on the pool's debt of {}", -debt)),
            pool => Some(format!("takes the pool of {pool}")),
        });
        parts.join(", ")
    }
}

impl<G: Game> Observer<G> for Narrator {
    fn threw(&mut self, game: &G, before: &G::State, die: usize, value: u8, after: &G::State) {
        let player = game.mover(before);
        if die == 0 {
            let no_move = if game.node(after) == Node::Decision { "" } else { ": no move" };
            self.rolls.push(Roll {
                player,
                position: game.notation(before),
                roll: value,
                converted: None,
                bird: None,
                from: None,
                to: None,
                story: format!("{player:?} rolls {value}{no_move}"),
                picture: None,
            });
        } else if let Some(roll) = self.rolls.last_mut() {
            let converted = value * CONVERTED[usize::from(roll.roll)];
            roll.converted = Some(converted);
            roll.story += &match converted {
                0 => " and converts: no, the turn is lost".to_owned(),
                throw => format!(" and converts: yes, {throw}"),
            };
        }
    }

    fn acted(
        &mut self,
        game: &G,
        before: &G::State,
        action: Action,
        moved: Option<Move>,
        after: &G::State,
    ) {
        let Some(moved) = moved else { return };
        let bird = game.birds().get(action.index()).map(|bird| bird.name);
        let (story, picture) =
            (Self::story(game, [before, after], bird, moved), Self::picture(game, after));
        if let Some(roll) = self.rolls.last_mut() {
            roll.story += &format!(": {story}");
            (roll.bird, roll.from, roll.to, roll.picture) =
                (bird, Some(moved.from), Some(moved.to), Some(picture));
        }
    }
}
