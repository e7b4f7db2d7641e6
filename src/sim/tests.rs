use super::matchup::{Gather, Matchup, Start};
use super::measure::{Key, Measure};
use super::tally::Tally;
use crate::agent::spec::AgentSpec;
use crate::game::Seat;
use crate::rng::StreamKey;
use crate::testing::host;

pub fn matchup(rules: &str, a: &str, b: &str) -> Matchup {
    Matchup::new(rules.parse().unwrap(), a.parse().unwrap(), b.parse().unwrap())
}

pub fn play(matchup: &Matchup, games: u64) -> Tally {
    matchup.prepare(host()).unwrap().engine().play(0..games, None).unwrap()
}

fn total(tally: &Tally, key: Key) -> i128 {
    tally.measure(key).unwrap().x
}

fn total_of_all(tally: &Tally, measure: Measure) -> i128 {
    tally.measures.iter().filter(|(key, _)| key.measure == measure).map(|(_, sums)| sums.x).sum()
}

fn sum(histogram: &super::tally::Histogram) -> i128 {
    histogram.bins().map(|(value, count)| i128::from(value) * i128::from(count)).sum()
}

#[test]
fn a_batched_agent_plays_the_same_games_whether_or_not_they_are_watched() {
    let front_first = AgentSpec::batched("front-first", |steps, pieces| {
        let chance = |both: &[i8]| f64::from(20 + both[pieces - 1] - both[2 * pieces - 1]) / 40.0;
        Ok(steps.chunks(2 * pieces).map(chance).collect())
    });
    let unwatched = Matchup::new("finkel".parse().unwrap(), front_first, "random".parse().unwrap());
    let gather = Gather { drama: true, ..Gather::default() };
    let mut watched = play(&Matchup { gather, ..unwatched.clone() }, 200);
    assert!(!std::mem::take(&mut watched.measures).is_empty());
    assert_eq!(watched, play(&unwatched, 200));
}

#[test]
fn two_seeds_share_no_games() {
    let states = |seed| (0..10_000).map(move |game| StreamKey::new(seed, "dice", "").state(game));
    assert_eq!(states(1).chain(states(2)).collect::<std::collections::BTreeSet<_>>().len(), 20_000);
}

#[test]
fn each_way_to_start_gives_the_first_roll_to_whom_it_says() {
    let firsts = |start, games: u64| -> Vec<Seat> {
        let matchup = matchup("finkel:pieces=1", "front", "front").start(start);
        (1..=games).map(|number| matchup.game(number).unwrap().first).collect()
    };
    assert_eq!(firsts(Start::Alternate, 3), [Seat::A, Seat::B, Seat::A]);
    assert_eq!((firsts(Start::A, 2), firsts(Start::B, 2)), (vec![Seat::A; 2], vec![Seat::B; 2]));
    // Four standard deviations of a fair coin.
    let a_starts = firsts(Start::RollOff, 1600).into_iter().filter(|&seat| seat == Seat::A).count();
    assert!(a_starts.abs_diff(800) < 80, "{a_starts}");
}

#[test]
fn a_game_won_on_its_last_allowed_roll_is_finished() {
    let matchup = matchup("finkel", "greedy", "random");
    let game = matchup.game(1).unwrap();
    assert_eq!(matchup.clone().max_rolls(game.rolls).game(1).unwrap(), game);
    let cut = matchup.max_rolls(game.rolls - 1).game(1).unwrap();
    assert_eq!((cut.winner, cut.rolls), (None, game.rolls - 1));
}

#[test]
fn lots_choose_evenly_among_any_number_of_moves() {
    let mut stream = crate::rng::Stream::new(0);
    for count in 2..=15 {
        let mut pairs = vec![0_u32; (count * count) as usize];
        for lot in (0..1 << crate::rng::LOT_BITS).step_by(16) {
            stream.lot = lot;
            pairs[(stream.cast_lot(count) * count + stream.cast_lot(count)) as usize] += 1;
        }
        assert!(pairs.iter().max().unwrap() - pairs.iter().min().unwrap() <= 1, "{count}");
    }
}

