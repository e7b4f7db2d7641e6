use std::hash::{DefaultHasher, Hash, Hasher};

use proptest::prelude::*;

use super::record::Shift;
use super::*;
use crate::evaluate::{Evaluator, Value};
use crate::game::{Game, Node, Seat};
use crate::monitor::Monitor;
use crate::rng::Stream;
use crate::sim::matchup::Matchup;
use crate::testing::host;
use crate::testing::{house_rules, race_rules, seeded, tablet_rules};

/// The worst of judges: its values have nothing to do with the game, or with each other.
struct Noise;

impl<G: Game> Evaluator<G> for Noise {
    fn sure(&self) -> Value {
        1000
    }

    fn before_roll(&self, _: &G, state: &G::State) -> Value {
        let mut hasher = DefaultHasher::new();
        state.hash(&mut hasher);
        (hasher.finish() % 2001) as Value - 1000
    }
}

fn all_reviewed(text: &str) -> Result<Vec<Reviewed>> {
    let review = |checked: &Checked| with_game!(&checked.record.rules, game => account(game, &Noise, Judge::Table, 1, checked));
    read::games("game.txt", text, None, &Monitor::default())?.iter().map(review).collect()
}

fn reviewed(text: &str) -> Result<Reviewed> {
    Ok(<[_; 1]>::try_from(all_reviewed(text)?).expect("one game").into_iter().next().unwrap())
}

