//! The digest of files on the host that programs can read and that are no action's inputs: headers and libraries.

use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::{Digest, Store};

/// A larger file goes by its size and date.
const MAX_HASHED: ByteSize = ByteSize::mib(64);

/// A file, or a folder down to some depth. Internal: it has no stable interface.
#[derive(Clone, Copy, Debug)]
pub struct Tree<'a> {
    pub root: &'a Path,
    pub depth: usize,
    /// Whether files go by their size alone, for a folder that may hold gigabytes.
    pub by_size: bool,
}

struct Entry {
    /// Which of the trees it is in.
    tree: usize,
    path: PathBuf,
    /// Of what it points to, if it is a link.
    metadata: Metadata,
}

impl Store {
    /// Of names and contents, so that machines with equal files agree wherever those lie. The contents are read again
    /// only when a file's inode says that it has changed. Internal: it has no stable interface.
    pub fn digest_of_trees(&self, trees: &[Tree<'_>]) -> Digest {
        let entries: Vec<Entry> = trees.iter().enumerate().flat_map(|(number, tree)| list(number, tree)).collect();
        let stamps: Vec<_> = entries.iter().map(Entry::stamp).collect();
        let by_size: Vec<bool> = trees.iter().map(|tree| tree.by_size).collect();
        let key = Digest::of_value(&("trees", stamps, by_size));
        self.recall(key).unwrap_or_else(|| {
            let describe = |entry: &Entry| {
                let name = entry.path.strip_prefix(trees[entry.tree].root).unwrap_or(&entry.path);
                (name.as_os_str().as_encoded_bytes().to_vec(), entry.content(trees[entry.tree].by_size))
            };
            let digest = Digest::of_value(&entries.iter().map(describe).collect::<Vec<_>>());
            tracing::debug!(?trees, files = entries.len(), %digest, "read the host's files");
            let _ = self.remember(key, &digest);
            digest
        })
    }
}

/// A link to a folder is listed and not entered.
fn list(number: usize, tree: &Tree<'_>) -> Vec<Entry> {
    let walk = walkdir::WalkDir::new(tree.root).max_depth(tree.depth).into_iter().flatten();
    let mut paths: Vec<PathBuf> = walk.map(walkdir::DirEntry::into_path).collect();
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
        .into_iter()
        .filter_map(|path| Some(Entry { tree: number, metadata: fs::metadata(&path).ok()?, path }))
        .collect()
}

impl Entry {
    fn stamp(&self) -> (&[u8], u64, u64, i64, i64) {
        let file = &self.metadata;
        (self.path.as_os_str().as_encoded_bytes(), file.ino(), file.len(), file.ctime(), file.ctime_nsec())
    }

    /// `None` for a folder, a device, or a file that can't be read.
    fn content(&self, by_size: bool) -> Option<Digest> {
        let file = &self.metadata;
        if !file.is_file() {
            None
        } else if by_size {
            Some(Digest::of_value(&file.len()))
        } else if file.len() > MAX_HASHED.as_u64() {
            Some(Digest::of_value(&(file.len(), file.mtime(), file.mtime_nsec())))
        } else {
            Digest::of_file(&self.path).ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_change_to_names_or_contents_is_seen_and_no_other() {
        let store = Store::temporary().unwrap();
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let digest = |root: &Path| store.digest_of_trees(&[Tree { root, depth: usize::MAX, by_size: false }]);
        for root in [here.path(), there.path()] {
            fs::create_dir(root.join("deep")).unwrap();
            fs::write(root.join("deep/k.h"), "0").unwrap();
        }
        let (root, outside) = (here.path(), there.path().join("deep/k.h"));
        assert_eq!(digest(root), digest(there.path()));

        let mut seen = HashSet::from([digest(root)]);
        let changes: [&dyn Fn() -> std::io::Result<()>; 5] = [
            &|| fs::write(root.join("deep/k.h"), "12"),
            &|| fs::rename(root.join("deep/k.h"), root.join("deep/l.h")),
            &|| std::os::unix::fs::symlink(&outside, root.join("link.h")),
            &|| fs::write(&outside, "345"),
            &|| fs::remove_file(root.join("deep/l.h")),
        ];
        for (number, change) in changes.into_iter().enumerate() {
            change().unwrap();
            assert!(seen.insert(digest(root)), "change {number}");
        }
    }
}
