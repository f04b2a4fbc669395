//! Files that spare a compiler work and leave the program the same, and when they are worth making.

use std::sync::Arc;
use std::time::Duration;

use judge_exec::{Action, Digest, File, Toolchain};
use judge_source::Grammar;

use super::code::Code;
use super::instrument::Instrument;
use super::layout::Layout;
use super::support::{AID_FOLDER, BUILD_MEMORY, support_action, support_files};
use crate::language::{StandardHeader, Values};
use crate::memo::locked;
use crate::{Context, JudgeError, Language};

/// The default of `after` in a language's `precompiled` table.
const BUILDS_BEFORE_PRECOMPILING: u32 = 2;
/// A header costs three builds to precompile. It is made once this many have gone without it, or are announced.
const BUILDS_BEFORE_HEADER: u32 = 5;

/// Empty if there are none that are safe for this program, or they are not worth making yet.
pub(super) async fn precompiled(
    cx: &Context,
    language: &Language,
    toolchain: &Arc<Toolchain>,
    layout: &Layout,
    instrument: Instrument,
) -> Result<Vec<File>, JudgeError> {
    match language.settings.precompiled() {
        Some(_) => from_table(cx, language, toolchain, layout).await,
        None => standard_header(cx, language, toolchain, layout, instrument).await,
    }
}

/// What the language's `precompiled` table describes.
async fn from_table(
    cx: &Context,
    language: &Language,
    toolchain: &Arc<Toolchain>,
    layout: &Layout,
) -> Result<Vec<File>, JudgeError> {
    let is_safe =
        language.precompiled_when.get().is_none_or(|when| layout.compiled().all(|code| when.is_match(&code.text)));
    let Some(table) = language.settings.precompiled().filter(|_| is_safe) else { return Ok(Vec::new()) };
    let sources = table.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let action = support_action(cx, language, toolchain, &table.build, sources, &table.keep)?;
    let after = table.after.unwrap_or(BUILDS_BEFORE_PRECOMPILING);
    made_if_worth_it(cx, language, &action, after, announced(cx, &language.id) / 2 > after).await
}

/// The header that a C++ program starts with. The build's own command precompiles it, so it fits any flags.
async fn standard_header(
    cx: &Context,
    language: &Language,
    toolchain: &Arc<Toolchain>,
    layout: &Layout,
    instrument: Instrument,
) -> Result<Vec<File>, JudgeError> {
    let looks_for_it = language.build_command().contains(&format!("-I{AID_FOLDER}"));
    if !language.takes_shortcuts() || language.syntax.grammar() != Some(Grammar::Cpp) || !looks_for_it {
        return Ok(Vec::new());
    }
    let header_of = |code: &Code| StandardHeader::of(&code.text, layout.code.iter().map(|code| code.text.as_str()));
    let Some(header) = layout.compiled().next().and_then(header_of) else { return Ok(Vec::new()) };
    // A source can include a file of any name, and only code has been read.
    let is_included = |name: &str| layout.code.iter().any(|code| code.text.contains(name));
    let includes_data = layout.data.iter().any(|file| is_included(judge_source::names::base_name(&file.name)));
    let header = if header == StandardHeader::Usual && includes_data { StandardHeader::Whole } else { header };
    if !layout.compiled().all(|code| header_of(code).is_some_and(|other| other.name() == header.name())) {
        return Ok(Vec::new());
    }

    let source = format!("{AID_FOLDER}/all.h");
    let arguments = ["-c".into(), "-xc++-header".into(), source.clone()];
    let command = Values { sources: &arguments, main: "", memory: BUILD_MEMORY }.command(language.build_command());
    let (text, keep) = (header.source(), language.settings.keep.clone().unwrap_or_default());
    let action = support_action(cx, language, toolchain, &command, [(&*source, &*text)].into_iter(), &keep)?;
    let many_to_come = !instrument.is_rare() && announced(cx, &format!("{header:?}")) >= BUILDS_BEFORE_HEADER;
    let made = made_if_worth_it(cx, language, &action, BUILDS_BEFORE_HEADER, many_to_come).await?;
    let Some(made) = made.first() else { return Ok(Vec::new()) };
    // The compiler wants a header of that name beside it, in case the source includes it again.
    let name = header.name();
    let again = cx.store().put(format!("#include_next <{name}>\n").as_bytes())?;
    Ok(vec![
        File::new(format!("{AID_FOLDER}/{name}.gch"), made.blob.clone()),
        File::new(format!("{AID_FOLDER}/{name}"), again),
    ])
}

fn announced(cx: &Context, kind: &str) -> u32 {
    locked(&cx.expected_builds).get(kind).copied().unwrap_or(0)
}

/// Empty until `after` builds have gone without, unless many are to come. It counts this build.
async fn made_if_worth_it(
    cx: &Context,
    language: &Language,
    action: &Action,
    after: u32,
    many_to_come: bool,
) -> Result<Vec<File>, JudgeError> {
    let key = Digest::of_value(&("builds without a precompiled header", action));
    let so_far: u32 = cx.store().recall(key).unwrap_or(0);
    if so_far < after {
        cx.store().remember(key, &if many_to_come { after } else { so_far + 1 })?;
        if !many_to_come {
            return Ok(Vec::new());
        }
    }
    let is_being_made = cx.support_files.is_pending(&Digest::of_value(action));
    tokio::select! {
        biased;
        // If they can't be made, builds are only slower.
        files = support_files(cx, language, "the standard library", action) => {
            Ok(files.map(|files| files.to_vec()).unwrap_or_default())
        }
        // While another build makes them, going without is better than leaving a core idle.
        () = until_a_core_idles(cx), if is_being_made => Ok(Vec::new()),
    }
}

/// It takes two looks, since a core is also free for a moment between two tests.
async fn until_a_core_idles(cx: &Context) {
    let mut looks = 0;
    while looks < 2 {
        tokio::time::sleep(Duration::from_millis(25)).await;
        looks = if cx.runner.has_room() { looks + 1 } else { 0 };
    }
}
