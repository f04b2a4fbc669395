//! Puzzles and tables, and how they are written.

use std::fmt;
use std::ops::RangeInclusive;

use judge_kit::{Reply, Strict, Tokens};

/// The numbers of a table, row by row.
pub(crate) type Table = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Shape {
    pub(crate) const MAX_CELLS: usize = 25;

    pub(crate) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Rows and columns are both *lines*, numbered together with the rows first.
    pub(crate) fn lines(self) -> usize {
        self.rows + self.columns
    }

    pub(crate) fn lines_of(self, cell: usize) -> [usize; 2] {
        [cell / self.columns, self.rows + cell % self.columns]
    }

    pub(crate) fn sums(self, table: &[usize]) -> Vec<usize> {
        let mut sums = vec![0; self.lines()];
        for (cell, number) in table.iter().enumerate() {
            self.lines_of(cell).into_iter().for_each(|line| sums[line] += number);
        }
        sums
    }

    /// The table that gives the cells 1, 2, 3, … in increasing order of `key`.
    pub(crate) fn ranked<K: Ord>(self, mut key: impl FnMut(usize) -> K) -> Table {
        let mut cells: Vec<usize> = (0..self.cells()).collect();
        cells.sort_by_cached_key(|&cell| key(cell));
        let mut table = vec![0; cells.len()];
        cells.into_iter().zip(1..).for_each(|(cell, number)| table[cell] = number);
        table
    }

    pub(crate) fn write_table(self, table: &[usize]) -> String {
        table.chunks(self.columns).map(|row| spaced(row) + "\n").collect()
    }

    /// Reads a table that holds each of 1 … m·n once.
    pub(crate) fn read_table(self, from: &mut Tokens) -> Result<Table, Reply> {
        let mut table = Table::new();
        for _ in 0..self.cells() {
            let number = from.int("a number of the table", 1..=self.cells() as i64)? as usize;
            if table.contains(&number) {
                return Err(from.blame(format!("{number} is used twice")).tell_student("a number is used twice"));
            }
            table.push(number);
        }
        Ok(table)
    }

    /// Reads a table that holds each of 1 … m·n once, strictly.
    pub(crate) fn validate_table(self, input: &mut Strict) -> Result<Table, String> {
        let mut table = Table::new();
        for cell in 1..=self.cells() {
            let number = input.int("a number of the table", 1..=self.cells() as i64)? as usize;
            input.require(!table.contains(&number), format_args!("{number} is used twice"))?;
            table.push(number);
            input.separator(cell % self.columns == 0)?;
        }
        Ok(table)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) shape: Shape,
    /// 0 where the cell is empty.
    pub(crate) given: Table,
    /// By line.
    pub(crate) sums: Vec<usize>,
}

/// What a statement says of its puzzles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Promise {
    Nothing,
    Solvable,
    /// Solvable, and with no number given.
    Open,
}

impl Puzzle {
    /// The open puzzle that `table` solves.
    pub(crate) fn open(shape: Shape, table: &[usize]) -> Self {
        Self { shape, given: vec![0; shape.cells()], sums: shape.sums(table) }
    }

    pub(crate) fn empty_cells(&self) -> Vec<usize> {
        (0..self.given.len()).filter(|&cell| self.given[cell] == 0).collect()
    }

    pub(crate) fn missing_numbers(&self) -> Vec<usize> {
        (1..=self.given.len()).filter(|number| !self.given.contains(number)).collect()
    }

    /// Why a table of 1 … m·n is not a solution, in words that give nothing of the puzzle away.
    pub(crate) fn fault(&self, table: &[usize]) -> Option<&'static str> {
        if self.given.iter().zip(table).any(|(&given, &number)| given != 0 && given != number) {
            return Some("a given number is not in its cell");
        }
        let line = self.shape.sums(table).iter().zip(&self.sums).position(|(found, wanted)| found != wanted)?;
        Some(if line < self.shape.rows { "a row has the wrong sum" } else { "a column has the wrong sum" })
    }

    /// Where the swapping method starts: by row sum × column sum, with the later of two equal cells lower.
    pub(crate) fn starting_table(&self) -> Table {
        self.shape.ranked(|cell| {
            let [row, column] = self.shape.lines_of(cell);
            (self.sums[row] * self.sums[column], std::cmp::Reverse(cell))
        })
    }

    /// Reads a puzzle that a validator has passed.
    pub(crate) fn read(from: &mut Tokens) -> Result<Self, Reply> {
        let mut next = || from.int("a number of the puzzle", 0..=1000).map(|number| number as usize);
        let shape = Shape { rows: next()?, columns: next()? };
        let (mut given, mut sums) = (Vec::new(), Vec::new());
        for _ in 0..shape.rows {
            for _ in 0..shape.columns {
                given.push(next()?);
            }
            sums.push(next()?);
        }
        for _ in 0..shape.columns {
            sums.push(next()?);
        }
        Ok(Self { shape, given, sums })
    }

    /// Reads a puzzle strictly. Whether it has a solution is for the caller to find out.
    pub(crate) fn validate(input: &mut Strict, size: RangeInclusive<i64>, promise: Promise) -> Result<Self, String> {
        // Each range is one that some test can reach both ends of.
        let is_side = |side: &i64| size.clone().any(|cells| cells % side == 0 && cells / side >= 2);
        let sides = (2..*size.end()).find(is_side).unwrap_or(2)..=(2..*size.end()).rfind(is_side).unwrap_or(2);
        let rows = input.int("m", sides.clone())?;
        input.space()?;
        let columns = input.int("n", sides)?;
        let cells = input.bounded("m·n", rows * columns, size)?;
        input.newline()?;
        let sum = |input: &mut Strict, name| {
            let sum = input.int(name, if promise == Promise::Nothing { 1 } else { i64::MIN }..=i64::MAX)?;
            input.require(sum >= 1, format_args!("{name} is below 1"))?;
            input.require(sum <= cells * (cells + 1) / 2, format_args!("{name} exceeds the sum of all numbers"))?;
            Ok::<_, String>(sum as usize)
        };
        let (mut given, mut sums) = (Vec::new(), Vec::new());
        for _ in 0..rows {
            for _ in 0..columns {
                let number = input.int("a cell", 0..=if promise == Promise::Open { 0 } else { cells })? as usize;
                input.require(number == 0 || !given.contains(&number), format_args!("{number} is given twice"))?;
                given.push(number);
                input.space()?;
            }
            sums.push(sum(input, "a row sum")?);
            input.newline()?;
        }
        for column in 1..=columns {
            sums.push(sum(input, "a column sum")?);
            input.separator(column == columns)?;
        }
        Ok(Self { shape: Shape { rows: rows as usize, columns: columns as usize }, given, sums })
    }
}

impl fmt::Display for Puzzle {
    /// Without the last line break.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} {}", self.shape.rows, self.shape.columns)?;
        for (row, sum) in self.given.chunks(self.shape.columns).zip(&self.sums) {
            writeln!(out, "{} {sum}", spaced(row))?;
        }
        write!(out, "{}", spaced(&self.sums[self.shape.rows..]))
    }
}

fn spaced(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}
