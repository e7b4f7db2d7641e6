//! A search gives the same bytes however it is run, and leaves the cache alone.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::Lab;

const IN_FULL: &str = "agents = ['perfect', 'greedy']\npairing = 'scorecard'\ngames = 4000\nrules = 'finkel:pieces=2'\n\
    [sweep]\nshared = '4..8'\nown = '2..4'\n[find]\nmaximise = 'win_rate_against_greedy'\nkeep = 3\n\
    require = { rolls_p95 = { max = 60 } }";
const LOCAL: &str = "agents = ['priority', 'greedy']\ngames = 2000\nrules = 'finkel:pieces=2'\n[sweep]\n\
    prefer = { choose = 6 }\n[find]\nmaximise = 'a_win_rate'\neffort = 0.01";

fn assert_same(lab: &Lab, one: &str, other: &str) {
    for file in ["search.json", "shortlist.csv", "changes.csv", "report.html"] {
        assert!(
            lab.read(&format!("{one}/{file}")) == lab.read(&format!("{other}/{file}")),
            "{file}"
        );
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    for text in [IN_FULL, LOCAL] {
        let lab = Lab::new();
        lab.write("s.toml", text);
        lab.ok("run s.toml --out one --threads 1");
        lab.ok("run s.toml --out three --threads 3");
        assert_same(&lab, "one", "three");
        lab.ok("run s.toml --out parts --shard 2/2");
        lab.refuses("merge parts --out joined", &["missing shards: 1/2"]);
        lab.ok("run s.toml --out parts --shard 1/2 --seed 2");
        lab.refuses("merge parts --out joined", &["another run"]);
        lab.ok("run s.toml --out parts --shard 1/2");
        lab.ok("merge parts --out joined");
        assert_same(&lab, "one", "joined");
        assert!(lab.json("cache")["tables"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_killed_search_goes_on_to_the_same_end() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        LOCAL.replace("0.01", "0.1").replace("pieces=2", "pieces=7").replace("2000", "200000"),
    );
    let mut run =
        lab.command("run s.toml --out out --threads 1").stdout(Stdio::null()).spawn().unwrap();
    let began = Instant::now();
    while !lab.path("out/.urlab/trials.jsonl").exists() {
        assert!(began.elapsed() < Duration::from_secs(120), "no trial was saved");
        std::thread::sleep(Duration::from_millis(20));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(!lab.path("out/search.json").exists());
    let resumed = lab.command("run s.toml --out out").output().unwrap();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("reusing"));
    lab.ok("run s.toml --out unbroken");
    assert_same(&lab, "out", "unbroken");
}

#[test]
fn a_stored_search_is_drawn_again_and_opened() {
    let lab = Lab::new();
    lab.write("s.toml", format!("title = '<b>x'\n{IN_FULL}"));
    let planned = lab.ok("run s.toml --dry-run");
    assert!(planned.contains("15 candidates") && planned.lines().count() < 8, "{planned}");
    lab.ok("run s.toml --out out");
    let page = lab.read("out/report.html");
    assert!(page.contains("<svg") && !page.contains("<b>x"));
    assert!(lab.read("out/shortlist.csv").starts_with(
        "rank,rules,agent,meets,shared,own,win_rate_against_greedy,win_rate_against_greedy_low,"
    ));
    lab.write("out/report.html", "");
    lab.ok("plot out");
    assert_eq!(lab.read("out/report.html"), page);
    assert_eq!(
        urlab::Report::open(lab.path("out")).unwrap().table("shortlist").unwrap().height(),
        3
    );
    lab.write(
        "out/search.json",
        lab.read("out/search.json").replace("\"format_version\": 1", "\"format_version\": 2"),
    );
    lab.refuses("plot out", &["newer"]);
}
