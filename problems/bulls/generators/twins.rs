//! Exactly two secrets fit: `--secret`, and `--twin`, in which `=` is the same digit and `x` is another.
//!
//! With `--decider I`, guess I (from 1) and no other tells them apart, so only `--secret` fits.

#[path = "../game.rs"]
pub mod game;

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let pattern = args.get("--secret", "x".repeat(10));
    let twin_pattern = args.get("--twin", "x".repeat(pattern.len()));
    let decider: Option<usize> = args.optional("--decider");
    let guesses = args.get("--guesses", 50) - usize::from(decider.is_some());
    let guesser = game::Guesser::from_args(&mut args);
    args.finish();

    game::print_first(|| {
        let secret = game::from_pattern(&pattern, &mut rng);
        let twin_digit = |(symbol, &digit): (u8, &u8)| match symbol {
            b'=' => digit,
            b'x' => (digit + 1 + rng.below(9) as u8) % 10,
            _ => symbol - b'0',
        };
        let twin: game::Number = twin_pattern.bytes().zip(&secret).map(twin_digit).collect();
        let mut draw = |fits_twin: bool| {
            (0..10_000)
                .map(|_| guesser.clue(&secret, &mut rng))
                .find(|clue| (game::bulls(&clue.guess, &twin) == clue.bulls) == fits_twin)
        };
        let mut clues: Vec<_> = (0..guesses).map(|_| draw(true)).collect::<Option<_>>()?;
        if twin == secret || game::fitting(&clues) != 2 {
            return None;
        }
        if let Some(guess) = decider {
            clues.insert(guess - 1, draw(false)?);
        }
        Some(clues)
    });
}
