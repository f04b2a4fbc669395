use std::borrow::Cow;
use std::cell::OnceCell;

use unicode_normalization::UnicodeNormalization;

use crate::encoding::with_unix_line_ends;
use crate::grammar::Grammar;
use crate::names::{extension, folder_of, restore_extension, split_copy, stem};
use crate::syntax::Syntax;

/// The first of `syntaxes` that the file is a source of, or else a header of.
pub fn syntax_of<'a>(syntaxes: &[&'a Syntax], path: &str) -> Option<&'a Syntax> {
    let as_source = syntaxes.iter().find(|syntax| syntax.is_source(path));
    as_source.or_else(|| syntaxes.iter().find(|syntax| syntax.is_header(path))).copied()
}

/// The path with its true extension, if it is a source or a header.
pub fn source_path(syntaxes: &[&Syntax], path: &str) -> Option<String> {
    let is_code = |name: &str| syntax_of(syntaxes, name).is_some();
    Some(restore_extension(path, is_code)).filter(|path| is_code(path))
}

/// A file that someone handed in.
pub struct File<'a> {
    /// With its true extension.
    pub path: String,
    /// `None` if it was not read.
    pub bytes: Option<&'a [u8]>,
    /// Grows with each upload, on a site that tells. Such a site also numbers a second file of the same name.
    pub upload: u64,
    /// `None` if it is not code.
    pub(super) syntax: Option<&'a Syntax>,
    pub(super) is_header: bool,
    text: OnceCell<Cow<'a, str>>,
}

impl<'a> File<'a> {
    /// Its name says which of `syntaxes` it is in, if any.
    pub fn new(path: &str, bytes: Option<&'a [u8]>, syntaxes: &[&'a Syntax]) -> Self {
        // macOS stores an accent apart from its letter, and the code that names the file does not.
        let path: String = path.nfc().collect();
        let path = source_path(syntaxes, &path).unwrap_or(path);
        let syntax = bytes.and(syntax_of(syntaxes, &path));
        let is_header = syntax.is_some_and(|syntax| !syntax.is_source(&path));
        Self { path, bytes, upload: 0, syntax, is_header, text: OnceCell::new() }
    }

    /// Code in a language that is known already.
    pub fn code(path: &str, text: &'a str, syntax: &'a Syntax, is_header: bool) -> Self {
        let bytes = Some(text.as_bytes());
        Self { path: path.to_owned(), bytes, upload: 0, syntax: Some(syntax), is_header, text: Cow::from(text).into() }
    }

    pub fn is_code(&self) -> bool {
        self.syntax.is_some()
    }

    pub(super) fn is_source(&self) -> bool {
        self.is_code() && !self.is_header
    }

    pub(super) fn is_script(&self) -> bool {
        self.syntax.is_some_and(Syntax::is_script)
    }

    pub(super) fn grammar(&self) -> Option<Grammar> {
        self.syntax?.grammar()
    }

    /// Whether `other` is a source or a header in this file's language.
    pub(super) fn is_kin(&self, other: &Self) -> bool {
        other.is_code()
            && self.syntax.is_some_and(|syntax| syntax.is_source(&other.path) || syntax.is_header(&other.path))
    }

    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| with_unix_line_ends(encoding_rs::UTF_8.decode(self.bytes.unwrap_or_default()).0))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// Without the mark of a copy.
    pub(super) fn plain_stem(&self) -> &str {
        split_copy(stem(&self.path)).0
    }

    pub(super) fn plain_path(&self) -> String {
        match self.plain_stem() {
            plain if plain == stem(&self.path) => self.path.clone(),
            plain => format!("{}{plain}.{}", self.folder(), extension(&self.path)),
        }
    }

    pub(super) fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    /// Higher for a later version of the same file.
    pub(super) fn recency(&self) -> (u64, u32) {
        (self.upload, split_copy(stem(&self.path)).1)
    }

    /// How many folders, from the top, it shares with `other`.
    pub(super) fn nearness(&self, other: &Self) -> usize {
        self.folder().split_inclusive('/').zip(other.folder().split_inclusive('/')).take_while(|(a, b)| a == b).count()
    }
}

/// Each folder that the path lies in, from the top, with its last slash: `a/` and `a/b/` for `a/b/c`.
pub(super) fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}

/// `b` for `a/b/`.
pub(super) fn folder_name(folder: &str) -> &str {
    crate::names::base_name(folder.trim_end_matches('/'))
}

/// Where a path that was written on any system leads from `folder`. `None` if that is above the top.
pub(super) fn joined(folder: &str, written: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
