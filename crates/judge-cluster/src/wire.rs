//! The messages, in postcard.
//!
//! | Subject | From | Message | Reply |
//! |---|---|---|---|
//! | `judge.call` | A coordinator, to all workers, at each beat | [`Call`] | [`Answer`] |
//! | `judge.work.QUEUE` | A coordinator, through JetStream | [`Job`] | |
//! | `judge.note.SESSION` | A worker | [`Note`] | [`Order`] |
//!
//! Calls and presences come in an [`Envelope`] that every version can open. No other message passes between two
//! judges until their stamps have matched.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use judge_exec::{Action, Blob, Digest, File, Installed, Joint, Process, Purpose, Runner, Tier, ToolchainRequest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise this when a message changes, or a type in one.
const PROTOCOL: u32 = 1;

pub(crate) const CALLS: &str = "judge.call";

pub(crate) fn notes(session: u64) -> String {
    format!("judge.note.{session:x}")
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("messages are made of strings, numbers and lists of known length")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

pub(crate) fn stamp() -> String {
    format!("{} (protocol {PROTOCOL}, rules {})", env!("CARGO_PKG_VERSION"), Runner::RULES)
}

/// This one never changes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub(crate) stamp: String,
    pub(crate) sender: String,
    body: Vec<u8>,
}

impl Envelope {
    pub(crate) fn seal(sender: &str, body: &impl Serialize) -> Vec<u8> {
        encode(&Self { stamp: stamp(), sender: sender.into(), body: encode(body) })
    }

    /// `None` if it comes from another version.
    pub(crate) fn open<T: DeserializeOwned>(&self) -> Option<T> {
        (self.stamp == stamp()).then(|| decode(&self.body))?
    }

    pub(crate) fn open_answer(&self) -> Option<Answer> {
        self.open().or_else(|| Some((self.open()?, None)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) session: u64,
    pub(crate) ack_wait: Duration,
    /// It only grows, so an offer can name a request by its place.
    pub(crate) requests: Vec<ToolchainRequest>,
    pub(crate) queues: BTreeMap<String, Needs>,
}

/// How often each side shows that it is alive.
pub(crate) fn beat(ack_wait: Duration) -> Duration {
    (ack_wait / 4).clamp(Duration::from_millis(50), Duration::from_secs(1))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub(crate) profile: Profile,
    /// Whether it has a job free.
    pub(crate) idle: bool,
    /// A request that is not here is still being looked into.
    pub(crate) offers: Offers,
}

/// What a worker answers a call with: its presence, then its executor's environment. The first release sends only the
/// presence, and reads no further than that.
pub(crate) type Answer = (Presence, Option<Digest>);

pub(crate) type Offers = BTreeMap<usize, Result<Installed, String>>;

pub(crate) fn offered(offers: &Offers, fingerprint: Digest) -> Option<&Installed> {
    offers.values().flatten().find(|offer| offer.toolchain.fingerprint == fingerprint)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// Of this one process, whatever its name.
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) platform: Platform,
    pub(crate) jobs: u32,
    /// Of the speed test, in millions of steps a second.
    pub(crate) speed: u32,
}

/// What the cache's key says of the machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Platform {
    pub(crate) arch: String,
    pub(crate) tier: Tier,
    pub(crate) cpu: String,
}

/// Which workers may take an action. Actions with equal needs share a queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Needs {
    pub(crate) platform: Platform,
    /// Only then does the processor matter.
    pub(crate) timed: bool,
    pub(crate) toolchains: BTreeSet<Digest>,
}

impl Needs {
    pub(crate) fn of(action: &Action, platform: &Platform) -> Self {
        let toolchains = action.processes().filter_map(|process| process.toolchain.as_ref());
        let parts = toolchains.flat_map(|toolchain| match &toolchain.joint {
            Some(joint) => joint.parts.clone(),
            None => vec![toolchain.fingerprint],
        });
        let timed = matches!(action.purpose, Purpose::Timed { .. });
        Self { platform: platform.clone(), timed, toolchains: parts.collect() }
    }

    pub(crate) fn digest(&self) -> Digest {
        Digest::of_value(self)
    }

    pub(crate) fn are_met_by(&self, platform: &Platform, offers: &Offers) -> bool {
        (&platform.arch, platform.tier) == (&self.platform.arch, self.platform.tier)
            && (!self.timed || platform.cpu == self.platform.cpu)
            && self.toolchains.iter().all(|&fingerprint| offered(offers, fingerprint).is_some())
    }
}

/// A value in the message itself, or in the object store if it is too large for that.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Payload {
    Here(Vec<u8>),
    Stored(Blob),
}

impl Payload {
    pub(crate) fn blob(&self) -> Option<&Blob> {
        if let Self::Stored(blob) = self { Some(blob) } else { None }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    /// Each submission has its own, so nothing that is said of an earlier one counts.
    pub(crate) ticket: u64,
    /// A [`Packed`].
    pub(crate) action: Payload,
}

/// An action, with what its own serialisation leaves out because it is not in the cache's key. Host paths stay out.
#[derive(Serialize, Deserialize)]
pub(crate) struct Packed {
    action: Action,
    /// For each process.
    extras: Vec<(Vec<File>, Option<Joint>)>,
}

impl Packed {
    pub(crate) fn new(action: &Action) -> Self {
        let extra = |process: &Process| {
            (process.aids.clone(), process.toolchain.as_ref().and_then(|toolchain| toolchain.joint.clone()))
        };
        Self { action: action.clone(), extras: action.processes().map(extra).collect() }
    }

