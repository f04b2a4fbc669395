//! Starts a supervisor, and keeps one of its keepers ready.

use std::fs;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::error::Step;
use crate::keeper::NOBODY;
use crate::wire::{Channel, FromSupervisor, Kind, Setup, ToSupervisor};
use crate::{Error, supervisor};

/// The niceness of urgent runs: about nine times the share of an ordinary program.
const URGENT: i32 = -10;

pub(super) struct Supervisor {
    pub(super) kind: Kind,
    pub(super) runs: u64,
    process: Child,
    channel: Channel,
    spare: Option<Channel>,
}

impl Supervisor {
    pub(super) fn start(setup: &Setup, kind: Kind) -> Result<Self, Error> {
        let (channel, theirs) = Channel::pair()?;
        let process = Command::new("/proc/self/exe")
            .arg0("judge-supervisor")
            .env_clear()
            .env(supervisor::MARK, "1")
            .current_dir("/")
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .step("start a supervisor")?;
        let supervisor = Self { kind: kind.clone(), runs: 0, process, channel, spare: None };
        let send = |message| supervisor.channel.send(&message, &[]).map_err(|_| Error::Died);
        send(ToSupervisor::Setup(setup.clone(), kind))?;
        loop {
            match supervisor.channel.receive().map_err(|_| Error::Died)?.0 {
                FromSupervisor::Unshared => {
                    map_ids(supervisor.process.id()).step("map ids in a user namespace")?;
                    send(ToSupervisor::Mapped)?;
                }
                FromSupervisor::Ready => {
                    if supervisor.kind.urgent {
                        favour(&supervisor.process);
                    }
                    send(ToSupervisor::Begin)?;
                    return Ok(supervisor);
                }
                FromSupervisor::Failed(why) => return Err(io::Error::other(why).into()),
            }
        }
    }

    pub(super) fn if_alive(mut self) -> Option<Self> {
        matches!(self.process.try_wait(), Ok(None)).then_some(self)
    }

    pub(super) fn take_keeper(&mut self) -> Result<Channel, Error> {
        self.spare.take().map_or_else(|| self.start_keeper(), Ok)
    }

    /// Has the next box built as soon as this one is gone.
    pub(super) fn prepare_next(&mut self) {
        self.spare = self.start_keeper().ok();
    }

    pub(super) fn dismiss(&mut self) {
        self.spare = None;
        self.channel.hang_up();
    }

    fn start_keeper(&self) -> Result<Channel, Error> {
        let (ours, theirs) = Channel::pair()?;
        self.channel.send(&ToSupervisor::StartKeeper, &[theirs.as_fd()]).map_err(|_| Error::Died)?;
        Ok(ours)
    }
}

impl Drop for Supervisor {
    /// Returns once its keepers have removed their boxes.
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.process.wait();
    }
}

/// Raises a supervisor's priority, and its session's, unless the user has lowered ours. Most users may not.
fn favour(supervisor: &Child) {
    if rustix::process::getpriority_process(None) == Ok(0)
        && rustix::process::setpriority_process(Some(rustix::process::Pid::from_child(supervisor)), URGENT).is_ok()
    {
        let _ = fs::write(format!("/proc/{}/autogroup", supervisor.id()), URGENT.to_string());
    }
}

/// Root keeps every id, so that it can still reach any toolchain and then become nobody.
/// Anyone else has one id to give, and appears as nobody from the start.
fn map_ids(pid: u32) -> io::Result<()> {
    let write = |file: &str, text: String| fs::write(format!("/proc/{pid}/{file}"), text);
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
    if user.is_root()
        && let (Some(users), Some(groups)) = (identity("uid_map"), identity("gid_map"))
        && write("uid_map", users).is_ok()
    {
        return write("gid_map", groups);
    }
    write("setgroups", "deny".into())?;
    write("uid_map", format!("{NOBODY} {} 1", user.as_raw()))?;
    write("gid_map", format!("{NOBODY} {} 1", group.as_raw()))
}

/// A map of each of our ids to itself, if nobody is among them.
fn identity(file: &str) -> Option<String> {
    let own = fs::read_to_string(format!("/proc/self/{file}")).ok()?;
    let numbers: Vec<u64> = own.split_whitespace().filter_map(|number| number.parse().ok()).collect();
    let ranges = || numbers.chunks_exact(3).map(|range| (range[0], range[2]));
    let has_nobody = ranges().any(|(first, count)| (first..first + count).contains(&NOBODY.into()));
    has_nobody.then(|| ranges().map(|(first, count)| format!("{first} {first} {count}\n")).collect())
}
