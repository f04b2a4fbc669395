//! Compares an output with the answer, and says in words how it differs.

use bytesize::ByteSize;
use judge_exec::{Blob, Store};
use judge_problem::Comparison;

use super::compare::compare;
use super::diff::{Diff, DiffSide, draw};
use crate::{Context, JudgeError, blocking};

/// Smaller texts are quicker to compare than to hand to another thread.
const LARGE: ByteSize = ByteSize::kib(64);

pub(crate) struct Mismatch {
    pub(crate) diff: Diff,
    /// It may be empty, and gives nothing of the test away.
    pub(crate) summary: &'static str,
}

/// `None` if the output is right.
pub(crate) async fn find_mismatch(
    cx: &Context,
    how: Comparison,
    answer: &Blob,
    output: &Blob,
) -> Result<Option<Mismatch>, JudgeError> {
    if output.digest() == answer.digest() {
        return Ok(None);
    }
    if output.size().max(answer.size()) <= LARGE.as_u64() {
        return mismatch(cx.store(), how, answer, output);
    }
    let store = cx.store().clone();
    let [answer, output] = [answer, output].map(Blob::clone);
    blocking(move || mismatch(&store, how, &answer, &output)).await
}

fn mismatch(store: &Store, how: Comparison, answer: &Blob, output: &Blob) -> Result<Option<Mismatch>, JudgeError> {
    let unreadable = JudgeError::reading(store.folder());
    let compare = |how| compare(how, store.reader(answer)?, store.reader(output)?).map_err(&unreadable);
    let Some((in_answer, in_output)) = compare(how)? else { return Ok(None) };
    let diff = draw(how, store.reader(answer)?, store.reader(output)?, (in_answer, in_output)).map_err(&unreadable)?;
    let shows_only = |side| diff.lines.iter().all(|line| line.side == side);
    let mut lenient = how;
    lenient.exact_space = false;
    let summary = if how.exact_space && compare(lenient)?.is_none() {
        "only whitespace differs"
    } else if output.size() == 0 {
        "the output is empty"
    } else if in_output == output.size() && in_answer < answer.size() && shows_only(DiffSide::Expected) {
        "the output ends too soon"
    } else if in_answer == answer.size() && shows_only(DiffSide::Actual) {
        "there is extra output"
    } else {
        ""
    };
    Ok(Some(Mismatch { diff, summary }))
}
