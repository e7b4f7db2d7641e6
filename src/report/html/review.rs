//! The page of `urlab review`.

use serde::Serialize;

use super::{Drawing, Table, render};
use crate::error::Result;
use crate::report::charts::WIDTH;
use crate::report::charts::kit::figure::Figure;
use crate::report::charts::review::{self as charts, MOST_GAMES};
use crate::report::words::layout::Sheet;
use crate::report::words::review as words;
use crate::review::Reviewed;

#[derive(Serialize)]
struct GamePage<'a> {
    number: usize,
    heading: String,
    file: String,
    findings: Vec<String>,
    accounts: Table<'a>,
    counts: Table<'a>,
    chart: Drawing,
    boards: Vec<Drawing>,
    mistakes: Table<'a>,
}

impl<'a> GamePage<'a> {
    fn new(game: &'a Reviewed, [accounts, counts, mistakes]: &'a [Sheet; 3]) -> Result<Self> {
        let draw = |figure: Figure| Drawing::new(&figure, WIDTH, &figure.title);
        let boards = words::worst(game).into_iter().map(|worst| draw(charts::mistake(game, worst)));
        Ok(Self {
            number: game.number,
            heading: words::heading(game),
            file: words::origin(game),
            findings: words::findings(game),
            accounts: Table::new(accounts),
            counts: Table::new(counts),
            chart: draw(charts::win_chance(game))?,
            boards: boards.collect::<Result<_>>()?,
            mistakes: Table::new(mistakes),
        })
    }
}

#[derive(Serialize)]
struct Page<'a> {
    title: String,
    overview: Option<[Table<'a>; 2]>,
    games: Vec<GamePage<'a>>,
    left_out: usize,
    version: &'static str,
    style: &'static str,
}

pub fn page(games: &[Reviewed]) -> Result<String> {
    let (shown, rest) = games.split_at(games.len().min(MOST_GAMES));
    let sheets: Vec<_> = shown
        .iter()
        .map(|game| {
            [
                words::accounts(game),
                words::counts(std::slice::from_ref(game)),
                words::mistakes(game),
            ]
        })
        .collect();
    let overview = (games.len() > 1).then(|| [words::games(games), words::counts(games)]);
    let pages = shown.iter().zip(&sheets).map(|(game, sheets)| GamePage::new(game, sheets));
    let page = Page {
        title: match games {
            [game] => format!("Review: {}", words::heading(game)),
            _ => format!("Review of {} games", games.len()),
        },
        overview: overview.as_ref().map(|sheets| sheets.each_ref().map(Table::new)),
        games: pages.collect::<Result<_>>()?,
        left_out: rest.len(),
        version: env!("CARGO_PKG_VERSION"),
        style: include_str!("page.css"),
    };
    render(include_str!("review.html"), &page)
}
