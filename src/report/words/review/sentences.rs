//! What a review found, in sentences.

use super::terms::Terms;
use crate::report::words::layout::name;
use crate::report::words::number::{counted, listed};
use crate::review::{Cause, Choice, Judge, Mistake, PlayerRow, Reviewed, title};
use crate::rules::Rules;
use crate::table::grouped;

/// The mistakes of each player that are shown on the board.
const SHOWN_EACH: usize = 3;

pub fn heading(game: &Reviewed) -> String {
    let [first, second] = &game.players;
    format!("{} against {}", name(&first.name), name(&second.name))
}

/// The game's file, and its place there if it is not the first.
pub fn origin(game: &Reviewed) -> String {
    name(&title(&game.players[0].file, game.players[0].game_in_file))
}

/// Each player's worst moves, the worst of all first.
pub fn worst(game: &Reviewed) -> Vec<&Mistake> {
    let mut shown = [0; 2];
    let visible = game.mistakes.iter().filter(|mistake| Terms::of(game).is_visible(mistake.loss()));
    let is_shown = |mistake: &&Mistake| {
        shown[mistake.player as usize] += 1;
        shown[mistake.player as usize] <= SHOWN_EACH
    };
    visible.filter(is_shown).collect()
}

fn result(game: &Reviewed) -> String {
    let (first, terms) = (&game.players[0], Terms::of(game));
    let (starter, rules) = (name(&first.name), name(&first.rules));
    let from = game.position.as_ref().map_or(String::new(), |position| format!(" from {position}"));
    let length = format!(
        "{} and {}",
        counted(game.rolls.len() as u64, "roll"),
        counted(game.moves() as u64, "move")
    );
    let end = match game.winner().zip(game.loser()) {
        Some((winner, loser)) => match loser.resignation_loss {
            Some(left) => format!(
                "{} won after {length}: {} gave up with a chance of {}, which counts as a loss of that much",
                name(&winner.name),
                name(&loser.name),
                terms.level(left)
            ),
            None if game.objective.is_race() => {
                format!("{} won after {length}", name(&winner.name))
            }
            None if game.has_resigned => format!(
                "{} gave up after {length}, when {starter} could expect a lead of {} counters",
                name(&loser.name),
                terms.level(first.end_chance)
            ),
            None => format!(
                "{} won the race after {length}, and ended {}",
                name(&winner.name),
                match winner.end_chance as i64 {
                    0 => "with as many counters as the opponent".to_owned(),
                    lead =>
                        counted(lead.unsigned_abs(), "counter")
                            + if lead > 0 { " ahead" } else { " behind" },
                }
            ),
        },
        None => format!(
            "The game is unfinished: after {length}, the {} of {starter} is {}{}",
            terms.worth,
            terms.level(first.end_chance),
            game.to_move.map_or(String::new(), |seat| {
                format!(". {} has yet to play the last roll", name(game.name(seat)))
            })
        ),
    };
    format!("{starter} started{}, under the rules {rules}. {end}.", name(&from))
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Luck => "luck",
        Cause::MostlyLuck => "mostly luck",
        Cause::MostlyMistakes => "mostly mistakes",
        Cause::Mistakes => "mistakes",
    }
}

/// What the dice and the choices did to one player's chance.
fn balance(player: &PlayerRow, terms: &Terms) -> String {
    let (who, luck, play) = (name(&player.name), player.net_luck(), player.net_play());
    let (verb, unit) = (if luck < 0.0 { "cost" } else { "gave" }, terms.unit);
    let compared = match terms.size(play.abs()) {
        _ if !terms.is_visible(play) => "as much as".to_owned(),
        gap => format!("{gap} {unit} {} than", if play < 0.0 { "more" } else { "less" }),
    };
    format!(
        "On balance the dice {verb} {who} {} {unit}, and {who} gave away {compared} the opponent.",
        terms.size(luck.abs())
    )
}

fn verdict(game: &Reviewed) -> String {
    let terms = &Terms::of(game);
    let Some((loser, why)) = game.behind().zip(game.cause()) else {
        return balance(&game.players[0], terms);
    };
    let how = match why {
        Cause::Luck => "by luck, not by mistakes",
        Cause::MostlyLuck => "more by luck than by mistakes",
        Cause::MostlyMistakes => "more by mistakes than by luck",
        Cause::Mistakes => "by mistakes, not by luck",
    };
    let verb = if game.objective.is_race() { "lost" } else { "fell behind" };
    format!("{} {verb} {how}. {}", name(&loser.name), balance(loser, terms))
}

