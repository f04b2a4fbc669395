//! What the loaders of other people's formats share. A package is untrusted: no path or link leads out of it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::files::or_here;
use crate::files::{entries, file_name, is_litter};
use crate::{Error, Program, ProgramFile, Remark, RemarkKind, Verdict, archive};

const MAX_TEXT: ByteSize = ByteSize::mib(16);
/// Links to folders can make a small package look endless, so this counts every step of every walk.
const MAX_VISITS: usize = 500_000;

pub(crate) const FAILURES: [Verdict; 5] =
    [Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit, Verdict::RuntimeError];

pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    real: PathBuf,
    visits: usize,
    pub(crate) remarks: Vec<Remark>,
}

/// Any link will do: a package with a bad one is refused, and not read as a plain folder, whose links are followed.
pub(crate) fn marks(path: &Path) -> bool {
    path.is_file() || path.is_symlink()
}

pub(crate) fn scratch() -> Result<Arc<TempDir>, Error> {
    use std::os::unix::fs::PermissionsExt;
    let made =
        tempfile::Builder::new().prefix("problem-").permissions(std::fs::Permissions::from_mode(0o700)).tempdir();
    made.map(Arc::new).map_err(Error::writing(&std::env::temp_dir()))
}

impl Package {
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        let real = or_here(folder).canonicalize().map_err(Error::reading(folder))?;
        Ok(Self { folder: folder.into(), real, visits: 0, remarks: Vec::new() })
    }

    pub(crate) fn remark(&mut self, kind: RemarkKind, file: &Path, message: impl Into<String>) {
        let remark = Remark { kind, file: file.into(), message: message.into() };
        if !self.remarks.iter().rev().take(100).any(|earlier| *earlier == remark) {
            self.remarks.push(remark);
        }
    }

    /// A path that the package itself names. It need not exist.
    pub(crate) fn named(&self, name: &str) -> Result<PathBuf, Error> {
        let inside = archive::confine(name)
            .map_err(|_| Error::invalid(&self.folder, format_args!("`{name}` leads out of the package")))?;
        let path = self.folder.join(inside);
        self.confine(&path)?;
        Ok(path)
    }

    pub(crate) fn confine(&self, path: &Path) -> Result<(), Error> {
        match path.canonicalize() {
            Ok(real) if !real.starts_with(&self.real) => {
                Err(Error::invalid(path, "it is a link that leads out of the package; put a copy in its place"))
            }
            _ => Ok(()),
        }
    }

    fn visit(&mut self, path: &Path) -> Result<(), Error> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(Error::invalid(&self.folder, format_args!("it holds more than {MAX_VISITS} files")));
        }
        if path.is_symlink() { self.confine(path) } else { Ok(()) }
    }

    /// What is directly in a folder, sorted. Whoever goes on to use an entry confines it.
    pub(crate) fn entries(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        self.confine(folder)?;
        let found = entries(folder)?;
        self.visits += found.len();
        self.visit(folder)?;
        Ok(found)
    }

    /// All files at or under `path`.
    pub(crate) fn program(&mut self, path: &Path) -> Result<Program, Error> {
        self.confine(path)?;
        let mut files = Vec::new();
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())) {
            let entry = entry?;
            self.visit(entry.path())?;
            if entry.file_type().is_file() {
                let name = match entry.path().strip_prefix(path) {
                    Ok(below) if entry.depth() > 0 => below.to_string_lossy().into_owned(),
                    _ => file_name(path),
                };
                files.push(ProgramFile { name, path: entry.into_path() });
            }
        }
        Ok(Program { path: path.into(), files, ..Program::default() })
    }

    /// `None` if there is no such file.
    pub(crate) fn bytes(&self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        self.confine(path)?;
        if !path.is_file() && !path.is_symlink() {
            return Ok(None);
        }
        if path.exists() && !path.is_file() {
            return Err(Error::invalid(path, "it is not a file"));
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_TEXT.as_u64() + 1).read_to_end(&mut bytes));
        if read.map_err(Error::reading(path))? as u64 > MAX_TEXT.as_u64() {
            return Err(Error::invalid(path, format_args!("it is larger than {MAX_TEXT}")));
        }
        Ok(Some(bytes))
    }

    pub(crate) fn text(&self, path: &Path) -> Result<Option<String>, Error> {
        Ok(self.bytes(path)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }
}
