//! Charts, `report.html` and `urlab plot`.

mod browser;
mod damage;
mod differences;
mod figures;
mod layout;
mod openings;
mod reproduce;
mod wording;

use std::collections::BTreeMap;
use std::fs;

use self::layout::{assert_tidy, texts};
use crate::support::Lab;

type Files = BTreeMap<String, Vec<u8>>;

/// Runs an experiment into `out`.
fn run(experiment: &str) -> Lab {
    let lab = Lab::new();
    lab.write("experiment.toml", experiment);
    lab.ok("run experiment.toml --out out");
    lab
}

/// The charts by their files' names, and the report.
fn drawn(lab: &Lab) -> Files {
    let charts = fs::read_dir(lab.path("out/charts")).unwrap().map(|entry| entry.unwrap().path());
    let named = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())
    };
    charts.chain([lab.path("out/report.html")]).map(named).collect()
}

/// All that a chart says, with its lines joined.
fn words(lab: &Lab, chart: &str) -> String {
    texts(&lab.read(&format!("out/charts/{chart}.svg"))).join(" ")
}

/// Checks that `charts` exist in both formats, and that every chart in a file or on the page is tidy.
fn assert_drawn(lab: &Lab, charts: &str) {
    lab.ok("plot out --chart all");
    let files = drawn(lab);
    for chart in charts.split_whitespace() {
        assert!(files.contains_key(&format!("{chart}.svg")), "no {chart} in {:?}", files.keys());
        let png = png::Decoder::new(std::io::Cursor::new(&files[&format!("{chart}.png")]));
        assert_eq!(png.read_info().unwrap().info().width, 1520);
    }
    for (name, content) in files.iter().filter(|file| !file.0.ends_with(".png")) {
        let content = str::from_utf8(content).unwrap();
        assert!(!content.contains("NaN"), "{name} has a NaN");
        // A chart is one `<svg>` round another.
        let starts = content.match_indices("<svg").step_by(2);
        let ends = content.match_indices("</svg>").skip(1).step_by(2);
        for ((start, _), (end, tag)) in starts.zip(ends) {
            assert_tidy(name, &content[start..end + tag.len()]);
        }
    }
}

#[test]
fn odd_names_stay_text_and_fit_in_every_chart() {
    let lab = run(include_str!("names.toml"));
    assert_drawn(
        &lab,
        "first-player win-rates win-matrix ratings lengths mean-length dice counters \
         counters-distribution birds lead-changes comebacks winner-margin choice-share \
         no-move-share landings hits",
    );
    assert!(words(&lab, "win-rates").contains("<b>&amp;</b> v 贪心"));
    let page = lab.read("out/report.html");
    assert!(!page.contains("<script") && !page.contains("<b>&amp;"));
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("王室のゲーム"));
    let is_ours =
        |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    assert!(drawn(&lab).keys().all(is_ours));
}

#[test]
fn names_that_the_font_lacks_still_differ_in_png() {
    let [one, other] = ["贪心", "随机"].map(|name| {
        let lab =
            run(&format!("games = 5\nagents = ['{name}']\n[agent.'{name}']\nbase = 'greedy'"));
        fs::read(lab.path("out/charts/first-player.png")).unwrap()
    });
    assert!(one != other);
}

#[test]
fn a_chart_shows_the_figures_of_the_summary() {
    let lab = Lab::new();
    let json = lab.json("match greedy random --games 2000 --out out");
    let percent =
        |column: &str| format!("{:.1}", json["summary"][0][column].as_f64().unwrap() * 100.0);
    for (chart, rate) in [("win-rates", "a_win"), ("first-player", "first_win")] {
        let [value, low, high] =
            ["rate", "low", "high"].map(|end| percent(&format!("{rate}_{end}")));
        assert!(words(&lab, chart).contains(&format!("{value}% {low} to {high}")), "{chart}");
    }
}

