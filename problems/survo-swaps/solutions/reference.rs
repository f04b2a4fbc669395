//! Solves the puzzle, then puts one number after another into its cell. Each such swap splits a cycle, so none
//! is wasted.

use std::io::{read_to_string, stdin};

/// Bit x stands for the number x.
type Set = u32;

/// Picks a set for each line from `lists`, so that parallel lines share no number and crossing lines share one.
/// Lines are numbered with the `m` rows first.
fn choose(m: usize, lists: &[Vec<Set>], chosen: &mut [Set]) -> bool {
    let Some(line) = (0..lists.len()).filter(|&line| chosen[line] == 0).min_by_key(|&line| lists[line].len()) else {
        return true;
    };
    for &set in &lists[line] {
        let fitting = |(other, list): (usize, &Vec<Set>)| {
            let shared = u32::from((line < m) != (other < m));
            list.iter().copied().filter(|candidate| (candidate & set).count_ones() == shared).collect()
        };
        chosen[line] = set;
        if choose(m, &lists.iter().enumerate().map(fitting).collect::<Vec<_>>(), chosen) {
            return true;
        }
    }
    chosen[line] = 0;
    false
}

fn main() {
    let input = read_to_string(stdin()).expect("the input is text");
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().expect("a number")).collect();
    let (m, n) = (numbers[0], numbers[1]);
    let (rows, rest) = numbers[2..].split_at(m * (n + 1));
    let (columns, start) = rest.split_at(n);

    let lines: Vec<(usize, usize)> =
        rows.chunks(n + 1).map(|row| (n, row[n])).chain(columns.iter().map(|&sum| (m, sum))).collect();
    let mut lists = vec![Vec::new(); m + n];
    for set in (0..1 << (m * n)).map(|set: Set| set << 1) {
        let shape = (set.count_ones() as usize, (1..=m * n).filter(|x| set >> x & 1 == 1).sum());
        lists.iter_mut().zip(&lines).filter(|(_, line)| **line == shape).for_each(|(list, _)| list.push(set));
    }
    let mut chosen = vec![0; m + n];
    assert!(choose(m, &lists, &mut chosen), "the puzzle has no solution");

    let (mut table, mut swaps) = (start.to_vec(), Vec::new());
    for cell in 0..m * n {
        let wanted = (chosen[cell / n] & chosen[m + cell % n]).trailing_zeros() as usize;
        if let Some(from) = (cell + 1..m * n).find(|&from| table[from] == wanted) {
            swaps.push(format!("{} {wanted}", table[cell]));
            table.swap(cell, from);
        }
    }
    println!("{}\n{}", swaps.len(), swaps.join("\n"));
}
