//! C# as today's project templates write it, for `mcs`, which knows the language only up to version 7.

use judge_source::TokenKind;

use super::code::Code;
use crate::Language;

const IMPLICIT_USINGS: [&str; 4] = ["System", "System.Collections.Generic", "System.IO", "System.Linq"];
/// What `mcs` says of a form that it does not know.
const SYNTAX_ERRORS: [&str; 8] = ["CS1525", "CS1519", "CS1644", "CS0453", "CS1003", "CS1002", "CS1547", "CS0116"];

pub(super) fn is_built_with_mcs(language: &Language) -> bool {
    language.build_command().first().is_some_and(|program| program.rsplit('/').next() == Some("mcs"))
}

/// Writes out the `Main` around top-level statements, the braces of `namespace Name;`, and the usings that a project
/// implies. Every line keeps its number.
pub(super) fn in_older_form(language: &Language, text: &str) -> String {
    let mut older = text.to_owned();
    let mut tokens = language.syntax.unparsed(text).tokens();
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let words: Vec<&str> = tokens.iter().map(|token| &text[token.range.clone()]).collect();
    if let Some(start) = words.iter().position(|&word| word == "namespace")
        && let Some(end) = (start..words.len()).find(|&at| matches!(words[at], ";" | "{"))
        && words[end] == ";"
    {
        older.replace_range(tokens[end].range.clone(), "{");
        older.push_str("\n}\n");
    } else if !words.windows(2).any(|pair| pair == ["Main", "("])
        && let Some(statements) = language.syntax.outline(text).top_level_statements
    {
        older.insert_str(statements.end, " } }");
        older.insert_str(statements.start, "class TopLevelStatements { static void Main(string[] args) { ");
    }
    // Nothing may come before a `#define`.
    if !words.windows(3).any(|line| line == ["using", "System", ";"]) && !text.contains("#define") {
        let lines = IMPLICIT_USINGS.map(|name| format!("using {name};"));
        let missing: String = lines.into_iter().filter(|line| !text.contains(line)).collect();
        older.insert_str(0, &format!("{missing}\n#line 1\n"));
    }
    older
}

/// Says so if `mcs` found a syntax error in what is good C#.
pub(super) fn too_new(language: &Language, code: &[Code], message: &str) -> Option<String> {
    let is_too_new = is_built_with_mcs(language)
        && SYNTAX_ERRORS.iter().any(|error| message.contains(error))
        && code.iter().all(|code| language.syntax.parse(&code.text).is_sound());
    is_too_new
        .then(|| "it seems to be in a newer C# than this compiler's: mcs is too old for anything after C# 7".into())
}
