//! The options with which `run`, `grade` and `verify` change a problem without a problem.toml.

use std::path::PathBuf;

use judge_problem::{CompareOption, Overrides};

#[derive(clap::Args)]
pub(crate) struct AssignmentOptions {
    /// A model solution, which makes the answers that are missing
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// How output is compared: tokens, exact, case-insensitive, numbers, ignore-prompts, float=TOLERANCE or pattern=REGEX; several with commas between
    #[arg(long, value_name = "MODE")]
    compare: Option<CompareOption>,
    /// Forgive habits from Windows, such as conio.h, scanf_s, void main and a last "press Enter"
    #[arg(long)]
    lenient: bool,
}

impl AssignmentOptions {
    pub(crate) fn overrides(&self) -> Overrides {
        Overrides { solution: self.solution.clone(), compare: self.compare.clone(), lenient: self.lenient }
    }

    pub(crate) fn solution(&self) -> Option<&PathBuf> {
        self.solution.as_ref()
    }
}
