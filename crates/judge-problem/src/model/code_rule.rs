//! Rules on what a submission's code uses.

use std::fmt;

use crate::Score;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeRule {
    /// The code must use none of these.
    pub forbid: Vec<Construct>,
    /// The code must use each of these.
    pub require: Vec<Construct>,
    /// The teacher's words to a student who breaks it. It may be empty.
    pub message: String,
    /// What breaking it costs; `None` for all the points.
    pub points: Option<Score>,
}

/// Something that code can use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Construct {
    Loops,
    For,
    While,
    Recursion,
    Globals,
    Goto,
    Call(String),
    Import(String),
    /// The definition of a function.
    Function(String),
}

impl Construct {
    pub(crate) const FORMS: &str = "loops, for, while, recursion, globals, goto, call NAME, import NAME, function NAME";

    /// Reads `loops`, `call sorted`, `call:sorted` or `sorted()`, and the like.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (word, name) = text.split_once([' ', ':']).unwrap_or((text, ""));
        let name = name.trim_matches([' ', '<', '>', '"']).trim_end_matches("()");
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.:/+-$".contains(c));
        Some(match (word.to_lowercase().as_str(), name) {
            ("loop" | "loops", "") => Self::Loops,
            ("for", "" | "loop" | "loops") => Self::For,
            ("while", "" | "loop" | "loops") => Self::While,
            ("recursion", "") => Self::Recursion,
            ("global" | "globals", "" | "variables") => Self::Globals,
            ("goto", "") => Self::Goto,
            ("call" | "calls", name) if is_name(name) => Self::Call(name.into()),
            ("import" | "imports" | "include" | "#include", name) if is_name(name) => Self::Import(name.into()),
            ("function" | "def", name) if is_name(name) => Self::Function(name.into()),
            _ => Self::Call(text.strip_suffix("()").filter(|name| is_name(name))?.into()),
        })
    }
}

/// As the object of "uses".
impl fmt::Display for Construct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loops => f.write_str("a loop"),
            Self::For => f.write_str("a `for` loop"),
            Self::While => f.write_str("a `while` loop"),
            Self::Recursion => f.write_str("recursion"),
            Self::Globals => f.write_str("a global variable"),
            Self::Goto => f.write_str("a `goto`"),
            Self::Call(name) => write!(f, "a call of `{name}`"),
            Self::Import(name) => write!(f, "an import of `{name}`"),
            Self::Function(name) => write!(f, "a function `{name}`"),
        }
    }
}
