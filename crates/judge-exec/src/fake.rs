//! An executor for tests, which runs nothing and answers as it is told. Internal: it has no stable interface.
//!
//! ```
//! use std::sync::Arc;
//! use judge_exec::fake::{FakeExecutor, Reply};
//! use judge_exec::{Action, Process, Purpose, Runner, Store};
//!
//! # tokio::runtime::Runtime::new()?.block_on(async {
//! let store = Arc::new(Store::temporary()?);
//! let fake = FakeExecutor::new(store.clone(), 2, |action, _| Reply::exit(0).stdout(&action.main.argv[0]));
//! let runner = Runner::new(store.clone(), Arc::new(fake));
//! let outcome = runner.run(&Action::new(Purpose::Tool, Process::new(vec!["hello".into()]))).await?;
//! assert_eq!(store.read(&outcome.main.stdout)?, b"hello");
//! # Ok::<(), Box<dyn std::error::Error>>(()) })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use futures::FutureExt;
use futures::future::BoxFuture;
use judge_sandbox::{Ending, Report, Tier};

use crate::{
    Action, Blob, Digest, Error, Executor, File, Installed, Outcome, Ran, Store, Toolchain, ToolchainRequest,
    Toolchains,
};

type Script = Box<dyn Fn(&Action, &Store) -> Reply + Send + Sync>;

/// It has every toolchain that it is asked for.
pub struct FakeExecutor {
    store: Arc<Store>,
    jobs: usize,
    script: Script,
    running: AtomicUsize,
}

impl FakeExecutor {
    /// `script` is called as each action starts.
    pub fn new(
        store: Arc<Store>,
        jobs: usize,
        script: impl Fn(&Action, &Store) -> Reply + Send + Sync + 'static,
    ) -> Self {
        Self { store, jobs, script: Box::new(script), running: AtomicUsize::new(0) }
    }

    /// How many actions have started, and have neither ended nor been dropped.
    pub fn running(&self) -> usize {
        self.running.load(Ordering::SeqCst)
    }

    async fn answer(&self, action: &Action) -> Result<Outcome, Error> {
        self.running.fetch_add(1, Ordering::SeqCst);
        let _running = Running(&self.running);
        // A real executor could not start without its inputs either.
        if !action.blobs().all(|blob| self.store.has(blob)) {
            return Err(self.store.error(std::io::ErrorKind::NotFound.into()));
        }
        let mut reply = (self.script)(action, &self.store);
        if let Some(end) = reply.end.take() {
            end.await;
        }
        if let Some(error) = reply.error.take() {
            return Err(error);
        }
        let interactor = match (&action.interactor, &reply.interactor) {
            (None, _) => None,
            (Some(_), Some(theirs)) => Some(theirs.ran(&self.store)?),
            (Some(_), None) => Some(Reply::exit(0).ran(&self.store)?),
        };
        Ok(Outcome {
            main: reply.ran(&self.store)?,
            interactor,
            main_failed_first: reply.main_failed_first,
            transcript: Blob::empty(),
            attempts: vec![reply.report],
            worker: None,
        })
    }
}

struct Running<'a>(&'a AtomicUsize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Executor for FakeExecutor {
    fn execute<'a>(&'a self, action: &'a Action) -> BoxFuture<'a, Result<Outcome, Error>> {
        Box::pin(self.answer(action))
    }

    fn tier(&self) -> Tier {
        Tier::Namespaces
    }

    fn cpu_model(&self) -> &str {
        "fake"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn has_room(&self) -> bool {
        self.running() < self.jobs
    }
}

impl Toolchains for FakeExecutor {
    fn find<'a>(&'a self, request: &'a ToolchainRequest) -> BoxFuture<'a, Result<Result<Installed, String>, Error>> {
        let toolchain = Arc::new(Toolchain::new(Digest::of_value(request), BTreeMap::new(), Vec::new()));
        Box::pin(async move { Ok(Ok(Installed { toolchain, version: format!("fake {}", request.language) })) })
    }
}

/// What a process is to have done. Unless told otherwise it takes 1 ms and 1 MiB, and prints nothing.
#[must_use]
pub struct Reply {
    report: Report,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    files: Vec<(String, Vec<u8>)>,
    interactor: Option<Box<Reply>>,
    main_failed_first: bool,
    end: Option<BoxFuture<'static, ()>>,
    error: Option<Error>,
}

impl Reply {
    pub fn exit(code: i32) -> Self {
        Self::ending(Ending::Exited(code))
    }

    pub fn ending(ending: Ending) -> Self {
        Self {
            report: Report::new(ending, Duration::from_millis(1), ByteSize::mib(1)),
            stdout: Vec::new(),
            stderr: Vec::new(),
            files: Vec::new(),
            interactor: None,
            main_failed_first: false,
            end: None,
            error: None,
        }
    }

    /// The executor itself fails.
    pub fn error(error: Error) -> Self {
        Self { error: Some(error), ..Self::exit(0) }
    }

    pub fn stdout(self, bytes: impl AsRef<[u8]>) -> Self {
        Self { stdout: bytes.as_ref().into(), ..self }
    }

    pub fn stderr(self, bytes: impl AsRef<[u8]>) -> Self {
        Self { stderr: bytes.as_ref().into(), ..self }
    }

    /// A file that it leaves to be collected.
    pub fn file(mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.files.push((name.into(), bytes.as_ref().into()));
        self
    }

    pub fn cpu(mut self, cpu: Duration) -> Self {
        self.report.cpu = cpu;
        self.report.wall = cpu;
        self
    }

    /// How long it was ready to run and had no core.
    pub fn waited(mut self, waited: Duration) -> Self {
        self.report.waited = waited;
        self
    }

    pub fn memory(mut self, memory: ByteSize) -> Self {
        self.report.memory = memory;
        self
    }

    /// What the action's interactor did. Without this, it exits with 0.
    pub fn interactor(self, reply: Self) -> Self {
        Self { interactor: Some(Box::new(reply)), ..self }
    }

    pub fn main_failed_first(self) -> Self {
        Self { main_failed_first: true, ..self }
    }

    /// The run lasts until `end` is ready.
    pub fn after(self, end: impl Future + Send + 'static) -> Self {
        Self { end: Some(Box::pin(end.map(drop))), ..self }
    }

    fn ran(&self, store: &Store) -> Result<Ran, Error> {
        let files = self.files.iter().map(|(name, bytes)| Ok(File::new(name, store.put(bytes)?)));
        Ok(Ran {
            report: self.report,
            stdout: store.put(&self.stdout)?,
            stderr: store.put(&self.stderr)?,
            files: files.collect::<Result<_, Error>>()?,
        })
    }
}
