//! Meets in the middle. A hash of the bulls finds halves that may pair up, and each pair is then checked in full.

use std::io::Read;

struct Clue {
    guess: Vec<u8>,
    bulls: usize,
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let clue = |pair: &[&str]| Clue { guess: pair[0].into(), bulls: pair[1].parse().expect("bulls is a number") };
    let clues: Vec<Clue> = tokens[2..].chunks(2).map(clue).collect();
    println!("{}", solve(&clues));
}

fn solve(clues: &[Clue]) -> String {
    let digits = clues[0].guess.len();

    // The hash is linear: each guess has a weight, which every bull against it adds once.
    let mut columns = vec![[0u64; 10]; digits];
    let (mut target, mut weight) = (0u64, 1u64);
    for clue in clues {
        weight = weight.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        target = target.wrapping_add(weight.wrapping_mul(clue.bulls as u64));
        for (column, digit) in columns.iter_mut().zip(&clue.guess) {
            let sum = &mut column[usize::from(digit - b'0')];
            *sum = sum.wrapping_add(weight);
        }
    }

    let (left, right) = columns.split_at(digits / 2);
    let mut rights: Vec<(u64, u64)> = hashes(right).into_iter().zip(0..).collect();
    rights.sort_unstable();
    let shift = rights.len() as u64;

    let candidates = hashes(left).into_iter().zip(0u64..).flat_map(|(hash, left)| {
        let wanted = target.wrapping_sub(hash);
        let first = rights.partition_point(|&(hash, _)| hash < wanted);
        let partners = rights[first..].iter().take_while(move |&&(hash, _)| hash == wanted);
        partners.map(move |(_, right)| format!("{:0digits$}", left * shift + right))
    });
    verdict(candidates.filter(|secret| fits(secret, clues)))
}

/// The hash of every number that these positions can hold, indexed by that number.
fn hashes(columns: &[[u64; 10]]) -> Vec<u64> {
    columns.iter().fold(vec![0], |hashes, column| {
        hashes.iter().flat_map(|&hash: &u64| column.map(|sum| hash.wrapping_add(sum))).collect()
    })
}

fn bulls(secret: &str, guess: &[u8]) -> usize {
    secret.bytes().zip(guess).filter(|(a, b)| a == *b).count()
}

fn fits(secret: &str, clues: &[Clue]) -> bool {
    clues.iter().all(|clue| bulls(secret, &clue.guess) == clue.bulls)
}

fn verdict(mut secrets: impl Iterator<Item = String>) -> String {
    match (secrets.next(), secrets.next()) {
        (None, _) => "Liar".into(),
        (Some(secret), None) => secret,
        _ => "Ambiguity".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{solve, Clue};

    /// Tries every secret, and shares no code with the solution.
    fn brute_force(clues: &[Clue], digits: usize) -> String {
        let mut found = Vec::new();
        for number in 0..10u32.pow(digits as u32) {
            let secret = format!("{number:0digits$}");
            let agreeing = |guess: &[u8]| (0..digits).filter(|&at| guess[at] == secret.as_bytes()[at]).count();
            if clues.iter().all(|clue| agreeing(&clue.guess) == clue.bulls) {
                found.push(secret);
            }
        }
        match &found[..] {
            [] => "Liar".into(),
            [secret] => secret.clone(),
            _ => "Ambiguity".into(),
        }
    }

    #[test]
    fn agrees_with_brute_force_on_small_games() {
        let mut state = 572u64;
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % count
        };
        for (digits, games) in [(1, 300), (2, 300), (3, 200), (4, 60), (5, 20)] {
            let (mut liars, mut ambiguous) = (0, 0);
            for game in 0..games {
                let secret: Vec<u8> = (0..digits).map(|_| b'0' + below(10) as u8).collect();
                let mut clues = Vec::new();
                for _ in 0..=below(if game % 2 == 0 { 8 } else { 50 }) {
                    let guess: Vec<u8> = secret
                        .iter()
                        .map(|&right| if below(8) == 0 { right } else { b'0' + below(10) as u8 })
                        .collect();
                    let bulls = guess.iter().zip(&secret).filter(|(a, b)| a == b).count();
                    clues.push(Clue { guess, bulls });
                }
                if game % 3 == 0 {
                    let lie = below(clues.len());
                    clues[lie].bulls = below(digits + 1);
                }
                let expected = brute_force(&clues, digits);
                assert_eq!(solve(&clues), expected, "game {game} with {digits} digits");
                liars += usize::from(expected == "Liar");
                ambiguous += usize::from(expected == "Ambiguity");
            }
            assert!(liars > 0 && ambiguous > 0 && liars + ambiguous < games, "{digits} digits miss a kind of answer");
        }
    }
}
