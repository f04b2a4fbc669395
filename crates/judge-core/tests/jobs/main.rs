//! Whole jobs, on the fake executor.

mod caching;
mod checkers;
mod comparing;
mod events;
mod properties;
mod scheduling;
mod scoring;
#[path = "../support/mod.rs"]
mod support;
mod timing;
mod versions;
