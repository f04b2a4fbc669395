//! Smaller versions of an input, made without knowing the problem.
//!
//! Most inputs state their own sizes, so a cut alone makes them invalid. Each number that could be the count of
//! some lines, words or characters is therefore lowered along with a cut of those. The validator has the last word.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use judge_exec::Digest;

use crate::table::{Table, integer};

/// These keep the list of edits short for a large input. As it shrinks, they stop mattering.
const MAX_COUNTS: usize = 24;
const MAX_PIECES: usize = 32;
const MAX_WORDS: usize = 200;
/// A line with more words than this is data, not sizes.
const WIDEST_HEADER: usize = 6;

/// A line, and a word in it.
type Place = (usize, usize);

/// A series of items, from which a range can be cut.
#[derive(Clone, Debug, PartialEq)]
enum Axis {
    /// Items of `each` lines, from line `start`.
    Lines { start: usize, each: usize },
    /// The words of each of these lines that has `width` of them.
    Words { lines: Range<usize>, width: usize },
    /// The characters of each word in these lines that has `length` of them.
    Characters { lines: Range<usize>, length: usize },
}

#[derive(Debug)]
enum Edit {
    Cut { count: Option<Place>, axes: Vec<Axis>, items: Range<usize> },
    Set(Vec<Place>, i64),
}

/// Offers edits round after round, until a whole round has had none kept.
pub(super) struct Shrinker {
    table: Table,
    edits: Vec<Edit>,
    at: usize,
    has_shrunk: bool,
    offered: HashSet<Digest>,
}

impl Shrinker {
    pub(super) fn new(table: Table) -> Self {
        Self { edits: edits(&table), table, at: 0, has_shrunk: false, offered: HashSet::new() }
    }

    pub(super) fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            if self.at >= self.edits.len() {
                if !std::mem::take(&mut self.has_shrunk) {
                    return None;
                }
                self.at = 0;
                continue;
            }
            let bytes = apply(&self.table, &self.edits[self.at]).bytes();
            self.at += 1;
            if !bytes.is_empty() && self.offered.insert(Digest::of(&bytes)) {
                return Some(bytes);
            }
        }
    }

    /// Goes on from the last offer. After a large cut it starts over, since more large cuts may now work.
    pub(super) fn keep(&mut self, bytes: &[u8]) {
        let was_large = bytes.len() * 4 <= self.table.bytes().len() * 3;
        self.table = Table::new(bytes);
        self.edits = edits(&self.table);
        self.has_shrunk = true;
        self.at = if was_large { 0 } else { self.at - 1 };
    }
}

/// Cuts with their counts, the largest share first; then cuts alone; then smaller numbers.
fn edits(table: &Table) -> Vec<Edit> {
    let lines = &table.lines;
    let words = || lines.iter().enumerate().flat_map(|(at, line)| (0..line.len()).map(move |word| (at, word)));
    let number = |(line, word): Place| integer(&lines[line][word]);

    let counts = words().filter(|place| lines[place.0].len() <= WIDEST_HEADER);
    let counts =
        counts.filter_map(|place| Some((place, usize::try_from(number(place)?).ok().filter(|&count| count > 0)?)));
    let counted = counts.take(MAX_WORDS).map(|(place, count)| (place, counted(table, place.0, count)));
    let counted = counted.filter(|(_, ways)| !ways.is_empty()).take(MAX_COUNTS);
    let counted =
        counted.flat_map(|(place, ways)| ways.into_iter().map(move |(axes, items)| (Some(place), axes, items)));

    let whole = std::iter::once((vec![Axis::Lines { start: 0, each: 1 }], lines.len()));
    let parts = lines.iter().enumerate().take(MAX_COUNTS).map(|(at, line)| match &line[..] {
        [word] if integer(word).is_none() => {
            (vec![Axis::Characters { lines: at..at + 1, length: word.len() }], word.len())
        }
        _ => (vec![Axis::Words { lines: at..at + 1, width: line.len() }], line.len()),
    });
    let alone = whole.chain(parts.filter(|(_, items)| *items > 1)).map(|(axes, items)| (None, axes, items));

    let mut cuts = Vec::new();
    for (count, axes, items) in counted.chain(alone) {
        for (round, items) in pieces(items) {
            cuts.push(((count.is_none(), round), Edit::Cut { count, axes: axes.clone(), items }));
        }
    }
    cuts.sort_by_key(|(order, _)| *order);
    let numbers = words().filter_map(|place| Some((place, number(place)?))).take(MAX_WORDS);
    let alone: Vec<(i64, Vec<Place>)> = numbers.map(|(place, number)| (number, vec![place])).collect();
    // A fault often needs two numbers to be equal.
    let mut equal: BTreeMap<i64, Vec<Place>> = BTreeMap::new();
    alone.iter().for_each(|(number, places)| equal.entry(*number).or_default().extend(places));
    let sets = alone.into_iter().chain(equal.into_iter().filter(|(_, places)| places.len() > 1));
    let sets = sets.flat_map(|(number, places)| smaller(number).map(move |value| Edit::Set(places.clone(), value)));
    cuts.into_iter().map(|(_, edit)| edit).chain(sets).collect()
}

