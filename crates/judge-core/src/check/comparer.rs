//! Compares the part of an output that counts, under `pattern`, `numbers` and `ignore-prompts`.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use judge_exec::{Blob, Store};
use judge_problem::{Comparison, Focus, Problem};
use regex::bytes::{Regex, RegexBuilder};

use super::items::{items, same_item};
use super::prompts::{CommonPrompts, prompts_in};
use crate::JudgeError;

/// How much of each answer is read to learn what they have in common.
const SAMPLE: u64 = 64 << 10;

/// What comparing needs to know of a problem's answers as a whole.
#[derive(Default)]
pub(crate) struct Comparer {
    /// As written, and for any letter case.
    patterns: Option<[Regex; 2]>,
    /// Each once.
    answers: Vec<Blob>,
    prompts: OnceLock<CommonPrompts>,
    differ_only_in_numbers: OnceLock<bool>,
}

/// Where the answer and the output part, and what kind of difference that is.
pub(super) struct Difference {
    pub(super) in_answer: usize,
    pub(super) in_output: usize,
    pub(super) summary: &'static str,
}

impl Comparer {
    pub(crate) fn new<'a>(problem: &Problem, answers: impl Iterator<Item = &'a Blob>) -> Self {
        let compile = |any_case| {
            let mut builder = RegexBuilder::new(problem.pattern.as_ref()?);
            builder.multi_line(true).crlf(true).case_insensitive(any_case).build().ok()
        };
        let mut seen = HashSet::new();
        Self {
            patterns: compile(false).zip(compile(true)).map(Into::into),
            answers: answers.filter(|answer| seen.insert(answer.digest())).cloned().collect(),
            ..Self::default()
        }
    }

    fn pattern(&self, how: Comparison) -> Option<&Regex> {
        self.patterns.as_ref().map(|patterns| &patterns[usize::from(how.ignore_case)])
    }

    pub(crate) fn matches(&self, store: &Store, how: Comparison, answer: &Blob) -> Result<bool, JudgeError> {
        let answer = store.read(answer)?;
        Ok(self.pattern(how).is_some_and(|pattern| pattern.is_match(&answer)))
    }

    fn samples<'a>(&'a self, store: &'a Store) -> impl ExactSizeIterator<Item = Vec<u8>> + 'a {
        self.answers.iter().map(|answer| store.read_start(answer, SAMPLE).unwrap_or_default())
    }

    /// Whether the answers have the same words, so that their numbers say all that there is to say.
    pub(super) fn differ_only_in_numbers(&self, store: &Store) -> bool {
        *self.differ_only_in_numbers.get_or_init(|| {
            let words = |answer: Vec<u8>| -> BTreeSet<String> {
                let text = String::from_utf8_lossy(&answer);
                text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
            };
            let mut all = self.samples(store).map(words);
            all.next().is_some_and(|first| all.all(|other| other == first))
        })
    }

    /// `None` if the output is right. `source` is that of the program.
    pub(super) fn difference(
        &self,
        store: &Store,
        mut how: Comparison,
        answer: &[u8],
        output: &[u8],
        source: &[u8],
    ) -> Option<Difference> {
        let mut expected = self.expected(store, how, answer);
        if expected.is_empty() && how.focus == Focus::Numbers {
            // Or an empty output would pass for "impossible".
            how.focus = Focus::Everything;
            how.ignore_case = true;
            expected = self.expected(store, how, answer);
        }
        if let (Focus::Pattern, Some(pattern)) = (how.focus, self.pattern(how))
            && pattern.find_iter(answer).count() == 1
        {
            // To say the one result twice is not to get it wrong.
            let times = pattern.find_iter(output).count().max(1);
            expected = std::iter::repeat_n(expected, times).flatten().collect();
        }
        // How many of the expected items the output may have given so far.
        let mut counts = BTreeSet::from([0]);
        let mut last_line = 0;
        for line in parts(how, output) {
            let mut starts = vec![line.start];
            if how.ignore_prompts {
                starts.extend(prompts_in(&output[line.clone()], source).map(|prompt| line.start + prompt.end));
            }
            let mut next = BTreeSet::new();
            let mut furthest = (0, line.start);
            for (&count, &start) in counts.iter().flat_map(|count| starts.iter().map(move |start| (count, start))) {
                let mut count = count;
                let wrong = items(how.focus, self.pattern(how), output, start..line.end).find(|item| {
                    let is_right = expected
                        .get(count)
                        .is_some_and(|wanted| same_item(how, &answer[wanted.clone()], &output[item.clone()]));
                    count += usize::from(is_right);
                    !is_right
                });
                match wrong {
                    Some(item) => furthest = furthest.max((count, item.start)),
                    None => drop(next.insert(count)),
                }
            }
            if next.is_empty() {
                let wanted = expected.get(furthest.0);
                let summary = if wanted.is_none() { "there is extra output" } else { "" };
                return Some(Difference {
                    in_answer: wanted.map_or(answer.len(), |item| item.start),
                    in_output: furthest.1,
                    summary,
                });
            }
            counts = next;
            last_line = line.start;
        }
        let given = counts.last().copied().unwrap_or_default();
        let summary = match how.focus {
            _ if output.is_empty() => "the output is empty",
            Focus::Pattern if given == 0 => "nothing in the output has the form that was asked for",
            Focus::Numbers => "a number is missing",
            _ => "the output ends too soon",
        };
        expected.get(given).map(|wanted| Difference { in_answer: wanted.start, in_output: last_line, summary })
    }

    fn expected(&self, store: &Store, how: Comparison, answer: &[u8]) -> Vec<Range<usize>> {
        let results = parts(how, answer).map(|line| match how.ignore_prompts {
            true => {
                line.start
                    + self.prompts.get_or_init(|| CommonPrompts::of(self.samples(store))).skip(&answer[line.clone()])
                    ..line.end
            }
            false => line,
        });
        results.flat_map(|part| items(how.focus, self.pattern(how), answer, part)).collect()
    }

    /// The first items of an output, to say what a class answered.
    pub(super) fn first_items(&self, how: Comparison, output: &[u8]) -> Vec<u8> {
        let found = items(how.focus, self.pattern(how), output, 0..output.len()).take(20);
        found.map(|item| &output[item]).collect::<Vec<_>>().join(&b' ')
    }
}

/// The lines of a text. A pattern may span lines, so for that the whole text is one part.
fn parts(how: Comparison, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let lines = text.split_inclusive(move |&byte| byte == b'\n' && how.focus != Focus::Pattern);
    lines.scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())..*end))
}
