//! Keeps answers, submissions and the cache out of the folders that a box is shown.

use std::path::Path;

use judge_exec::Tier;

use crate::JudgeError;

/// Refuses `path` if it lies in one of the `visible` folders.
pub(crate) fn ensure_unseen<'a>(
    tier: Tier,
    path: &Path,
    visible: impl IntoIterator<Item = &'a Path>,
) -> Result<(), JudgeError> {
    let Ok(real) = Path::new(".").join(path).canonicalize() else { return Ok(()) };
    match visible.into_iter().find(|visible| real.starts_with(visible)) {
        Some(visible) if tier != Tier::None => Err(JudgeError::Exposed { path: real, visible: visible.into() }),
        _ => Ok(()),
    }
}
