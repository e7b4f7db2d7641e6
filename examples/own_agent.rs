//! An agent of your own, scored against `greedy`: `cargo run --release --example own_agent`

use urlab::{Action, Agent, AgentSpec, Game, Matchup, Race, RaceState, Result, Stream};

/// Makes the move that leaves it furthest ahead, once the risk to each piece is taken off.
struct Wary;

impl Agent<Race> for Wary {
    fn choose(&mut self, game: &Race, state: &RaceState, _: &mut Stream) -> Result<Action> {
        let me = game.mover(state);
        let worth = |&action: &Action| {
            let next = game.after_action(state, action);
            let kept = |&step: &u8| f64::from(step) * (1.0 - game.hit_chance(&next, me, step));
            let mine: f64 = game.pieces(&next, me).iter().map(kept).sum();
            let theirs: f64 = game.pieces(&next, me.other()).iter().copied().map(f64::from).sum();
            let another_roll = if game.mover(&next) == me { 2.0 } else { 0.0 };
            mine - theirs + another_roll
        };
        let best = game.actions(state).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        Ok(best.expect("an agent is asked only when it has a choice"))
    }
}

fn main() -> Result<()> {
    let wary = AgentSpec::custom("wary", || Wary);
    let score = Matchup::new("finkel".parse()?, wary, "greedy".parse()?).seed(7).play(20_000)?;
    if let Some(rate) = score.a_win_rate() {
        let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
        println!("wary beats greedy in {value:.1}% of games (95% interval {low:.1} to {high:.1})");
    }
    Ok(())
}
