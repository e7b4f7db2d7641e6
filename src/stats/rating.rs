//! Ratings: Bradley-Terry on the Elo scale, and least squares in counters.

use std::f64::consts::LN_10;

use super::distribution::normal_critical;
use super::interval::Estimate;

const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;

/// The games between two players, who are numbered from 0.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub a: usize,
    pub b: usize,
    pub a_wins: u64,
    /// Those that finished.
    pub games: u64,
    pub unfinished: u64,
}

impl Contest {
    /// Each side's wins and half a win more, which keeps a clean sweep finite.
    fn scores(self) -> (f64, f64) {
        (self.a_wins as f64 + 0.5, (self.games - self.a_wins) as f64 + 0.5)
    }

    /// How far the unfinished games could move the log odds.
    fn doubt(self) -> f64 {
        let (won, lost) = self.scores();
        libm::log1p(self.unfinished as f64 / won.min(lost))
    }

    fn gap(self, values: &[f64]) -> f64 {
        values[self.a] - values[self.b]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The player rated 0: the lowest-numbered of those linked to this one by games.
    pub anchor: usize,
    pub elo: Estimate,
}

/// Rates each player; `None` for one who finished no game against another.
///
/// Contests of a player against itself, if any are given, measure what seat A is worth, and that is
/// taken out of the others. The intervals use the spread of the actual results (a sandwich
/// estimate), so they hold even where no ratings fit every contest. They are widened by as much
/// as the unfinished games could move a rating.
pub fn ratings(players: usize, contests: &[Contest], confidence: f64) -> Vec<Option<Rating>> {
    let (mirrors, contests): (Vec<Contest>, Vec<Contest>) =
        contests.iter().filter(|c| c.games > 0).partition(|c| c.a == c.b);
    let pool = |sum: Contest, next: Contest| Contest {
        a_wins: sum.a_wins + next.a_wins,
        games: sum.games + next.games,
        unfinished: sum.unfinished + next.unfinished,
        ..sum
    };
    let pooled = mirrors.into_iter().reduce(pool);
    let [seat, seat_variance, seat_doubt] = pooled.map_or([0.0; 3], |pooled| {
        let (won, lost) = pooled.scores();
        [libm::log(won / lost), 1.0 / won + 1.0 / lost, pooled.doubt()]
    });
    let anchors = anchors(players, &contests);
    let mut model = Model { weights: vec![0.0; contests.len()], contests, anchors };
    let strengths = model.fit(seat);
    let critical = normal_critical(confidence);
    let rate = |player: usize| {
        model.contests.iter().find(|c| c.a == player || c.b == player)?;
        let influence = model.influence(player);
        let (mut variance, mut per_seat, mut doubt) = (0.0, 0.0, 0.0);
        for (contest, weight) in model.contests.iter().zip(&model.weights) {
            let ((won, lost), per_win) = (contest.scores(), contest.gap(&influence));
            variance += per_win * per_win * won * lost / (won + lost);
            per_seat += per_win * weight;
            doubt += (per_win * weight).abs() * contest.doubt();
        }
        let error = (variance + per_seat * per_seat * seat_variance).sqrt() * ELO_PER_LOG_ODDS;
        let doubt = (doubt + per_seat.abs() * seat_doubt) * ELO_PER_LOG_ODDS;
        let elo = Estimate::around(strengths[player] * ELO_PER_LOG_ODDS, critical * error + doubt);
        Some(Rating { anchor: model.anchors[player], elo })
    };
    (0..players).map(rate).collect()
}

/// Rates each player in counters, from A's mean lead in each contest. The anchors, and the contests
/// of a player against itself, are as in [`ratings`].
///
/// The fit is by least squares, with the games as weights. That makes a rating a weighted sum of
/// the leads, so its interval follows from theirs.
pub fn lead_ratings(players: usize, contests: &[Contest], leads: &[Estimate]) -> Vec<Estimate> {
    let between: Vec<_> = contests.iter().copied().filter(|c| c.a != c.b).collect();
    let mirrored: f64 = contests.iter().filter(|c| c.a == c.b).map(|c| c.games as f64).sum();
    let weights = between.iter().map(|contest| contest.games as f64).collect();
    let model = Model { weights, anchors: anchors(players, &between), contests: between };
    let rate = |player: usize| {
        let influence = model.influence(player);
        let weight = |contest: &Contest| contest.games as f64 * contest.gap(&influence);
        let per_seat: f64 = contests.iter().map(weight).sum();
        let (mut value, mut squares, mut doubt) = (0.0, 0.0, 0.0);
        for (contest, lead) in contests.iter().zip(leads) {
            let weight = match contest.a == contest.b {
                true => -per_seat * contest.games as f64 / mirrored,
                false => weight(contest),
            };
            let reach = weight.abs() * (lead.value - lead.low).max(lead.high - lead.value);
            value += weight * lead.value;
            // The doubts that unfinished games leave need not cancel out.
            if contest.unfinished > 0 { doubt += reach } else { squares += reach * reach }
        }
        Estimate::around(value, f64::sqrt(squares) + doubt)
    };
    (0..players).map(rate).collect()
}

/// For each player, the lowest-numbered one that a chain of contests leads to.
fn anchors(players: usize, contests: &[Contest]) -> Vec<usize> {
    let mut anchors: Vec<usize> = (0..players).collect();
    for contest in contests {
        let (a, b) = (anchors[contest.a], anchors[contest.b]);
        anchors.iter_mut().filter(|anchor| **anchor == a.max(b)).for_each(|at| *at = a.min(b));
    }
    anchors
}

struct Model {
    contests: Vec<Contest>,
    anchors: Vec<usize>,
    /// Each contest's Fisher information at the current strengths.
    weights: Vec<f64>,
}

impl Model {
    /// The most likely strengths in log odds, by Newton's method with bounded steps.
    fn fit(&mut self, seat: f64) -> Vec<f64> {
        let mut strengths = vec![0.0; self.anchors.len()];
        for _ in 0..500 {
            let mut surplus = vec![0.0; strengths.len()];
            for (contest, weight) in self.contests.iter().zip(&mut self.weights) {
                let ((won, lost), lead) = (contest.scores(), contest.gap(&strengths) + seat);
                let [wins, loses] = [-lead, lead].map(|lead| 1.0 / (1.0 + libm::exp(lead)));
                *weight = (won + lost) * wins * loses;
                surplus[contest.a] += won * loses - lost * wins;
                surplus[contest.b] -= won * loses - lost * wins;
            }
            let step = self.solve(surplus);
            let longest = self.contests.iter().map(|c| c.gap(&step).abs()).fold(0.0, f64::max);
            strengths.iter_mut().zip(&step).for_each(|(at, step)| *at += step / longest.max(1.0));
            if longest < 1e-11 {
                break;
            }
        }
        strengths
    }

