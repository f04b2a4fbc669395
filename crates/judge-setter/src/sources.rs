//! What can be told from a program's text.

use judge_core::text::decode;
use judge_problem::Program;
use judge_source::Parsed;

/// The code of a program's own files, with no comments or literals, and without the library that may lie among them.
pub(super) fn code_of(program: &Program) -> String {
    let own = program.files.iter().filter(|file| !file.name.ends_with("testlib.h"));
    own.filter_map(|file| Some(Parsed::new(&file.name, &decode(&std::fs::read(&file.path).ok()?)).code_only()))
        .collect()
}

/// A testlib generator takes its seed from its arguments.
pub(super) fn is_seeded_by_arguments(generator: &Program) -> bool {
    code_of(generator).contains("registerGen")
}
