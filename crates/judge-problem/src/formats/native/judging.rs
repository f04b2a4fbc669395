//! The keys of problem.toml that say how a submission is run and checked.

use toml::Spanned;

use super::listed::is_plain;
use super::loader::Loader;
use super::schema::{CheckerTable, FILE};
use crate::compare_mode::{Mode, combine, fault_in_pattern, takes_tolerance};
use crate::{Checker, Comparison, Error, Focus, Kind, NamedFiles, Problem, Protocol, Tolerance};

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
        self.check_harness(problem)?;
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

    /// Calls and unit tests bring their own way to start a submission, and to check it.
    fn check_harness(&self, problem: &Problem) -> Result<(), Error> {
        let table = self.table;
        if let Some(setup) = &table.setup
            && !problem.has_calls()
        {
            return self.fail(setup, "only calls have a `setup`", "set `kind = \"calls\"`");
        }
        let Some(kind) = &table.kind else { return Ok(()) };
        if !problem.has_calls() && !problem.has_unit_tests() {
            return Ok(());
        }
        let how = problem.comparison;
        let compares_text = how.exact_space || how.ignore_prompts || how.focus != Focus::Everything;
        match (&table.checker, &table.build, &table.compare) {
            (Some(checker), ..) => self.fail(checker, "this checker would never run", "remove it, or `kind`"),
            (_, Some(build), _) => self.fail(build, "this kind of problem is not built with make", "remove this"),
            (.., Some(compare)) if problem.has_unit_tests() => {
                self.fail(compare, "[compare] has no effect here", "the unit tests decide")
            }
            (.., Some(compare)) if compares_text => self.fail(
                compare,
                "a call's value is not compared as text",
                "give only a tolerance, or `case-insensitive`",
            ),
            _ if !problem.drivers.is_empty() => self.fail(kind, "drivers/ would never run", "remove it, or this"),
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
        let tolerance = match given {
            Some(_) if takes_tolerance(&table.mode) => {
                Some(Tolerance { absolute: bound(&table.absolute)?, relative: bound(&table.relative)? })
            }
            Some(value) => return self.fail(value, "a tolerance has no effect in this mode", "set `mode = \"float\"`"),
            None if table.mode.contains(&Mode::Float) => {
                return self.fail(spanned, "no tolerance is given", "add `absolute`, `relative` or both");
            }
            None => None,
        };
        let modes = if table.mode.is_empty() && table.pattern.is_some() { &[Mode::Pattern] } else { &table.mode[..] };
        match (&table.pattern, modes.contains(&Mode::Pattern)) {
            (None, true) => return self.fail(spanned, "no pattern is given", "add `pattern = '…'`"),
            (Some(pattern), false) => {
                return self.fail(pattern, "a pattern has no effect in this mode", "set `mode = \"pattern\"`");
            }
            (Some(pattern), true) => {
                fault_in_pattern(pattern.get_ref()).map_or(Ok(()), |why| self.fail(pattern, "bad pattern", &why))?;
            }
            (None, false) => {}
        }
        let mend = "`exact` stands alone, and `pattern` goes with neither `numbers` nor `ignore-prompts`";
        combine(modes, tolerance).map_or_else(|| self.fail(spanned, "these modes contradict each other", mend), Ok)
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
