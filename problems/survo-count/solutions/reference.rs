//! Computes S(m, n). For each list of column sums it tries the ways to split the numbers into columns, and
//! counts the tables of all lists of row sums at once, up to two. The editorial explains the pruning.

use std::io::{read_to_string, stdin};

/// Row sums as their running totals r₁, r₁ + r₂, … without the last, which is fixed. Each total is a digit in
/// base `BASE`, so points add as integers. The lowest digit picks a bit of a word, and the others pick the word.
type Point = usize;
const BASE: usize = 256;

fn point(rows: &[usize]) -> Point {
    (1..rows.len()).fold(0, |point, k| point * BASE + rows[..k].iter().sum::<usize>())
}

/// The lower of two points in each digit.
fn lower(a: Point, b: Point) -> Point {
    (0..3).map(|digit| (BASE - 1) * BASE.pow(digit)).map(|mask| (a & mask).min(b & mask)).sum()
}

/// Sixty-four counters that stop at two.
#[derive(Clone, Copy, Default)]
struct Counts {
    some: u64,
    many: u64,
}

impl Counts {
    fn add(&mut self, other: Counts) {
        self.many |= other.many | (self.some & other.some);
        self.some |= other.some;
    }
}

/// The numbers of one column, in no order yet.
struct Column {
    /// Bit x − 1 stands for the number x.
    set: usize,
    /// What the column adds to the point when it increases downwards, which is the least in every digit.
    sorted: Point,
    /// What each of its orders adds on top of that.
    orders: Vec<Point>,
}

/// What depends only on the size. Points are kept relative to that of the table 1, 2, 3, … filled row by row.
struct Size {
    origin: Point,
    /// The set of all numbers.
    all: usize,
    /// By sum.
    columns: Vec<Vec<Column>>,
    /// The points of increasing row sums.
    wanted: Vec<u64>,
    /// The words that a point no higher than a wanted one can lie in, in decreasing order.
    words: Vec<usize>,
}

fn numbers(set: usize) -> Vec<usize> {
    (1..=32).filter(|x| set >> (x - 1) & 1 == 1).collect()
}

fn each_order(items: &mut [usize], fixed: usize, visit: &mut impl FnMut(&[usize])) {
    if fixed == items.len() {
        visit(items);
    }
    for i in fixed..items.len() {
        items.swap(fixed, i);
        each_order(items, fixed + 1, visit);
        items.swap(fixed, i);
    }
}

/// Visits the increasing sums that `lines` lines of `length` cells might have, after those in `sums`.
fn each_margin(lines: usize, length: usize, sums: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    let smallest = |lines: usize| lines * length * (lines * length + 1) / 2;
    let (so_far, left) = (sums.iter().sum::<usize>(), lines - sums.len());
    if left == 0 {
        return visit(sums);
    }
    let low = smallest(sums.len() + 1).saturating_sub(so_far).max(sums.last().map_or(0, |last| last + 1));
    for sum in low..=(smallest(lines) - so_far - left * (left - 1) / 2) / left {
        sums.push(sum);
        each_margin(lines, length, sums, visit);
        sums.pop();
    }
}

impl Size {
    fn new(m: usize, n: usize) -> Self {
        let all = (1 << (m * n)) - 1;
        let origin = point(&numbers(all).chunks(n).map(|row| row.iter().sum()).collect::<Vec<_>>());
        let mut columns: Vec<Vec<Column>> = (0..=m * m * n).map(|_| Vec::new()).collect();
        for set in (1..=all).filter(|set| set.count_ones() as usize == m) {
            let mut numbers = numbers(set);
            let (sorted, mut orders) = (point(&numbers), Vec::new());
            each_order(&mut numbers, 0, &mut |order| orders.push(point(order) - sorted));
            columns[numbers.iter().sum::<usize>()].push(Column { set, sorted, orders });
        }
        let mut wanted = vec![0; BASE.pow(m as u32 - 2) + 1];
        each_margin(m, n, &mut Vec::new(), &mut |rows| {
            let at = point(rows) - origin;
            wanted[at / BASE] |= 1 << (at % BASE);
        });
        let below = |word: usize, top: usize| word / BASE <= top / BASE && word % BASE <= top % BASE;
        let tops: Vec<usize> = (0..wanted.len()).filter(|&word| wanted[word] != 0).collect();
        let words = (0..wanted.len()).rev().filter(|&word| tops.iter().any(|&top| below(word, top))).collect();
        Self { origin, all, columns, wanted, words }
    }
}