#[test]
fn one_game_and_no_finished_game_are_drawn() {
    let lab = run("games = 1\nrules = 'tablet'\nagents = ['greedy', 'random']\ngather = 'drama'");
    assert_drawn(&lab, "first-player win-rates lengths mean-length counters birds landings");
    let lab = run("games = 9\nmax_rolls = 40\nagents = ['greedy', 'random']\ngather = 'drama'");
    assert_drawn(&lab, "first-player win-rates mean-length dice");
    assert!(words(&lab, "win-rates").contains("no data"));
    assert!(words(&lab, "win-rates").contains("Unfinished games are left out: 9"));
}

#[test]
fn dice_alone_are_drawn_with_their_convergence() {
    let lab = run("throw = 'four-binary'\nrolls = 10000");
    assert_eq!(drawn(&lab).len(), 9);
    assert_drawn(&lab, "dice dice-outcomes dice-sizes dice-convergence");
    assert!(
        words(&lab, "dice-outcomes").contains("0 1 in 16 1 4 in 16 2 6 in 16 3 4 in 16 4 1 in 16")
    );
}

#[test]
fn exact_and_luck_adjusted_rates_stand_beside_the_simulated_one() {
    let lab = run("games = 200\nrules = 'finkel:pieces=2'\nagents = ['perfect', 'random']\n\
         pairing = 'all'\ngather = ['luck', 'errors']");
    assert_drawn(&lab, "first-player win-rates loss-per-decision loss-per-game best-move-share");
    // RoyalUr-Java's table for two pieces gives the start 33985/65535, which is 51.858%.
    let chart = words(&lab, "first-player");
    assert!(chart.contains("51.857% exact") || chart.contains("51.858% exact"), "{chart}");
    assert!(words(&lab, "win-rates").contains("simulated luck-adjusted"));
}

#[test]
fn one_swept_key_gives_curves_and_two_give_heat_maps() {
    let sweep = "games = 20\nagents = ['greedy', 'random']\n[sweep]\npieces = [1, 2, 3]\n";
    let charts = "sweep-first-player sweep-win-rate sweep-length";
    let lab = run(sweep);
    assert_drawn(&lab, charts);
    assert!(words(&lab, "sweep-length").starts_with("Length of a game by pieces Rules: finkel."));
    let lab = run(&format!("{sweep}dice = ['d4', 'four-binary']\nsafe_rosettes = [true, false]"));
    assert_drawn(&lab, charts);
    let heat_maps = words(&lab, "sweep-length");
    assert!(heat_maps.contains("by pieces and dice") && heat_maps.contains("safe_rosettes=false"));
}

#[test]
fn a_heat_map_of_perfect_play_is_followed_by_the_exact_values() {
    let lab = run(
        "games = 20\nrules = 'finkel:rosettes=4+8+14'\nagents = 'perfect'\n[sweep]\npieces = [1, 2]\n\
         route = ['Bell', 'o4-o1+m1-m8+o8+o7']",
    );
    assert_drawn(&lab, "sweep-first-player");
    // An independent solver gives 0.5300499 for one piece, and 0.5185729 for two.
    let chart = words(&lab, "sweep-first-player");
    for text in ["exact, for perfect play", "53.005%", "51.8573%", "bell", "O4-O1+M1-M8+O8+O7"] {
        assert!(chart.contains(text), "{text} is not in {chart}");
    }
}

#[test]
fn a_large_run_says_what_its_charts_leave_out() {
    let lab = run("games = 2\nrules = 'finkel:pieces=1'\nagents = ['greedy']\n\
         [sweep]\nnoise = { from = 0, to = 0.3, step = 0.001 }");
    assert_drawn(&lab, "first-player first-player-5 sweep-length");
    assert!(words(&lab, "first-player-5").contains("Only the first 200 of 301 matchups"));
    assert!(!lab.path("out/charts/first-player-6.svg").exists());
}

