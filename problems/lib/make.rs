//! What the generators have in common.

use std::ops::RangeInclusive;

use judge_kit::{Args, Rng};

use super::rating::{band, difficulty};
use super::{search, Puzzle, Shape, Table};

pub(crate) const MAX_EMPTY: usize = 20;

/// Ends a generator that was asked for something that it can't make.
pub(crate) fn refuse(message: impl std::fmt::Display) -> ! {
    eprintln!("{message}");
    std::process::exit(2)
}

/// Reads `--rows` and `--columns`.
pub(crate) fn shape(args: &mut Args) -> Shape {
    let (rows, columns): (usize, usize) = (args.get("--rows", 3), args.get("--columns", 4));
    if rows.min(columns) < 2 || rows.saturating_mul(columns) > Shape::MAX_CELLS {
        refuse(format!("a table has at least 2 rows, at least 2 columns and at most {} cells", Shape::MAX_CELLS));
    }
    Shape { rows, columns }
}

/// With `order` 0, any table is as likely as any other. Towards 1, large numbers gather in some rows and
/// columns, so the sums say more and have fewer solutions.
pub(crate) fn table(shape: Shape, order: f64, rng: &mut Rng) -> Table {
    let weights: Vec<f64> = (0..shape.lines()).map(|_| rng.fraction()).collect();
    shape.ranked(|cell| {
        let [row, column] = shape.lines_of(cell);
        (1e9 * (order * (weights[row] + weights[column]) + (1.0 - order) * rng.fraction())) as i64
    })
}

/// A puzzle that `table` solves, with `empty` cells empty.
pub(crate) fn with_empty_cells(shape: Shape, table: &[usize], empty: usize, rng: &mut Rng) -> Puzzle {
    let mut puzzle = Puzzle { given: table.to_vec(), ..Puzzle::open(shape, table) };
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    rng.shuffle(&mut cells);
    cells.iter().take(empty).for_each(|&cell| puzzle.given[cell] = 0);
    puzzle
}

/// Two different numbers below `count`.
pub(crate) fn two(count: usize, rng: &mut Rng) -> (usize, usize) {
    let first = rng.below(count);
    (first, (first + 1 + rng.below(count - 1)) % count)
}

/// Offers `take` uniquely solvable puzzles and their solutions, until it takes one or a few seconds' worth of
/// tries are spent.
pub(crate) fn unique<T>(
    shape: Shape,
    rng: &mut Rng,
    empty: RangeInclusive<usize>,
    mut take: impl FnMut(&Puzzle, &Table, &mut Rng) -> Option<T>,
) -> Option<T> {
    let mut work = 0;
    while work < 200_000_000 {
        let table = table(shape, rng.fraction(), rng);
        let empty = empty.start() + rng.below(empty.clone().count());
        let puzzle = with_empty_cells(shape, &table, empty, rng);
        let found = search(&puzzle);
        if found.solutions.len() == 1 {
            if let Some(taken) = take(&puzzle, &table, rng) {
                return Some(taken);
            }
        }
        work += found.work + 1000;
    }
    None
}

/// The whole of a generator that takes `--rows`, `--columns`, `--stars` and, to give no cell, `--open`.
pub(crate) fn print_rated() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let (shape, stars, open) = (shape(&mut args), args.get("--stars", 2), args.switch("--open"));
    args.finish();
    if !(1..=5).contains(&stars) {
        refuse("--stars goes from 1 to 5");
    }
    if open && shape.cells() > MAX_EMPTY {
        refuse(format!("an open puzzle has at most {MAX_EMPTY} cells"));
    }
    match rated(shape, stars, open, &mut rng) {
        Some(puzzle) => println!("{puzzle}"),
        None => refuse(format!(
            "found no {stars}-star puzzle of {} × {}: try another seed, or another size (larger ones allow more stars)",
            shape.rows, shape.columns
        )),
    }
}

/// A uniquely solvable puzzle of so many stars, if a bounded search finds one.
pub(crate) fn rated(shape: Shape, stars: usize, open: bool, rng: &mut Rng) -> Option<Puzzle> {
    let most = shape.cells().min(MAX_EMPTY);
    let fewest = if open { most } else { most.min([6, 9, 11, 14, 16][stars - 1]) };
    let mut budget = 1e7;
    unique(shape, rng, fewest..=most, |puzzle, _, rng| {
        (budget > 0.0 && surely_has(stars, puzzle, &mut budget, rng)).then(|| puzzle.clone())
    })
}

/// Solves the puzzle until its MD is clearly inside the band of `stars`, or unlikely to be well inside it.
/// Takes the mutations that this costs from `budget`.
fn surely_has(stars: usize, puzzle: &Puzzle, budget: &mut f64, rng: &mut Rng) -> bool {
    let (safe, middle) = (band(stars, 0.0), band(stars, 0.2));
    let (limit, mut total) = (3.0 * safe.end(), 0.0);
    for rounds in 1..=80 {
        let md = difficulty(puzzle, 2, limit, rng).unwrap_or(limit);
        *budget -= 2.0 * md;
        total += md;
        // The mutations of one solve deviate by about their mean.
        let mean = total / f64::from(rounds);
        let deviation = mean / f64::from(2 * rounds).sqrt();
        if mean + deviation < *middle.start() || mean - deviation > *middle.end() {
            return false;
        }
        if rounds >= 30 && middle.contains(&mean) && [-3.0, 3.0].iter().all(|z| safe.contains(&(mean + z * deviation)))
        {
            return true;
        }
    }
    false
}
