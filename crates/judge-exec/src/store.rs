//! Blobs and records on disk.
//!
//! Nothing read from it is trusted: a blob is checked against its digest before its first use, and a
//! record against its checksum. So it needs no `fsync`, and damage only costs the work again.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use bytesize::ByteSize;
use judge_sandbox::Content;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::hashed::BUFFER;
use crate::layout::{self, BLOBS, RECORDS, UNFINISHED, make_private, with_parent};
use crate::pins::{Pin, Pins};
use crate::recent::RecentSet;
use crate::sync::locked;
use crate::trim::{self, Trimmer};
use crate::{Blob, Digest, Error, HashedFile};

/// The layout's version. Another version starts afresh beside this one.
const VERSION: &str = "v1";
const TEMPORARY_PREFIX: &str = "judge-cache-";
/// How many blobs that are no longer in use are remembered as sound, so that they need not be hashed again.
const MAX_REMEMBERED: usize = 2048;

/// A cache folder, which any number of processes may share.
pub struct Store {
    root: PathBuf,
    /// Whether it is removed when it closes.
    temporary: bool,
    /// Shared by all who have the store open, so that a process can tell when it is alone.
    _lock: File,
    pins: Arc<Pins>,
    /// `None` if there is no limit.
    trimmer: Option<Trimmer>,
    sound: Mutex<RecentSet<Digest>>,
}

impl Store {
    /// Opens or makes a cache, which is kept within `limit` as it is written to. Blobs in use are never trimmed.
    pub fn open(folder: &Path, limit: ByteSize) -> Result<Self, Error> {
        let opened = std::path::absolute(folder.join(VERSION)).and_then(|root| Self::at(root, false, Some(limit)));
        opened.map_err(|source| Error::Cache { folder: folder.into(), source })
    }

    /// An empty store that leaves nothing behind.
    pub fn temporary() -> Result<Self, Error> {
        Self::in_temporary_folder(None)
    }

    /// As [`Store::temporary`], and kept within `limit`. Internal: it has no stable interface.
    pub fn temporary_with_limit(limit: ByteSize) -> Result<Self, Error> {
        Self::in_temporary_folder(Some(limit))
    }

