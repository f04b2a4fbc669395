//! What can be told from a program's text.

use std::path::Path;

use judge_problem::Program;

use crate::build::code_only;
use crate::text::decode;
use crate::{Languages, SourceFile, Submission};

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
    matches!(crate::language::extension(name).as_str(), "py" | "py3" | "pypy")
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

impl Submission {
    /// Whether its files are one program's, and not a program each.
    pub fn is_one_program(&self, languages: &Languages) -> bool {
        matches!(roots(languages, &self.files)[..], [root] if !root.name.contains('/'))
    }
}

/// The sources in which a program could start, and which no other pulls in.
pub(super) fn roots<'a>(languages: &Languages, files: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let stem = |name: &str| Path::new(name).file_stem().map(ToOwned::to_owned);
    let (mut starts, mut included) = (Vec::new(), Vec::new());
    for file in files {
        let Some(language) = languages.for_file(&file.name) else { continue };
        let text = decode(&file.bytes);
        // `import a.b` and `#include "a/b.cpp"` both name `b`.
        let names = language.includes(&text).into_iter();
        included.extend(names.flat_map(|name| [stem(name), name.rsplit('.').next().and_then(stem)]));
        if language.has_entry_point(&text) && !file.name.ends_with("__init__.py") {
            starts.push(file);
        }
    }
    starts.retain(|file| !included.contains(&stem(&file.name)));
    starts
}
