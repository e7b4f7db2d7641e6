//! A game that people play. The page keeps its events, and they are played again for every answer.

mod view;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agent::spec::AgentSpec;
use crate::agent::{NewGame, Playable};
use crate::api::Host;
use crate::error::{Error, Result};
use crate::game::{Action, Game, Node, Objective, Seat};
use crate::review;
use crate::rng::{LOT_BITS, Stream, StreamKey};
use crate::rules::{Rules, with_game};
use crate::sim::observer::Observer;
use crate::sim::transcript::Narrator;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Throw(u8),
    /// By [`Action::index`].
    Act(u8),
}

/// What is to happen next.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Then {
    /// The dice are thrown, or the agent chooses.
    Go,
    Act(u8),
    /// Back to the last choice that a person made.
    Undo,
}

/// The first seat starts.
#[derive(Deserialize)]
pub struct Sitting {
    rules: String,
    position: Option<String>,
    /// Or else each side's steps.
    sides: Option<[Vec<u8>; 2]>,
    names: [String; 2],
    /// `None` for a person.
    agents: [Option<String>; 2],
    seed: u64,
    events: Vec<Event>,
    resigned: Option<usize>,
    then: Option<Then>,
    #[serde(default)]
    is_judged: bool,
}

/// A game so far.
struct Course<'a, G: Game> {
    game: &'a G,
    state: G::State,
    events: Vec<Event>,
    narrator: Narrator,
    /// Each choice by a person: the events before it, the state, and what was chosen.
    choices: Vec<(usize, G::State, Action)>,
}

impl Sitting {
    pub fn answer(&self, host: &Host) -> Result<Value> {
        with_game!(&self.rules.parse::<Rules>()?, game => self.play(game, host))
    }

    fn play<G: Playable>(&self, game: &G, host: &Host) -> Result<Value> {
        let start = match (&self.sides, &self.position) {
            (Some([own, other]), _) => game.arrange([own, other], Seat::A)?,
            (_, Some(text)) => game.read_position(text, Seat::A)?,
            _ => game.start(Seat::A),
        };
        game.check_reachable(&start)?;
        let read = |text: &String| {
            let agent: AgentSpec = text.parse()?;
            agent.check(&game.rules(), host).and_then(|()| agent.need(game, host)).map(|_| agent)
        };
        let [a, b] = self.agents.each_ref().map(|text| text.as_ref().map(read).transpose());
        let agents = [a?, b?];
        let mut course = self.course(game, start, &self.events)?;
        match (self.then, &agents[game.mover(&course.state) as usize]) {
            (Some(Then::Undo), _) => {
                let before = course.choices.last().map_or(0, |choice| choice.0);
                course = self.course(game, start, &self.events[..before])?;
            }
            (Some(Then::Act(index)), _) => self.apply(&mut course, Event::Act(index))?,
            (Some(Then::Go), Some(agent)) if game.node(&course.state) == Node::Decision => {
                let action = self.choice(agent, &course, &start, host)?;
                self.apply(&mut course, Event::Act(action.0))?;
            }
            (Some(Then::Go), _) => self.throw(&mut course)?,
            (None, _) => {}
        }
        // To convert is to throw the yes/no die.
        if self.then.is_some() && game.node(&course.state) == Node::Chance(1) {
            self.throw(&mut course)?;
        }
        let objective = agents.iter().flatten().find_map(AgentSpec::valued_objective);
        view::of(self, &course, &start, objective.unwrap_or(Objective::Race), host)
    }

    fn course<'a, G: Game>(
        &self,
        game: &'a G,
        state: G::State,
        events: &[Event],
    ) -> Result<Course<'a, G>> {
        let (narrator, choices) = (Narrator::default(), Vec::new());
        let mut course = Course { game, state, events: Vec::new(), narrator, choices };
        events.iter().try_for_each(|&event| self.apply(&mut course, event)).map(|()| course)
    }

    fn apply<G: Game>(&self, course: &mut Course<G>, event: Event) -> Result<()> {
        let (game, before) = (course.game, course.state);
        let can_show =
            |die: usize, value| game.dice()[die].outcomes().iter().any(|it| it.value == value);
        match (game.node(&before), event) {
            (Node::Chance(die), Event::Throw(value)) if can_show(die, value) => {
                course.state = game.after_throw(&before, value);
                course.narrator.threw(game, &before, die, value, &course.state);
            }
            (Node::Decision, Event::Act(index))
                if game.actions(&before).any(|it| it.0 == index) =>
            {
                let action = Action(index);
                course.state = game.after_action(&before, action);
                course.narrator.acted(
                    game,
                    &before,
                    action,
                    game.preview(&before, action),
                    &course.state,
                );
                if self.agents[game.mover(&before) as usize].is_none() {
                    course.choices.push((course.events.len(), before, action));
                }
            }
            _ => {
                return Err(
                    Error::input("the rules do not allow this now").with_fix("start a new game")
                );
            }
        }
        course.events.push(event);
        Ok(())
    }

    /// The same for as long as the number of rolls is, so that undoing a move gives no new dice.
    fn stream(&self, purpose: &str, rolls: usize) -> Stream {
        StreamKey::new(self.seed, purpose, "sitting").stream(rolls as u64)
    }

    fn throw<G: Game>(&self, course: &mut Course<G>) -> Result<()> {
        let Node::Chance(die) = course.game.node(&course.state) else { return Ok(()) };
        let mut stream = self.stream(["dice", "second die"][die], course.narrator.rolls.len());
        self.apply(course, Event::Throw(course.game.dice()[die].throw(&mut stream)))
    }

    fn choice<G: Playable>(
        &self,
        agent: &AgentSpec,
        course: &Course<G>,
        start: &G::State,
        host: &Host,
    ) -> Result<Action> {
        let (game, state) = (course.game, &course.state);
        if let Some(only) = game.actions(state).forced() {
            return Ok(only);
        }
        let name = format!("{agent} {} {start:?}", game.identity());
        let mut player = host.opened.get(name, || agent.prepare_from(game, start, host))?();
        player.begin(game, NewGame { number: 1, seat: game.mover(state), seed: self.seed })?;
        let mut stream = self.stream("choices", course.events.len());
        // As in a run, `random` and `ties=random` choose by a lot that is drawn for them.
        stream.lot = stream.word() >> (32 - LOT_BITS);
        player.choose(game, state, &mut stream)
    }
}

/// Reads the first game of a file, as the fields of a [`Sitting`].
#[derive(Deserialize)]
pub struct Recorded {
    file: PathBuf,
}

impl Recorded {
    pub fn answer(&self, host: &Host) -> Result<Value> {
        let games = review::games_in(&self.file, None, host)?;
        if games.len() > 1 {
            host.monitor
                .warn(format_args!("This is the first of the file's {} games.", games.len()));
        }
        let event = |event: &review::Event| match *event {
            review::Event::Throw(value) => Event::Throw(value),
            review::Event::Act(action) => Event::Act(action.0),
        };
        let record = &games[0].record;
        Ok(json!({
            "rules": record.rules.to_string(),
            "position": record.position,
            "names": record.names,
            "events": Vec::from_iter(games[0].rolls.iter().flatten().map(event)),
            "resigned": record.resigned.map(|seat| seat as usize),
        }))
    }
}
