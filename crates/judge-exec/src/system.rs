//! The state of the system's headers and libraries, which every box sees.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::sync::locked;
use crate::{Digest, Store, Tree};

/// So that a process that runs for weeks notices an upgrade.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(2);

/// Each is a path, and how deep to look. Listing all the system's files would take longer than a cached command does.
const WATCHED: [(&str, usize); 13] = [
    // What a package manager has installed is told by its database.
    ("/var/lib/dpkg/status", 0),
    ("/var/lib/rpm/rpmdb.sqlite", 0),
    ("/var/lib/rpm/Packages", 0),
    ("/var/lib/rpm/Packages.db", 0),
    ("/var/lib/pacman/local", 1),
    ("/var/db/pkg", 2),
    ("/lib/apk/db/installed", 0),
    // These are where people put things by hand.
    ("/etc/ld.so.cache", 0),
    ("/usr/include", 1),
    ("/usr/local/include", 3),
    ("/usr/local/lib", 1),
    ("/usr/local/bin/as", 0),
    ("/usr/local/bin/ld", 0),
];

#[derive(Default)]
pub(crate) struct SystemFiles(Mutex<Option<(Instant, Digest)>>);

impl SystemFiles {
    pub(crate) fn digest(&self, store: &Store) -> Digest {
        let mut last = locked(&self.0);
        match *last {
            Some((looked, digest)) if looked.elapsed() < LOOK_AGAIN_AFTER => digest,
            _ => {
                let digest = store.digest_of_trees(&WATCHED.map(|(root, depth)| Tree {
                    root: Path::new(root),
                    depth,
                    by_size: false,
                }));
                *last = Some((Instant::now(), digest));
                digest
            }
        }
    }
}