/// Every roll is a 2, each move is forced, and the shared squares are out of the pieces' stride.
#[test]
fn drama_of_a_game_that_can_be_worked_out_by_hand() {
    let rules = "finkel:pieces=1,route=M1+O1+M2+O2+O3,rosettes=none,dice=(faces:values=2)";
    let drama = Gather { drama: true, ..Gather::default() };
    let tally = play(&Matchup { gather: drama, ..matchup(rules, "front", "front") }, 1);
    let of_game = |measure: Measure| total(&tally, measure.of_game());
    // A to 2, B to 2, A to 4, B to 4, A off: the lead is never B's.
    assert_eq!((sum(&tally.rolls), of_game(Measure::WinnerMargin)), (5, 2));
    let none =
        [Measure::LeadChanges, Measure::Comebacks, Measure::ChoiceShare, Measure::NoMoveShare];
    assert_eq!(none.map(of_game), [0; 4]);
    let landings: Vec<_> =
        (1..=5).map(|step| total(&tally, Measure::Landings.of_game().item(step))).collect();
    assert_eq!(landings, [0, 2, 0, 2, 0]);
}

#[test]
fn drama_agrees_with_a_count_from_the_transcript() {
    let drama = Gather { drama: true, ..Gather::default() };
    let matchup =
        Matchup { gather: drama, ..matchup("masters:route=skiriuk,pieces=3", "greedy", "random") };
    let (tally, prepared) = (play(&matchup, 40), matchup.prepare(host()).unwrap());
    let (mut lead_changes, mut comebacks) = (0, 0);
    for number in 1..=40 {
        let (record, rolls) = prepared.transcript(number).unwrap();
        let to_go =
            |side: &str| side.split(',').map(|step| 24 - step.parse::<i32>().unwrap()).sum::<i32>();
        let leader = |roll: &super::transcript::Roll| {
            let (mine, theirs) = roll.position.split_once('/').unwrap();
            let lead = to_go(theirs) - to_go(mine);
            (lead != 0).then_some(if lead > 0 { roll.player } else { roll.player.other() })
        };
        let leaders: Vec<Seat> = rolls.iter().filter_map(leader).chain(record.winner).collect();
        lead_changes += leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as i128;
        comebacks += i128::from(leader(&rolls[rolls.len() / 2]) == record.winner.map(Seat::other));
    }
    assert!(lead_changes > 0 && comebacks > 0);
    assert_eq!(total(&tally, Measure::LeadChanges.of_game()), lead_changes);
    assert_eq!(total(&tally, Measure::Comebacks.of_game()), comebacks);
    assert_eq!(total_of_all(&tally, Measure::Hits), sum(&tally.captures));
}

#[test]
fn the_tablet_games_books_balance() {
    let tally = play(&matchup("tablet:counters=1000,stake=500,penalty=0", "random", "greedy"), 500);
    assert_eq!(total_of_all(&tally, Measure::BirdKnockOffs), sum(&tally.captures));
    assert_eq!(total_of_all(&tally, Measure::ConversionsTried), i128::from(tally.dice[1].total()));
    assert_eq!(total_of_all(&tally, Measure::ConversionsWon), i128::from(tally.dice[1].count(1)));
    assert_eq!(total_of_all(&tally, Measure::NetCounters), -total(&tally, Measure::Pool.of_game()));
    assert_eq!(
        total_of_all(&tally, Measure::PurseRanDry) + total_of_all(&tally, Measure::PoolRanDry),
        0
    );
    for seat in Seat::BOTH {
        let of_bird = |measure: Measure, bird| total(&tally, measure.of(seat).item(bird));
        let gain = |(bird, value)| {
            of_bird(Measure::BirdRosettes, bird) * value - of_bird(Measure::BirdFines, bird)
        };
        let gained: i128 = [3, 4, 4, 4, 5].into_iter().enumerate().map(gain).sum();
        assert_eq!(total(&tally, Measure::NetCounters.of(seat)), gained - 500 * 500);
    }
}

/// The Swallow enters on the first 2 of a d4, which takes four rolls on average, with variance 12.
#[test]
fn the_swallows_time_to_enter_is_geometric() {
    let tally = play(&matchup("tablet", "random", "random"), 20_000);
    let mean = total(&tally, Measure::BirdEntryRolls.of(Seat::B)) as f64 / 20_000.0;
    assert!((mean - 4.0).abs() < 4.0 * (12.0_f64 / 20_000.0).sqrt(), "{mean}");
}
