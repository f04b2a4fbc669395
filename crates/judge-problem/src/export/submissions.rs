//! Writes `submissions/`: each solution in the folder of its verdict, and submissions.yaml.

use std::collections::BTreeMap;

use serde::Serialize;

use super::files::Export;
use super::scores::Data;
use crate::{Error, Kind, Problem, Score, Solution, Verdict};

/// One entry of submissions.yaml.
#[derive(Serialize)]
struct Expected {
    use_for_time_limit: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    required: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<ExpectedScore>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ExpectedScore {
    Exactly(Score),
    Between(Score, Score),
}

pub(super) fn write(export: &mut Export, data: &Data) -> Result<(), Error> {
    let mut stated = BTreeMap::new();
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
        let score = match solution.expected.score.clone() {
            Some((lowest, highest)) if data.scoring && lowest == highest => Some(ExpectedScore::Exactly(lowest)),
            Some((lowest, highest)) if data.scoring => Some(ExpectedScore::Between(lowest, highest)),
            _ => None,
        };
        stated.insert(format!("{folder}/{name}"), Expected { use_for_time_limit: false, required: codes, score });
    }
    if stated.is_empty() { Ok(()) } else { export.yaml("submissions/submissions.yaml", &stated) }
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
