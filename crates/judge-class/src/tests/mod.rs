//! Whole gradings, from a download to the output folder, on a fake executor. Every student here is made up.

mod downloads;
mod folder;
mod lateness;
mod marks;
mod policy;
mod rosters;
pub(crate) mod support;
mod uploads;
