//! The requests of `api`, answered with no disk.

use urlab::api::{Answer, Cache, Host, Nowhere, Request, Run, Solve};

use crate::support::Lab;

#[test]
fn an_experiment_in_memory_gives_the_bytes_of_the_command() {
    let text = "games = 200\nrules = ['finkel:pieces=2', 'tablet:birds=2']\n\
        agents = ['perfect', 'learned:hidden=16,training=500']\ngather = ['games', 'luck']";
    let lab = Lab::new();
    lab.write("experiment.toml", text);
    lab.ok("run experiment.toml --out out");
    let run = Run { text: Some(text.into()), ..Run::default() };
    let report = run.answer(&Host::default(), &mut Nowhere).unwrap();
    assert!(report.table_names().contains(&"games"));
    for name in report.table_names() {
        assert_eq!(report.rows(name).unwrap().csv(), lab.read(&format!("out/{name}.csv")));
    }
    assert!(!report.charts().is_empty());
    for chart in report.charts() {
        assert_eq!(chart.svg().unwrap(), lab.read(&format!("out/charts/{}.svg", chart.name)));
    }
}

#[test]
fn a_table_that_was_cleared_is_solved_again() {
    let host = Host::default();
    for _ in 0..2 {
        Solve { rules: "finkel:pieces=1".into(), objective: None }
            .answer(&host, &mut Nowhere)
            .unwrap();
        let removed = Cache { clear: true, rules: None }.answer(&host, &mut Nowhere).unwrap();
        assert!(removed.summary().contains("finkel:pieces=1"));
    }
}
