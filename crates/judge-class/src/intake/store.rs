//! A folder or a zip as a list of entries that are read on demand. Nothing is ever unpacked onto the disk.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::names::clutter;

/// What one download, or one student's part of it, may hold.
pub(crate) struct Allowance {
    pub(crate) files: usize,
    pub(crate) bytes: u64,
}

pub(crate) const DOWNLOAD: Allowance = Allowance { files: 500_000, bytes: 64 << 30 };
pub(crate) const STUDENT: Allowance = Allowance { files: 5_000, bytes: 256 << 20 };
/// Zips inside zips, not counting the download itself.
pub(crate) const NESTING: usize = 3;
const PATH_BYTES: usize = 1024;

/// Why an archive was not opened. Reads on from "was refused: ".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("`{0}` leads out of the archive's folder")]
    Escapes(String),
    #[error("`{0}` is a link")]
    Link(String),
    #[error("it holds more than {0} files")]
    TooMany(usize),
    #[error("it unpacks to more than {}", ByteSize(*.0))]
    TooLarge(u64),
    #[error("it has zips inside zips more than {NESTING} deep")]
    TooDeep,
    #[error("it has a path of more than {PATH_BYTES} bytes")]
    LongPath,
    #[error("it cannot be read as a zip ({0})")]
    Damaged(#[from] zip::result::ZipError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    File,
    /// Listed so that a student with an empty folder gets a row.
    Folder,
    Clutter,
    Link,
    /// A pipe, a socket or a device.
    Special,
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// With forward slashes; a folder's ends in one.
    pub(crate) path: String,
    pub(crate) kind: Kind,
    pub(crate) size: u64,
    /// Its place in the store.
    index: usize,
}

pub(crate) trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub(crate) enum Store {
    Folder(Vec<PathBuf>),
    Zip(ZipArchive<Box<dyn Bytes>>),
}

impl Store {
    /// Lists a folder, apart from the paths in `skip`. Links are listed and never followed.
    pub(crate) fn folder(root: &Path, skip: &[PathBuf]) -> Result<(Self, Vec<Entry>), Refusal> {
        let (mut places, mut entries) = (Vec::new(), Vec::new());
        let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        while let Some(found) = walk.next() {
            let (place, mut kind, size) = match found {
                Ok(found) => {
                    let kind = match found.file_type() {
                        kind if kind.is_dir() => Kind::Folder,
                        kind if kind.is_file() => Kind::File,
                        kind if kind.is_symlink() => Kind::Link,
                        _ => Kind::Special,
                    };
                    let size = found.metadata().map_or(0, |metadata| metadata.len());
                    (found.into_path(), kind, size)
                }
                Err(error) => {
                    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    (error.path().unwrap_or(root).to_owned(), Kind::Unreadable(cause), 0)
                }
            };
            let mut path = place.strip_prefix(root).unwrap_or(&place).to_string_lossy().into_owned();
            if kind != Kind::Link && place.is_dir() {
                path.push('/');
            }
            let (skipped, is_clutter) = (skip.contains(&place), clutter(&path).is_some());
            if kind == Kind::Folder && (skipped || is_clutter) {
                walk.skip_current_dir();
            }
            if skipped {
                continue;
            }
            if is_clutter {
                kind = Kind::Clutter;
            }
            if entries.len() == DOWNLOAD.files {
                return Err(Refusal::TooMany(DOWNLOAD.files));
            }
            entries.push(Entry { path, kind, size, index: places.len() });
            places.push(place);
        }
        Ok((Self::Folder(places), entries))
    }

    pub(crate) fn zip_file(file: File) -> Result<(Self, Vec<Entry>), Refusal> {
        Self::zip(Box::new(BufReader::new(file)), &DOWNLOAD)
    }

    pub(crate) fn zip_bytes(bytes: Vec<u8>) -> Result<(Self, Vec<Entry>), Refusal> {
        Self::zip(Box::new(Cursor::new(bytes)), &STUDENT)
    }

    /// Reads only the table of contents, so that a refusal costs no unpacking.
    fn zip(bytes: Box<dyn Bytes>, allowance: &Allowance) -> Result<(Self, Vec<Entry>), Refusal> {
        let mut archive = ZipArchive::new(bytes)?;
        if archive.len() > DOWNLOAD.files {
            return Err(Refusal::TooMany(allowance.files));
        }
        let (mut entries, mut seen, mut total) = (Vec::new(), HashSet::new(), 0u64);
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            // macOS and Info-ZIP write UTF-8 names without setting the flag that says so.
            let path = confine(std::str::from_utf8(file.name_raw()).unwrap_or(file.name()))?;
            if let Some(start) = clutter(&path) {
                if seen.insert(start.to_owned()) {
                    entries.push(Entry { path: start.to_owned(), kind: Kind::Clutter, size: 0, index });
                }
            } else if !path.is_empty() {
                let kind = match () {
                    () if file.is_symlink() => Kind::Link,
                    () if path.ends_with('/') => Kind::Folder,
                    () => Kind::File,
                };
                total = total.saturating_add(file.size());
                entries.push(Entry { path, kind, size: file.size(), index });
            }
            if entries.len() > allowance.files {
                return Err(Refusal::TooMany(allowance.files));
            }
        }
        if total > allowance.bytes {
            return Err(Refusal::TooLarge(allowance.bytes));
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((Self::Zip(archive), entries))
    }

    /// The first `most` bytes of a file. Limits are checked against stated sizes, so a larger file is an error.
    pub(crate) fn read(&mut self, entry: &Entry, most: u64) -> io::Result<Vec<u8>> {
        let file: Box<dyn Read> = match self {
            Self::Folder(places) => Box::new(File::open(&places[entry.index])?),
            Self::Zip(archive) => Box::new(archive.by_index(entry.index)?),
        };
        let mut bytes = Vec::new();
        file.take(most.min(entry.size.saturating_add(1))).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > entry.size {
            return Err(io::Error::other("it is larger than its stated size"));
        }
        Ok(bytes)
    }
}

/// An archive's path with forward slashes, unless it could land outside the folder that it is unpacked in.
fn confine(name: &str) -> Result<String, Refusal> {
    if name.len() > PATH_BYTES {
        return Err(Refusal::LongPath);
    }
    let path = name.replace('\\', "/");
    let drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    if drive || path.starts_with('/') || path.split('/').any(|part| part == "..") {
        return Err(Refusal::Escapes(name.to_owned()));
    }
    Ok(path.split_inclusive('/').filter(|part| !matches!(*part, "/" | "./" | ".")).collect())
}
