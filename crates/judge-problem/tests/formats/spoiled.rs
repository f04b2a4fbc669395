//! Whatever a package holds, it loads as a sound problem whose files are its own, or is refused.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use judge_problem::{Error, Grading, Part, Problem, Program, Score, Workspace};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;

use crate::support::seeded;

/// What every file outside the package holds. It is a valid setting in any of the YAML files.
const SECRET: &str = "classified: 1\n";

/// Paths and contents. The first makes it a package, and the files of settings are those that are not empty.
type Files = &'static [(&'static str, &'static str)];

const LEGACY: Files = &[
    (
        "problem.yaml",
        "name: Сума\ntype: scoring\nvalidation: custom score\nlimits:\n  time_multiplier: 2.5\n  memory: 256\ngrading:\n  objective: max\n",
    ),
    (".timelimit", "1.5\n"),
    ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n"),
    (
        "data/secret/a/testdata.yaml",
        "on_reject: break\naccept_score: 40\nrange: 0 40\ngrader_flags: min\ninput_validator_flags: n=5\n",
    ),
    ("data/secret/b/testdata.yaml", "grading: custom\nreject_score: 0\nrange: -inf 60\n"),
    ("data/sample/1.in", ""),
    ("data/sample/1.ans", ""),
    ("data/secret/a/1.in", ""),
    ("data/secret/a/1.ans", ""),
    ("data/secret/b/1.in", ""),
    ("data/secret/b/c/1.in", ""),
    ("data/secret/b/z.in", ""),
    ("graders/grader.py", ""),
    ("input_format_validators/check.py", ""),
    ("output_validators/check/run", ""),
    ("submissions/accepted/a.py", ""),
    ("submissions/partially_accepted/b/main.cpp", ""),
];

const MODERN: Files = &[
    (
        "problem.yaml",
        "problem_format_version: 2025-09\ntype: [scoring]\nname: { en: Сума }\nlimits:\n  time_resolution: 0.5\n  code: 64\n  time_multipliers: { ac_to_time_limit: 2 }\nlanguages: [cpp, python3]\nconstants:\n  most: { value: 40, word: forty }\n",
    ),
    (
        "data/secret/test_group.yaml",
        "max_score: 100\nscore_aggregation: sum\noutput_validator_args: [float_tolerance, 1e-6]\n",
    ),
    ("data/secret/a/test_group.yaml", "max_score: {{most}}\ninput_validator_args: { check: [--n, 5] }\n"),
    ("data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: min\nrequire_pass: [sample, secret/a]\n"),
    ("data/secret/a/1.yaml", "args: [x, 1]\n"),
    (
        "submissions/submissions.yaml",
        "accepted/*.{py,cpp}:\n  entrypoint: a.py\nother/b:\n  score: [0, 40]\n  secret/a: { permitted: [AC], score: 40 }\n  secret/b/*: { required: [WA, TLE], use_for_time_limit: false }\n",
    ),
    ("include/cpp/lib.h", "{{most.word}}\n"),
    ("data/sample/1.in", ""),
    ("data/secret/a/1.in", ""),
    ("data/secret/a/1.ans", ""),
    ("data/secret/a/1.files/extra", ""),
    ("data/secret/b/1.in", ""),
    ("data/invalid_input/1.in", ""),
    ("data/invalid_output/1.in", ""),
    ("data/invalid_output/1.out", ""),
    ("input_validators/check.py", ""),
    ("answer_validators/check.py", ""),
    ("submissions/accepted/a.py", ""),
    ("submissions/other/b/main.cpp", ""),
];

