use std::io::BufRead;
use std::ops::RangeInclusive;

use crate::{excerpt, Reply};

/// Reads tokens between any whitespace, and knows whom to blame for a bad one: in the solution's
/// output it is a wrong answer, and in the problem's own files a judge error.
pub struct Tokens {
    source: Box<dyn BufRead>,
    /// Which of the problem's files this is; `None` for the solution's output.
    ours: Option<&'static str>,
}

impl Tokens {
    /// A solution's output.
    pub fn of_solution(source: impl BufRead + 'static) -> Self {
        Self { source: Box::new(source), ours: None }
    }

    /// One of the problem's own files, called `name` in messages.
    pub fn of_problem(name: &'static str, source: impl BufRead + 'static) -> Self {
        Self { source: Box::new(source), ours: Some(name) }
    }

    pub fn token(&mut self, name: &str) -> Result<String, Reply> {
        match self.next()? {
            Some(token) => Ok(String::from_utf8_lossy(&token).into_owned()),
            None => {
                Err(self
                    .fault(&format!("expected {name}"), &format!("the end of the {}", self.ours.unwrap_or("output"))))
            }
        }
    }

    pub fn int(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<i64, Reply> {
        let token = self.token(name)?;
        token.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let found = format!("{} (allowed: {}..={})", excerpt(token.as_bytes()), range.start(), range.end());
            self.fault(&format!("expected {name}, an integer in its range"), &found)
        })
    }

    /// A finite number.
    pub fn float(&mut self, name: &str) -> Result<f64, Reply> {
        let token = self.token(name)?;
        let value = token.parse().ok().filter(|value: &f64| value.is_finite());
        value.ok_or_else(|| self.fault(&format!("expected {name}, a number"), &excerpt(token.as_bytes())))
    }

    /// One of `words`, exactly.
    pub fn one_of<'a>(&mut self, words: &[&'a str]) -> Result<&'a str, Reply> {
        let name = words.join(" or ");
        let token = self.token(&name)?;
        let word = words.iter().copied().find(|&word| word == token);
        word.ok_or_else(|| self.fault(&format!("expected {name}"), &excerpt(token.as_bytes())))
    }

    pub fn end(&mut self) -> Result<(), Reply> {
        match self.next()? {
            None => Ok(()),
            Some(token) => Err(self.fault("expected the end of the output", &excerpt(&token))),
        }
    }

    /// Blames this stream's author, for code that reads the answer and the output alike.
    pub fn blame(&self, message: impl AsRef<str>) -> Reply {
        match self.ours {
            Some(file) => Reply::broken(format!("in the {file}: {}", message.as_ref())),
            None => Reply::wrong(message.as_ref()),
        }
    }

    /// The student learns what was expected. What was found could give a hidden test away.
    fn fault(&self, expected: &str, found: &str) -> Reply {
        self.blame(format!("{expected}, found {found}")).tell_student(expected)
    }

    /// Takes no byte past the token's end, so an interactor never waits for more than it needs.
    fn next(&mut self) -> Result<Option<Vec<u8>>, Reply> {
        let mut token = Vec::new();
        loop {
            let buffer = self.source.fill_buf().map_err(|error| Reply::broken(format!("cannot read: {error}")))?;
            let blank = if token.is_empty() { buffer.iter().take_while(|&&byte| is_space(byte)).count() } else { 0 };
            let length = buffer[blank..].iter().take_while(|&&byte| !is_space(byte)).count();
            token.extend_from_slice(&buffer[blank..blank + length]);
            let ended = buffer.is_empty() || blank + length < buffer.len();
            self.source.consume(blank + length);
            if ended {
                return Ok((!token.is_empty()).then_some(token));
            }
        }
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
