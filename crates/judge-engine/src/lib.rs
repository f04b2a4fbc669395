//! The stable Rust interface of the judge.

pub use judge_core::*;
