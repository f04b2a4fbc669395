//! Keeps a program's output from being obeyed by GitHub Actions.

use std::env;

pub(super) fn is_on_github() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// On GitHub, breaks up what it would obey as a command in `text`, which may quote a program's output.
pub(crate) fn inert(text: String) -> String {
    if !is_on_github() {
        return text;
    }
    let line = |line: &str| line.replacen("::", ": :", usize::from(line.trim_start().starts_with("::")));
    text.split_inclusive('\n').map(line).collect::<String>().replace("##[", "## [")
}
