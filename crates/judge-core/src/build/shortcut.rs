//! The quickest way to a build's outcome. Only the plain build may fail a program, so no shortcut can change what a
//! student is told of an error.

use judge_exec::{Action, Reuse};

use super::layout::Layout;
use super::libc::with_joined_libc;
use super::precompiled::precompiled;
use super::recipe::Recipe;
use super::support::AID_FOLDER;
use crate::cache::{self, Run};
use crate::text::contains;
use crate::{Context, JudgeError, Language};

/// The outcome of the `plain` build, or of one that stands for it. `on_start` is called unless the cache has it.
pub(super) async fn obtain_build(
    cx: &Context,
    language: &Language,
    layout: &Layout,
    recipe: &Recipe,
    plain: &mut Action,
    on_start: impl FnOnce(),
) -> Result<Run, JudgeError> {
    if let Some(run) = cache::look_up_build(cx, plain) {
        return Ok(run);
    }
    // A file of the submission's must not be taken for one of ours.
    let may_be_aided = plain.reuse == Reuse::Always && !layout.names().any(|name| name.starts_with('.'));
    let Some(toolchain) = plain.main.toolchain.as_ref().filter(|_| may_be_aided) else {
        on_start();
        return cache::obtain(cx, plain).await;
    };
    let joined = with_joined_libc(cx, language, plain).await?;
    if let Some(run) = joined.as_ref().and_then(|joined| cache::look_up(cx, joined)) {
        return Ok(run);
    }

    on_start();
    let aids = precompiled(cx, language, toolchain, layout, recipe.instrument).await?;
    if !aids.is_empty() {
        let mut aided = joined.clone().unwrap_or_else(|| plain.clone());
        aided.main.aids = aids;
        let run = cache::obtain(cx, &aided).await?;
        if !run.main.succeeded() {
            drop(run);
            return cache::obtain(cx, plain).await;
        }
        if !speaks_of_aid(cx, &run)? {
            return Ok(run);
        }
    }
    if let Some(joined) = &joined {
        let run = cache::obtain(cx, joined).await?;
        if run.main.succeeded() && !speaks_of_aid(cx, &run)? {
            return Ok(run);
        }
    }
    cache::obtain(cx, plain).await
}

/// A warning inside a header says where that was included from.
fn speaks_of_aid(cx: &Context, run: &Run) -> Result<bool, JudgeError> {
    Ok(contains(&cx.store().read(&run.main.stderr)?, &format!("{AID_FOLDER}/")))
}
