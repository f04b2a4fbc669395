//! What a harness says of one test.

use judge_exec::{Ran, Store};

use crate::JudgeError;

pub(crate) const REPORT_FILE: &str = "judge-report";

pub(crate) struct Report {
    /// Such as `gave`, `raised`, `passed` or `failed`.
    pub(crate) outcome: String,
    pub(crate) text: String,
}

impl Report {
    /// `None` unless the run left one that starts with the token. A call's needs none, since its answer is secret.
    pub(crate) fn read(store: &Store, ran: &Ran, token: &str) -> Result<Option<Self>, JudgeError> {
        let Some(file) = ran.file(REPORT_FILE) else { return Ok(None) };
        let bytes = store.read(file)?;
        let whole = String::from_utf8_lossy(&bytes);
        let parts = whole.strip_prefix(token).and_then(|rest| rest.split_once('\n'));
        Ok(parts.map(|(outcome, text)| Self { outcome: outcome.trim().into(), text: text.into() }))
    }
}
