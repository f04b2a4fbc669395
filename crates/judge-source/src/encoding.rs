//! Line ends, and the encodings that people and Python sources name.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

/// A lone carriage return ends a line only in a text that has no other line ends, as on an old Mac.
pub fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text,
        (true, true) => text.replace("\r\n", "\n").into(),
        (true, false) => text.replace('\r', "\n").into(),
    }
}

/// By its name on the web, in Python or on Windows: `windows-1251`, `latin_1`, `cp936`.
pub fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim().to_lowercase().replace('_', "-");
    let label = match label.as_str() {
        "ascii" | "us-ascii" | "utf-8-sig" => return Some(UTF_8),
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        "mac-cyrillic" => "x-mac-cyrillic",
        label => label,
    };
    let known = Encoding::for_label_no_replacement(label.as_bytes());
    known.or_else(|| Encoding::for_label_no_replacement(label.replace('-', "").as_bytes()))
}

/// The place of the encoding's name in a Python source's coding line, which is a comment on one of its first two lines.
pub fn python_coding(source: &[u8]) -> Option<Range<usize>> {
    let mut start = 0;
    for line in source.split_inclusive(|&byte| byte == b'\n').take(2) {
        match line.trim_ascii_start().first() {
            Some(b'#') | None => {}
            Some(_) => return None,
        }
        if let Some(at) = line.windows(7).position(|word| word == b"coding:" || word == b"coding=") {
            let name = line[at + 7..].trim_ascii_start();
            let length = name.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)).count();
            let name_start = start + line.len() - name.len();
            return (length > 0).then_some(name_start..name_start + length);
        }
        start += line.len();
    }
    None
}
