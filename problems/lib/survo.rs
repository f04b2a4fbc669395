//! The Survo code that the generators, validators and checkers of the five Survo problems share.

// Each program uses its own part.
#![allow(dead_code, unused_imports)]

#[path = "make.rs"]
pub(crate) mod make;
#[path = "puzzle.rs"]
mod puzzle;
#[path = "rating.rs"]
pub(crate) mod rating;
#[path = "solve.rs"]
mod solve;
#[path = "swaps.rs"]
mod swaps;

pub(crate) use puzzle::{Promise, Puzzle, Shape, Table};
pub(crate) use solve::{search, solve, unique_solution};
pub(crate) use swaps::fewest_swaps;
