//! What a submission may use on one test, and to be built.

use std::time::Duration;

use bytesize::ByteSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time, for each pass.
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
    /// No language gets an allowance on top.
    pub exact: bool,
    /// If set, the time limit comes from the solutions, and `time` only cuts them off while they are timed.
    pub timing: Option<Timing>,
}

/// How a time limit follows from the slowest solution's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Timing {
    pub percent: u32,
    /// The limit is rounded up to a multiple of this.
    pub step: Duration,
}

impl Timing {
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest * self.percent / 100).as_micros().div_ceil(self.step.as_micros().max(1));
        self.step.saturating_mul(u32::try_from(steps).unwrap_or(u32::MAX).max(1))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_millis(400),
            memory: ByteSize::mib(64),
            output: ByteSize::mib(16),
            exact: false,
            timing: None,
        }
    }
}

/// What a package promises a submission's compiler. It never gets less than the judge's own limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
}
