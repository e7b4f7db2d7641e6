use super::Playable;
use crate::game::{Game, Seat};
use crate::rng::Stream;
use crate::testing::host;
use crate::{AgentSpec, Race, Rules, Tablet};

fn choice<G: Playable>(game: &G, state: &G::State, agent: &str) -> usize {
    let spec: AgentSpec = agent.parse().unwrap();
    let mut player = spec.prepare(game, host()).unwrap()();
    player.choose(game, state, &mut Stream::new(1)).unwrap().index()
}

/// The step that `agent` moves from in `finkel`.
fn moves(agent: &str, position: &str, roll: u8) -> usize {
    let game: Race = "finkel".parse().unwrap();
    choice(&game, &game.after_throw(&game.state(position, Seat::A).unwrap(), roll), agent)
}

/// The bird that `agent` moves, or 5 if it converts.
fn flies(agent: &str, birds: [[u8; 5]; 2], roll: u8) -> usize {
    let game: Tablet = "tablet".parse().unwrap();
    choice(&game, &game.after_throw(&game.arranged(birds), roll), agent)
}

#[test]
fn front_and_back_move_the_most_and_least_advanced_piece() {
    assert_eq!(["front", "back"].map(|agent| moves(agent, "0,5,11/0", 1)), [11, 0]);
}

#[test]
fn greedy_captures_else_takes_a_rosette_else_moves_the_front() {
    assert_eq!(moves("greedy", "2,5,9,12/7,11", 2), 9);
    assert_eq!(moves("greedy", "2,6,9/0", 2), 6);
    assert_eq!(moves("greedy", "1,5,9/0", 2), 9);
}

#[test]
fn each_preference_picks_the_move_that_it_names() {
    let cases = [
        ("capture", "0,5,10/7", 5),
        ("avoid-capture", "0,5,10/12", 5),
        ("rosette", "0,2,10/0", 2),
        ("bear-off+back", "0,13/0", 13),
        ("avoid-bear-off", "0,13/0", 0),
        ("enter", "0,5/0", 0),
        ("safe", "1,5/0", 1),
        ("escape", "5,10/3", 5),
        ("least-risk+back", "3,5,9/4", 9),
        ("avoid-least-risk", "3,4,9/4", 4),
        ("hold-middle", "1,8/0", 1),
        ("hold-middle", "6,10/0", 6),
        ("avoid-front", "1,5,10/0", 1),
    ];
    for (prefer, position, from) in cases {
        assert_eq!(moves(&format!("priority:prefer={prefer}"), position, 2), from, "{prefer}");
    }
}

#[test]
fn weights_trade_one_feature_against_another() {
    assert_eq!(moves("weighted:capture=2,rosette=3", "2,5/7", 2), 2);
    assert_eq!(moves("weighted:capture=3,rosette=2", "2,5/7", 2), 5);
    assert_eq!(moves("weighted:capture=-1", "2,5/7", 2), 2);
}

#[test]
fn a_sure_capture_beats_a_gamble_for_one_which_beats_none() {
    let mine = [4, 13, 17, 17, 17];
    assert_eq!(flies("greedy", [mine, [9, 14, 0, 0, 0]], 1), 1);
    assert_eq!(flies("greedy", [mine, [9, 0, 0, 0, 0]], 1), 5);
    assert_eq!(flies("priority:prefer=avoid-gamble+capture", [mine, [9, 0, 0, 0, 0]], 1), 1);
}

#[test]
fn a_tie_goes_to_a_gamble_for_an_entry_then_to_the_front_then_to_more_steps() {
    let flies = |agent, mine, roll| flies(agent, [mine, [0; 5]], roll);
    assert_eq!(flies("front", [13, 0, 0, 0, 0], 1), 5);
    assert_eq!(flies("front", [13, 6, 17, 17, 17], 1), 0);
    assert_eq!(flies("front", [9, 6, 17, 17, 17], 1), 5);
    assert_eq!(flies("priority:prefer=front+safe", [13, 0, 0, 0, 0], 1), 5);
    assert_eq!(flies("back", [6, 0, 0, 0, 0], 1), 5);
}