const POLYGON: Files = &[
    (
        "problem.xml",
        r#"<?xml version="1.0" encoding="utf-8"?>
<problem><names><name language="russian" value="Сума"/></names>
<judging input-file="in.txt" output-file="" run-count="1"><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" group="0" points="0"/><test cmd="gen 2" group="b" points="60.0"/><test cmd="gen 3" from-file="3" group="a"/></tests>
<groups><group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>
<group name="a" points="40" points-policy="complete-group"/></groups></testset></judging>
<files><resources><file path="files/testlib.h"/><file path="files/grader.cpp" for-types="cpp.*"><assets><asset name="solution"/></assets></file></resources>
<executables><executable><source path="files/gen.cpp"/></executable></executables></files>
<assets><checker><source path="check.cpp"/></checker>
<validators><validator><source path="files/val.cpp"/><testset><input-path-pattern>files/%d</input-path-pattern><tests><test verdict="invalid"/></tests></testset></validator></validators>
<solutions><solution tag="main"><source path="solutions/a.py" type="python.3"/></solution></solutions></assets></problem>
"#,
    ),
    ("tests/01", ""),
    ("tests/01.a", ""),
    ("check.cpp", ""),
    ("files/1", ""),
    ("files/testlib.h", ""),
    ("files/grader.cpp", ""),
    ("files/gen.cpp", ""),
    ("files/val.cpp", ""),
    ("solutions/a.py", ""),
];

/// A package in `p`, beside a folder `outside` that has the same files.
struct Site(TempDir);

impl Site {
    fn new(files: Files) -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            for (path, text) in [(site.path(name), *text), (site.outside(name), SECRET)] {
                fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
            }
        }
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("p").join(name)
    }

    fn outside(&self, name: &str) -> PathBuf {
        self.0.path().join("outside").join(name)
    }

    fn load(&self) -> Result<Problem, Error> {
        Workspace::default().problem(self.0.path().join("p"))
    }

    fn assert_sound_or_refused(&self) {
        let loaded = self.load();
        assert!(!format!("{loaded:?}").contains("classified"), "{loaded:?}");
        let problem = match loaded {
            Ok(problem) => problem,
            Err(error) => return assert!(error.to_string().contains(self.0.path().to_str().unwrap()), "{error}"),
        };
        let names: HashSet<_> = problem.tests().map(|test| &test.name).collect();
        assert!(!names.is_empty() && names.len() == problem.tests().count(), "{names:?}");
        assert!(!problem.limits.time.is_zero() && problem.limits.memory.as_u64() > 0);
        assert!(problem.tree().is_some() || (problem.grading.is_none() && problem.max_score() >= Score::zero()));
        let mut earlier = HashSet::new();
        for group in &problem.groups {
            assert!(group.requires.iter().all(|name| earlier.contains(name)), "{:?}", group.requires);
            assert!(earlier.insert(&group.name), "two groups are called {}", group.name);
        }
        for path in files_of(&problem).into_iter().filter(|path| path.is_file()) {
            assert_ne!(fs::read(path).unwrap(), SECRET.as_bytes(), "{}", path.display());
        }
    }
}

/// Every file that judging may read.
fn files_of(problem: &Problem) -> Vec<&Path> {
    let programs = (problem.solutions.iter().map(|solution| &solution.program))
        .chain(problem.validators.iter().chain(&problem.answer_validators).map(|validator| &validator.program))
        .chain(problem.checker.iter().chain(&problem.interactor).map(|checker| &checker.program))
        .chain(problem.generators.values().chain(problem.includes.values()).chain(&problem.reference))
        .chain(problem.grading.iter().flat_map(graders));
    let mut paths: Vec<&Path> =
        programs.flat_map(|program| program.files.iter().chain(&program.shared)).map(|file| &*file.path).collect();
    for test in problem.tests().chain(problem.validation_cases().iter().map(|case| &case.test)) {
        paths.extend([&*test.input, &test.answer].into_iter().chain(test.setup.files.iter().map(|file| &*file.path)));
    }
    paths.extend(problem.validation_cases().iter().filter_map(|case| case.output.as_deref()));
    paths
}

fn graders(node: &Grading) -> Vec<&Program> {
    let below =
        node.parts.iter().flat_map(|part| if let Part::Node(inner) = part { graders(inner) } else { Vec::new() });
    below.chain(node.grader.iter().map(|(program, _)| program)).collect()
}

#[test]
fn the_unspoiled_packages_load() {
    for (files, tests) in [(LEGACY, 5), (MODERN, 3), (POLYGON, 3)] {
        let site = Site::new(files);
        let problem = site.load().unwrap();
        assert_eq!((&*problem.title, problem.tests().count(), problem.max_score()), ("Сума", tests, 100.into()));
        assert_eq!(problem.remarks, []);
        site.assert_sound_or_refused();
    }
}

