//! Splits the way from a game's starting chance to its result into luck and losses.
//!
//! Each change in the judge's value is booked once: at a throw as the thrower's luck, and at a
//! choice as the chooser's loss. So the books balance for any judge. One that is not exact values a
//! position a little differently from the mean over its rolls. That drift falls into the luck, where
//! it cannot make the judge's own best move look like a mistake, and is also added up apart.

use super::record::move_text;
use super::referee::{Checked, Event};
use super::reviewed::{Choice, Judge, Mistake, PlayerRow, Reviewed, RollRow};
use crate::error::Result;
use crate::evaluate::Evaluator;
use crate::game::{Action, Game, Node, Seat};
use crate::rules::dice::CONVERTED;

struct Books<'a, G: Game> {
    game: &'a G,
    evaluator: &'a dyn Evaluator<G>,
    state: G::State,
    players: [PlayerRow; 2],
    mistakes: Vec<Mistake>,
}

impl<G: Game> Books<'_, G> {
    fn chance(&self, seat: Seat) -> f64 {
        self.evaluator.expected(self.game, &self.state, seat)
    }

    fn roll(&mut self, game: usize, number: usize, events: &[Event]) -> RollRow {
        let seat = self.game.mover(&self.state);
        let before = self.chance(seat);
        let mut row = RollRow {
            game,
            number,
            player: self.players[seat as usize].name.clone(),
            position: self.game.write_position(&self.state),
            roll: 0,
            converted: None,
            bird: None,
            from: None,
            to: None,
            best: None,
            chance_before: before,
            luck: 0.0,
            loss: 0.0,
            chance_after: before,
            first_win_chance: 0.0,
            captures: false,
        };
        for &event in events {
            match event {
                Event::Throw(value) => self.throw(seat, value, &mut row),
                Event::Act(action) => self.act(seat, action, &mut row),
            }
        }
        (row.chance_after, row.first_win_chance) = (self.chance(seat), self.chance(Seat::A));
        let player = &mut self.players[seat as usize];
        player.rolls += 1;
        player.moves += usize::from(row.from.is_some());
        player.captures += usize::from(row.captures);
        player.luck += row.luck;
        player.loss += row.loss;
        row
    }

    fn throw(&mut self, seat: Seat, value: u8, row: &mut RollRow) {
        let (game, before) = (self.game, self.chance(seat));
        let after =
            |value| self.evaluator.expected(game, &game.after_throw(&self.state, value), seat);
        row.luck += after(value) - before;
        if game.node(&self.state) == Node::Chance(0) {
            let outcomes = game.dice()[0].outcomes().iter();
            let mean: f64 = outcomes.map(|roll| roll.chance * after(roll.value)).sum();
            self.players[seat as usize].judge_drift += mean - before;
            row.roll = value;
        } else {
            row.converted = Some(value * CONVERTED[usize::from(row.roll)]);
        }
        self.state = game.after_throw(&self.state, value);
    }

    fn act(&mut self, seat: Seat, action: Action, row: &mut RollRow) {
        let (game, state) = (self.game, self.state);
        let choice = |action: Action| Choice {
            moved: game.preview(&state, action),
            bird: Some(action.index()).filter(|&bird| bird < game.birds().len()),
            chance: self.evaluator.action_returns(game, &state, action),
        };
        let (played, best) = (choice(action), choice(self.evaluator.best_action(game, &state).1));
        let bird_name = |choice: Choice| choice.bird.map(|bird| game.birds()[bird].name);
        let (loss, tolerance) =
            (best.chance - played.chance, self.evaluator.objective().tolerance(game));
        row.loss += loss;
        if let Some(moved) = played.moved {
            (row.from, row.to, row.captures) = (Some(moved.from), Some(moved.to), moved.captures);
            row.bird = bird_name(played).map(String::from);
        }
        if game.actions(&state).forced().is_none() {
            self.players[seat as usize].decisions += 1;
            self.players[seat as usize].best_moves += usize::from(loss <= tolerance);
        }
        if loss > tolerance {
            row.best.get_or_insert_with(|| match best.moved {
                Some(moved) => {
                    move_text(game.route(), bird_name(best), moved.from, moved.to, " to ")
                }
                None => "convert".to_owned(),
            });
            self.mistakes.push(Mistake {
                roll: row.number,
                player: seat,
                throw: game.throw(&state),
                position: row.position.clone(),
                pieces: [seat, seat.other()].map(|seat| game.pieces(&state, seat).to_vec()),
                purses: (!self.evaluator.objective().is_race())
                    .then(|| [seat, seat.other()].map(|seat| game.balance(&state, seat))),
                played,
                best,
            });
        }
        self.state = game.after_action(&state, action);
    }

    /// To resign is to give away whatever chance is left. The rules put no price on it in counters.
    fn close(&mut self, resigned: Option<Seat>) {
        let winner = match self.game.node(&self.state) {
            Node::End(winner) => Some(winner),
            _ => resigned.map(Seat::other),
        };
        for seat in Seat::BOTH {
            let (chance, objective) = (self.chance(seat), self.evaluator.objective());
            let player = &mut self.players[seat as usize];
            player.won = winner.map(|winner| winner == seat);
            player.end_chance = match self.game.node(&self.state) {
                Node::End(_) => self.game.returns(objective, &self.state, seat),
                _ => player.won.filter(|_| objective.is_race()).map_or(chance, f64::from),
            };
            player.resignation_loss =
                (resigned == Some(seat) && objective.is_race()).then_some(chance);
            player.loss += player.resignation_loss.unwrap_or(0.0);
        }
        let [first, second] = &mut self.players;
        (first.opponent_luck, first.opponent_loss) = (second.luck, second.loss);
        (second.opponent_luck, second.opponent_loss) = (first.luck, first.loss);
    }
}

