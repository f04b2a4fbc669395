use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

use crate::args::usage;
use crate::reply::NOTES_FILE;
use crate::{Args, Reply, Tokens};

/// What a checker or interactor is given.
#[non_exhaustive]
pub struct Test {
    /// The test's input; in a later pass, what the pass before handed on.
    pub input: Tokens,
    pub answer: Tokens,
    /// What the solution prints.
    pub output: Tokens,
    /// The notes of [`Reply::next_pass`]; `None` in the first pass.
    pub notes: Option<String>,
    /// The problem's arguments for its checker.
    pub args: Args,
}

impl Test {
    /// Sends the solution a line. For interactors.
    pub fn say(&mut self, line: impl Display) {
        // A solution that has gone is found out by the next read, and blamed there.
        let _ = writeln!(io::stdout(), "{line}").and_then(|()| io::stdout().flush());
    }
}

/// Runs a checker by the ICPC protocol. Output that `check` leaves unread is a wrong answer.
pub fn checker(check: impl FnOnce(&mut Test) -> Result<Reply, Reply>) -> ! {
    interactor(|test| {
        let reply = check(test)?;
        if reply.is_favourable() {
            test.output.end()?;
        }
        Ok(reply)
    })
}

/// Runs an interactor by the ICPC protocol: [`Test::say`] writes to the solution, `output` reads from it.
pub fn interactor(talk: impl FnOnce(&mut Test) -> Result<Reply, Reply>) -> ! {
    let paths: Vec<String> = std::env::args().skip(1).take(3).collect();
    let (input, answer, feedback) = match &paths[..] {
        [input, answer, feedback] => (input, answer, Path::new(feedback)),
        _ => usage("usage: INPUT ANSWER FEEDBACK_FOLDER < OUTPUT"),
    };
    let open = |name, path: &str| match File::open(path) {
        Ok(file) => Tokens::of_problem(name, BufReader::new(file)),
        Err(error) => usage(format!("cannot open {path}: {error}")),
    };
    let mut test = Test {
        input: open("input", input),
        answer: open("answer", answer),
        output: Tokens::of_solution(io::stdin().lock()),
        notes: fs::read_to_string(feedback.join(NOTES_FILE)).ok(),
        args: Args::after(4),
    };
    let (Ok(reply) | Err(reply)) = talk(&mut test);
    match reply.deliver(feedback) {
        Ok(code) => std::process::exit(code),
        Err(error) => usage(format!("cannot write to {}: {error}", feedback.display())),
    }
}
