//! Plays the jailer. It knows no strategy: it makes the flips, shuffles the boards, and compares the keys.

use std::io::Cursor;

use judge_kit::{Reply, Rng, Test, Tokens};

fn main() {
    judge_kit::checker(|test| match test.input.one_of(&["first", "second"])? {
        "first" => flip_and_shuffle(test),
        _ => compare_keys(test),
    })
}

fn flip_and_shuffle(test: &mut Test) -> Result<Reply, Reply> {
    let count = test.input.int("T", 1..=2000)?;
    let mut games = Vec::new();
    // The whole hidden input seeds the shuffle. The second pass can't work it out, and the first can't steer it.
    let mut seed = 0;
    for number in 1..=count {
        let mut board = test.input.token("a board")?;
        let cells = 0..=board.len() as i64 - 1;
        let key = test.input.int("a key", cells.clone())?;
        seed = board.bytes().chain([key as u8]).fold(seed, |seed, byte| Rng::new(seed ^ u64::from(byte)).next_u64());

        let cell = test.output.int("a cell to flip", cells)? as usize;
        board.replace_range(cell..=cell, if board.as_bytes()[cell] == b'H' { "T" } else { "H" });
        games.push((board, key, number));
    }
    Rng::new(seed).shuffle(&mut games);

    let (mut input, mut notes) = (format!("second\n{count}\n"), String::new());
    for (board, key, number) in games {
        input += &format!("{board}\n");
        notes += &format!("{key} {number}\n");
    }
    Ok(Reply::next_pass(input, notes))
}

fn compare_keys(test: &mut Test) -> Result<Reply, Reply> {
    let notes = test.notes.take().ok_or_else(|| Reply::broken("the first pass left no notes"))?;
    let mut notes = Tokens::of_problem("notes", Cursor::new(notes));
    let count = test.input.int("T", 1..=2000)?;
    for _ in 0..count {
        let board = test.input.token("a board")?;
        let cells = 0..=board.len() as i64 - 1;
        let key = notes.int("a key", cells.clone())?;
        let number = notes.int("a board's number", 1..=count)?;
        let named = test.output.int("a key", cells)?;
        if named != key {
            let why = format!("board {number} became {board}; its key is {key}, but the second pass named {named}");
            return Err(Reply::wrong(why).tell_student("the second pass named a wrong key"));
        }
    }
    Ok(Reply::accept())
}
