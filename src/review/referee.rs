//! Plays a record through, and refuses the first thing in it that the rules do not allow.

use super::objection::Objector;
use super::record::{Entry, Play, Record, Shift, move_text};
use crate::error::{Error, Result};
use crate::game::{Action, Game, Move, Node, Seat};
use crate::options::value::join_with;
use crate::rules::dice::CONVERTED;
use crate::rules::with_game;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Throw(u8),
    Act(Action),
}

/// A record that is legal throughout.
pub struct Checked {
    pub record: Record,
    /// Each roll, and all that follows it until the next.
    pub rolls: Vec<Vec<Event>>,
    pub is_over: bool,
}

pub fn start<G: Game>(game: &G, record: &Record) -> Result<G::State> {
    let Some(position) = &record.position else { return Ok(game.start(Seat::A)) };
    let state = game.read_position(position, Seat::A);
    state
        .and_then(|state| game.check_reachable(&state).map(|()| state))
        .map_err(|error| error.about(format_args!("{}, the starting position", record.title())))
}

pub fn check(mut record: Record) -> Result<Checked> {
    let mut entries = std::mem::take(&mut record.entries).into_iter();
    with_game!(&record.rules.clone(), game => {
        let mut referee = Referee::new(game, record)?;
        while let Some(entry) = entries.next() {
            referee.play(entry, entries.len() == 0)?;
        }
        referee.finish()
    })
}

pub struct Referee<'a, G: Game> {
    game: &'a G,
    /// Its entries are those that have been played.
    pub record: Record,
    state: G::State,
    rolls: Vec<Vec<Event>>,
    /// Those of the roll in hand.
    events: Vec<Event>,
}

impl<'a, G: Objector> Referee<'a, G> {
    pub fn new(game: &'a G, record: Record) -> Result<Self> {
        Ok(Self {
            game,
            state: start(game, &record)?,
            record,
            rolls: Vec::new(),
            events: Vec::new(),
        })
    }

