//! Blobs that come from another machine.

use std::io::Write;

use crate::store::BlobWriter;
use crate::{Blob, Error, Store};

impl Store {
    /// Whether the blob can be read from here, and is sound. If so, it is not trimmed while the value lives.
    pub fn holds(&self, blob: &Blob) -> bool {
        self.has(blob)
    }

    /// Starts to take in bytes that are said to be `expected`.
    pub fn receive<'a>(&'a self, expected: &'a Blob) -> Incoming<'a> {
        Incoming { store: self, expected, writer: self.writer() }
    }
}

/// A blob on its way into the store.
pub struct Incoming<'a> {
    store: &'a Store,
    expected: &'a Blob,
    writer: BlobWriter<'a>,
}

impl Incoming<'_> {
    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.writer.write_all(bytes).map_err(|source| self.store.error(source))
    }

    /// Whether the bytes were the expected ones. Others can never be found under its digest.
    pub fn finish(self) -> Result<bool, Error> {
        let received = self.writer.finish().map_err(|source| self.store.error(source))?;
        // Asking the store also pins the expected value, which outlives the received one.
        Ok(received == *self.expected && self.store.has(self.expected))
    }
}
