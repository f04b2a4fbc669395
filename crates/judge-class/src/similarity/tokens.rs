//! One rough lexer for every language: what is left of a program once comments, layout and imports are gone.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// A name that the author chose, and that a copier may change.
    pub(super) is_name: bool,
    /// From 0.
    pub(super) line: usize,
}

const FIXED_WORDS: &str =
    "if else elif for while do loop switch case match default break continue return goto try catch
    except finally throw raise def fn func function procedure lambda class struct enum impl new delete in of not and or
    is as with yield begin end then repeat until to downto range true false none null nil self this sizeof len min max
    abs sum sorted sort map set list dict vector string str print input cin cout printf scanf main";
/// Words that can be added or swapped without changing a program.
const FILLERS: &str = "const static inline final public private mut std unsigned signed register let var";
const NUMBER_TYPES: &str = "int long short ll auto size_t int64_t uint64_t i32 i64 u32 u64 usize integer longint int64";

fn lexer(comment: &str) -> Regex {
    let import = r"(?m:^[ \t]*(?:#[ \t]*(?:include|pragma)|import|from|using|package|use|uses)\b.*)";
    let text = r#"(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(r"(?<skip>{import}|{comment})|{text}|\w+|\S")).expect("a valid pattern")
}

/// `extension` picks the comment syntax.
pub(super) fn tokens<'a>(text: &'a str, extension: &str) -> Vec<Token<'a>> {
    static SLASHES: LazyLock<Regex> = LazyLock::new(|| lexer(r"//.*|(?s:/\*.*?\*/)"));
    static HASH: LazyLock<Regex> = LazyLock::new(|| lexer(r#"#.*|(?ms:^[ \t]*(?:""".*?"""|'''.*?'''))"#));
    static PASCAL: LazyLock<Regex> = LazyLock::new(|| lexer(r"//.*|(?s:\{.*?\}|\(\*.*?\*\))"));
    static WORDS: LazyLock<[HashSet<&str>; 3]> =
        LazyLock::new(|| [FIXED_WORDS, FILLERS, NUMBER_TYPES].map(|words| words.split_whitespace().collect()));
    let [fixed, fillers, number_types] = &*WORDS;
    let lexer = match extension {
        "py" | "rb" | "sh" | "pl" | "r" | "jl" => &HASH,
        "pas" | "pp" | "dpr" => &PASCAL,
        _ => &SLASHES,
    };
    let skipped = lexer.capture_names().position(|name| name == Some("skip")).expect("the group exists");
    let (mut tokens, mut line, mut counted) = (Vec::<Token>::new(), 0, 0);
    let (mut groups, mut from) = (lexer.capture_locations(), 0);
    while let Some(found) = lexer.find_at(text, from) {
        from = found.end();
        line += text[counted..found.start()].bytes().filter(|&byte| byte == b'\n').count();
        counted = found.start();
        let mut word = found.as_str();
        let is_word = word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        // Asking for the group is slow, and only a match of several kinds of character can be in it.
        let is_skipped = !is_word
            && (word.len() > 1 || word == "#")
            && lexer.captures_read_at(&mut groups, text, found.start()).is_some()
            && groups.get(skipped).is_some();
        // Braces and semicolons come and go with a formatter's taste.
        if is_skipped || fillers.contains(word) || matches!(word, "{" | "}" | ";" | ":") {
            continue;
        }
        if number_types.contains(word) {
            if tokens.last().is_some_and(|last| last.text == "int") {
                continue;
            }
            word = "int";
        }
        let is_member = tokens.last().is_some_and(|last| last.text == ".");
        let is_name = is_word
            && !word.starts_with(|letter: char| letter.is_ascii_digit())
            && !(is_member && tokens.iter().rev().nth(1).is_some_and(|owner| !owner.is_name && owner.text != "self"))
            && word != "int"
            && !fixed.contains(word.to_ascii_lowercase().as_str());
        tokens.push(Token { text: word, is_name, line });
    }
    tokens
}