    /// The last roll of a game need not have been played yet.
    pub fn play(&mut self, mut entry: Entry, is_last: bool) -> Result<()> {
        self.roll(&mut entry, is_last).map_err(|error| {
            let (title, number) = (self.record.title(), self.rolls.len() + 1);
            error.about(format_args!("{title}, {}, roll {number}", entry.place))
        })?;
        self.rolls.push(std::mem::take(&mut self.events));
        self.record.entries.push(entry);
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.game.node(&self.state), Node::End(_)) || self.record.resigned.is_some()
    }

    pub fn finish(self) -> Result<Checked> {
        self.check_end().map_err(|error| error.about(self.record.title()))?;
        Ok(Checked { is_over: self.is_over(), record: self.record, rolls: self.rolls })
    }

    fn name(&self, seat: Seat) -> &str {
        &self.record.names[seat as usize]
    }

    fn apply(&mut self, event: Event) {
        self.state = match event {
            Event::Throw(value) => self.game.after_throw(&self.state, value),
            Event::Act(action) => self.game.after_action(&self.state, action),
        };
        self.events.push(event);
    }

    /// The legal actions, each with its move. There are none unless a choice is due.
    fn options(&self) -> Vec<(Action, Option<Move>)> {
        let actions = self.game.actions(&self.state);
        actions.map(|action| (action, self.game.preview(&self.state, action))).collect()
    }

    /// The roll of a move for which the file gives none. If the move is illegal, it is its length.
    fn roll_of(&self, shift: Shift) -> Result<u8> {
        let allows = |&roll: &u8| {
            let state = self.game.after_throw(&self.state, roll);
            let mut moves =
                self.game.actions(&state).filter_map(|action| self.game.preview(&state, action));
            moves.any(|moved| (moved.from, moved.to) == (shift.from, shift.to))
        };
        let rolls = self.game.dice()[0].outcomes().iter().map(|outcome| outcome.value);
        match Vec::from_iter(rolls.filter(allows))[..] {
            [] => Ok(shift.to.saturating_sub(shift.from)),
            [roll] => Ok(roll),
            ref rolls => Err(Error::input(format!(
                "the file leaves the roll out, and under `{}` it may be a {}",
                self.record.rules,
                join_with(" or a ", rolls)
            ))
            .with_fix("type the game with its rolls, as in `Ann 3 0-3`")),
        }
    }

    fn roll(&mut self, entry: &mut Entry, is_last: bool) -> Result<()> {
        self.check_turn(entry.player)?;
        if let (None, Play::Move(shift)) = (entry.roll, entry.play) {
            entry.roll = Some(self.roll_of(shift)?);
        }
        // Every roll with no move leads to the same position, so a 0 stands for one that is missing.
        let mut throw = entry.roll.unwrap_or(0);
        self.check_roll(throw)?;
        let (before, name) = (self.state, self.name(entry.player).to_owned());
        self.apply(Event::Throw(throw));
        if let Some(is_yes) = entry.conversion {
            let Some(&(convert, _)) = self.options().iter().find(|option| option.1.is_none())
            else {
                let rule = match G::CONVERTS {
                    true => "converting is allowed only if a yes would leave a legal move",
                    false => "only the tablet game has a yes/no die",
                };
                return Err(self.illegal(&before, format!("{name} cannot convert: {rule}")));
            };
            self.apply(Event::Act(convert));
            self.apply(Event::Throw(is_yes.into()));
            throw = u8::from(is_yes) * CONVERTED[usize::from(throw)];
        }
        match entry.play {
            Play::Move(shift) => {
                let action = self.action_of(&before, throw, shift).map_err(|rule| {
                    let bird = shift.bird.map(|bird| self.game.birds()[bird].name);
                    let text = move_text(self.game.route(), bird, shift.from, shift.to, "-");
                    self.illegal(&before, format!("{name} cannot play {text}: {rule}"))
                })?;
                self.apply(Event::Act(action));
                Ok(())
            }
            _ if self.options().is_empty() => Ok(()),
            Play::Unstated if is_last => Ok(()),
            Play::Pass | Play::Unstated => {
                let cause = format!("{name} makes no move, but a player who can move must");
                Err(self.illegal(&before, cause))
            }
        }
    }

    /// The action that makes this move, or the rule that it breaks.
    fn action_of(&self, before: &G::State, throw: u8, shift: Shift) -> Result<Action, String> {
        let mut matching = self.options();
        matching.retain(|&(action, moved)| {
            moved.is_some_and(|moved| (moved.from, moved.to) == (shift.from, shift.to))
                && shift.bird.is_none_or(|bird| bird == action.index())
        });
        match matching[..] {
            [(action, Some(moved))] => match shift.captures {
                Some(true) if !moved.captures => {
                    Err("it captures nothing, though the file says so")
                }
                Some(false) if moved.captures => Err("it captures, and the file says it does not"),
                _ => Ok(action),
            }
            .map_err(String::from),
            [] if throw == 0 && self.events.len() > 1 => Err("a no ends the turn".to_owned()),
            [] if throw == 0 => Err("a roll of 0 moves nothing".to_owned()),
            [] => Err(self.game.objection(before, throw, shift)),
            _ => Err(format!("two birds stand on step {}, so name the one that moves", shift.from)),
        }
    }

    fn illegal(&self, before: &G::State, cause: String) -> Error {
        let text = |(action, moved): (Action, Option<Move>)| match moved {
            Some(Move { from, to, .. }) => {
                let bird = self.game.birds().get(action.index()).map(|bird| bird.name);
                move_text(self.game.route(), bird, from, to, "-")
            }
            None => "converting (`yes` or `no` after the roll)".to_owned(),
        };
        let legal = match self.options() {
            options if options.is_empty() => "there is no legal move".to_owned(),
            options => {
                format!("the legal choices are {}", join_with(", ", options.into_iter().map(text)))
            }
        };
        Error::input(cause).with_fix(format!(
            "in the position {} {legal}. The rules are `{}`; --rules names others",
            self.game.write_position(before),
            self.record.rules
        ))
    }

    fn check_turn(&self, player: Seat) -> Result<()> {
        let mover = self.game.mover(&self.state);
        let (name, due) = (self.name(player), self.name(mover));
        if let Node::End(_) = self.game.node(&self.state) {
            return Err(Error::input(format!("{name} rolls, but {due} has already won"))
                .with_fix("take out the rolls after the end"));
        }
        let reason = match self.record.entries.last().map(|last| last.player) {
            _ if player == mover => return Ok(()),
            None => format!("{due} starts"),
            Some(last) if last == mover => format!("the last roll gave {due} another"),
            Some(_) => format!("the last roll gave no extra roll, so it is {due}'s turn"),
        };
        Err(Error::input(format!("{name} rolls out of turn: {reason}")).with_fix(format!(
            "record every roll, also one with no move. The rules are `{}`; --rules names others",
            self.record.rules
        )))
    }

    fn check_roll(&self, roll: u8) -> Result<()> {
        let values = || self.game.dice()[0].outcomes().iter().map(|outcome| outcome.value);
        if values().any(|value| value == roll) {
            return Ok(());
        }
        let fix = match G::CONVERTS {
            true => "give the roll before converting, then `yes` or `no`, as in `1 yes 0-5`",
            false => "correct the roll, or name the game's rules with --rules",
        };
        let (rules, values) = (&self.record.rules, join_with(", ", values()));
        Err(Error::input(format!("the dice of `{rules}` cannot show {roll}, only {values}"))
            .with_fix(fix))
    }

    fn check_end(&self) -> Result<()> {
        let Record { winner, resigned, .. } = self.record;
        let cause = match (self.game.node(&self.state), winner, resigned) {
            (Node::End(won), _, Some(loser)) => {
                format!("{} resigns, but {} has already won", self.name(loser), self.name(won))
            }
            (node, Some(said), _) if node != Node::End(said) && resigned != Some(said.other()) => {
                format!("it says that {} won, but its moves do not lead there", self.name(said))
            }
            _ => return Ok(()),
        };
        Err(Error::input(cause).with_fix(format!(
            "check the end of the game. The rules are `{}`; --rules names others",
            self.record.rules
        )))
    }
}
