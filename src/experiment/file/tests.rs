use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::error::{Error, Result};
use crate::experiment::plan::Plan;
use crate::results::Manifest;
use crate::testing::host;

const STARTER: &str = include_str!("../starter.toml");

fn plan(text: &str) -> Result<Manifest> {
    let design = super::read(Path::new("study.toml"), text, &[], host())?;
    Ok(Plan::new(&design, String::new(), host())?.outline.manifest)
}

/// Each matchup as `rules A B`.
fn labels(text: &str) -> Vec<String> {
    let matchups = plan(text).unwrap().matchups;
    matchups
        .iter()
        .map(|m| [&*m.rules.label, &m.agent_a.label, &m.agent_b.label].join(" "))
        .collect()
}

fn first_rules(text: &str) -> String {
    let spec = &plan(text).unwrap().matchups[0].rules.spec;
    spec.parse::<crate::Rules>().unwrap().to_string()
}

#[test]
fn any_name_of_the_users_wins_over_a_built_in_one() {
    let text = "agents = ['greedy', 'mine']\nrules = ['finkel', 'short']
        [rule.finkel]\ndice = 'd4'\n[rule.short]\npieces = 3\n[dice.d4]\nvalues = [1, 2]
        [agent.greedy]\nbase = 'greedy'\nnoise = 0.5\n[agent.mine]\nbase = 'greedy'";
    let [first, second] = &plan(text).unwrap().matchups[..] else { panic!("not two matchups") };
    for (entry, pieces) in [(first, "pieces=7"), (second, "pieces=3")] {
        assert!(entry.rules.spec.contains(pieces) && entry.rules.spec.contains("values=1+2,"));
        assert!(entry.is_self_play() && entry.agent_a.spec.contains("rosette+front,noise=0.5"));
    }
}

#[test]
fn a_best_response_is_to_the_agent_that_the_user_means() {
    let spec = |agent: &str, rest: &str| {
        let text = format!("rules = 'finkel:pieces=1'\nagents = '{agent}'\n{rest}");
        plan(&text).unwrap().matchups[0].agent_a.spec.clone()
    };
    for (agent, rest) in [
        ("best-response:against=greedy", "[agent.greedy]\nbase = 'back'"),
        ("best-response:against=Mine", "[agent.mine]\nbase = 'back'"),
        ("best-response", "[agent.greedy]\nbase = 'back'\n[sweep]\nagainst = ['greedy']"),
        ("back", "[agent.back]\nbase = 'best-response'\nagainst = 'back'"),
    ] {
        assert_eq!(spec(agent, rest), spec("best-response:against=back", ""), "{rest}");
    }
}

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &str) {
    let error = plan(text).unwrap_err();
    let message = error.to_string();
    assert!(matches!(error, Error::Input(_)), "{message}");
    assert!(message.contains(&format!("study.toml:{line}:")), "not on line {line}:\n{message}");
    assert!(message.contains(words), "no {words:?} in:\n{message}");
}

#[test]
fn each_pairing_picks_its_pairs() {
    let pairs = |pairing: &str, agents: &str| {
        let all = labels(&format!("agents = {agents}\npairing = '{pairing}'"));
        all.join(", ").replace("finkel ", "")
    };
    let three = "['front', 'back', 'greedy']";
    assert_eq!(pairs("round-robin", three), "front back, front greedy, back greedy");
    assert_eq!(pairs("self", three), "front front, back back, greedy greedy");
    assert_eq!(pairs("gauntlet", three), "front back, front greedy");
    assert_eq!(pairs("all", "['front', 'back']"), "front front, front back, back back");
    for pairing in ["round-robin", "gauntlet"] {
        assert_eq!(pairs(pairing, "'front'"), "front front");
    }
}

#[test]
fn a_definition_builds_on_another_and_the_list_has_the_last_word() {
    let text = "agents = 'random'\nrules = 'b:pieces=2'
        [rule.b]\nbase = 'a'\npieces = 4\nexact_exit = false
        [rule.a]\nbase = 'aseb'\npieces = 3\ndice = 'd4'";
    assert_eq!(first_rules(text), "aseb:pieces=2,dice=d4,exact_exit=false");
    assert_eq!(labels(text), ["b:pieces=2 random random"]);
}

