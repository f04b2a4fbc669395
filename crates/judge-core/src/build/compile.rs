//! One call of a compiler, and what its ending means.

use std::sync::Arc;

use judge_exec::{Action, Ending, File, Limit, Purpose, Ran, Tier};

use super::built::Built;
use super::csharp;
use super::layout::Layout;
use super::recipe::Recipe;
use super::shortcut::obtain_build;
use super::source::Source;
use super::support::{BUILD_MEMORY, BUILD_SCRATCH, compiler, link_kit};
use crate::cache::{self, Run};
use crate::language::Values;
use crate::process::{broken_limit, lay_over, why_it_failed};
use crate::text::{contains, first_lines};
use crate::{Context, Event, JudgeError, Language, Submission, printable};

/// Set for a language's test program. Without it, a submission with the very same text would wait for the probe, and
/// the probe for that submission's outcome.
pub(super) const PROBE_VARIABLE: &str = "JUDGE_PROBE";

pub struct Build {
    /// `None` if the source is at fault.
    pub program: Option<Built>,
    /// What the compiler said.
    pub message: String,
    pub(crate) notes: Vec<String>,
    /// Notes that are worth making only if the program fails.
    pub(crate) doubts: Vec<String>,
    /// The files, by the paths that they were sent under, without which it had to be built.
    pub(crate) left_out: Vec<String>,
    /// Set where the language was a choice, and not simply that of the files.
    pub(crate) language: Option<Arc<Language>>,
}

impl Build {
    /// A failure for which no compiler was asked.
    pub(crate) fn refused(message: String) -> Self {
        Self::new(None, message, Layout::default())
    }

    fn new(program: Option<Built>, message: String, layout: Layout) -> Self {
        Self { program, message, notes: layout.notes, doubts: layout.doubts, left_out: Vec::new(), language: None }
    }

    pub(crate) fn in_language(self, language: Arc<Language>) -> Self {
        Self { language: Some(language), ..self }
    }
}

/// The build and, if a compiler was asked, its run, which the caller has to settle.
pub(super) async fn compile(
    cx: &Context,
    language: &Arc<Language>,
    submission: &Submission,
    recipe: &Recipe,
) -> Result<(Build, Option<Run>), JudgeError> {
    let mut layout = match Layout::new(language, submission, &recipe.problem_code, recipe.max_source) {
        Ok(layout) => layout,
        Err(fault) => return Ok((Build::refused(fault.to_string()), None)),
    };
    let mut built = unbuilt(cx, language, &layout).await?;
    let command = language.build_command();
    if command.is_empty() {
        return Ok((Build::new(Some(built), String::new(), layout), None));
    }

    if let Some(extra) = &language.extra_source {
        layout.sources.push(format!("./{}", extra.name));
        lay_over(&mut built.files, &[File::new(&extra.name, cx.store().put(&extra.bytes)?)]);
    }
    let values = Values { sources: &layout.sources, main: &layout.main, memory: BUILD_MEMORY };
    let mut process = compiler(cx, &built.toolchain, language, values.command(command));
    process.limits.cpu = process.limits.cpu.max(cx.limits().scaled(recipe.limits.time.unwrap_or_default()));
    process.limits.memory = process.limits.memory.max(recipe.limits.memory.unwrap_or_default());
    process.inputs = std::mem::take(&mut built.files);
    process.collect = language.settings.keep.clone().unwrap_or_else(|| vec![".".into()]);
    if recipe.kit && layout.code.iter().any(|code| code.text.contains("judge_kit")) {
        link_kit(cx, language, &mut process).await?;
    }
    if recipe.is_probe {
        process.env.insert(PROBE_VARIABLE.into(), "1".into());
    }
    let mut action = cache::action(cx, Purpose::Build, process);
    action.reuse = recipe.reuse;
    if let Some(planner) = &recipe.planner {
        // A file that is no source could be a plug-in, which the compiler would run.
        let has_only_sources = layout.data.iter().all(|file| recipe.problem_code.shared.contains(file));
        let _ = planner.send(has_only_sources.then(|| (language.clone(), action)));
        return std::future::pending().await;
    }
    let on_start = || cx.emit(Event::Doing(format!("building {}", printable(&submission.name))));
    let run = obtain_build(cx, language, &layout, recipe, &mut action, on_start).await?;

    let store = cx.store();
    let said = [store.read_start(&run.main.stdout, 64 * 1024)?, store.read(&run.main.stderr)?].concat();
    let mut message = built.in_authors_terms(&first_lines(&said, 40));
    let failure = failure(cx, &action, &run.main, &said, &layout)?;
    built.files.clone_from(&run.main.files);
    // What a submission or its problem gives to be read at run time is there even if the build keeps only a program.
    let given = &recipe.problem_code;
    let own_data = submission.selection.as_ref().map_or(&[][..], |selection| &selection.data);
    for file in layout
        .data
        .iter()
        .filter(|file| own_data.contains(&file.name) || (given.keeps_names && given.shared.contains(file)))
    {
        lay_over(&mut built.files, &[File::new(&file.name, store.put(&file.bytes)?)]);
    }
    if let Some(failure) = &failure {
        message = format!("{failure}\n{message}").trim().into();
        if layout.set_main_aside {
            message +=
                "\nIts own `main` is not used: the problem's code starts, and calls the functions that were asked for.";
        }
        layout.doubts.extend(csharp::too_new(language, &layout.code, &message));
    }
    let command = &action.main.argv;
    tracing::debug!(source = submission.name, ?command, fresh = run.is_fresh(), ok = failure.is_none(), "built");
    Ok((Build::new(failure.is_none().then_some(built), message, layout), Some(run)))
}

