//! What one source file declares and asks for.

mod facts;
pub(crate) mod fallback;
mod tree;

pub use facts::{Import, ImportKind, Outline, Start};

use crate::parsed::Parsed;
use crate::plain::is_letter;
use crate::token::{Section, Token, TokenKind};

/// All that the tree and the tokens say. [`crate::Syntax`] adds what patterns say, where that is needed.
pub(crate) fn read(parsed: &Parsed, tokens: &[Token]) -> Outline {
    let mut outline = match (parsed.grammar(), &parsed.tree) {
        (Some(grammar), Some(tree)) => tree::read(grammar, tree, parsed.text),
        _ => Outline::default(),
    };
    for token in tokens.iter().filter(|token| token.kind != TokenKind::Comment) {
        let text = &parsed.text[token.range.clone()];
        outline.tokens += 1;
        match token.kind {
            TokenKind::Word if !outline.words.contains(text) => {
                outline.words.insert(text.to_owned());
            }
            TokenKind::Literal if token.section != Section::Import => {
                // C#'s `$"{Maths.Add(a, b)}"` has code in it.
                if text.starts_with('$') {
                    outline.words.extend(text.split(|c| !is_letter(c)).map(str::to_owned));
                }
                let quoted = text.trim_start_matches(|c| is_letter(c) || matches!(c, '$' | '@'));
                outline.strings.push(quoted.trim_matches(['"', '\'', '`']).to_owned());
            }
            _ => {}
        }
    }
    outline
}
