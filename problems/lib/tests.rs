//! Tests of the shared code. Only survo's checker includes them, so that they run once.

use std::collections::{HashMap, VecDeque};

use judge_kit::{Rng, Strict};

use crate::survo::{self, make, rating, Promise, Puzzle, Shape, Table};

fn parse(text: &str) -> Result<Puzzle, String> {
    Puzzle::validate(&mut Strict::new(text), 4..=25, Promise::Nothing)
}

/// Every table that swaps reach from `start`, with the fewest swaps, by breadth-first search.
fn distances(start: Table) -> HashMap<Table, usize> {
    let mut found = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((table, distance)) = queue.pop_front() {
        for (a, b) in (0..table.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut next = table.clone();
            next.swap(a, b);
            found.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

fn count_by_trying_all(puzzle: &Puzzle, table: &mut Table) -> usize {
    let Some(cell) = table.iter().position(|&number| number == 0) else {
        return usize::from(puzzle.fault(table).is_none());
    };
    let mut count = 0;
    for number in 1..=table.len() {
        if !table.contains(&number) {
            table[cell] = number;
            count += count_by_trying_all(puzzle, table);
            table[cell] = 0;
        }
    }
    count
}

#[test]
fn solver_agrees_with_trying_every_table() {
    let (mut rng, mut seen) = (Rng::new(1), [0; 3]);
    for _ in 0..400 {
        let shape = Shape { rows: 2 + rng.below(2), columns: 2 + rng.below(3) };
        let table = make::table(shape, 0.0, &mut rng);
        let mut puzzle = make::with_empty_cells(shape, &table, rng.below(7), &mut rng);
        if rng.chance(0.3) {
            let (from, to) = make::two(shape.lines(), &mut rng);
            puzzle.sums[from] -= 1;
            puzzle.sums[to] += 1;
        }
        let solutions = survo::solve(&puzzle);
        assert_eq!(solutions.len(), count_by_trying_all(&puzzle, &mut puzzle.given.clone()).min(2), "{puzzle}");
        assert!(solutions.iter().all(|table| puzzle.fault(table).is_none()), "{puzzle}");
        seen[solutions.len()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn fewest_swaps_is_the_length_of_a_shortest_path() {
    let start = vec![3, 1, 6, 2, 5, 4];
    let distances = distances(start.clone());
    assert_eq!(distances.len(), 720);
    for (table, distance) in distances {
        assert_eq!(survo::fewest_swaps(&start, &table), distance, "{table:?}");
    }
}

#[test]
fn puzzle_e_starts_five_swaps_from_its_solution() {
    let puzzle = parse(include_str!("../survo/manual/e.in")).unwrap();
    let start = puzzle.starting_table();
    assert_eq!(start, [16, 15, 10, 8, 14, 12, 9, 4, 13, 11, 6, 3, 7, 5, 2, 1]);
    assert_eq!(survo::fewest_swaps(&start, &survo::unique_solution(&puzzle).unwrap()), 5);
}

#[test]
fn a_boundary_belongs_to_the_fewer_stars() {
    assert_eq!([0.0, 30.0, 30.1, 150.0, 600.0, 1500.0, 1500.1].map(rating::stars), [1, 1, 2, 2, 3, 4, 5]);
}

#[test]
fn made_puzzle_is_unique_and_has_its_stars() {
    let mut rng = Rng::new(1);
    let puzzle = make::rated(Shape { rows: 2, columns: 4 }, 1, true, &mut rng).unwrap();
    assert_eq!(count_by_trying_all(&puzzle, &mut puzzle.given.clone()), 1);
    assert_eq!(rating::difficulty(&puzzle, 100, 100.0, &mut rng).map(rating::stars), Some(1));
}

#[test]
fn malformed_puzzles_are_refused_with_their_line() {
    for (text, message) in [
        ("2 2\n1 1 3\n0 0 7\n4 6\n", "line 2: 1 is given twice"),
        ("2 2\n0 5 3\n0 0 7\n4 6\n", "line 2: a cell is 5, outside 0..=4"),
        ("2 2\n0 0 3\n0 0 11\n4 6\n", "line 3: a row sum exceeds the sum of all numbers"),
        ("6 5\n", "line 1: m·n is 30, outside 4..=25"),
    ] {
        assert_eq!(parse(text), Err(message.into()));
    }
}
