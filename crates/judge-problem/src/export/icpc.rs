//! Both versions of the ICPC format: what goes into a package, and what is refused or lost.

use std::collections::HashSet;

use super::files::{Export, Kit};
use super::metadata::{self, language_code};
use super::programs::gives_shares;
use super::scores::Data;
use super::statements::Statement;
use super::{answers, latex, submissions};
use crate::{Comparison, Error, Kind, NamedFiles, Problem, Protocol, Scoring, Test};

pub(super) fn write(export: &mut Export, problem: &Problem, legacy: bool, kit: Kit) -> Result<(), Error> {
    let refusal = match problem.kind {
        _ if problem.files != NamedFiles::default() => Some("the ICPC format has no named input and output files"),
        _ if problem.interactor.as_ref().is_some_and(|interactor| interactor.protocol != Protocol::Icpc) => {
            Some("a testlib interactor can't be exported; give it the ICPC protocol")
        }
        Kind::OutputOnly if legacy => Some("the legacy format has no output-only problems; use --format icpc"),
        _ if legacy && problem.passes > 1 => Some("the legacy format has no multi-pass problems; use --format icpc"),
        _ => None,
    };
    if let Some(why) = refusal {
        return Err(Error::invalid(&problem.folder, why));
    }
    let judge = problem.interactor.as_ref().or(problem.checker.as_ref());
    let shares = judge.map(gives_shares).transpose()?.unwrap_or(false);
    let scored: Vec<_> = problem.groups.iter().filter(|group| !group.points.is_zero()).collect();
    if shares && scored.is_empty() {
        return Err(Error::invalid(&problem.folder, "its checker gives shares of points, so it can't be pass-fail"));
    }
    let scoring = shares || scored.len() > 1 || scored.iter().any(|group| group.scoring == Scoring::Sum);
    let flags = judge.map_or_else(|| flags(problem.comparison), |judge| judge.args.clone());
    let data = Data { problem, legacy, scoring, shares, flags };
    data.write(export)?;

    let home = if legacy { "problem_statement/" } else { "statement/" };
    let statements = export.statements(problem, home)?;
    for Statement { language, title, body } in &statements {
        let text = latex::statement(title.as_ref().unwrap_or(&problem.title), body);
        export.text(format!("{home}problem.{language}.tex"), text);
    }
    metadata::write(export, &data, &statements)?;
    for validator in &problem.validators {
        export.validator("input_validators/validator", &validator.program, kit)?;
    }
    if problem.validators.is_empty() {
        export.note("there is no validator, and the format requires one");
    }
    if let Some(judge) = judge {
        export.checker(
            if legacy { "output_validators/checker" } else { "output_validator" },
            judge,
            legacy && shares,
            kit,
        )?;
    }
    if !legacy {
        export.script_rust_builds();
    }
    // Only BAPCtools reads it, and that takes no scoring problem.
    if !legacy && !scoring && problem.kind == Kind::Batch {
        answers::write(export, problem)?;
    }
    for (language, driver) in &problem.drivers {
        export.files_of(&format!("include/{}", language_code(language)), driver);
        export.note("drivers are in include/, where a submission keeps its own file name; check that they can find it");
    }
    submissions::write(export, &data)?;
    let names: HashSet<&str> = problem.tests().map(Test::short_name).collect();
    if problem.kind == Kind::OutputOnly && names.len() < problem.tests().count() {
        export.note("some tests share a name, so their answers have to be moved into folders named as in data/");
    }
    if problem.passes > 1 {
        export.note(
            "BAPCtools lets a file outlive its pass, so a solution that keeps notes in one may be accepted there",
        );
    }
    if !problem.generators.is_empty() {
        export.note("generators are left out; their tests are there");
    }
    if !legacy && (problem.kind == Kind::Interactive || problem.passes > 1) {
        export.note("the samples have no .interaction files, which judges show in place of the input");
    }
    Ok(())
}

/// Those of the default output validator.
fn flags(how: Comparison) -> Vec<String> {
    let switches = [(!how.ignore_case, "case_sensitive"), (how.exact_space, "space_change_sensitive")];
    let mut flags: Vec<String> = switches.into_iter().filter(|(on, _)| *on).map(|(_, flag)| flag.into()).collect();
    for (kind, bound) in
        how.tolerance.iter().flat_map(|within| [("absolute", within.absolute), ("relative", within.relative)])
    {
        flags.extend([format!("float_{kind}_tolerance"), format!("{bound:e}")]);
    }
    flags
}
