//! Tells a prompt from a result. docs/assignments.md states the rule.
//!
//! A prompt is only ever at the start of a line, or right after another. In an answer it must be certain, and is
//! taken out. In an output it need only look like one, and may be passed over. So what is left of the answer must all
//! be there, in order, and a line that holds a result can't vanish.

use std::collections::HashSet;

use crate::text::contains;

const MAX_PROMPT: usize = 200;
const MARKS: &[u8] = b":?>=";
/// How a request for input begins.
const ASKING_WORDS: &str = "please enter input type give choose select insert provide write \
    bitte gib geben introduce introduzca ingrese ingresa escriba introduza insira digite informe entrez saisir \
    inserisci podaj въведи въведете моля введите введи введіть пожалуйста";

pub(super) struct Prompt<'a> {
    /// Where it ends in its line.
    pub(super) end: usize,
    text: &'a [u8],
    asks: bool,
    /// The `:`, `?`, `>` or `=` that it ends in.
    mark: Option<u8>,
}

impl Prompt<'_> {
    fn key(&self) -> Vec<u8> {
        // "Enter number 1" and "Enter number 2" are one prompt.
        self.text.iter().copied().filter(|byte| !(self.asks && self.mark.is_some() && byte.is_ascii_digit())).collect()
    }
}

/// What looks like prompts at the start of a line. `source` is the program's, in which one may stand in quotes.
pub(super) fn prompts_in<'a>(line: &'a [u8], source: &'a [u8]) -> impl Iterator<Item = Prompt<'a>> {
    std::iter::successors(prompt_at(line, 0, source), move |last| prompt_at(line, last.end, source))
}

fn prompt_at<'a>(line: &'a [u8], from: usize, source: &[u8]) -> Option<Prompt<'a>> {
    let rest = line[from..].trim_ascii_start();
    let start = line.len() - rest.len();
    let rest = &rest[..rest.len().min(MAX_PROMPT)];
    let words = String::from_utf8_lossy(rest).to_lowercase();
    let first_word = words.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let asks = ASKING_WORDS.split_whitespace().any(|word| word == first_word) || words.starts_with("请输入");

    let mut depth = 0;
    let mark = rest.iter().position(|byte| {
        depth += i32::from(b"([".contains(byte)) - i32::from(b")]".contains(byte));
        depth <= 0 && MARKS.contains(byte)
    });
    let length = match mark {
        Some(at) if at == 0 || !first_word.is_empty() => {
            at + rest[at..].iter().take_while(|byte| MARKS.contains(byte)).count()
        }
        None if asks => quoted_start(rest, source).unwrap_or(rest.len()),
        _ => return None,
    };
    Some(Prompt { end: start + length, text: rest[..length].trim_ascii(), asks, mark: mark.map(|at| rest[at]) })
}

/// The length of the longest start of `text` that is a whole string in the source.
fn quoted_start(text: &[u8], source: &[u8]) -> Option<usize> {
    let text = str::from_utf8(text).ok()?;
    let mut ends = text.match_indices(' ').map(|(at, _)| at + 1).rev();
    ends.find(|&end| ['"', '\''].iter().any(|&quote| is_quoted(&text[..end], quote, source)))
}

/// A number in the text may have been filled in, as in `f"Enter number {k} "` or `"Enter number %d "`.
fn is_quoted(text: &str, quote: char, source: &[u8]) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_filled_in = text.split_once(is_digit).is_some_and(|(before, after)| {
        let after = after.trim_start_matches(is_digit);
        let has = |(open, close): &(&str, &str)| {
            contains(source, &format!("{quote}{before}{open}")) && contains(source, &format!("{close}{after}{quote}"))
        };
        [("{", "}"), ("%d", "%d")].iter().any(has)
    });
    is_filled_in || contains(source, &format!("{quote}{text}{quote}"))
}

/// The phrases that every answer of a problem has where a prompt could stand. They don't depend on the input, so
/// they are no result.
#[derive(Default)]
pub(super) struct CommonPrompts(HashSet<Vec<u8>>);

impl CommonPrompts {
    /// `answers` are all different. One alone shows nothing of what depends on the input.
    pub(super) fn of(answers: impl ExactSizeIterator<Item = Vec<u8>>) -> Self {
        let has_evidence = answers.len() > 1;
        let mut common: Option<HashSet<Vec<u8>>> = None;
        for answer in answers {
            let mut found = HashSet::new();
            let mut is_opening = true;
            for line in answer.split(|&byte| byte == b'\n') {
                let mut end = 0;
                for prompt in prompts_in(line, b"") {
                    let may_ask = is_opening || prompt.asks || matches!(prompt.mark, Some(b'?' | b'>'));
                    if has_evidence && may_ask {
                        found.insert(prompt.key());
                    }
                    end = prompt.end;
                }
                is_opening &= line[end..].trim_ascii().is_empty();
            }
            let common = common.get_or_insert_with(|| found.clone());
            common.retain(|key| found.contains(key));
            if common.is_empty() {
                break;
            }
        }
        Self(common.unwrap_or_default())
    }

    /// Where the results begin in a line of an answer.
    pub(super) fn skip(&self, line: &[u8]) -> usize {
        let is_certain = |prompt: &Prompt| (prompt.asks && prompt.mark.is_some()) || self.0.contains(&prompt.key());
        prompts_in(line, b"").take_while(is_certain).last().map_or(0, |prompt| prompt.end)
    }
}
