//! The quickest way to a build's outcome. Only the plain build may fail a program, so no shortcut can change what a
//! student is told of an error.

use judge_exec::{Action, Reuse};

use super::gold::with_gold;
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
    // A file of the submission's must not be taken for one of ours.
    let may_be_aided = plain.reuse == Reuse::Always && !layout.names().any(|name| name.starts_with('.'));
    // A quick link moves a program's parts, so whether it is used never depends on what the cache happens to hold:
    // it is, unless that build fails.
    let mut quick = None;
    if may_be_aided {
        let by_gold = || with_gold(cx, language, recipe.instrument, plain);
        quick = with_joined_libc(cx, language, layout, plain).await?.or_else(by_gold);
    }
    if let Some(run) = quick.as_ref().and_then(|quick| cache::look_up(cx, quick)) {
        if will_do(cx, &run)? {
            return Ok(run);
        }
        quick = None;
    }
    if let Some(run) = cache::look_up_build(cx, plain).filter(|run| quick.is_none() || !run.main.succeeded()) {
        return Ok(run);
    }

    on_start();
    let aids = match plain.main.toolchain.as_ref().filter(|_| may_be_aided && plain.reuse == Reuse::Always) {
        Some(toolchain) => precompiled(cx, language, toolchain, layout, recipe.instrument).await?,
        None => Vec::new(),
    };
    if !aids.is_empty() {
        let mut aided = quick.clone().unwrap_or_else(|| plain.clone());
        aided.main.aids = aids;
        let run = cache::obtain(cx, &aided).await?;
        if will_do(cx, &run)? {
            return Ok(run);
        }
        let failed = !run.main.succeeded();
        drop(run);
        // The source is most likely at fault, and then one more build is enough.
        if failed {
            let run = cache::obtain(cx, plain).await?;
            if quick.is_none() || !run.main.succeeded() {
                return Ok(run);
            }
            run.settle(Ok(()))?;
        }
    }
    if let Some(quick) = &quick {
        let run = cache::obtain(cx, quick).await?;
        if will_do(cx, &run)? {
            return Ok(run);
        }
        run.settle(Ok(()))?;
    }
    cache::obtain(cx, plain).await
}

/// Whether it succeeded without naming a file of ours, as a warning inside a precompiled header does.
fn will_do(cx: &Context, run: &Run) -> Result<bool, JudgeError> {
    Ok(run.main.succeeded() && !contains(&cx.store().read(&run.main.stderr)?, &format!("{AID_FOLDER}/")))
}
