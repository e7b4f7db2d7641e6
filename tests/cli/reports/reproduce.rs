//! What the reader of a report needs to run it again, and the columns of a sweep.

use super::run;
use crate::support::Lab;

const OWN_NAMES: &str = r#"
title   = 'A "study" of <b>\ & 王'
games   = 12
seed    = 7
rules   = ["Short game", "finkel:pieces=1,dice=loaded"]
agents  = ["hunter", "hunter:noise=0.5", "贪心: v2.0"]
pairing = "gauntlet"
gather  = "drama"
throw   = ["loaded", "d4"]
rolls   = 50

[sweep]
route        = ["small", "masters"]
hunter.noise = [0, 0.25]

[rule."Short game"]
pieces = 2
dice   = { values = [1, 2, 3], weights = [2, 1, 1] }

[board.small]
route    = ["O3-O1", "M1-M6", "O6"]
rosettes = ["O1", "M4"]

[dice.loaded]
count       = 4
mark_chance = 0.6

[agent.hunter]
base    = "weighted"
weights = { capture = 3, rosette = 1 }

[agent."贪心: v2.0"]
base = "greedy"
"#;

/// The experiment file that the page shows.
fn shown(lab: &Lab) -> String {
    let page = lab.read("out/report.html");
    let block = &page[page.find("<pre id=\"experiment\">").unwrap()..];
    let block = &block[..block.find("</pre>").unwrap() + "</pre>".len()];
    let block = roxmltree::Document::parse(block).unwrap();
    block.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
}

#[test]
fn the_experiment_on_the_page_gives_the_same_tables() {
    let dice = "throw = ['d4', 'four-binary']\nagainst = 'four-binary'\nrolls = 99";
    let tablet = "rules = 'mine'\nagents = ['banker', 'random']\nprecision = 0.2\nstart = 'b'\n\
        [rule.mine]\nbase = 'tablet'\npenalty = 0\n\
        [agent.banker]\nbase = 'expectimax:depth=1,objective=counters'";
    for experiment in [OWN_NAMES, dice, tablet] {
        let first = run(experiment);
        let again = run(&shown(&first));
        let files = std::fs::read_dir(first.path("out")).unwrap();
        let files = files.map(|file| format!("out/{}", file.unwrap().file_name().display()));
        let tables: Vec<_> = files.filter(|name| name.ends_with(".csv")).collect();
        assert!(tables.len() >= 3);
        for table in tables {
            assert_eq!(first.read(&table), again.read(&table), "{table} of\n{}", shown(&first));
        }
    }
}

#[test]
fn a_page_says_what_else_its_command_needs() {
    let lab = run("games = 4\nagents = ['random']");
    assert!(lab.read("out/report.html").contains("on any machine"));
    let manifest = lab.read("out/run.json");
    for (spec, need) in [("external:command=x,", "program"), ("perfect:table=x.rgu,", ".rgu file")]
    {
        lab.write("out/run.json", manifest.replace("random:noise", &format!("{spec}noise")));
        lab.ok("plot out --format svg");
        let page = lab.read("out/report.html");
        let (_, note) = page.split_once("it needs").unwrap();
        assert!(note.contains(need) && !page.contains("on any machine"));
    }
}

#[test]
fn swept_keys_are_columns_wherever_they_apply() {
    let lab = run("games = 6\nagents = ['greedy', 'back']\ngather = 'drama'\n\
        [sweep]\npieces = [1, 2]\ngreedy.noise = [0.5]\nback.noise = [0.25]");
    let has = |table: &str, parts: [&str; 2]| {
        let text = lab.read(&format!("out/{table}.csv"));
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    };
    let keys = "pieces,greedy.noise,back.noise";
    has("measures", [&format!("rules,{keys},measure"), "2,finkel:pieces=2,2,0.5,0.25,comebacks"]);
    has("win_rates", [&format!("opponent,{keys},games"), "greedy:noise=0.5,2,0.5,0.25,6"]);
    has("ratings", [&format!("agent,{keys},anchor"), "finkel:pieces=2,greedy:noise=0.5,2,0.5,,"]);
    has("ratings", ["pieces=1,back:noise=0.25,1,,0.25,", "pieces=2,back:noise=0.25,2,,0.25,"]);
}
