//! Finds up to two solutions. Every line keeps a list of the sets of numbers that could fill it; the lists are
//! thinned against each other, and the search branches on the shortest. survo's reference works the same way.

use super::{Puzzle, Table};

/// Bit x stands for the number x.
type Set = u32;

pub(crate) struct Search {
    /// At most two.
    pub(crate) solutions: Vec<Table>,
    /// How many sets were looked at: a measure of time that is the same on every machine.
    pub(crate) work: usize,
    /// The empty cells, with their row and column.
    cells: Vec<(usize, [usize; 2])>,
    /// For each line, the lines that meet it in an empty cell.
    crossing: Vec<Vec<usize>>,
    rows: usize,
    missing: Set,
    given: Table,
}

pub(crate) fn solve(puzzle: &Puzzle) -> Vec<Table> {
    search(puzzle).solutions
}

pub(crate) fn unique_solution(puzzle: &Puzzle) -> Option<Table> {
    <[Table; 1]>::try_from(solve(puzzle)).ok().map(|[only]| only)
}

pub(crate) fn search(puzzle: &Puzzle) -> Search {
    let (shape, missing) = (puzzle.shape, puzzle.missing_numbers());
    let cells: Vec<_> = puzzle.empty_cells().into_iter().map(|cell| (cell, shape.lines_of(cell))).collect();
    let mut crossing = vec![Vec::new(); shape.lines()];
    for &(_, [row, column]) in &cells {
        crossing[row].push(column);
        crossing[column].push(row);
    }
    let given = shape.sums(&puzzle.given);
    let needs: Option<Vec<usize>> = puzzle.sums.iter().zip(given).map(|(sum, given)| sum.checked_sub(given)).collect();
    let needs = needs.filter(|needs| {
        let (rows, columns) = needs.split_at(shape.rows);
        let total: usize = missing.iter().sum();
        rows.iter().sum::<usize>() == total
            && columns.iter().sum::<usize>() == total
            && !overloaded(needs, &crossing, shape.rows, &missing)
    });
    let mut lists = vec![Vec::new(); shape.lines()];
    for (line, need) in needs.into_iter().flatten().enumerate() {
        subsets(&missing, crossing[line].len(), need, 0, &mut lists[line]);
    }
    let missing = missing.iter().map(|number| 1 << number).sum();
    let given = puzzle.given.clone();
    let mut search = Search { solutions: Vec::new(), work: 0, cells, crossing, rows: shape.rows, missing, given };
    search.branch(lists);
    search
}

/// Adds to `chosen`, in every way, `count` of the increasing `numbers` that make `sum`.
fn subsets(numbers: &[usize], count: usize, sum: usize, chosen: Set, found: &mut Vec<Set>) {
    let Some(spare) = numbers.len().checked_sub(count) else { return };
    if !(numbers[..count].iter().sum()..=numbers[spare..].iter().sum()).contains(&sum) {
        return;
    }
    if count == 0 {
        return found.push(chosen);
    }
    subsets(&numbers[1..], count - 1, sum - numbers[0], chosen | 1 << numbers[0], found);
    subsets(&numbers[1..], count, sum, chosen, found);
}

/// Whether some rows and columns together need more than the largest missing numbers can give them, even with
/// the very largest where they cross. `needs` are the sums without the given numbers.
fn overloaded(needs: &[usize], crossing: &[Vec<usize>], rows: usize, missing: &[usize]) -> bool {
    let mut largest = vec![0];
    missing.iter().rev().for_each(|number| largest.push(largest[largest.len() - 1] + number));
    // Every group of parallel lines, as what it needs and a bit for each of its empty cells.
    let mut groups = [vec![(0, 0u32)], vec![(0, 0u32)]];
    for (line, need) in needs.iter().enumerate() {
        let cell = |&other: &usize| 1 << (line.max(other) * rows + line.min(other) - rows * rows);
        let cells: u32 = crossing[line].iter().map(cell).sum();
        let groups = &mut groups[usize::from(line >= rows)];
        for at in 0..groups.len() {
            groups.push((groups[at].0 + need, groups[at].1 | cells));
        }
    }
    let most = |cells: u32| largest[cells.count_ones() as usize];
    groups[0].iter().any(|(x, a)| groups[1].iter().any(|(y, b)| x + y > most(a | b) + most(a & b)))
}

impl Search {
    fn branch(&mut self, mut lists: Vec<Vec<Set>>) {
        if !self.thin(&mut lists) {
            return;
        }
        let Some(line) = (0..lists.len()).filter(|&line| lists[line].len() > 1).min_by_key(|&line| lists[line].len())
        else {
            let mut table = self.given.clone();
            for &(cell, [row, column]) in &self.cells {
                table[cell] = (lists[row][0] & lists[column][0]).trailing_zeros() as usize;
            }
            return self.solutions.push(table);
        };
        for set in std::mem::take(&mut lists[line]) {
            let before = self.solutions.len();
            lists[line] = vec![set];
            self.branch(lists.clone());
            if self.solutions.len() == 2 {
                return;
            }
            // Lines with the same empty cells can trade their numbers, so a set that fails in one fails in all.
            if self.solutions.len() == before {
                for twin in (0..lists.len()).filter(|&other| self.crossing[other] == self.crossing[line]) {
                    lists[twin].retain(|&other| other != set);
                }
            }
        }
    }

    /// Drops sets until none can be dropped. False if that shows that there is no solution.
    fn thin(&mut self, lists: &mut [Vec<Set>]) -> bool {
        let summary = |list: &[Set]| list.iter().fold((0, !0), |(may, must), set| (may | set, must & set));
        let (mut may, mut must): (Vec<Set>, Vec<Set>) = lists.iter().map(|list| summary(list)).unzip();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for line in 0..lists.len() {
                let parallel = if line < self.rows { 0..self.rows } else { self.rows..lists.len() };
                let others = || parallel.clone().filter(|&other| other != line);
                let crossing = &self.crossing[line];
                let needed = others().fold(self.missing, |needed, other| needed & !may[other]);
                let taken = others().fold(0, |taken, other| taken | must[other]);
                let allowed = crossing.iter().fold(0, |allowed, &other| allowed | may[other]) & !taken;
                let before = lists[line].len();
                self.work += before + 8;
                lists[line].retain(|&set| {
                    let meets_once = |&other: &usize| set & may[other] != 0 && (set & must[other]).count_ones() <= 1;
                    set & needed == needed && set & !allowed == 0 && crossing.iter().all(meets_once)
                });
                if lists[line].is_empty() {
                    return false;
                }
                if lists[line].len() < before {
                    (may[line], must[line]) = summary(&lists[line]);
                    changed = true;
                }
            }
        }
        true
    }
}
