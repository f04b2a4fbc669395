//! From source files to a program that can be run.

mod code;
mod defines;
mod java;
mod layout;
mod probe;
mod script;
mod support;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Action, Ending, File, Limit, Policy, Process, Purpose, Ran, Reuse, Tier, Toolchain};
use judge_problem::units::{show_size, show_time};
use judge_problem::{Limits, Program};

pub(crate) use code::code_only;
pub(crate) use defines::defining;
use layout::Layout;
pub(crate) use layout::{MAX_SOURCE, ProblemCode, language_of};

use crate::language::Values;
use crate::submission::read_all;
use crate::text::{contains, first_lines};
use crate::{Engine, Event, JudgeError, Language, Submission, printable};

const BUILD_MEMORY: ByteSize = ByteSize::gib(1);
const BUILD_OUTPUT: ByteSize = ByteSize::mib(8);
const BUILD_SCRATCH: ByteSize = ByteSize::mib(128);
/// A build that fails with one of these may succeed once the host has changed, so it is not cached.
const HOST_SIGNS: [&str; 4] = ["No such file", "cannot find -l", "Permission denied", "Killed signal"];
const TOOL_TIME: Duration = Duration::from_secs(30);
const TOOL_MEMORY: ByteSize = ByteSize::gib(2);
/// The limit on the size of a problem's own sources, which may hold tables.
const MOST_TOOL_SOURCE: ByteSize = ByteSize::mib(16);

/// A program that is ready to run.
pub(crate) struct Built {
    pub(crate) language: Arc<Language>,
    pub(crate) toolchain: Arc<Toolchain>,
    /// Whether its runs are shown nothing of the toolchain.
    standalone: bool,
    files: Vec<File>,
    main: String,
    pub(crate) sources: Vec<Source>,
}

pub(crate) struct Source {
    /// In the box.
    pub(crate) name: String,
    /// What its author called it.
    pub(crate) given: String,
    pub(crate) lines: usize,
}

pub(crate) struct Build {
    /// `None` if the source is at fault.
    pub(crate) program: Option<Built>,
    /// What the compiler said.
    pub(crate) message: String,
    pub(crate) notes: Vec<String>,
    action: Option<Action>,
    /// Whether the compiler really ran, and not the cache.
    fresh: bool,
}

impl Build {
    /// A failure for which no compiler was asked.
    pub(crate) fn refused(message: String) -> Self {
        Self { program: None, message, notes: Vec::new(), action: None, fresh: false }
    }
}

/// How to build a submission, beyond its own files.
pub(crate) struct Recipe {
    pub(crate) company: ProblemCode,
    pub(crate) most_source: ByteSize,
    pub(crate) kit: bool,
    pub(crate) sanitize: bool,
    pub(crate) reuse: Reuse,
}

impl Recipe {
    pub(crate) fn student() -> Self {
        Self {
            company: ProblemCode::default(),
            most_source: MAX_SOURCE,
            kit: false,
            sanitize: false,
            reuse: Reuse::Always,
        }
    }

    pub(crate) fn tool(program: &Program) -> Result<Self, JudgeError> {
        let company = ProblemCode { shared: read_all(&program.shared)?, ..ProblemCode::default() };
        Ok(Self { company, most_source: MOST_TOOL_SOURCE, kit: true, sanitize: false, reuse: Reuse::Always })
    }
}

impl Engine {
    /// A build that fails is the source's fault only if the toolchain can build a program that is known to be good.
    pub(crate) async fn build(
        &self,
        language: &Arc<Language>,
        submission: &Submission,
        recipe: &Recipe,
    ) -> Result<Build, JudgeError> {
        let build = self.compile(language, submission, recipe).await?;
        if build.program.is_none() && build.action.is_some() {
            self.prove(language, None, build.fresh).await.inspect_err(|_| self.forget_build(&build))?;
        }
        Ok(build)
    }