#[test]
fn the_page_opens_with_findings_and_refers_to_nothing_outside_itself() {
    let page = run("games = 50\nagents = ['greedy', 'random']").read("out/report.html");
    let parts =
        ["greedy beats random", "<svg", "<table", "Irving Finkel", "urlab run experiment.toml"];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
    let page = page.replace(r#"xmlns="http://www.w3.org/2000/svg""#, "");
    for reference in ["://", "src=", "url(", "@import", "<link", "<script"] {
        assert!(!page.contains(reference), "{reference}");
    }
    assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
}

#[test]
fn plot_draws_the_same_bytes_as_the_run() {
    let lab = run("games = 30\nrules = ['tablet', 'blitz']\nagents = ['greedy', '=x', 'back']\n\
         gather = 'drama'\n[agent.'=x']\nbase = 'front'");
    let of_run = drawn(&lab);
    fs::remove_dir_all(lab.path("out/charts")).unwrap();
    fs::remove_file(lab.path("out/report.html")).unwrap();
    lab.ok("plot out --format svg");
    assert!(drawn(&lab).keys().all(|name| !name.ends_with(".png")));
    lab.ok("plot out --format png");
    assert!(drawn(&lab) == of_run);
}

#[test]
fn plot_marks_partial_results_everywhere_and_keeps_other_files() {
    let lab = run("games = 10\nagents = ['random']");
    assert!(!lab.read("out/report.html").contains("Partial"));
    lab.write(
        "out/run.json",
        lab.read("out/run.json").replace("\"partial\": false", "\"partial\": true"),
    );
    lab.write("out/charts/mine.svg", "mine");
    lab.ok("plot out --format svg");
    assert_eq!(lab.read("out/charts/mine.svg"), "mine");
    for (name, content) in drawn(&lab) {
        if !name.ends_with(".png") && name != "mine.svg" {
            assert!(String::from_utf8(content).unwrap().contains("Partial results"), "{name}");
        }
    }
}

#[test]
fn plot_refuses_what_it_cannot_read_and_loses_nothing() {
    let lab = run("games = 10\nagents = ['random']");
    let before = drawn(&lab);
    lab.refuses("plot nowhere", &["nowhere", "not a result folder"]);
    assert!(!lab.path("nowhere").exists());
    lab.refuses("plot out --format gif", &["svg", "png"]);

    let manifest = lab.read("out/run.json");
    lab.write("out/run.json", manifest.replace("pieces=7", "pieces=70"));
    lab.refuses("plot out", &["finkel", "pieces"]);
    lab.write("out/run.json", manifest);
    lab.write("out/lengths.csv", "matchup,unit\n1,rolls\n");
    lab.refuses("plot out", &["lengths.csv"]);
    assert!(drawn(&lab) == before);
}

#[test]
fn plot_keeps_out_of_a_folder_that_is_in_use() {
    let lab = run("games = 10\nagents = ['random']");
    lab.write("out/.urlab/lock", "");
    let lock = fs::File::open(lab.path("out/.urlab/lock")).unwrap();
    lock.lock().unwrap();
    lab.refuses("plot out", &["another urlab"]);
}

#[test]
fn plot_exports_each_chart_as_a_pdf_with_its_font() {
    let lab = run("games = 10\nagents = ['random']");
    let before = drawn(&lab);
    lab.ok("plot out --format pdf,svg");
    let mut after = drawn(&lab);
    for chart in before.keys().filter_map(|name| name.strip_suffix(".svg")) {
        let pdf = after.remove(&format!("{chart}.pdf")).unwrap();
        let pdf = String::from_utf8_lossy(&pdf);
        // 760 CSS pixels are 570 points.
        for part in ["%PDF-", "/MediaBox [0 0 570 ", "DejaVuSans-Bold", "/FontFile2", "/ToUnicode"]
        {
            assert!(pdf.contains(part), "{chart} has no {part}");
        }
    }
    assert!(after == before);
}
