//! Tests of the runner and the store as a whole, on the fake executor. No test here depends on a clock.

mod reuse;
mod scheduling;
mod support;
mod trimming;
