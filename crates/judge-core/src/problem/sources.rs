//! The code that a problem adds to each submission, and building the two together.

use std::collections::BTreeMap;
use std::sync::Arc;

use judge_exec::Digest;
use judge_problem::{Problem, Program};
use judge_source::Task;

use crate::build::{Build, Recipe, build, defining, language_of};
use crate::text::decode;
use crate::toolchain::ensure_unseen;
use crate::{Context, JudgeError, Language, Languages, SourceFile, Submission, printable, read_all};

/// A problem's drivers and included files, each by language.
#[derive(Clone)]
pub struct ProblemSources {
    drivers: BTreeMap<String, Vec<SourceFile>>,
    includes: BTreeMap<String, Vec<SourceFile>>,
}

impl ProblemSources {
    pub fn read(problem: &Problem) -> Result<Self, JudgeError> {
        let read = |programs: &BTreeMap<String, Program>| -> Result<_, JudgeError> {
            programs.iter().map(|(language, program)| Ok((language.clone(), read_all(&program.files)?))).collect()
        };
        Ok(Self { drivers: read(&problem.drivers)?, includes: read(&problem.includes)? })
    }

    /// Builds a program as a submission to `problem`, which is the one that these were read from.
    pub async fn build(&self, cx: &Context, problem: &Problem, submission: &Submission) -> Result<Build, JudgeError> {
        self.build_with(cx, problem, submission, Recipe::student()).await
    }

    pub(crate) async fn build_with(
        &self,
        cx: &Context,
        problem: &Problem,
        submission: &Submission,
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        let submission = &*submission.selected(cx.languages(), || self.task(cx.languages(), problem));
        let language = language_of(cx.languages(), submission)?;
        if let Some(taken) = self.languages_instead(cx.languages(), problem, &language) {
            let message = format!("this problem can't be solved in {}; it takes {}", language.name, taken.join(", "));
            return Ok(Build::refused(printable(message)));
        }
        recipe.max_source = problem.most_source.unwrap_or(recipe.max_source);
        recipe.limits = problem.build_limits;
        let code = &mut recipe.problem_code;
        if let Some(included) = self.included_in(&language) {
            let (driver, shared) = included.iter().cloned().partition(|file| starts(&language, file));
            code.driver = driver;
            code.shared = shared;
            code.keeps_names = true;
        }
        if let Some(driver) = self.driver_for(&language) {
            code.driver.clone_from(driver);
        }
        let build = build(cx, &defining(&language, &problem.defines), submission, &recipe).await?;
        if let Some(built) = &build.program {
            for folder in std::iter::once(&problem.folder).chain(&problem.testdata) {
                ensure_unseen(cx.tier(), folder, built.toolchain.expose.iter().map(AsRef::as_ref))?;
            }
        }
        Ok(build)
    }

    /// What the problem says about which of someone's files answer it.
    pub fn task(&self, languages: &Languages, problem: &Problem) -> Task {
        let mut task = Task::named(&[&problem.name, &problem.title]);
        for file in self.drivers.values().chain(self.includes.values()).flatten() {
            task.give(&file.name, &decode(&file.bytes));
        }
        let is_driven = |language: &&Arc<Language>| {
            !self.drivers.is_empty()
                || self.included_in(language).is_some_and(|files| files.iter().any(|file| starts(language, file)))
        };
        task.driven = languages.iter().filter(is_driven).map(|language| language.id.clone()).collect();
        let refused =
            languages.iter().filter(|language| self.languages_instead(languages, problem, language).is_some());
        task.refused = refused.map(|language| language.id.clone()).collect();
        task
    }

    fn included_in(&self, language: &Language) -> Option<&Vec<SourceFile>> {
        self.includes.get(&language.id).or(self.includes.get(Problem::ANY_LANGUAGE))
    }

    pub(super) fn digest(&self) -> Digest {
        let files = self.drivers.values().chain(self.includes.values()).flatten();
        Digest::of_value(&files.map(|file| Digest::of(&file.bytes)).collect::<Vec<_>>())
    }

    /// The languages that the problem takes, if this one is not among them.
    fn languages_instead(&self, languages: &Languages, problem: &Problem, language: &Language) -> Option<Vec<String>> {
        if !problem.languages.is_empty() && !problem.languages.contains(&language.id) {
            return Some(problem.languages.clone());
        }
        let has_driver = |language: &&Arc<Language>| self.driver_for(language).is_some();
        let lacks_driver = !self.drivers.is_empty() && self.driver_for(language).is_none();
        lacks_driver.then(|| languages.iter().filter(has_driver).map(|language| language.name.clone()).collect())
    }

    /// The one named after the language, or else one that is written in it, as Python's is in PyPy.
    fn driver_for(&self, language: &Language) -> Option<&Vec<SourceFile>> {
        let is_written_in = |driver: &&Vec<SourceFile>| {
            driver.iter().all(|file| language.is_source(&file.name) || language.is_header(&file.name))
        };
        self.drivers.get(&language.id).or_else(|| self.drivers.values().find(is_written_in))
    }
}

/// Whether a program starts in this included file. Where any source could, the file's name has to say so.
fn starts(language: &Language, file: &SourceFile) -> bool {
    let stem = file.name.rsplit_once('.').map_or("", |(stem, _)| stem);
    if language.syntax.is_script() {
        (language.is_source(&file.name) || language.is_header(&file.name)) && ["main", "__main__"].contains(&stem)
    } else {
        language.is_source(&file.name) && language.has_entry_point(&decode(&file.bytes))
    }
}
