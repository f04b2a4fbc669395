//! What can be told from a program's text.

use judge_core::build::code_only;
use judge_core::extension;
use judge_core::text::decode;
use judge_problem::Program;

/// The file `name`, with its comments and literals blanked out. Every byte keeps its place.
pub(super) fn blanked(name: &str, text: &str) -> String {
    static PYTHON: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        let pattern = r#"#[^\n]*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
        regex::Regex::new(pattern).expect("a valid pattern")
    });
    if !is_python(name) {
        return code_only(text);
    }
    let blank = |found: &regex::Captures| -> String {
        found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    };
    PYTHON.replace_all(text, blank).into_owned()
}

pub(super) fn is_python(name: &str) -> bool {
    matches!(extension(name).as_str(), "py" | "py3" | "pypy")
}

/// The code of a program's own files, without the library that may lie among them.
pub(super) fn code_of(program: &Program) -> String {
    let own = program.files.iter().filter(|file| !file.name.ends_with("testlib.h"));
    own.filter_map(|file| Some(blanked(&file.name, &decode(&std::fs::read(&file.path).ok()?)))).collect()
}

/// A testlib generator takes its seed from its arguments.
pub(super) fn is_seeded_by_arguments(generator: &Program) -> bool {
    code_of(generator).contains("registerGen")
}
