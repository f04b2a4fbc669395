//! One secret fits, and without any one of the guesses a second would.
//!
//! Each guess has a wrong digit of its own, which nothing else rules out at that position. Some
//! positions, `--plain` of them, hold no such digits and carry the bulls instead.

#[path = "../game.rs"]
pub mod game;

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let pattern = args.get("--secret", "x".repeat(10));
    let guesses = args.get("--guesses", 50);
    let plain: usize = args.get("--plain", 0);
    args.finish();

    game::print_first(|| {
        let secret = game::from_pattern(&pattern, &mut rng);
        let mut positions: Vec<usize> = (0..secret.len()).collect();
        rng.shuffle(&mut positions);
        let (owned, plain) = positions.split_at(secret.len() - plain);

        let mut common: Vec<Vec<u8>> = secret.iter().map(|&right| (0..10).filter(|&d| d != right).collect()).collect();
        common.iter_mut().for_each(|digits| rng.shuffle(digits));
        let mut own: Vec<(usize, u8)> =
            owned.iter().cycle().take(guesses).map(|&at| Some((at, common[at].pop()?))).collect::<Option<_>>()?;
        rng.shuffle(&mut own);
        plain.iter().for_each(|&at| common[at].extend([secret[at]; 4]));

        let clue = |(at, digit): (usize, u8)| {
            let mut guess: game::Number = common.iter().map(|digits| *rng.pick(digits)).collect();
            guess[at] = digit;
            game::Clue::truthful(guess, &secret)
        };
        let clues: Vec<_> = own.into_iter().map(clue).collect();
        (game::fitting(&clues) == 1).then_some(clues)
    });
}
