//! What the generators share: guesses, their answers, and how many secrets fit them.

use std::collections::HashMap;

use judge_kit::{Args, Rng};

/// A secret or a guess, as digit values.
pub type Number = Vec<u8>;

pub struct Clue {
    pub guess: Number,
    pub bulls: usize,
}

impl Clue {
    pub fn truthful(guess: Number, secret: &[u8]) -> Self {
        Self { bulls: bulls(&guess, secret), guess }
    }
}

pub fn bulls(guess: &[u8], secret: &[u8]) -> usize {
    guess.iter().zip(secret).filter(|(a, b)| a == b).count()
}

/// A number such as `00xx9`, with a random digit for each `x`.
pub fn from_pattern(pattern: &str, rng: &mut Rng) -> Number {
    pattern.chars().map(|c| c.to_digit(10).map_or_else(|| rng.below(10) as u8, |digit| digit as u8)).collect()
}

/// How a guess is drawn: `--min-bulls`, `--max-bulls`, and `--spread`, the number of wrong digits that a position uses.
pub struct Guesser {
    min_bulls: i64,
    max_bulls: i64,
    spread: usize,
}

impl Guesser {
    pub fn from_args(args: &mut Args) -> Self {
        let min_bulls = args.get("--min-bulls", 0);
        Self { min_bulls, max_bulls: args.get("--max-bulls", min_bulls.max(2)), spread: args.get("--spread", 9) }
    }

    pub fn clue(&self, secret: &[u8], rng: &mut Rng) -> Clue {
        let mut positions: Vec<usize> = (0..secret.len()).collect();
        rng.shuffle(&mut positions);
        let mut guess = secret.to_vec();
        for &at in &positions[rng.int(self.min_bulls..=self.max_bulls) as usize..] {
            guess[at] = (guess[at] + 1 + rng.below(self.spread) as u8) % 10;
        }
        Clue::truthful(guess, secret)
    }
}

/// The number of secrets that fit, up to a 64-bit hash collision. It only steers generators; it writes no answer.
pub fn fitting(clues: &[Clue]) -> u64 {
    let mut rng = Rng::new(0);
    let mut columns = vec![[0u64; 10]; clues[0].guess.len()];
    let mut target = 0u64;
    for clue in clues {
        let weight = rng.next_u64();
        target = target.wrapping_add(weight.wrapping_mul(clue.bulls as u64));
        for (column, &digit) in columns.iter_mut().zip(&clue.guess) {
            column[usize::from(digit)] = column[usize::from(digit)].wrapping_add(weight);
        }
    }
    let sums = |columns: &[[u64; 10]]| {
        columns.iter().fold(vec![0u64], |sums, column| {
            sums.iter().flat_map(|sum| column.map(|weight| sum.wrapping_add(weight))).collect()
        })
    };
    let (left, right) = columns.split_at(columns.len() / 2);
    let mut counts = HashMap::new();
    for sum in sums(left) {
        *counts.entry(sum).or_insert(0) += 1;
    }
    sums(right).iter().filter_map(|&sum| counts.get(&target.wrapping_sub(sum))).sum()
}

/// Prints the first game that `attempt` is content with.
pub fn print_first(attempt: impl FnMut() -> Option<Vec<Clue>>) {
    print(&std::iter::repeat_with(attempt).take(1000).flatten().next().expect("no game fits these options"));
}

pub fn print(clues: &[Clue]) {
    println!("{} {}", clues.len(), clues[0].guess.len());
    for Clue { guess, bulls } in clues {
        println!("{} {bulls}", guess.iter().map(|digit| char::from(b'0' + digit)).collect::<String>());
    }
}
