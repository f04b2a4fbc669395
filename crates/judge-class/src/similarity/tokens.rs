//! What is left of a program once comments, layout and imports are gone.

use std::collections::HashSet;
use std::sync::LazyLock;

use judge_source::{Parsed, Section, TokenKind};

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

/// `name` picks the grammar.
pub(super) fn tokens<'a>(name: &str, text: &'a str) -> Vec<Token<'a>> {
    static WORDS: LazyLock<[HashSet<&str>; 3]> =
        LazyLock::new(|| [FIXED_WORDS, FILLERS, NUMBER_TYPES].map(|words| words.split_whitespace().collect()));
    let [fixed, fillers, number_types] = &*WORDS;
    let mut tokens: Vec<Token> = Vec::new();
    let mut line = 0;
    let mut counted = 0;
    for token in Parsed::new(name, text).tokens() {
        line += text[counted..token.range.start].bytes().filter(|&byte| byte == b'\n').count();
        counted = token.range.start;
        let word = &text[token.range];
        match token.kind {
            _ if token.section == Section::Import => {}
            TokenKind::Comment => {}
            TokenKind::Literal | TokenKind::Number => tokens.push(Token { text: word, is_name: false, line }),
            TokenKind::Word if fillers.contains(word) => {}
            TokenKind::Word if number_types.contains(word) => {
                if tokens.last().is_none_or(|last| last.text != "int") {
                    tokens.push(Token { text: "int", is_name: false, line });
                }
            }
            TokenKind::Word => {
                let is_library_member = matches!(&tokens[..], [.., owner, dot] if dot.text == "." && !owner.is_name && owner.text != "self");
                let is_name = !is_library_member && !fixed.contains(word.to_ascii_lowercase().as_str());
                tokens.push(Token { text: word, is_name, line });
            }
            // Each sign counts by itself, so `> >` is `>>`. Braces and semicolons come and go with a formatter's taste.
            TokenKind::Operator | TokenKind::Punctuation => {
                let signs = word.matches(|sign| !matches!(sign, '{' | '}' | ';' | ':'));
                tokens.extend(signs.map(|sign| Token { text: sign, is_name: false, line }));
            }
        }
    }
    tokens
}