    /// How a surplus of each player would move the strength of `player`.
    fn influence(&self, player: usize) -> Vec<f64> {
        self.solve((0..self.anchors.len()).map(|other| f64::from(other == player)).collect())
    }

    /// Divides `residual` by the information matrix, with the anchors held at 0. Conjugate
    /// gradients keep this quick for a sweep of thousands of agents, whose matrix is sparse.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let zeros = || vec![0.0; self.anchors.len()];
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut diagonal = zeros();
        for (contest, weight) in self.contests.iter().zip(&self.weights) {
            diagonal[contest.a] += weight;
            diagonal[contest.b] += weight;
        }
        let precondition = |residual: &[f64]| -> Vec<f64> {
            let free = |at: usize| self.anchors[at] != at;
            (0..residual.len())
                .map(|at| if free(at) { residual[at] / diagonal[at] } else { 0.0 })
                .collect()
        };
        let (mut solution, mut direction) = (zeros(), precondition(&residual));
        let mut size = dot(&residual, &direction);
        let small_enough = size * 1e-26;
        for _ in 0..10 * solution.len() {
            if size <= small_enough {
                break;
            }
            let mut image = zeros();
            for (contest, weight) in self.contests.iter().zip(&self.weights) {
                image[contest.a] += weight * contest.gap(&direction);
                image[contest.b] -= weight * contest.gap(&direction);
            }
            let length = size / dot(&direction, &image);
            solution.iter_mut().zip(&direction).for_each(|(at, step)| *at += length * step);
            residual.iter_mut().zip(&image).for_each(|(at, step)| *at -= length * step);
            let scaled = precondition(&residual);
            let last_size = std::mem::replace(&mut size, dot(&residual, &scaled));
            direction
                .iter_mut()
                .zip(scaled)
                .for_each(|(at, new)| *at = new + *at * size / last_size);
        }
        solution
    }
}
