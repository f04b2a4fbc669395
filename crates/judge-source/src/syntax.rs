//! How one language's files are recognised and read.

use std::sync::OnceLock;

use regex::Regex;

use crate::grammar::Grammar;
use crate::names::extension;
use crate::outline::{self, Import, ImportKind, Outline, Start, fallback};
use crate::parsed::{Parsed, blank};
use crate::token::{Section, TokenKind};

/// A regular expression that is compiled on first use, since most commands need none.
#[derive(Debug)]
pub struct Pattern {
    source: Option<String>,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub fn new(source: Option<&str>) -> Self {
        Self { source: source.map(str::to_owned), compiled: OnceLock::new() }
    }

    /// `None` if there is no pattern, or it is not valid.
    pub fn get(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| Regex::new(self.source.as_ref()?).ok()).as_ref()
    }
}

#[derive(Debug)]
pub struct Syntax {
    pub(crate) id: String,
    grammar: Option<Grammar>,
    extensions: Vec<String>,
    headers: Vec<String>,
    entry: Pattern,
    import: Pattern,
    /// A pattern that the user gave is used in place of the grammar, and not only where that fails.
    has_own_entry: bool,
    has_own_import: bool,
}

impl Syntax {
    /// The grammar is that of the id or else of an extension, so a second dialect of C is read as C.
    pub fn new(id: &str, extensions: &[impl AsRef<str>], headers: &[impl AsRef<str>]) -> Self {
        let tidy = |end: &str| end.trim_start_matches('.').to_lowercase();
        let extensions: Vec<String> = extensions.iter().map(|end| tidy(end.as_ref())).collect();
        let grammar = Grammar::named(id).or_else(|| extensions.iter().find_map(|end| Grammar::named(end)));
        Self {
            id: id.to_owned(),
            grammar,
            extensions,
            headers: headers.iter().map(|end| tidy(end.as_ref())).collect(),
            entry: Pattern::new(grammar.and_then(Grammar::entry_pattern)),
            import: Pattern::new(grammar.and_then(Grammar::import_pattern)),
            has_own_entry: false,
            has_own_import: false,
        }
    }

    /// With a user's regular expressions for an entry point, and for the name in an import.
    pub fn with_patterns(mut self, entry: Option<&str>, import: Option<&str>) -> Self {
        if entry.is_some() {
            self.entry = Pattern::new(entry);
            self.has_own_entry = true;
        }
        if import.is_some() {
            self.import = Pattern::new(import);
            self.has_own_import = true;
        }
        self
    }

    pub fn grammar(&self) -> Option<Grammar> {
        self.grammar
    }

    pub fn is_source(&self, path: &str) -> bool {
        self.extensions.contains(&extension(path))
    }

    pub fn is_header(&self, path: &str) -> bool {
        self.headers.contains(&extension(path))
    }

    /// Whether a program could start in any source.
    pub fn is_script(&self) -> bool {
        self.entry.source.is_none()
    }

    pub fn parse<'a>(&self, text: &'a str) -> Parsed<'a> {
        self.unparsed(text).parse()
    }

    /// For the plain lexer alone, which is quick.
    pub fn unparsed<'a>(&self, text: &'a str) -> Parsed<'a> {
        Parsed::unparsed(self.grammar, self.extensions.first().map_or("", String::as_str), text)
    }

    pub fn outline(&self, text: &str) -> Outline {
        self.outline_of(&self.parse(text))
    }

    /// Code with errors must still be found and built, so that its author hears what the compiler has to say.
    /// Patterns stand in for the grammar there.
    pub(crate) fn outline_of(&self, parsed: &Parsed) -> Outline {
        let tokens = parsed.tokens();
        let mut outline = outline::read(parsed, &tokens);
        let is_sound = parsed.is_sound();
        if self.has_own_entry || (!is_sound && (outline.start == Start::No || self.is_script())) {
            let code = blank(parsed.text, &tokens, &[TokenKind::Comment, TokenKind::Literal]);
            let starts = self.entry.get().is_none_or(|entry| entry.is_match(&code));
            outline.start = if starts { Start::Yes } else { Start::No };
        }
        if self.has_own_import {
            outline.imports = self.imports_by_pattern(parsed.text);
        } else if self.grammar.is_none() {
            let words = tokens.iter().filter(|token| token.section == Section::Import && token.kind == TokenKind::Word);
            outline.imports =
                words.filter_map(|word| Import::at(parsed.text, word.range.clone(), ImportKind::Module)).collect();
        } else if !is_sound {
            outline.imports.extend(self.imports_by_pattern(&blank(parsed.text, &tokens, &[TokenKind::Comment])));
            outline.imports.sort_by_key(|import| import.range.start);
            outline.imports.dedup_by_key(|import| import.range.start);
        }
        if !is_sound && self.grammar == Some(Grammar::Java) {
            fallback::java_names(parsed.text, &tokens, &mut outline);
        }
        outline
    }

    /// Without a parse, and so with any that stand in comments.
    pub(crate) fn imports_by_pattern(&self, text: &str) -> Vec<Import> {
        let kind = match self.grammar {
            Some(Grammar::C | Grammar::Cpp | Grammar::JavaScript | Grammar::Go) => ImportKind::Path,
            _ => ImportKind::Module,
        };
        self.import.get().map_or_else(Vec::new, |pattern| fallback::imports(pattern, text, kind))
    }
}
