//! A review's tables, and the text that the terminal shows.

use super::drawings;
use super::sentences::{self, choice};
use super::terms::Terms;
use crate::game::Seat;
use crate::options::value::join_with;
use crate::report::words::layout::{Grid, Sheet, name, wrap};
use crate::report::words::number::count;
use crate::results::REVIEW_TABLES;
use crate::review::{Mistake, PlayerRow, Reviewed, folded, possible_rolls};
use crate::sim::transcript::BIRD_MARKS;
use crate::table::grouped;

/// The mistakes that the page lists for one game.
const MOST_LISTED: usize = 10;

/// Each player's way from the starting chance to the result.
pub fn accounts(game: &Reviewed) -> Sheet {
    let terms = Terms::of(game);
    Grid::new(&game.players, 2)
        .text("player", |player| name(&player.name))
        .number(&format!("{} at the start", terms.noun), |player| terms.level(player.start_chance))
        .number("own luck", |player| terms.signed(player.luck))
        .number("opponent's luck", |player| terms.signed(-player.opponent_luck))
        .number("own loss", |player| terms.signed(-player.loss))
        .number("opponent's loss", |player| terms.signed(player.opponent_loss))
        .number(&format!("{} at the end", terms.noun), |player| terms.level(player.end_chance))
        .number("best moves", |player| format!("{} of {}", player.best_moves, player.decisions))
        .noted(&format!(
            "{} Each row shows their effect on its player, and adds up to the end.",
            terms.meanings()
        ))
        .sheet("Luck and losses", REVIEW_TABLES[0])
}

/// A row for each player of each game.
pub fn games(games: &[Reviewed]) -> Sheet {
    let rows =
        Vec::from_iter(games.iter().flat_map(|game| game.players.iter().map(move |p| (game, p))));
    let terms = Terms::of(&games[0]);
    let result = |&(game, player): &(&Reviewed, &PlayerRow)| {
        let (end, is_race) = (terms.level(player.end_chance), game.objective.is_race());
        let why = game.cause().filter(|_| game.behind() == Some(player));
        let why = why.map_or(String::new(), |cause| format!(": {}", sentences::cause(cause)));
        match player.won {
            Some(won) if is_race => format!("{}{why}", if won { "won" } else { "lost" }),
            Some(_) => format!("lead {end}{why}"),
            None => format!("unfinished, {end}"),
        }
    };
    Grid::new(&rows, usize::MAX)
        .text("game", |(game, player)| match player.starts {
            true => format!("{}. {}", game.number, sentences::origin(game)),
            false => String::new(),
        })
        .text("player", |(_, player)| name(&player.name))
        .varying("rules", |(_, player)| name(&player.rules))
        .text("result", result)
        .number("start", |(_, player)| terms.level(player.start_chance))
        .number("luck", |(_, player)| terms.signed(player.luck))
        .number("loss", |(_, player)| terms.size(player.loss))
        .noted(&terms.meanings())
        .sheet("Luck and losses", REVIEW_TABLES[0])
}

/// A row for each name, with that player's rolls and captures in all the games.
pub fn counts(games: &[Reviewed]) -> Sheet {
    let seats = games.iter().flat_map(|game| [(game, 0), (game, 1)]);
    let by_name = grouped(seats, |&(game, seat)| folded(&game.players[seat].name));
    let rows = Vec::from_iter(by_name.into_iter().map(|(_, seats)| seats));
    let total = |seats: &[(&Reviewed, usize)], part: &dyn Fn(&Reviewed, usize) -> usize| {
        count(seats.iter().map(|&(game, seat)| part(game, seat) as u64).sum())
    };
    let mut grid = Grid::new(&rows, usize::MAX)
        .text("player", |seats| name(&seats[0].0.players[seats[0].1].name));
    if games.len() > 1 {
        grid = grid.number("games", |seats| total(seats, &|_, _| 1));
    }
    grid = grid
        .number("captures", |seats| total(seats, &|game, seat| game.players[seat].captures))
        .number("rolls", |seats| total(seats, &|game, seat| game.players[seat].rolls));
    for roll in possible_rolls(games) {
        let rolled =
            |game: &Reviewed, seat: usize| game.rolled.get(&roll).map_or(0, |counts| counts[seat]);
        grid = grid.number(&format!("rolled {roll}"), |seats| total(seats, &rolled));
    }
    grid.sheet("Captures and rolls", REVIEW_TABLES[0])
}

