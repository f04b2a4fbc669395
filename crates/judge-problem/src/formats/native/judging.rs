//! The keys of problem.toml that say how a submission is run and checked.

use toml::Spanned;

use super::groups::is_plain;
use super::loader::Loader;
use super::schema::{CheckerTable, FILE, Mode};
use crate::{Checker, Comparison, Error, Kind, NamedFiles, Problem, Protocol, Tolerance};

const MAX_PASSES: u32 = 100;

impl Loader<'_> {
    /// Refuses settings that contradict each other, rather than let one silently win.
    pub(super) fn check_kind(&self, problem: &Problem) -> Result<(), Error> {
        let (table, interactive) = (self.table, problem.kind == Kind::Interactive);
        let last_word = problem.interactor.as_ref().or(problem.checker.as_ref());
        if let Some(kind) = &table.kind
            && interactive
            && problem.interactor.is_none()
        {
            return self.fail(
                kind,
                "an interactive problem needs an interactor",
                "add interactor.* and an [interactor] table",
            );
        }
        if let Some(interactor) = &table.interactor
            && !interactive
        {
            return self.fail(
                interactor,
                "only an interactive problem has an interactor",
                "set `kind = \"interactive\"`",
            );
        }
        if let (Some(checker), Some(interactor)) = (&table.checker, &problem.interactor)
            && interactor.protocol != Protocol::Testlib
        {
            return self.fail(checker, "this checker would never run", "an ICPC interactor gives the verdict itself");
        }
        if let Some(compare) = &table.compare
            && last_word.is_some()
        {
            return self.fail(compare, "[compare] has no effect here", "a checker or interactor decides; remove one");
        }
        if let Some(files) = &table.files
            && problem.kind != Kind::Batch
        {
            return self.fail(files, "only a batch problem can use named files", "remove this table");
        }
        match &table.passes {
            Some(passes) if !(1..=MAX_PASSES).contains(&problem.passes) => {
                self.fail(passes, "`passes` is out of range", &format!("it is between 1 and {MAX_PASSES}"))
            }
            Some(passes) if problem.passes > 1 && problem.kind == Kind::OutputOnly => {
                self.fail(passes, "an output-only problem has no passes", "remove this")
            }
            Some(passes) if problem.passes > 1 && last_word.is_none_or(|last| last.protocol != Protocol::Icpc) => self
                .fail(
                    passes,
                    "nothing can ask for another pass",
                    "that takes a checker or interactor with `protocol = \"icpc\"`",
                ),
            _ => Ok(()),
        }
    }

    pub(super) fn checker(&self, role: &str, table: Option<&Spanned<CheckerTable>>) -> Result<Option<Checker>, Error> {
        match (self.programs.single(role)?, table) {
            (None, None) => Ok(None),
            (Some(program), Some(table)) => {
                let CheckerTable { protocol, args } = table.get_ref();
                Ok(Some(Checker { args: args.clone(), ..Checker::new(program, *protocol) }))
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

    pub(super) fn comparison(&self) -> Result<Comparison, Error> {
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

    pub(super) fn named_files(&self) -> Result<NamedFiles, Error> {
        let Some(table) = self.table.files.as_ref().map(Spanned::get_ref) else { return Ok(NamedFiles::default()) };
        let name = |name: &Option<Spanned<String>>| match name {
            Some(name) if !is_plain(&name.get_ref().replace('.', "")) || table.input == table.output => {
                self.fail(name, "bad file name", "use letters, digits, `.`, `-` and `_`, and two different names")
            }
            _ => Ok(name.clone().map(Spanned::into_inner)),
        };
        Ok(NamedFiles { input: name(&table.input)?, output: name(&table.output)? })
    }
}
