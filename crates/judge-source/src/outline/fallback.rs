//! What can still be told of a file that no grammar reads, or that has errors: by patterns, and by its tokens.

use regex::Regex;

use super::facts::{Import, ImportKind, Outline};
use crate::token::{Token, TokenKind};

/// The names in the first group that took part in each match. A group may list several, with commas between.
pub(crate) fn imports(pattern: &Regex, code: &str, kind: ImportKind) -> Vec<Import> {
    let mut imports = Vec::new();
    for list in pattern.captures_iter(code).filter_map(|groups| groups.iter().skip(1).flatten().next()) {
        let kind = if code[..list.start()].ends_with('<') { ImportKind::SystemPath } else { kind };
        let mut start = list.start();
        for item in list.as_str().split(',') {
            let name = item.trim().split(" as ").next().unwrap_or_default();
            let name_start = start + item.len() - item.trim_start().len();
            imports.extend(Import::at(code, name_start..name_start + name.len(), kind));
            start += item.len() + 1;
        }
    }
    imports
}

/// Java's package and outermost classes. A `main` is put down to the outermost class that it stands in.
pub(crate) fn java_names(text: &str, tokens: &[Token], outline: &mut Outline) {
    let tokens: Vec<&Token> = tokens.iter().filter(|token| token.kind != TokenKind::Comment).collect();
    let words: Vec<&str> = tokens.iter().map(|token| &text[token.range.clone()]).collect();
    if let (None, ["package", rest @ ..]) = (&outline.package, &words[..])
        && let Some(end) = rest.iter().position(|&word| word == ";")
    {
        outline.package = Some((rest[..end].concat(), tokens[0].range.start..tokens[end + 1].range.end));
    }
    let mut depth = 0usize;
    let mut class = "";
    let mut is_public = false;
    for at in 0..words.len() {
        match words[at..] {
            ["{", ..] => depth += 1,
            ["}", ..] => depth = depth.saturating_sub(1),
            ["public", ..] if depth == 0 => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if depth == 0 && tokens[at + 1].kind == TokenKind::Word =>
            {
                class = name;
                outline.definitions.push(name.to_owned());
                if std::mem::take(&mut is_public) {
                    outline.public_class.get_or_insert_with(|| name.to_owned());
                }
            }
            ["void", "main", "(", "String" | "final" | "java" | ")", ..] if outline.main_classes.is_empty() => {
                outline.main_classes.push(class.to_owned());
            }
            _ => {}
        }
    }
}
