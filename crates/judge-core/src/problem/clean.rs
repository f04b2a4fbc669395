//! Takes from a text file what an editor adds: a byte-order mark, UTF-16, Windows line ends, a missing last one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use judge_exec::{Blob, Store};

use crate::JudgeError;

pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut clean = Vec::with_capacity(bytes.len() + 1);
    copy_clean(bytes, &mut clean).expect("memory can be read and written");
    clean
}

pub(super) fn put_clean(store: &Store, path: &Path) -> Result<Blob, JudgeError> {
    let source = File::open(path).map_err(JudgeError::reading(path))?;
    Ok(store.put_written(|sink| copy_clean(source, sink))?)
}

/// Bytes that have no byte-order mark are not decoded, since a test need not be UTF-8.
fn copy_clean(source: impl Read, sink: &mut dyn Write) -> io::Result<()> {
    let mut source = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source));
    // What is ready to be written, and at its end perhaps a carriage return whose meaning the next byte decides.
    let (mut clean, mut last) = (Vec::new(), b'\n');
    let line_end = memchr::memmem::Finder::new(b"\r\n");
    loop {
        let part = source.fill_buf()?;
        let ended = part.is_empty();
        let mut rest = if ended && last != b'\n' { b"\n" } else { part };
        if last == b'\r' && rest.starts_with(b"\n") {
            clean.pop();
        }
        last = rest.last().copied().unwrap_or(last);
        while let Some(at) = line_end.find(rest) {
            clean.extend_from_slice(&rest[..at]);
            rest = &rest[at + 1..];
        }
        clean.extend_from_slice(rest);
        let length = part.len();
        source.consume(length);
        sink.write_all(clean.drain(..clean.len() - usize::from(last == b'\r')).as_slice())?;
        if ended {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_loses_one_carriage_return_wherever_the_buffer_ends() {
        for start in 8180..8200 {
            let line = "x".repeat(start);
            assert_eq!(clean(format!("{line}\r\n\ra\r\r\nb\r").as_bytes()), format!("{line}\n\ra\r\nb\n").as_bytes());
        }
    }

    #[test]
    fn only_a_byte_order_mark_has_bytes_decoded() {
        assert_eq!(clean(b"\xff\xfe1\0\r\0\n\0\xe9\0"), "1\né\n".as_bytes());
        assert_eq!(clean(b"\xef\xbb\xbf1"), b"1\n");
        assert_eq!(clean(b"\xe9\0"), b"\xe9\0\n");
        assert_eq!(clean(b""), b"");
    }
}
