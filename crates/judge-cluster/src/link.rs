//! A connection, and the two things that are kept on the server: the stream of work and the bucket of files.

use std::fmt::Display;
use std::time::Duration;

use async_nats::Client;
use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::context::GetStreamErrorKind;
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::{self, ErrorCode, stream};
use judge_exec::Error;

use crate::server::{Complaints, Server};

const STREAM: &str = "JUDGE_WORK";
const BUCKET: &str = "judge-files";
const BUCKET_STREAM: &str = "OBJ_judge-files";
/// Of actions and files. What is still needed after that is sent again.
const MAX_AGE: Duration = Duration::from_secs(3600);
/// Of a queue that nobody pulls from.
const QUEUE_AGE: Duration = Duration::from_secs(600);
const DUPLICATE_WINDOW: Duration = Duration::from_secs(60);
/// Only a backstop. The coordinator counts the deliveries that were really begun, and gives up much sooner.
const MAX_DELIVER: i64 = 20;
/// For one reply from the server.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);

/// The object store, and the stream that holds its chunks.
pub(crate) struct Bucket {
    pub(crate) objects: ObjectStore,
    pub(crate) stream: stream::Stream,
}

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) client: Client,
    pub(crate) jetstream: jetstream::Context,
    pub(crate) server: Server,
    complaints: Complaints,
}

impl Link {
    pub(crate) async fn open(server: &Server) -> Result<Self, Error> {
        let complaints = Complaints::default();
        let client = server.connect(&complaints).await?;
        if !client.server_info().jetstream {
            let advice = "start it with `nats-server -js`";
            return Err(Error::Cluster(format!("the NATS server at {server} has no JetStream; {advice}")));
        }
        let mut jetstream = jetstream::new(client.clone());
        jetstream.set_timeout(TIMEOUT);
        let link = Self { client, jetstream, server: server.clone(), complaints };
        link.stream().await?;
        link.bucket().await?;
        Ok(link)
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.connection_state() == async_nats::connection::State::Connected
    }

    /// It changes with each reconnection.
    pub(crate) fn connections(&self) -> u64 {
        self.client.statistics().connects.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub(crate) fn lost(&self) -> Error {
        let seconds = self.server.patience.as_secs_f64();
        Error::Cluster(format!("the NATS server at {} has been gone for {seconds} s", self.server))
    }

    /// The most bytes to put in one message: well within the server's limit, which is 1 MiB unless it was changed.
    pub(crate) fn room(&self) -> usize {
        (self.client.server_info().max_payload / 2).clamp(1, 128 * 1024)
    }

    /// One that exists keeps its settings, so that whoever runs the server can choose others.
    async fn stream(&self) -> Result<stream::Stream, Error> {
        let config = stream::Config {
            name: STREAM.into(),
            subjects: vec![subject("*")],
            retention: stream::RetentionPolicy::WorkQueue,
            max_age: MAX_AGE,
            duplicate_window: DUPLICATE_WINDOW,
            ..Default::default()
        };
        self.jetstream.get_or_create_stream(config).await.map_err(|error| self.failed("open the stream of work", error))
    }

    pub(crate) async fn bucket(&self) -> Result<Bucket, Error> {
        const OPENING: &str = "open the object store";
        let objects = match self.jetstream.get_object_store(BUCKET).await {
            Ok(objects) => objects,
            Err(_) => {
                let config = object_store::Config { bucket: BUCKET.into(), max_age: MAX_AGE, ..Default::default() };
                self.jetstream.create_object_store(config).await.map_err(|error| self.failed(OPENING, error))?
            }
        };
        let stream = self.jetstream.get_stream(BUCKET_STREAM).await.map_err(|error| self.failed(OPENING, error))?;
        Ok(Bucket { objects, stream })
    }

    /// Whether the server says that there is no such bucket, as after a restart with an empty store.
    pub(crate) async fn has_lost_bucket(&self) -> bool {
        self.jetstream.get_stream(BUCKET_STREAM).await.is_err_and(|error| {
            matches!(error.kind(), GetStreamErrorKind::JetStream(why) if why.error_code() == ErrorCode::STREAM_NOT_FOUND)
        })
    }

    pub(crate) async fn create_queue(&self, name: &str, ack_wait: Duration) -> Result<(), Error> {
        let config = pull::Config {
            durable_name: Some(name.into()),
            filter_subject: subject(name),
            ack_policy: AckPolicy::Explicit,
            ack_wait,
            max_deliver: MAX_DELIVER,
            max_ack_pending: -1,
            max_waiting: 65_536,
            inactive_threshold: QUEUE_AGE,
            ..Default::default()
        };
        let created = self.stream().await?.create_consumer(config).await;
        created.map(drop).map_err(|error| self.failed("create a queue", error))
    }

    pub(crate) async fn queue(&self, name: &str) -> Option<PullConsumer> {
        let found = self.jetstream.get_consumer_from_stream(name, STREAM).await;
        found.inspect_err(|error| tracing::debug!(%error, name, "cannot open a queue")).ok()
    }

    /// The message is sent again if no receipt comes, and its id keeps it from being queued twice.
    pub(crate) async fn enqueue(&self, queue: &str, id: &str, bytes: Vec<u8>) -> Result<(), Error> {
        let message = jetstream::message::PublishMessage::build().payload(bytes.into()).message_id(id);
        let send = async || self.jetstream.send_publish(subject(queue), message.clone()).await?.await;
        let receipt = match send().await {
            Err(error) if error.kind() == jetstream::context::PublishErrorKind::TimedOut => send().await,
            receipt => receipt,
        };
        receipt.map(drop).map_err(|error| self.failed("queue an action", error))
    }

    pub(crate) fn failed(&self, doing: &str, error: impl Display) -> Error {
        let said = error.to_string();
        // The object store hands on the server's error only as text.
        let is_full = ["insufficient", "maximum bytes", "resource limits"].iter().any(|sign| said.contains(sign));
        Error::Cluster(if is_full {
            format!("cannot {doing}: the NATS server at {} {FULL}; raise its `max_file_store`", self.server)
        } else {
            let more = match self.complaints.latest() {
                _ if said.contains("maximum consumers") => "; raise its `max_consumers`".into(),
                Some(complaint) => format!("; the server said: {complaint}"),
                None => String::new(),
            };
            format!("cannot {doing} on the NATS server at {}: {said}{more}", self.server)
        })
    }
}

const FULL: &str = "has no room left";

/// Whether [`Link::failed`] found that trying again would not help.
pub(crate) fn is_full(error: &Error) -> bool {
    matches!(error, Error::Cluster(text) if text.contains(FULL))
}

fn subject(queue: &str) -> String {
    format!("judge.work.{queue}")
}
