//! The real binary, on real programs, in the real sandbox.

mod run;
mod support;
