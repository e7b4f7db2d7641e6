//! A program written against the library of commit d655ad1, using all that it exports.
//! It must compile and pass unchanged. `client.txt` is what `observations` gave with that library.

use std::fmt::{Debug, Display, Write};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use urlab::{
    Action, Actions, Agent, AgentSpec, Dice, Error, Estimate, Game, GameRecord, InputError,
    Matchup, Move, NewGame, Node, Outcome, Pieces, Race, RaceState, Result, Rules, Score, Seat,
    Start, Stream, Tablet, TabletState,
};

macro_rules! implement {
    ($($kind:ty),+: $($bounds:tt)+) => {{
        fn check<T: Send + Sync + Debug + $($bounds)+>() {}
        $(check::<$kind>();)+
    }};
}

const _: fn() = || {
    implement!(Action, Actions, RaceState, TabletState, Seat: Copy + Eq + Hash);
    implement!(Move, Pieces, Node, NewGame, Start, GameRecord: Copy + Eq);
    implement!(Actions, Move, Pieces, Start, InputError: Default);
    implement!(Outcome, Estimate: Copy + PartialEq);
    implement!(Seat: Ord + Serialize + DeserializeOwned);
    implement!(Actions: ExactSizeIterator<Item = Action>);
    implement!(Pieces: std::ops::Deref<Target = [u8]>);
    implement!(Rules, Race, Tablet, Dice, Start: Clone + PartialEq + FromStr<Err = Error>);
    implement!(Rules, Race, Tablet, Dice, Score, Stream: UnwindSafe + RefUnwindSafe);
    implement!(Rules, Dice, Start, AgentSpec, InputError: Display);
    implement!(AgentSpec: FromStr<Err = Error>);
    implement!(AgentSpec, Matchup, Stream: Clone);
    implement!(Score: Clone + Eq);
    implement!(Error: std::error::Error + 'static);
    implement!(Race: Game<State = RaceState>);
    implement!(Tablet: Game<State = TabletState>);
    let _: fn(&Matchup, u64) -> Result<Score> = Matchup::play;
    let _: fn(&Matchup, u64) -> Result<GameRecord, Error> = Matchup::game;
    let _: Box<dyn Agent<Race>> = Box::new(Stubborn);
};

/// Uses the seed of its game and the stream that it is handed. It need not be `Send`.
#[derive(Default)]
struct Seeded(std::rc::Rc<u64>);

impl<G: Game> Agent<G> for Seeded {
    fn begin(&mut self, _: &G, new: NewGame) -> Result<()> {
        let NewGame { number, seat, seed, .. } = new;
        self.0 = (seed + number + seat as u64).into();
        Ok(())
    }

    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        let mut actions = game.actions(state);
        let place = (*self.0 + u64::from(stream.below(3))) % actions.len() as u64;
        Ok(actions.nth(place as usize).unwrap())
    }
}

struct Stubborn;

impl Agent<Race> for Stubborn {
    fn choose(&mut self, _: &Race, _: &RaceState, _: &mut Stream) -> Result<Action> {
        Err(Error::Failed("I will not".to_owned()))
    }
}

fn kind(error: Error) -> &'static str {
    match error {
        Error::Input(cause) => {
            let _: Box<InputError> = cause;
            "input"
        }
        Error::Io { action, path, source, .. } => {
            let _: (&str, PathBuf, std::io::Error) = (action, path, source);
            "io"
        }
        Error::Failed(_) => "failed",
        Error::Interrupted => "interrupted",
        _ => "another",
    }
}

/// Plays a random game, and describes every tenth decision through each method of `Game`.
fn walk<G: Game>(game: &G, out: &mut String) -> G::State {
    let (mut state, mut stream, mut decisions) = (game.start(Seat::B), Stream::new(5), 0);
    loop {
        state = match game.node(&state) {
            Node::Chance(die) => game.after_throw(&state, game.dice()[die].throw(&mut stream)),
            Node::Decision => {
                let (actions, seat) = (game.actions(&state), game.mover(&state));
                let action = { actions }.nth(stream.below(actions.len() as u32) as usize).unwrap();
                assert!(actions.contains(action));
                decisions += 1;
                if decisions % 10 == 0 {
                    let made = game.preview(&state, action).map(|made| {
                        let Move { from, to, captures, rosette, bears_off, fine, prize, .. } = made;
                        (from, to, captures, rosette, bears_off, fine, prize)
                    });
                    let seen: (String, u8, usize, &[u8], usize, u16, f64) = (
                        // The release left out the mark of a bird that was knocked off.
                        game.notation(&state).replace('k', "0"),
                        game.throw(&state),
                        action.index(),
                        &game.pieces(&state, seat.other()),
                        game.pieces_on(&state, seat, 8),
                        game.counters(&state, seat),
                        game.hit_chance(&state, seat, 7),
                    );
                    writeln!(out, "{seat:?} {seen:?} {made:?}").unwrap();
                }
                game.after_action(&state, action)
            }
            Node::End(winner) => {
                let safe: Vec<u8> = (1..game.off_step()).filter(|&at| game.is_safe(at)).collect();
                writeln!(out, "{winner:?} wins; safe {safe:?}").unwrap();
                return state;
            }
        };
    }
}

