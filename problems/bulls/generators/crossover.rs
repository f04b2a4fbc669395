//! A lie that a search meets only at its leaves.
//!
//! `--parents` guesses differ at every position and have one bull each, which leaves millions of secrets, no two
//! alike. Two children share out the digits of the last two parents, so they too must have two bulls between
//! them, but claim three. Repeats bring the game to `--guesses`, and `--reversed` puts the lie first.
//!
//! With `--loophole` the claim is true of secrets that start with 9, which a search reaches last. So one that
//! gives up and says `Liar` is wrong.

#[path = "../game.rs"]
pub mod game;

use game::{Clue, Number};
use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let digits = args.get("--digits", 10);
    let parents: usize = args.get("--parents", 9);
    let guesses = args.get("--guesses", parents + 2);
    let reversed = args.switch("--reversed");
    let loophole = args.switch("--loophole");
    args.finish();

    let mut columns = vec![Number::from_iter(0..10); digits];
    columns[usize::from(loophole)..].iter_mut().for_each(|column| rng.shuffle(column));
    let parent = |row: usize| Clue { guess: columns.iter().map(|column| column[row]).collect(), bulls: 1 };
    let child = |turn: usize| {
        let guess = columns.iter().enumerate().map(|(at, column)| column[(at + turn) % 2]).collect();
        Clue { guess, bulls: 1 + turn }
    };

    let mut clues: Vec<Clue> = (2..parents).cycle().take(guesses - 4).map(parent).collect();
    clues.extend([parent(0), parent(1), child(0), child(1)]);
    if loophole {
        clues[guesses - 1].guess[0] = 9;
    }
    if reversed {
        clues.reverse();
    }
    game::print(&clues);
}
