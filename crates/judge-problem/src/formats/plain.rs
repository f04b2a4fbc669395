//! The simplest format: a folder of tests, with no settings.

use std::path::Path;

use walkdir::WalkDir;

use super::folder::{self, unit};
use super::format::{Format, Request};
use super::package::Package;
use crate::{CaseGroups, Error, Kind, Problem, Remark, RemarkKind, Score};

pub(super) struct Plain;

impl Format for Plain {
    fn name(&self) -> &'static str {
        "plain folder"
    }

    fn claims(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_problem(&self, path: &Path) -> bool {
        let entries = WalkDir::new(path).max_depth(3).into_iter().flatten();
        let files: Vec<String> =
            entries.filter_map(|entry| Some(entry.path().strip_prefix(path).ok()?.to_str()?.into())).collect();
        folder::has_tests(&files)
    }

    fn load(&self, request: &Request) -> Result<Problem, Error> {
        let path = request.path;
        if request.unpacked_from.is_some() {
            // Walking it as a package refuses any link that leads outside.
            Package::open(path)?.program(path)?;
        }
        let files = folder::list(path)?;
        let mut problem = request.empty_problem();
        problem.remarks.extend(files.iter().filter_map(|file| misnamed_settings(path, file)));
        if !folder::has_tests(&files) && files.iter().any(|file| unit::is_unit_test(file)) {
            problem.kind = Kind::Unit;
            problem.test_code = unit::test_code(path, &files);
            problem.groups = vec![unit::one_group()];
            problem.case_groups = Some(CaseGroups::default());
            return Ok(problem);
        }
        let tests = folder::tests(path, &files, request.has_solution, &mut problem.remarks)?;
        let mend = "add a problem.toml that gives its protocol, as in `[checker] protocol = \"testlib\"`, or remove it";
        folder::refuse_unused_checker(path, &files, mend)?;
        problem.groups = folder::groups(tests, &Score::from(100));
        Ok(problem)
    }
}

fn misnamed_settings(folder: &Path, file: &str) -> Option<Remark> {
    let ending = file.to_lowercase().strip_prefix("problem.")?.to_owned();
    ["toml", "toml.txt", "yml", "yaml", "yaml.txt", "xml", "xml.txt"].contains(&ending.as_str()).then(|| Remark {
        kind: RemarkKind::Overlooked,
        file: folder.join(file),
        message: "it is not read; settings go in a file called exactly problem.toml, problem.yaml or problem.xml"
            .into(),
    })
}
