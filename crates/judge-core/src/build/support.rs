//! What a build needs and no user wrote: the compiler's own limits, the kit, and other files that are built once.

use std::sync::Arc;

use bytesize::ByteSize;
use judge_exec::{Action, Digest, File, Process, Purpose, Toolchain};

use crate::cache;
use crate::process::{TOOL_TIME, as_tool};
use crate::{Context, Event, JudgeError, Language};

pub(super) const BUILD_MEMORY: ByteSize = ByteSize::gib(1);
const BUILD_OUTPUT: ByteSize = ByteSize::mib(8);
pub(super) const BUILD_SCRATCH: ByteSize = ByteSize::mib(128);
/// Where a build finds the files that only speed it up.
pub(super) const AID_FOLDER: &str = ".pch";

/// A compiler's process, with no files yet.
pub(super) fn compiler(cx: &Context, toolchain: &Arc<Toolchain>, language: &Language, argv: Vec<String>) -> Process {
    let mut process = as_tool(Process::new(argv));
    process.env = language.settings.build_env.clone().unwrap_or_default();
    process.toolchain = Some(toolchain.clone());
    process.limits.cpu =
        cx.limits().scaled(cx.workspace().build_time + language.settings.extra_build_time.unwrap_or_default());
    process.limits.memory = BUILD_MEMORY;
    process.limits.output = BUILD_OUTPUT;
    process.limits.scratch = BUILD_SCRATCH;
    process
}

pub(super) async fn link_kit(cx: &Context, language: &Language, process: &mut Process) -> Result<(), JudgeError> {
    let (Some(kit), Some(toolchain)) = (&language.settings.kit, &process.toolchain) else { return Ok(()) };
    let action = support_action(cx, language, toolchain, &kit.build, judge_kit::SOURCES.iter().copied(), &kit.keep)?;
    process.inputs.extend_from_slice(&support_files(cx, language, "the kit", &action).await?);
    process.argv.extend_from_slice(&kit.flags);
    Ok(())
}

pub(super) fn support_action<'a>(
    cx: &Context,
    language: &Language,
    toolchain: &Arc<Toolchain>,
    command: &[String],
    sources: impl Iterator<Item = (&'a str, &'a str)>,
    keep: &[String],
) -> Result<Action, JudgeError> {
    let mut process = compiler(cx, toolchain, language, command.to_vec());
    for (name, text) in sources {
        process.inputs.push(File::new(name, cx.store().put(text.as_bytes())?));
    }
    process.collect = keep.to_vec();
    process.limits.cpu = cx.limits().scaled(4 * TOOL_TIME);
    process.limits.scratch = ByteSize::mib(512);
    Ok(cache::action(&cx.for_shared_work(), Purpose::Build, process))
}

pub(super) async fn support_files(
    cx: &Context,
    language: &Language,
    what: &str,
    action: &Action,
) -> Result<Arc<[File]>, JudgeError> {
    let build = async {
        cx.emit(Event::Doing(format!("preparing {what} for {}", language.name)));
        let outcome = cache::run_to_success(cx, action).await?.map_err(|failure| JudgeError::BrokenToolchain {
            language: language.name.clone(),
            why: format!("building {what} {failure}"),
        })?;
        Ok(outcome.main.files.into())
    };
    cx.support_files.get(Digest::of_value(action), build).await
}
