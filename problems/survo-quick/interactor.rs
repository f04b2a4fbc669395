//! Shows the puzzle, answers picks from the hidden table, and keeps the score.

#[path = "../lib/survo.rs"]
mod survo;

use judge_kit::Reply;
use survo::Puzzle;

const RIGHT: i64 = 10;
const WRONG: i64 = -3;
const EVERY_MOVE: i64 = -2;
/// The points that earn the whole test.
const PAR: i64 = 100;
const MAX_MOVES: i64 = 200;

fn answer(hidden: usize, picked: usize) -> String {
    let arrow = if hidden < picked { "<" } else { ">" };
    match hidden.abs_diff(picked) {
        0 => "=".into(),
        1..=2 => arrow.into(),
        3..=6 => arrow.repeat(2),
        _ => arrow.repeat(3),
    }
}

fn refuse(why: String) -> Reply {
    Reply::wrong(&why).tell_student(why)
}

fn main() {
    judge_kit::interactor(|test| {
        let puzzle = Puzzle::read(&mut test.input)?;
        let hidden = puzzle.shape.read_table(&mut test.input)?;
        test.say(&puzzle);
        let mut solved = vec![false; hidden.len()];
        let (mut moves, mut points) = (0, 0);
        while solved.contains(&false) {
            if moves == MAX_MOVES {
                return Err(refuse(format!("the table is not full after {MAX_MOVES} moves")));
            }
            let (row, column) = (test.output.int("a row", 1..=5)?, test.output.int("a column", 1..=5)?);
            let picked = test.output.int("a number", 1..=25)? as usize;
            let cell = (5 * (row - 1) + column - 1) as usize;
            if solved[cell] {
                return Err(refuse("a move names a cell that is solved already".into()));
            }
            solved[cell] = picked == hidden[cell];
            moves += 1;
            points += EVERY_MOVE + if solved[cell] { RIGHT } else { WRONG };
            test.say(answer(hidden[cell], picked));
        }
        test.output.end()?;
        let reply = if points >= PAR { Reply::accept() } else { Reply::partial(points.max(0) as f64 / PAR as f64) };
        let summary = format!("{points} points in {moves} moves");
        Ok(reply.tell_setter(&summary).tell_student(summary))
    })
}
