//! What is timed. Each is on one core unless its name says otherwise.

use std::ffi::OsString;
use std::path::Path;

pub enum Program {
    Urlab,
    /// `urlab` without its kernel.
    Plain,
    /// `urlab` with no solved tables or trained nets.
    EmptyCache,
    Yardstick {
        path: OsString,
        copies: usize,
    },
}

pub struct Workload {
    pub name: String,
    pub program: Program,
    pub arguments: String,
    pub amount: f64,
    pub unit: &'static str,
    /// The name of the workload to compare with.
    pub against: String,
    /// It takes too long to repeat.
    pub once: bool,
}

fn workload(
    name: &str,
    arguments: String,
    amount: f64,
    unit: &'static str,
    against: &str,
) -> Workload {
    Workload {
        name: name.into(),
        program: Program::Urlab,
        arguments,
        amount,
        unit,
        against: against.into(),
        once: false,
    }
}

/// `agent` against itself.
fn games(name: &str, rules: &str, agent: &str, games: f64, against: &str) -> Workload {
    let threads = if name.contains("two cores") { 2 } else { 1 };
    let arguments = format!(
        "match {agent} {agent} --rules {rules} --games {games} --threads {threads} --json --quiet"
    );
    workload(name, arguments, games, "games", against)
}

fn plain(workload: Workload) -> Workload {
    Workload { program: Program::Plain, ..workload }
}

fn gathering(what: &str, workload: Workload) -> Workload {
    Workload { arguments: format!("{} --gather {what}", workload.arguments), ..workload }
}

/// What a user waits for, on two cores and from an empty cache.
fn wait(name: &str, command: &str) -> Workload {
    let (name, arguments) =
        (format!("wait for {name}"), format!("{command} --threads 2 --json --quiet"));
    Workload {
        program: Program::EmptyCache,
        ..workload(&name, arguments, 1.0, "answers", "yardstick random")
    }
}

fn yardsticks(path: &OsString) -> [Workload; 3] {
    let yardstick = |name, agent, copies: usize, against| Workload {
        program: Program::Yardstick { path: path.clone(), copies },
        ..workload(name, format!("{agent} 5000000"), copies as f64 * 5e6, "games", against)
    };
    [
        yardstick("yardstick random", "random", 1, ""),
        yardstick("yardstick greedy", "greedy", 1, ""),
        yardstick("yardstick random, two copies", "random", 2, "yardstick random"),
    ]
}

/// Files that the workloads read are written to `folder`.
pub fn all(folder: &Path, yardstick: &OsString) -> Vec<Workload> {
    let mut all = Vec::from(yardsticks(yardstick));
    for agent in ["random", "greedy"] {
        let finkel = format!("finkel {agent}");
        all.push(games(&finkel, "finkel", agent, 1e7, &format!("yardstick {agent}")));
        for rules in ["kendall", "twenty-squares", "aseb", "masters", "blitz"] {
            all.push(games(&format!("{rules} {agent}"), rules, agent, 4e6, &finkel));
        }
        let every_house_rule = "finkel:safe_squares=11,hop=true,roll_again_on=4,enter_on=1+2+3,enter_at=2,pieces_to_win=6";
        for (name, rules) in [("rc-bell", "rc-bell"), ("house rules", every_house_rule)] {
            all.push(games(&format!("{name} {agent}"), rules, agent, 3e6, &finkel));
        }
    }
    let every_preference =
        "priority:prefer=capture+rosette+bear-off+hold-middle+escape+safe+least-risk+enter+back";
    for (name, rules, agent, count) in [
        ("murray", "finkel:route=murray", "greedy", 2e5),
        ("skiriuk", "finkel:route=skiriuk", "greedy", 5e5),
        (
            "own board",
            "finkel:route=O3-O1+M1-M5+X5+X6+M6+O6+M7-M9,rosettes=O1+M4+O6",
            "greedy",
            1e6,
        ),
        ("own dice", "finkel:dice=(binary:mark_chance=0.6)", "greedy", 1e6),
        ("noise", "finkel", "greedy:noise=0.1", 2e6),
        ("every preference", "finkel", every_preference, 1e6),
    ] {
        let on_plain = format!("{name}, plain engine");
        all.push(plain(games(&on_plain, rules, agent, count / 25.0, "")));
        all.push(games(name, rules, agent, count, &on_plain));
    }

    let sweep = "games = 1000\nagents = 'greedy'\n[sweep]\npieces = '3..7'\nnoise = { from = 0.001, to = 0.4, step = 0.001 }";
    std::fs::write(folder.join("sweep.toml"), sweep).unwrap();
    let small_matchups = |name, threads, against| {
        workload(
            name,
            format!("run sweep.toml --fresh --quiet --threads {threads}"),
            2000.0,
            "matchups",
            against,
        )
    };
    let solve = |pieces, positions| Workload {
        program: Program::EmptyCache,
        once: pieces == 7,
        ..workload(
            &format!("solve {pieces} pieces, two cores"),
            format!("solve finkel:pieces={pieces} --threads 2 --quiet"),
            positions,
            "positions",
            "yardstick random",
        )
    };
    all.extend([
        plain(games("plain engine random", "finkel", "random", 3e5, "yardstick random")),
        games("tablet random", "tablet", "random", 2e6, "yardstick random"),
        games("tablet greedy", "tablet", "greedy", 5e5, "yardstick random"),
        games("tablet learned", "tablet", "learned", 3e5, "yardstick random"),
        games(
            "tablet learned for counters",
            "tablet",
            "learned:objective=counters",
            2e5,
            "yardstick random",
        ),
        gathering(
            "drama",
            games("finkel random, with drama", "finkel", "random", 3e6, "yardstick random"),
        ),
        games("weighted", "finkel", "weighted", 5e5, "yardstick random"),
        games("learned", "finkel", "learned", 3e5, "yardstick random"),
        gathering(
            "luck",
            games("learned, with luck", "finkel", "learned", 5e4, "yardstick random"),
        ),
        games("playur learned", "playur", "learned", 2e5, "learned"),
        games("playur random", "playur", "random", 3e6, "finkel random"),
        games("perfect", "finkel", "perfect", 3e5, "yardstick random"),
        gathering(
            "errors,luck",
            games("greedy, with errors and luck", "finkel", "greedy", 2e5, "yardstick random"),
        ),
        wait(
            "the first player's edge to ±0.02 points",
            "match learned learned --gather luck --precision 0.0002",
        ),
        wait("the README's comparison", "compare finkel playur rc-bell tablet --fresh"),
        wait("a variant's net", "train finkel:safe_rosettes=false"),
        games("expectimax", "finkel", "expectimax:depth=3", 500.0, ""),
        games("mcts", "finkel", "mcts", 200.0, ""),
        games("finkel random, two cores", "finkel", "random", 2e7, "finkel random"),
        games("expectimax, two cores", "finkel", "expectimax:depth=3", 1e3, "expectimax"),
        small_matchups("2,000 matchups", 1, ""),
        small_matchups("2,000 matchups, two cores", 2, "2,000 matchups"),
        solve(4, 2_602_822.0),
        solve(7, 137_870_097.0),
        workload("dice", "dice --rolls 1B --threads 1".into(), 1e9, "rolls", "yardstick random"),
        games("1,000 games, two cores", "finkel", "greedy", 1e3, ""),
    ]);
    all
}