#[test]
fn named_and_inline_boards_and_dice_give_the_same_rules() {
    let head = "agents = 'random'\nrules = 'mine'\n[rule.mine]\n";
    let expected = "finkel:route=O2+O1+M1+M2+M3,rosettes=4,dice=(faces:values=1+2,weights=3+1)";
    for body in [
        "board = 'b'\ndice = 'd'\n[board.b]\nroute = ['O2-O1', 'M1-M3']\nrosettes = 'M2'
         [dice.d]\nvalues = [1, 2]\nweights = [0.75, 0.25]",
        "board = { route = 'O2 O1 M1-M3', rosettes = [4] }\ndice = { values = [1, 2], weights = [3, 1] }",
        "route = 'O2-O1 M1-M3'\nrosettes = ['M2']\ndice = 'faces:values=1+2,weights=3+1'",
    ] {
        assert_eq!(first_rules(&format!("{head}{body}")), expected);
    }
}

#[test]
fn a_table_of_weights_is_the_agents_options() {
    let spec = |agents: &str| plan(agents).unwrap().matchups[0].agent_a.spec.clone();
    assert_eq!(
        spec(
            "agents = 'w'\n[agent.w]\nbase = 'weighted'\nweights = { capture = 2, bear-off = -1.5 }"
        ),
        spec("agents = 'weighted:capture=2,bear_off=-1.5'")
    );
}

#[test]
fn a_swept_key_varies_only_what_has_it() {
    let text = "rules = ['finkel', 'tablet']\nagents = ['greedy', 'random']
        [sweep]\npieces = '2..3'\nnoise = [0.5]";
    let expected = ["finkel:pieces=2", "finkel:pieces=3", "tablet"];
    assert_eq!(labels(text), expected.map(|rules| format!("{rules} greedy:noise=0.5 random")));
    let manifest = plan(text).unwrap();
    assert_eq!(manifest.swept_keys, ["pieces", "noise"]);
    assert_eq!(manifest.matchups[2].swept, [None, Some("0.5".to_owned())]);
    assert_eq!(manifest.matchups[0].rules.family, "finkel");
}

#[test]
fn a_sweep_can_be_aimed_or_held_off_or_meet_itself() {
    let sweep = |head: &str, key: &str| labels(&format!("{head}\n[sweep]\n{key} = [0.1, 0.2]"));
    assert_eq!(
        sweep("agents = ['front', 'greedy']", "front.noise"),
        ["finkel front:noise=0.1 greedy", "finkel front:noise=0.2 greedy"]
    );
    assert_eq!(
        sweep("agents = ['front', 'front:noise=0']", "noise"),
        ["finkel front:noise=0.1 front:noise=0", "finkel front:noise=0.2 front:noise=0"]
    );
    assert_eq!(
        sweep("agents = 'front'", "noise"),
        ["finkel front:noise=0.1 front:noise=0.1", "finkel front:noise=0.2 front:noise=0.2"]
    );
}

#[test]
fn depth_is_swept_for_expectimax_alone() {
    assert_eq!(
        labels("agents = ['expectimax', 'mcts']\n[sweep]\ndepth = '1..2'"),
        ["finkel expectimax:depth=1 mcts", "finkel expectimax:depth=2 mcts"]
    );
}

#[test]
fn a_range_takes_exact_decimal_steps_and_includes_its_end() {
    let manifest = plan("agents = 'front'\nsweep.noise = { from = 0.1, to = 0.4, step = 0.1 }");
    let values = &manifest.unwrap().experiment["sweep"]["noise"];
    assert_eq!(*values, serde_json::json!(["0.1", "0.2", "0.3", "0.4"]));
}