    fn in_temporary_folder(limit: Option<ByteSize>) -> Result<Self, Error> {
        let folder = std::env::temp_dir();
        trim::remove_abandoned(&folder, TEMPORARY_PREFIX);
        let made =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).permissions(Permissions::from_mode(0o700)).tempdir();
        made.and_then(|made| Self::at(made.keep(), true, limit)).map_err(|source| Error::Cache { folder, source })
    }

    fn at(root: PathBuf, temporary: bool, limit: Option<ByteSize>) -> io::Result<Self> {
        make_private(&root)?;
        let lock = File::open(&root)?;
        if lock.try_lock().is_ok() {
            let _ = fs::remove_dir_all(root.join(UNFINISHED));
        }
        lock.lock_shared()?;
        let pins = Arc::new(Pins::new(&root));
        // A small cache holds few blobs, since each takes a block of the disk.
        let remembered = limit.map_or(MAX_REMEMBERED, |limit| MAX_REMEMBERED.min(limit.as_u64() as usize / 4096));
        let trimmer = limit.map(|limit| Trimmer::new(&root, limit, pins.clone()));
        Ok(Self { root, temporary, _lock: lock, pins, trimmer, sound: Mutex::new(RecentSet::new(remembered)) })
    }

    pub fn folder(&self) -> &Path {
        &self.root
    }

    /// What its blobs and records take on the disk. It reads every folder. Internal: it has no stable interface.
    pub fn size(&self) -> ByteSize {
        trim::size(&self.root)
    }

    /// Trims the cache, or removes a temporary one. Dropping the store does the same.
    pub fn close(&self) {
        if let Some(trimmer) = &self.trimmer {
            trimmer.finish();
        }
        if self.temporary {
            let _ = fs::remove_dir_all(&self.root);
        }
    }

    pub fn put(&self, bytes: &[u8]) -> Result<Blob, Error> {
        let blob = Blob::of(bytes);
        if self.has(&blob) {
            return Ok(blob);
        }
        self.put_written(|writer| writer.write_all(bytes))
    }

    /// Takes in what `write` writes, without holding it all in memory.
    pub fn put_written(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Blob, Error> {
        let mut writer = self.writer();
        write(&mut writer).and_then(|()| writer.finish()).map_err(|source| self.error(source))
    }

    /// Takes in a file, and shows each part of it to `inspect` on the way.
    pub fn put_file(&self, path: &Path, inspect: impl FnMut(&[u8])) -> Result<Blob, Error> {
        self.put_hashed(HashedFile::read(path, inspect)?)
    }

    /// Hashing is much cheaper than copying, and usually shows that no copy is needed.
    pub fn put_hashed(&self, file: HashedFile) -> Result<Blob, Error> {
        if self.has(&file.blob) {
            return Ok(file.blob);
        }
        let mut writer = self.writer();
        file.read_again(|part| writer.write_all(part).map_err(|source| self.error(source)))?;
        writer.finish().map_err(|source| self.error(source))
    }

    pub fn reader(&self, blob: &Blob) -> Result<Box<dyn BufRead + Send>, Error> {
        Ok(match blob.inline() {
            Some(bytes) => Box::new(Cursor::new(bytes.clone())),
            None => {
                let file = File::open(self.path(BLOBS, blob.digest())).map_err(|source| self.error(source))?;
                Box::new(BufReader::with_capacity(BUFFER.min(blob.size() as usize), file))
            }
        })
    }

    pub fn read(&self, blob: &Blob) -> Result<Vec<u8>, Error> {
        self.read_start(blob, u64::MAX)
    }

    /// At most the first `length` bytes.
    pub fn read_start(&self, blob: &Blob, length: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        io::copy(&mut io::Read::take(self.reader(blob)?, length), &mut bytes).map_err(|source| self.error(source))?;
        Ok(bytes)
    }

    /// The value last remembered under `key`, unless it is gone or damaged. Blobs in it may have been trimmed: ask
    /// [`Store::holds`].
    pub fn recall<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        let mut file = File::open(self.path(RECORDS, key)).ok()?;
        let mut bytes = Vec::new();
        io::Read::read_to_end(&mut file, &mut bytes).ok()?;
        let (checksum, body) = bytes.split_first_chunk::<32>()?;
        mark_used(&file);
        (blake3::keyed_hash(key.as_bytes(), body) == *checksum).then(|| postcard::from_bytes(body).ok())?
    }

    pub fn remember(&self, key: Digest, value: &impl Serialize) -> Result<(), Error> {
        let write = || {
            let body = postcard::to_stdvec(value).map_err(io::Error::other)?;
            let bytes = [blake3::keyed_hash(key.as_bytes(), &body).as_bytes(), &body[..]].concat();
            self.count(bytes.len() as u64);
            // Not emptied first, since ext4 then writes the file out at once.
            let open = |path: &Path| File::options().write(true).create(true).truncate(false).open(path);
            let mut file = with_parent(&self.path(RECORDS, key), open)?;
            file.write_all(&bytes).and_then(|()| file.set_len(bytes.len() as u64))
        };
        write().map_err(|source| self.error(source))
    }

    pub(crate) fn forget(&self, key: Digest) {
        let _ = fs::remove_file(self.path(RECORDS, key));
    }

    pub(crate) fn has(&self, blob: &Blob) -> bool {
        if blob.inline().is_some() {
            return true;
        }
        let path = self.path(BLOBS, blob.digest());
        if blob.pins.has_one_of(&self.pins) {
            return path.exists();
        }
        // Pinned before it is looked for, so that it can't be trimmed after it was found.
        let pin = self.pins.pin(blob.digest());
        let check = || {
            let file = File::open(&path)?;
            mark_used(&file);
            if locked(&self.sound).contains(&blob.digest()) {
                return Ok(true);
            }
            let usable = file.metadata()?.permissions().mode() & 0o777 == 0o555;
            io::Result::Ok(usable && blob.digest() == blake3::Hasher::new().update_reader(file)?.finalize().into())
        };
        let sound = check().unwrap_or(false);
        if sound {
            self.accept(blob, pin);
        }
        sound
    }

    /// Notes that a blob's file is sound, and keeps it for as long as the value lives.
    fn accept(&self, blob: &Blob, pin: Pin) {
        blob.pins.add(pin);
        locked(&self.sound).insert(blob.digest());
    }

    pub(crate) fn content(&self, blob: &Blob) -> Content {
        blob.inline()
            .map_or_else(|| Content::File(self.path(BLOBS, blob.digest())), |bytes| Content::Bytes(bytes.to_vec()))
    }

    pub(crate) fn writer(&self) -> BlobWriter<'_> {
        BlobWriter { store: self, hasher: blake3::Hasher::new(), held: Vec::new(), file: None }
    }

    pub(crate) fn error(&self, source: io::Error) -> Error {
        Error::Cache { folder: self.root.clone(), source }
    }

    fn path(&self, kind: &str, digest: Digest) -> PathBuf {
        layout::path(&self.root, kind, digest)
    }

    fn count(&self, bytes: u64) {
        if let Some(trimmer) = &self.trimmer {
            trimmer.count(bytes);
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // Blobs that outlive their store can no longer be read from it.
        self.pins.release_all();
        self.close();
    }
}

/// Streams bytes into the store.
pub(crate) struct BlobWriter<'a> {
    store: &'a Store,
    hasher: blake3::Hasher,
    held: Vec<u8>,
    file: Option<NamedTempFile>,
}

impl BlobWriter<'_> {
    pub(crate) fn finish(mut self) -> io::Result<Blob> {
        if self.hasher.count() <= Blob::MAX_INLINE as u64 {
            return Ok(Blob::of(&self.held));
        }
        let blob = Blob::stored(self.hasher.finalize().into(), self.hasher.count());
        if self.store.has(&blob) {
            return Ok(blob);
        }
        self.spill()?.as_file().set_permissions(Permissions::from_mode(0o555))?;
        // Closed before anyone can find it: a file that is open for writing can't be executed.
        let temporary = self.file.take().expect("just spilled").into_temp_path();
        let pin = self.store.pins.pin(blob.digest());
        // A sound copy that arrived meanwhile is left alone, since a box may be about to mount it.
        let path = self.store.path(BLOBS, blob.digest());
        if with_parent(&path, |path| fs::hard_link(&temporary, path)).is_err() && !self.store.has(&blob) {
            temporary.persist(path)?;
        }
        self.store.accept(&blob, pin);
        self.store.count(blob.size());
        Ok(blob)
    }

    fn spill(&mut self) -> io::Result<&mut NamedTempFile> {
        let folder = self.store.root.join(UNFINISHED);
        let file = match self.file.take() {
            Some(file) => file,
            None => with_parent(&folder.join("new"), |_| NamedTempFile::new_in(&folder))?,
        };
        let file = self.file.insert(file);
        file.write_all(&self.held)?;
        self.held.clear();
        Ok(file)
    }
}

impl Write for BlobWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.held.extend_from_slice(bytes);
        if self.held.len() >= BUFFER {
            self.spill()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Trimming goes by modification time, which need not be more exact than this.
fn mark_used(file: &File) {
    let age = file.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    if age > Some(Duration::from_secs(3600)) {
        let _ = file.set_modified(SystemTime::now());
    }
}
