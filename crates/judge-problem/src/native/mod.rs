//! Our own format: problem.toml, and files found by convention.

mod groups;
mod programs;
mod schema;

use std::path::{Path, PathBuf};

use toml::Spanned;

use crate::error::advice;
use crate::program::{entries, file_name};
use crate::{
    Checker, Comparison, Error, Expectation, Kind, Limits, NamedFiles, Problem, Program, Solution, Tolerance, TomlFile,
    Validator, Verdict,
};
use programs::Programs;
use schema::{CheckerTable, Mode, ProblemTable};

pub(crate) const FILE: &str = "problem.toml";
const MOST_PASSES: u32 = 100;

struct Loader<'a> {
    folder: &'a Path,
    file: &'a TomlFile,
    table: &'a ProblemTable,
    programs: Programs,
}

pub(crate) fn load(folder: &Path, name: String, testdata: PathBuf, defaults: Limits) -> Result<Problem, Error> {
    let file = TomlFile::read(&folder.join(FILE))?;
    let table: ProblemTable = file.parse()?;
    let loader = Loader { folder, file: &file, table: &table, programs: Programs::new(folder, &file, &table.shared)? };
    let generators = loader.programs.generators()?;
    let solutions = loader.solutions()?;
    let mut references = solutions.iter().filter(|solution| programs::stem(&solution.program.path) == "reference");
    let reference = references.next().map(|solution| solution.program.clone());
    if let Some(second) = references.next() {
        return Err(Error::invalid(&second.program.path, "there is already a reference solution; rename one of them"));
    }
    let drivers = entries(&folder.join("drivers"))?.into_iter().filter(|path| path.is_dir());
    let validator = loader.programs.single("validator")?;
    let problem = Problem {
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
        groups: loader.groups(&generators, &testdata)?,
        testdata: Some(testdata),
        allowed_findings: table.allow.clone(),
        generators,
        reference,
        solutions,
        ..Problem::default()
    };
    loader.check_kind(&problem)?;
    Ok(problem)
}

/// `source`, with the code that the problem in `folder` shares.
pub(crate) fn with_shared_code(folder: &Path, source: &Path) -> Result<Program, Error> {
    let file = TomlFile::read(&folder.join(FILE))?;
    Programs::new(folder, &file, &file.parse::<ProblemTable>()?.shared)?.tool(source)
}