    /// With this host's toolchains; `None` if it lacks one.
    pub(crate) fn unpack(mut self, offers: &Offers) -> Option<Action> {
        let own = |fingerprint: Digest| Some(offered(offers, fingerprint)?.toolchain.clone());
        let other = self.action.interactor.as_mut().map(|interactor| &mut interactor.process);
        for (process, (aids, joint)) in std::iter::once(&mut self.action.main).chain(other).zip(self.extras) {
            process.aids = aids;
            let Some(toolchain) = &mut process.toolchain else { continue };
            *toolchain = match joint {
                None => own(toolchain.fingerprint)?,
                Some(joint) => {
                    let parts: Vec<_> = joint.parts.into_iter().map(own).collect::<Option<_>>()?;
                    judge_exec::Toolchain::join(&parts, joint.leader.as_deref()).into()
                }
            };
            process.env.extend(toolchain.search_path().map(|path| ("PATH".into(), path.into())));
        }
        Some(self.action)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Note {
    pub(crate) ticket: u64,
    pub(crate) worker: u64,
    pub(crate) news: News,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum News {
    /// It is about to begin; `alone` if it holds all of the worker's jobs.
    Ready {
        alone: bool,
    },
    Busy,
    /// An `Outcome`; `sent` once its files are in the object store.
    Done {
        outcome: Payload,
        sent: bool,
    },
    /// These could not be had from the object store.
    Missing(Vec<Digest>),
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    Proceed,
    /// A worker was lost over this action, so it is to run where it can take no other with it.
    Isolate,
    /// Put the outcome's files with these places in the object store; `afresh` even if they seem to be there.
    Send {
        places: Vec<usize>,
        afresh: bool,
    },
    /// It is done, or no longer wanted.
    Drop,
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use judge_exec::Toolchain;

    use super::*;

    /// Workers of the first release must go on understanding these bytes.
    #[test]
    fn an_action_is_encoded_as_protocol_1_has_it() {
        let mut action = Action::new(Purpose::Tool, Process::new(vec!["sh".into()]));
        action.requester.owner = "ana".into();
        let empty = Blob::empty().digest();
        let expected: &[&[u8]] = &[
            b"\x01\x01\x02sh\x00",
            empty.as_bytes(),
            b"\x00\x01\x00\x00\x00\x00\x00\x00\x00",
            b"\x01\x00\x01\x00\x80\x80\x80\x20\x80\x80\x80\x08\x80\x80\x80\x08\x40",
            b"\x00\x01\x00\x00",
        ];
        assert_eq!(encode(&Packed::new(&action)), expected.concat());
        assert!(stamp().ends_with("(protocol 1, rules 2)"));
    }

    #[test]
    fn an_answer_is_understood_with_and_without_an_environment() {
        let platform = Platform { arch: String::new(), tier: Tier::None, cpu: String::new() };
        let profile = Profile { id: 7, name: "a".into(), platform, jobs: 1, speed: 1 };
        let presence = Presence { profile, idle: true, offers: Offers::new() };
        let environment = Some(Digest::of(b"libraries"));
        let old: Envelope = decode(&Envelope::seal("a", &presence)).unwrap();
        let new: Envelope = decode(&Envelope::seal("a", &(&presence, environment))).unwrap();
        assert_eq!([&old, &new].map(|envelope| envelope.open_answer().unwrap().1), [None, environment]);
        assert_eq!(new.open::<Presence>().unwrap().profile.id, 7);
    }

    #[test]
    fn action_arrives_with_its_aids_and_the_workers_own_paths() {
        let at = |folder: &str| {
            let programs = [("rustc".into(), format!("{folder}/bin/rustc").into())].into();
            Arc::new(Toolchain::new(Digest::of(b"rust"), programs, vec![folder.into()]))
        };
        let mut process = Process::new(vec!["sh".into()]);
        process.aids = vec![File::new("header", Blob::empty())];
        process.toolchain = Some(Toolchain::join(&[at("/theirs")], Some("rustc")).into());
        let bytes = encode(&Packed::new(&Action::new(Purpose::Build, process.clone())));
        assert!(!String::from_utf8_lossy(&bytes).contains("theirs"));

        let unpack = |offers: &Offers| decode::<Packed>(&bytes).unwrap().unpack(offers);
        assert!(unpack(&Offers::new()).is_none());
        let main = unpack(&[(0, Ok(Installed { toolchain: at("/ours"), version: "1".into() }))].into()).unwrap().main;
        assert_eq!(main.aids, process.aids);
        assert_eq!(main.env["PATH"], "/ours/bin:/usr/local/bin:/usr/bin:/bin");
        assert_eq!(main.toolchain.unwrap().expose, [std::path::Path::new("/ours")]);
    }
}
