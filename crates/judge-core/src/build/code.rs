//! A file of code as its toolchain reads it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use judge_source::{Grammar, Syntax, TokenKind, encoding_named, python_coding, with_unix_line_ends};

pub(super) struct Code {
    pub(super) name: String,
    /// What its author called it.
    pub(super) given: String,
    /// With Unix line ends.
    pub(super) text: String,
    pub(super) role: Role,
    /// Whether it is the submission's, and not the problem's.
    pub(super) is_own: bool,
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Header,
    Library,
    /// A source in which the program may start.
    Candidate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Understood,
    /// Some bytes fit no encoding that was named, and are now U+FFFD.
    Damaged,
    /// It is not UTF-8, and its compiler takes bytes as they are. Each character of the text stands for one byte.
    Bytes,
}

impl Code {
    pub(super) fn new(syntax: &Syntax, given: &str, name: String, bytes: &[u8], role: Role, is_own: bool) -> Self {
        let (text, _, is_damaged) = declared_encoding(syntax, bytes).unwrap_or(UTF_8).decode(bytes);
        let takes_bytes = matches!(syntax.grammar(), Some(Grammar::C | Grammar::Cpp | Grammar::Pascal));
        let (text, reading) = match is_damaged {
            false => (text, Reading::Understood),
            true if takes_bytes && Encoding::for_bom(bytes).is_none() => (WINDOWS_1252.decode(bytes).0, Reading::Bytes),
            true => (text, Reading::Damaged),
        };
        let mut text = with_unix_line_ends(text).into_owned();
        // Python reads the coding line of each module that it imports, and the file is UTF-8 by now.
        if syntax.grammar() == Some(Grammar::Python)
            && let Some(name) = python_coding(text.as_bytes())
        {
            text.replace_range(name, "utf-8");
        }
        Self { name, given: given.to_owned(), text, role, is_own, reading }
    }

    /// A stray byte in a comment must not cost anyone their grade, so it takes many.
    pub(super) fn is_binary(&self) -> bool {
        let odd = self.text.bytes().filter(|byte| byte.is_ascii_control() && !b"\t\n\x0b\x0c\r".contains(byte)).count();
        odd > 8 && odd * 20 > self.text.chars().count()
    }

    /// Whether letters outside its comments are in an encoding that no one named.
    pub(super) fn is_in_doubt(&self, syntax: &Syntax) -> bool {
        let is_unknown =
            |c: char| if self.reading == Reading::Bytes { !c.is_ascii() } else { c == char::REPLACEMENT_CHARACTER };
        self.reading != Reading::Understood
            && syntax
                .unparsed(&self.text)
                .tokens()
                .into_iter()
                .any(|token| token.kind != TokenKind::Comment && self.text[token.range].contains(is_unknown))
    }

    /// What the compiler is given.
    pub(super) fn bytes(&self) -> Cow<'_, [u8]> {
        let bytes = if self.reading == Reading::Bytes {
            WINDOWS_1252.encode(&self.text).0
        } else {
            self.text.as_bytes().into()
        };
        // Python refuses a source with a NUL, even in a comment.
        if bytes.contains(&0) { bytes.iter().map(|&byte| if byte == 0 { b'?' } else { byte }).collect() } else { bytes }
    }
}

/// By a byte-order mark, or by Python's coding line.
pub(super) fn declared_encoding(syntax: &Syntax, bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let name = if syntax.grammar() == Some(Grammar::Python) { python_coding(bytes)? } else { return None };
    // A line that could be read as ASCII is not in UTF-16, whatever it says.
    encoding_named(std::str::from_utf8(&bytes[name]).ok()?).map(Encoding::output_encoding)
}
