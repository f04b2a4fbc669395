//! Mustonen's difficulty MD, as survo-rating's statement defines it.

use std::array::from_fn;
use std::ops::RangeInclusive;

use judge_kit::Rng;

use super::Puzzle;

/// The highest MD of one, two, three and four stars.
pub(crate) const BOUNDARIES: [f64; 4] = [30.0, 150.0, 600.0, 1500.0];
/// No puzzle of ours is harder, so that rating one takes bounded time.
pub(crate) const MAX_MD: f64 = 3000.0;

pub(crate) fn stars(md: f64) -> usize {
    1 + BOUNDARIES.iter().filter(|&&boundary| md > boundary).count()
}

/// The MDs that have so many stars and are further than the share `margin` of a boundary from it.
pub(crate) fn band(stars: usize, margin: f64) -> RangeInclusive<f64> {
    let low = if stars == 1 { 0.0 } else { BOUNDARIES[stars - 2] * (1.0 + margin) };
    low..=BOUNDARIES.get(stars - 1).unwrap_or(&MAX_MD) * (1.0 - margin)
}

/// The mean number of mutations in `solves` solves, or `None` as soon as it is sure to be over `most`.
/// The puzzle must have a solution, and at most 24 empty cells.
pub(crate) fn difficulty(puzzle: &Puzzle, solves: usize, most: f64, rng: &mut Rng) -> Option<f64> {
    let (cells, mut numbers) = (puzzle.empty_cells(), puzzle.missing_numbers());
    let mut mutations = 0.0;
    for _ in 0..solves {
        rng.shuffle(&mut numbers);
        let mut board = Board::new(puzzle, &cells, &numbers);
        while !board.descend() {
            mutations += 1.0;
            if mutations > most * solves as f64 {
                return None;
            }
            for _ in 0..2 {
                board.swap(rng.below(cells.len()), rng.below(cells.len()));
            }
        }
    }
    Some(mutations / solves as f64)
}

/// Loops of this fixed length compile to vector instructions.
const LANES: usize = 24;
type Lanes = [i16; LANES];

/// The cells that were not given, in reading order.
#[derive(Default)]
struct Board {
    count: usize,
    numbers: Lanes,
    /// For rows and then for columns: the line that each cell is in, and how far that line's sum is too high.
    lines: [Lanes; 2],
    excess: [Lanes; 2],
    /// All bits set at `[axis][a][b]` if b comes before a, in another line.
    apart: [[Lanes; LANES]; 2],
}

impl Board {
    fn new(puzzle: &Puzzle, cells: &[usize], numbers: &[usize]) -> Self {
        let mut table = puzzle.given.clone();
        cells.iter().zip(numbers).for_each(|(&cell, &number)| table[cell] = number);
        let sums = puzzle.shape.sums(&table);
        let mut board = Self { count: cells.len(), ..Self::default() };
        for (at, &cell) in cells.iter().enumerate() {
            board.numbers[at] = table[cell] as i16;
            for (axis, line) in puzzle.shape.lines_of(cell).into_iter().enumerate() {
                board.lines[axis][at] = line as i16;
                board.excess[axis][at] = sums[line] as i16 - puzzle.sums[line] as i16;
            }
        }
        for (lines, apart) in board.lines.iter().zip(&mut board.apart) {
            *apart = from_fn(|a| from_fn(|b| -i16::from(b < a && lines[a] != lines[b])));
        }
        board
    }

    fn swap(&mut self, a: usize, b: usize) {
        let rise = self.numbers[b] - self.numbers[a];
        self.numbers.swap(a, b);
        for (lines, excess) in self.lines.iter().zip(&mut self.excess) {
            let (gains, loses) = (lines[a], lines[b]);
            for (&line, excess) in lines.iter().zip(excess) {
                *excess += rise * (i16::from(line == gains) - i16::from(line == loses));
            }
        }
    }

    /// The swap that lowers the error most, the first of equals, if any lowers it.
    fn best_swap(&self) -> Option<(usize, usize)> {
        // For each b, the least of 32 × change + a, so that the minimum tells its own a.
        let mut best = [0; LANES];
        for a in 1..self.count {
            for (b, best) in best.iter_mut().enumerate() {
                let rise = self.numbers[b] - self.numbers[a];
                let change = |axis: usize| {
                    let (mine, theirs) = (self.excess[axis][a], self.excess[axis][b]);
                    ((mine + rise).abs() + (theirs - rise).abs() - mine.abs() - theirs.abs()) & self.apart[axis][a][b]
                };
                *best = i16::min(*best, 32 * (change(0) + change(1)) + a as i16);
            }
        }
        let least = best.into_iter().fold(0, i16::min);
        let b = best.iter().position(|&key| key == least && key < 0)?;
        Some((least.rem_euclid(32) as usize, b))
    }

    /// Makes the best swap while one helps. True if that solves the puzzle.
    fn descend(&mut self) -> bool {
        while let Some((a, b)) = self.best_swap() {
            self.swap(a, b);
        }
        self.excess.iter().all(|excess| excess[..self.count].iter().all(|&excess| excess == 0))
    }
}
