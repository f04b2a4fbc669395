//! Holds a submission's code against the problem's rules.

use judge_problem::{CodeRule, Construct, Problem, Score, Verdict};
use judge_source::{Import, LoopKind, Usage};

use crate::text::decode;
use crate::{BrokenRule, Evaluation, Language, Observation, ObservationTopic, Submission, printable};

/// One of the submission's files, read.
struct Code {
    name: String,
    text: String,
    usage: Usage,
    imports: Vec<Import>,
}

/// Takes off the points of each rule that is surely broken. Where that is not sure, the teacher is told instead.
pub(super) fn apply(problem: &Problem, language: &Language, submission: &Submission, evaluation: &mut Evaluation) {
    let mut files = Vec::new();
    let mut is_all_read = true;
    for file in submission.code().filter(|file| language.is_source(&file.name) || language.is_header(&file.name)) {
        let text = decode(&file.bytes);
        let parsed = language.syntax.parse(&text);
        is_all_read &= parsed.is_sound();
        let (usage, imports) = (parsed.usage().unwrap_or_default(), language.syntax.outline(&text).imports);
        files.push(Code { name: printable(&file.name), text, usage, imports });
    }
    is_all_read &= !files.is_empty();

    let mut doubt =
        |text: String| evaluation.observations.push(Observation { topic: ObservationTopic::Rule, text, flag: None });
    if !is_all_read {
        doubt("not all of its code could be parsed, so check the rules by eye".into());
    }
    for rule in &problem.rules {
        let forbidden = rule.forbid.iter().find_map(|construct| Some((construct, find(construct, &files, true)?)));
        let missing = rule.require.iter().find(|construct| is_all_read && !may_have(construct, &files));
        let found = match (forbidden, missing) {
            (Some((construct, place)), _) => format!("{place} has {construct}"),
            (None, Some(construct)) => format!("the code lacks {construct}"),
            (None, None) => {
                let is_about_recursion =
                    rule.forbid.iter().chain(&rule.require).any(|one| *one == Construct::Recursion);
                if is_about_recursion
                    && find(&Construct::Recursion, &files, true).is_none()
                    && may_have(&Construct::Recursion, &files)
                {
                    doubt("a function calls another of its own name; check by eye whether that is recursion".into());
                }
                continue;
            }
        };
        evaluation.broken_rules.push(broken(rule, found, &evaluation.max_score));
    }

    let cost: Score = evaluation.broken_rules.iter().map(|rule| &rule.points).sum();
    let Some(score) = &mut evaluation.score else { return };
    *score = (&*score - &cost).max(Score::zero().min(score.clone()));
    if !cost.is_zero() && evaluation.verdict.passed() {
        evaluation.verdict = if score.is_zero() { Verdict::WrongAnswer } else { Verdict::Partial };
    }
}

fn broken(rule: &CodeRule, found: String, max_score: &Score) -> BrokenRule {
    let message = if rule.message.is_empty() { found } else { format!("{found}: {}", rule.message) };
    BrokenRule { message: printable(message), points: rule.points.clone().unwrap_or_else(|| max_score.clone()) }
}

fn may_have(construct: &Construct, files: &[Code]) -> bool {
    match construct {
        Construct::Recursion => files.iter().any(|file| file.usage.may_recurse()),
        _ => find(construct, files, false).is_some(),
    }
}

/// The first place where the code surely has it. A student's own `sort` is not the one that `is_forbidden`.
fn find(construct: &Construct, files: &[Code], is_forbidden: bool) -> Option<String> {
    let functions = || files.iter().flat_map(|file| &file.usage.functions);
    files.iter().find_map(|file| {
        let usage = &file.usage;
        let first_loop = |wanted: Option<LoopKind>| {
            usage.loops.iter().find(|(kind, _)| wanted.is_none_or(|wanted| wanted == *kind)).map(|&(_, at)| at)
        };
        let at = match construct {
            Construct::Loops => first_loop(None),
            Construct::For => first_loop(Some(LoopKind::For)),
            Construct::While => first_loop(Some(LoopKind::While)),
            Construct::Recursion => usage.recursion(),
            Construct::Globals => usage.globals.first().copied(),
            Construct::Goto => usage.gotos.first().copied(),
            Construct::Call(name) => {
                let mut calls =
                    usage.calls.iter().filter(|call| call.is_of(name) || is_imported_as(name, &call.path, file));
                calls.find(|call| !is_forbidden || !functions().any(|own| call.reaches(own))).map(|call| call.at)
            }
            Construct::Import(name) => {
                file.imports.iter().find(|import| is_import_of(name, import)).map(|import| import.range.start)
            }
            Construct::Function(name) => {
                usage.functions.iter().find(|own| own.name == *name).map(|own| own.range.start)
            }
            _ => None,
        }?;
        let line = file.text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
        Some(format!("line {line} of {}", file.name))
    })
}

/// `sqrt(2)` is a call of `math.sqrt` after `from math import sqrt`, and `sort(…)` is `std::sort` in any C++ file.
fn is_imported_as(name: &str, called: &str, file: &Code) -> bool {
    let name = name.replace("::", ".");
    let is_from = |module: &str| module == "std" || file.imports.iter().any(|import| is_import_of(module, import));
    name.rsplit_once('.').is_some_and(|(module, function)| function == called && is_from(module))
}

/// `numpy` covers `numpy.linalg` and `numpy/x`, and `string` covers `string.h`.
fn is_import_of(name: &str, import: &Import) -> bool {
    let imported = import.name.trim_start_matches("node:");
    imported.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/', ':']))
}