/// The count for one list of column sums.
struct Search<'a> {
    size: &'a Size,
    sums: Vec<usize>,
    /// For each k, a number that changes whenever the first k sums do.
    versions: Vec<u32>,
    /// By set: the version for which `least` was last worked out, and the result, with 0 for none.
    known: Vec<(u32, u32)>,
    chosen: Vec<&'a Column>,
    /// How many tables each point has so far.
    tables: Vec<Counts>,
    /// The points that are in no digit higher than some wanted point with fewer than two tables.
    useful: Vec<u64>,
    /// All zero between uses.
    scratch: Vec<Counts>,
    layer: Vec<(usize, Counts)>,
    touched: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(size: &'a Size) -> Self {
        let words = size.wanted.len() + BASE;
        Self {
            size,
            sums: Vec::new(),
            versions: vec![0; size.all.count_ones() as usize],
            known: vec![(0, 0); size.all + 1],
            chosen: Vec::new(),
            tables: vec![Counts::default(); words],
            useful: vec![0; words],
            scratch: vec![Counts::default(); words],
            layer: Vec::new(),
            touched: Vec::new(),
        }
    }

    /// How many lists of increasing row sums have exactly one table with these column sums.
    fn unique_puzzles(&mut self, sums: &[usize]) -> u64 {
        let size = self.size;
        size.words.iter().for_each(|&word| self.tables[word] = Counts::default());
        self.find_useful();
        let same = sums.iter().zip(&self.sums).take_while(|(new, old)| new == old).count();
        self.versions[same + 1..].iter_mut().for_each(|version| *version += 1);
        self.sums = sums.to_vec();
        self.split(size.all, sums.len(), 0);
        let unique = |&word: &usize| size.wanted[word] & self.tables[word].some & !self.tables[word].many;
        size.words.iter().map(|word| u64::from(unique(word).count_ones())).sum()
    }

    fn find_useful(&mut self) {
        for &word in &self.size.words {
            let open = self.size.wanted[word] & !self.tables[word].many;
            let up_to_open = u64::MAX.checked_shr(open.leading_zeros()).unwrap_or(0);
            self.useful[word] = up_to_open | self.useful[word + 1] | self.useful[word + BASE];
        }
    }

    /// The columns with the k-th sum that use only numbers of `left`.
    fn columns(&self, left: usize, k: usize) -> impl Iterator<Item = &'a Column> {
        self.size.columns[self.sums[k - 1]].iter().filter(move |column| column.set & !left == 0)
    }

    /// In each digit, the least that the first `k` columns add to a point if they are made of `left`.
    fn least(&mut self, left: usize, k: usize) -> Option<Point> {
        if k == 0 {
            return Some(0);
        }
        if self.known[left].0 != self.versions[k] {
            let columns = self.columns(left, k);
            let points = columns.filter_map(|column| Some(column.sorted + self.least(left ^ column.set, k - 1)?));
            let least = points.reduce(lower).unwrap_or(0);
            self.known[left] = (self.versions[k], least as u32);
        }
        Some(self.known[left].1 as Point).filter(|&point| point != 0)
    }

    /// Makes the first `k` columns of `left` in every way that might matter. The others add up to `sorted`.
    fn split(&mut self, left: usize, k: usize, sorted: Point) {
        let Some(least) = self.least(left, k) else { return };
        let lowest = sorted + least - self.size.origin;
        if self.useful[lowest / BASE] >> (lowest % BASE) == 0 {
            return;
        }
        if k == 0 {
            return self.arrange(lowest);
        }
        for column in self.columns(left, k) {
            self.chosen.push(column);
            self.split(left ^ column.set, k - 1, sorted + column.sorted);
            self.chosen.pop();
        }
    }

    /// Counts the tables that come of ordering each chosen column in every way.
    fn arrange(&mut self, lowest: Point) {
        self.layer.clear();
        self.layer.push((lowest / BASE, Counts { some: 1 << (lowest % BASE), many: 0 }));
        for column in &self.chosen {
            for &(from, counts) in &self.layer {
                for order in &column.orders {
                    let (word, shift) = (from + order / BASE, order % BASE);
                    let some = counts.some << shift & self.useful[word];
                    if some != 0 {
                        if self.scratch[word].some == 0 {
                            self.touched.push(word);
                        }
                        self.scratch[word].add(Counts { some, many: counts.many << shift & some });
                    }
                }
            }
            self.layer.clear();
            self.layer.extend(self.touched.drain(..).map(|word| (word, std::mem::take(&mut self.scratch[word]))));
        }
        let mut settled = 0;
        for &(word, counts) in &self.layer {
            let before = self.tables[word].many;
            self.tables[word].add(counts);
            settled |= (before ^ self.tables[word].many) & self.size.wanted[word];
        }
        if settled != 0 {
            self.find_useful();
        }
    }
}

/// S(m, n), for 2 ≤ m ≤ n and m·n ≤ 21.
fn count(m: usize, n: usize) -> u64 {
    let size = Size::new(m, n);
    let mut search = Search::new(&size);
    let mut total = 0;
    each_margin(n, m, &mut Vec::new(), &mut |sums| {
        // Writing m·n + 1 − x for every x turns these puzzles into those of the mirrored sums.
        let mirrored = sums.iter().rev().map(|sum| m * (m * n + 1) - sum);
        match sums.iter().copied().cmp(mirrored) {
            std::cmp::Ordering::Less => total += 2 * search.unique_puzzles(sums),
            std::cmp::Ordering::Equal => total += search.unique_puzzles(sums),
            std::cmp::Ordering::Greater => {}
        }
    });
    // No unique puzzle is its own transpose: the transposed table would be a second solution.
    if m == n {
        total / 2
    } else {
        total
    }
}

fn main() {
    let input = read_to_string(stdin()).unwrap_or_default();
    let sides: Result<Vec<u8>, _> = input.split_whitespace().map(str::parse).collect();
    match sides.as_deref() {
        Ok(&[m, n]) if m.min(n) >= 2 && m.saturating_mul(n) <= 21 => {
            println!("{}", count(m.min(n).into(), m.max(n).into()));
        }
        _ => {
            eprintln!("expected `m n`, both at least 2, with m·n at most 21");
            std::process::exit(1);
        }
    }
}
