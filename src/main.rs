//! The `urlab` command.

fn main() -> std::process::ExitCode {
    urlab::run_command_line()
}
