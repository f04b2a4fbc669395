//! An open 5 × 5 puzzle, then the hidden table. `[--magic]` requires every sum to be 65, and `[--spread S]` that
//! the largest and smallest sum differ by at least S.

#[path = "../lib/survo.rs"]
mod survo;

use survo::{Promise, Puzzle};

fn main() {
    judge_kit::validator(|input, args| {
        let (magic, spread) = (args.switch("--magic"), args.get("--spread", 0));
        let puzzle = Puzzle::validate(input, 25..=25, Promise::Open)?;
        let table = puzzle.shape.validate_table(input)?;
        input.require(puzzle == Puzzle::open(puzzle.shape, &table), "this is not the hidden table's open puzzle")?;
        let widest = puzzle.sums.iter().flat_map(|a| puzzle.sums.iter().map(|b| a.abs_diff(*b))).fold(0, usize::max);
        input.require(widest >= spread, format_args!("the sums differ by only {widest}"))?;
        input.require(!magic || widest == 0, "not every sum is 65")
    })
}