#[test]
fn untidy_spelling_gives_the_same_plan() {
    let clean = "games = 1000\nmax_rolls = 500\nrules = ['twenty-squares', 'short']
        agents = ['greedy']\n[rule.short]\nsafe_rosettes = false\n[sweep]\npieces = [2, 3]";
    for (tidy, untidy) in [
        ("games = 1000", "Games = 1k"),
        ("games = 1000", "games\u{a0}= \u{a0}\" 1e3 \"\n\u{a0}"),
        ("max_rolls = 500", "MAX-ROLLS = 500.0"),
        ("'twenty-squares', 'short'", "Twenty_Squares, ' SHORT '"),
        ("['greedy']", "“Greedy”"),
        ("'greedy'", "'ｇｒｅｅｄｙ'"),
        ("false", "FALSE"),
        ("false", "'No'"),
        ("[rule.short]", "[ Rule.short ]"),
        ("[2, 3]", "['2', 3.0,]"),
    ] {
        assert_eq!(plan(&clean.replace(tidy, untidy)).unwrap(), plan(clean).unwrap(), "{untidy}");
    }
}

#[test]
fn a_mistake_is_shown_on_its_line_with_its_fix() {
    for (text, line, words) in [
        ("gmes = 5", 2, "did you mean `games`"),
        ("ｇａｍｅｓ = 5", 2, "full-width letters"),
        ("start = 'ａ'", 2, "full-width letters"),
        ("games ＝ 5", 2, "full-width signs"),
        ("games = 0", 2, "out of range"),
        ("games = 1,000", 2, "without commas"),
        ("games = 1.000", 2, "thousands or decimals"),
        ("games =", 2, "give the key a value"),
        ("games = [1, 2]", 2, "a list does not belong"),
        ("games = 1\nGAMES = 2", 3, "given twice"),
        ("games = 1k\ngames = 2k", 3, "keep one of them"),
        ("[rule.a]\n[rule.a]\npieces = ", 3, "keep one of them"),
        ("title = My study\nseed = 1k\ngames = 1,000", 4, "4:10"),
        ("My study", 2, "put # before"),
        ("confidence = 95", 2, "99%"),
        ("format = 2\nnew_key = 1", 2, "newer urlab"),
        ("rolls = 5", 2, "without `throw`"),
        ("rules = []", 2, "is empty"),
        ("rules = [\n'finkel',\n'shrt']\n[rule.short]", 4, "did you mean `short`"),
        ("rules = 'a'\n[rule.a]\nbase = 'b'\n[rule.b]\npeices = 3", 6, "did you mean `pieces`"),
        ("rules = 'a'\n[rule.a]\nbase = 'b'\n[rule.b]\nbase = 'a'", 6, "a -> b -> a"),
        ("rules = 'a'\n[rule.a]\nseed = 3", 4, "top of the file"),
        ("rules = 'a'\n[rule.a]\ndice = { values = [2] }", 4, "no game can finish"),
        ("rules = 'a'\n[rule.a]\ndice = 'lodaed'\n[dice.loaded]", 4, "your own `loaded`"),
        ("rules = ['a']\n[rules.a]", 3, "singular"),
        ("rules = 'finkel'\n[rule.idle]\npieces = 16", 4, "out of range"),
        ("[rule.a]", 2, "`rules` is missing"),
        ("[agent.a]\nnoise = 0.1", 2, "no `base`"),
        ("[board.b]\nroute = 'O1 M1'\nrosettes = 'M9'", 4, "not on the board"),
        ("[sweep]\npeices = [1]", 3, "did you mean `pieces`"),
        ("[sweep]\npieces = [\n1,\n16]", 5, "out of range"),
        ("[sweep]\npieces = [2, 2.0]", 3, "swept twice"),
        ("[sweep]\npieces = '3..1'", 3, "must rise"),
        ("[sweep]\ngredy.noise = [0]", 3, "did you mean `greedy`"),
        ("[sweep]\nnoise = [0]\ngreedy.noise = [1]", 4, "swept twice"),
        ("[sweep]\nnoise = { from = 0, to = 0.5 }", 3, "needs a `step`"),
        ("[sweep]\nobjective = 'counters'", 1, "belongs to the tablet game"),
    ] {
        assert_refused(&format!("agents = 'greedy'\n{text}"), line, words);
    }
}