impl Loader<'_> {
    fn fail<T, R>(&self, at: &Spanned<T>, title: &str, label: &str) -> Result<R, Error> {
        Err(self.file.error(at.span(), title, label))
    }

    /// Refuses settings that contradict each other, rather than let one silently win.
    fn check_kind(&self, problem: &Problem) -> Result<(), Error> {
        let (table, interactive) = (self.table, problem.kind == Kind::Interactive);
        let last_word = problem.interactor.as_ref().or(problem.checker.as_ref());
        if let Some(kind) = table.kind.as_ref().filter(|_| interactive && problem.interactor.is_none()) {
            return self.fail(
                kind,
                "an interactive problem needs an interactor",
                "add interactor.* and an [interactor] table",
            );
        }
        if let Some(interactor) = table.interactor.as_ref().filter(|_| !interactive) {
            return self.fail(
                interactor,
                "only an interactive problem has an interactor",
                "set `kind = \"interactive\"`",
            );
        }
        if let (Some(checker), Some(interactor)) = (&table.checker, &problem.interactor)
            && interactor.protocol != crate::Protocol::Testlib
        {
            return self.fail(checker, "this checker would never run", "an ICPC interactor gives the verdict itself");
        }
        if let Some(compare) = table.compare.as_ref().filter(|_| last_word.is_some()) {
            return self.fail(compare, "[compare] has no effect here", "a checker or interactor decides; remove one");
        }
        if let Some(files) = table.files.as_ref().filter(|_| problem.kind != Kind::Batch) {
            return self.fail(files, "only a batch problem can use named files", "remove this table");
        }
        match &table.passes {
            Some(passes) if !(1..=MOST_PASSES).contains(&problem.passes) => {
                self.fail(passes, "`passes` is out of range", &format!("it is between 1 and {MOST_PASSES}"))
            }
            Some(passes) if problem.passes > 1 && problem.kind == Kind::OutputOnly => {
                self.fail(passes, "an output-only problem has no passes", "remove this")
            }
            Some(passes)
                if problem.passes > 1 && last_word.is_none_or(|last| last.protocol != crate::Protocol::Icpc) =>
            {
                self.fail(
                    passes,
                    "nothing can ask for another pass",
                    "that takes a checker or interactor with `protocol = \"icpc\"`",
                )
            }
            _ => Ok(()),
        }
    }

    fn checker(&self, role: &str, table: Option<&Spanned<CheckerTable>>) -> Result<Option<Checker>, Error> {
        match (self.programs.single(role)?, table) {
            (None, None) => Ok(None),
            (Some(program), Some(table)) => {
                let CheckerTable { protocol, args } = table.get_ref();
                Ok(Some(Checker {
                    program,
                    protocol: *protocol,
                    args: args.clone(),
                    scale: crate::Scale::Usual,
                    time: None,
                }))
            }
            (None, Some(table)) => {
                self.fail(table, &format!("there is no {role}"), &format!("add {role}.rs, {role}.cpp or the like"))
            }
            (Some(program), None) => {
                let mend = format!("add [{role}] with `protocol = \"icpc\"` or `\"testlib\"` to {FILE}");
                Err(Error::invalid(
                    &program.path,
                    format_args!("its protocol is not declared, and is never guessed; {mend}"),
                ))
            }
        }
    }

    fn comparison(&self) -> Result<Comparison, Error> {
        let Some(spanned) = &self.table.compare else { return Ok(Comparison::default()) };
        let table = spanned.get_ref();
        let bound = |value: &Option<Spanned<f64>>| match value {
            Some(value) if !(0.0..f64::INFINITY).contains(value.get_ref()) => {
                self.fail(value, "bad tolerance", "it is 0 or more")
            }
            _ => Ok(value.as_ref().map_or(0.0, |value| *value.get_ref())),
        };
        let given = table.absolute.as_ref().or(table.relative.as_ref());
        let tolerance = match (table.mode, given) {
            (Some(Mode::Float) | None, Some(_)) => {
                Some(Tolerance { absolute: bound(&table.absolute)?, relative: bound(&table.relative)? })
            }
            (Some(Mode::Float), None) => {
                return self.fail(spanned, "no tolerance is given", "add `absolute`, `relative` or both");
            }
            (_, Some(value)) => {
                return self.fail(value, "a tolerance has no effect in this mode", "set `mode = \"float\"`");
            }
            (_, None) => None,
        };
        Ok(Comparison {
            ignore_case: table.mode == Some(Mode::CaseInsensitive),
            exact_space: table.mode == Some(Mode::Exact),
            tolerance,
        })
    }

    fn named_files(&self) -> Result<NamedFiles, Error> {
        let Some(table) = self.table.files.as_ref().map(Spanned::get_ref) else { return Ok(NamedFiles::default()) };
        let name = |name: &Option<Spanned<String>>| match name {
            Some(name) if !groups::is_plain(&name.get_ref().replace('.', "")) || table.input == table.output => {
                self.fail(name, "bad file name", "use letters, digits, `.`, `-` and `_`, and two different names")
            }
            _ => Ok(name.clone().map(Spanned::into_inner)),
        };
        Ok(NamedFiles { input: name(&table.input)?, output: name(&table.output)? })
    }

    fn solutions(&self) -> Result<Vec<Solution>, Error> {
        let mut paths = entries(&self.folder.join("solutions"))?;
        paths.retain(|path| path.extension().is_none_or(|extension| extension != "md"));
        paths.sort_by_key(|path| programs::stem(path) != "reference");
        let names: Vec<String> = paths.iter().map(|path| file_name(path)).collect();
        if let Some(name) = self.table.solutions.keys().find(|name| !names.contains(name.get_ref())) {
            let title = format!("there is no `{}` in solutions/", name.get_ref());
            return self.fail(name, &title, &advice(name.get_ref(), names.iter().map(String::as_str)));
        }
        let solution = |(path, name): (&PathBuf, &String)| {
            let program = Program::at(path)?;
            let Some((key, table)) = self.table.solutions.get_key_value(name.as_str()) else {
                return Ok(Solution::new(program, Expectation::default()));
            };
            let score = match &table.score[..] {
                [] => None,
                [exact] => Some((exact.clone(), exact.clone())),
                [lowest, highest] if lowest <= highest => Some((lowest.clone(), highest.clone())),
                _ => return self.fail(key, "bad score", "give one number, or [lowest, highest]"),
            };
            if table.verdict.iter().any(|verdict| matches!(verdict, Verdict::JudgeError | Verdict::Skipped)) {
                return self.fail(key, "JE and SKIP can't be expected", "they say nothing about a solution");
            }
            let unsaid = table.verdict.is_empty() && score.is_none();
            let expected = if unsaid {
                Expectation::default()
            } else {
                Expectation { verdicts: table.verdict.clone(), score, rules: Vec::new() }
            };
            Ok(Solution {
                time: table.time,
                memory: table.memory,
                exported: table.export.unwrap_or(true),
                ..Solution::new(program, expected)
            })
        };
        paths.iter().zip(&names).map(solution).collect()
    }
}