/// Holds that every illegal move along a random game is met with a rule that applies to it.
fn check_objections<G: Objector>(game: &G, seed: u64) {
    let (mut state, mut stream) = (game.start(Seat::A), Stream::new(seed));
    for _ in 0..150 {
        state = match game.node(&state) {
            Node::End(_) => return,
            Node::Decision => game.after_action(&state, game.actions(&state).pick(&mut stream)),
            Node::Chance(die) => {
                let throw = game.dice()[die].throw(&mut stream);
                let after = game.after_throw(&state, throw);
                let legal: Vec<_> =
                    game.actions(&after).filter_map(|a| game.preview(&after, a)).collect();
                let mover = game.mover(&state);
                for &from in game.pieces(&state, mover).iter().filter(|_| die == 0 && throw > 0) {
                    let to = game.off_step().min(from + throw);
                    if legal.iter().any(|moved| (moved.from, moved.to) == (from, to)) {
                        continue;
                    }
                    let rule =
                        game.objection(&state, throw, Shift { from, to, ..Shift::default() });
                    let opposing = game.route().opposing_steps(to).iter();
                    let met = opposing.map(|step| game.pieces_on(&state, mover.other(), step));
                    // These are the answers of last resort, which a forgotten rule would get.
                    assert!(!rule.contains("opponent's") || met.sum::<usize>() > 0, "{rule}");
                    assert!(!rule.contains("in order") || from == 0, "{rule}");
                }
                after
            }
        };
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_played_game_reads_back_and_adds_up_whatever_the_judge(
        rules in prop_oneof![race_rules(), house_rules(), tablet_rules()],
        number in 1..1000_u64,
    ) {
        let random = || "random".parse().unwrap();
        let matchup = Matchup::new(rules.clone(), random(), random()).max_rolls(400);
        let (record, rolls) = matchup.prepare(host()).unwrap().transcript(number).unwrap();
        let game = reviewed(&write_typed("a game", &rules, None, ["A", "B"], &rolls)).unwrap();

        let positions = game.rolls.iter().map(|roll| roll.position.clone());
        prop_assert!(positions.eq(rolls.iter().map(|roll| roll.position.clone())));
        prop_assert_eq!(game.moves() as u64, u64::from(record.moves));
        let winner = game.winner().map(|winner| winner.name.clone());
        prop_assert_eq!(winner, record.winner.map(|seat| format!("{seat:?}")));
        for player in &game.players {
            let sum = player.start_chance + player.net_luck() + player.net_play();
            prop_assert!((sum - player.end_chance).abs() < 1e-9, "{player:?}");
        }
        prop_assert!(game.rolls.iter().all(|roll| roll.loss >= 0.0));
        with_game!(&rules, game => check_objections(game, number));

        let text = write_typed("a game", &rules, None, ["A", "B"], &rolls);
        let twice = all_reviewed(&text.repeat(2)).unwrap();
        prop_assert_eq!(Vec::from_iter(twice.iter().map(|again| &again.rolls)), [&game.rolls; 2]);
        if game.moves() > 0 {
            let logged = recorded_rolls("log", &text, &Monitor::default()).unwrap().unwrap();
            prop_assert!(logged.iter().map(|roll| roll.1).eq(rolls.iter().map(|roll| roll.roll)));
        }
    }

    #[test]
    fn any_game_of_royalur_java_reads_back_from_rgn(
        spec in prop::sample::select(vec!["finkel", "masters", "blitz", "aseb", "finkel:route=skiriuk", "finkel:route=murray"]),
        number in 1..1000_u64,
    ) {
        let (rules, random): (Rules, _) = (spec.parse().unwrap(), || "random".parse().unwrap());
        let matchup = Matchup::new(rules.clone(), random(), random());
        let (_, rolls) = matchup.prepare(host()).unwrap().transcript(number).unwrap();
        let (mut text, mut turns, mut last) = (String::new(), 0, None);
        let typed = reviewed(&write_typed("a game", &rules, None, ["A", "B"], &rolls)).unwrap();
        for (roll, row) in rolls.iter().zip(&typed.rolls) {
            let is_light = roll.player == Seat::A;
            if last.replace(roll.player) != Some(roll.player) {
                turns += usize::from(is_light);
                text += &if is_light { format!("\n{turns}.") } else { " /".to_owned() };
            }
            let rows = if is_light { ["A", "B", "C"] } else { ["C", "B", "A"] };
            let tile = |step: u8, beyond: &str| match rules.route().squares().get(usize::from(step).wrapping_sub(1)) {
                Some(square) => format!("{}{}", rows[square.row as usize], square.column),
                None => format!("{}{beyond}", rows[0]),
            };
            text += &match roll.from.zip(roll.to) {
                Some((from, to)) => format!(" {}{}{}", tile(from, "@"), tile(to, "+"), if row.captures { "x" } else { "" }),
                None => format!(" {} --", roll.roll),
            };
        }
        let games = read::games("game.rgn", &(text + "#"), Some(&rules), &Monitor::default()).unwrap();
        let read = games[0].record.entries.iter().map(|entry| entry.roll);
        prop_assert!(read.eq(rolls.iter().map(|roll| Some(roll.roll))));
    }
}

#[test]
fn each_broken_rule_is_named_with_its_line() {
    let cases = [
        ("finkel", "0/0", "A 3 0-4", "a 3 takes it to step 3"),
        ("finkel", "0/0", "A 3 2-5", "no piece on step 2"),
        ("finkel", "5/0", "A 3 0-3", "no piece is left in the hand"),
        ("finkel", "0,3/0", "A 3 0-3", "may not land on its own"),
        ("finkel", "5/8", "A 3 5-8", "rosette at step 8 cannot be captured"),
        ("finkel", "13/0", "A 3 13-off", "needs an exact 2"),
        ("finkel", "0/0", "A 0 0-1", "0 moves nothing"),
        ("finkel", "0/0", "A 5 0-5", "cannot show 5"),
        ("finkel", "0/0", "A 2 pass", "who can move must"),
        ("finkel", "0/0", "A 2\nB 0", "who can move must"),
        ("finkel", "0/0", "A 1 yes 0-5", "only the tablet game"),
        ("finkel:hop=true", "5/8", "A 3 5-8", "hops to step 9"),
        ("finkel:safe_squares=6", "5/6", "A 1 5-6", "safe square"),
        ("finkel:stack=anywhere", "5/6,6", "A 1 5-6", "stack on step 6"),
        ("finkel:stack=anywhere,stack_limit=2", "5,6,6/0", "A 1 5-6", "already holds 2"),
        ("rc-bell", "0/0", "A 4 0-1", "only on a roll of 5"),
        ("tablet:birds=2", "0,0/0,0", "A 3 0-3", "no bird enters on a 3"),
        ("tablet:birds=2", "0,0/0,0", "A 1 yes 0-5", "a yes would leave a legal move"),
        ("tablet:birds=2", "4,0/0,0", "A 1 no 4-5", "a no ends the turn"),
        ("tablet:birds=3", "4,0,0/0,0,0", "A 2 yes 0-6", "birds enter in order"),
        ("tablet:birds=2", "4,5/0,0", "A 1 4-5", "may not land on its own"),
        ("tablet:birds=2", "4,5/8,0", "A 3 5-8", "rosette at step 8"),
        ("tablet:birds=2", "15,5/0,0", "A 3 15-off", "needs an exact 2"),
        ("tablet:birds=2", "4,5/0,0", "A 1 Swallow 5-6", "Swallow is on step 4"),
        ("tablet:birds=2,sharing=true", "5,5/0,0", "A 1 5-6", "name the one that moves"),
        ("tablet:birds=2,sharing=true", "4,0/5,5", "A 1 4-5", "pair on step 5"),
    ];
    for (rules, position, lines, rule) in cases {
        let text = format!("rules: {rules}\nposition: {position}\n{lines}");
        let message = reviewed(&text).unwrap_err().to_string();
        assert!(message.starts_with("game.txt, line 3, roll 1: "), "{message}");
        assert!(message.contains(rule), "{text}\n{message}");
    }
}

#[test]
fn faults_of_a_whole_record_are_refused() {
    let cases = [
        ("A 4 0-4\nB 1 0-1", "line 2, roll 2: B rolls out of turn: the last roll gave A another"),
        ("A 3 0-3\nA 1 0-1", "gave no extra roll"),
        ("position: 14/14\nA 1 14-off\nB 1 14-off", "game 2, line 3, roll 1: B cannot play"),
        ("position: 14/14\nA 1 14-off\nB resigns", "A has already won"),
        ("A 0\nB Resigned\nA resigns", "line 3: a player has already resigned"),
        ("A 0\nB wins", "says that B won"),
        ("A 0\nB 0\nC 0", "line 3: `C` is a third player, after `A` (line 1) and `B` (line 2)"),
        ("Sunday's game\nA 0", "line 1: it has no roll"),
        ("3 0-3", "does not name the player"),
        ("A,3,#N/A", "is not a roll and a move"),
        ("A 0-3", "`0-3` is not a roll and a move"),
        ("A 2 05-Mar", "line 1: `2 05-Mar` has a date"),
        ("A,2,2/4/2026", "has a date"),
        (
            "player,roll,from,to,remarks\nA,0,,,",
            "line 1: the heading `player,roll,from,to,remarks`",
        ),
        ("roll;player;to;from\n3;A;3;0", "in that order"),
        ("format: 2\nA 0", "a newer urlab"),
        ("rules: finkel\nA 0\nrules: finkel", "second time"),
        ("position: 8/8\nA 0", "the starting position"),
        ("# nothing", "holds no rolls"),
        ("{\"notation_version\": 3}", "versions 1 and 2"),
        ("[]", "action `new`"),
        ("[{\"action\": \"new\"", "not valid JSON"),
        ("1. A@A3 / C@C2\n3. A3A1", "line 2: `3.` stands where turn 2 is due"),
        ("1. A@A3 / A@A2", "`A@A2` is no move along the route of dark"),
        ("1. A@A3 / C@C2x", "roll 2: dark cannot play 0-3: it captures nothing"),
        ("1. A@A3 / C@B1", "cannot show 5"),
        ("1. A@A3 / C@C2#", "ends a game that nobody has won"),
        ("Our game\n1. A@A3", "line 1: `Our` is not RGN"),
        ("[Light \"Oak]\n1. A@A3", "line 1: `[Light` is not RGN"),
        ("X: 2 e\nO: 2 f", "line 2: `O: 2 f` is not a line of a `.ur` file"),
        ("X: 2 e\nO: 2 b", "line 2, roll 2: O cannot play 2-4"),
        ("Board: \"SfT.q\"\nX: 2 d", "is not the usual start"),
    ];
    for (text, cause) in cases {
        let message = reviewed(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn a_game_is_the_same_however_it_is_typed() {
    let moves = |text| {
        let game = reviewed(text).unwrap();
        Vec::from_iter(
            game.rolls.into_iter().map(|roll| (roll.position, roll.roll, roll.from, roll.to)),
        )
    };
    let clean = moves("Ann 3 0-3\nBen 0\nAnn 2 3-5");
    assert_eq!(clean[2], ("0,0,0,0,0,0,3/0,0,0,0,0,0,0".to_owned(), 2, Some(3), Some(5)));
    for text in [
        "Format = 1\nRULES finkel\n\n1. Ann 3 hand to 3 # a start\n2) ben 0 no move\n3. ANN 2 3 → 5\n",
        "Player 1: 3 0–3\nPlayer 2: 0 pass\nPlayer 1: 2 O2-M1",
        "rules;finkel;;\n\"Mary-Ann Lee\";3;0;3\nP2;0;;\n;;;\nMary-Ann  Lee;2;3;5",
        "\u{feff}1\tZoë\t3\t0->3\n2\t王\t0\t-\n3\tZoe\u{308}\u{a0}2\t3 - 5",
        "sep=,\nPlayer,Roll,From,To\nAnn#2,3,0,3\nAnn#7,0,,\nAnn#2,2,3,5",
        "1: 3 0-3\n2: 0\n1: 2 3-5",
        "1: Ann 3 0-3\n2.Ben 0\n3)Ann: 2 3-5",
        "Ann 3: 0-3\nBen 0: pass\nAnn 2: 3-5",
    ] {
        assert_eq!(moves(text), clean, "{text}");
    }
}

#[test]
fn rolls_are_taken_from_a_game_and_from_no_other_log() {
    let rolls = |text| recorded_rolls("log", text, &Monitor::default());
    let expected = [("Ann", 3), ("Ben", 0), ("Ann", 2)].map(|(name, roll)| (name.to_owned(), roll));
    for game in [
        "Ann 3 0-3\nBen 0\nAnn 2 3-5",
        "player,roll,from,to\nAnn,3,0,3\nBen,0,,\nAnn,2,3,5",
        "rules: ours\nAnn 3 16-19\nBen 0 pass\nAnn 2 X8-off\nBen resigns",
        "Ann 3 yes Rooster 0-7\nBen 0\nAnn 2 Storm-bird 7-9",
        "Game 1\nAnn 3 0-3\nBen 0\nGame 2\nANN 2 0-2",
        "[Light Ann]\n[Dark Ben]\n1. A@A2 / 0 -- 2. A2B1",
        "X is Ben, O is Ann\nO: 3 E\nX: 0\nO: 2 C",
    ] {
        assert_eq!(rolls(game).unwrap().unwrap(), expected, "{game}");
    }
    let error = rolls("Ann 3 0-3\nBen 2 0-2\nAnn ? 3-5").unwrap().unwrap_err().to_string();
    assert!(error.starts_with("log, line 3: "), "{error}");
    for log in [
        "",
        "Ann 3\nBen 2",
        "Ann 0\nBen 0",
        "name,roll\nAnn,3\nBen,2",
        "Mary-Ann,2,3,5\nJean-Luc,1,1,2",
        "Ann 1-0-1\nBen 1-1-0\nAnn 0-0-1",
        "Ann 1 3-4\nAnn 2 6-1\nAnn 3 2-2",
        "X: 2 3\nO: 1 4",
        "game,player,roll,move\ng1,Ann,3,0-3\ng1,Ben,2,0-2\ng2,Ann,1,0-1",
        "[3, 0, 2]",
        "{\"rolls\": [3, 0, 2]}",
        "[Ann] 3\n[Ben] 2",
    ] {
        assert!(rolls(log).is_none(), "{log}");
    }
}

#[test]
fn names_are_kept_as_they_are_written() {
    for (text, name) in [
        ("=x= 2 0-2", "=x="),
        ("1. =x = 2 0-2", "=x"),
        ("Ann= 2 0-2", "Ann"),
        ("|Ann|2|0-2|", "Ann"),
        ("Ann² ｶﾅ™ ２ 0-2", "Ann² ｶﾅ™"),
        ("Zoe\u{308} 2 0-2", "Zoë"),
        ("[Ann] 2 0-2", "[Ann]"),
        ("Ann “Ace” 2 0-2", "Ann “Ace”"),
        ("\"Big\" Al 2 0-2", "\"Big\" Al"),
        ("\"Ann \"\"Ace\"\"\",\"2\",0,2", "Ann \"Ace\""),
        ("\"Lee, Ann\",2,0,2", "Lee, Ann"),
        ("Game 0\nBen 2 0-2\nGame 2 0-2", "Game"),
        ("[\"Start Time\" 1] [Light \"O\\\"ak]\"]\n1. A@A3", "O\"ak]"),
        ("[Light Bot]\n[Dark bot]\n/ C@C3", "bot (dark)"),
        ("X\u{a0}is de Vries, O is Elm\nX: 2 e", "de Vries"),
    ] {
        assert_eq!(reviewed(text).unwrap().name(Seat::A), name, "{text}");
    }
}

#[test]
fn a_game_ends_with_its_win_or_where_the_next_is_announced() {
    let won = "position: 14/14\nAnn 1 14-off";
    for (text, expected) in [
        (format!("{won}\nCy 2 0-2\nDi 0"), "Ann 1 finkel; Cy 2 finkel"),
        (format!("{won}\nAnn wins\nrules: blitz\nBen 2 0-2"), "Ann 1 finkel; Ben 1 blitz"),
        ("Ann 2\nAnn resigns\nBen 0".into(), "Ann 1 finkel; Ben 1 finkel"),
        ("rules: aseb\nGame 1\nAnn 0\nGame 2: Ben starts\nBen 0".into(), "Ann 1 aseb; Ben 1 aseb"),
        ("Ann 2 0-2\nBen 0\n# game 2\nAnn 3 0-3".into(), "Ann 2 finkel; Ann 1 finkel"),
        ("Ann 2 0-2\n# game 2\nAnn 2 0-2".into(), "Ann 1 finkel; Ann 1 finkel"),
        ("name,roll,move\nAnn,0,\nname,roll,move\nBen,0,".into(), "Ann 1 finkel; Ben 1 finkel"),
        ("Ann 2 0-2\n\n# game 1 went better\nrules: blitz\nBen 0".into(), "Ann 2 blitz"),
        (
            "1. A@A3 / 0 --\n1. 2 --\n[Dark Elm]\n/ C@C3".into(),
            "light 2 finkel; light 1 finkel; Elm 1 finkel",
        ),
        ("X: 2 e\nBoard: \"MoX5A\"\nX is Oak, O is Elm\nO: 2 E".into(), "X 1 finkel; Elm 1 finkel"),
    ] {
        let games = all_reviewed(&text).unwrap();
        let told =
            |game: &Reviewed| format!("{} {} {}", game.name(Seat::A), game.rolls.len(), game.rules);
        assert_eq!(Vec::from_iter(games.iter().map(told)).join("; "), expected, "{text}");
    }
    let too_many = all_reviewed(&"A 0\nB resigns\n".repeat(10_001)).unwrap_err().to_string();
    assert!(too_many.contains("more than 10000 games"), "{too_many}");
}

#[test]
fn a_roll_that_rgn_leaves_in_doubt_is_not_guessed() {
    let rules = "finkel:route=O4-O3,rosettes=none,exact_exit=false".parse().unwrap();
    let error =
        read::games("game.rgn", "1. A@A3 / 0 -- 2. A3A+", Some(&rules), &Monitor::default());
    assert!(error.err().unwrap().to_string().contains("it may be a 1 or a 2 or a 3 or a 4"));
}

#[test]
fn the_chances_of_a_resigned_game_end_at_its_result() {
    for (loser, result) in [("Ann", 0.0), ("Ben", 1.0)] {
        let chances = reviewed(&format!("Ann 2 0-2\n{loser} resigns")).unwrap().chances();
        assert_eq!(chances[2..], [result]);
    }
}
