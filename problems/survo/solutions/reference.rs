//! Every line (a row or a column) keeps a list of the sets of numbers that could fill its empty cells. The lists
//! are thinned against each other, and the search branches on the shortest.

use std::io::{read_to_string, stdin};

/// Bit x stands for the number x.
type Set = u32;

/// Adds to `chosen`, in every way, `count` of the increasing `numbers` that make `sum`.
fn subsets(numbers: &[i64], count: usize, sum: i64, chosen: Set, found: &mut Vec<Set>) {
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
fn overloaded(needs: &[i64], crossing: &[Vec<usize>], rows: usize, missing: &[i64]) -> bool {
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

/// Lines are numbered with the rows first.
struct Search {
    given: Vec<Vec<i64>>,
    missing: Set,
    /// For each line, the lines that meet it in an empty cell.
    crossing: Vec<Vec<usize>>,
    solutions: Vec<Vec<Vec<i64>>>,
}

impl Search {
    fn branch(&mut self, mut lists: Vec<Vec<Set>>) {
        if !self.thin(&mut lists) {
            return;
        }
        let Some(line) = (0..lists.len()).filter(|&line| lists[line].len() > 1).min_by_key(|&line| lists[line].len())
        else {
            let (mut table, m) = (self.given.clone(), self.given.len());
            for (row, cells) in table.iter_mut().enumerate() {
                for &column in &self.crossing[row] {
                    cells[column - m] = (lists[row][0] & lists[column][0]).trailing_zeros().into();
                }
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
    fn thin(&self, lists: &mut [Vec<Set>]) -> bool {
        // The numbers that are in some set of a list, and those that are in all.
        let summary = |list: &[Set]| list.iter().fold((0, !0), |(may, must), set| (may | set, must & set));
        let (mut may, mut must): (Vec<Set>, Vec<Set>) = lists.iter().map(|list| summary(list)).unzip();
        let m = self.given.len();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for line in 0..lists.len() {
                let parallel = if line < m { 0..m } else { m..lists.len() };
                let others = || parallel.clone().filter(|&other| other != line);
                let crossing = &self.crossing[line];
                let needed = others().fold(self.missing, |needed, other| needed & !may[other]);
                let taken = others().fold(0, |taken, other| taken | must[other]);
                let allowed = crossing.iter().fold(0, |allowed, &other| allowed | may[other]) & !taken;
                let before = lists[line].len();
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

/// Up to two solutions.
fn solve(given: Vec<Vec<i64>>, mut sums: Vec<i64>) -> Vec<Vec<Vec<i64>>> {
    let (m, n) = (given.len(), given[0].len());
    let mut missing: Vec<i64> = (1..=(m * n) as i64).collect();
    let total: i64 = missing.iter().sum();
    if sums[..m].iter().sum::<i64>() != total || sums[m..].iter().sum::<i64>() != total {
        return Vec::new();
    }
    let mut crossing = vec![Vec::new(); m + n];
    for (row, cells) in given.iter().enumerate() {
        for (column, &number) in (m..).zip(cells) {
            sums[row] -= number;
            sums[column] -= number;
            missing.retain(|&other| other != number);
            if number == 0 {
                crossing[row].push(column);
                crossing[column].push(row);
            }
        }
    }
    let empty = given.iter().flatten().filter(|&&number| number == 0).count();
    if empty != missing.len() || overloaded(&sums, &crossing, m, &missing) {
        return Vec::new();
    }
    let mut lists = vec![Vec::new(); m + n];
    for (line, list) in lists.iter_mut().enumerate() {
        subsets(&missing, crossing[line].len(), sums[line], 0, list);
    }
    let missing = missing.iter().map(|number| 1 << number).sum();
    let mut search = Search { given, missing, crossing, solutions: Vec::new() };
    search.branch(lists);
    search.solutions
}

/// The given cells, and the sums by line.
fn parse(input: &str) -> Option<(Vec<Vec<i64>>, Vec<i64>)> {
    let numbers: Vec<i64> =
        input.split_whitespace().map(|word| word.parse::<u16>().ok().map(i64::from)).collect::<Option<_>>()?;
    let (&[m, n], rest) = numbers.split_first_chunk()?;
    if m.min(n) < 2 || m * n > 25 || rest.len() as i64 != m * n + m + n {
        return None;
    }
    let (m, n) = (m as usize, n as usize);
    let (rows, columns) = rest.split_at(m * (n + 1));
    let sums = rows.chunks(n + 1).map(|row| row[n]).chain(columns.iter().copied()).collect();
    Some((rows.chunks(n + 1).map(|row| row[..n].to_vec()).collect(), sums))
}

fn main() {
    let Some((given, sums)) = parse(&read_to_string(stdin()).unwrap_or_default()) else {
        eprintln!("expected `m n` (2 × 2 to 25 cells), m lines of n cells and a row sum, and n column sums");
        std::process::exit(1);
    };
    let solutions = solve(given, sums);
    println!("{}", ["none", "unique", "multiple"][solutions.len()]);
    for row in solutions.iter().flatten() {
        println!("{}", row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }
}