/// The program as its sources. In a language with no compiler, that is ready to run.
async fn unbuilt(cx: &Context, language: &Arc<Language>, layout: &Layout) -> Result<Built, JudgeError> {
    let toolchain = cx.installed(language).await?.toolchain.clone();
    let mut files = Vec::new();
    let mut sources = Vec::new();
    for code in &layout.code {
        files.push(File::new(&code.name, cx.store().put(&code.bytes())?));
        sources.push(Source {
            name: code.name.clone(),
            given: printable(&code.given),
            lines: code.text.lines().count(),
            is_own: code.is_own,
        });
    }
    for file in &layout.data {
        files.push(File::new(&file.name, cx.store().put(&file.bytes)?));
    }
    let built = Built::new(language.clone(), toolchain, files.clone());
    Ok(Built { standalone: language.standalone, submitted: files, main: layout.main.clone(), sources, ..built })
}

/// What to say before the compiler's own words, which is nothing for a plain error; `None` if the build succeeded.
fn failure(
    cx: &Context,
    action: &Action,
    ran: &Ran,
    said: &[u8],
    layout: &Layout,
) -> Result<Option<String>, JudgeError> {
    // A compiler quotes its source, and a source must not be able to speak for the host.
    let says =
        |sign| !ran.succeeded() && contains(said, sign) && !layout.code.iter().any(|code| code.text.contains(sign));
    let out_of_space = says("No space left on device");
    if out_of_space && is_host_disk_full(cx) {
        return Err(JudgeError::writing(&std::env::temp_dir())(std::io::ErrorKind::StorageFull.into()));
    }
    // A compiler that runs out of room removes its files before the sandbox can count them.
    let too_large = out_of_space || says("File size limit exceeded") || says("File too large");
    Ok(match ran.report.ending {
        Ending::Exited(0) if ran.files.is_empty() => Some("the compiler made no program".into()),
        Ending::Exited(0) if layout.main.is_empty() => {
            Some("there is no class with a `public static void main(String[] args)`".into())
        }
        Ending::Exited(0) => None,
        Ending::Exited(_) if too_large => Some(format!("the compiler {}", broken_limit(Limit::Scratch, &action.main))),
        Ending::Exited(_) if !said.is_empty() => Some(String::new()),
        _ => Some(format!("the compiler {}", why_it_failed(ran, &action.main))),
    })
}

/// Whether a build had less room than it is allowed. The disk itself is asked, since a source can make its compiler say
/// anything. A worker's disk can't be asked from here: if that is full, the probe fails too.
fn is_host_disk_full(cx: &Context) -> bool {
    // In the `namespaces` tier a build writes to a tmpfs of its own, which is meant to fill up.
    let builds_on_this_disk = cx.tier() != Tier::Namespaces && !cx.is_remote();
    let disk = rustix::fs::statvfs(std::env::temp_dir());
    builds_on_this_disk && disk.is_ok_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < BUILD_SCRATCH.as_u64())
}
