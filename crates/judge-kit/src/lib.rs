//! What a problem's own programs import. It needs only the standard library, and `judge` carries
//! its source, so `use judge_kit::…` works in any generator, validator, checker or interactor.
//!
//! A whole checker, for "print any two numbers that add up to n":
//!
//! ```no_run
//! use judge_kit::Reply;
//!
//! judge_kit::checker(|test| {
//!     let n = test.input.int("n", 2..=100)?;
//!     let a = test.output.int("a", 1..=n)?;
//!     let b = test.output.int("b", 1..=n)?;
//!     Ok(if a + b == n { Reply::accept() } else { Reply::wrong(format!("{a} + {b} is not {n}")) })
//! })
//! ```

mod args;
mod bounds;
mod check;
mod reply;
mod rng;
mod strict;
mod tokens;

pub use args::Args;
pub use check::{checker, interactor, Test};
pub use reply::Reply;
pub use rng::Rng;
pub use strict::{validator, Strict};
pub use tokens::Tokens;

/// The kit's own files, by name, for building it away from Cargo.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = &[
    ("lib.rs", include_str!("lib.rs")),
    ("args.rs", include_str!("args.rs")),
    ("bounds.rs", include_str!("bounds.rs")),
    ("check.rs", include_str!("check.rs")),
    ("reply.rs", include_str!("reply.rs")),
    ("rng.rs", include_str!("rng.rs")),
    ("strict.rs", include_str!("strict.rs")),
    ("tokens.rs", include_str!("tokens.rs")),
];

/// The exit codes of the ICPC package format, for validators and checkers alike.
const ACCEPT: i32 = 42;
const REJECT: i32 = 43;

/// The start of a token, safe to put in a message.
fn excerpt(token: &[u8]) -> String {
    let shown = &token[..token.len().min(40)];
    let more = if shown.len() < token.len() { "…" } else { "" };
    format!("`{}{more}`", shown.escape_ascii())
}
