//! Keeps the cache within its size, without walking it at every exit.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use bytesize::ByteSize;

/// A process that is killed never adds to the ledger, so it is checked against the disk this often.
const RECOUNT_AFTER: Duration = Duration::from_secs(24 * 3600);

/// Adds `written` to the ledger, a line of bytes for each process, and trims if it may be over `most`.
pub(crate) fn account(root: &Path, written: u64, most: ByteSize, lock: &File) -> io::Result<()> {
    if written == 0 {
        return Ok(());
    }
    let ledger = root.join("ledger");
    File::options().create(true).append(true).open(&ledger)?.write_all(format!("{written}\n").as_bytes())?;
    let total =
        fs::read_to_string(&ledger).ok().and_then(|text| text.lines().map(|line| line.parse::<u64>().ok()).sum());
    let stamp = root.join("counted");
    let stale = age(&stamp).is_none_or(|age| age > RECOUNT_AFTER);
    // While another process has the store open it may need any blob, so the last one out trims.
    if (stale || total.is_none_or(|total: u64| total > most.as_u64())) && lock.try_lock().is_ok() {
        fs::write(ledger, format!("{}\n", trim(root, most.as_u64())))?;
        fs::write(stamp, "")?;
    }
    Ok(())
}

/// Removes what was used longest ago, down to three quarters of `most`. Returns the size that is left.
fn trim(root: &Path, most: u64) -> u64 {
    let entries = walkdir::WalkDir::new(root).min_depth(3).into_iter().flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.blocks() * 512, entry.into_path()))
        })
        .collect();
    let mut total: u64 = files.iter().map(|(_, size, _)| size).sum();
    if total > most {
        files.sort();
        for (_, size, path) in files {
            if total > most / 4 * 3 && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
    }
    total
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
