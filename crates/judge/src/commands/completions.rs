use clap_complete::Shell;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen;

/// Print the script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge completions bash > ~/.local/share/bash-completion/completions/judge
  judge completions zsh > ~/.zfunc/_judge
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub(crate) struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, global: &Global, mut judge: clap::Command) -> Result<Exit, Fault> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut judge, "judge", &mut script);
        screen::document(&String::from_utf8_lossy(&script), global.json)?;
        Ok(Exit::Passed)
    }
}
