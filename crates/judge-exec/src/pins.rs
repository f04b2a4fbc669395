//! Marks the blobs that are in use, so that no process trims them.
//!
//! A pin is a shared lock on one byte of an empty file, at an offset taken from the blob's digest. Whoever removes a
//! blob holds that byte exclusively meanwhile. The kernel drops the locks of a process that dies, so no pin goes stale.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use judge_sandbox::byte_lock;

use crate::Digest;
use crate::layout::with_parent;
use crate::sync::locked;

/// The kernel searches a file's locks one by one, so they are spread over several files.
const SHARDS: usize = 8;

/// The pins of one open store.
pub(crate) struct Pins {
    shards: [Mutex<Shard>; SHARDS],
}

struct Shard {
    path: PathBuf,
    file: Option<File>,
    /// How many pins there are at each offset.
    counts: HashMap<i64, usize>,
}

/// Keeps one blob until it is dropped.
pub(crate) struct Pin {
    pins: Arc<Pins>,
    digest: Digest,
}

impl Pins {
    pub(crate) fn new(root: &Path) -> Self {
        let shard = |number| Shard { path: root.join(format!("pins/{number}")), file: None, counts: HashMap::new() };
        Self { shards: std::array::from_fn(|number| Mutex::new(shard(number))) }
    }

    pub(crate) fn pin(self: &Arc<Self>, digest: Digest) -> Pin {
        let (mut shard, offset) = self.locate(digest);
        // A cache that can't be written to can still be read, and this process's own trimming goes by the counts.
        if let Err(error) = shard.file().and_then(|file| byte_lock::share(file, offset)) {
            tracing::debug!(%error, %digest, "cannot tell other processes that a blob is in use");
        }
        *shard.counts.entry(offset).or_default() += 1;
        Pin { pins: self.clone(), digest }
    }

    /// Calls `remove` if nobody uses the blob, and lets nobody begin to meanwhile. Returns whether it was removed.
    pub(crate) fn unless_pinned(&self, digest: Digest, remove: impl FnOnce() -> bool) -> bool {
        let (mut shard, offset) = self.locate(digest);
        if shard.counts.contains_key(&offset) {
            return false;
        }
        let Ok(file) = shard.file() else { return false };
        if byte_lock::try_exclusive(file, offset).is_err() {
            return false;
        }
        let removed = remove();
        let _ = byte_lock::release(file, offset);
        removed
    }

    pub(crate) fn release_all(&self) {
        for shard in &self.shards {
            let mut shard = locked(shard);
            shard.counts.clear();
            shard.file = None;
        }
    }

    fn locate(&self, digest: Digest) -> (MutexGuard<'_, Shard>, i64) {
        let bytes = digest.as_bytes();
        let offset = bytes[1..8].iter().fold(0, |offset, &byte| offset << 8 | i64::from(byte));
        (locked(&self.shards[usize::from(bytes[0]) % SHARDS]), offset)
    }
}

impl Shard {
    /// Opens the file on first need, and again after someone has deleted the cache.
    fn file(&mut self) -> io::Result<&File> {
        let file = match self.file.take() {
            Some(file) if file.metadata().is_ok_and(|metadata| metadata.nlink() > 0) => file,
            _ => {
                let open = |path: &Path| File::options().read(true).write(true).create(true).truncate(false).open(path);
                let file = with_parent(&self.path, open)?;
                self.counts.keys().try_for_each(|&offset| byte_lock::share(&file, offset))?;
                file
            }
        };
        Ok(self.file.insert(file))
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let (mut shard, offset) = self.pins.locate(self.digest);
        let Some(count) = shard.counts.get_mut(&offset) else { return };
        *count -= 1;
        if *count == 0 {
            shard.counts.remove(&offset);
            if let Some(file) = &shard.file {
                let _ = byte_lock::release(file, offset);
            }
        }
    }
}

/// The pins that a blob and its clones share: one for each store that has it. They are no part of its value.
#[derive(Clone, Default)]
pub(crate) struct PinSet(Arc<Mutex<Vec<Pin>>>);

impl PinSet {
    pub(crate) fn has_one_of(&self, pins: &Arc<Pins>) -> bool {
        locked(&self.0).iter().any(|pin| Arc::ptr_eq(&pin.pins, pins))
    }

    pub(crate) fn add(&self, pin: Pin) {
        locked(&self.0).push(pin);
    }
}

impl PartialEq for PinSet {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for PinSet {}

impl fmt::Debug for PinSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
