use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use console::style;
use judge_core::exec::{executable, execute};
use judge_core::printable;
use judge_problem::Verdict;
use judge_problem::units::show_size;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::screen;
use crate::session::{self, Session};

/// Run one program, a generator too, on stdin, with no checking
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge exec ana.cpp < input.txt
  judge exec problems/bulls/generators/random.rs --seed 7 -- --guesses 5")]
pub(crate) struct Exec {
    /// A source file, or a folder of them
    source: PathBuf,
    /// Arguments for the program
    #[arg(last = true)]
    args: Vec<String>,
    /// The language, where the extension is not to decide
    #[arg(long, value_name = "ID")]
    language: Option<String>,
    /// The seed that a generator gets
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const MAX_INPUT: ByteSize = ByteSize::gib(1);

impl Exec {
    pub(crate) async fn run(&self, global: &Global) -> Result<Exit, Fault> {
        let session = Session::open(global, session::workspace()?)?;
        let program = executable(&session.cx, &self.source, self.language.clone())?;
        if io::stdin().is_terminal() && program.reads_stdin() {
            session.progress.finish();
            screen::log(style("Type the input, then Ctrl-D.").dim().for_stderr());
        }
        let input = if program.reads_stdin() { read_stdin().await? } else { Vec::new() };
        let execution = execute(&session.cx, &program, &self.args, &input, self.seed).await?;
        session.progress.finish();

        if global.json {
            screen::json_with_work(&execution, session.cx.work())?;
        } else {
            // Bytes stay bytes in a file or a pipe, and can't steer a terminal.
            let shown =
                |bytes: &[u8], terminal: bool| if terminal { printable(bytes).into_bytes() } else { bytes.to_vec() };
            screen::print(shown(&execution.stdout, io::stdout().is_terminal()))?;
            let _ = io::stderr().write_all(&shown(&execution.stderr, io::stderr().is_terminal()));
            let usage =
                style(format!("{} ms, {}", execution.time_ms, screen::memory(execution.memory_kib))).dim().for_stderr();
            let paint = |verdict| screen::colour(verdict).bold().for_stderr();
            execution.notes.iter().for_each(|note| screen::log(format_args!("note: {note}")));
            match execution.failure {
                None => screen::log(format_args!("{} · {usage}", paint(Verdict::Accepted).apply_to("OK"))),
                Some(verdict @ Verdict::CompileError) => {
                    screen::log(format_args!("{}\n{}", execution.message, paint(verdict).apply_to(verdict)))
                }
                Some(verdict) => {
                    screen::log(format_args!("{}: {} · {usage}", paint(verdict).apply_to(verdict), execution.message))
                }
            }
        }
        Ok(if execution.failure.is_none() { Exit::Passed } else { Exit::Failed })
    }
}

/// On a thread that nobody waits for, so that Ctrl-C works while someone is typing.
async fn read_stdin() -> Result<Vec<u8>, Fault> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(io::stdin().take(MAX_INPUT.as_u64() + 1).read_to_end(&mut bytes).map(|_| bytes))
    });
    match receiver.await.map_err(io::Error::other).flatten() {
        Ok(bytes) if bytes.len() as u64 > MAX_INPUT.as_u64() => {
            Err(Fault::usage(format!("the input is larger than {}", show_size(MAX_INPUT))))
        }
        read => read.map_err(|error| Fault::usage(format!("cannot read stdin: {error}"))),
    }
}
