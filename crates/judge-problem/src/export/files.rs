//! The files of an export, and writing them as a folder or a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::files::or_here;
use crate::{Error, Program, Test};

/// The kit's files, by name.
pub type Kit<'a> = &'a [(&'a str, &'a str)];

/// The files of an exported problem, not yet written.
#[derive(Default)]
pub struct Export {
    pub(super) files: BTreeMap<String, Content>,
    notes: Vec<String>,
}

pub(super) enum Content {
    Copy(PathBuf),
    Text(String),
    Script(String),
}

impl Export {
    /// What the format can't express, and whatever else its user should know.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Makes a new folder or, if `out` ends in .zip, a new zip. It appears whole or not at all.
    pub fn write(&self, out: &Path) -> Result<(), Error> {
        if out.symlink_metadata().is_ok() && !out.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
            return Err(Error::invalid(out, "it is there already; remove it, or choose another --out"));
        }
        let write = || {
            let parent = or_here(out.parent().unwrap_or(out));
            fs::create_dir_all(parent)?;
            let staging = tempfile::Builder::new().prefix(".export-").tempdir_in(parent)?;
            let staged = staging.path().join("new");
            let zipped = out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
            if zipped { self.as_zip(&staged) } else { self.as_folder(&staged) }?;
            fs::rename(staged, out)
        };
        write().map_err(Error::writing(out))
    }

    fn as_folder(&self, folder: &Path) -> io::Result<()> {
        for (name, content) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            content.copy(&mut File::create(&path)?)?;
            if matches!(content, Content::Script(_)) {
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    fn as_zip(&self, path: &Path) -> io::Result<()> {
        let mut zip = ZipWriter::new(File::create(path)?);
        for (name, content) in &self.files {
            let mode = if matches!(content, Content::Script(_)) { 0o755 } else { 0o644 };
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            content.copy(&mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.files.insert(name.into(), Content::Text(text.into()));
    }

    pub(super) fn copy(&mut self, name: impl Into<String>, path: &Path) {
        self.files.insert(name.into(), Content::Copy(path.into()));
    }

    /// As `STEM.in` and `STEM.ans`.
    pub(super) fn test(&mut self, stem: &str, test: &Test) -> Result<(), Error> {
        for (end, path) in [("in", &test.input), ("ans", &test.answer)] {
            if !path.is_file() {
                return Err(Error::invalid(path, "this test is missing; run `judge generate`"));
            }
            self.copy(format!("{stem}.{end}"), path);
        }
        Ok(())
    }

    pub(super) fn files_of(&mut self, folder: &str, program: &Program) {
        program.files.iter().for_each(|file| self.copy(format!("{folder}/{}", file.name), &file.path));
    }

    pub(super) fn yaml(&mut self, name: impl Into<String>, value: &impl Serialize) -> Result<(), Error> {
        let name = name.into();
        // Other judges read YAML 1.1, in which a bare `no` or `1:30` is not text.
        let options = serde_saphyr::ser_options! { quote_all: true, prefer_block_scalars: false };
        let text = serde_saphyr::to_string_with_options(value, options);
        self.text(&name, text.map_err(|error| Error::invalid(name.as_ref(), error))?);
        Ok(())
    }
}

impl Content {
    fn copy(&self, to: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Copy(path) => io::copy(&mut File::open(path)?, to).map(drop),
            Self::Text(text) | Self::Script(text) => to.write_all(text.as_bytes()),
        }
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path).map_err(Error::reading(path))?).0.replace("\r\n", "\n"))
}

/// `07-name`: a name that sorts by `index` among `count`, and that every format allows.
pub(super) fn numbered(index: usize, count: usize, name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    format!("{:0width$}-{plain}", index + 1, width = count.to_string().len()).trim_end_matches(['-', '_']).into()
}
