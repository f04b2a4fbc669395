//! The C library, joined into one object ahead of need.
//!
//! A static link picks some 400 members out of `libc.a`, nearly the same ones each time, and that takes twice as long
//! as compiling a small program. Given them as one object, the linker takes a third of the time, and the program
//! has the same code in another order.

use judge_exec::{Action, File};

use super::support::{AID_FOLDER, support_action, support_files};
use crate::{Context, JudgeError, Language};

const SOURCE: &str = include_str!("../../harness/judge_libc.c");
const FLAGS: &str = "-w -r -nostdlib -static -o libc.o -xc libc.c -Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group";

/// The `plain` build, with that object; `None` if it links no static C library, or the object can't be made.
///
/// The order of a program's parts can bear on undefined behaviour. So the object is an input, which is in the
/// cache's key, and the very first build gets it too.
pub(super) async fn with_joined_libc(
    cx: &Context,
    language: &Language,
    plain: &Action,
) -> Result<Option<Action>, JudgeError> {
    let is_static = language.is_c_family() && language.build_command().iter().any(|word| word == "-static");
    let Some(toolchain) = plain.main.toolchain.as_ref().filter(|_| is_static && language.takes_shortcuts()) else {
        return Ok(None);
    };
    let command: Vec<String> =
        plain.main.argv.iter().take(1).cloned().chain(FLAGS.split(' ').map(Into::into)).collect();
    let joining =
        support_action(cx, language, toolchain, &command, [("libc.c", SOURCE)].into_iter(), &["libc.o".into()])?;
    let made = support_files(cx, language, "the C library", &joining).await.unwrap_or_default();
    Ok(made.first().map(|object| {
        let (mut action, name) = (plain.clone(), format!("{AID_FOLDER}/libc.o"));
        action.main.inputs.push(File::new(&name, object.blob.clone()));
        // Nothing reads a static program's symbols or its build id, and writing them is a fifth of the link.
        action.main.argv.extend([name, "-s".into(), "-Wl,--build-id=none".into()]);
        action
    }))
}
