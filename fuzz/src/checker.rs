//! What a checker replies, in either protocol.

use std::sync::Arc;

use judge_core::{Context, Job, Options, Runtime, Settings, SourceFile, Submission};
use judge_exec::fake::{FakeExecutor, Reply};
use judge_exec::{Action, Store};
use judge_problem::{Protocol, Scale, Score, Verdict};

use crate::folder::{Folder, parts};

const FEEDBACK: [&str; 5] = ["score.txt", "score_multiplier.txt", "judgemessage.txt", "teammessage.txt", "nextpass.in"];
const PROBLEM: &str = "problem_format_version: 2025-09\nname: P\ntype: scoring\nlimits: {time_limit: 1}\n";

/// The parts are a line with the protocol, the scale and the exit code; then stderr; then each file of `FEEDBACK`.
pub(crate) fn reply(input: &[u8]) -> bool {
    let parts = parts(input);
    let heading = String::from_utf8_lossy(&parts[0]).into_owned();
    let [protocol, scale, code] = heading.split_whitespace().collect::<Vec<_>>()[..] else { return false };
    let Ok(code) = code.parse::<u8>() else { return false };

    let folder = Folder::new();
    folder.write("p/problem.yaml", PROBLEM);
    for name in ["data/secret/1.in", "data/secret/1.ans", "output_validator/check.py"] {
        folder.write(&format!("p/{name}"), "1\n");
    }
    let mut problem = folder.problem("p").unwrap();
    let checker = problem.checker.as_mut().unwrap();
    checker.protocol = if protocol == "icpc" { Protocol::Icpc } else { Protocol::Testlib };
    checker.scale = match scale {
        "points" => Scale::Points,
        "percent" => Scale::Percent,
        _ => Scale::Usual,
    };

    let store = Arc::new(Store::temporary().unwrap());
    let fake = FakeExecutor::new(store.clone(), 1, move |action: &Action, _: &Store| {
        if !action.main.argv.iter().any(|word| word.ends_with("answer")) {
            return Reply::exit(0).file("program", "");
        }
        let files = FEEDBACK.iter().zip(parts.iter().skip(2)).filter(|(_, content)| !content.is_empty());
        let reply = Reply::exit(code.into()).stderr(parts.get(1).cloned().unwrap_or_default());
        files.fold(reply, |reply, (name, content)| reply.file(format!("feedback/{name}"), content))
    });
    let cx = Context::new(Runtime::remote(&Settings::new(folder.workspace()), store, Arc::new(fake)).unwrap());
    let submission = Submission::new("a.py", vec![SourceFile { name: "a.py".into(), bytes: b"print(1)\n".into() }]);
    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let job = async { Job::prepare_and_start(&cx, problem, submission, Options::default()).result().await };
    let evaluation = tokio.block_on(job).unwrap();

    assert_eq!(evaluation.score.is_none(), evaluation.verdict == Verdict::JudgeError, "only a JE has no score");
    let Some(score) = &evaluation.score else { return false };
    assert!((Score::zero()..=evaluation.max_score).contains(score), "the score {score} is out of range");
    true
}
