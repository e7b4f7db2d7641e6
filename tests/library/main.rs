//! The library as another program sees it.

#[cfg(feature = "cli")]
mod experiment;
mod naive_tablet;
mod ties;

use urlab::{
    Action, Agent, AgentSpec, Error, Game, Matchup, NewGame, Race, Result, Seat, Stream, Tablet,
};

fn matchup(rules: &str, a: &str, b: &str) -> Matchup {
    Matchup::new(rules.parse().unwrap(), a.parse().unwrap(), b.parse().unwrap())
}

/// Takes the last action of any game.
struct Last;

impl<G: Game> Agent<G> for Last {
    fn choose(&mut self, game: &G, state: &G::State, _: &mut Stream) -> Result<Action> {
        Ok(game.actions(state).last().unwrap())
    }
}

/// Repeats its first action for ever, legal or not.
struct Stubborn(Option<Action>);

impl Agent<Race> for Stubborn {
    fn begin(&mut self, _: &Race, new: NewGame) -> Result<()> {
        assert!(new.seat == Seat::B && new.number >= 1);
        Ok(())
    }

    fn choose(&mut self, game: &Race, state: &urlab::RaceState, _: &mut Stream) -> Result<Action> {
        Ok(*self.0.get_or_insert(game.actions(state).last().unwrap()))
    }
}

/// In a race, the last action is that of `front`, which RoyalUr-Java has beat `random` 89.96% of
/// the time when it starts. The margin is four standard errors.
#[test]
fn an_agent_of_ones_own_is_scored() {
    let last = AgentSpec::custom::<Race, _>("last", || Last);
    let matchup = Matchup::new("finkel".parse().unwrap(), last, "random".parse().unwrap());
    let score = matchup.start(urlab::Start::A).play(20_000).unwrap();
    assert_eq!(
        (score.games(), score.unfinished(), score.a_wins()),
        (20_000, 0, score.first_wins())
    );
    assert!((score.a_win_rate().unwrap().value - 0.899_631).abs() < 0.0086);
}

#[test]
fn an_illegal_action_stops_play_and_names_agent_game_and_position() {
    let stubborn = AgentSpec::custom("stubborn", || Stubborn(None));
    let matchup = Matchup::new("finkel".parse().unwrap(), "random".parse().unwrap(), stubborn);
    let message = matchup.game(3).unwrap_err().to_string();
    for part in ["`stubborn`", "game 3", "at position 0,", "not legal"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn an_agent_for_another_game_is_refused() {
    let last = AgentSpec::custom::<Tablet, _>("last", || Last);
    let matchup = Matchup::new("finkel".parse().unwrap(), last.clone(), last);
    assert!(matches!(matchup.play(1), Err(Error::Input(_))));
}

/// The only allocations are those of setting up, and of histograms that grow to their longest game.
#[test]
fn the_loop_allocates_nothing() {
    for (rules, agent) in [
        ("tablet", "random"),
        ("tablet", "greedy"),
        ("tablet", "weighted"),
        ("finkel", "weighted"),
        ("finkel", "random"),
    ] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let matchup = matchup(rules, agent, agent);
        let allocations = |games| {
            pool.install(|| {
                allocation_counter::measure(|| drop(matchup.play(games).unwrap())).count_total
            })
        };
        let (few, many) = (allocations(20), allocations(500));
        assert!(few > 0 && many < few + 40, "{agent} in {rules}: {few}, then {many}");
    }
}

/// Judges by the steps gone, with a little more weight on the most advanced pieces.
fn ahead(name: &str, batches: std::sync::mpsc::Sender<usize>) -> AgentSpec {
    AgentSpec::batched(name, move |steps, pieces| {
        batches.send(steps.len() / (2 * pieces)).unwrap();
        let gone =
            |side: &[i8]| side.iter().map(|&step| f64::from(step.max(0)).powf(1.1)).sum::<f64>();
        let chance = |both: &[i8]| 0.5 + (gone(&both[..pieces]) - gone(&both[pieces..])) / 400.0;
        Ok(steps.chunks(2 * pieces).map(chance).collect())
    })
}

#[test]
fn a_batched_agent_plays_the_same_games_in_one_batch_as_one_by_one() {
    for (rules, opponent) in
        [("finkel", "random"), ("playur", "greedy:noise=0.2"), ("tablet", "random")]
    {
        let (sender, batches) = std::sync::mpsc::channel();
        let matchup =
            Matchup::new(rules.parse().unwrap(), ahead("ahead", sender), opponent.parse().unwrap());
        let score = matchup.play(200).unwrap();
        assert!(batches.try_iter().max() > Some(100), "{rules}");
        let games: Vec<_> = (1..=200).map(|number| matchup.game(number).unwrap()).collect();
        let wins = games.iter().filter(|game| game.winner == Some(Seat::A)).count();
        let rolls: u32 = games.iter().map(|game| game.rolls).sum();
        assert_eq!(score.a_wins(), wins as u64, "{rules}");
        assert_eq!(
            (score.mean_rolls().unwrap().value * 200.0).round(),
            f64::from(rolls),
            "{rules}"
        );
    }
}