fn score(matchup: &Matchup, out: &mut String) -> Result<()> {
    let score = matchup.play(200)?;
    let counts: [u64; 4] = [score.games(), score.unfinished(), score.a_wins(), score.first_wins()];
    write!(out, "{counts:?}").unwrap();
    for estimate in [score.a_win_rate(), score.first_win_rate(), score.mean_rolls()] {
        let Estimate { value, low, high, .. } = estimate.unwrap();
        write!(out, " {value:.9} ({low:.9} to {high:.9})").unwrap();
    }
    let GameRecord { first, winner, rolls, moves, turns, captures, .. } = matchup.game(7)?;
    let counts: [u32; 4] = [rolls, moves, turns, captures];
    writeln!(out, " {first:?} {winner:?} {counts:?}").unwrap();
    Ok(())
}

fn observations() -> Result<String> {
    let mut out = String::new();
    for spec in ["modern:pieces=4,dice=d4", "blitz", "tablet:sharing=true"] {
        let rules: Rules = spec.parse()?;
        writeln!(out, "{rules}").unwrap();
        let own = match &rules {
            Rules::Race(race) => {
                assert_eq!(*race, Arc::new(spec.parse::<Race>()?));
                walk(&**race, &mut out);
                AgentSpec::custom::<Race, _>("seeded", Seeded::default)
            }
            Rules::Tablet(tablet) => {
                assert_eq!(rules, Rules::Tablet(Arc::new(spec.parse::<Tablet>()?)));
                let pool: u16 = walk(&**tablet, &mut out).pool();
                writeln!(out, "pool {pool}").unwrap();
                AgentSpec::custom::<Tablet, Seeded>("seeded", Seeded::default)
            }
            _ => unreachable!(),
        };
        let other: AgentSpec = "greedy:noise=0.1".parse()?;
        writeln!(out, "{own} against {other}").unwrap();
        score(&Matchup::new(rules.clone(), other.clone(), "random".parse()?), &mut out)?;
        for start in [Start::Alternate, Start::A, Start::B, Start::RollOff] {
            write!(out, "{start} ").unwrap();
            let matchup = Matchup::new(rules.clone(), own.clone(), other.clone());
            score(&matchup.start(start).seed(9).max_rolls(120), &mut out)?;
        }
    }
    let race: Race = "finkel".parse()?;
    writeln!(out, "{}", race.notation(&race.state("8,0,0/13,5", Seat::BOTH[1])?)).unwrap();
    let (dice, mut stream): (Dice, _) =
        ("binary:count=2,mark_chance=0.25".parse()?, Stream::new(1));
    for &Outcome { value, chance, .. } in dice.outcomes() {
        writeln!(out, "{dice}: {value} {chance} {}", stream.word()).unwrap();
    }
    Ok(out)
}

/// Whether a line is as released, but for win rates whose intervals allow for unfinished games.
fn is_as_released(today: &str, released: &str) -> bool {
    let [today, released] = [today, released].map(|line| Vec::from_iter(line.split(' ')));
    let has_unfinished = matches!(released[..], [_, "[200,", unfinished, ..] if unfinished != "0,");
    let number = |word: &str| word.trim_matches(['(', ')']).parse::<f64>().unwrap();
    let agrees = |(place, (new, old)): (usize, (&&str, &&str))| match place {
        6 | 10 if has_unfinished => number(new) < number(old),
        8 | 12 if has_unfinished => number(new) > number(old),
        _ => new == old,
    };
    today.len() == released.len() && today.iter().zip(&released).enumerate().all(agrees)
}

#[test]
fn the_library_answers_as_it_did() {
    let (today, released) = (observations().unwrap(), include_str!("client.txt"));
    assert_eq!(today.lines().count(), released.lines().count());
    for (today, released) in today.lines().zip(released.lines()) {
        assert!(is_as_released(today, released), "{released}\nhas become\n{today}");
    }
}

#[test]
fn errors_keep_their_kinds() {
    let stubborn = AgentSpec::custom("stubborn", || Stubborn);
    let matchup = Matchup::new("finkel".parse().unwrap(), stubborn.clone(), stubborn);
    assert_eq!(kind(matchup.play(1).unwrap_err()), "failed");
    assert_eq!(kind(matchup.play(0).unwrap_err()), "input");
    assert_eq!(kind("finkel:pieces=99".parse::<Rules>().unwrap_err()), "input");
    assert_eq!(kind("tablet".parse::<Race>().unwrap_err()), "input");
}
