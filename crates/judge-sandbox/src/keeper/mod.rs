//! The keeper: one process for one run. In a pid namespace it is pid 1, which the program must not
//! be: the kernel would turn its `abort()` into SIGSEGV.

mod file_rules;
mod folder;
mod jail;
mod launch;
mod monitor;
mod program;
mod root;
mod shelf;
mod usage;

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use folder::sweep_abandoned_boxes;
pub(crate) use jail::NOBODY;
pub(crate) use root::{Root, belongs_in_root};
pub(crate) use shelf::Shelf;
pub(crate) use usage::own_peak_kib;

use self::folder::Folder;
use crate::cgroup::RunCgroup;
use crate::child::Stack;
use crate::error::Step;
use crate::seccomp::ProgramFilter;
use crate::wire::{Channel, FromKeeper, ToKeeper};
use crate::{Content, Ending, Limit, Spec, Tier};

/// The most files and folders that a program may make.
const MOST_FILES: u64 = 4096;
/// The kernel's own caps on tasks stand this far above the limit, so that the keeper sees the limit broken.
const TASK_SLACK: u32 = 16;
const TIME_TO_MAKE_FILES: Duration = Duration::from_millis(3);

/// What a keeper inherits from its supervisor.
pub(crate) struct Host {
    pub(crate) tier: Tier,
    pub(crate) temp: PathBuf,
    pub(crate) cgroup: Option<OwnedFd>,
    pub(crate) root: Root,
    pub(crate) shelf: Option<Shelf>,
    pub(crate) filter: ProgramFilter,
    /// For the program's process, until its `exec`.
    pub(crate) stack: Stack,
    pub(crate) supervisor: u32,
    pub(crate) serial: u64,
    /// Set after a run that may have shaped the memory which keepers borrow.
    pub(crate) worn: bool,
}

/// Where a program works. Dropping it removes all that the program left.
trait Room {
    /// Puts the inputs in place.
    fn furnish(&mut self, spec: &Spec, shelf: Option<&Shelf>) -> io::Result<()>;
    fn work(&self) -> PathBuf;
    fn temp(&self) -> PathBuf;
    /// Whether these processes have used up the scratch space.
    fn is_full(&self, pids: &[i32]) -> io::Result<bool>;
}

pub(crate) fn serve(caller: &Channel, host: &mut Host) {
    if let Err(error) = run(caller, host) {
        caller.offer(&FromKeeper::Failed(error.to_string()));
    }
}

fn run(caller: &Channel, host: &mut Host) -> io::Result<()> {
    // The caller asks for a keeper ahead of need, so what is done before the request costs it nothing.
    let jail = (host.tier == Tier::Namespaces).then(|| jail::Jail::build(&host.root)).transpose()?;
    let folder = jail.is_none().then(|| Folder::create(&host.temp).ok()).flatten();
    let (ToKeeper::Run(spec, stdin), stdio) = caller.receive()? else { return Ok(()) };
    let mut stdio: [OwnedFd; 3] = stdio.try_into().map_err(|_| io::Error::other("too many files are open"))?;
    if let Some(path) = stdin {
        stdio[0] = File::open(&path).step(format_args!("open {}", path.display()))?.into();
    }
    let mut room: Box<dyn Room> = match (jail, folder) {
        (Some(jail), _) => Box::new(jail),
        // The wait may have been long, and the temporary folder cleared meanwhile.
        (_, Some(folder)) if folder.work().is_dir() && folder.temp().is_dir() => Box::new(folder),
        _ => Box::new(Folder::create(&host.temp)?),
    };
    room.furnish(&spec, host.shelf.as_ref())?;
    let work = File::open(room.work())?;
    let cgroup = host.cgroup.as_ref().map(|parent| {
        let name = format!("run-{}-{}", host.supervisor, host.serial);
        RunCgroup::create(parent, name, &spec.limits, spec.limits.tasks + TASK_SLACK)
    });
    let cgroup = cgroup.transpose()?;

    let started = Instant::now();
    let program = launch::start(host.tier, &host.filter, &mut host.stack, &spec, &*room, stdio, cgroup.as_ref())?;
    let mut report = monitor::watch(program, started, host.tier, &spec, &*room, caller)?;
    // Counting the files in a folder takes as much memory as the program chooses.
    host.worn |= host.tier != Tier::Namespaces && report.wall > TIME_TO_MAKE_FILES;
    if cgroup.map(|cgroup| cgroup.ran_out_of_memory()).transpose()? == Some(true) {
        report.ending = Ending::Exceeded(Limit::Memory);
    }
    caller.send(&FromKeeper::Done(report), &[work.as_fd()])?;
    // The caller reads what it wants from the box, then hangs up.
    while caller.receive::<ToKeeper>().is_ok() {}
    Ok(())
}

/// The path of `name` inside `work`, with the folders above it made.
fn place(work: &Path, name: &str) -> io::Result<PathBuf> {
    if name.is_empty() || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(io::Error::other(format!("`{name}` is not a path inside the box")));
    }
    if let Some((parent, _)) = name.rsplit_once('/') {
        fs::create_dir_all(work.join(parent)).step(format_args!("make {parent} in the box"))?;
    }
    Ok(work.join(name))
}

fn write_input(path: &Path, content: &Content) -> io::Result<()> {
    let mut file = File::options().write(true).create_new(true).mode(0o777).open(path)?;
    match content {
        Content::Bytes(bytes) => file.write_all(bytes),
        Content::File(source) => io::copy(&mut File::open(source)?, &mut file).map(drop),
    }
}
