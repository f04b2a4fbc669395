//! `[--max-cells C]`

#[path = "../lib/survo.rs"]
mod survo;

use survo::{Promise, Puzzle};

fn main() {
    judge_kit::validator(|input, args| {
        // Every uniquely solvable 2 × 2 puzzle starts out solved.
        let puzzle = Puzzle::validate(input, 6..=args.get("--max-cells", 16), Promise::Open)?;
        let solution = survo::unique_solution(&puzzle).ok_or("the puzzle is not uniquely solvable")?;
        let start = puzzle.shape.validate_table(input)?;
        input.require(start == puzzle.starting_table(), "the table is not in the order of row sum × column sum")?;
        input.require(start != solution, "the table is solved already")
    })
}
