/// A source in the C family, with its comments and literals blanked out. Every byte keeps its place.
pub fn code_only(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let until = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let blank = match first {
            '/' if rest.starts_with("//") => until("\n", 2),
            '/' if rest.starts_with("/*") => until("*/", 2),
            '"' if rest.starts_with("\"\"\"") => until("\"\"\"", 3),
            '"' | '\'' => literal_length(rest, first),
            _ => 0,
        };
        if blank == 0 {
            code.push(first);
        }
        code.extend(rest[..blank].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        rest = &rest[blank.max(first.len_utf8())..];
    }
    code
}

/// 0 if the quote does not close soon enough: then it is a lifetime, or a mark between digits.
fn literal_length(text: &str, quote: char) -> usize {
    let most = if quote == '"' {
        usize::MAX
    } else if text[1..].starts_with('\\') {
        12
    } else {
        2
    };
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1).take(most) {
        match c {
            '\n' if quote == '"' => return at,
            _ if c == quote && !escaped => return at + 1,
            _ => escaped = c == '\\' && !escaped,
        }
    }
    if quote == '"' { text.len() } else { 0 }
}
