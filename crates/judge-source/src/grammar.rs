//! The grammars, and a parse whose cost is bounded whatever the text.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// A larger file is mostly a table, and the plain lexer reads it much faster.
pub(crate) const MAX_PARSED_BYTES: usize = 256 << 10;
const MAX_NESTING: usize = 500;
/// The parser is handed the text in pieces of this size, so that its reading can be counted.
const PIECE_BYTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    C,
    Cpp,
    CSharp,
    Go,
    Java,
    JavaScript,
    Pascal,
    Python,
    Rust,
}

impl Grammar {
    /// By a file's extension in lower case, or by the id of a built-in language.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" | "hh" | "hxx" | "h++" | "tpp" | "ipp" | "tcc" | "inl" => {
                Self::Cpp
            }
            "csharp" | "cs" => Self::CSharp,
            "go" => Self::Go,
            "java" => Self::Java,
            "javascript" | "js" | "mjs" | "cjs" => Self::JavaScript,
            "pascal" | "pas" | "pp" | "lpr" | "dpr" => Self::Pascal,
            "python" | "py" | "py3" | "pyw" | "pypy" => Self::Python,
            "rust" | "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// A regular expression for an entry point, for code that does not parse. A script needs no entry point.
    pub(crate) fn entry_pattern(self) -> Option<&'static str> {
        Some(match self {
            Self::C | Self::Cpp => r"\bmain\s*\(",
            Self::CSharp => r"\bstatic\s[\w\s<>]*\bMain\s*\(",
            Self::Go => r"\bfunc\s+main\s*\(",
            Self::Java => r"\bvoid\s+main\s*\(",
            Self::Pascal => r"(?i)\A\s*(?:program|uses|const|type|var|label|procedure|function|begin)\b",
            Self::Rust => r"\bfn\s+main\s*\(",
            Self::JavaScript | Self::Python => return None,
        })
    }

    /// A regular expression for the names in an import, for code that does not parse.
    pub(crate) fn import_pattern(self) -> Option<&'static str> {
        Some(match self {
            Self::C | Self::Cpp => r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)"#,
            Self::JavaScript => r#"(?:require\s*\(|from|import)\s*["'](\.[^"'\n]+)"#,
            Self::Pascal => r"(?i)\buses\s+([\w\s,]+)",
            Self::Python => r"(?m)^[ \t]*(?:from[ \t]+\.*([\w.]+)|import[ \t]+([\w., ]+))",
            Self::Rust => r"\bmod\s+(\w+)\s*;",
            Self::Go => r#"(?m)^[ \t]*(?:import[ \t]*)?(?:\w+[ \t]+)?"([\w./-]+)"[ \t]*$"#,
            Self::CSharp | Self::Java => return None,
        })
    }

    fn language(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::CSharp => tree_sitter_c_sharp::LANGUAGE,
            Self::Go => tree_sitter_go::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::Pascal => tree_sitter_pascal::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
        }
        .into()
    }

    /// `None` if the text is too large, too deeply nested, or takes far more work than code of its size does.
    /// Work is counted in steps and not in time, so that the answer is the same on every machine.
    pub(crate) fn parse(self, text: &str) -> Option<Tree> {
        if text.len() > MAX_PARSED_BYTES || nesting(text) > MAX_NESTING {
            tracing::debug!(bytes = text.len(), "the source is too large or too deep to parse");
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&self.language()).expect("a test loads every grammar");

        // A comment that never closes is read to the end of the file, again from each place where one opens.
        let pieces_left = Cell::new(1000 + text.len() / 4);
        let mut read = |at: usize, _| {
            pieces_left.set(pieces_left.get().saturating_sub(1));
            let rest = text.as_bytes().get(at..).unwrap_or_default();
            if pieces_left.get() == 0 { &[] } else { &rest[..rest.len().min(PIECE_BYTES)] }
        };
        // The parser reports after every hundred steps. Recovering from an error makes a step far dearer.
        let mut reports_left = 1000 + text.len() / 10;
        let mut report = |state: &ParseState| {
            reports_left = reports_left.saturating_sub(if state.has_error() { 10 } else { 1 });
            if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)));
        if tree.is_none() || pieces_left.get() == 0 {
            tracing::debug!(grammar = ?self, bytes = text.len(), "gave up parsing");
            return None;
        }
        tree
    }
}

fn nesting(text: &str) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        match byte {
            b'(' | b'[' | b'{' => *depth += 1,
            b')' | b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Calls `visit` with each node and its ancestors, outermost first, in the order of the text. It says whether to go
/// on into the node's children. There is no recursion, since a long sum is a tree as deep as it is long.
pub(crate) fn walk<'t>(root: Node<'t>, mut visit: impl FnMut(Node<'t>, &[Node<'t>]) -> bool) {
    let mut cursor = root.walk();
    let mut ancestors = Vec::new();
    loop {
        let node = cursor.node();
        if visit(node, &ancestors) && cursor.goto_first_child() {
            ancestors.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            ancestors.pop();
        }
    }
}

pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// Empty for a node that is absent.
pub(crate) fn text_of<'a, 't>(text: &'a str, node: impl Into<Option<Node<'t>>>) -> &'a str {
    node.into().and_then(|node| text.get(node.byte_range())).unwrap_or_default()
}
