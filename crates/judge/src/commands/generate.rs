use std::path::PathBuf;

use console::style;
use judge_core::printable;
use judge_problem::{Problem, Workspace};
use judge_setter::{Finding, Generation, Level};
use serde::Serialize;

use crate::ci::{Rigour, github};
use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen;
use crate::session::{self, Session};

/// Make the tests from their generators
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge generate bulls
  judge generate --check       in CI: are the committed tests what the generators make?")]
pub(crate) struct Generate {
    /// Names or paths [default: every problem in the workspace]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Run the generators again, change nothing, and fail on a missing, stale, edited or stray file
    #[arg(long)]
    check: bool,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    problems: Vec<Generation>,
    /// Those that belong to no problem.
    findings: Vec<Finding>,
}

const MAX_SHOWN: usize = 20;

impl Generate {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let workspace = session::workspace()?;
        let problems = session::problems(&workspace, &self.problems)?;
        let findings = if self.problems.is_empty() { self.strays(&workspace, &problems) } else { Vec::new() };
        let session = Session::open(global, workspace)?;
        let mut report =
            Report { ok: findings.iter().all(|finding| finding.level != Level::Error), problems: Vec::new(), findings };
        for problem in &problems {
            let cx = &session.cx;
            let generation = if self.check {
                judge_setter::check_generated(cx, problem).await?
            } else {
                judge_setter::generate(cx, problem).await?
            };
            if !global.json {
                session.progress.above(|| screen::print(self.draw(&generation)))?;
            }
            report.ok &= generation.ok;
            report.problems.push(generation);
        }
        session.progress.finish();
        let findings = report.problems.iter().flat_map(|generation| &generation.findings).chain(&report.findings);
        github::annotate(findings, Rigour { strict: false, allow_missing: false });
        if global.json {
            screen::json_with_work(&report, session.cx.work())?;
        } else {
            screen::print(report.findings.iter().map(screen::finding).collect::<String>())?;
        }
        Ok(if report.ok { Exit::Passed } else { Exit::Failed })
    }

    /// What lies in `testdata/` under no problem's name. It is never removed unasked.
    fn strays(&self, workspace: &Workspace, problems: &[Problem]) -> Vec<Finding> {
        let folder = workspace.root.clone().unwrap_or_default().join("testdata");
        let mut names: Vec<_> =
            std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        names.retain(|name| {
            !name.to_string_lossy().starts_with('.') && !problems.iter().any(|problem| name == problem.name.as_str())
        });
        names.sort();
        let level = if self.check { Level::Error } else { Level::Warning };
        names
            .iter()
            .map(|name| Finding::new(level, "stray", &folder.join(name), "stray: no problem has this name; remove it"))
            .collect()
    }

    fn draw(&self, generation: &Generation) -> String {
        let counted = |code: &str| generation.findings.iter().filter(|finding| finding.code == code).count();
        let outcome = match (generation.ok, generation.written) {
            (true, false) => style("up to date".into()).green(),
            (true, true) => {
                let counts = ["added", "changed", "overwritten", "removed"].map(|code| (counted(code), code));
                let done = counts
                    .iter()
                    .filter(|(count, _)| *count > 0)
                    .map(|(count, code)| format!("{} {code}", screen::count(*count, "file")));
                style(done.collect::<Vec<_>>().join(", ")).green()
            }
            _ if ["missing", "stale", "edited", "stray"].into_iter().any(|code| counted(code) > 0) => {
                style(format!("out of date; run `judge generate {}`", printable(&generation.problem))).red()
            }
            _ => style("failed; nothing was changed".into()).red(),
        };
        let mut text = format!(
            "{} · {} · {outcome}\n",
            style(printable(&generation.problem)).bold(),
            screen::count(generation.tests, "test")
        );
        let shown: Vec<&Finding> =
            generation.findings.iter().filter(|finding| !["added", "changed"].contains(&finding.code)).collect();
        text.extend(shown.iter().copied().take(MAX_SHOWN).map(screen::finding));
        if shown.len() > MAX_SHOWN {
            text += &format!("  and {} more\n", shown.len() - MAX_SHOWN);
        }
        text
    }
}