/// Says what judged the games.
pub fn judges(games: &[Reviewed]) -> Vec<String> {
    let sentence = |(rules, alike): (String, Vec<&Reviewed>)| {
        let Judge::Net { agent } = &alike[0].judge else {
            return format!("The judge is the solved table of {rules}, so its figures are exact.");
        };
        let terms = Terms::of(alike[0]);
        let drift = match games {
            [game] => format!(
                " Its changes of mind between one move and the next count as luck: {}.",
                listed(
                    (game.players.iter()).map(|p| format!(
                        "{} {} for {}",
                        terms.signed(p.judge_drift),
                        terms.unit,
                        name(&p.name)
                    )),
                    "and"
                )
            ),
            _ => String::new(),
        };
        format!(
            "The judge is {agent}, a net that taught itself the rules {rules}, so its figures are \
             estimates, and a small loss may be no mistake.{drift} For exact figures, add \
             --judge perfect, which solves the game if it fits{}.",
            if alike[0].objective.is_race() { "" } else { " and has debt=true" }
        )
    };
    grouped(games, |game| name(&game.players[0].rules)).into_iter().map(sentence).collect()
}

pub fn findings(game: &Reviewed) -> Vec<String> {
    [vec![result(game), verdict(game)], judges(std::slice::from_ref(game))].concat()
}

/// `enter on 3`, `move the Raven from 6 to 8` or `convert the throw`
pub fn choice(rules: &Rules, choice: &Choice) -> String {
    let Some(moved) = choice.moved else { return "convert the throw".to_owned() };
    let bird =
        choice.bird.map_or(String::new(), |bird| format!(" the {}", rules.birds()[bird].name));
    let text = match (moved.from, moved.to) {
        (from, _) if moved.bears_off => format!("bear{bird} off from {from}"),
        (0, to) => format!("enter{bird} on {to}"),
        (from, to) => format!("move{bird} from {from} to {to}"),
    };
    match (moved.captures, moved.rosette) {
        (true, _) => text + " and capture",
        (_, true) => text + ", a rosette",
        _ => text,
    }
}

pub fn mistake(game: &Reviewed, mistake: &Mistake) -> String {
    let (who, terms) = (name(game.name(mistake.player)), Terms::of(game));
    let loss = format!("{} {}", terms.size(mistake.loss()), terms.unit);
    format!("Roll {}: {who} gave away {loss} with a {}", mistake.roll, mistake.throw)
}

/// `Played: enter on 3 (41.0%)`, and the same for the better move.
pub fn better_move(game: &Reviewed, mistake: &Mistake) -> [String; 2] {
    [("Played", &mistake.played), ("Better", &mistake.best)].map(|(label, one)| {
        format!("{label}: {} ({})", choice(&game.rules, one), Terms::of(game).level(one.chance))
    })
}

/// The pieces that are not on the board, for the player who erred and then the opponent.
pub fn beside_board(game: &Reviewed, mistake: &Mistake) -> [String; 2] {
    let birds = game.rules.birds();
    [(mistake.player, &mistake.pieces[0]), (mistake.player.other(), &mistake.pieces[1])].map(
        |(seat, steps)| {
            let [hand, off] = [0, game.rules.route().off()].map(|step| {
                let there: Vec<_> =
                    (0..steps.len()).filter(|&piece| steps[piece] == step).collect();
                match there.len() {
                    count if birds.is_empty() || count == 0 => count.to_string(),
                    _ => listed(there.iter().map(|&bird| birds[bird].name.to_owned()), "and"),
                }
            });
            let waiting = if birds.is_empty() { "in hand" } else { "waiting" };
            let purse = mistake.purses.map(|purses| purses[usize::from(seat != mistake.player)]);
            let purse = purse.map_or(String::new(), |purse| format!(", purse {purse}"));
            format!("{}: {hand} {waiting}, {off} off{purse}", name(game.name(seat)))
        },
    )
}
