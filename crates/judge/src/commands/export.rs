use std::path::PathBuf;

use clap::ValueEnum;
use console::style;
use judge_core::printable;
use judge_problem::Score;
use judge_problem::export::{self, Format};
use serde::Serialize;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::{screen, session};

/// Write a problem for Kattis or DOMjudge, or for students
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge export bulls --format icpc --out bulls.zip
  judge export bulls --format icpc-legacy --out kattis/bulls --memory 1GiB
  judge export bulls --format student --out handout/bulls")]
pub(crate) struct Export {
    /// A problem's name in the workspace, or its path
    problem: PathBuf,
    /// Whom it is for
    #[arg(long, ignore_case = true)]
    format: Choice,
    /// A new folder, or a new file that ends in .zip [default: NAME-FORMAT.zip]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Drop the points, for judges that know only pass and fail, such as BAPCtools
    #[arg(long)]
    pass_fail: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    /// The ICPC package format, 2025-09
    Icpc,
    /// The legacy ICPC package format
    IcpcLegacy,
    /// The statement, the public tests, and what `judge run` needs for them
    Student,
}

#[derive(Serialize)]
struct Report<'a> {
    problem: &'a str,
    format: &'a str,
    out: String,
    files: usize,
    notes: Vec<String>,
}

impl Export {
    pub(crate) fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let mut problem = session::workspace()?.problem(&self.problem)?;
        problem.limits.time = global.time.unwrap_or(problem.limits.time);
        problem.limits.memory = global.memory.unwrap_or(problem.limits.memory);
        if self.pass_fail {
            problem.groups.iter_mut().for_each(|group| group.points = Score::zero());
        }
        let (format, name) = match self.format {
            Choice::Icpc => (Format::Icpc, "icpc"),
            Choice::IcpcLegacy => (Format::IcpcLegacy, "icpc-legacy"),
            Choice::Student => (Format::Student, "student"),
        };
        let out = self.out.clone().unwrap_or_else(|| format!("{}-{name}.zip", problem.name).into());
        let export = export::Export::new(&problem, format, judge_kit::SOURCES)?;
        export.write(&out)?;

        let report = Report {
            problem: &problem.name,
            format: name,
            out: out.to_string_lossy().into(),
            files: export.file_count(),
            notes: export.notes().iter().map(printable).collect(),
        };
        if global.json {
            screen::json(&report)?;
        } else {
            let notes: String =
                report.notes.iter().map(|note| format!("  {}: {note}\n", style("note").yellow())).collect();
            let (problem, files) = (style(printable(report.problem)).bold(), screen::count(report.files, "file"));
            screen::print(format!("{problem} · {files} in {}\n{notes}", printable(&report.out)))?;
        }
        Ok(Exit::Passed)
    }
}
