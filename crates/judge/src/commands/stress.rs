use std::path::{Path, PathBuf};
use std::time::Duration;

use console::style;
use judge_class::{Class, Course, Download, Reading};
use judge_core::{Context, Submission, printable};
use judge_problem::units::parse_time;
use judge_problem::{Problem, Verdict};
use judge_setter::{Counterexample, SearchOptions, Standing, Stressed};

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen::{self, indent};
use crate::session::{self, Session};

/// Run a program on fresh inputs until it fails, and shrink that input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge stress bulls ana.cpp
  judge stress bulls examples/class --for 1m       which accepted programs are wrong?

Exits with 1 if it finds a failing input.")]
pub(crate) struct Stress {
    /// A problem's name in the workspace, or its path
    problem: PathBuf,
    /// A program, or a folder or zip of students' programs
    source: PathBuf,
    #[command(flatten)]
    search: Search,
}

/// The options that `stress` and `mutate` share.
#[derive(clap::Args)]
pub(super) struct Search {
    /// How long to search for failing inputs; shrinking them may take as long again
    #[arg(long = "for", value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    duration: Duration,
    /// Where to save the failing inputs, with their answers
    #[arg(long, value_name = "DIR", default_value = "stress")]
    pub(super) out: PathBuf,
    /// Run only the generator commands of this group
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Try the inputs of an earlier search again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

impl Search {
    pub(super) fn options(&self) -> SearchOptions {
        let mut options = SearchOptions::default();
        options.time = self.duration;
        options.group.clone_from(&self.group);
        options.seed = self.seed.unwrap_or(options.seed);
        options
    }
}

impl Stress {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let workspace = session::workspace()?;
        let problem = workspace.problem(&self.problem)?;
        let session = Session::open(global, workspace)?;
        let cx = &session.cx;
        let options = self.search.options();
        let single = self.single_program(cx)?;
        let mut stress = match &single {
            Some(submission) => judge_setter::stress(cx, &problem, submission, &options).await?,
            None => judge_setter::stress_accepted(cx, &problem, &self.class(cx, &problem)?, &options).await?,
        };
        session.progress.finish();
        stress.save(&self.search.out)?;

        if global.json {
            screen::json_with_work(&stress, cx.work())?;
        } else {
            let source = printable(self.source.to_string_lossy().as_bytes());
            let tried = screen::count(stress.tried, "input");
            let title =
                format!("{} · {source} · {tried} · seed {}\n", style(printable(&problem.name)).bold(), stress.seed);
            screen::print(title + &draw(&problem, &stress.programs, single.is_none()))?;
        }
        Ok(match () {
            () if stress.found => Exit::Failed,
            () if stress.programs.iter().any(|program| program.status == Standing::Error) => Exit::Trouble,
            () => Exit::Passed,
        })
    }

    /// A file that is no zip, or a folder in which only one program starts.
    fn single_program(&self, cx: &Context) -> Result<Option<Submission>, Fault> {
        if self.source.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
            return Ok(None);
        }
        let submission = Submission::read(&self.source)?;
        Ok((!self.source.is_dir() || submission.is_one_program(cx.languages())).then_some(submission))
    }

    fn class(&self, cx: &Context, problem: &Problem) -> Result<Vec<Submission>, Fault> {
        cx.ensure_hidden(&self.source)?;
        let mut problems = cx.workspace().problem_names()?;
        problems.extend((!problems.contains(&problem.name)).then(|| problem.name.clone()));
        let reading = Reading { problems, skip: vec![self.search.out.clone()], ..Reading::default() };
        let download = Download::open(&self.source, reading, cx.languages())?;
        let class = Class::assemble(download, vec![problem.clone()], Course::default(), cx.languages())?;
        let submissions = class.submissions();
        if submissions.is_empty() {
            return Err(Fault::usage(format!("{} holds no program for {}", self.source.display(), problem.name)));
        }
        Ok(submissions)
    }
}

fn draw(problem: &Problem, programs: &[Stressed], is_class: bool) -> String {
    let mut text = if is_class { screen::table(programs.iter().map(row), &[]) } else { String::new() };
    for program in programs {
        let Some(found) = &program.counterexample else { continue };
        let whose = if is_class { format!("{}: ", style(&program.source).bold()) } else { String::new() };
        text += &format!("\n{whose}{}{}", evidence(found), how_to_add(problem, found));
    }
    let with = |status| programs.iter().filter(|program| program.status == status).count();
    let failed = with(Standing::Failed);
    let searched = failed + with(Standing::Survived);
    let searched_programs = screen::count(searched, "accepted program");
    text + &match (is_class, failed) {
        _ if searched == 0 && with(Standing::Error) > 0 => String::new(),
        _ if searched == 0 => "\nThe tests accept none of them, so there was nothing to search for.\n".into(),
        (false, 0) => format!("{}\n", style("No failing input was found.").green().bold()),
        (false, _) => String::new(),
        (true, 0) => format!("\n{}\n", style(format!("No fault was found in {searched_programs}.")).green().bold()),
        (true, _) => format!(
            "\n{}\n",
            style(format!("The tests wrongly let through {failed} of {searched_programs}.")).red().bold()
        ),
    }
}

fn row(program: &Stressed) -> Vec<String> {
    let why = program.message.lines().next().unwrap_or_default();
    let (mark, account) = match (program.status, &program.counterexample) {
        (Standing::Failed, Some(found)) => {
            (style("✗").red().bold(), format!("{} on a fresh input", screen::verdict(found.verdict)))
        }
        (Standing::Survived, _) => (style("✓").green(), "no failing input".into()),
        (Standing::Rejected, _) => (style("·").dim(), style(format!("not accepted: {why}")).dim().to_string()),
        _ => (style("?").yellow(), format!("could not be judged: {why}")),
    };
    vec![mark.to_string(), program.source.clone(), account]
}

fn evidence(found: &Counterexample) -> String {
    let shrunk = if found.bytes < found.generated_bytes {
        format!(", shrunk from {}", found.generated_bytes)
    } else {
        String::new()
    };
    let path = found.input.as_deref().unwrap_or_default();
    let size = screen::count(found.bytes as usize, "byte");
    let mut text = format!("{} on {path} ({size}{shrunk})\n", screen::verdict(found.verdict));
    // "line 1" says nothing beside the two outputs.
    let is_plain = found.verdict == Verdict::WrongAnswer && found.message == "line 1";
    let parts = [("input", &found.input_start), ("answer", &found.answer_start), ("output", &found.output_start)];
    for (name, part) in parts.into_iter().chain((!is_plain).then_some(("why", &found.message))) {
        let labels = std::iter::once(name).chain(std::iter::repeat(""));
        text.extend(
            labels.zip(part.lines()).map(|(label, line)| format!("  {}  {line}\n", style(format!("{label:6}")).dim())),
        );
    }
    text
}

/// Nothing for a package, which has no problem.toml.
pub(super) fn how_to_add(problem: &Problem, found: &Counterexample) -> String {
    if problem.testdata.is_none() {
        return String::new();
    }
    let shown = |name: &str| printable(problem.folder.join(Path::new(name)).to_string_lossy().as_bytes());
    let start = found.file.as_ref().map_or("Add".into(), |file| format!("Copy the input to {}, and add", shown(file)));
    format!("{start} to the tests of `{}` in {}:\n{}", found.group, shown("problem.toml"), indent(&found.test, "  "))
}