pub fn account<G: Game>(
    game: &G,
    evaluator: &dyn Evaluator<G>,
    judge: Judge,
    number: usize,
    Checked { record, rolls, .. }: &Checked,
) -> Result<Reviewed> {
    let (state, objective) = (super::referee::start(game, record)?, evaluator.objective());
    let players = Seat::BOTH.map(|seat| PlayerRow {
        game: number,
        file: record.source.clone(),
        rules: record.rules.to_string(),
        judge: judge.agent(objective).to_owned(),
        name: record.names[seat as usize].clone(),
        starts: seat == Seat::A,
        won: None,
        rolls: 0,
        moves: 0,
        decisions: 0,
        best_moves: 0,
        start_chance: evaluator.expected(game, &state, seat),
        luck: 0.0,
        opponent_luck: 0.0,
        loss: 0.0,
        opponent_loss: 0.0,
        end_chance: 0.0,
        resignation_loss: None,
        judge_drift: 0.0,
        game_in_file: record.number,
        captures: 0,
    });
    let mut books = Books { game, evaluator, state, players, mistakes: Vec::new() };
    let rolls = (1..).zip(rolls).map(|(roll, events)| books.roll(number, roll, events)).collect();
    books.close(record.resigned);
    let to_move = (game.node(&books.state) == Node::Decision).then(|| game.mover(&books.state));
    let Books { players, mut mistakes, .. } = books;
    mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    let (rules, position) = (record.rules.clone(), record.position.clone());
    let counts = |value| {
        let thrown = record.entries.iter().filter(move |entry| entry.roll == Some(value));
        (value, Seat::BOTH.map(|seat| thrown.clone().filter(|entry| entry.player == seat).count()))
    };
    let rolled = game.dice()[0].outcomes().iter().map(|outcome| counts(outcome.value)).collect();
    let has_resigned = record.resigned.is_some();
    Ok(Reviewed {
        number,
        rules,
        position,
        judge,
        objective,
        has_resigned,
        players,
        rolled,
        rolls,
        mistakes,
        to_move,
    })
}
