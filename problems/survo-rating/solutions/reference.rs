//! Simulates the solves. A swap changes at most four sums, so its effect takes a few operations, and those of all
//! swaps with one cell are worked out together.

use std::array::from_fn;
use std::io::{read_to_string, stdin};

/// Loops of this fixed length compile to vector instructions.
const LANES: usize = 24;
type Lanes = [i16; LANES];

/// A solve this long means that there is no solution, or none that mutations can reach.
const HOPELESS: u64 = 300_000;

/// Xorshift64*.
struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 ^= self.0 >> 12;
        self.0 ^= self.0 << 25;
        self.0 ^= self.0 >> 27;
        (((self.0.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32) * count as u64) >> 32) as usize
    }
}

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
    /// Puts the missing numbers into the empty cells in increasing order.
    fn parse(input: &str) -> Option<Self> {
        let number = |word: &str| word.parse::<i16>().ok().filter(|number| (0..=325).contains(number));
        let numbers: Vec<i16> = input.split_whitespace().map(number).collect::<Option<_>>()?;
        let (&[m, n], rest) = numbers.split_first_chunk()?;
        let (m, n) = (m as usize, n as usize);
        if m.min(n) < 2 || m * n > 25 || rest.len() != m * n + m + n {
            return None;
        }
        let mut table: Vec<i16> = (0..m * n).map(|cell| rest[cell + cell / n]).collect();
        let empty: Vec<usize> = (0..m * n).filter(|&cell| table[cell] == 0).collect();
        let missing: Vec<i16> = (1..=(m * n) as i16).filter(|number| !table.contains(number)).collect();
        if empty.len() != missing.len() || empty.len() > LANES {
            return None;
        }
        empty.iter().zip(missing).for_each(|(&cell, number)| table[cell] = number);
        let mut board = Self { count: empty.len(), ..Self::default() };
        for (at, &cell) in empty.iter().enumerate() {
            let (row, column) = (cell / n, cell % n);
            board.numbers[at] = table[cell];
            (board.lines[0][at], board.lines[1][at]) = (row as i16, column as i16);
            board.excess[0][at] = table[row * n..][..n].iter().sum::<i16>() - rest[row * (n + 1) + n];
            board.excess[1][at] = table[column..].iter().step_by(n).sum::<i16>() - rest[m * (n + 1) + column];
        }
        for (lines, apart) in board.lines.iter().zip(&mut board.apart) {
            *apart = from_fn(|a| from_fn(|b| -i16::from(b < a && lines[a] != lines[b])));
        }
        Some(board)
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
        let least = best.iter().copied().fold(0, i16::min);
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

    /// The number of mutations in one solve.
    fn solve(&mut self, random: &mut Random) -> Option<u64> {
        for last in 1..self.count {
            self.swap(last, random.below(last + 1));
        }
        for mutations in 0..HOPELESS {
            if self.descend() {
                return Some(mutations);
            }
            for _ in 0..2 {
                self.swap(random.below(self.count), random.below(self.count));
            }
        }
        None
    }
}

fn fail(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}

fn main() {
    let Some(mut board) = Board::parse(&read_to_string(stdin()).unwrap_or_default()) else {
        fail(
            "expected `m n` (2 × 2 to 25 cells), m lines of n cells and a row sum, and n column sums;\n\
              no number may be given twice, and at most 24 cells may be empty",
        )
    };
    let mut random = Random(2006);
    let (mut solves, mut mutations) = (0, 0);
    // This writes the answers, so where solves are cheap it makes more than it must.
    while solves < 1000 || (solves < 20_000 && mutations < 300_000) {
        mutations += board.solve(&mut random).unwrap_or_else(|| fail("mutations don't solve this puzzle"));
        solves += 1;
    }
    let md = mutations as f64 / f64::from(solves);
    let stars = 1 + [30.0, 150.0, 600.0, 1500.0].iter().filter(|&&boundary| md > boundary).count();
    println!("{md:.1}\n{}", "*".repeat(stars));
}
