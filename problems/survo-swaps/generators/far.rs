//! Of `--tries T` puzzles of `--rows M --columns N`, the one that starts furthest from its solution.
//! With `--tie`, two cells must have the same product. With `--tangled`, swaps of consecutive numbers must not be
//! the fewest; they nearly always are, since the start is so close.

#[path = "../../lib/survo.rs"]
mod survo;

use std::collections::BTreeSet;

use judge_kit::{Args, Rng};
use survo::{make, Puzzle};

fn has_tie(puzzle: &Puzzle) -> bool {
    let (rows, columns) = puzzle.sums.split_at(puzzle.shape.rows);
    let products: BTreeSet<usize> =
        rows.iter().flat_map(|row| columns.iter().map(move |column| row * column)).collect();
    products.len() < puzzle.shape.cells()
}

/// How many swaps of consecutive numbers it takes.
fn inversions(from: &[usize], to: &[usize]) -> usize {
    let cells = || from.iter().zip(to);
    cells().map(|a| cells().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum()
}

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let (shape, tries) = (make::shape(&mut args), args.get("--tries", 1));
    let (tie, tangled) = (args.switch("--tie"), args.switch("--tangled"));
    args.finish();
    let attempt = |_| {
        make::unique(shape, &mut rng, shape.cells()..=shape.cells(), |puzzle, solution, _| {
            let start = puzzle.starting_table();
            let swaps = survo::fewest_swaps(&start, solution);
            let suits = (!tie || has_tie(puzzle)) && (!tangled || inversions(&start, solution) > swaps);
            (swaps > 0 && suits).then(|| (swaps, puzzle.clone()))
        })
    };
    let Some((_, puzzle)) = (0..tries).map_while(attempt).max_by_key(|(swaps, _)| *swaps) else {
        make::refuse("found no such puzzle of this size")
    };
    print!("{puzzle}\n{}", shape.write_table(&puzzle.starting_table()));
}
