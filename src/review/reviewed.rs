//! What a review finds. Luck and losses are fractions of a win. In a game for counters they are
//! counters, and each chance is a lead.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Move, Objective, Seat};
use crate::rules::{Rules, with_game};
use crate::table::rows;

/// What valued the positions.
#[derive(Clone, Debug, PartialEq)]
pub enum Judge {
    Table,
    Net {
        /// The spec of the agent that plays by it.
        agent: String,
    },
}

impl Judge {
    /// The agent that makes no mistakes in this judge's eyes.
    pub fn agent(&self, objective: Objective) -> &str {
        match self {
            Self::Table if objective.is_race() => "perfect",
            Self::Table => "perfect:objective=counters",
            Self::Net { agent, .. } => agent,
        }
    }
}

/// One of the things that a player could do with a throw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// `None` for converting the throw.
    pub moved: Option<Move>,
    pub bird: Option<usize>,
    /// The player's chance to win after it.
    pub chance: f64,
}

/// A choice that was worse than another.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The number of the roll, from 1.
    pub roll: usize,
    pub player: Seat,
    /// The roll, or what converting made of it.
    pub throw: u8,
    pub position: String,
    /// The steps of the player's pieces, then of the opponent's.
    pub pieces: [Vec<u8>; 2],
    /// Their purses in the same order, if they are played for.
    pub purses: Option<[i32; 2]>,
    pub played: Choice,
    pub best: Choice,
}

impl Mistake {
    pub fn loss(&self) -> f64 {
        self.best.chance - self.played.chance
    }
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The loser gave away no more than the winner.
    Luck,
    MostlyLuck,
    MostlyMistakes,
    /// The dice favoured the loser.
    Mistakes,
}

rows! {
    /// A row of the table `review_players`.
    struct PlayerRow {
        game: usize,
        file: String,
        rules: String,
        judge: String,
        name: String,
        starts: bool,
        won: Option<bool>,
        rolls: usize,
        moves: usize,
        decisions: usize,
        best_moves: usize,
        start_chance: f64,
        luck: f64,
        opponent_luck: f64,
        loss: f64,
        opponent_loss: f64,
        end_chance: f64,
        resignation_loss: Option<f64>,
        judge_drift: f64,
        game_in_file: usize,
        captures: usize,
    }

    /// A row of the table `review_rolls`. Its chances are those of the player who rolls.
    struct RollRow {
        game: usize,
        number: usize,
        player: String,
        position: String,
        roll: u8,
        converted: Option<u8>,
        bird: Option<String>,
        from: Option<u8>,
        to: Option<u8>,
        best: Option<String>,
        chance_before: f64,
        luck: f64,
        loss: f64,
        chance_after: f64,
        first_win_chance: f64,
        captures: bool,
    }
}

/// One game's review. The player who starts has seat A, and comes first.
#[derive(Clone, Debug)]
pub struct Reviewed {
    /// Its place among the games that were reviewed together, from 1.
    pub number: usize,
    pub rules: Rules,
    pub position: Option<String>,
    pub judge: Judge,
    pub objective: Objective,
    pub has_resigned: bool,
    pub players: [PlayerRow; 2],
    /// For each roll that the dice can show, how often each player had it.
    pub rolled: BTreeMap<u8, [usize; 2]>,
    pub rolls: Vec<RollRow>,
    /// The worst comes first.
    pub mistakes: Vec<Mistake>,
    /// Who has rolled and not yet moved, where the record stops.
    pub to_move: Option<Seat>,
}

impl Reviewed {
    pub fn winner(&self) -> Option<&PlayerRow> {
        self.players.iter().find(|player| player.won == Some(true))
    }

    pub fn loser(&self) -> Option<&PlayerRow> {
        self.players.iter().find(|player| player.won == Some(false))
    }

    /// Who came off worse, once the game is over.
    pub fn behind(&self) -> Option<&PlayerRow> {
        self.players.iter().find(|it| it.won.is_some() && it.end_chance < self.objective.even())
    }

    pub fn moves(&self) -> usize {
        self.players.iter().map(|player| player.moves).sum()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.players[seat as usize].name
    }

    /// The first player's chance at the start, after each roll and its move, and after a resignation.
    pub fn chances(&self) -> Vec<f64> {
        let later = self.rolls.iter().map(|roll| roll.first_win_chance);
        let (first, resigned) =
            (&self.players[0], self.loser().and_then(|loser| loser.resignation_loss));
        [first.start_chance]
            .into_iter()
            .chain(later)
            .chain(resigned.map(|_| first.end_chance))
            .collect()
    }

    /// `None` unless a player [is behind](Self::behind) by more than at the start.
    pub fn cause(&self) -> Option<Cause> {
        let loser = self.behind()?;
        let (by_luck, by_mistakes) = (-loser.net_luck(), -loser.net_play());
        let tolerance = with_game!(&self.rules, game => self.objective.tolerance(game));
        if by_luck.max(by_mistakes) <= 2.0 * tolerance && !self.objective.is_race() {
            return None;
        }
        Some(if by_mistakes <= tolerance {
            Cause::Luck
        } else if by_luck <= 0.0 {
            Cause::Mistakes
        } else if by_luck >= by_mistakes {
            Cause::MostlyLuck
        } else {
            Cause::MostlyMistakes
        })
    }
}

/// The rolls that the dice of any of the games can show.
pub fn possible_rolls(games: &[Reviewed]) -> BTreeSet<u8> {
    games.iter().flat_map(|game| game.rolled.keys().copied()).collect()
}

impl PlayerRow {
    /// What both players' rolls did to this player's chance.
    pub fn net_luck(&self) -> f64 {
        self.luck - self.opponent_luck
    }

    /// What both players' choices did to this player's chance.
    pub fn net_play(&self) -> f64 {
        self.opponent_loss - self.loss
    }
}
