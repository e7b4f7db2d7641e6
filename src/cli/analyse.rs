//! `urlab analyse`

use std::cmp::Reverse;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::evaluate::Evaluator;
use crate::game::race::RaceState;
use crate::game::{Game, Seat, diagram};
use crate::options::value;
use crate::rules::Rules;
use crate::rules::dice::Outcome;
use crate::rules::race::Race;
use crate::solve::{Job, TOLERANCE, Table, cache};

/// Give the exact win chance of a position in a race game, and the value of each move
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:
  urlab analyse finkel 13/14
  urlab analyse finkel 0,0,8/5,13 --roll 2
  urlab analyse masters 3,9/0,12 --json

Only positions that can follow are solved, so an endgame is answered at once."
)]
pub struct Args {
    /// The rule set
    spec: String,
    /// The mover's steps, a slash, then the opponent's; 0 is the hand, borne-off pieces are left out
    position: String,
    /// Show the moves for this roll only [default: every roll]
    #[arg(long, value_name = "N")]
    roll: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// All chances are the mover's.
#[derive(Serialize)]
struct Analysis {
    format_version: u32,
    rules: String,
    position: String,
    /// Before the roll.
    win_probability: f64,
    tolerance: f64,
    rolls: Vec<Roll>,
}

#[derive(Serialize)]
struct Roll {
    roll: u8,
    probability: f64,
    win_probability: f64,
    /// The best first.
    moves: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    from: u8,
    to: u8,
    captures: bool,
    rosette: bool,
    bears_off: bool,
    win_probability: f64,
    loss: f64,
    best: bool,
}

impl Roll {
    fn new(table: &Table, race: &Race, state: &RaceState, outcome: &Outcome) -> Self {
        let rolled = race.after_throw(state, outcome.value);
        let best = table.chance(race, &rolled, Seat::A);
        let mut moves: Vec<_> = race
            .actions(&rolled)
            .map(|action| (table.action_value(race, &rolled, action), action))
            .collect();
        moves.sort_by_key(|(value, action)| Reverse((*value, action.index())));
        let choices = moves.into_iter().filter_map(|(value, action)| {
            let (moved, loss) = (race.preview(&rolled, action)?, best - table.as_chance(value));
            Some(Choice {
                from: moved.from,
                to: moved.to,
                captures: moved.captures,
                rosette: moved.rosette,
                bears_off: moved.bears_off,
                win_probability: table.as_chance(value),
                loss,
                best: loss <= TOLERANCE,
            })
        });
        let (roll, probability) = (outcome.value, outcome.chance);
        Self { roll, probability, win_probability: best, moves: choices.collect() }
    }

    fn lines(&self) -> String {
        let lead = format!("{:>4}  {:>6.2}%", self.roll, 100.0 * self.probability);
        let line = |lead: &str, name: &str, chance: f64, verdict: &str| {
            format!("{lead:<13}  {name:<27} {:>8.4}%  {verdict}", 100.0 * chance)
                .trim_end()
                .to_owned()
                + "\n"
        };
        if self.moves.is_empty() {
            return line(&lead, "no move", self.win_probability, "");
        }
        let leads = std::iter::once(lead.as_str()).chain(std::iter::repeat(""));
        let lines = self.moves.iter().zip(leads).map(|(choice, lead)| {
            let verdict = match (self.moves.len(), choice.best) {
                (1, _) => "forced".to_owned(),
                (_, true) => "best".to_owned(),
                _ => format!("gives away {:.4} points", 100.0 * choice.loss),
            };
            line(lead, &choice.name(), choice.win_probability, &verdict)
        });
        lines.collect()
    }
}

impl Choice {
    fn name(&self) -> String {
        let from = if self.from == 0 { "hand".into() } else { self.from.to_string() };
        let to = if self.bears_off { "off".into() } else { self.to.to_string() };
        let captures = if self.captures { ", capture" } else { "" };
        format!("{from} to {to}{captures}{}", if self.rosette { ", rosette" } else { "" })
    }
}

fn read_roll(race: &Race, text: &str) -> Result<u8> {
    let values = race.keys.dice.outcomes().iter().map(|outcome| outcome.value);
    let roll =
        value::whole(text, 0..=u8::MAX).ok().filter(|&roll| values.clone().any(|v| v == roll));
    roll.ok_or_else(|| {
        Error::input(format!("--roll: the dice `{}` cannot show `{text}`", race.keys.dice))
            .with_fix(format!("choose among {}", value::join_with(", ", values)))
    })
}

fn describe(race: &Race, state: &RaceState, analysis: &Analysis) -> String {
    let mark = |seat, piece: usize| format!("{seat:?}{}", race.pieces(state, seat)[piece]);
    let side = |seat, role: &str| {
        let on = |step| race.pieces(state, seat).iter().filter(|&&at| at == step).count();
        format!("  {seat:?} {role}: {} in hand, {} borne off\n", on(0), on(race.off_step()))
    };
    format!(
        "{}, position {}\n\n{}\n{}{}  Each piece shows its step; * is a rosette.\n\n\
         Before the roll, A wins {:.4}% of games with perfect play (exact to ±{:.4}%).\n\n\
         roll   chance  {:<27} {:>9}\n{}",
        analysis.rules,
        analysis.position,
        diagram::pieces_on_board(race, state, mark),
        side(Seat::A, "is to roll"),
        side(Seat::B, "waits"),
        100.0 * analysis.win_probability,
        100.0 * TOLERANCE,
        "move",
        "A wins",
        analysis.rolls.iter().map(Roll::lines).collect::<String>()
    )
}

pub fn run(args: &Args) -> Result<()> {
    let rules: Rules = args.spec.parse()?;
    let race = super::solve::solvable(&rules)?;
    let state = race.state(&args.position, Seat::A)?;
    let roll = args.roll.as_ref().map(|text| read_roll(race, text)).transpose()?;
    let job = Job::new(race, &state.position, &cache::root()?)?;
    super::stop_gently()?;
    let table = job.table(super::console::monitor())?;
    let outcomes =
        race.keys.dice.outcomes().iter().filter(|o| roll.is_none_or(|roll| roll == o.value));
    let analysis = Analysis {
        format_version: super::JSON_VERSION,
        rules: rules.to_string(),
        position: state.position.to_string(),
        win_probability: table.chance(race, &state, Seat::A),
        tolerance: TOLERANCE,
        rolls: outcomes.map(|outcome| Roll::new(&table, race, &state, outcome)).collect(),
    };
    if args.json {
        return super::print(format_args!("{:#}", serde_json::json!(analysis)));
    }
    super::print(describe(race, &state, &analysis))
}
