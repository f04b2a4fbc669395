use std::path::Path;
use std::{fs, io};

use crate::{ACCEPT, REJECT};

/// What a checker or interactor concludes.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    decision: Decision,
    for_setter: String,
    for_student: String,
}

#[derive(Clone, Debug, PartialEq)]
enum Decision {
    Accept,
    Partial(f64),
    Wrong,
    Broken,
    NextPass { input: String, notes: String },
}

/// Carries a checker's notes from pass to pass, in the feedback folder.
pub(crate) const NOTES_FILE: &str = "kit-notes.txt";

impl Reply {
    pub fn accept() -> Self {
        Self::new(Decision::Accept)
    }

    /// A valid answer that earns `share` of the test's points, from 0 to 1.
    pub fn partial(share: f64) -> Self {
        Self::new(Decision::Partial(share))
    }

    /// A wrong answer. Only the setter and the teacher read `why`.
    pub fn wrong(why: impl Into<String>) -> Self {
        Self::new(Decision::Wrong).tell_setter(why)
    }

    /// The problem itself is at fault, which makes the test a judge error.
    pub fn broken(why: impl Into<String>) -> Self {
        Self::new(Decision::Broken).tell_setter(why)
    }

    /// Runs the solution again on `input`. The checker gets `notes` back, and the solution never sees them.
    pub fn next_pass(input: impl Into<String>, notes: impl Into<String>) -> Self {
        Self::new(Decision::NextPass { input: input.into(), notes: notes.into() })
    }

    pub fn tell_setter(mut self, message: impl Into<String>) -> Self {
        self.for_setter = message.into();
        self
    }

    /// A message that is shown on hidden tests too, so it must give nothing away.
    pub fn tell_student(mut self, message: impl Into<String>) -> Self {
        self.for_student = message.into();
        self
    }

    fn new(decision: Decision) -> Self {
        Self { decision, for_setter: String::new(), for_student: String::new() }
    }

    pub(crate) fn is_favourable(&self) -> bool {
        !matches!(self.decision, Decision::Wrong | Decision::Broken)
    }

    /// Writes the files of the ICPC protocol, and returns its exit code.
    pub(crate) fn deliver(&self, feedback: &Path) -> io::Result<i32> {
        for (file, message) in [("judgemessage.txt", &self.for_setter), ("teammessage.txt", &self.for_student)] {
            if !message.is_empty() {
                fs::write(feedback.join(file), format!("{message}\n"))?;
            }
        }
        match &self.decision {
            Decision::Accept => {}
            Decision::Partial(share) => fs::write(feedback.join("score_multiplier.txt"), format!("{share}\n"))?,
            Decision::Wrong => return Ok(REJECT),
            Decision::Broken => return Ok(1),
            Decision::NextPass { input, notes } => {
                fs::write(feedback.join("nextpass.in"), input)?;
                fs::write(feedback.join(NOTES_FILE), notes)?;
            }
        }
        Ok(ACCEPT)
    }
}
