//! The usual ways of naming a test's two files.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
}

pub(super) struct Naming {
    /// How messages show it.
    pub(super) example: &'static str,
    /// What the file at a relative path is, and the name of its test; `None` if it belongs to no test.
    pub(super) read: fn(&str) -> Option<(Role, String)>,
}

/// Of two that find as many tests, the earlier is used.
pub(super) static NAMINGS: [Naming; 4] = [
    Naming { example: "NAME.in with NAME.ans, NAME.out or NAME.sol", read: by_extension },
    Naming { example: "input/NAME with output/NAME", read: by_folder },
    Naming { example: "input_1.txt with output_1.txt, or in.1.txt with out.1.txt", read: by_word },
    Naming { example: "01 with 01.a, or 01.txt with 01.ans", read: by_answer_alone },
];

const INPUT_WORDS: &[&str] = &["in", "inp", "input", "inputs", "stdin"];
const ANSWER_WORDS: &[&str] = &[
    "ans", "answer", "answers", "exp", "expect", "expected", "ok", "out", "output", "outputs", "res", "sol", "stdout",
];
/// Extensions that say nothing of a file's role. Any other, such as that of `read_input.py`, rules a test out.
const DATA_EXTENSIONS: &[&str] = &["csv", "dat", "data", "json", "text", "tsv", "txt"];

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn role_of(word: &str) -> Option<Role> {
    if is_among(word, INPUT_WORDS) { Some(Role::Input) } else { is_among(word, ANSWER_WORDS).then_some(Role::Answer) }
}

/// A path without its file's extension, and that extension, which may be empty.
pub(super) fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

/// A path without an extension such as `.txt`; `None` if its extension is not that of a test.
fn data_stem(path: &str) -> Option<&str> {
    let (stem, extension) = split_extension(path);
    if is_among(extension, DATA_EXTENSIONS) {
        return Some(stem);
    }
    // In `sum.in.3a`, what follows the last dot is part of the name.
    let is_part_of_name = extension.starts_with(|c: char| c.is_ascii_digit()) || role_of(extension).is_some();
    (extension.is_empty() || is_part_of_name).then_some(path)
}

fn by_extension(path: &str) -> Option<(Role, String)> {
    let (stem, extension) = split_extension(path);
    match extension.to_lowercase().as_str() {
        "in" => Some((Role::Input, stem.into())),
        "ans" | "out" | "sol" => Some((Role::Answer, stem.into())),
        _ => None,
    }
}

fn by_folder(path: &str) -> Option<(Role, String)> {
    let (stem, extension) = split_extension(path);
    let stem = if extension.starts_with(|c: char| c.is_ascii_digit()) { path } else { stem };
    let mut parts: Vec<&str> = stem.split('/').collect();
    let (file, folders) = parts.split_last()?;
    if is_among(file, &["makefile", "readme"]) {
        return None;
    }
    let (at, role) = folders.iter().enumerate().find_map(|(at, folder)| Some((at, role_of(folder)?)))?;
    parts.remove(at);
    Some((role, parts.join("/")))
}

/// The last word that has a role decides, and the test's name is what is left without all such words.
fn by_word(path: &str) -> Option<(Role, String)> {
    let stem = data_stem(path)?;
    let marked: Vec<(Range<usize>, Role)> =
        words(stem).into_iter().filter_map(|word| Some((word.clone(), role_of(&stem[word])?))).collect();
    let role = marked.last()?.1;
    let mut name = stem.to_owned();
    for (word, _) in marked.into_iter().rev() {
        // The separator before the word goes with it, so that `sum.in.1` is `sum.1`.
        let start = if name[..word.start].ends_with(is_separator) { word.start - 1 } else { word.start };
        name.replace_range(start..word.end, "");
    }
    let parts: Vec<&str> =
        name.split('/').map(|part| part.trim_matches(is_separator)).filter(|part| !part.is_empty()).collect();
    Some((role, if parts.is_empty() { "test".into() } else { parts.join("/") }))
}

/// Only the answer is marked. An input is told from other files by the number that its name ends in.
fn by_answer_alone(path: &str) -> Option<(Role, String)> {
    let (role, name) = match (split_extension(path), by_word(path)) {
        ((stem, "a" | "A"), _) => (Role::Answer, data_stem(stem)?.to_owned()),
        (_, Some((Role::Answer, name))) => (Role::Answer, name),
        (_, Some((Role::Input, _))) => return None,
        (_, None) => (Role::Input, data_stem(path)?.to_owned()),
    };
    name.ends_with(|c: char| c.is_ascii_digit()).then_some((role, name))
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | ' ')
}

/// The runs of letters in a path. A capital after a small letter starts a new one, as in `testInput1`.
fn words(path: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in path.char_indices() {
        let goes_on = previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    words
}
