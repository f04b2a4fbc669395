//! Our own format: problem.toml, and files found by convention.

mod code;
mod groups;
mod judging;
mod listed;
mod loader;
mod programs;
mod schema;
mod shapes;
mod solutions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::format::{Format, Request};
use crate::files::{entries, file_name, nearest_with, or_here};
use crate::settings::{self, Settings};
use crate::{Error, Kind, Limits, Problem, Program, TomlFile, Validator};
use loader::Loader;
use programs::Programs;
pub(crate) use schema::FILE;
use schema::ProblemTable;

pub(super) struct Native;

impl Format for Native {
    fn name(&self) -> &'static str {
        "native"
    }

    fn main_file(&self) -> Option<&'static str> {
        Some(FILE)
    }

    fn claims(&self, path: &Path) -> bool {
        path.join(FILE).exists()
    }

    fn load(&self, request: &Request) -> Result<Problem, Error> {
        let folder = request.path;
        if let Some(zip) = request.unpacked_from {
            // It may name files anywhere, which a folder's owner can see and a zip's recipient can't.
            return Err(Error::invalid(zip, "it holds a problem.toml; unpack it, and name the folder"));
        }
        // A problem of another workspace takes its limits and its tests from there, and no commands.
        match workspace_of(folder) {
            Some(root) => {
                let testdata = root.join("testdata").join(&request.name);
                read(request, &testdata, Settings::read(&root)?.limits())
            }
            None => read(request, &folder.join("testdata"), request.limits),
        }
    }
}

/// The root of the workspace in whose `problems/` the folder lies.
fn workspace_of(folder: &Path) -> Option<PathBuf> {
    // A link in `problems/` belongs to the workspace that has the link, so only a path such as `..` is resolved.
    let whole = if folder.file_name().is_some() { std::path::absolute(folder) } else { or_here(folder).canonicalize() };
    let whole = whole.ok()?;
    let root = whole.parent().filter(|parent| parent.ends_with("problems"))?.parent()?;
    if root.join(settings::FILE).is_file() { nearest_with(root, settings::FILE) } else { None }
}

fn read(request: &Request, testdata: &Path, defaults: Limits) -> Result<Problem, Error> {
    let folder = request.path;
    let name = request.name.clone();
    let file = Arc::new(TomlFile::read(&folder.join(FILE))?);
    let table: ProblemTable = file.parse()?;
    let programs = Programs::new(folder, &file, &table.shared)?;
    let mut loader = Loader { folder, file: &file, table: &table, programs, has_solution: request.has_solution };
    let generators = loader.programs.generators()?;
    let solutions = loader.solutions()?;
    let mut references = solutions.iter().filter(|solution| programs::stem(&solution.program.path) == "reference");
    let reference = references.next().map(|solution| solution.program.clone());
    if let Some(second) = references.next() {
        return Err(Error::invalid(&second.program.path, "there is already a reference solution; rename one of them"));
    }
    loader.has_solution |= reference.is_some();
    let drivers = entries(&folder.join("drivers"))?.into_iter().filter(|path| path.is_dir());
    let validator = loader.programs.single("validator")?;
    let pattern = table.compare.as_ref().and_then(|compare| compare.get_ref().pattern.as_ref());
    let mut problem = Problem {
        title: table.title.clone().unwrap_or_else(|| name.clone()),
        name,
        source: table.source.clone(),
        folder: folder.into(),
        kind: table.kind.as_ref().map_or(Kind::Batch, |kind| *kind.get_ref()),
        passes: table.passes.as_ref().map_or(1, |passes| *passes.get_ref()),
        limits: Limits {
            time: table.limits.time.unwrap_or(defaults.time),
            memory: table.limits.memory.unwrap_or(defaults.memory),
            output: table.limits.output.unwrap_or(defaults.output),
            ..defaults
        },
        files: loader.named_files()?,
        comparison: loader.comparison()?,
        checker: loader.checker("checker", table.checker.as_ref())?,
        interactor: loader.checker("interactor", table.interactor.as_ref())?,
        validators: validator.map(|program| Validator { program, accepts_with: vec![0, 42] }).into_iter().collect(),
        drivers: drivers.map(|path| Ok((file_name(&path), Program::at(&path)?))).collect::<Result<_, Error>>()?,
        pattern: pattern.cloned().map(Spanned::into_inner),
        pattern_place: pattern.map(|pattern| (file.clone(), pattern.span())),
        flags: loader.flags(),
        make: loader.make()?,
        includes: loader.provided()?,
        test_code: loader.own_files(table.setup.as_ref(), false)?,
        lenient: table.lenient,
        rules: loader.rules()?,
        allowed_findings: table.allow.clone(),
        generators,
        reference,
        solutions,
        ..Problem::default()
    };
    loader.check_kind(&problem)?;
    loader.add_groups(&mut problem, testdata)?;
    Ok(problem)
}

/// `source`, with the code that the problem in `folder` shares.
pub(crate) fn with_shared_code(folder: &Path, source: &Path) -> Result<Program, Error> {
    let file = TomlFile::read(&folder.join(FILE))?;
    Programs::new(folder, &file, &file.parse::<ProblemTable>()?.shared)?.tool(source)
}
