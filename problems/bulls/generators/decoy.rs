//! One secret fits, but a local search is led away from it.
//!
//! All guesses but one have the same wrong digits at `--lures` positions, and the same number of bulls. So a great
//! many numbers fit them by taking their bulls from the lures, and only the one other guess rules those out.

#[path = "../game.rs"]
pub mod game;

use game::Clue;
use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let lures: usize = args.get("--lures", 5);
    let guesser = game::Guesser::from_args(&mut args);
    args.finish();

    game::print_first(|| {
        let secret = game::from_pattern("xxxxxxxxxx", &mut rng);
        let (head, tail) = secret.split_at(lures);
        let wrong = |digits: &[u8]| digits.iter().map(|digit| (digit + 1) % 10).collect::<game::Number>();
        let mut guesses: Vec<_> = (0..49).map(|_| [wrong(head), guesser.clue(tail, &mut rng).guess].concat()).collect();
        guesses.insert(rng.below(50), [head, &wrong(tail)].concat());
        let clues: Vec<Clue> = guesses.into_iter().map(|guess| Clue::truthful(guess, &secret)).collect();
        (game::fitting(&clues) == 1).then_some(clues)
    });
}
