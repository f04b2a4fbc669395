//! `[--max-empty E]`

#[path = "../lib/survo.rs"]
mod survo;

use survo::{make::MAX_EMPTY, Promise, Puzzle, Shape};

fn main() {
    judge_kit::validator(|input, args| {
        let puzzle = Puzzle::validate(input, 4..=Shape::MAX_CELLS as i64, Promise::Nothing)?;
        let most = args.get("--max-empty", MAX_EMPTY as i64);
        input.bounded("the number of empty cells", puzzle.empty_cells().len() as i64, 0..=most).map(drop)
    })
}
