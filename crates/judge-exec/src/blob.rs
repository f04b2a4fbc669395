use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Digest;
use crate::pins::PinSet;

/// Some bytes, by digest. A few bytes travel with it; more are in a [`Store`](crate::Store).
///
/// Once a store has returned a blob, or has said that it [holds](crate::Store::holds) it, no process trims those bytes
/// from that store while the value or a clone of it lives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob {
    digest: Digest,
    size: u64,
    inline: Option<Arc<[u8]>>,
    #[serde(skip)]
    pub(crate) pins: PinSet,
}

impl Blob {
    /// Most tests and outputs are this small, and never cost a file.
    pub(crate) const MAX_INLINE: usize = 1024;

    pub(crate) fn of(bytes: &[u8]) -> Self {
        let inline = (bytes.len() <= Self::MAX_INLINE).then(|| bytes.into());
        Self { digest: Digest::of(bytes), size: bytes.len() as u64, inline, pins: PinSet::default() }
    }

    pub(crate) fn stored(digest: Digest, size: u64) -> Self {
        Self { digest, size, inline: None, pins: PinSet::default() }
    }

    pub fn empty() -> Self {
        Self::of(&[])
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether its bytes travel with it.
    pub fn is_inline(&self) -> bool {
        self.inline.is_some()
    }

    pub(crate) fn inline(&self) -> Option<&Arc<[u8]>> {
        self.inline.as_ref()
    }
}