#[test]
fn sizes_past_a_limit_are_refused_before_anything_is_built() {
    let sweep = "rules = 'tablet'\nagents = 'random'\n[sweep]\n";
    assert_refused(&format!("{sweep}stake = '1..1e9'"), 4, "too many to sweep");
    let keys = ["counters", "stake", "raven_value", "eagle_value", "penalty", "rooster_value"];
    let axes = keys.map(|key| format!("{key} = '1..9000'\n")).concat();
    assert_refused(&format!("{sweep}{axes}"), 9, "limit is 10000");
    assert_refused(&format!("agents = [{}]", "'random',".repeat(9000)), 1, "too many matchups");
    assert_refused(&format!("agents = {}", "[".repeat(100_000)), 1, "nest");
    assert_refused(&format!("{}a = 1", "a.".repeat(40)), 1, "nested too deeply");
    let chain: String = (0..40).map(|n| format!("rule.r{n}.base = 'r{}'\n", n + 1)).collect();
    assert_refused(&format!("agents = 'random'\nrules = 'r0'\n{chain}"), 34, "too deep");
}

#[test]
fn the_starter_runs_with_its_suggestions_taken_up() {
    assert_eq!(plan(STARTER).unwrap().matchups.len(), 6);
    let is_setting = |line: &&str| line.contains(" = ") || line.starts_with("[sweep]");
    let take_up = |line| str::strip_prefix(line, "# ").filter(is_setting).unwrap_or(line);
    let full = plan(&STARTER.lines().map(take_up).collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!((full.confidence, full.matchups.len()), (0.99, 2 * 2 * (1 + 3 + 3)));
}

#[test]
fn every_example_in_the_manual_is_a_valid_experiment() {
    let manual = include_str!("../../../docs/experiments.md");
    let examples: Vec<_> = manual.split("```toml\n").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        plan(example.split("```").next().unwrap()).unwrap();
    }
}

const FRAGMENTS: [&str; 24] = [
    "\n",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "\"",
    "'",
    "#",
    ":",
    "..",
    "-1",
    "1e99",
    "é",
    "\u{a0}",
    "“",
    "\n[sweep]\n",
    "\npieces = ",
    "\nbase = ",
    "\ndice = ",
    "\n[board.b]\n",
    "\\",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_is_read_or_refused_as_input(
        edits in prop::collection::vec((0..600_usize, 0..6_usize, prop::sample::select(&FRAGMENTS[..])), 1..5)
    ) {
        let lines = STARTER.lines().map(|line| line.split('#').next().unwrap_or("").trim());
        let mut text = lines.collect::<Vec<_>>().join("\n") + "[sweep]\npieces = '2..3'\n";
        for (at, cut, fragment) in edits {
            let start = text.floor_char_boundary(at % (text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + cut), fragment);
        }
        prop_assert!(matches!(plan(&text), Ok(_) | Err(Error::Input(_))));
    }
}

#[test]
fn the_plus_of_an_exponent_does_not_split_a_list() {
    let rules = |weights| {
        first_rules(&format!(
            "agents = 'random'\nrules = 'r'\nrule.r.dice = {{ values = [1, 2], weights = {weights} }}"
        ))
    };
    for weights in ["[1e+2, 3]", "[1.0E+02, +3]", "'1e+2+3'"] {
        assert_eq!(rules(weights), rules("[100, 3]"));
    }
}

#[test]
fn a_name_is_found_however_its_accents_and_spaces_are_stored() {
    let text = "agents = 'Zoe\u{308}\u{a0}B:noise=0.5'\n[agent.'Zo\u{eb} B']\nbase = 'front'";
    assert_eq!(labels(text), ["finkel Zoë B:noise=0.5 Zoë B:noise=0.5"]);
}
