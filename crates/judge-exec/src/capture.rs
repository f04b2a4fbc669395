//! Bounded records of what programs say.

use std::collections::VecDeque;
use std::io::{self, Write};

use judge_sandbox::Side;

/// Keeps the start of a stream, where a compiler says what matters, and its end, where a runtime does.
#[derive(Default)]
pub(crate) struct Ends {
    start: Vec<u8>,
    end: VecDeque<u8>,
    dropped: usize,
}

impl Ends {
    const START: usize = 32 * 1024;
    const END: usize = 96 * 1024;

    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        if self.dropped > 0 {
            self.start.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        self.start.extend(self.end);
        self.start
    }
}

impl Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (start, rest) = bytes.split_at(bytes.len().min(Self::START - self.start.len()));
        self.start.extend(start);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(Self::END);
        self.end.drain(..excess);
        self.dropped += excess;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The start of a dialogue, each line marked with its speaker.
#[derive(Default)]
pub(crate) struct Transcript {
    text: Vec<u8>,
    /// Who is in the middle of a line.
    speaking: Option<Side>,
    cut: bool,
}

impl Transcript {
    const MAX_BYTES: usize = 64 * 1024;

    pub(crate) fn add(&mut self, speaker: Side, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.text.len() >= Self::MAX_BYTES {
                self.cut = true;
                return;
            }
            if self.speaking != Some(speaker) {
                self.end_line();
                self.text.extend(if speaker == Side::Solution { b"> " } else { b"< " });
            }
            let kept = &part[..part.len().min(Self::MAX_BYTES)];
            self.text.extend(kept);
            self.speaking = (!kept.ends_with(b"\n")).then_some(speaker);
        }
    }

    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.end_line();
        if self.cut {
            self.text.extend(b"[the rest is left out]\n");
        }
        self.text
    }

    fn end_line(&mut self) {
        if self.speaking.take().is_some() {
            self.text.push(b'\n');
        }
    }
}
