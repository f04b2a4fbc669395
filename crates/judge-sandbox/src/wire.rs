//! Messages between the caller, a supervisor and a keeper.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::keeper::belongs_in_root;
use crate::{Policy, Report, Spec, Tier};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) tier: Tier,
    pub(crate) temp: PathBuf,
    pub(crate) cgroup: Option<PathBuf>,
}

/// What all the runs of one supervisor have in common, and is therefore set up once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kind {
    pub(crate) policy: Policy,
    /// With each one's inode, since a mount goes on showing a toolchain that has been replaced.
    pub(crate) exposed: Vec<(PathBuf, u64)>,
    pub(crate) urgent: bool,
}

impl Kind {
    pub(crate) fn of(tier: Tier, spec: &Spec) -> Self {
        let exposed = spec.expose.iter().filter(|path| tier == Tier::Namespaces && belongs_in_root(path));
        let exposed = exposed.filter_map(|path| Some((path.clone(), path.metadata().ok()?.ino())));
        Self { policy: spec.policy, exposed: exposed.collect(), urgent: spec.urgent }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToSupervisor {
    Setup(Setup, Kind),
    /// The caller has written the user namespace's id maps.
    Mapped,
    /// The caller has set the priority.
    Begin,
    /// Comes with the socket that the new keeper is to serve.
    StartKeeper,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FromSupervisor {
    Unshared,
    Ready,
    Failed(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToKeeper {
    /// Comes with stdin, stdout and stderr. If it names a file, the keeper opens that in place of stdin.
    Run(Box<Spec>, Option<PathBuf>),
    Stop,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FromKeeper {
    /// Whether every thread is asleep just now. Sent a hundred times a second.
    Sample {
        asleep: bool,
    },
    /// Comes with the working folder. Every process of the run is dead.
    Done {
        report: Report,
        killed_itself: bool,
    },
    Failed(String),
}

const MAX_FDS: usize = 3;

/// A socket of length-prefixed messages, each of which may carry descriptors.
#[derive(Debug)]
pub(crate) struct Channel(UnixStream);

impl Channel {
    pub(crate) fn pair() -> io::Result<(Self, OwnedFd)> {
        let (ours, theirs) = UnixStream::pair()?;
        Ok((Self(ours), theirs.into()))
    }

    pub(crate) fn send(&self, message: &impl Serialize, fds: &[BorrowedFd<'_>]) -> io::Result<()> {
        let frame = frame(message)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(fds));
        }
        let slices = [IoSlice::new(&frame)];
        let mut sent = retry_on_intr(|| rustix::net::sendmsg(self, &slices, &mut control, SendFlags::NOSIGNAL))?;
        while sent < frame.len() {
            sent += retry_on_intr(|| rustix::net::send(self, &frame[sent..], SendFlags::NOSIGNAL))?;
        }
        Ok(())
    }

    /// Drops a short message rather than wait for a reader that is stalled.
    pub(crate) fn offer(&self, message: &impl Serialize) {
        if let Ok(frame) = frame(message) {
            let _ = rustix::net::send(self, &frame, SendFlags::NOSIGNAL | SendFlags::DONTWAIT);
        }
    }

    /// Fails with `UnexpectedEof` once the other side has gone.
    pub(crate) fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut length = [0; 4];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let got = retry_on_intr(|| {
            rustix::net::recvmsg(self, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::CMSG_CLOEXEC)
        })?;
        let mut fds = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(rights) = message {
                fds.extend(rights);
            }
        }
        (&self.0).read_exact(&mut length[got.bytes..])?;
        let mut body = vec![0; u32::from_le_bytes(length) as usize];
        (&self.0).read_exact(&mut body)?;
        Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, fds))
    }

    pub(crate) fn hang_up(&self) {
        let _ = self.0.shutdown(std::net::Shutdown::Both);
    }
}

fn frame(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).map_err(io::Error::other)?;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    Ok(frame)
}

impl From<OwnedFd> for Channel {
    fn from(fd: OwnedFd) -> Self {
        Self(fd.into())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
