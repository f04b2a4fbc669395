//! Readies a submission for the teacher's pytest or unittest files, and lists their cases.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::File;
use judge_problem::Problem;
use judge_source::Parsed;
use judge_source::names::{base_name, extension};

use super::report::{REPORT_FILE, Report};
use crate::build::{Build, Built, Recipe, build};
use crate::process::{lay_over, why_it_failed};
use crate::text::{both_ends, decode};
use crate::{Context, Event, JudgeError, Language, SourceFile, Submission, cache, printable};

const HARNESS: &str = include_str!("../../harness/judge_unit.py");
/// A student's file with one of these names would steer pytest.
const SETTINGS_FILES: [&str; 6] =
    ["conftest.py", "pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini"];

#[derive(Clone)]
pub(crate) struct PythonTests {
    /// The tests, their helpers and their data.
    pub(crate) files: Vec<SourceFile>,
    /// Tests that need nothing but unittest are run by that, which starts faster and needs no installing.
    uses_pytest: bool,
}

pub(super) fn missing_pytest() -> JudgeError {
    JudgeError::MissingFramework { name: "pytest", install: "pip install pytest, or apt install python3-pytest".into() }
}

impl PythonTests {
    /// `tests` are the names of those of the files that hold cases.
    pub(crate) fn new(files: Vec<SourceFile>, tests: &[&str]) -> Self {
        let needs_pytest = |file: &SourceFile| {
            let text = decode(&file.bytes);
            let code = Parsed::new(&file.name, &text).code_only();
            let is_plain_case =
                |line: &str| line.starts_with("def test") || (line.starts_with("class Test") && !line.contains('('));
            code.contains("pytest") || code.lines().any(is_plain_case)
        };
        let uses_pytest = files.iter().any(|file| {
            base_name(&file.name) == "conftest.py" || (tests.contains(&file.name.as_str()) && needs_pytest(file))
        });
        Self { files, uses_pytest }
    }

    /// A submission with nothing in it. The harness makes up whatever the tests import from it.
    pub(crate) fn stand_in() -> Submission {
        Submission::new("the tests", vec![SourceFile { name: "judge_nothing.py".into(), bytes: "pass".into() }])
    }

    pub(crate) async fn build(
        &self,
        cx: &Context,
        language: &Arc<Language>,
        submission: &Submission,
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        recipe.problem_code.shared.extend_from_slice(&self.files);
        recipe.problem_code.keeps_names = true;
        let mut build = build(cx, language, submission, &recipe).await?;
        let Some(program) = &mut build.program else { return Ok(build) };

        let given = &recipe.problem_code.shared;
        let is_given = |name: &str| given.iter().any(|file| file.name == name);
        program.files.retain(|file| is_given(&file.name) || !SETTINGS_FILES.contains(&base_name(&file.name)));
        lay_over(&mut program.files, &[File::new("judge_unit.py", cx.store().put(HARNESS.as_bytes())?)]);
        let framework = if self.uses_pytest { "pytest" } else { "unittest" };
        program.args = vec![framework.into(), std::mem::replace(&mut program.main, "./judge_unit.py".into())];
        program.args.extend(given.iter().filter(|file| extension(&file.name) == "py").map(|file| file.name.clone()));

        // The student must not pay for the framework's start-up. Tests often run the program as a process, too.
        let (start_ms, start_mib) = if self.uses_pytest { (1500, 48) } else { (500, 16) };
        let mut settings = language.settings.clone();
        settings.extra_time = Some(language.extra_time + Duration::from_millis(start_ms));
        settings.extra_memory = Some(language.extra_memory + ByteSize::mib(start_mib));
        settings.processes = Some(true);
        program.language =
            Arc::new(Language { plain: Some(language.clone()), ..Language::new(&language.id, settings) });
        Ok(build)
    }

    /// Each case's name, with that of its file. `program` is the model solution, or else the stand-in.
    pub(crate) async fn cases(
        cx: &Context,
        problem: &Problem,
        program: &Built,
        tests: &[&str],
    ) -> Result<Vec<(String, String)>, JudgeError> {
        let mut action = program.untimed(cx, &[]);
        action.main.stdin = cx.store().put(format!("\n\n{}", tests.join("\n")).as_bytes())?;
        action.main.collect.push(REPORT_FILE.into());
        let run = cache::obtain(cx, &action).await?;
        let cases = match Report::read(cx.store(), &run.main, "")? {
            Some(report) if report.outcome == "missing" => Err(missing_pytest()),
            Some(report) => read_listing(cx, problem, &report.text),
            None => {
                let said = both_ends(&cx.store().read(&run.main.stderr)?, 5);
                let why = format!("loading the tests {}\n{said}", why_it_failed(&run.main, &action.main));
                Err(judge_problem::Error::at_line(&problem.folder.join(tests[0]), 1, why.trim_end()).into())
            }
        };
        run.settle(cases)
    }
}

fn read_listing(cx: &Context, problem: &Problem, listing: &str) -> Result<Vec<(String, String)>, JudgeError> {
    let mut cases = Vec::new();
    let mut needed = Vec::new();
    for line in listing.lines() {
        match line.splitn(4, '\t').collect::<Vec<_>>()[..] {
            ["case", name] => cases.push((name.to_owned(), name.split("::").next().unwrap_or_default().to_owned())),
            ["needs", module] => needed.push(module),
            ["error", file, line, error] => {
                let mend = if problem.reference.is_some() {
                    ""
                } else {
                    "\nIf they need a solution to load, give one with `--solution FILE`"
                };
                let why = printable(format!("the tests can't be loaded: {error}{mend}"));
                return Err(
                    judge_problem::Error::at_line(&problem.folder.join(file), line.parse().unwrap_or(1), why).into()
                );
            }
            _ => {}
        }
    }
    if needed.len() > 1 {
        cx.emit(Event::Warning(printable(format!(
            "{}: each student must hand in these modules, which the tests import: {}. If one is a package, install it; \
             if it is your own helper, name it under `provide` in problem.toml",
            problem.folder.display(),
            needed.join(", ")
        ))));
    }
    Ok(cases)
}
