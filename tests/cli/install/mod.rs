//! `.ci/install` does the same with what `cargo install` builds.

use crate::support::Lab;

#[test]
fn the_binary_needs_no_file_and_no_environment() {
    let lab = Lab::new();
    for command in
        ["init", "run experiment.toml --games 100", "dice --out dice", "solve finkel:pieces=2"]
    {
        if command.starts_with("run") {
            lab.write(
                "experiment.toml",
                lab.read("experiment.toml") + "[sweep]\ntraining = [100]\n",
            );
        }
        let done = lab.command(command).env_clear().env("URLAB_CACHE", "cache").output().unwrap();
        assert!(done.status.success(), "{command}: {}", String::from_utf8_lossy(&done.stderr));
    }
    assert!(lab.read("output/experiment/report.html").contains("<svg"));
    assert!(lab.path("dice/charts/dice.png").exists());
}
