//! Writes a problem for other judges, or for students.

mod answers;
mod icpc;
mod latex;
mod programs;
mod rust;
mod scores;
mod student;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::program::{entries, file_name};
use crate::workspace::or_here;
use crate::{Error, Problem, Program, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The ICPC package format, 2025-09.
    Icpc,
    IcpcLegacy,
    /// Our own format, with nothing in it that is hidden from students.
    Student,
}

/// The kit's files, by name.
pub type Kit<'a> = &'a [(&'a str, &'a str)];

/// The files of an exported problem, not yet written.
#[derive(Default)]
pub struct Export {
    files: BTreeMap<String, Content>,
    notes: Vec<String>,
}

enum Content {
    Copy(PathBuf),
    Text(String),
    Script(String),
}

/// A statement in Markdown.
struct Statement {
    language: String,
    title: Option<String>,
    body: String,
}

impl Export {
    /// Fails where the result would judge wrongly. What is only lost is in the notes.
    pub fn new(problem: &Problem, format: Format, kit: Kit) -> Result<Self, Error> {
        if problem.limits.exact {
            return Err(Error::invalid(&problem.folder, "it is a package already; only our own problems are exported"));
        }
        let mut export = Self::default();
        match format {
            Format::Student => student::write(&mut export, problem, kit)?,
            _ => icpc::write(&mut export, problem, format == Format::IcpcLegacy, kit)?,
        }
        Ok(export)
    }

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

    fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.files.insert(name.into(), Content::Text(text.into()));
    }

    fn copy(&mut self, name: impl Into<String>, path: &Path) {
        self.files.insert(name.into(), Content::Copy(path.into()));
    }

    /// As `STEM.in` and `STEM.ans`.
    fn test(&mut self, stem: &str, test: &Test) -> Result<(), Error> {
        for (end, path) in [("in", &test.input), ("ans", &test.answer)] {
            if !path.is_file() {
                return Err(Error::invalid(path, "this test is missing; run `judge generate`"));
            }
            self.copy(format!("{stem}.{end}"), path);
        }
        Ok(())
    }

    fn files_of(&mut self, folder: &str, program: &Program) {
        program.files.iter().for_each(|file| self.copy(format!("{folder}/{}", file.name), &file.path));
    }

    /// Reads the statements, and puts the pictures that they show in `folder`.
    fn statements(&mut self, problem: &Problem, folder: &str) -> Result<Vec<Statement>, Error> {
        let mut statements = Vec::new();
        for path in entries(or_here(&problem.folder))? {
            let name = file_name(&path);
            let Some(language) = name.strip_prefix("statement").and_then(|rest| rest.strip_suffix(".md")) else {
                continue;
            };
            let text = read_text(&path)?;
            for picture in latex::pictures(&text) {
                let inside = crate::archive::confine(&picture).ok().filter(|name| problem.folder.join(name).is_file());
                match inside {
                    Some(name) => self.copy(format!("{folder}{name}"), &problem.folder.join(&name)),
                    None => self.note(format!("the picture {picture} is not in the problem's folder, and is left out")),
                }
            }
            let heading = text.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n'));
            statements.push(Statement {
                language: language.strip_prefix('.').unwrap_or("en").into(),
                title: heading.map(|(title, _)| title.trim().into()),
                body: heading.map_or(&*text, |(_, body)| body.trim_start()).into(),
            });
        }
        if statements.is_empty() {
            self.note("there is no statement");
        }
        Ok(statements)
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

fn read_text(path: &Path) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path).map_err(Error::reading(path))?).0.replace("\r\n", "\n"))
}

/// `07-name`: a name that sorts by `index` among `count`, and that every format allows.
fn numbered(index: usize, count: usize, name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    format!("{:0width$}-{plain}", index + 1, width = count.to_string().len()).trim_end_matches(['-', '_']).into()
}

/// Text or a list as YAML, of which JSON is a part.
fn quoted(value: impl serde::Serialize) -> String {
    serde_json::json!(value).to_string()
}
