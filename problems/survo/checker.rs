//! Checks every table against the puzzle. Only the claim that there are no more rests on the answer file.

#[path = "../lib/survo.rs"]
mod survo;

use std::cmp::Ordering;

use judge_kit::{Reply, Tokens};
use survo::Puzzle;

const WORDS: [&str; 3] = ["none", "unique", "multiple"];

/// How many solutions the answer or the output shows.
fn solutions(puzzle: &Puzzle, from: &mut Tokens) -> Result<usize, Reply> {
    let word = from.one_of(&WORDS)?;
    let mut tables = Vec::new();
    while WORDS[tables.len()] != word {
        let table = puzzle.shape.read_table(from)?;
        if let Some(fault) = puzzle.fault(&table) {
            return Err(from.blame(fault).tell_student(fault));
        }
        if tables.contains(&table) {
            return Err(from.blame("the two tables are the same").tell_student("the two tables are the same"));
        }
        tables.push(table);
    }
    Ok(tables.len())
}

fn main() {
    judge_kit::checker(|test| {
        let puzzle = Puzzle::read(&mut test.input)?;
        let (expected, found) = (solutions(&puzzle, &mut test.answer)?, solutions(&puzzle, &mut test.output)?);
        Ok(match found.cmp(&expected) {
            Ordering::Equal => Reply::accept(),
            Ordering::Less => Reply::wrong(format!("expected {}, found {}", WORDS[expected], WORDS[found])),
            Ordering::Greater => {
                Reply::broken(format!("the answer is {}, but the output proves more", WORDS[expected]))
            }
        })
    })
}

#[cfg(test)]
#[path = "../lib/tests.rs"]
mod tests;
