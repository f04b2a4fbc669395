//! The linker gold, for the builds that only look for a fault.
//!
//! The usual linker takes longer to read the sanitizers' shared libraries than the compiler takes for a small program.
//! gold needs a third of that time. Not every system has it.

use judge_exec::Action;

use super::instrument::Instrument;
use crate::{Context, Language};

/// Where a compiler in a box looks for it.
const FOLDERS: &str = "/usr/local/bin:/usr/bin:/bin";

/// The `plain` build, linked by gold; `None` if points could depend on it, or this machine has no gold.
pub(super) fn with_gold(cx: &Context, language: &Language, instrument: Instrument, plain: &Action) -> Option<Action> {
    let is_known = language.is_c_family() && language.is_instrumented && language.takes_shortcuts();
    let names_a_linker = plain.main.argv.iter().any(|word| word.starts_with("-fuse-ld="));
    // A compiler from elsewhere brings a linker and libraries of its own, which the system's gold may not understand.
    let is_the_systems = !cx.is_remote() && plain.main.toolchain.as_ref().is_some_and(|its| its.expose.is_empty());
    let applies = is_known && is_the_systems && !names_a_linker && !instrument.decides_points();
    (applies && which::which_in("ld.gold", Some(FOLDERS), "/").is_ok()).then(|| {
        let mut action = plain.clone();
        action.main.argv.push("-fuse-ld=gold".into());
        action
    })
}
