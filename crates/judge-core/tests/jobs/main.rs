//! Whole jobs, on the fake executor.

mod caching;
mod checkers;
mod comparing;
mod events;
mod scheduling;
mod scoring;
#[path = "../support/mod.rs"]
mod support;
mod versions;
