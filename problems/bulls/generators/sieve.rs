//! No guess has a bull, and `--choices 4410` leaves 4, 4, 1 and 0 digits possible at the four positions.
//!
//! So the number of secrets is the product of the choices, which can be aimed at a counter that wraps.

#[path = "../game.rs"]
pub mod game;

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let choices = game::from_pattern(&args.get("--choices", "1".repeat(10)), &mut rng);
    let guesses = args.get("--guesses", 10);
    args.finish();

    let column = |&choices: &u8| {
        let mut digits: Vec<u8> = (0..10).collect();
        rng.shuffle(&mut digits);
        let mut column: Vec<u8> = digits[usize::from(choices)..].iter().copied().cycle().take(guesses).collect();
        rng.shuffle(&mut column);
        column
    };
    let columns: Vec<Vec<u8>> = choices.iter().map(column).collect();
    let clue = |row: usize| game::Clue { guess: columns.iter().map(|column| column[row]).collect(), bulls: 0 };
    game::print(&(0..guesses).map(clue).collect::<Vec<_>>());
}
