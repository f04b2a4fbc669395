use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub section: Section,
    /// In bytes.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Python's docstrings too.
    Comment,
    /// A string or a character, with its quotes.
    Literal,
    Number,
    /// A name or a keyword.
    Word,
    /// Any sign that may stand between two values.
    Operator,
    /// A sign that is known not to, such as the `<` of `vector<int>`.
    Punctuation,
}

/// What the code around a token is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Code,
    /// An include, an import, a package line or a pragma.
    Import,
    /// An attribute, a module of unit tests, or Python's `__name__ == "__main__"`.
    Scaffolding,
}
