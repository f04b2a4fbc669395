//! Plays the swaps. The table that they reach is the only solution, so the fewest swaps follow from it, and the
//! answer file is not needed.

#[path = "../lib/survo.rs"]
mod survo;

use judge_kit::Reply;
use survo::Puzzle;

fn main() {
    judge_kit::checker(|test| {
        let puzzle = Puzzle::read(&mut test.input)?;
        let start = puzzle.shape.read_table(&mut test.input)?;
        let mut table = start.clone();
        let used = test.output.int("the number of swaps", 1..=1000)? as usize;
        for _ in 0..used {
            let mut number = || test.output.int("a number to swap", 1..=start.len() as i64).map(|x| x as usize);
            let (a, b) = (number()?, number()?);
            if a == b {
                return Err(Reply::wrong(format!("{a} is swapped with itself"))
                    .tell_student("a swap takes two different numbers"));
            }
            table.iter_mut().filter(|x| **x == a || **x == b).for_each(|x| *x = a + b - *x);
        }
        if let Some(fault) = puzzle.fault(&table) {
            let fault = format!("after the last swap, {fault}");
            return Err(Reply::wrong(&fault).tell_student(fault));
        }
        let fewest = survo::fewest_swaps(&start, &table);
        Ok(if used == fewest {
            Reply::accept()
        } else {
            Reply::partial(fewest as f64 / used as f64)
                .tell_setter(format!("{used} swaps, where {fewest} are enough"))
                .tell_student("solved, but fewer swaps are enough")
        })
    })
}