/// What `count`, on line `line`, could be the number of; each with how many items there are.
fn counted(table: &Table, line: usize, count: usize) -> Vec<(Vec<Axis>, usize)> {
    let (start, end) = (line + 1, table.lines.len());
    let rest = end - start;
    let mut rows = Vec::new();
    if count <= rest {
        // Right after it, at the end, or as cases of several lines each.
        rows.extend([Axis::Lines { start, each: 1 }, Axis::Lines { start: end - count, each: 1 }]);
        rows.extend(rest.is_multiple_of(count).then_some(Axis::Lines { start, each: rest / count }));
        rows.dedup();
    }
    let mut across = Vec::new();
    for lines in [start..end, start..end.min(start + 1)] {
        let later = &table.lines[lines.clone()];
        if later.iter().any(|line| line.len() == count) {
            across.push(Axis::Words { lines: lines.clone(), width: count });
        }
        if later.iter().flatten().any(|word| word.len() == count) {
            across.push(Axis::Characters { lines, length: count });
        }
    }
    across.dedup();
    let square = rows.first().zip(across.first()).map(|(rows, across)| vec![across.clone(), rows.clone()]);
    let mut ways: Vec<_> =
        rows.into_iter().chain(across).map(|axis| vec![axis]).chain(square).map(|axes| (axes, count)).collect();
    // The edges of a tree.
    ways.extend((count > 1 && count - 1 <= rest).then(|| (vec![Axis::Lines { start, each: 1 }], count - 1)));
    ways
}

