//! A test's text as lines of words, for changing it without knowing the problem.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    /// Split at every single space, so that nothing of the text is lost.
    pub(super) lines: Vec<Vec<Vec<u8>>>,
}

impl Table {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let words = |line: &[u8]| match line.strip_suffix(b"\n").unwrap_or(line) {
            [] => Vec::new(),
            line => line.split(|&byte| byte == b' ').map(Vec::from).collect(),
        };
        Self { lines: bytes.split_inclusive(|&byte| byte == b'\n').map(words).collect() }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.lines.iter().flat_map(|line| line.join(&b' ').into_iter().chain([b'\n'])).collect()
    }
}

/// Only in its plain spelling: `007` is a word.
pub(super) fn integer(word: &[u8]) -> Option<i64> {
    let text = std::str::from_utf8(word).ok()?;
    text.parse().ok().filter(|number: &i64| number.to_string() == text)
}
