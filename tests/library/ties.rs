use urlab::Matchup;

/// From an independent program, each to 0.3 points. github.com/jheled/royalur has ranges that hold them.
#[test]
fn random_ties_give_the_reference_win_rates() {
    for (prefer, expected) in [("capture", 0.860), ("rosette", 0.692), ("bear-off", 0.590)] {
        let agent = format!("priority:prefer={prefer},ties=random").parse().unwrap();
        let matchup = Matchup::new("finkel".parse().unwrap(), agent, "random".parse().unwrap());
        let rate = matchup.play(100_000).unwrap().a_win_rate().unwrap();
        assert!(rate.low - 0.003 < expected && expected < rate.high + 0.003, "{prefer}: {rate:?}");
    }
}
