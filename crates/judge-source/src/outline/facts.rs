use std::collections::HashSet;
use std::ops::Range;

/// What one source file declares and asks for.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub start: Start,
    pub imports: Vec<Import>,
    /// The name, and the place of the whole declaration. In Java and Go.
    pub package: Option<(String, Range<usize>)>,
    /// In Java.
    pub public_class: Option<String>,
    /// Java's classes with a `main`, as the JVM names them within their package: `Outer$Inner`.
    /// The name is empty for a `main` outside any class.
    pub main_classes: Vec<String>,
    /// The place of C#'s statements outside any class.
    pub top_level_statements: Option<Range<usize>>,
    /// The functions, variables and types that other files can use without an import, such as `Stack::push`.
    pub(crate) definitions: Vec<String>,
    /// Every name and keyword.
    pub(crate) words: HashSet<String>,
    /// What stands between the quotes of each string.
    pub(crate) strings: Vec<String>,
    pub(crate) tokens: usize,
}

/// Whether a program can start in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    #[default]
    No,
    /// Its `main` is under an `#ifdef`, or it is a script that only defines things.
    Maybe,
    Yes,
}

/// A file or a module that is asked for by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// As written, without quotes: `util/stack.h`, or `util.stack`.
    pub name: String,
    /// Where the name stands.
    pub range: Range<usize>,
    pub kind: ImportKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Path,
    /// `#include <name>`, which is seldom one of the program's own files.
    SystemPath,
    Module,
    /// The `a.b` of `from a import b`, which may be a module or only a name in one.
    Member,
}

impl Import {
    pub(crate) fn at(text: &str, range: Range<usize>, kind: ImportKind) -> Option<Self> {
        let name = text.get(range.clone())?;
        (!name.is_empty()).then(|| Self { name: name.to_owned(), range, kind })
    }
}
