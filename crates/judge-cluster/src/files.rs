//! Moves blobs between a local store and the server's object store, where each is named by its digest.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use async_nats::jetstream::message::StreamMessage;
use async_nats::jetstream::object_store::{InfoErrorKind, ObjectMetadata};
use async_nats::jetstream::stream::{DirectGetErrorKind, RawMessageErrorKind, Stream};
use futures::{StreamExt, TryStreamExt, stream};
use judge_exec::{Blob, Digest, Error, Store};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::OnceCell;

use crate::link::{Bucket, Link};
use crate::support::locked;
use crate::wire::{self, Payload};

const AT_ONCE: usize = 4;
/// For this long, an object that was seen on the server is taken to be there still.
const TRUSTED_FOR: Duration = Duration::from_secs(300);
/// Of blobs that are not being moved. Forgetting one costs a question to the server.
const MAX_REMEMBERED: usize = 8192;
const FETCHING: &str = "fetch a file";

pub(crate) struct Files {
    link: Link,
    pub(crate) store: Arc<Store>,
    bucket: OnceCell<Bucket>,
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

    pub(crate) fn pack(&self, value: &impl Serialize) -> Result<Payload, Error> {
        let bytes = wire::encode(value);
        Ok(if bytes.len() <= self.link.room() {
            Payload::Here(bytes)
        } else {
            Payload::Stored(self.store.put(&bytes)?)
        })
    }

    /// A stored one must have been fetched.
    pub(crate) fn unpack<T: DeserializeOwned>(&self, payload: &Payload) -> Result<T, Error> {
        let value = match payload {
            Payload::Here(bytes) => wire::decode(bytes),
            Payload::Stored(blob) => wire::decode(&self.store.read(blob)?),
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
        let (bucket, name) = (&self.bucket().await?.objects, blob.digest().to_string());
        let is_there = match doubted {
            Some(_) => known.written > doubted,
            None if known.seen.is_some_and(|seen| seen.elapsed() < TRUSTED_FOR) => return Ok(()),
            None => match bucket.info(&name).await {
                Ok(info) => !info.deleted && info.size as u64 == blob.size(),
                Err(error) if error.kind() == InfoErrorKind::NotFound => false,
                Err(error) => return Err(self.link.failed("look for a file", error)),
            },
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

    /// Whether the server had a sound copy. A server that refuses, or does not answer, is an error.
    async fn download(&self, blob: &Blob) -> Result<bool, Error> {
        match self.read_object(blob).await {
            Err(Error::Cluster(_)) if self.link.has_lost_bucket().await => Ok(false),
            result => result,
        }
    }

    /// The library's own reader leaves a consumer on the server for each object, and servers allow only so many.
    /// So the chunks are asked for one by one.
    async fn read_object(&self, blob: &Blob) -> Result<bool, Error> {
        let Bucket { objects, stream } = self.bucket().await?;
        let info = match objects.info(blob.digest().to_string()).await {
            Ok(info) if !info.deleted && info.size as u64 == blob.size() => info,
            Err(error) if error.kind() != InfoErrorKind::NotFound => return Err(self.link.failed(FETCHING, error)),
            _ => return Ok(false),
        };
        let subject = format!("$O.{}.C.{}", info.bucket, info.nuid);
        let mut incoming = self.store.receive(blob);
        let (mut sequence, mut received) = (1, 0);
        while received < info.size {
            match self.next_chunk(stream, &subject, sequence).await? {
                Some(chunk) if !chunk.payload.is_empty() => {
                    incoming.add(&chunk.payload)?;
                    received += chunk.payload.len();
                    sequence = chunk.sequence + 1;
                }
                _ => return Ok(false),
            }
        }
        incoming.finish()
    }

    /// The first message on the subject from `sequence` on; `None` if there is none.
    async fn next_chunk(&self, stream: &Stream, subject: &str, sequence: u64) -> Result<Option<StreamMessage>, Error> {
        // The direct way is quicker, but whoever runs the server may have turned it off.
        if stream.cached_info().config.allow_direct {
            match stream.direct_get_next_for_subject(subject, Some(sequence)).await {
                Err(error) if error.kind() == DirectGetErrorKind::NotFound => Ok(None),
                result => result.map(Some).map_err(|error| self.link.failed(FETCHING, error)),
            }
        } else {
            match stream.get_first_raw_message_by_subject(subject, sequence).await {
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
                result => result.map(Some).map_err(|error| self.link.failed(FETCHING, error)),
            }
        }
    }

    async fn bucket(&self) -> Result<&Bucket, Error> {
        self.bucket.get_or_try_init(|| self.link.bucket()).await
    }

    fn turn(&self, blob: &Blob) -> Arc<tokio::sync::Mutex<Known>> {
        let mut turns = locked(&self.turns);
        if turns.len() >= MAX_REMEMBERED {
            turns.retain(|_, turn| Arc::strong_count(turn) > 1);
        }
        turns.entry(blob.digest()).or_default().clone()
    }
}

/// It blocks, but only for one chunk of a local file.
struct Reader(Box<dyn BufRead + Send>);

impl AsyncRead for Reader {
    fn poll_read(mut self: Pin<&mut Self>, _: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(self.0.read(buffer.initialize_unfilled()).map(|length| buffer.advance(length)))
    }
}
