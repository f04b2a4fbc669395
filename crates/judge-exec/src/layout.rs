//! Where a store keeps its files.

use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use crate::Digest;

pub(crate) const BLOBS: &str = "blobs";
pub(crate) const RECORDS: &str = "records";
/// Blobs that are still being written.
pub(crate) const UNFINISHED: &str = "tmp";

/// The file of a blob or a record.
pub(crate) fn path(root: &Path, kind: &str, digest: Digest) -> PathBuf {
    let name = digest.to_string();
    root.join(format!("{kind}/{}/{name}", &name[..1]))
}

/// The cache holds answers and students' programs.
pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

/// Makes the folder above `path` on first need, which is also after someone has deleted the cache.
pub(crate) fn with_parent<T>(path: &Path, create: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match (create(path), path.parent()) {
        (Err(error), Some(parent)) if error.kind() == io::ErrorKind::NotFound => {
            make_private(parent).and_then(|()| create(path))
        }
        (result, _) => result,
    }
}
