//! `[--max-stars S]`. Rates the puzzle, since the statement promises that no MD is near a boundary.

#[path = "../lib/survo.rs"]
mod survo;

use judge_kit::Rng;
use survo::rating::{band, difficulty, stars, MAX_MD};
use survo::{Promise, Puzzle};

fn main() {
    judge_kit::validator(|input, args| {
        let most = args.get("--max-stars", 5);
        let puzzle = Puzzle::validate(input, 4..=18, Promise::Solvable)?;
        survo::unique_solution(&puzzle).ok_or("the puzzle is not uniquely solvable")?;
        let md = difficulty(&puzzle, 1000, MAX_MD, &mut Rng::new(1)).ok_or(format!("MD is over {MAX_MD}"))?;
        input.bounded("the number of stars", stars(md) as i64, 1..=most)?;
        input.require(band(stars(md), 0.1).contains(&md), format_args!("MD is {md}, within 10% of a boundary"))
    })
}
