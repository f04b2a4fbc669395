//! What every part of reading a problem.toml needs.

use std::path::Path;

use toml::Spanned;

use super::programs::Programs;
use super::schema::ProblemTable;
use crate::{Error, TomlFile};

pub(super) struct Loader<'a> {
    pub(super) folder: &'a Path,
    pub(super) file: &'a TomlFile,
    pub(super) table: &'a ProblemTable,
    pub(super) programs: Programs,
}

impl Loader<'_> {
    /// An error that points at `at` in the file.
    pub(super) fn fail<T, R>(&self, at: &Spanned<T>, title: &str, label: &str) -> Result<R, Error> {
        Err(self.file.error(at.span(), title, label))
    }
}
