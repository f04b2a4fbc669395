use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

const MOST_FILES: usize = 10_000;

/// A problem's own program, or a folder of answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// Its file or folder.
    pub path: PathBuf,
    pub files: Vec<ProgramFile>,
    /// Code that it shares with others: there to be included, never the place where it starts.
    pub shared: Vec<ProgramFile>,
    /// What results call it, where that is more than the name of its file or folder.
    pub label: Option<String>,
    /// The id of its language, where the extensions are not to decide.
    pub language: Option<String>,
    /// The file or class that it starts at, where that is not to be guessed.
    pub entry: Option<String>,
    /// Whether it is built and started by its own files `build` and `run`.
    pub scripted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramFile {
    /// Its relative path when the program is built.
    pub name: String,
    pub path: PathBuf,
}

impl Program {
    /// One file, or all files in a folder but the hidden ones.
    pub fn at(path: &Path) -> Result<Self, Error> {
        let files = if path.metadata().map_err(Error::reading(path))?.is_dir() {
            files_under(path, MOST_FILES)?
        } else {
            vec![ProgramFile { name: file_name(path), path: path.into() }]
        };
        Ok(Self { path: path.into(), files, ..Self::default() })
    }

    /// Its label, or else the name of its file or folder.
    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| file_name(&self.path))
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What editors, interpreters and desktops leave around.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["__pycache__", "__MACOSX", "Thumbs.db"].contains(&name)
}

/// In natural order: `2.in` before `10.in`.
pub(crate) fn files_under(folder: &Path, most: usize) -> Result<Vec<ProgramFile>, Error> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
            files.push(ProgramFile { name, path: entry.into_path() });
        }
        if files.len() > most {
            return Err(Error::invalid(folder, format_args!("it holds more than {most} files")));
        }
    }
    files.sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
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
