//! Warnings and suggestions about experiment files.

use super::{lab_with, notes};
use crate::support::Exits;

const SWEEP: &str = "games = 5\n[sweep]\ncapture = [4, 6]";

#[test]
fn sweeping_one_weight_varies_that_weight_alone() {
    let others = "rosette=3,enter=1.5,escape=1,least_risk=4,hold_middle=2";
    for (agent, label, weights) in [
        ("weighted", "weighted:defaults=true,capture=6", format!("capture=6,{others}")),
        (
            "weighted:defaults=true",
            "weighted:defaults=true,capture=6",
            format!("capture=6,{others}"),
        ),
        ("weighted:rosette=1", "weighted:rosette=1,capture=6", "capture=6,rosette=1".into()),
        ("weighted:defaults=false", "weighted:defaults=false,capture=6", "capture=6".into()),
    ] {
        let lab = lab_with(&format!("agents = '{agent}'\n{SWEEP}"));
        assert!(!notes(&lab, "run study.toml --out out").contains("warning"));
        let run: serde_json::Value = lab.read("out/run.json").parse().unwrap();
        let swept = &run["matchups"][1]["agent_a"];
        assert_eq!(
            [&swept["label"], &swept["spec"]],
            [label, &format!("weighted:{weights},noise=0")]
        );
    }
}

#[test]
fn a_misspelt_key_is_answered_only_with_keys_that_apply() {
    for (text, named, not_named) in [
        ("agents = 'greedy'\nsweep.objectiv = 1", "noise", &["prefer", "objective"][..]),
        ("agents = 'random'\nsweep.noize = 1", "pieces", &["noise"]),
        ("agents = 'weighted'\nsweep.prise = 1", "bear_off", &["prize"]),
        ("agents = 'weighted'\nrules = 'tablet'\nsweep.prise = 1", "`prize`", &["pieces"]),
        (
            "agents = 'greedy'\nrules = 'finkel:pieces=2'\nsweep.peices = 1",
            "dice",
            &["`pieces`", "pieces,"],
        ),
        ("agents = 'weighted:prise=1'", "capture", &["prize"]),
        ("agents = 'weighted:prise=1'\nrules = 'tablet'", "`prize`", &[]),
        ("agents = 'greedy'\nroll = 3", "max_rolls", &["`rolls`", "against"]),
        ("agents = 'greedy'\npeices = 3", "`pieces` belongs below [rule.NAME]", &["precision"]),
    ] {
        let lab = lab_with(text);
        let done = lab.command("run study.toml --dry-run").exits(2);
        let message = String::from_utf8_lossy(&done.stderr);
        let help = message.split_once("help: ").unwrap().1;
        assert!(help.contains(named), "{message}");
        assert!(!not_named.iter().any(|key| help.contains(key)), "{message}");
    }
}
