use std::fs;
use std::path::Path;

use clap::ValueEnum;
use console::style;
use judge_core::printable;
use serde::Serialize;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::{files, screen, session};

/// Add a small working problem to the workspace, to turn into your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge new apples
  judge new guess-the-tree --kind interactive
  judge new week3 --kind calls")]
pub(crate) struct New {
    /// Its folder in problems/: letters, digits, `-` and `_`
    #[arg(value_parser = parse_name)]
    name: String,
    /// How a solution is run
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    kind: Template,
}

#[derive(Clone, Copy, Default, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Template {
    /// It reads an input and prints an answer
    #[default]
    Batch,
    /// It talks to the problem's interactor
    Interactive,
    /// It is run again, on an input that is made from its output
    MultiPass,
    /// Only answers are handed in
    OutputOnly,
    /// For a course: a folder of inputs and answers, and programs that ask for their input
    Folder,
    /// For a course: each test is a call of the student's functions
    Calls,
    /// For a course: tests in pytest, unittest or JUnit
    Unit,
    /// For a course: tests with arguments, files and exit codes
    CommandLine,
    /// For a course: C or C++ that is built with make, and checked for leaks
    Project,
}

struct File {
    name: &'static str,
    text: &'static str,
    purpose: &'static str,
}

/// The files that every template has, around those of its own.
macro_rules! template {
    ($folder:literal, $($name:literal: $purpose:literal,)*) => {
        template!(@files $folder,
            "problem.toml": "groups, tests, and what each solution should get",
            "statement.en.md": "Markdown, with maths between $ signs",
            "validator.py": "checks every input",
            "solutions/reference.py": "the correct solution",
            $($name: $purpose,)*
        )
    };
    (@files $folder:literal, $($name:literal: $purpose:literal,)*) => {
        vec![$(File {
            name: $name,
            text: include_str!(concat!("../../templates/", $folder, "/", $name)),
            purpose: $purpose,
        }),*]
    };
}

/// The same for a course's assignment, whose tests lie in its folder.
macro_rules! assignment {
    ($folder:literal, $($name:literal: $purpose:literal,)*) => {
        template!(@files $folder,
            "problem.toml": "only what differs from a plain folder of tests",
            "statement.en.md": "Markdown, with maths between $ signs",
            $($name: $purpose,)*
        )
    };
}

impl Template {
    fn has_generators(self) -> bool {
        matches!(self, Self::Batch | Self::Interactive | Self::MultiPass | Self::OutputOnly)
    }

