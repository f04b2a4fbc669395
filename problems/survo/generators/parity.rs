//! A 2 × 10 puzzle that only parity rules out. Even column sums pair odd numbers with odd ones, so each row holds
//! five of them and has an odd sum; here both row sums are even. Prints the slowest of `[--tries T]`.

#[path = "../../lib/survo.rs"]
mod survo;

use judge_kit::{Args, Rng};
use survo::{Puzzle, Shape};

fn puzzle(rng: &mut Rng) -> Puzzle {
    let mut table: Vec<usize> = (1..=20).collect();
    rng.shuffle(&mut table);
    // Cells k and k + 10 make a column.
    let (odd, even): (Vec<usize>, Vec<usize>) = table.iter().partition(|&number| number % 2 == 1);
    let table: Vec<usize> = odd.into_iter().zip(even).flat_map(<[usize; 2]>::from).collect();
    let mut puzzle = Puzzle::open(Shape { rows: 2, columns: 10 }, &table);
    let first = 2 * rng.int(48..=57) as usize;
    puzzle.sums[..2].copy_from_slice(&[first, 210 - first]);
    puzzle
}

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let tries: usize = args.get("--tries", 1);
    args.finish();
    let puzzles = (0..tries.max(1)).map(|_| puzzle(&mut rng));
    println!("{}", puzzles.max_by_key(|puzzle| survo::search(puzzle).work).expect("there is at least one try"));
}
