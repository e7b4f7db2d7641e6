//! Running an experiment from Rust, and reading its tables.

use urlab::{Error, Event, Experiment, Monitor, Report};

const SWEEP: &str = "games = 40\nagents = ['greedy', 'back']\ngather = 'games'\n\
                     [sweep]\npieces = [1, 2]\ngreedy.noise = [0.5]\nback.noise = [0.5]";

#[test]
fn a_run_gives_the_same_tables_with_or_without_a_folder_and_when_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("sweep.toml"), folder.path().join("out"));
    std::fs::write(&file, SWEEP).unwrap();
    let in_memory = Experiment::from_toml(SWEEP).run(&Monitor::default()).unwrap();
    let written = Experiment::from_file(file).out(&out).run(&Monitor::default()).unwrap();
    let names = ["summary", "lengths", "dice", "dice_tests", "win_rates", "ratings", "games"];
    for report in [written, Report::open(&out).unwrap()] {
        assert_eq!(report.table_names(), names);
        for name in names {
            let (ours, theirs) = (in_memory.table(name).unwrap(), report.table(name).unwrap());
            assert!(ours.equals_missing(&theirs), "{name}");
        }
    }
    assert_eq!(in_memory.table("games").unwrap().height(), 80);
    let ratings = in_memory.table("ratings").unwrap();
    let noise = Vec::from_iter(ratings["greedy.noise"].f64().unwrap().iter());
    assert_eq!(noise, [Some(0.5), None, Some(0.5), None]);
    assert!(in_memory.table("sumary").unwrap_err().to_string().contains("summary"));
}

#[test]
fn warnings_reach_the_monitor() {
    let (sender, warnings) = std::sync::mpsc::channel();
    let monitor = Monitor::new(move |event| {
        if let Event::Warning(text) = event {
            sender.send(text.to_owned()).unwrap();
        }
    });
    Experiment::from_toml("games = 5\nmax_rolls = 9\nagents = 'random'").run(&monitor).unwrap();
    assert!(warnings.try_recv().unwrap().contains("unfinished games: 5"));
}

#[test]
fn an_experiment_starts_no_program_unless_allowed() {
    let program = std::env::current_exe().unwrap().display().to_string();
    let experiment = Experiment::from_toml(format!(
        "agents = ['mine', 'random']\n[agent.mine]\nbase = 'external'\ncommand = ['{program}']"
    ));
    let error = experiment.run(&Monitor::default()).unwrap_err();
    assert!(matches!(error, Error::Input(_)) && error.to_string().contains("would start"));
}
