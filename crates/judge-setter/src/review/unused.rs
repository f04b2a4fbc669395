//! Generators, solutions and files that nothing uses.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge_core::build::roots;
use judge_core::read_all;
use judge_problem::{Origin, Program};

use super::subject::{Review, listed};
use crate::Finding;

impl Review<'_> {
    pub(super) fn unused(&self) -> Vec<Finding> {
        [self.unused_generators(), self.crowded_folders(), self.stray_files()].concat()
    }

    fn unused_generators(&self) -> Vec<Finding> {
        let used = self.problem.tests().filter_map(|test| match &test.origin {
            Some(Origin::Generator { name, .. }) => Some(name),
            _ => None,
        });
        let used: HashSet<&String> = used.collect();
        // Ready-made tests need not say where they came from.
        if self.problem.testdata.is_none() {
            return Vec::new();
        }
        let unused = self.problem.generators.iter().filter(|(name, _)| !used.contains(name));
        let message = "no test uses this generator; add one, remove it, or list it in `shared` if others include it";
        unused.map(|(_, generator)| Finding::warning("unused_generator", &generator.path, message)).collect()
    }

    /// A folder among the solutions is one program, so of several in it only one is run.
    fn crowded_folders(&self) -> Vec<Finding> {
        let programs = self.problem.solutions.iter().map(|solution| &solution.program);
        let folders = programs.filter(|program| program.files.len() > 1 && !self.problem.takes_answers());
        let crowded = folders.filter_map(|program| {
            let files = read_all(&program.files).ok()?;
            let names: Vec<&String> = roots(self.cx.languages(), &files).iter().map(|file| &file.name).collect();
            let message = format!("a folder is one solution, so only one of {} is run", listed(&names, 3));
            (names.len() > 1).then(|| Finding::warning("unused_solution", &program.path, message))
        });
        crowded.collect()
    }

    fn stray_files(&self) -> Vec<Finding> {
        let used = self.used_files();
        let strays = |folder: &str, depth| {
            let folder = self.problem.folder.join(folder);
            let walk = walkdir::WalkDir::new(Path::new(".").join(&folder)).min_depth(1).max_depth(depth);
            let is_shown = |entry: &walkdir::DirEntry| {
                let name = entry.file_name().to_string_lossy();
                !name.starts_with('.') && !name.ends_with('~') && !name.ends_with(".md")
            };
            let paths = walk.sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
            let paths = paths.map(|entry| entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            paths.filter(|path| path.is_file() && !path.canonicalize().is_ok_and(|real| used.contains(&real)))
        };
        let is_program = |path: &PathBuf| {
            let files = Program::at(path).ok().and_then(|program| read_all(&program.files).ok());
            let is_source = self.cx.languages().for_file(&path.to_string_lossy()).is_some();
            is_source && files.is_some_and(|files| !roots(self.cx.languages(), &files).is_empty())
        };
        let warn = |code, message| move |path: PathBuf| Finding::warning(code, &path, message);
        if self.problem.testdata.is_none() {
            let programs = strays("solutions", 3).chain(strays("submissions", 3)).filter(is_program);
            return programs.map(warn("unused_solution", "no check runs this solution")).collect();
        }
        let programs = strays("", 1).chain(strays("submissions", 3)).filter(is_program);
        let programs =
            programs.map(warn("unused_solution", "nothing runs this program; a solution goes in solutions/"));
        programs.chain(strays("manual", 3).map(warn("unused_file", "no test uses this file"))).collect()
    }

    /// By their real paths.
    fn used_files(&self) -> HashSet<PathBuf> {
        let problem = self.problem;
        let programs = (problem.solutions.iter().map(|solution| &solution.program))
            .chain(problem.validators.iter().map(|validator| &validator.program))
            .chain(problem.checker.iter().chain(&problem.interactor).map(|checker| &checker.program))
            .chain(problem.generators.values())
            .chain(problem.drivers.values());
        let sources = programs.flat_map(|program| program.files.iter().chain(&program.shared)).map(|file| &file.path);
        let given = problem.tests().flat_map(|test| match &test.origin {
            Some(Origin::File(path)) => [Some(path), test.given_answer.as_ref()],
            _ => [None, test.given_answer.as_ref()],
        });
        // A loader that left a file out has said so itself.
        let remarked = problem.remarks.iter().map(|remark| &remark.file).chain(&problem.set_aside);
        // A file may be built from a copy, in which constants are filled in.
        let originals = problem.solutions.iter().map(|solution| &solution.program).flat_map(|program| {
            program.files.iter().map(|file| program.path.join(&file.name)).chain([program.path.clone()])
        });
        let all = sources.chain(given.flatten()).chain(remarked).cloned().chain(originals);
        all.filter_map(|path| path.canonicalize().ok()).collect()
    }
}
