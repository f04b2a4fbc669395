//! Keeps the cache within its limit, without reading all its folders at every write.
//!
//! All who share a cache add what they write to one ledger. When that nears the limit, a thread removes what was used
//! longest ago. A writer waits for it only if the cache would otherwise outgrow the limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use bytesize::ByteSize;

use crate::Digest;
use crate::layout::{self, BLOBS, RECORDS, UNFINISHED};
use crate::pins::Pins;
use crate::sync::locked;

/// A process that is killed leaves the ledger short and its unfinished files behind. Both are put right this often.
const RECOUNT_AFTER: Duration = Duration::from_secs(24 * 3600);
/// Files take whole blocks of the disk.
const BLOCK: u64 = 4096;

pub(crate) struct Trimmer {
    cache: Arc<Cache>,
    /// Bytes that were written and are not in the ledger yet.
    unreported: AtomicU64,
    background: Mutex<Option<JoinHandle<()>>>,
}

struct Cache {
    root: PathBuf,
    limit: u64,
    pins: Arc<Pins>,
}

impl Trimmer {
    pub(crate) fn new(root: &Path, limit: ByteSize, pins: Arc<Pins>) -> Self {
        let cache = Arc::new(Cache { root: root.into(), limit: limit.as_u64(), pins });
        Self { cache, unreported: AtomicU64::new(0), background: Mutex::default() }
    }

    /// Takes note of a new file.
    pub(crate) fn count(&self, bytes: u64) {
        let bytes = bytes.next_multiple_of(BLOCK);
        let step = self.cache.limit / 16;
        if self.unreported.fetch_add(bytes, Ordering::Relaxed) + bytes < step {
            return;
        }
        let Some(total) = self.report() else { return };
        // Up to one more step is written before the next look.
        let (hard, soft) = (self.cache.limit - step, self.cache.limit - 3 * step);
        if total > hard {
            self.cache.trim_if_over(hard);
        } else if total > soft || self.cache.is_recount_due() {
            self.trim_in_background(soft);
        }
    }

    /// Brings the ledger up to date, and returns once the cache is within its limit.
    pub(crate) fn finish(&self) {
        if let Some(thread) = locked(&self.background).take() {
            let _ = thread.join();
        }
        if self.report().is_some_and(|total| total > self.cache.limit || self.cache.is_recount_due()) {
            self.cache.trim_if_over(self.cache.limit);
        }
    }

    /// Returns the ledger's new total, if there was something to add and that worked.
    fn report(&self) -> Option<u64> {
        match self.unreported.swap(0, Ordering::Relaxed) {
            0 => None,
            written => self.cache.update_ledger(|total| total.saturating_add(written)).ok(),
        }
    }

    fn trim_in_background(&self, threshold: u64) {
        let mut background = locked(&self.background);
        if background.as_ref().is_none_or(JoinHandle::is_finished) {
            let cache = self.cache.clone();
            *background = std::thread::Builder::new().spawn(move || cache.trim_if_over(threshold)).ok();
        }
    }
}

impl Cache {
    fn trim_if_over(&self, threshold: u64) {
        if let Err(error) = self.try_trim_if_over(threshold) {
            tracing::warn!(%error, folder = %self.root.display(), "cannot trim the cache");
        }
    }

    fn try_trim_if_over(&self, threshold: u64) -> io::Result<()> {
        // One thread of one process trims at a time, and may leave the next nothing to do.
        let _turn = self.lock("trimming")?;
        let before = self.update_ledger(|total| total)?;
        if before <= threshold && !self.is_recount_due() {
            return Ok(());
        }
        let left = self.remove_oldest(threshold);
        self.update_ledger(|total| left + total.saturating_sub(before))?;
        for entry in fs::read_dir(self.root.join(UNFINISHED)).into_iter().flatten().flatten() {
            if age(&entry.path()) > Some(RECOUNT_AFTER) {
                let _ = fs::remove_file(entry.path());
            }
        }
        fs::write(self.root.join("counted"), "")
    }

    /// Goes well below the limit, so that the next time is not soon. Returns the size that is left.
    fn remove_oldest(&self, threshold: u64) -> u64 {
        let mut entries: Vec<Entry> = entries(&self.root).collect();
        let found: u64 = entries.iter().map(|entry| entry.size).sum();
        if found <= threshold {
            return found;
        }
        entries.sort_unstable_by_key(|entry| entry.used);
        let mut left = found;
        for entry in entries {
            if left <= self.limit / 8 * 5 {
                break;
            }
            let remove = |kind| fs::remove_file(layout::path(&self.root, kind, entry.digest)).is_ok();
            let removed =
                if entry.is_blob { self.pins.unless_pinned(entry.digest, || remove(BLOBS)) } else { remove(RECORDS) };
            if removed {
                left -= entry.size;
            }
        }
        tracing::info!(found, left, limit = self.limit, "trimmed the cache");
        left
    }

    /// The ledger is lines of byte counts. A damaged one counts as full, which leads to a recount.
    fn update_ledger(&self, change: impl FnOnce(u64) -> u64) -> io::Result<u64> {
        let mut ledger = self.lock("ledger")?;
        let mut text = String::new();
        let total = ledger
            .read_to_string(&mut text)
            .ok()
            .and_then(|_| text.lines().try_fold(0_u64, |sum, line| sum.checked_add(line.parse().ok()?)));
        let total = change(total.unwrap_or(self.limit.saturating_add(1)));
        let line = format!("{total}\n");
        ledger.write_all_at(line.as_bytes(), 0)?;
        ledger.set_len(line.len() as u64)?;
        Ok(total)
    }

    fn lock(&self, name: &str) -> io::Result<File> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(self.root.join(name))?;
        file.lock()?;
        Ok(file)
    }

    fn is_recount_due(&self) -> bool {
        age(&self.root.join("counted")).is_none_or(|age| age > RECOUNT_AFTER)
    }
}

/// A blob or a record. It holds no path, since there may be a million of them.
struct Entry {
    used: SystemTime,
    size: u64,
    is_blob: bool,
    digest: Digest,
}

fn entries(root: &Path) -> impl Iterator<Item = Entry> {
    [BLOBS, RECORDS].into_iter().flat_map(|kind| {
        walkdir::WalkDir::new(root.join(kind)).min_depth(2).into_iter().flatten().filter_map(move |file| {
            let digest = blake3::Hash::from_hex(file.file_name().as_encoded_bytes()).ok()?.into();
            let metadata = file.metadata().ok()?;
            let size = metadata.len().next_multiple_of(BLOCK);
            Some(Entry { used: metadata.modified().ok()?, size, is_blob: kind == BLOBS, digest })
        })
    })
}

pub(crate) fn size(root: &Path) -> ByteSize {
    ByteSize(entries(root).map(|entry| entry.size).sum())
}

/// Removes the temporary stores of processes that were killed.
pub(crate) fn remove_abandoned(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        // A younger one may be about to be locked.
        if entry.file_name().to_string_lossy().starts_with(prefix)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && age(&path) > Some(Duration::from_secs(60))
            && File::open(&path).is_ok_and(|store| store.try_lock().is_ok())
        {
            let _ = fs::remove_dir_all(path);
        }
    }
}

fn age(path: &Path) -> Option<Duration> {
    SystemTime::now().duration_since(fs::metadata(path).ok()?.modified().ok()?).ok()
}