#[test]
fn playing_for_counters_avoids_a_fine_that_playing_for_the_race_pays() {
    let birds = [[9, 15, 17, 17, 17], [0; 5]];
    assert_eq!(["front", "front:objective=counters"].map(|agent| flies(agent, birds, 2)), [1, 0]);
}

#[test]
fn options_of_the_tablet_game_are_refused_by_name_in_a_race() {
    let finkel: Rules = "finkel".parse().unwrap();
    for (agent, name) in [
        ("greedy:objective=counters", "objective=counters"),
        ("priority:prefer=avoid-fine", "`fine`"),
        ("weighted:gamble=1", "`gamble`"),
    ] {
        let agent: AgentSpec = agent.parse().unwrap();
        assert!(agent.check(&finkel, host()).unwrap_err().to_string().contains(name));
        agent.check(&"tablet".parse().unwrap(), host()).unwrap();
    }
}

#[test]
fn agents_that_play_alike_share_an_identity_and_parse_back() {
    let identity = |agent: &str| agent.parse::<AgentSpec>().unwrap().identity();
    assert_eq!(identity("greedy"), identity("Priority: prefer=Capture+rosette+front, noise=0"));
    assert_ne!(identity("greedy"), identity("greedy:noise=0.1"));
    for agent in [
        "front",
        "back:noise=1/3",
        "weighted",
        "weighted:safe=0",
        "weighted:objective=counters",
        "priority:prefer=front+avoid_gamble",
    ] {
        let stored = agent.parse::<AgentSpec>().unwrap().resolved().to_string();
        assert_eq!(identity(&stored), identity(agent), "{stored}");
    }
}

#[test]
fn joining_another_bird_is_no_risk() {
    let rules = "tablet:sharing=true";
    let game: Tablet = rules.parse().unwrap();
    let state = game.after_throw(&game.arranged([[13, 14, 17, 17, 17], [12, 17, 17, 17, 17]]), 1);
    assert_eq!(choice(&game, &state, "priority:prefer=least-risk"), 0);
}

#[test]
fn an_agent_draws_its_actions_as_often_as_its_stated_policy_says() {
    const DRAWS: u32 = 4000;
    let game: Race = "finkel:pieces=3".parse().unwrap();
    let state = game.after_throw(&game.state("0,2,5/0,7", Seat::A).unwrap(), 1);
    for (agent, actions) in [
        ("random", 3),
        ("greedy", 1),
        ("weighted:noise=0.3", 3),
        ("expectimax:depth=1", 1),
        ("perfect:noise=0.5", 3),
    ] {
        let spec: AgentSpec = agent.parse().unwrap();
        let mut player = spec.prepare(&game, host()).unwrap()();
        let (mut stream, mut drawn) = (Stream::new(1), [0.0; 6]);
        for _ in 0..DRAWS {
            stream.lot = stream.word() >> (32 - crate::rng::LOT_BITS);
            drawn[player.choose(&game, &state, &mut stream).unwrap().index()] += 1.0;
        }
        let policy = player.policy(&game, &state).unwrap().unwrap();
        assert_eq!(policy.chances().count(), actions, "{agent}");
        for (action, chance) in policy.chances() {
            let (share, draws) = (drawn[action.index()] / f64::from(DRAWS), f64::from(DRAWS));
            assert!(
                (share - chance).abs() <= 4.0 * (chance * (1.0 - chance) / draws).sqrt(),
                "{agent}"
            );
        }
    }
    let mcts = "mcts".parse::<AgentSpec>().unwrap().prepare(&game, host()).unwrap();
    assert_eq!(mcts().policy(&game, &state).unwrap(), None);
}

#[test]
fn every_declared_default_is_the_value_that_an_agent_has_without_it() {
    let identity = |spec: &str| spec.parse::<AgentSpec>().unwrap().identity();
    for agent in super::AGENTS {
        let keys = agent.keys().into_iter().filter(|key| !key.default.is_empty());
        let defaults: String = keys.map(|key| format!("{}={},", key.name, key.default)).collect();
        let needed = match agent.name {
            "priority" => "prefer=safe",
            "external" => "command=agent",
            "best-response" => "against=greedy",
            _ => "",
        };
        let name = agent.name;
        assert_eq!(
            identity(&format!("{name}:{defaults}{needed}")),
            identity(&format!("{name}:{needed}"))
        );
    }
}