    /// A generator, validator, checker or interactor.
    pub(crate) async fn tool(&self, program: &Program) -> Result<Arc<Built>, JudgeError> {
        let build = async {
            let broken = |why| JudgeError::BrokenProgram { path: program.path.clone(), why };
            if program.scripted {
                return self.scripted(program).await.map(Arc::new);
            }
            let submission = Submission::of(program)?;
            let language = language_of(self.languages(), &submission)?;
            let build = self.build(&language, &submission, &Recipe::tool(program)?).await?;
            build.program.map(Arc::new).ok_or_else(|| broken(format!("it does not compile\n{}", build.message)))
        };
        self.memos.tools.get(program.path.clone(), Box::pin(build)).await
    }

    async fn compile(
        &self,
        language: &Arc<Language>,
        submission: &Submission,
        recipe: &Recipe,
    ) -> Result<Build, JudgeError> {
        let layout = match Layout::new(language, submission, &recipe.company, recipe.most_source) {
            Ok(layout) => layout,
            Err(message) => return Ok(Build::refused(message)),
        };
        let toolchain = self.installed(language).await?.toolchain.clone();
        let texts = layout.code.iter().map(|code| (&code.name, code.text.as_bytes()));
        let given = texts.chain(layout.data.iter().map(|file| (&file.name, &file.bytes[..])));
        let given = given
            .map(|(name, bytes)| Ok(File::new(name, self.store().put(bytes)?)))
            .collect::<Result<Vec<_>, JudgeError>>()?;
        let source = |code: &layout::Code| Source {
            name: code.name.clone(),
            given: printable(&code.given),
            lines: code.text.lines().count(),
        };
        let sources = layout.code.iter().map(source).collect();
        let standalone = language.standalone && !recipe.sanitize;
        let mut built = Built {
            language: language.clone(),
            toolchain,
            standalone,
            files: given,
            main: layout.main.clone(),
            sources,
        };

        let command = if recipe.sanitize {
            language.settings.sanitize.as_deref().unwrap_or_default()
        } else {
            language.build_command()
        };
        if command.is_empty() {
            return Ok(Build {
                program: Some(built),
                message: String::new(),
                notes: layout.notes,
                action: None,
                fresh: false,
            });
        }
        let values = Values { sources: &layout.sources, main: &layout.main, memory: BUILD_MEMORY };
        let mut process = self.compiler(&built.toolchain, language, values.command(command));
        process.inputs = std::mem::take(&mut built.files);
        process.collect = language.settings.keep.clone().unwrap_or_else(|| vec![".".into()]);
        if recipe.kit && layout.code.iter().any(|code| code.text.contains("judge_kit")) {
            self.link_kit(language, &mut process).await?;
        }
        let mut action = Action::new(Purpose::Build, process);
        action.reuse = recipe.reuse;
        let cached = self.runner.cached(&action).map(|outcome| outcome.main);
        // What mends a failed build, such as a library that was installed since, may be in no key.
        if self.settings.rerun && cached.as_ref().is_some_and(|ran| !ran.succeeded()) {
            action.reuse = Reuse::Own;
        }
        let cached = cached.filter(|_| action.reuse == recipe.reuse);
        let fresh = cached.is_none();
        let ran = match cached {
            Some(ran) => ran,
            None => {
                self.emit(Event::Doing(format!("building {}", printable(&submission.name))));
                let aided = if recipe.sanitize { None } else { self.build_aided(language, &layout, &action).await? };
                match aided {
                    Some(ran) => ran,
                    None => self.run(&action).await?.main,
                }
            }
        };

        let said = [self.store().read_start(&ran.stdout, 64 * 1024)?, self.store().read(&ran.stderr)?].concat();
        let mut message = built.in_authors_terms(&first_lines(&said, 40));
        let failure = self.build_failure(&action, &ran, &said, &layout)?.or_else(|| {
            layout.main.is_empty().then(|| "there is no class with a `public static void main(String[] args)`".into())
        });
        built.files = ran.files;
        // What the problem gives to be read at run time is there even if the build keeps only a program.
        for file in layout.data.iter().filter(|file| recipe.company.keeps_names && recipe.company.shared.contains(file))
        {
            lay_over(&mut built.files, &[File::new(&file.name, self.store().put(&file.bytes)?)]);
        }
        if let Some(failure) = &failure {
            message = format!("{failure}\n{message}").trim().into();
        }
        Ok(Build {
            program: failure.is_none().then_some(built),
            message,
            notes: layout.notes,
            action: Some(action),
            fresh,
        })
    }