/// Halves, then quarters and so on, each round from the end.
fn pieces(items: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let sizes = std::iter::successors(Some(items.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    let sizes =
        sizes.take_while(move |&size| size > 0 && items.div_ceil(size) <= MAX_PIECES.max(items.min(4 * MAX_PIECES)));
    sizes.enumerate().flat_map(move |(round, size)| {
        (0..items).step_by(size).rev().map(move |start| (round, start..items.min(start + size)))
    })
}

/// Nearer to zero: the boldest first, then ever smaller steps.
fn smaller(number: i64) -> impl Iterator<Item = i64> {
    let steps = std::iter::successors(Some(number / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    let bold = [0, number.signum()].into_iter().filter(move |&value| value != number);
    bold.chain(steps.map(move |step| number - step))
}

fn apply(table: &Table, edit: &Edit) -> Table {
    let mut lines = table.lines.clone();
    match edit {
        Edit::Set(places, value) => {
            places.iter().for_each(|&(line, word)| lines[line][word] = value.to_string().into_bytes())
        }
        Edit::Cut { count, axes, items } => {
            if let Some((line, word)) = *count {
                let lowered = integer(&lines[line][word]).unwrap_or_default() - items.len() as i64;
                lines[line][word] = lowered.to_string().into_bytes();
            }
            for axis in axes {
                match axis.clone() {
                    Axis::Lines { start, each } => {
                        drop(lines.drain(start + items.start * each..start + items.end * each))
                    }
                    Axis::Words { lines: at, width } => {
                        lines[at]
                            .iter_mut()
                            .filter(|line| line.len() == width)
                            .for_each(|line| drop(line.drain(items.clone())));
                    }
                    Axis::Characters { lines: at, length } => {
                        let words = lines[at].iter_mut().flatten().filter(|word| word.len() == length);
                        words.for_each(|word| drop(word.drain(items.clone())));
                    }
                }
            }
        }
    }
    Table { lines }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// `fails` stands for the validator and the program together.
    fn shrunk(input: &str, fails: impl Fn(&[Vec<&str>]) -> bool) -> String {
        let (mut shrinker, mut best) = (Shrinker::new(Table::new(input.as_bytes())), input.to_owned());
        while let Some(bytes) = shrinker.next() {
            let text = String::from_utf8(bytes).unwrap();
            if fails(&text.lines().map(|line| line.split(' ').collect()).collect::<Vec<_>>()) {
                shrinker.keep(text.as_bytes());
                best = text;
            }
        }
        best
    }

    fn is(word: &str, count: usize) -> bool {
        word == count.to_string()
    }

    #[test]
    fn a_list_shrinks_with_its_count_and_a_number_to_its_threshold() {
        let list: Vec<String> = (1..=1000).map(|at| (at * 7919 % 1009 * 1000).to_string()).collect();
        let fails = |lines: &[Vec<&str>]| matches!(lines, [n, list] if is(n[0], list.len()) && list.iter().any(|a| a.parse().is_ok_and(|a: i64| a > 987_654)));
        assert_eq!(shrunk(&format!("1000\n{}\n", list.join(" ")), fails), "1\n987655\n");
    }

    #[test]
    fn a_grid_shrinks_in_both_directions() {
        let fails = |lines: &[Vec<&str>]| {
            let (head, grid) = (&lines[0], &lines[1..]);
            matches!(head[..], [n, m] if is(n, grid.len()) && grid.iter().all(|row| is(m, row[0].len())))
                && grid.iter().any(|row| row[0].contains("#."))
        };
        assert_eq!(shrunk("3 5\n.....\n..#..\n.....\n", fails), "1 2\n#.\n");
    }

    #[test]
    fn a_square_matrix_stays_square() {
        let fails = |lines: &[Vec<&str>]| {
            is(lines[0][0], lines.len() - 1)
                && lines[1..].iter().all(|row| is(lines[0][0], row.len()))
                && lines[1..].iter().flatten().any(|&word| word == "9")
        };
        assert_eq!(shrunk("3\n1 2 3\n4 9 6\n7 8 5\n", fails), "1\n9\n");
    }

    #[test]
    fn of_several_cases_one_is_left() {
        let fails = |lines: &[Vec<&str>]| {
            is(lines[0][0], lines.len() / 2)
                && lines[1..].chunks(2).all(|case| matches!(case, [n, list] if is(n[0], list.len())))
                && lines[1..].iter().flatten().any(|&word| word == "77")
        };
        assert_eq!(shrunk("3\n2\n5 6\n3\n1 77 2\n1\n8\n", fails), "1\n1\n77\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn shrinking_any_text_ends_and_never_grows(input in "((-?[0-4]{1,2}|ab|-9223372036854775808)[ \n]{1,2}){0,12}\n", kept in 1..4usize) {
            let mut shrinker = Shrinker::new(Table::new(input.as_bytes()));
            let mut size = input.len();
            for turn in 0.. {
                let Some(bytes) = shrinker.next() else { break };
                prop_assert!(bytes.len() <= size);
                if turn % kept == 0 {
                    size = bytes.len();
                    shrinker.keep(&bytes);
                }
            }
        }
    }
}
