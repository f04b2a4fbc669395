//! Groups that name their tests by glob: the tests of a folder, or the cases of unit tests.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use globset::GlobBuilder;

use crate::{Error, Group, Origin, Remark, RemarkKind, Setup, Test, TomlFile};

/// How many names a message lists.
const MAX_LISTED: usize = 5;

/// For each of a problem's groups, which cases go into it. Internal: it has no stable interface.
#[derive(Clone, Debug, Default)]
pub struct CaseGroups {
    /// In the order of the groups. An empty list takes every case.
    pub(crate) globs: Vec<Vec<Glob>>,
}

/// A glob in problem.toml.
#[derive(Clone, Debug)]
pub(crate) struct Glob {
    pub(crate) text: String,
    pub(crate) file: Arc<TomlFile>,
    pub(crate) span: Range<usize>,
}

impl CaseGroups {
    /// Returns a remark if some case is in no group.
    pub(crate) fn fill(&self, groups: &mut [Group], cases: &[String], folder: &Path) -> Result<Option<Remark>, Error> {
        let test = |case: &String| Test {
            name: case.as_str().into(),
            input: folder.join(case),
            origin: Some(Origin::Text(case.clone())),
            setup: Setup { ignores_output: true, ..Setup::default() },
            ..Test::default()
        };
        let tests: Vec<Test> = cases.iter().map(test).collect();
        for (at, group) in groups.iter_mut().enumerate() {
            group.tests = match self.globs.get(at) {
                Some(globs) => choose(&group.name, globs, &tests, folder)?,
                None => tests.clone(),
            };
        }
        Ok(remark_on_unused(&tests, groups, folder))
    }
}

/// The tests that any of the globs matches, or all if there is no glob. Their names begin with the group's, so that
/// several groups can have one test.
pub(crate) fn choose(group: &str, globs: &[Glob], tests: &[Test], folder: &Path) -> Result<Vec<Test>, Error> {
    let mut chosen = vec![globs.is_empty(); tests.len()];
    for glob in globs {
        let fail = |title: &str, label: &str| glob.file.error(glob.span.clone(), title, label);
        let matcher = GlobBuilder::new(&glob.text).case_insensitive(true).build();
        let matcher = matcher.map_err(|error| fail("bad glob", &error.kind().to_string()))?.compile_matcher();
        let mut matches_any = false;
        for (test, chosen) in tests.iter().zip(&mut chosen) {
            if names_of(test, folder).iter().any(|name| *name == glob.text || matcher.is_match(name)) {
                *chosen = true;
                matches_any = true;
            }
        }
        if !matches_any {
            return Err(fail("no test matches this", &format!("the tests are: {}", listed(tests.iter()))));
        }
    }
    let chosen = tests.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen).map(|(test, _)| test);
    Ok(chosen.map(|test| Test { name: format!("{group}/{}", test.name).into(), ..test.clone() }).collect())
}

/// What a glob may call a test: its name, its input's path, or any run of the folders, classes and files in those.
fn names_of<'a>(test: &'a Test, folder: &Path) -> Vec<&'a str> {
    let path = test.input.strip_prefix(folder).ok().and_then(Path::to_str).unwrap_or_default();
    let mut names = Vec::new();
    for whole in [&*test.name, path] {
        let breaks = || whole.match_indices('/').chain(whole.match_indices("::")).chain(whole.match_indices('['));
        for start in [0].into_iter().chain(breaks().filter(|(_, mark)| *mark != "[").map(|(at, mark)| at + mark.len()))
        {
            let ends = breaks().map(|(at, _)| at).chain([whole.len()]);
            names.extend(ends.filter(|&end| end > start).map(|end| &whole[start..end]));
        }
    }
    names
}

pub(crate) fn remark_on_unused(tests: &[Test], groups: &[Group], folder: &Path) -> Option<Remark> {
    let mut used: HashSet<&Path> = HashSet::new();
    for test in groups.iter().flat_map(|group| &group.tests) {
        used.insert(&test.input);
        if let Some(Origin::File(path)) = &test.origin {
            used.insert(path);
        }
    }
    let mut unused = tests.iter().filter(|test| !used.contains(test.input.as_path())).peekable();
    unused.peek()?;
    let message = format!("no group names these tests, so they are not run: {}", listed(unused));
    Some(Remark { kind: RemarkKind::Overlooked, file: folder.join("problem.toml"), message })
}

fn listed<'a>(mut tests: impl Iterator<Item = &'a Test>) -> String {
    let first: Vec<&str> = tests.by_ref().take(MAX_LISTED).map(|test| &*test.name).collect();
    match tests.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
