//! The workflow commands of GitHub Actions. They go to stderr, which it reads too, so that stdout keeps the results.

use std::env;
use std::path::{Path, PathBuf};

use judge_core::printable;
use judge_setter::{Finding, Level};

use super::verified::Rigour;
use super::workflow_commands::{inert, is_on_github};
use crate::exit::Fault;
use crate::{files, screen};

/// On GitHub, marks each finding's file: as an error if it fails the run. Notes are left out.
pub(crate) fn annotate<'a>(findings: impl IntoIterator<Item = &'a Finding>, rigour: Rigour) {
    for finding in findings {
        let level = match finding.level {
            _ if rigour.fails(finding) => "error",
            Level::Warning => "warning",
            _ if finding.code == Finding::NOT_CHECKED => "warning",
            _ => continue,
        };
        command(level, finding.code, finding.file.as_deref().map(Path::new), None, &finding.message);
    }
}

pub(crate) fn annotate_fault(fault: &Fault) {
    let (file, line) = fault.place.as_ref().map(|(file, line)| (file.as_path(), *line)).unzip();
    command("error", fault.code, file, line.flatten(), &fault.message);
}

/// A summary that can't be written changes nothing about the result.
pub(super) fn add_to_summary(markdown: &str) {
    let file = env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from);
    if let Some(Err(fault)) = file.map(|file| files::append(&file, markdown)) {
        screen::log(format_args!("warning: {}", printable(fault.message)));
    }
}

fn command(level: &str, code: &str, file: Option<&Path>, line: Option<usize>, message: &str) {
    if !is_on_github() {
        return;
    }
    let data = |text: &str| printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = file.map(|file| format!("file={},", property(&in_repository(file).to_string_lossy())));
    let line = line.map(|line| format!("line={line},"));
    let place = file.unwrap_or_default() + &line.unwrap_or_default();
    screen::log(format_args!("::{level} {place}title={code}::{}", data(&inert(message.into()))));
}

/// GitHub marks only files, and knows them by their paths from the top of the checkout.
pub(super) fn in_repository(path: &Path) -> PathBuf {
    let settings = || path.ancestors().take(2).map(|folder| folder.join("problem.toml")).find(|file| file.is_file());
    let file = if path.is_file() { None } else { settings() }.unwrap_or_else(|| path.into());
    let real = file.canonicalize().or_else(|_| std::path::absolute(&file)).ok();
    let top = env::var_os("GITHUB_WORKSPACE").and_then(|top| Path::new(&top).canonicalize().ok());
    real.zip(top).and_then(|(real, top)| Some(real.strip_prefix(top).ok()?.to_owned())).unwrap_or(file)
}
