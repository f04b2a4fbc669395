//! Truthful answers about `--secret`, which exactly `--fits` numbers fit.
//!
//! With `--overstate I` or `--understate I`, the answer to guess I (from 1) is then off by one, and nothing fits.

#[path = "../game.rs"]
pub mod game;

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let pattern = args.get("--secret", "x".repeat(10));
    let guesses = args.get("--guesses", 50);
    let fits = args.get("--fits", 1);
    let guesser = game::Guesser::from_args(&mut args);
    let overstated = args.optional::<usize>("--overstate").map(|guess| (guess, 1));
    let lie = overstated.or_else(|| args.optional("--understate").map(|guess| (guess, -1)));
    args.finish();

    game::print_first(|| {
        let secret = game::from_pattern(&pattern, &mut rng);
        let mut clues: Vec<_> = (0..guesses).map(|_| guesser.clue(&secret, &mut rng)).collect();
        if game::fitting(&clues) != fits {
            return None;
        }
        let Some((guess, error)) = lie else { return Some(clues) };
        let answer = &mut clues[guess - 1].bulls;
        *answer = usize::try_from(*answer as i64 + error).ok().filter(|&bulls| bulls <= secret.len())?;
        (game::fitting(&clues) == 0).then_some(clues)
    });
}
