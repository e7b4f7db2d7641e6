//! One chart for a paper.

use super::layout::texts;
use super::{drawn, run};

#[test]
fn a_figure_has_its_title_its_width_and_the_format_of_its_name() {
    let lab = run("games = 100\nagents = ['greedy', 'random']");
    let before = drawn(&lab);
    let plot = "plot out --chart mean-length --title 'Rolls & <moves>' --width 12.7 --out";
    for file in ["a.svg", "a.png", "a.PDF"] {
        lab.ok(&format!("{plot} {file}"));
    }
    assert_eq!(texts(&lab.read("a.svg"))[0], "Rolls & <moves>");
    // 12.7 cm are 5 inches, of 384 pixels or 72 points.
    let png = png::Decoder::new(std::io::Cursor::new(std::fs::read(lab.path("a.png")).unwrap()));
    assert_eq!(png.read_info().unwrap().info().width, 1920);
    let pdf = std::fs::read(lab.path("a.PDF")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/MediaBox [0 0 360 "));
    assert!(drawn(&lab) == before);

    lab.refuses(&format!("{plot} a.svg"), &["exists already", "--force"]);
    lab.refuses(&format!("{plot} a.gif"), &[".svg, .pdf or .png"]);
    lab.refuses("plot out --chart lenghts", &["did you mean `lengths`"]);
    lab.refuses("plot out --chart lengths --width 2", &["--width", "7 to 50"]);
}

#[test]
fn a_run_draws_each_fact_once() {
    let lab = run("games = 100\nrules = 'tablet'\nagents = ['greedy', 'random', 'front']");
    let charts = Vec::from_iter(drawn(&lab).into_keys().filter(|name| name.ends_with(".svg")));
    for fact in [&["ratings", "win-rates", "win-matrix"][..], &["lengths", "mean-length"]] {
        let ways = fact.iter().filter(|name| charts.contains(&format!("{name}.svg")));
        assert_eq!(ways.count(), 1, "{charts:?}");
    }
    assert!(charts.len() <= 6, "{charts:?}");
}
