//! How to build a submission, beyond its own files.

use std::sync::Arc;

use bytesize::ByteSize;
use judge_exec::{Action, Reuse};
use judge_problem::{BuildLimits, Program};
use tokio::sync::mpsc::UnboundedSender;

use super::instrument::Instrument;
use super::layout::{MAX_SOURCE, ProblemCode};
use crate::{JudgeError, Language, read_all};

/// The limit on the size of a problem's own sources, which may hold tables.
const MAX_TOOL_SOURCE: ByteSize = ByteSize::mib(16);

/// A build that has been worked out, and not yet made.
pub(crate) type Planned = (Arc<Language>, Action);

#[derive(Clone)]
pub(crate) struct Recipe {
    pub(crate) problem_code: ProblemCode,
    pub(crate) max_source: ByteSize,
    /// What the problem promises the compiler.
    pub(crate) limits: BuildLimits,
    /// Whether the program may use `judge_kit`.
    pub(crate) kit: bool,
    pub(crate) instrument: Instrument,
    pub(crate) reuse: Reuse,
    /// Whether this is the language's own test program.
    pub(crate) is_probe: bool,
    /// If set, the build goes no further than to send its action here, or `None` if it must not share a compiler.
    pub(crate) planner: Option<UnboundedSender<Option<Planned>>>,
}

impl Recipe {
    pub(crate) fn student() -> Self {
        Self {
            problem_code: ProblemCode::default(),
            max_source: MAX_SOURCE,
            limits: BuildLimits::default(),
            kit: false,
            instrument: Instrument::None,
            reuse: Reuse::Always,
            is_probe: false,
            planner: None,
        }
    }

    pub(crate) fn tool(program: &Program) -> Result<Self, JudgeError> {
        let problem_code = ProblemCode { shared: read_all(&program.shared)?, ..ProblemCode::default() };
        Ok(Self { problem_code, max_source: MAX_TOOL_SOURCE, kit: true, ..Self::student() })
    }
}
