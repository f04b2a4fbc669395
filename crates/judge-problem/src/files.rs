//! Listing folders, and naming paths.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What editors, interpreters and desktops leave around.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "__MACOSX", "Thumbs.db"].contains(&name)
}

/// Each file's relative and whole path, in natural order: `2.in` before `10.in`.
pub(crate) fn files_under(folder: &Path, max: usize) -> Result<Vec<(String, PathBuf)>, Error> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
            files.push((name, entry.into_path()));
        }
        if files.len() > max {
            return Err(Error::invalid(folder, format_args!("it holds more than {max} files")));
        }
    }
    files.sort_by(|(a, _), (b, _)| natord::compare(a, b).then_with(|| a.cmp(b)));
    Ok(files)
}

/// The files and folders directly in `folder`, sorted; none if it does not exist.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    let paths = listing.into_iter().map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>, Error>>()?;
    Ok(paths.into_iter().filter(|path| !is_litter(&file_name(path))).collect())
}

/// An empty path joins well and reads well in messages, but can't be opened.
pub(crate) fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// The nearest folder at or above `start` that holds `file`; relative, if it is in the current folder.
pub(crate) fn nearest_with(start: &Path, file: &str) -> Option<PathBuf> {
    let start = or_here(start).canonicalize().ok()?;
    let found = start.ancestors().find(|folder| folder.join(file).is_file())?;
    Some(std::env::current_dir().ok().and_then(|here| found.strip_prefix(here).ok()).unwrap_or(found).to_owned())
}
