use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use crate::bounds::Bounds;
use crate::{excerpt, Args, ACCEPT, REJECT};

/// Runs an input validator on stdin. The input must end where `read` stops reading.
///
/// ```no_run
/// judge_kit::validator(|input, args| {
///     input.int("n", 1..=args.get("--max-n", 100))?;
///     input.newline()
/// })
/// ```
pub fn validator(read: impl FnOnce(&mut Strict, &mut Args) -> Result<(), String>) -> ! {
    let mut bytes = Vec::new();
    if let Err(error) = std::io::stdin().read_to_end(&mut bytes) {
        crate::args::usage(format!("cannot read the input: {error}"));
    }
    let (mut input, mut args) = (Strict::new(bytes), Args::from_env());
    if let Err(message) = read(&mut input, &mut args).and_then(|()| input.end()) {
        eprintln!("{message}");
        std::process::exit(REJECT);
    }
    args.finish();
    input.bounds.report();
    std::process::exit(ACCEPT)
}

/// Reads an input in which every space and line break is accounted for. Errors name the line.
#[derive(Debug)]
pub struct Strict {
    bytes: Vec<u8>,
    at: usize,
    line: usize,
    bounds: Bounds,
}

impl Strict {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), at: 0, line: 1, bounds: Bounds::default() }
    }

    /// An integer in its one plain spelling: no `+`, no leading zero, no `-0`.
    pub fn int(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
        let token = self.token(name)?;
        match token.parse::<i64>() {
            Ok(value) if value.to_string() == token => self.bounded(name, value, range),
            _ => Err(self.error(format!("{name} is {}, not an integer", excerpt(token.as_bytes())))),
        }
    }

    /// Checks a value that was worked out rather than read, such as a product or a length.
    ///
    /// `judge verify` wants some test at each end of the range. For a limit that none need reach, use [`Self::require`].
    pub fn bounded(&mut self, name: &str, value: i64, range: RangeInclusive<i64>) -> Result<i64, String> {
        let (low, high) = (range.start(), range.end());
        self.require(range.contains(&value), format_args!("{name} is {value}, outside {low}..={high}"))?;
        self.bounds.note(name, value, &range);
        Ok(value)
    }

    /// A token made only of the characters of `alphabet`.
    pub fn word(&mut self, name: &str, alphabet: &str, length: RangeInclusive<i64>) -> Result<String, String> {
        let token = self.token(name)?;
        if let Some(stray) = token.chars().find(|&c| !alphabet.contains(c)) {
            return Err(self.error(format!("{name} holds {stray:?}, which is not one of {alphabet}")));
        }
        self.bounded(&format!("the length of {name}"), token.len() as i64, length)?;
        Ok(token)
    }

    /// One or more printable ASCII characters.
    pub fn token(&mut self, name: &str) -> Result<String, String> {
        let rest = &self.bytes[self.at..];
        let token: String =
            rest.iter().take_while(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
        if token.is_empty() {
            return Err(self.expected(name));
        }
        self.at += token.len();
        Ok(token)
    }

    pub fn space(&mut self) -> Result<(), String> {
        self.byte(b' ', "a space")
    }

    pub fn newline(&mut self) -> Result<(), String> {
        self.byte(b'\n', "a line break")?;
        self.line += 1;
        Ok(())
    }

    /// The space between two items of a row, or the line break after its last.
    pub fn separator(&mut self, last: bool) -> Result<(), String> {
        if last {
            self.newline()
        } else {
            self.space()
        }
    }

    pub fn require(&self, holds: bool, otherwise: impl Display) -> Result<(), String> {
        if holds {
            Ok(())
        } else {
            Err(self.error(otherwise))
        }
    }

    pub fn end(&self) -> Result<(), String> {
        if self.at == self.bytes.len() {
            Ok(())
        } else {
            Err(self.expected("the end of the input"))
        }
    }

    fn byte(&mut self, wanted: u8, name: &str) -> Result<(), String> {
        if self.bytes.get(self.at) != Some(&wanted) {
            return Err(self.expected(name));
        }
        self.at += 1;
        Ok(())
    }

    fn expected(&self, name: &str) -> String {
        let found = self.bytes.get(self.at..=self.at).map_or("the end of the input".into(), excerpt);
        self.error(format!("expected {name}, found {found}"))
    }

    fn error(&self, message: impl Display) -> String {
        format!("line {}: {message}", self.line)
    }
}
