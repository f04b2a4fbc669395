//! The files beside a test that give its arguments, its files and its exit code: `NAME.args`, `NAME.files/`,
//! `NAME.expect_files/` and `NAME.exit_code`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::naming::{NAMINGS, Role, split_extension};
use super::reading::Found;
use crate::{Error, ProgramFile, Setup};

#[derive(Clone, Copy)]
enum Part {
    Args,
    ExitCode,
    GivenFile,
    ExpectedFile,
}

/// By the path before the extension: what each file is, its path, and its name in the program's folder.
pub(super) struct Companions<'a>(BTreeMap<&'a str, Vec<(Part, &'a str, &'a str)>>);

impl<'a> Companions<'a> {
    /// The companions among `files`, and the other files.
    pub(super) fn split(files: &'a [String]) -> (Self, Vec<String>) {
        let mut companions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut others = Vec::new();
        for file in files {
            match read(file) {
                Some((stem, part, name)) => companions.entry(stem).or_default().push((part, file.as_str(), name)),
                None => others.push(file.clone()),
            }
        }
        (Self(companions), others)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `NAME.in` for each test that has companions and no input.
    pub(super) fn missing_inputs(&self, files: &[String]) -> Vec<String> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut with_input = HashSet::new();
        for file in files {
            for (_, name) in
                NAMINGS.iter().filter_map(|naming| (naming.read)(file)).filter(|(role, _)| *role == Role::Input)
            {
                with_input.extend([name, split_extension(file).0.to_owned()]);
            }
        }
        self.0.keys().filter(|stem| !with_input.contains(**stem)).map(|stem| format!("{stem}.in")).collect()
    }

    pub(super) fn setup(&self, folder: &Path, test: &Found) -> Result<Setup, Error> {
        let parts = self.0.get(test.name.as_str()).or_else(|| self.0.get(split_extension(test.input).0));
        let mut setup = Setup { files_are_writable: true, ..Setup::default() };
        for &(part, file, name) in parts.into_iter().flatten() {
            let path = folder.join(file);
            match part {
                Part::Args => {
                    let words = shlex::split(&text_of(&path)?);
                    setup.args = words.ok_or_else(|| Error::invalid(&path, "a quote in it is not closed"))?;
                }
                Part::ExitCode => {
                    let code = text_of(&path)?.trim().parse::<u8>();
                    let code = code.map_err(|_| Error::invalid(&path, "it should hold one number, from 0 to 255"))?;
                    setup.exit_code = Some(code.into());
                }
                Part::GivenFile => setup.files.push(ProgramFile { name: name.into(), path }),
                Part::ExpectedFile => setup.expect_files.push(ProgramFile { name: name.into(), path }),
            }
        }
        Ok(setup)
    }
}

/// The path before the companion's extension, what it is, and for a file in a folder its name there.
fn read(file: &str) -> Option<(&str, Part, &str)> {
    let part_for = |extension: &str, is_folder| match (extension.to_lowercase().as_str(), is_folder) {
        ("args", false) => Some(Part::Args),
        ("exit_code" | "exit", false) => Some(Part::ExitCode),
        ("files", true) => Some(Part::GivenFile),
        ("expect_files" | "expect", true) => Some(Part::ExpectedFile),
        _ => None,
    };
    for (at, _) in file.match_indices('/') {
        let (stem, extension) = split_extension(&file[..at]);
        if let Some(part) = part_for(extension, true) {
            return Some((stem, part, &file[at + 1..]));
        }
    }
    // Notepad adds `.txt`.
    let (stem, extension) = split_extension(file.strip_suffix(".txt").unwrap_or(file));
    Some((stem, part_for(extension, false)?, ""))
}

fn text_of(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path).map_err(Error::reading(path))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(Error::invalid(path, "it is not UTF-8 text; save it as that")),
    }
}
