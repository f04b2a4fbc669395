//! One module for each command: its arguments, its steps, and what it shows.

mod doctor;
mod exec;
mod generate;
mod grade;
mod run;
mod verify;

use clap::Subcommand;

use crate::cli::Global;
use crate::exit::{Exit, Fault};

#[derive(Subcommand)]
pub(crate) enum Command {
    Grade(grade::Grade),
    Run(run::Run),
    Generate(generate::Generate),
    Verify(verify::Verify),
    Exec(exec::Exec),
    Doctor(doctor::Doctor),
}

impl Command {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        match self {
            Self::Grade(command) => command.run(global).await,
            Self::Run(command) => command.run(global).await,
            Self::Generate(command) => command.run(global).await,
            Self::Verify(command) => command.run(global).await,
            Self::Exec(command) => command.run(global).await,
            Self::Doctor(command) => command.run(global).await,
        }
    }
}