#[test]
fn a_package_whose_first_file_leads_to_a_folder_outside_is_refused() {
    for files in [LEGACY, POLYGON] {
        let site = Site::new(files);
        let first = site.path(files[0].0);
        fs::remove_file(&first).and_then(|()| symlink(site.outside(""), &first)).unwrap();
        assert!(site.load().unwrap_err().to_string().contains("leads out of the package"));
    }
}

#[test]
fn a_dependency_names_a_group_and_an_empty_one_holds_nothing_back() {
    let (site, xml) = (Site::new(POLYGON), POLYGON[0].1);
    fs::write(site.path("problem.xml"), xml.replace(r#"dependency group="a""#, r#"dependency group="c""#)).unwrap();
    assert!(site.load().unwrap_err().to_string().contains("group `b` depends on `c`, which is no group"));
    fs::write(site.path("problem.xml"), xml.replace(r#""3" group="a""#, r#""3" group="0""#)).unwrap();
    let problem = site.load().unwrap();
    assert!(problem.groups.iter().all(|group| group.requires.is_empty()));
    assert_eq!(problem.remarks[0].message, "the group `a` has no tests");
}

fn pieces() -> impl Strategy<Value = &'static str> {
    let pieces = "|\"|'|\n|\r|\t| |\0|é|0|-1|0.0001|1e400|1e-400|99999999999999999999|inf|.nan|~|[]|{}|[|}|,|: |- |&a |*a|!!|#|\
        *|**|{{most}}|unbounded|sample|secret|a|b|../|../outside/|..\\outside\\|/|\\|%|%999d|<|>|/>|&amp;|&#0;|<!--";
    select(pieces.split('|').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(192))]

    /// An edit replaces a few bytes or, so that the file still parses more often, a word.
    #[test]
    fn spoiled_settings_are_sound_or_refused(
        files in select(vec![LEGACY, MODERN, POLYGON]),
        edits in prop::collection::vec((any::<(Index, Index)>(), prop::option::of(0..4usize), pieces()), 1..3),
    ) {
        let site = Site::new(files);
        let settings: Vec<_> = files.iter().filter(|(_, text)| !text.is_empty()).collect();
        for ((file, at), length, new) in edits {
            let path = site.path(file.get(&settings).0);
            let mut text = fs::read(&path).unwrap();
            let at = at.index(text.len() + 1);
            let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
            let word = at - text[..at].iter().rev().take_while(is_word).count()..at + text[at..].iter().take_while(is_word).count();
            text.splice(length.map_or(word, |length| at..text.len().min(at + length)), new.bytes());
            fs::write(path, text).unwrap();
        }
        site.assert_sound_or_refused();
    }

    /// A file or a folder is removed, or becomes a link: to its twin outside, or to any other place.
    #[test]
    fn no_link_brings_in_a_file_from_outside(
        files in select(vec![LEGACY, MODERN, POLYGON]),
        changes in prop::collection::vec((any::<(Index, Index)>(), 0..5), 1..4),
    ) {
        let site = Site::new(files);
        let places = files.iter().flat_map(|(name, _)| Path::new(name).ancestors()).map(|place| place.to_str().unwrap());
        let places: Vec<_> = places.filter(|place| !place.is_empty()).collect();
        for ((place, other), how) in changes {
            let (place, other) = (*place.get(&places), *other.get(&places));
            let path = site.path(place);
            if path.ancestors().skip(1).any(|folder| folder.is_symlink() || !folder.is_dir()) {
                continue;
            }
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            let relative = Path::new(&"../".repeat(place.split('/').count())).join("outside").join(place);
            if let Some(target) = [site.outside(place), relative, site.outside(other), site.path(other)].get(how as usize) {
                symlink(target, path).unwrap();
            }
        }
        // Without that file it is a plain folder of tests, which is its user's own.
        if site.path(files[0].0).symlink_metadata().is_ok() {
            site.assert_sound_or_refused();
        }
    }
}
