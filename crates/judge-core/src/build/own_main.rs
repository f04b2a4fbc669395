//! What a student's source needs before the problem's own code can call it.

use judge_source::{Grammar, Syntax, Token, TokenKind};

/// The text with its `main` under another name, or `None` if it has none. Every line keeps its number.
pub(super) fn set_aside(syntax: &Syntax, text: &str, file_number: usize) -> Option<String> {
    let grammar = syntax.grammar()?;
    let main = match grammar {
        Grammar::C | Grammar::Cpp | Grammar::Go | Grammar::Rust => "main",
        Grammar::CSharp => "Main",
        _ => return None,
    };
    let mut tokens = syntax.unparsed(text).tokens();
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let word = |at: usize| tokens.get(at).map_or("", |token: &Token| &text[token.range.clone()]);
    let mut edits: Vec<(std::ops::Range<usize>, String)> = Vec::new();
    let mut depth = 0;
    for at in 1..tokens.len() {
        depth += i32::from(word(at) == "{") - i32::from(word(at) == "}");
        let is_function = word(at) == main && word(at + 1) == "(" && ![".", "->", "::", ":"].contains(&word(at - 1));
        if !is_function || (depth > 0 && grammar != Grammar::CSharp) {
            continue;
        }
        edits.push((tokens[at].range.clone(), format!("unused_main_{file_number}")));
        let body = (at..tokens.len()).find(|&at| matches!(word(at), "{" | ";")).filter(|&at| word(at) == "{");
        let mut open = 0;
        let end = (body.unwrap_or(tokens.len())..tokens.len()).find(|&at| {
            open += i32::from(word(at) == "{") - i32::from(word(at) == "}");
            open == 0
        });
        // Only `main` may leave its `return` out.
        if let (Some(end), Grammar::C | Grammar::Cpp) = (end, grammar) {
            edits.push((tokens[end].range.clone(), "for (;;) {} }".into()));
        }
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    edits.dedup_by_key(|(range, _)| range.start);
    let mut edited = text.to_owned();
    for (range, new) in &edits {
        edited.replace_range(range.clone(), new);
    }
    (!edits.is_empty()).then_some(edited)
}

/// The text with empty lines for its `#line` directives, so that messages name the lines of the file that was sent.
pub(super) fn without_line_directives(syntax: &Syntax, text: &str) -> Option<String> {
    if !matches!(syntax.grammar(), Some(Grammar::C | Grammar::Cpp)) {
        return None;
    }
    let is_directive = |line: &str| {
        let rest = line.trim_start().strip_prefix('#').map(str::trim_start);
        rest.is_some_and(|rest| rest.trim_start_matches("line").trim_start().starts_with(|c: char| c.is_ascii_digit()))
    };
    if !text.lines().any(is_directive) {
        return None;
    }
    // A line of a raw string may look like one.
    let code = syntax.unparsed(text).code_only();
    let lines = text.split('\n').zip(code.split('\n')).map(|(line, code)| if is_directive(code) { "" } else { line });
    Some(lines.collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_function_main_is_renamed() {
        let cpp = Syntax::new("cpp", &["cpp"], &["h"]);
        let text = "// main()\nstruct A { void main() {} };\nsigned main() {\n  if (1) { puts(\"main(\"); }\n}\n";
        let expected = "// main()\nstruct A { void main() {} };\nsigned unused_main_0() {\n  if (1) { puts(\"main(\"); }\nfor (;;) {} }\n";
        assert_eq!(set_aside(&cpp, text, 0).unwrap(), expected);
        assert_eq!(set_aside(&cpp, "int add(int main) { return main; }", 0), None);
    }

    #[test]
    fn a_line_directive_leaves_an_empty_line() {
        let c = Syntax::new("c", &["c"], &["h"]);
        assert_eq!(without_line_directives(&c, "#line 9 \"a.c\"\nint a;\n# 3\n").unwrap(), "\nint a;\n\n");
    }
}
