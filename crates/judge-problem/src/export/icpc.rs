//! Both versions of the ICPC format: metadata, statements, programs and solutions.

use std::collections::HashSet;

use super::programs::gives_shares;
use super::scores::Data;
use super::{Export, Kit, Statement, answers, latex, quoted};
use crate::units::show_time;
use crate::{Comparison, Error, Kind, NamedFiles, Problem, Protocol, Scoring, Solution, Test, Verdict};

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
    let metadata = metadata(export, &data, &statements);
    export.text("problem.yaml", metadata);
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
    solutions(export, &data);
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

fn language_code(id: &str) -> &str {
    if id == "python" { "python3" } else { id }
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

fn metadata(export: &mut Export, data: &Data, statements: &[Statement]) -> String {
    let (problem, limits) = (data.problem, data.problem.limits);
    let interactive = problem.kind == Kind::Interactive;
    let words =
        |words: &[(bool, &'static str)]| words.iter().filter(|(on, _)| *on).map(|(_, word)| *word).collect::<Vec<_>>();
    // The same problem always gets the same id, so that a second upload replaces the first.
    let id = blake3::hash(quoted((&problem.name, &problem.title, &problem.source)).as_bytes()).to_hex();
    let mut lines =
        vec![format!("uuid: {}-{}-8{}-8{}-{}", &id[..8], &id[8..12], &id[12..15], &id[15..18], &id[18..30])];
    lines.extend(problem.source.iter().map(|source| format!("source: {}", quoted(source))));
    let kind = if data.scoring { "scoring" } else { "pass-fail" };
    let seconds = limits.time.as_millis() as f64 / 1000.0;
    if data.legacy {
        lines.splice(..0, [format!("name: {}", quoted(&problem.title)), format!("type: {kind}")]);
        if problem.checker.is_some() || interactive {
            let validation = words(&[(true, "custom"), (interactive, "interactive"), (data.shares, "score")]);
            lines.push(format!("validation: {}", validation.join(" ")));
        }
        lines.extend((!data.flags.is_empty()).then(|| format!("validator_flags: {}", quoted(data.flags.join(" ")))));
        lines.extend(data.scoring.then(|| "grading:\n  show_test_data_groups: true".into()));
        lines.push("limits:".into());
        export.text(".timelimit", format!("{seconds}\n"));
        let time = show_time(limits.time);
        export.note(format!(
            "the format has no time limit: DOMjudge finds {time} in .timelimit, and Kattis derives its own"
        ));
    } else {
        let output_only = problem.kind == Kind::OutputOnly;
        let kinds = words(&[
            (true, kind),
            (interactive, "interactive"),
            (problem.passes > 1, "multi-pass"),
            (output_only, "submit-answer"),
        ]);
        let names = statements.iter().map(|one| {
            format!("\n  {}: {}", quoted(&one.language), quoted(one.title.as_ref().unwrap_or(&problem.title)))
        });
        let names = if statements.is_empty() { format!(" {}", quoted(&problem.title)) } else { names.collect() };
        lines.splice(
            ..0,
            ["problem_format_version: 2025-09".into(), format!("type: {}", quoted(kinds)), format!("name:{names}")],
        );
        if !problem.drivers.is_empty() {
            lines.push(format!(
                "languages: {}",
                quoted(problem.drivers.keys().map(|id| language_code(id)).collect::<Vec<_>>())
            ));
        }
        // A limit has to be a whole number of steps.
        lines.push(format!("limits:\n  time_limit: {seconds:?}\n  time_resolution: {seconds:?}"));
        lines.extend((problem.passes > 1).then(|| format!("  validation_passes: {}", problem.passes)));
    }
    for (key, size) in [("memory", limits.memory), ("output", limits.output)] {
        lines.push(format!("  {key}: {}", size.as_u64().div_ceil(1 << 20)));
    }
    export.note("the format has no allowances for languages; --time and --memory write other limits");
    lines.join("\n") + "\n"
}

fn solutions(export: &mut Export, data: &Data) {
    let mut stated = String::new();
    for solution in &data.problem.solutions {
        let (program, name) = (&solution.program, solution.program.name());
        let folder = match folder_for(solution, data) {
            Ok(folder) => folder,
            Err(why) => {
                export.note(format!("{name} is left out: {why}"));
                continue;
            }
        };
        let inside = if program.path.is_dir() { format!("/{name}") } else { String::new() };
        export.files_of(&format!("submissions/{folder}{inside}"), program);
        if data.legacy || folder == "accepted" {
            continue;
        }
        let mut codes: Vec<&str> = solution.expected.verdicts.iter().filter_map(|verdict| code(*verdict)).collect();
        codes.dedup();
        stated += &format!("{}:\n  use_for_time_limit: false\n", quoted(format!("{folder}/{name}")));
        if !codes.is_empty() {
            stated += &format!("  required: [{}]\n", codes.join(", "));
        }
        if let Some((lowest, highest)) = solution.expected.score.as_ref().filter(|_| data.scoring) {
            let score = if lowest == highest { lowest.to_string() } else { format!("[{lowest}, {highest}]") };
            stated += &format!("  score: {score}\n");
        }
    }
    if !stated.is_empty() {
        export.text("submissions/submissions.yaml", stated);
    }
}

fn is_answers(solution: &Solution, problem: &Problem) -> bool {
    let names = solution.program.files.iter().filter_map(|file| file.name.rsplit('/').next()).map(str::to_lowercase);
    let tests: Vec<String> = problem.tests().map(|test| format!("{}.", test.short_name().to_lowercase())).collect();
    names.into_iter().any(|name| tests.iter().any(|test| format!("{name}.").starts_with(test)))
}

fn code(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted | Verdict::Partial => Some("AC"),
        Verdict::WrongAnswer => Some("WA"),
        Verdict::TimeLimit => Some("TLE"),
        Verdict::RuntimeError | Verdict::MemoryLimit => Some("RTE"),
        _ => None,
    }
}

/// Our verdict is that of the first failure, and says nothing of later tests, as the folders of 2025-09 do.
fn folder_for(solution: &Solution, data: &Data) -> Result<&'static str, &'static str> {
    let expected = &solution.expected;
    let scores = expected.score.as_ref().map(|(lowest, highest)| (!lowest.is_zero(), !highest.is_zero()));
    match expected.verdicts[..] {
        _ if !solution.exported => Err("problem.toml says `export = false`"),
        _ if data.problem.kind == Kind::OutputOnly && !is_answers(solution, data.problem) => {
            Err("it is a program, and the format takes only answers")
        }
        _ if solution.time.is_some() || solution.memory.is_some() => Err("it has limits of its own"),
        [Verdict::Accepted] => Ok("accepted"),
        _ if expected.verdicts.iter().any(|verdict| code(*verdict).is_none()) => {
            Err("the format has no word for its verdict")
        }
        _ if !data.legacy => {
            Ok(if !expected.verdicts.is_empty() && expected.verdicts.iter().all(|verdict| !verdict.passed()) {
                "rejected"
            } else {
                "other"
            })
        }
        _ if data.scoring && scores.is_some_and(|(some, _)| some) => Ok("partially_accepted"),
        _ if data.scoring && scores != Some((false, false)) => {
            Err("its folder depends on whether it scores, which problem.toml does not say")
        }
        [Verdict::WrongAnswer] => Ok("wrong_answer"),
        [Verdict::TimeLimit] => Ok("time_limit_exceeded"),
        [Verdict::RuntimeError | Verdict::MemoryLimit] => Ok("run_time_error"),
        _ => Err("the format has no folder for its verdicts"),
    }
}