    fn files(self) -> Vec<File> {
        let mut files = match self {
            Self::Batch => template!("batch",
                "solutions/drops_signs.py": "a wrong one, which the tests must catch",
                "generators/uniform.py": "prints a test",
            ),
            Self::Interactive => template!("interactive",
                "solutions/counts_up.py": "a wrong one, which the tests must catch",
                "generators/uniform.py": "prints a test",
                "interactor.py": "talks to the solution, and gives the verdict",
            ),
            Self::MultiPass => template!("multi-pass",
                "solutions/tally_marks.py": "a wrong one, which the tests must catch",
                "generators/uniform.py": "prints a test",
                "checker.py": "checks each pass, and writes the input of the next",
            ),
            Self::OutputOnly => template!("output-only",
                "solutions/always_two.py": "a wrong one, which the tests must catch",
                "generators/odd_product.py": "prints a test",
                "checker.py": "checks an answer",
            ),
            Self::Folder => assignment!("folder",
                "tests/sample/1.in": "a test that students may see",
                "tests/sample/1.ans": "its answer",
                "tests/2.in": "a hidden test",
                "tests/2.ans": "its answer",
                "solutions/reference.py": "the model solution; it makes any answer that is missing",
                "solutions/rounds_down.py": "a wrong one, which the tests must catch",
            ),
            Self::Calls => assignment!("calls",
                "tests/sample/1.in": "a call that students may see",
                "tests/sample/1.ans": "its value",
                "tests/2.in": "a hidden call",
                "tests/2.ans": "its value",
                "solutions/reference.py": "the model solution; it makes any answer that is missing",
                "solutions/keeps_signs.py": "a wrong one, which the tests must catch",
            ),
            Self::Unit => assignment!("unit",
                "tests/test_years.py": "the tests, as unittest runs them",
                "solutions/reference.py": "the model solution",
                "solutions/every_fourth.py": "a wrong one, which the tests must catch",
            ),
            Self::CommandLine => assignment!("command-line",
                "tests/copies.args": "a test's arguments",
                "tests/copies.files/poem.txt": "a file that the program is given",
                "tests/copies.expect_files/loud.txt": "a file that it has to leave",
                "tests/copies.ans": "what it has to print",
                "tests/missing.args": "another test's arguments",
                "tests/missing.exit_code": "the code that the program has to exit with",
                "solutions/reference.py": "the model solution; it makes any answer that is missing",
                "solutions/always_succeeds.py": "a wrong one, which the tests must catch",
            ),
            Self::Project => assignment!("project",
                "Makefile": "builds each student's files",
                "tests/sample/1.in": "a test that students may see",
                "tests/sample/1.ans": "its answer",
                "tests/2.in": "a hidden test",
                "tests/2.ans": "its answer",
                "solutions/reference.c": "the model solution; it makes any answer that is missing",
                "solutions/leaks.c": "one that loses the points for memory",
            ),
        };
        if self.has_generators() && !matches!(self, Self::Batch) {
            let text = include_str!("../../templates/icpc.py");
            files.push(File {
                name: "icpc.py",
                text,
                purpose: "reads the solution's output, and replies to the judge",
            });
        }
        files
    }
}

#[derive(Serialize)]
struct Report<'a> {
    problem: &'a str,
    kind: Template,
    folder: String,
    files: Vec<&'static str>,
}

impl New {
    pub(crate) fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let no_workspace = || Fault::usage("there is no judge.toml here or above; `judge init` starts a workspace");
        let root = session::workspace()?.root.ok_or_else(no_workspace)?;
        // The new problem's first `judge generate` would replace tests that lie under its name.
        for parent in ["problems", "testdata"] {
            self.ensure_free(&root.join(parent))?;
        }
        let (folder, files) = (root.join("problems").join(&self.name), self.kind.files());
        for file in &files {
            files::write(&folder.join(file.name), &file.text.replace("{title}", &title(&self.name)))?;
        }

        let (name, folder) = (&self.name, printable(folder.display().to_string()));
        if global.json {
            let files = files.iter().map(|file| file.name).collect();
            screen::json(&Report { problem: name, kind: self.kind, folder, files })?;
        } else {
            let rows = files.iter().map(|file| vec![file.name.into(), style(file.purpose).dim().to_string()]);
            let next = match self.kind.has_generators() {
                true => ["generate", "verify", "statement"],
                false => ["verify", "statement", "grade CLASS --problem"],
            };
            let next = next.map(|command| format!("  judge {command} {name}\n"));
            screen::print(format!(
                "{}/\n{}\nNext:\n{}",
                style(folder).bold(),
                screen::table(rows, &[]),
                next.concat()
            ))?;
        }
        Ok(Exit::Passed)
    }

    /// In any letter case, since some file systems don't tell the difference.
    fn ensure_free(&self, parent: &Path) -> Result<(), Fault> {
        let mut entries = fs::read_dir(parent).into_iter().flatten().flatten();
        match entries.find(|entry| entry.file_name().to_string_lossy().to_lowercase() == self.name.to_lowercase()) {
            Some(taken) => Err(Fault::usage(format!("{} already exists; choose another name", taken.path().display()))),
            None => Ok(()),
        }
    }
}

fn parse_name(name: &str) -> Result<String, &'static str> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if plain && name.len() <= 100 && name.starts_with(char::is_alphanumeric) {
        Ok(name.into())
    } else {
        Err("use up to 100 letters, digits, `-` and `_`, and begin with a letter or a digit")
    }
}

/// `two-sums` becomes `Two sums`.
fn title(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c.is_alphanumeric() { c } else { ' ' });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
