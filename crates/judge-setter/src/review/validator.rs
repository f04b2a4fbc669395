//! Validators that accept spoiled inputs.

use judge_core::JudgeError;

use super::subject::{Review, listed, or_nothing};
use crate::Finding;
use crate::table::{Table, integer};

/// `None` where the input has nothing to spoil in this way.
type Spoil = fn(&[u8]) -> Option<Vec<u8>>;

/// Those that matter most come first.
const SPOILS: &[(&str, Spoil)] = &[
    ("an empty file", |_| Some(Vec::new())),
    ("a file of junk", |_| Some(b"#@! \x01\xff junk\n".into())),
    ("a word in place of a number", |input| with_number(input, false, |_| "x".into())),
    ("a first number of 40 digits", |input| with_number(input, false, |_| "9".repeat(40))),
    ("a last number of 40 digits", |input| with_number(input, true, |_| "9".repeat(40))),
    ("a negative number of 40 digits", |input| with_number(input, true, |_| format!("-{}", "9".repeat(40)))),
    ("junk after the last line", |input| Some([input, b"#@! \x01 junk\n"].concat())),
    ("a leading zero", |input| with_number(input, false, |number| format!("0{number}"))),
    ("a space at the end of a line", |input| with_first(input, b'\n', b" \n")),
    ("a doubled space", |input| with_first(input, b' ', b"  ")),
    ("an empty line at the end", |input| Some([input, b"\n"].concat())),
    ("no line break at the end", |input| input.strip_suffix(b"\n").map(Into::into)),
];

impl Review<'_> {
    pub(super) async fn spoiled_inputs(&self) -> Vec<Finding> {
        let Some(validator) = self.problem.validators.first() else { return Vec::new() };
        let file = &validator.program.path;
        let found = self.accepted_spoils().await.map(|accepted| {
            let message = format!("it accepts {}", listed(&accepted, 4));
            (!accepted.is_empty()).then(|| Finding::warning("lax_validator", file, message))
        });
        or_nothing(found, file)
    }

    /// A spoil counts only if it is accepted on every sample, since on one it may happen to be valid.
    async fn accepted_spoils(&self) -> Result<Vec<&'static str>, JudgeError> {
        let store = self.cx.store();
        let mut samples = self.samples();
        samples.retain(|case| (1..1 << 20).contains(&case.data.input.size()));
        let checks = SPOILS.iter().map(async |&(name, spoil)| {
            let mut accepted = None;
            for case in &samples {
                let Some(spoiled) = spoil(&store.read(&case.data.input)?) else { continue };
                if self.validators.objection(case.group, Some(case.test), &store.put(&spoiled)?).await?.is_some() {
                    return Ok::<_, JudgeError>(None);
                }
                accepted = Some(name);
            }
            Ok(accepted)
        });
        Ok(futures::future::try_join_all(checks).await?.into_iter().flatten().collect())
    }
}

fn with_number(input: &[u8], last: bool, change: fn(i64) -> String) -> Option<Vec<u8>> {
    let mut table = Table::new(input);
    let mut numbers = table.lines.iter_mut().flatten().filter_map(|word| Some((integer(word)?, word)));
    let (number, word) = if last { numbers.next_back() } else { numbers.next() }?;
    *word = change(number).into_bytes();
    Some(table.bytes())
}

fn with_first(input: &[u8], old: u8, new: &[u8]) -> Option<Vec<u8>> {
    let at = memchr::memchr(old, input)?;
    Some([&input[..at], new, &input[at + 1..]].concat())
}
