//! The standard library, joined into one object ahead of need.
//!
//! A static link picks some 400 members out of `libc.a`, nearly the same ones each time, and that takes twice as long
//! as compiling a small program. C++'s streams add thousands of sections. Given all that as one object, the linker takes
//! a third of the time. The program has the same code, at other addresses.

use judge_exec::{Action, File};
use judge_source::Grammar;

use super::layout::Layout;
use super::support::{AID_FOLDER, support_action};
use crate::language::includes_streams;
use crate::{Context, JudgeError, Language, cache};

const SOURCE: &str = include_str!("../../harness/judge_libc.c");
/// Keeps the library's variables in the order that a plain link gives them. A program that writes past its own
/// variables runs into these.
const VARIABLES: &str = "SECTIONS {
  .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
  .data 0 : { *(.data .data.*) }
  .bss 0 : { *(.bss .bss.*) }
}
";
/// Merges the sections that C++ has for each function, since their number is what takes the linker so long.
const FUNCTIONS: &str = "FORCE_GROUP_ALLOCATION
SECTIONS {
  .text 0 : { *(.text .text._Z* .text.unlikely._Z*) }
  .rodata 0 : { *(.rodata .rodata._Z*) }
  .gcc_except_table 0 : { *(.gcc_except_table .gcc_except_table.*) }
}
";
const START: &str = "-w -r -nostdlib -static -T libc.ld -o libc.o -xc libc.c";
const C_PARTS: &str = "-Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group";
/// The symbol is the constructor of `std::ios_base::Init`, which `<iostream>` needs.
const CPP_PARTS: &str =
    "-DSTREAMS -u _ZNSt8ios_base4InitC1Ev -Wl,--start-group -lstdc++ -lm -lc -lgcc -lgcc_eh -Wl,--end-group";

/// The `plain` build, with that object; `None` if it links no static C library, or the object can't be made.
///
/// Addresses can bear on undefined behaviour. So the object is an input, which is in the cache's key, and the very
/// first build gets it too.
pub(super) async fn with_joined_libc(
    cx: &Context,
    language: &Language,
    layout: &Layout,
    plain: &Action,
) -> Result<Option<Action>, JudgeError> {
    let is_static = language.is_c_family() && language.build_command().iter().any(|word| word == "-static");
    // Workers that share a compiler may differ in their C library, and parts of two must not meet in one program.
    let applies = is_static && language.takes_shortcuts() && !cx.is_remote();
    let Some(toolchain) = plain.main.toolchain.as_ref().filter(|_| applies) else { return Ok(None) };
    // A program must get no part that a plain link would leave out, or it would take more memory.
    let has_streams =
        language.syntax.grammar() == Some(Grammar::Cpp) && layout.compiled().any(|code| includes_streams(&code.text));
    let (parts, script) =
        if has_streams { (CPP_PARTS, format!("{FUNCTIONS}{VARIABLES}")) } else { (C_PARTS, VARIABLES.into()) };
    let flags = START.split(' ').chain(parts.split(' ')).map(Into::into);
    let command: Vec<_> = plain.main.argv.iter().take(1).cloned().chain(flags).collect();
    let sources = [("libc.c", SOURCE), ("libc.ld", &script)].into_iter();
    // The cache is asked each time, since it notices when the system's libraries change.
    let joining = support_action(cx, language, toolchain, &command, sources, &["libc.o".into()])?;
    let made = cache::run(cx, &joining).await?.main;
    Ok(made.file("libc.o").filter(|_| made.succeeded()).map(|object| {
        let (mut action, name) = (plain.clone(), format!("{AID_FOLDER}/libc.o"));
        action.main.inputs.push(File::new(&name, object.clone()));
        // Nothing reads a static program's symbols or its build id, and writing them is a fifth of the link.
        action.main.argv.extend([name, "-s".into(), "-Wl,--build-id=none".into()]);
        action
    }))
}
