//! What a submission becomes before its tests: a built program, or an answer for each test.

use std::collections::HashMap;
use std::sync::Arc;

use judge_exec::Blob;
use judge_problem::{Problem, Program};

use super::clean;
use crate::build::{Build, Built, Recipe};
use crate::submission::read_all;
use crate::text::decode;
use crate::{Engine, JudgeError, Language, SourceFile, Submission, printable};

pub(super) enum Entry {
    Program(Built),
    /// By the test's name.
    Answers(HashMap<Arc<str>, Blob>),
}

impl Engine {
    /// Builds a submission, with the problem's driver if it has them.
    pub(crate) async fn build_for(
        &self,
        problem: &Problem,
        language: &Arc<Language>,
        submission: &Submission,
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        recipe.most_source = problem.most_source.unwrap_or(recipe.most_source);
        if !problem.languages.is_empty() && !problem.languages.contains(&language.id) {
            let taken = problem.languages.join(", ");
            let message = format!("this problem can't be solved in {}; it takes {taken}", language.name);
            return Ok(Build::refused(printable(message)));
        }
        if let Some(included) = problem.includes.get(&language.id).or(problem.includes.get(Problem::ANY_LANGUAGE)) {
            let company = &mut recipe.company;
            (company.driver, company.shared) =
                read_all(&included.files)?.into_iter().partition(|file| starts(language, file));
            company.keeps_names = true;
        }
        if !problem.drivers.is_empty() {
            let Some(driver) = driver_for(problem, language) else {
                let taken = self.languages().iter().filter(|language| driver_for(problem, language).is_some());
                let taken: Vec<&str> = taken.map(|language| language.name.as_str()).collect();
                return Ok(Build::refused(format!(
                    "this problem can't be solved in {}; it takes {}",
                    language.name,
                    taken.join(", ")
                )));
            };
            recipe.company.driver = read_all(&driver.files)?;
        }
        let build = self.build(&crate::build::defining(language, &problem.defines), submission, &recipe).await?;
        if let Some(built) = &build.program {
            for folder in std::iter::once(&problem.folder).chain(&problem.testdata) {
                self.ensure_outside(folder, built.toolchain.expose.iter().map(AsRef::as_ref))?;
            }
        }
        Ok(build)
    }

    /// Matches files to tests by name, whatever their extension, folder or letter case.
    pub(super) fn answers(
        &self,
        problem: &Problem,
        submission: &Submission,
        notes: &mut Vec<String>,
    ) -> Result<Entry, JudgeError> {
        let mut by_name: HashMap<String, Vec<&judge_problem::Test>> = HashMap::new();
        for test in problem.tests() {
            by_name.entry(test.short_name().to_lowercase()).or_default().push(test);
        }
        let mut candidates: HashMap<&Arc<str>, Vec<&SourceFile>> = HashMap::new();
        let mut unused = Vec::new();
        for file in &submission.files {
            let path = format!("/{}", file.name.to_lowercase());
            let (folder, name) = path.rsplit_once('/').unwrap_or_default();
            // `a.out.txt` is tried as itself, as `a.out` and as `a`.
            let mut stems = std::iter::successors(Some(name), |stem| Some(stem.rsplit_once('.')?.0));
            let tests = stems
                .find_map(|stem| by_name.get(stem))
                .filter(|_| !name.ends_with(".in"))
                .map_or(&[][..], Vec::as_slice);
            let in_its_group = |test: &&&judge_problem::Test| {
                format!("{folder}/{}", test.short_name())
                    .to_lowercase()
                    .ends_with(&format!("/{}", test.name.to_lowercase()))
            };
            match tests.iter().find(|test| tests.len() == 1 || in_its_group(test)) {
                Some(test) => candidates.entry(&test.name).or_default().push(file),
                None => unused.push(printable(&file.name)),
            }
        }
        if !unused.is_empty() {
            let more = if unused.len() > 10 { format!(" and {} more", unused.len() - 10) } else { String::new() };
            notes.push(format!("these files answer no test: {}{more}", unused[..unused.len().min(10)].join(", ")));
        }
        let mut answers = HashMap::new();
        for test in problem.tests() {
            let Some(files) = candidates.get(&test.name) else { continue };
            let chosen = files
                .iter()
                .min_by_key(|file| (!file.name.to_lowercase().ends_with(".out"), &file.name))
                .unwrap_or(&files[0]);
            if files.iter().any(|file| file.bytes != chosen.bytes) {
                notes.push(format!(
                    "there is more than one answer to {}; {} was used",
                    test.name,
                    printable(&chosen.name)
                ));
            }
            answers.insert(test.name.clone(), self.store().put(&clean(&chosen.bytes))?);
        }
        Ok(Entry::Answers(answers))
    }
}

/// Whether a program starts in this included file. Where any source could, the file's name has to say so.
fn starts(language: &Language, file: &SourceFile) -> bool {
    let stem = file.name.rsplit_once('.').map_or("", |(stem, _)| stem);
    match language.entry.get() {
        _ if !language.is_source(&file.name) && !language.is_header(&file.name) => false,
        Some(_) => language.is_source(&file.name) && language.has_entry_point(&decode(&file.bytes)),
        None => ["main", "__main__"].contains(&stem),
    }
}

/// The one named after the language, or else one that is written in it, as Python's is in PyPy.
fn driver_for<'a>(problem: &'a Problem, language: &Language) -> Option<&'a Program> {
    let is_written_in = |driver: &&Program| {
        driver.files.iter().all(|file| language.is_source(&file.name) || language.is_header(&file.name))
    };
    problem.drivers.get(&language.id).or_else(|| problem.drivers.values().find(is_written_in))
}
