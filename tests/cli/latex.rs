//! `report-tables.tex`, compiled.

use std::process::Command;

use crate::support::Lab;

/// Compiles the tables that `command` writes, and returns their source.
fn assert_compiles(lab: &Lab, command: &str) -> String {
    lab.ok(&format!("{command} --out out"));
    let mut latex = Command::new("pdflatex");
    latex.args(["-interaction=nonstopmode", "-halt-on-error", "report-tables.tex"]);
    let done = latex.current_dir(lab.path("out")).output().unwrap();
    let log = std::fs::read(lab.path("out/report-tables.log")).unwrap();
    let log = String::from_utf8_lossy(&log);
    assert!(done.status.success(), "{log}");
    for fault in ["Overfull", "Missing character", "Font Warning"] {
        assert!(!log.contains(fault), "{fault} in\n{log}");
    }
    lab.read("out/report-tables.tex")
}

#[test]
#[ignore = "needs pdflatex"]
fn a_scorecard_fits_the_page_needs_latex() {
    let compare = "compare finkel playur rc-bell tablet --agent greedy --games 200";
    assert_compiles(&Lab::new(), compare);
}

#[test]
#[ignore = "needs pdflatex"]
fn long_names_in_any_script_fit_the_page_needs_latex() {
    let lab = Lab::new();
    let long = ["W".repeat(200), "王".repeat(200)]
        .map(|name| format!("[agent.'{name}']\nbase = 'back'\n"));
    let names = format!("agents = ['{}', '{}', ", "W".repeat(200), "王".repeat(200));
    let file = include_str!("reports/names.toml").replace("agents = [", &names);
    lab.write("names.toml", file + &long.concat());
    assert_compiles(&lab, "run names.toml");
}

#[test]
#[ignore = "needs pdflatex"]
fn a_sweep_of_many_keys_and_rows_fits_the_page_needs_latex() {
    let lab = Lab::new();
    let keys = "safe_rosettes rosette_rolls_again capture_rolls_again exact_exit hop";
    let keys: String = keys.split(' ').map(|key| format!("{key} = [true, false]\n")).collect();
    let more = "captured_to = ['hand', 'first-square']\nroute = ['bell', 'masters']\n";
    let study = "games = 4\nrules = 'finkel:pieces=2'\nagents = ['greedy', 'random']";
    lab.write("sweep.toml", format!("{study}\n[sweep]\n{keys}{more}"));
    assert!(assert_compiles(&lab, "run sweep.toml").contains(", continued}"));
}

#[test]
#[ignore = "needs pdflatex"]
fn every_latin_letter_and_sign_in_a_players_name_is_set_needs_latex() {
    let lab = Lab::new();
    let letters = Vec::from_iter(('!'..='~').chain('¡'..='ʿ').chain('Ḁ'..='ỿ').chain('‐'..='₿'));
    let names = letters.chunks(20).map(|chunk| format!("x{}", String::from_iter(chunk)));
    let names = names.chain(["Nguyễn", "Ḫammurāpi", "🎲 [a]", "*"].map(String::from));
    let rows: String = names.map(|name| format!("\"{}\",2\n", name.replace('"', "\"\""))).collect();
    lab.write("class.csv", format!("player,roll\n{rows}"));
    let source = assert_compiles(&lab, "dice --log class.csv");
    assert!(
        source.contains("\nNguyễn &") && source.contains(r"\spell{ễ}{1EC5}{{\fontencoding{T5}")
    );
}
