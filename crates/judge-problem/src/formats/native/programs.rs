//! Finds a problem's generators, validator and checker, and gives each the shared code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Spanned;

use crate::files::or_here;
use crate::files::{entries, file_name};
use crate::{Error, Program, ProgramFile, TomlFile};

/// Endings of files that lie among programs and are none.
const NOT_PROGRAMS: [&str; 7] = ["h", "hh", "hpp", "md", "txt", "exe", "o"];

pub(super) struct Programs {
    folder: PathBuf,
    /// Real paths.
    shared: Vec<PathBuf>,
}

impl Programs {
    pub(super) fn new(folder: &Path, file: &TomlFile, shared: &[Spanned<String>]) -> Result<Self, Error> {
        let find = |name: &Spanned<String>| {
            let path = folder.join(name.get_ref()).canonicalize().ok().filter(|path| path.is_file());
            path.ok_or_else(|| {
                file.error(name.span(), "there is no such file", "the path starts at the problem's folder")
            })
        };
        Ok(Self { folder: folder.into(), shared: shared.iter().map(find).collect::<Result<_, _>>()? })
    }

    /// The one program called `role`, whatever its extension.
    pub(super) fn single(&self, role: &str) -> Result<Option<Program>, Error> {
        let paths = self.programs_in(or_here(&self.folder))?;
        match paths.iter().filter(|path| stem(path) == role).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [path] => self.tool(path).map(Some),
            [first, second, ..] => Err(ambiguous(first, second)),
        }
    }

    pub(super) fn generators(&self) -> Result<BTreeMap<String, Program>, Error> {
        let mut generators = BTreeMap::new();
        for path in self.programs_in(&self.folder.join("generators"))? {
            if let Some(other) = generators.insert(stem(&path), self.tool(&path)?) {
                return Err(ambiguous(&other.path, &path));
            }
        }
        Ok(generators)
    }

    fn programs_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut paths = entries(folder)?;
        // A file with no extension is what someone built by hand.
        paths.retain(|path| {
            path.is_dir() || path.extension().is_some_and(|end| !NOT_PROGRAMS.iter().any(|no| end == *no))
        });
        paths.retain(|path| !path.canonicalize().is_ok_and(|real| self.shared.contains(&real)));
        Ok(paths)
    }

    /// Files keep their places relative to each other, so that an include means the same as it does on disk.
    pub(super) fn tool(&self, path: &Path) -> Result<Program, Error> {
        let mut program = Program::at(path)?;
        if self.shared.is_empty() {
            return Ok(program);
        }
        let home = if path.is_dir() { path } else { or_here(path.parent().unwrap_or(path)) };
        let home = home.canonicalize().map_err(Error::reading(home))?;
        let top =
            home.ancestors().find(|top| self.shared.iter().all(|shared| shared.starts_with(top))).unwrap_or(&home);
        let name = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_string_lossy().into_owned();
        for file in &mut program.files {
            file.name = name(&home.join(&file.name));
        }
        for shared in &self.shared {
            for name in [name(shared), name(&home.join(file_name(shared)))] {
                if !program.files.iter().chain(&program.shared).any(|file| file.name == name) {
                    program.shared.push(ProgramFile { name, path: shared.clone() });
                }
            }
        }
        Ok(program)
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn ambiguous(first: &Path, second: &Path) -> Error {
    Error::invalid(second, format_args!("it has the same name as {}; rename or remove one", first.display()))
}