    /// What to say before the compiler's own words, which is nothing for a plain error; `None` if it succeeded.
    fn build_failure(
        &self,
        action: &Action,
        ran: &Ran,
        said: &[u8],
        layout: &Layout,
    ) -> Result<Option<String>, JudgeError> {
        // A compiler quotes its source, which must not be able to speak for the host.
        let says =
            |sign| !ran.succeeded() && contains(said, sign) && !layout.code.iter().any(|code| code.text.contains(sign));
        if HOST_SIGNS.into_iter().any(says) {
            self.runner.forget(action);
        }
        let out_of_space = says("No space left on device");
        if out_of_space && self.tier() != Tier::Namespaces {
            // Only a tmpfs of ours is meant to fill up.
            self.runner.forget(action);
            return Err(JudgeError::writing(&std::env::temp_dir())(std::io::ErrorKind::StorageFull.into()));
        }
        // A compiler that runs out of room removes its files before the sandbox can count them.
        let too_large = out_of_space || says("File size limit exceeded") || says("File too large");
        Ok(match ran.report.ending {
            Ending::Exited(0) if ran.files.is_empty() => Some("the compiler made no program".into()),
            Ending::Exited(0) => None,
            Ending::Exited(_) if too_large => {
                Some(format!("the compiler {}", broken_limit(Limit::Scratch, &action.main)))
            }
            Ending::Exited(_) if !said.is_empty() => Some(String::new()),
            _ => Some(format!("the compiler {}", why_it_failed(ran, &action.main))),
        })
    }

    fn compiler(&self, toolchain: &Arc<Toolchain>, language: &Language, argv: Vec<String>) -> Process {
        let mut process = as_tool(Process::new(argv));
        process.env = language.settings.build_env.clone().unwrap_or_default();
        process.toolchain = Some(toolchain.clone());
        let limits = &mut process.limits;
        limits.cpu = self.scaled(self.workspace().build_time);
        (limits.memory, limits.output, limits.scratch) = (BUILD_MEMORY, BUILD_OUTPUT, BUILD_SCRATCH);
        process
    }

    /// `limits`, with the language's allowances on top.
    pub(crate) fn allowed(&self, language: &Language, mut limits: Limits) -> Limits {
        if !limits.exact {
            limits.time += self.scaled(language.extra_time);
            limits.memory += language.extra_memory;
        }
        limits
    }

    /// A run of a submission under `limits`, which are without allowances.
    pub(crate) fn timed(&self, built: &Built, limits: Limits, args: &[String]) -> Action {
        let mut process = built.process(limits.memory, args);
        let allowed = self.allowed(&built.language, limits);
        process.limits.cpu = allowed.time + allowed.time / 4;
        process.limits.idle = allowed.time + Duration::from_secs(1);
        (process.limits.memory, process.limits.output) = (allowed.memory, allowed.output);
        if built.language.settings.processes == Some(true) {
            process.policy = Policy::Processes;
        }
        self.action(Purpose::Timed { limit: allowed.time }, process)
    }

    /// A run of one of the problem's own programs, whose limits are only backstops.
    pub(crate) fn untimed(&self, built: &Built, args: &[String]) -> Action {
        let mut process = as_tool(built.process(TOOL_MEMORY, args));
        process.limits.memory += built.language.extra_memory;
        process.limits.cpu = self.scaled(process.limits.cpu);
        self.action(Purpose::Tool, process)
    }
}

