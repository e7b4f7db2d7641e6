//! What a review found, in sentences.

use crate::report::words::layout::name;
use crate::report::words::number::{Scale, counted, listed};
use crate::review::{Cause, Choice, Judge, Mistake, PlayerRow, Reviewed, title};
use crate::rules::Rules;
use crate::table::grouped;

/// The mistakes of each player that are shown on the board.
const SHOWN_EACH: usize = 3;
/// A smaller loss would be written as 0.0 points.
const VISIBLE: f64 = 0.0005;

pub const MEANINGS: &str = "Figures are percentage points of the chance to win. Luck is what a \
    player's own rolls gained over an average roll. Loss is what their moves gave away against the \
    best ones.";

pub fn points(share: f64) -> String {
    Scale::Points.value(share, 1)
}

pub fn chance(share: f64) -> String {
    Scale::Percent.value(share, 1)
}

pub fn signed(share: f64) -> String {
    let text = points(share);
    if text.starts_with('-') || text == "0.0" { text } else { format!("+{text}") }
}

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
    let visible = game.mistakes.iter().filter(|mistake| mistake.loss() >= VISIBLE);
    let is_shown = |mistake: &&Mistake| {
        shown[mistake.player as usize] += 1;
        shown[mistake.player as usize] <= SHOWN_EACH
    };
    visible.filter(is_shown).collect()
}

fn result(game: &Reviewed) -> String {
    let first = &game.players[0];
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
                chance(left)
            ),
            None => format!("{} won after {length}", name(&winner.name)),
        },
        None => format!(
            "The game is unfinished: after {length}, {} has a chance of {}{}",
            name(&first.name),
            chance(first.end_chance),
            game.to_move.map_or(String::new(), |seat| {
                format!(". {} has yet to play the last roll", name(game.name(seat)))
            })
        ),
    };
    let (starter, rules) = (name(&first.name), name(&first.rules));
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
fn balance(player: &PlayerRow) -> String {
    let (who, luck, play) = (name(&player.name), player.net_luck(), player.net_play());
    let verb = if luck < 0.0 { "cost" } else { "gave" };
    let compared = match points(play.abs()) {
        gap if gap == "0.0" => "as much as".to_owned(),
        gap => format!("{gap} points {} than", if play < 0.0 { "more" } else { "less" }),
    };
    format!(
        "On balance the dice {verb} {who} {} points, and {who} gave away {compared} the opponent.",
        points(luck.abs())
    )
}

fn verdict(game: &Reviewed) -> String {
    let Some((loser, why)) = game.loser().zip(game.cause()) else {
        return balance(&game.players[0]);
    };
    let how = match why {
        Cause::Luck => "by luck, not by mistakes",
        Cause::MostlyLuck => "more by luck than by mistakes",
        Cause::MostlyMistakes => "more by mistakes than by luck",
        Cause::Mistakes => "by mistakes, not by luck",
    };
    format!("{} lost {how}. {}", name(&loser.name), balance(loser))
}

/// Says what judged the games.
pub fn judges(games: &[Reviewed]) -> Vec<String> {
    let sentence = |(rules, alike): (String, Vec<&Reviewed>)| {
        let Judge::Net { agent } = &alike[0].judge else {
            return format!("The judge is the solved table of {rules}, so its figures are exact.");
        };
        let drift = match games {
            [game] => format!(
                " Its changes of mind between one move and the next count as luck: {}.",
                listed(
                    (game.players.iter()).map(|p| format!(
                        "{} points for {}",
                        signed(p.judge_drift),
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
             --judge perfect, which solves the game if it fits."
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
    let (who, loss) = (name(game.name(mistake.player)), points(mistake.loss()));
    format!("Roll {}: {who} gave away {loss} points with a {}", mistake.roll, mistake.throw)
}

/// `Played: enter on 3 (41.0%)`, and the same for the better move.
pub fn better_move(rules: &Rules, mistake: &Mistake) -> [String; 2] {
    [("Played", &mistake.played), ("Better", &mistake.best)]
        .map(|(label, one)| format!("{label}: {} ({})", choice(rules, one), chance(one.chance)))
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
            format!("{}: {hand} {waiting}, {off} off", name(game.name(seat)))
        },
    )
}
