//! Measures each agent's strength and speed at `finkel`, and draws one against the other:
//! `cargo bench --bench strength`. It writes to `output/strength-and-speed/`.
//!
//! Strength is the luck-adjusted win rate against `perfect`. Speed is that of self-play on one core.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde_json::Value;

/// Each agent, its games against `perfect`, and the side of its point that its name goes on.
const AGENTS: [(&str, u64, Side); 13] = [
    ("random", 10_000, Side::Right),
    ("back", 10_000, Side::Left),
    ("front", 10_000, Side::Left),
    ("greedy", 10_000, Side::Left),
    ("priority:prefer=capture+rosette+hold-middle+least-risk", 5000, Side::Left),
    ("weighted", 5000, Side::Right),
    ("expectimax:depth=1", 5000, Side::Left),
    ("expectimax:depth=3", 1000, Side::Right),
    ("mcts", 1000, Side::Left),
    ("learned", 10_000, Side::Right),
    ("learned:depth=2", 2000, Side::Right),
    ("learned:depth=3", 1200, Side::Left),
    ("perfect", 2, Side::Right),
];
/// Self-play is timed on at least this much work.
const LEAST_SECONDS: f64 = 1.0;

const INK: RGBColor = RGBColor(29, 35, 43);
const FAINT: RGBColor = RGBColor(229, 232, 236);
const BLUE: RGBColor = RGBColor(0, 114, 178);
const VERMILION: RGBColor = RGBColor(213, 94, 0);

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

struct Point {
    agent: &'static str,
    side: Side,
    games: u64,
    /// The estimate, and the ends of its 95% interval.
    win_rate: [f64; 3],
    games_per_second: f64,
}

/// The summary of a match.
fn play(a: &str, b: &str, games: u64, flags: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_urlab"));
    if std::env::var_os("URLAB_CACHE").is_none() {
        command.env("URLAB_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    }
    command.args(["match", a, b, "--json", "--games", &games.to_string()]).args(flags);
    let output = command.output().expect("urlab starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).expect("it prints JSON")["summary"][0].take()
}

/// The processor time of all finished child processes, where Linux tells it. Other work on the
/// machine disturbs that less than it does the clock.
fn children_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks: f64 = status.rsplit_once(") ")?.1.split(' ').nth(13)?.parse().ok()?;
    Some(ticks / 100.0)
}

fn speed(agent: &str) -> f64 {
    let seconds = |games| {
        let (clock, used) = (Instant::now(), children_seconds());
        play(agent, agent, games, &["--threads", "1"]);
        children_seconds().zip(used).map_or(clock.elapsed().as_secs_f64(), |(now, then)| now - then)
    };
    let (start_up, mut games) = (seconds(1), 100);
    loop {
        let spent = seconds(games) - start_up;
        if spent >= LEAST_SECONDS {
            return games as f64 / spent;
        }
        games = (games as f64 * (1.3 * LEAST_SECONDS / spent.max(0.1))) as u64;
    }
}

fn measure((agent, games, side): (&'static str, u64, Side)) -> Point {
    eprintln!("{agent}");
    let summary = play(agent, "perfect", games, &["--gather", "luck"]);
    let column = |end| summary[format!("adjusted_a_win_{end}")].as_f64().expect("games finished");
    let win_rate = ["rate", "low", "high"].map(column);
    Point { agent, side, games, win_rate, games_per_second: speed(agent) }
}

fn power_of_ten(games: &f64) -> String {
    match *games {
        games if games >= 1e6 => format!("{}M", (games / 1e6).round()),
        games if games >= 1e3 => format!("{}k", (games / 1e3).round()),
        games => format!("{}", games.round()),
    }
}

fn draw(points: &[Point], path: &Path) -> Result<(), Box<dyn Error>> {
    let font = |size: u32| ("DejaVu Sans, Verdana, sans-serif", size).into_font().color(&INK);
    let page = SVGBackend::new(path, (800, 500)).into_drawing_area();
    page.fill(&WHITE)?;
    page.draw_text("Strength against speed in the modern game", &font(22), (20, 16))?;
    page.draw_text(
        "Win rates are luck-adjusted. A 95% interval shows where it is larger than its dot.",
        &font(15),
        (20, 44),
    )?;
    let mut chart = ChartBuilder::on(&page)
        .margin(20)
        .margin_top(72)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d((5.0..3e7).log_scale(), -2.0..53.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .axis_style(FAINT)
        .label_style(font(15))
        .x_label_formatter(&power_of_ten)
        .y_labels(6)
        .y_label_formatter(&|rate| format!("{rate:.0}%"))
        .x_desc("Games of self-play a second, on one core")
        .y_desc("Games won against perfect")
        .draw()?;
    for &Point { agent, side, win_rate, games_per_second: x, .. } in points {
        let [y, low, high] = win_rate.map(|rate| 100.0 * rate);
        let colour = if agent.starts_with("learned") { VERMILION } else { BLUE };
        let (offset, anchor) = match side {
            Side::Left => ((-8, 0), HPos::Right),
            Side::Right => ((8, 0), HPos::Left),
        };
        let style = font(15).pos(Pos::new(anchor, VPos::Center));
        let name = agent.split(":prefer").next().unwrap_or(agent);
        let label = Text::new(name.to_owned(), offset, style);
        let area = chart.plotting_area();
        area.draw(&PathElement::new([(x, low), (x, high)], colour.stroke_width(2)))?;
        area.draw(&(EmptyElement::at((x, y)) + Circle::new((0, 0), 4, colour.filled()) + label))?;
    }
    Ok(page.present()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let points = AGENTS.map(measure);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("output/strength-and-speed");
    fs::create_dir_all(&folder)?;
    let mut table = String::from("agent,games,win_rate,win_low,win_high,games_per_second\n");
    for Point { agent, games, win_rate: [rate, low, high], games_per_second, .. } in &points {
        table += &format!("{agent},{games},{rate:.5},{low:.5},{high:.5},{games_per_second:.0}\n");
    }
    print!("{table}");
    fs::write(folder.join("agents.csv"), table)?;
    draw(&points, &folder.join("strength-and-speed.svg"))
}
