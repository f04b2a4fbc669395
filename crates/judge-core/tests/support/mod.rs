//! A runtime on the fake executor, and a toy language that it pretends to build and run.
//!
//! A toy program is lines of commands. Any other line is a comment.
//!
//! | Command | Meaning |
//! |---|---|
//! | `echo` | Prints its input |
//! | `print TEXT`, `stderr TEXT`, `write FILE TEXT` | `\n` in the text is a line break, and `\r` a carriage return |
//! | `exit CODE`, `hang` | How it ends |
//! | `take MS` | Its CPU time |
//! | `on WORD: COMMAND` | Only if the input is that word |
//! | `syntax error`, `missing library` | It does not compile |
#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytesize::ByteSize;
use judge_core::{
    Context, Evaluation, Event, Job, Options, PreparedProblem, Runtime, Settings, SourceFile, Submission,
};
use judge_exec::fake::{FakeExecutor, Reply};
use judge_exec::{Action, Process, Purpose, Store};
use judge_problem::{Problem, Workspace};
use tempfile::TempDir;

const JUDGE_TOML: &str = "
[languages.toy]
extensions = ['toy']
build = ['toyc', '{sources}']
keep = ['program']
run = ['./program']
probe = 'print ok'
";

pub(crate) struct Lab {
    pub(crate) cx: Context,
    pub(crate) executor: Arc<FakeExecutor>,
    pub(crate) machine: Arc<Machine>,
    pub(crate) warnings: Arc<Mutex<Vec<String>>>,
    folder: TempDir,
}

#[derive(Default)]
pub(crate) struct Machine {
    /// The first line of each program that was built or run, in order.
    pub(crate) log: Mutex<Vec<String>>,
    /// Every build fails.
    pub(crate) broken_compiler: AtomicBool,
    /// Every run crashes.
    pub(crate) broken_runtime: AtomicBool,
    /// Each action takes 10 ms, which is meant for a paused clock.
    pub(crate) takes_time: AtomicBool,
}

impl Lab {
    pub(crate) fn new(slots: usize) -> Self {
        Self::with_cache_limit(slots, ByteSize::gib(1))
    }

    pub(crate) fn with_cache_limit(slots: usize, limit: ByteSize) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("judge.toml"), JUDGE_TOML).unwrap();
        let store = Arc::new(Store::open(&folder.path().join("cache"), limit).unwrap());
        let machine = Arc::new(Machine::default());
        let script = {
            let machine = machine.clone();
            move |action: &Action, store: &Store| machine.reply(action, store)
        };
        let executor = Arc::new(FakeExecutor::new(store.clone(), slots, script));
        let mut settings = Settings::new(Workspace::find(folder.path()).unwrap());
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let heard = warnings.clone();
        settings.on_event = Arc::new(move |event| {
            if let Event::Warning(text) = event {
                heard.lock().unwrap().push(text)
            }
        });
        let cx = Context::for_command(Runtime::remote(&settings, store, executor.clone()).unwrap(), &settings);
        Self { cx, executor, machine, warnings, folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes the problem `p`. A group is its name, its other keys, and its tests, each of which is a word that is its
    /// name, its input and its answer.
    pub(crate) fn write_problem(&self, settings: &str, groups: &[(&str, &str, &str)]) -> &Self {
        let mut toml = format!("{settings}\n");
        for (group, keys, tests) in groups {
            let mut list = Vec::new();
            for test in tests.split(' ') {
                list.push(format!("{{ name = '{test}', input = '{test}' }}"));
                for end in ["in", "ans"] {
                    self.write(&format!("testdata/p/{group}/{test}.{end}"), format!("{test}\n"));
                }
            }
            toml += &format!("[[groups]]\nname = '{group}'\n{keys}\ntests = [{}]\n", list.join(", "));
        }
        self.write("problems/p/problem.toml", toml)
    }

    pub(crate) fn problem(&self) -> Problem {
        self.cx.workspace().problem("p").unwrap()
    }

    pub(crate) async fn prepare(&self) -> Arc<PreparedProblem> {
        judge_core::prepare(&self.cx, self.problem()).await.unwrap()
    }

    /// Judges a program on `p`, as that is now.
    pub(crate) async fn judge(&self, program: &str) -> Evaluation {
        start(&self.cx, &self.prepare().await, program).result().await.unwrap()
    }

    pub(crate) fn take_log(&self) -> Vec<String> {
        std::mem::take(&mut self.machine.log.lock().unwrap())
    }
}

pub(crate) fn submission(program: &str) -> Submission {
    Submission::new("a.toy", vec![SourceFile { name: "a.toy".into(), bytes: program.into() }])
}

pub(crate) fn start(cx: &Context, problem: &Arc<PreparedProblem>, program: &str) -> Job {
    Job::start(cx, problem.clone(), submission(program), Options::default())
}

/// Each test's verdict, with spaces between.
pub(crate) fn verdicts(evaluation: &Evaluation) -> String {
    evaluation.tests.iter().map(|test| test.verdict.code()).collect::<Vec<_>>().join(" ")
}

/// Such as `WA 30`, or `JE ?`.
pub(crate) fn summary(evaluation: &Evaluation) -> String {
    format!("{} {}", evaluation.verdict, evaluation.score.as_ref().map_or("?".into(), ToString::to_string))
}

impl Machine {
    fn reply(&self, action: &Action, store: &Store) -> Reply {
        let program = text_of(&action.main, store);
        self.log.lock().unwrap().push(program.lines().next().unwrap_or_default().into());
        let mut reply = match action.purpose {
            Purpose::Build if self.broken_compiler.load(Ordering::SeqCst) => Reply::exit(1).stderr("no licence"),
            Purpose::Build if program.contains("syntax error") => Reply::exit(1).stderr("line 1: syntax error"),
            Purpose::Build if program.contains("missing library") => Reply::exit(1).stderr("ld: cannot find -lm"),
            Purpose::Build => Reply::exit(0).file("program", &program),
            _ if self.broken_runtime.load(Ordering::SeqCst) => Reply::exit(127),
            _ => run(&action.main, store),
        };
        if let Some(interactor) = &action.interactor {
            reply = reply.interactor(run(&interactor.process, store));
        }
        if self.takes_time.load(Ordering::SeqCst) {
            reply.after(tokio::time::sleep(Duration::from_millis(10)))
        } else {
            reply
        }
    }
}

fn text_of(process: &Process, store: &Store) -> String {
    String::from_utf8(store.read(&process.inputs[0].blob).unwrap()).unwrap()
}

fn run(process: &Process, store: &Store) -> Reply {
    let input = String::from_utf8(store.read(&process.stdin).unwrap()).unwrap();
    let program = text_of(process, store);
    let condition = format!("on {}: ", input.trim());
    let commands = program.lines().map(|line| line.strip_prefix(&condition).unwrap_or(line));
    let commands: Vec<(&str, &str)> = commands.map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
    let code = commands.iter().rfind(|(command, _)| *command == "exit").map_or(0, |(_, code)| code.parse().unwrap());
    commands.into_iter().fold(Reply::exit(code), |reply, (command, text)| {
        let text = text.replace("\\n", "\n").replace("\\r", "\r");
        match (command, text.split_once(' ')) {
            ("echo", _) => reply.stdout(&input),
            ("print", _) => reply.stdout(text),
            ("stderr", _) => reply.stderr(text),
            ("write", Some((file, text))) => reply.file(file, text),
            ("take", _) => reply.cpu(Duration::from_millis(text.parse().unwrap())),
            ("hang", _) => reply.after(std::future::pending::<()>()),
            _ => reply,
        }
    })
}
