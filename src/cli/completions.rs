//! `urlab completions`

use clap::CommandFactory;

use crate::error::Result;

/// Print a completion script for your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab completions bash > ~/.local/share/bash-completion/completions/urlab
  urlab completions zsh > ~/.zfunc/_urlab
  urlab completions fish > ~/.config/fish/completions/urlab.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "urlab", &mut script);
    super::ask::print(String::from_utf8_lossy(&script))
}
