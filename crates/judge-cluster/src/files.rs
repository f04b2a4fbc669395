//! Moves blobs between a local store and the server's object store, where each is named by its digest.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use async_nats::jetstream::object_store::{ObjectMetadata, ObjectStore};
use futures::{StreamExt, TryStreamExt, stream};
use judge_exec::{Blob, Digest, Error, Store};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::sync::OnceCell;
use tokio::time::timeout;

use crate::link::{Link, TIMEOUT};
use crate::locked;
use crate::wire::{self, Parcel};

const AT_ONCE: usize = 4;
/// For this long, an object that was seen on the server is taken to be there still.
const TRUSTED_FOR: Duration = Duration::from_secs(300);

pub(crate) struct Files {
    link: Link,
    pub(crate) store: Arc<Store>,
    bucket: OnceCell<ObjectStore>,
    /// Those who want to move the same blob take turns, so that it moves once.
    turns: Mutex<HashMap<Digest, Arc<tokio::sync::Mutex<Known>>>>,
}

#[derive(Default)]
struct Known {
    seen: Option<Instant>,
    written: Option<Instant>,
}

impl Files {
    pub(crate) fn new(link: Link, store: Arc<Store>) -> Self {
        Self { link, store, bucket: OnceCell::new(), turns: Mutex::default() }
    }

    pub(crate) fn pack(&self, value: &impl Serialize) -> Result<Parcel, Error> {
        let bytes = wire::encode(value);
        Ok(if bytes.len() <= self.link.room() { Parcel::Here(bytes) } else { Parcel::Stored(self.store.put(&bytes)?) })
    }

    /// A stored one must have been fetched.
    pub(crate) fn unpack<T: DeserializeOwned>(&self, parcel: &Parcel) -> Result<T, Error> {
        let value = match parcel {
            Parcel::Here(bytes) => wire::decode(bytes),
            Parcel::Stored(blob) => wire::decode(&self.store.read(blob)?),
        };
        value
            .ok_or_else(|| Error::Cluster("a message is damaged; do all machines have the same build of judge?".into()))
    }

    /// Sees to it that the server has the blobs. A copy from before `doubted` is replaced.
    pub(crate) async fn send(&self, blobs: Vec<Blob>, doubted: Option<Instant>) -> Result<(), Error> {
        let sent = stream::iter(blobs).map(|blob| self.send_one(blob, doubted));
        sent.buffer_unordered(AT_ONCE).try_collect().await
    }

    async fn send_one(&self, blob: Blob, doubted: Option<Instant>) -> Result<(), Error> {
        if blob.is_inline() {
            return Ok(());
        }
        let turn = self.turn(&blob);
        let mut known = turn.lock().await;
        let (bucket, name) = (self.bucket().await?, blob.digest().to_string());
        let is_there = match doubted {
            Some(_) => known.written > doubted,
            None if known.seen.is_some_and(|seen| seen.elapsed() < TRUSTED_FOR) => return Ok(()),
            None => bucket.info(&name).await.is_ok_and(|info| !info.deleted && info.size as u64 == blob.size()),
        };
        if !is_there {
            let object = ObjectMetadata { name, chunk_size: Some(self.link.room()), ..Default::default() };
            let put = bucket.put(object, &mut Reader(self.store.reader(&blob)?)).await;
            put.map_err(|error| self.link.failed("store a file", error))?;
            known.written = Some(Instant::now());
        }
        known.seen = Some(Instant::now());
        Ok(())
    }

    /// Brings the blobs into the local store, and returns those that the server has no sound copy of.
    pub(crate) async fn fetch(&self, blobs: Vec<Blob>) -> Result<Vec<Digest>, Error> {
        let fetched = stream::iter(blobs).map(|blob| self.fetch_one(blob)).buffer_unordered(AT_ONCE);
        Ok(fetched.try_collect::<Vec<_>>().await?.into_iter().flatten().collect())
    }

    async fn fetch_one(&self, blob: Blob) -> Result<Option<Digest>, Error> {
        if self.store.holds(&blob) {
            return Ok(None);
        }
        let turn = self.turn(&blob);
        let mut known = turn.lock().await;
        if self.store.holds(&blob) {
            return Ok(None);
        }
        let whole = self.download(&blob).await?;
        known.seen = whole.then(Instant::now);
        Ok((!whole).then_some(blob.digest()))
    }

    async fn download(&self, blob: &Blob) -> Result<bool, Error> {
        let Ok(object) = self.bucket().await?.get(blob.digest().to_string()).await else { return Ok(false) };
        let (mut object, mut incoming) = (object.take(blob.size()), self.store.receive(blob));
        let mut buffer = vec![0; blob.size().min(256 * 1024) as usize];
        loop {
            // The library waits for ever on chunks that have expired.
            match timeout(TIMEOUT, object.read(&mut buffer)).await {
                Ok(Ok(0)) => return incoming.finish(),
                Ok(Ok(length)) => incoming.add(&buffer[..length])?,
                _ => return Ok(false),
            }
        }
    }

    async fn bucket(&self) -> Result<&ObjectStore, Error> {
        self.bucket.get_or_try_init(|| self.link.bucket()).await
    }

    fn turn(&self, blob: &Blob) -> Arc<tokio::sync::Mutex<Known>> {
        locked(&self.turns).entry(blob.digest()).or_default().clone()
    }
}

/// It blocks, but only for one chunk of a local file.
struct Reader(Box<dyn BufRead + Send>);

impl AsyncRead for Reader {
    fn poll_read(mut self: Pin<&mut Self>, _: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(self.0.read(buffer.initialize_unfilled()).map(|length| buffer.advance(length)))
    }
}
