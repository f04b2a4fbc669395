//! A package's own grader: it reads a line of `VERDICT SCORE` for each part, and prints one.

use judge_problem::{Mark, Program, Verdict};

use crate::process::why_it_failed;
use crate::text::first_lines;
use crate::{Context, JudgeError, PreparedProblem, cache};

pub(crate) async fn ask_grader(
    cx: &Context,
    problem: &PreparedProblem,
    grader: &Program,
    args: &[String],
    marks: &[Mark],
) -> Result<Mark, JudgeError> {
    let store = cx.store();
    let input: String = marks.iter().map(|mark| format!("{} {}\n", code(mark.verdict), mark.score.to_f64())).collect();
    let mut action = problem.grader(grader)?.untimed(cx, args);
    action.main.stdin = store.put(input.as_bytes())?;
    let run = cache::obtain(cx, &action).await?;
    let said = first_lines(&store.read_start(&run.main.stdout, 4096)?, 5);
    let how = match parse_reply(&said, marks) {
        _ if !run.main.succeeded() => why_it_failed(&run.main, &action.main),
        Some(reply) => return run.settle(Ok(reply)),
        None => format!("printed `{said}`, not a verdict and a score"),
    };
    let why = format!("the grader {how}\n{}", first_lines(&store.read_start(&run.main.stderr, 4096)?, 10));
    run.settle(Err(JudgeError::BrokenProgram { path: grader.path.clone(), why: why.trim_end().into() }))
}

fn parse_reply(said: &str, marks: &[Mark]) -> Option<Mark> {
    let [verdict, score] = said.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // Of the verdicts that share a code, it means the one that it was given.
    let usual = [Verdict::Accepted, Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError];
    let verdict = marks.iter().map(|mark| mark.verdict).chain(usual).find(|known| code(*known) == verdict)?;
    Some(Mark { verdict, score: score.parse().ok()? })
}

/// Graders know four verdicts.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::TimeLimit => "TLE",
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        _ => "WA",
    }
}
