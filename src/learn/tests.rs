use fearless_simd::Level;
use proptest::prelude::*;

use super::logistic::{LOGIT_BITS, SURE, value_of};
use super::vector::Row;
use super::view::View;
use super::*;
use crate::evaluate::Evaluator;
use crate::game::{Game, Node, Objective, Seat};
use crate::host::Host;
use crate::monitor::{Event, Monitor};
use crate::rng::Stream;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;
use crate::rules::{Rules, with_game};
use crate::simd::dispatch;
use crate::solve::Solvable;
use crate::testing::{host, house_rules, race_rules, seeded, tablet_rules};

fn recipe(hidden: u16, games: u64) -> Recipe {
    Recipe { hidden, training: Some(games), objective: Objective::Race }
}

fn trained(game: &impl Learnable, hidden: u16, games: u64) -> TrainedNet {
    TrainedNet::train(game, &recipe(hidden, games), Level::new(), &Monitor::default()).unwrap()
}

fn race(spec: &str) -> Race {
    spec.parse().unwrap()
}

/// The states of a random game, up to its last action.
fn random_game<G: Game>(game: &G, seed: u64) -> Vec<G::State> {
    let mut stream = Stream::new(seed);
    let next = |state: &G::State| match game.node(state) {
        Node::Chance(die) => Some(game.after_throw(state, game.dice()[die].throw(&mut stream))),
        Node::Decision => Some(game.after_action(state, game.actions(state).pick(&mut stream))),
        Node::End(_) => None,
    };
    let states = std::iter::successors(Some(game.start(Seat::B)), next).take(400);
    states.filter(|state| !matches!(game.node(state), Node::End(_))).collect()
}

/// A net of two blocks whose weights are all different.
fn random_net(game: &impl Learnable, objective: Objective) -> TrainedNet {
    let mut trained = trained(&race("finkel:pieces=1"), 2, 1);
    let (shape, mut stream) = (net::Shape::new(game, 192, objective), Stream::new(5));
    let mut row =
        || Row([(); vector::PARTS].map(|()| [(); 16].map(|()| stream.below(1001) as i16 - 500)));
    let blocks = [(); 2].map(|()| (0..shape.rows()).map(|_| row()).collect()).into();
    trained.net = net::Net { objective, shape, blocks };
    trained
}

