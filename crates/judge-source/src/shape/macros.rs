//! Expands the `#define`s of C and C++, behind which a loop or a constant would be hidden.

use std::collections::HashMap;

use crate::grammar::{Grammar, MAX_PARSED_BYTES};
use crate::plain::Lexer;
use crate::token::{Token, TokenKind};

/// How many macros deep one may be defined.
const PASSES: usize = 4;

struct Macro {
    parameters: Option<Vec<String>>,
    body: Vec<String>,
}

/// Every line keeps its number, and the definitions are blanked. `None` if there are none, or the text grows too much.
pub(super) fn expand(text: &str) -> Option<String> {
    if !text.contains("define") {
        return None;
    }
    let (mut macros, mut rest) = (HashMap::new(), String::new());
    let mut lines = text.split('\n');
    while let Some(line) = lines.next() {
        let directive = line.trim_start().strip_prefix('#').and_then(|line| line.trim_start().strip_prefix("define"));
        if let Some(start) = directive {
            let mut definition = start.trim().to_owned();
            while definition.ends_with('\\') {
                definition.pop();
                definition += &format!(" {}", lines.next().unwrap_or_default().trim());
                rest.push('\n');
            }
            macros.extend(define(&definition));
        } else {
            rest += line;
        }
        rest.push('\n');
    }
    for _ in 0..PASSES {
        match substitute(&rest, &macros)? {
            same if same == rest => break,
            next => rest = next,
        }
    }
    Some(rest)
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    Lexer::new(Some(Grammar::Cpp), "").read(text, 0..text.len(), &mut tokens);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

fn define(text: &str) -> Option<(String, Macro)> {
    let tokens = tokens(text);
    let name = tokens.first().filter(|token| token.kind == TokenKind::Word)?.range.clone();
    let words = |tokens: &[Token]| tokens.iter().map(|token| text[token.range.clone()].to_owned()).collect::<Vec<_>>();
    let takes_arguments = text[name.end..].starts_with('(');
    let last = if takes_arguments { tokens.iter().position(|token| &text[token.range.clone()] == ")")? } else { 0 };
    let parameters = takes_arguments.then(|| words(&tokens[2..last]).into_iter().filter(|word| word != ",").collect());
    // Each word keeps the space before it, so that `++` stays one sign.
    let spaced = tokens.windows(2).skip(last).map(|two| {
        let space = if two[0].range.end < two[1].range.start { " " } else { "" };
        format!("{space}{}", &text[two[1].range.clone()])
    });
    Some((text[name].to_owned(), Macro { parameters, body: spaced.collect() }))
}

fn substitute(text: &str, macros: &HashMap<String, Macro>) -> Option<String> {
    let (tokens, mut out, mut copied) = (tokens(text), String::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let Some(found) = macros.get(&text[token.range.clone()]).filter(|_| token.range.start >= copied) else {
            continue;
        };
        let (arguments, end) = match found.parameters {
            None => (Vec::new(), token.range.end),
            Some(_) if tokens.get(at + 1).is_none_or(|next| &text[next.range.clone()] != "(") => continue,
            Some(_) => arguments(text, &tokens[at + 1..])?,
        };
        out += &text[copied..token.range.start];
        for word in &found.body {
            match found.parameters.iter().flatten().zip(&arguments).find(|(name, _)| *name == word.trim_start()) {
                Some((_, argument)) => out += &format!(" {argument}"),
                None => out += word,
            }
            if out.len() > MAX_PARSED_BYTES {
                return None;
            }
        }
        out.extend(text[token.range.start..end].matches('\n'));
        copied = end;
    }
    Some(out + &text[copied..])
}

/// The arguments in the brackets that `tokens` starts with, each on one line, and where the brackets end.
fn arguments(text: &str, tokens: &[Token]) -> Option<(Vec<String>, usize)> {
    let (mut found, mut depth) = (vec![String::new()], 1);
    for two in tokens.windows(2) {
        let word = &text[two[1].range.clone()];
        depth += i32::from(word == "(") - i32::from(word == ")");
        match (word, depth) {
            (_, 0) => return Some((found, two[1].range.end)),
            (",", 1) => found.push(String::new()),
            _ => found.last_mut()?.extend([if two[0].range.end < two[1].range.start { " " } else { "" }, word]),
        }
    }
    None
}
