//! A puzzle on the edge between the three answers: `--rows M --columns N [--empty E] --solutions 0|1|2`.
//! It is uniquely solvable, or was until one unit moved from one sum to another.

#[path = "../../lib/survo.rs"]
mod survo;

use judge_kit::{Args, Rng};
use survo::{make, Puzzle};

fn neighbour(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    let (mut puzzle, shape) = (puzzle.clone(), puzzle.shape);
    let sums = if rng.chance(0.5) { &mut puzzle.sums[..shape.rows] } else { &mut puzzle.sums[shape.rows..] };
    let (from, to) = make::two(sums.len(), rng);
    sums[from] -= 1;
    sums[to] += 1;
    puzzle
}

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let shape = make::shape(&mut args);
    let (empty, solutions) = (args.get("--empty", make::MAX_EMPTY), args.get("--solutions", 1));
    args.finish();
    let found = make::unique(shape, &mut rng, empty..=empty, |unique, _, rng| {
        let mut near = std::iter::once(unique.clone()).chain((0..5).map(|_| neighbour(unique, rng)));
        near.find(|puzzle| survo::solve(puzzle).len() == solutions)
    });
    println!("{}", found.unwrap_or_else(|| make::refuse("found no such puzzle: try another number of empty cells")));
}
