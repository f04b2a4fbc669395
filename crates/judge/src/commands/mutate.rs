use std::path::PathBuf;

use console::style;
use judge_core::printable;
use judge_problem::Problem;
use judge_setter::{Fate, Mutant, MutateOptions, Mutation};

use super::stress::{Search, how_to_add};
use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen;
use crate::session::{self, Session};

/// Measure the tests: plant small faults in a correct solution, and list those that no test catches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge mutate bulls
  judge mutate bulls --solution sorted_halves.cpp --most 30

Exits with 1 if it finds an input that shows a surviving fault.")]
pub(crate) struct Mutate {
    /// A problem's name in the workspace, or its path
    problem: PathBuf,
    /// The correct solution to plant faults in [default: the reference]
    #[arg(long, value_name = "NAME")]
    solution: Option<String>,
    /// The most mutants to build
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u32).range(1..))]
    most: u32,
    #[command(flatten)]
    search: Search,
}

impl Mutate {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let workspace = session::workspace()?;
        let problem = workspace.problem(&self.problem)?;
        let mut options = MutateOptions::default();
        options.solution.clone_from(&self.solution);
        options.most = self.most as usize;
        options.search = self.search.options();

        let session = Session::open(global, workspace)?;
        let mut mutation = judge_setter::mutate(&session.cx, &problem, &options).await?;
        session.progress.finish();
        for found in mutation.mutants.iter_mut().filter_map(|mutant| mutant.counterexample.as_mut()) {
            found.save(&self.search.out)?;
        }
        if global.json {
            screen::json_with_work(&mutation, session.cx.work())?;
        } else {
            screen::print(draw(&problem, &mutation))?;
        }
        Ok(if mutation.killable > 0 { Exit::Failed } else { Exit::Passed })
    }
}

fn draw(problem: &Problem, mutation: &Mutation) -> String {
    let made = mutation.mutants.len();
    let more = if made < mutation.possible { format!(" of {} possible", mutation.possible) } else { String::new() };
    let name = style(printable(&mutation.problem)).bold();
    let mutants = screen::count(made, "mutant");
    let mut text = format!("{name} · {} · {mutants}{more}\n", mutation.source);

    let survivors: Vec<&Mutant> = mutation.mutants.iter().filter(|mutant| mutant.status == Fate::Survived).collect();
    for line in survivors.chunk_by(|a, b| (&a.file, a.line) == (&b.file, b.line)) {
        text += &format!("\n{}\n    {}\n", style(format!("{}:{}", line[0].file, line[0].line)).bold(), line[0].before);
        text.extend(line.iter().map(|mutant| survivor(mutant)));
    }
    let mut advice: Vec<String> = Vec::new();
    for found in survivors.iter().filter_map(|mutant| mutant.counterexample.as_ref()) {
        advice.extend(Some(how_to_add(problem, found)).filter(|new| !new.is_empty() && !advice.contains(new)));
    }
    if !advice.is_empty() {
        text += &format!("\n{}", advice.concat());
    }

    let with = |fate| mutation.mutants.iter().filter(|mutant| mutant.status == fate).count();
    let mut parts = vec![style(format!("{} killed", mutation.killed)).bold().to_string()];
    let fresh = screen::count(mutation.tried, "fresh input");
    parts.push(match (mutation.survived, mutation.killable) {
        (0, _) => style("none survived").green().bold().to_string(),
        (survived, 0) if mutation.tried == 0 => format!("{survived} survived"),
        (survived, 0) => format!("{survived} survived, also on {fresh}"),
        (survived, killable) => {
            style(format!("{survived} survived, and fresh inputs kill {killable} of those")).red().bold().to_string()
        }
    });
    let others = [(with(Fate::Equivalent), "compiled to the same program"), (with(Fate::Invalid), "did not compile")];
    parts.extend(others.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")));
    format!("{text}\n{}\n", parts.join(" · "))
}

fn survivor(mutant: &Mutant) -> String {
    let Some(found) = &mutant.counterexample else { return format!("  {} {}\n", style("?").yellow(), mutant.after) };
    let input = found.input.as_deref().unwrap_or_default();
    format!("  {} {}\n      {} on {input}\n", style("✗").red().bold(), mutant.after, screen::verdict(found.verdict))
}