impl Built {
    fn process(&self, memory: ByteSize, args: &[String]) -> Process {
        let values = Values { sources: &[], main: &self.main, memory };
        let mut process = Process::new([values.command(self.language.run_command()), args.to_vec()].concat());
        process.env = values.env(self.language.settings.env.as_ref());
        process.inputs.clone_from(&self.files);
        let unseen = || Arc::new(Toolchain::new(self.toolchain.fingerprint, BTreeMap::new(), Vec::new()));
        process.toolchain = Some(if self.standalone { unseen() } else { self.toolchain.clone() });
        process
    }

    /// A message about the files in the box, with the names that their author knows them by.
    pub(crate) fn in_authors_terms(&self, message: &str) -> String {
        let names = self.sources.iter().flat_map(|source| {
            ["/box/./", "/box/", "./", ""].map(|folder| (format!("{folder}{}", source.name), &source.given))
        });
        let names: Vec<_> = names.collect();
        let (mut told, mut rest) = (String::new(), message);
        while let Some(next) = rest.chars().next() {
            let at_boundary = !told.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '/' | '_' | '.'));
            match names.iter().find(|(name, _)| at_boundary && rest.starts_with(name)) {
                Some((name, given)) => {
                    told.push_str(given);
                    rest = &rest[name.len()..];
                }
                None => {
                    told.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        told
    }
}

/// Adds `more` to `files`, in place of any with the same names.
pub(crate) fn lay_over(files: &mut Vec<File>, more: &[File]) {
    files.retain(|file| more.iter().all(|other| other.name != file.name));
    files.extend_from_slice(more);
}

/// Gives a process the limits and the policy of a compiler or a generator.
pub(crate) fn as_tool(mut process: Process) -> Process {
    process.policy = Policy::Processes;
    let limits = &mut process.limits;
    (limits.cpu, limits.idle, limits.tasks) = (TOOL_TIME, Duration::from_secs(3), 256);
    (limits.memory, limits.output, limits.scratch) = (TOOL_MEMORY, ByteSize::gib(1), ByteSize::gib(1));
    process
}

/// How a process ended, as the rest of a sentence that starts with its name.
pub(crate) fn why_it_failed(ran: &Ran, process: &Process) -> String {
    match ran.report.ending {
        Ending::Exited(code) => format!("exited with code {code}"),
        Ending::Signaled(signal) => format!("was killed by {}", signal_name(signal)),
        Ending::Exceeded(limit) => broken_limit(limit, process),
        _ => "was stopped".into(),
    }
}

fn broken_limit(limit: Limit, process: &Process) -> String {
    let limits = &process.limits;
    match limit {
        Limit::Cpu => format!("passed its time limit of {}", show_time(limits.cpu)),
        Limit::Idle => format!("was idle for longer than its limit of {}", show_time(limits.idle)),
        Limit::Memory => format!("passed its memory limit of {}", show_size(limits.memory)),
        Limit::Output => format!("printed more than its output limit of {}", show_size(limits.output)),
        Limit::Scratch => format!("wrote more to files than its limit of {}", show_size(limits.scratch)),
        Limit::Tasks => format!("started more than its limit of {} threads and processes", limits.tasks),
        _ => "broke a limit".into(),
    }
}

fn signal_name(signal: i32) -> String {
    let name = match signal {
        4 => "SIGILL (illegal instruction)",
        5 => "SIGTRAP (trap)",
        6 => "SIGABRT (abort, failed assertion or uncaught exception)",
        7 => "SIGBUS (bad memory access)",
        8 => "SIGFPE (division by zero)",
        9 => "SIGKILL",
        11 => "SIGSEGV (bad memory access)",
        13 => "SIGPIPE (broken pipe)",
        31 => "SIGSYS (forbidden system call)",
        _ => return format!("signal {signal}"),
    };
    name.into()
}
