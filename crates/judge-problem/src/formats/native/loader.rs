//! What every part of reading a problem.toml needs.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::programs::Programs;
use super::schema::ProblemTable;
use super::shapes::FileMap;
use crate::files::file_name;
use crate::{Error, ProgramFile, TomlFile};

pub(super) struct Loader<'a> {
    pub(super) folder: &'a Path,
    pub(super) file: &'a Arc<TomlFile>,
    pub(super) table: &'a ProblemTable,
    pub(super) programs: Programs,
    /// Whether a model solution can make the answers that are missing.
    pub(super) has_solution: bool,
}

impl Loader<'_> {
    /// An error that points at `at` in the file.
    pub(super) fn fail<T, R>(&self, at: &Spanned<T>, title: &str, label: &str) -> Result<R, Error> {
        Err(self.file.error(at.span(), title, label))
    }

    /// A file in the problem's folder, which the value `at` names.
    pub(super) fn own_file<T>(&self, at: &Spanned<T>, name: &str) -> Result<PathBuf, Error> {
        let path = self.folder.join(name);
        if !stays_inside(name) {
            self.fail(at, "this path leaves the problem's folder", "move the file into it")
        } else if path.is_file() {
            Ok(path)
        } else {
            self.fail(at, &format!("there is no file {}", path.display()), "the path starts at the problem's folder")
        }
    }

    /// A file that is not given another name keeps its own, with its folders only if `keeps_folders`.
    pub(super) fn own_files(
        &self,
        map: Option<&Spanned<FileMap>>,
        keeps_folders: bool,
    ) -> Result<Vec<ProgramFile>, Error> {
        let Some(map) = map else { return Ok(Vec::new()) };
        let mut files: Vec<ProgramFile> = Vec::new();
        for (name, given) in &map.get_ref().0 {
            let path = self.own_file(map, given)?;
            let name = name.clone().unwrap_or_else(|| if keeps_folders { given.clone() } else { file_name(&path) });
            let name = name.trim_start_matches("./").to_owned();
            let is_plain = name.split('/').all(|part| !matches!(part, "" | "." | "..")) && !name.contains('\0');
            if !is_plain || files.iter().any(|file| file.name == name) {
                return self.fail(
                    map,
                    &format!("`{name}` can't be a file's name here"),
                    "each is a relative path, once",
                );
            }
            files.push(ProgramFile { name, path });
        }
        Ok(files)
    }
}

fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
