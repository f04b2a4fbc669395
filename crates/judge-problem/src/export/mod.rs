//! Writes a problem for other judges, or for students.

mod answers;
mod files;
mod icpc;
mod latex;
mod metadata;
mod programs;
mod rust;
mod scores;
mod statements;
mod student;
mod submissions;

use crate::{Error, Problem};
pub use files::{Export, Kit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The ICPC package format, 2025-09.
    Icpc,
    IcpcLegacy,
    /// Our own format, with nothing in it that is hidden from students.
    Student,
}

impl Export {
    /// Fails where the result would judge wrongly. What is only lost is in the notes.
    pub fn new(problem: &Problem, format: Format, kit: Kit) -> Result<Self, Error> {
        if problem.limits.exact {
            return Err(Error::invalid(&problem.folder, "it is a package already; only our own problems are exported"));
        }
        if let Some(feature) = problem.unexportable() {
            let why = format!("an export can't carry {feature}; to share the problem, copy its folder");
            return Err(Error::invalid(&problem.folder, why));
        }
        let mut export = Self::default();
        match format {
            Format::Student => student::write(&mut export, problem, kit)?,
            _ => icpc::write(&mut export, problem, format == Format::IcpcLegacy, kit)?,
        }
        Ok(export)
    }
}