/// The largest mistakes of both players.
pub fn mistakes(game: &Reviewed) -> Sheet {
    let terms = Terms::of(game);
    Grid::new(&game.mistakes, MOST_LISTED)
        .text("roll", |mistake| mistake.roll.to_string())
        .text("player", |mistake| name(game.name(mistake.player)))
        .text("played", |mistake| choice(&game.rules, &mistake.played))
        .text("better", |mistake| choice(&game.rules, &mistake.best))
        .number("throw", |mistake| mistake.throw.to_string())
        .number(&format!("loss ({})", terms.unit), |mistake| terms.size(mistake.loss()))
        .sheet("Largest losses", REVIEW_TABLES[1])
}

fn on_the_board(game: &Reviewed, number: usize, mistake: &Mistake) -> String {
    let letters = drawings::letters(game);
    let key = |seat: Seat| match letters[seat as usize].to_string() {
        letter if letter == game.name(seat) => String::new(),
        letter => format!("{letter} is "),
    };
    let [own, opposing] = sentences::beside_board(game, mistake);
    let [played, better] = sentences::better_move(game, mistake);
    format!(
        "{}\n  {played}\n  {better}\n{}  {}{own}\n  {}{opposing}\n  Position: {}",
        wrap(&format!("{number}. {}.", sentences::mistake(game, mistake))),
        drawings::board(game, mistake),
        key(mistake.player),
        key(mistake.player.other()),
        mistake.position
    )
}

fn one_game(game: &Reviewed) -> Vec<String> {
    let (worst, first) = (sentences::worst(game), &game.players[0]);
    let (findings, terms) = (sentences::findings(game), Terms::of(game));
    let marks = if worst.is_empty() { "" } else { ", with the worst moves numbered on the axis" };
    let mut parts = vec![
        format!("{} ({})", sentences::heading(game), name(&first.file)),
        join_with("\n", findings.iter().map(|finding| wrap(finding))),
        accounts(game).terminal(),
        counts(std::slice::from_ref(game)).terminal(),
        format!(
            "{}\n{}",
            wrap(&format!("The {} of {}{marks}:", terms.worth, name(&first.name))),
            drawings::chart(game, &worst)
        ),
    ];
    let birds = BIRD_MARKS.iter().zip(game.rules.birds());
    let birds: String =
        birds.map(|(mark, bird)| format!(" {mark} is the {}.", bird.name)).collect();
    parts.push(wrap(&match worst[..] {
        [] => format!("Neither player made a move that cost {} or more.", terms.least_visible()),
        _ => format!(
            "Each player's worst moves, with the mover's {} after them. Row O is the \
             mover's side, empty squares show the mover's steps, and * is a rosette. The better \
             move goes from the piece before a > to the square that starts with one.{birds}",
            terms.worth
        ),
    }));
    parts.extend((1..).zip(worst).map(|(number, mistake)| on_the_board(game, number, mistake)));
    parts
}

pub fn summary(reviewed: &[Reviewed]) -> String {
    let parts = match reviewed {
        [game] => one_game(game),
        _ => vec![
            games(reviewed).terminal(),
            counts(reviewed).terminal(),
            join_with("\n", sentences::judges(reviewed).iter().map(|sentence| wrap(sentence))),
            "For a game's chart and worst moves, add --out, or review it alone.".to_owned(),
        ],
    };
    parts.join("\n\n")
}
