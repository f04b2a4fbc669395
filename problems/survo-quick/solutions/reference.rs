//! Keeps a probability for every number in every cell, by belief propagation over the sums and the rule that each
//! number is used once. Picks where it expects to learn most for each wrong pick.

use std::io::stdin;

const SIDE: usize = 5;
const CELLS: usize = SIDE * SIDE;
/// Rounds of propagation before a move. Each goes on from where the last one stopped.
const ROUNDS: usize = 4;
/// Stands in for zero in a divisor.
const TINY: f64 = 1e-30;

/// A weight for each number. Numbers are counted from 0 here.
type Weights = [f64; CELLS];
/// A weight for each sum of up to five numbers.
type Sums = [f64; SIDE * CELLS];

const ANSWERS: [&str; 7] = ["<<<", "<<", "<", "=", ">", ">>", ">>>"];

fn answer(hidden: usize, picked: usize) -> usize {
    let far = match hidden.abs_diff(picked) {
        0 => 0,
        1..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    if hidden < picked {
        3 - far
    } else {
        3 + far
    }
}

fn normalised(weights: Weights) -> Weights {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.map(|weight| weight / total)
}

struct Beliefs {
    /// The rows' sums and the columns', for numbers counted from 0.
    sums: [[usize; SIDE]; 2],
    /// What the row, the column, the other cells and the judge's answers say of each cell.
    says: [[Weights; CELLS]; 4],
}

const OTHER_CELLS: usize = 2;
const JUDGE: usize = 3;

impl Beliefs {
    /// What all sources but `ignored` say together. A source must not hear its own opinion back.
    fn of(&self, cell: usize, ignored: Option<usize>) -> Weights {
        let sources = || (0..4).filter(|&source| Some(source) != ignored);
        normalised(std::array::from_fn(|x| sources().map(|source| self.says[source][cell][x]).product()))
    }

    /// Moves only half-way to the new opinion, since whole steps can swing for ever.
    fn tell(&mut self, source: usize, cell: usize, opinion: Weights) {
        for (old, new) in self.says[source][cell].iter_mut().zip(normalised(opinion)) {
            *old = (*old + new) / 2.0 + TINY;
        }
    }

    /// A number is as likely as the line's other cells are to make up the rest of its sum.
    fn hear_line(&mut self, axis: usize, line: usize) {
        let cells: [usize; SIDE] = std::array::from_fn(|k| if axis == 0 { line * SIDE + k } else { k * SIDE + line });
        let (weights, sum) = (cells.map(|cell| self.of(cell, Some(axis))), self.sums[axis][line]);
        let with = |sums: &Sums, weights: &Weights| {
            let mut next = [0.0; SIDE * CELLS];
            for (x, weight) in weights.iter().enumerate().filter(|(_, &weight)| weight > 0.0) {
                next[x..].iter_mut().zip(&sums[..=sum]).for_each(|(next, old)| *next += weight * old);
            }
            next
        };
        let nothing: Sums = std::array::from_fn(|sum| f64::from(sum == 0));
        let (mut before, mut after) = ([nothing; SIDE], [nothing; SIDE]);
        for k in 1..SIDE {
            before[k] = with(&before[k - 1], &weights[k - 1]);
            after[SIDE - 1 - k] = with(&after[SIDE - k], &weights[SIDE - k]);
        }
        for (k, &cell) in cells.iter().enumerate() {
            let ways = |rest: usize| (0..=rest).map(|part| before[k][part] * after[k][rest - part]).sum();
            let possible = |x: usize| x <= sum && self.says[JUDGE][cell][x] > 0.0;
            self.tell(axis, cell, std::array::from_fn(|x| if possible(x) { ways(sum - x) } else { 0.0 }));
        }
    }

    /// A number is unlikely here as far as other cells need it.
    fn hear_other_cells(&mut self) {
        let odds: [Weights; CELLS] = std::array::from_fn(|cell| {
            let weights = self.of(cell, Some(OTHER_CELLS));
            weights.map(|weight| weight / (1.0 - weight).max(1e-12))
        });
        for cell in 0..CELLS {
            let need = |x: usize| (0..CELLS).filter(|&other| other != cell).map(|other| odds[other][x]).sum::<f64>();
            self.tell(OTHER_CELLS, cell, std::array::from_fn(|x| 1.0 / need(x).max(1e-12)));
        }
    }

    fn propagate(&mut self) {
        for _ in 0..ROUNDS {
            (0..2 * SIDE).for_each(|line| self.hear_line(line / SIDE, line % SIDE));
            self.hear_other_cells();
        }
    }

    /// The cell and number whose answer has the most entropy for its chance of being wrong.
    fn best_pick(&self, solved: &[bool; CELLS]) -> (usize, usize) {
        let mut best = (-1.0, 0, 0);
        for cell in (0..CELLS).filter(|&cell| !solved[cell]) {
            let belief = self.of(cell, None);
            for picked in (0..CELLS).filter(|&x| self.says[JUDGE][cell][x] > 0.0) {
                let mut chances = [0.0; ANSWERS.len()];
                (0..CELLS).for_each(|hidden| chances[answer(hidden, picked)] += belief[hidden]);
                let entropy: f64 = chances.iter().map(|&chance| -chance * chance.max(TINY).ln()).sum();
                let worth = entropy / (1.0 - belief[picked]).max(1e-9);
                // Ties are common, and must not be decided by the last bit of a library's logarithm.
                if worth > best.0 * (1.0 + 1e-9) {
                    best = (worth, cell, picked);
                }
            }
        }
        (best.1, best.2)
    }
}

fn main() {
    let mut lines = stdin().lines().map_while(Result::ok);
    let puzzle = lines.by_ref().take(SIDE + 2).collect::<Vec<_>>().join(" ");
    let puzzle: Vec<usize> = puzzle.split_whitespace().skip(2).map(|word| word.parse().expect("a number")).collect();
    let rows = std::array::from_fn(|row| puzzle[row * (SIDE + 1) + SIDE] - SIDE);
    let columns = std::array::from_fn(|column| puzzle[SIDE * (SIDE + 1) + column] - SIDE);
    let mut beliefs = Beliefs { sums: [rows, columns], says: [[[1.0 / CELLS as f64; CELLS]; CELLS]; 4] };
    let mut solved = [false; CELLS];
    while solved.contains(&false) {
        beliefs.propagate();
        let (cell, picked) = beliefs.best_pick(&solved);
        println!("{} {} {}", cell / SIDE + 1, cell % SIDE + 1, picked + 1);
        let Some(reply) = lines.next().and_then(|line| ANSWERS.iter().position(|&word| word == line.trim())) else {
            return;
        };
        let known = &mut beliefs.says[JUDGE];
        (0..CELLS).filter(|&x| answer(x, picked) != reply).for_each(|x| known[cell][x] = 0.0);
        if ANSWERS[reply] == "=" {
            solved[cell] = true;
            (0..CELLS).filter(|&other| other != cell).for_each(|other| known[other][picked] = 0.0);
        }
    }
}
