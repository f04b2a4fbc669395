//! Anneals towards the puzzle on which the reference's search works longest:
//! `--rows M --columns N [--empty E] [--solutions 0…2] [--steps S]`.
//! With `--resume` it starts from the puzzle on its standard input.

#[path = "../../lib/survo.rs"]
mod survo;

use std::io::{read_to_string, stdin};

use judge_kit::{Args, Rng, Strict};
use survo::{make, Promise, Puzzle, Shape};

/// Changes a puzzle a little. The sums keep their totals, and the number of empty cells stays.
fn nudge(puzzle: &mut Puzzle, rng: &mut Rng) {
    let shape = puzzle.shape;
    let (a, b) = make::two(shape.cells(), rng);
    let missing = puzzle.missing_numbers();
    let set = |puzzle: &mut Puzzle, cell: usize, number: usize, rise: isize| {
        puzzle.given[cell] = number;
        for line in shape.lines_of(cell) {
            puzzle.sums[line] = puzzle.sums[line].saturating_add_signed(rise).max(1);
        }
    };
    let (x, y) = (puzzle.given[a], puzzle.given[b]);
    match rng.below(3) {
        0 if x != 0 && !missing.is_empty() => {
            let number = *rng.pick(&missing);
            let rise = if y == 0 && rng.chance(0.7) { number as isize - x as isize } else { 0 };
            set(puzzle, a, number, rise);
            set(puzzle, b, y, -rise);
        }
        1 if x != y => {
            let rise = if rng.chance(0.7) { y as isize - x as isize } else { 0 };
            set(puzzle, a, y, rise);
            set(puzzle, b, x, -rise);
        }
        _ => {
            let rise = rng.int(1..=3) as isize;
            set(puzzle, a, x, rise);
            set(puzzle, b, y, -rise);
        }
    }
}

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let shape = make::shape(&mut args);
    let (empty, steps) = (args.get("--empty", make::MAX_EMPTY), args.get("--steps", 200));
    let wanted: Option<usize> = args.optional("--solutions");
    let resume = args.switch("--resume");
    args.finish();

    let mut current = if resume {
        let mut input = Strict::new(read_to_string(stdin()).unwrap_or_default());
        Puzzle::validate(&mut input, 4..=Shape::MAX_CELLS as i64, Promise::Nothing)
            .unwrap_or_else(|error| make::refuse(error))
    } else {
        make::with_empty_cells(shape, &make::table(shape, rng.fraction(), &mut rng), empty, &mut rng)
    };
    let mut work = survo::search(&current).work as f64;
    let mut slowest: Option<(usize, Puzzle)> = None;
    for step in 0..steps {
        let mut next = current.clone();
        (0..=rng.below(2)).for_each(|_| nudge(&mut next, &mut rng));
        let found = survo::search(&next);
        let suits = wanted.is_none_or(|wanted| wanted == found.solutions.len());
        if suits && slowest.as_ref().is_none_or(|(most, _)| found.work > *most) {
            slowest = Some((found.work, next.clone()));
        }
        let worth = found.work as f64 * if suits { 1.0 } else { 0.5 };
        let heat = 0.7 * f64::from(steps - step) / f64::from(steps);
        if worth >= work * (1.0 - heat * rng.fraction()) {
            (current, work) = (next, worth);
        }
    }
    let (work, puzzle) = slowest.unwrap_or_else(|| make::refuse("found no such puzzle: try more --steps"));
    eprintln!("the search looks at {work} sets");
    println!("{puzzle}");
}
