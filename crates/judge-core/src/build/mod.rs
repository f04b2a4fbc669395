//! From source files to a program that can be run.

mod built;
mod code;
mod compile;
mod defines;
mod failure;
mod java;
mod layout;
mod probe;
mod recipe;
mod roots;
mod script;
mod support;
mod tools;

pub use built::Built;
pub use code::code_only;
pub use compile::Build;
pub(crate) use defines::defining;
pub(crate) use failure::{RunFailure, failure_of};
pub use layout::language_of;
pub(crate) use probe::{build, ensure_language_works, probe};
pub(crate) use recipe::Recipe;
pub use roots::roots;
pub use tools::Tools;