fn updates_equal_sums_from_scratch<G: Learnable>(game: &G, objective: Objective, seed: u64) {
    let trained = random_net(game, objective);
    for state in random_game(game, seed).iter().filter(|s| game.node(s) == Node::Decision) {
        let values = game.actions(state).map(|action| trained.action_value(game, state, action));
        let (value, best) = trained.best_action(game, state);
        // Converting halves a sum towards 0, and a view's sum leaves out the lead so far.
        let rounding = u64::from(!objective.is_race());
        assert!(value.abs_diff(values.max().unwrap()) <= rounding);
        assert!(value.abs_diff(trained.action_value(game, state, best)) <= rounding);

        // The end settles the counters, and no net looks at it.
        let is_seen = |change: inputs::Change| objective.is_race() || !change.wins;
        for action in game.actions(state).filter(|&it| game.change(state, it).is_some_and(is_seen))
        {
            let [mut followed, mut fresh] = [[[Row::ZERO; 2]; 2]; 2];
            dispatch!(Level::new(), simd => {
                let mut view = View::new(simd, game, &trained.net, &mut followed, state);
                view.follow(game.mover(state), &view.change(state, action).unwrap());
                View::new(simd, game, &trained.net, &mut fresh, &game.after_action(state, action));
            });
            assert!(followed == fresh, "{action:?} in {}", game.notation(state));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_move_updates_the_units_as_summing_them_again_would(
        rules in prop_oneof![race_rules(), house_rules(), tablet_rules()],
        seed: u64,
    ) {
        with_game!(&rules, game => for objective in Objective::BOTH {
            if objective.check(game).is_ok() {
                updates_equal_sums_from_scratch(game, objective, seed);
            }
        });
    }

    #[test]
    fn a_start_from_a_preset_fits_the_game(
        rules in prop_oneof![race_rules(), house_rules(), tablet_rules()],
    ) {
        with_game!(&rules, game => if let Some((preset, net)) = presets::start(game, &Recipe::default()) {
            assert_eq!(net.shape, Shape::new(game, 96, Objective::Race));
            assert_eq!(preset.route.squares(), game.route.squares());
        });
    }
}

#[test]
fn values_follow_the_logistic_curve() {
    for hundredths in -2000..=2000 {
        let logit = f64::from(hundredths) / 100.0;
        let value = value_of((logit * f64::from(1 << LOGIT_BITS)) as i32);
        assert!((value as f64 / SURE as f64 - (logit / 2.0).tanh()).abs() < 3e-5, "{logit}");
        assert!(value.abs() < SURE);
    }
}

#[test]
fn a_net_learns_the_solved_values() {
    let game = race("finkel:pieces=2");
    let (net, table) = (trained(&game, 64, 60_000), game.solved(Objective::Race, host()).unwrap());
    let states: Vec<_> = (0..50).flat_map(|seed| random_game(&game, seed)).collect();
    let error =
        |state| (net.expected(&game, state, Seat::A) - table.expected(&game, state, Seat::A)).abs();
    let mean = states.iter().map(error).sum::<f64>() / states.len() as f64;
    assert!(mean < 0.01, "{mean}");
}

#[test]
fn bytes_depend_on_neither_threads_nor_instruction_set() {
    let [race, counters] = Objective::BOTH;
    for (rules, objective) in
        [("masters:pieces=3", race), ("tablet", race), ("tablet:pool_to=winner", counters)]
    {
        let rules: Rules = rules.parse().unwrap();
        let checksum = |threads, level| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let (recipe, monitor) = (Recipe { objective, ..recipe(110, 1000) }, Monitor::default());
            with_game!(&rules, game => {
                pool.install(|| TrainedNet::train(game, &recipe, level, &monitor)).unwrap().checksum()
            })
        };
        assert_eq!(checksum(1, Level::new()), checksum(3, Level::baseline()));
    }
}

/// A cached net stands for its recipe. If this changes, so must `TRAINER_VERSION`.
#[test]
fn a_recipe_gives_the_net_that_it_always_has() {
    let tablet: Tablet = "tablet".parse().unwrap();
    let for_counters = Recipe { objective: Objective::Counters, ..recipe(96, 500) };
    let gambler = TrainedNet::train(&tablet, &for_counters, Level::new(), &Monitor::default());
    let checksums =
        [trained(&race("finkel"), 96, 500), trained(&tablet, 96, 500), gambler.unwrap()];
    assert_eq!(
        (TRAINER_VERSION, checksums.map(|net| net.checksum()).join(" ")),
        (2, "05284e7348d469e3 a1afc7714a8258b8 5f0c9a28fc1ae513".into())
    );
}

#[test]
fn every_preset_has_a_net_built_in_that_this_trainer_made() {
    for name in Rules::names() {
        let net = with_game!(&name.parse::<Rules>().unwrap(), game => {
            presets::built_in(game, &Recipe::default()).filter(|net| net.plays(game))
        });
        let origin = net.expect(name).origin;
        assert!(origin.trainer == TRAINER_VERSION && origin.games >= 1_000_000, "{name}");
    }
    assert!(presets::built_in(&race("finkel:hop=true"), &Recipe::default()).is_none());
    assert!(presets::built_in(&race("finkel"), &recipe(96, 500)).is_none());
}

#[test]
#[ignore]
fn needs_a_minute_to_train_a_built_in_net_again() {
    let tablet: Tablet = "tablet".parse().unwrap();
    assert!(trained(&tablet, 96, 1_000_000).bytes() == include_bytes!("presets/tablet.net"));
}

#[test]
fn the_nearest_preset_has_the_same_route_however_the_rules_are_spelt() {
    let nearest = |rules| {
        presets::start(&race(rules), &Recipe::default())
            .map(|(preset, _)| Rules::from(preset).to_string())
    };
    for (spellings, preset) in [
        (["kendall:hop=true", "finkel:rosette_rolls_again=false,hop=true"], Some("kendall")),
        (
            ["aseb:dice=stick,safe_rosettes=false,pieces=4", "twenty-squares:pieces=4"],
            Some("twenty-squares"),
        ),
        (
            ["playur:pieces=3", "playur:pieces=3,route=O4-O1+M1-M8+O8+O7,rosettes=4+8+14"],
            Some("playur"),
        ),
        (["finkel:route=murray", "aseb:route=O1+M1-M9,rosettes=M4"], None),
    ] {
        for rules in spellings {
            assert_eq!(nearest(rules).as_deref(), preset, "{rules}");
        }
    }
}

/// A game with fewer pieces is the end of a game with more.
#[test]
fn a_net_for_fewer_pieces_starts_with_the_values_of_the_preset() {
    fn compare<G: Learnable>(game: G, in_preset: fn(&str) -> String) {
        let (preset, net) = presets::start(&game, &Recipe::default()).unwrap();
        let parent = presets::built_in(&preset, &Recipe::default()).unwrap();
        let child = TrainedNet::new(parent.origin.clone(), net, Level::new());
        // Beside birds that are off, one that waits would count as knocked off.
        let is_comparable = |at: &&G::State| {
            let waits = |&seat: &Seat| G::CONVERTS && game.pieces(at, seat).contains(&0);
            game.node(at) == Node::Chance(0) && !Seat::BOTH.iter().any(waits)
        };
        let states: Vec<_> = (0..5).flat_map(|seed| random_game(&game, seed)).collect();
        assert!(states.iter().filter(is_comparable).count() > 20);
        for state in states.iter().filter(is_comparable) {
            let position = in_preset(&game.write_position(state));
            let same = preset.read_position(&position, game.mover(state)).unwrap();
            let gap =
                child.expected(&game, state, Seat::A) - parent.expected(&preset, &same, Seat::A);
            assert!(gap.abs() < 0.005, "{position}: {gap}");
        }
    }
    compare(race("masters:pieces=4"), str::to_owned);
    compare(race("playur:pieces=3"), str::to_owned);
    compare("tablet:birds=1".parse::<Tablet>().unwrap(), |position| {
        let (mine, theirs) = position.split_once('/').unwrap();
        format!("{mine},17,17,17,17/{theirs},17,17,17,17")
    });
}

#[test]
fn spare_units_of_a_block_stay_unused() {
    let trained = trained(&race("finkel:pieces=2"), 20, 5000);
    assert!(
        trained.net.blocks[0]
            .iter()
            .all(|row| row.0.as_flattened()[20..] == [0; vector::WIDTH - 20])
    );
}

#[test]
fn rules_whose_games_do_not_end_are_refused() {
    let game = race("finkel:dice=(faces:values=2+3)");
    let refusal = TrainedNet::train(&game, &Recipe::default(), Level::new(), &Monitor::default());
    assert!(refusal.unwrap_err().to_string().contains("had not ended after 10000 rolls"));
}

#[test]
fn a_file_gives_its_net_back_and_any_damage_is_noticed() {
    let (host, game) = (&Host::default(), race("kendall:pieces=1"));
    let (path, net) = (std::path::Path::new("a.net"), trained(&game, 8, 100));
    host.store.put(path, &net.bytes()).unwrap();
    let read = TrainedNet::read(path, host).unwrap();
    assert_eq!((&read.net, &read.origin, read.checksum()), (&net.net, &net.origin, net.checksum()));
    assert_eq!(read.origin.rules_name(), "kendall:pieces=1");

    let bytes = net.bytes();
    for at in (0..200).chain((200..bytes.len()).rev().step_by(97)) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        for damaged in [&flipped, &bytes[..at]] {
            host.store.put(path, damaged).unwrap();
            assert!(
                TrainedNet::read(path, host).unwrap_err().to_string().contains("is damaged"),
                "{at}"
            );
        }
    }
    host.store.put(path, b"urlab net 3\n").unwrap();
    assert!(
        TrainedNet::read(path, host).unwrap_err().to_string().contains("install a newer urlab")
    );
}

#[test]
fn one_net_plays_the_tablet_game_whatever_its_counters() {
    let tablet = |spec: &str| spec.parse::<Tablet>().unwrap();
    let net = trained(&tablet("tablet"), 2, 1);
    assert!(
        net.plays(&tablet("tablet:penalty=0,fine=when-forced,eagle_value=9,counters=30,stake=1"))
    );
    assert!(!net.plays(&tablet("tablet:sharing=true")));
    assert!(!net.plays(&race("finkel")));
}

#[test]
fn the_cache_trains_once_and_replaces_a_damaged_net() {
    let game = race("finkel:pieces=1");
    let (sender, heard) = std::sync::mpsc::channel();
    let monitor = Monitor::new(move |event| {
        if let Event::Note(text) | Event::Warning(text) = event {
            sender.send(text.to_owned()).unwrap();
        }
    });
    let host = &Host::default().watched_by(&monitor);
    let get = || {
        let net = cache::net(&game, &recipe(8, 100), host).unwrap();
        (net.checksum(), heard.try_iter().collect::<String>())
    };
    let (checksum, said) = get();
    assert!(said.contains("training"));
    assert_eq!(get(), (checksum.clone(), String::new()));

    let [entry] = &cache::entries(host).unwrap()[..] else { panic!("not one net") };
    host.store.put(&entry.path, b"urlab net 1\n").unwrap();
    let (again, said) = get();
    assert!(again == checksum && said.contains("is damaged"), "{said}");
}
