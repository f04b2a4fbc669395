use std::collections::HashMap;
use std::io;

// 4 bits per guess, 25 guesses in each number
type Bulls = (u128, u128);

fn mark(b: &mut Bulls, guess: usize, times: u128) {
    if guess < 25 {
        b.0 += times << (4 * guess);
    } else {
        b.1 += times << (4 * (guess - 25));
    }
}

fn all_halves(table: &[[Bulls; 10]]) -> Vec<Bulls> {
    if table.is_empty() {
        return vec![(0, 0)];
    }
    let (last, before) = table.split_last().unwrap();
    let mut out = Vec::new();
    for p in all_halves(before) {
        for d in last {
            out.push((p.0 + d.0, p.1 + d.1));
        }
    }
    out
}

fn main() {
    let lines: Vec<String> = io::stdin().lines().map(|l| l.unwrap()).collect();
    let (n, k) = lines[0].split_once(' ').unwrap();
    let (n, k): (usize, usize) = (n.parse().unwrap(), k.parse().unwrap());

    let mut table = vec![[(0, 0); 10]; k];
    let mut goal = (0, 0);
    for i in 0..n {
        let (guess, bulls) = lines[i + 1].split_once(' ').unwrap();
        mark(&mut goal, i, bulls.parse().unwrap());
        for (pos, c) in guess.chars().enumerate() {
            mark(&mut table[pos][c.to_digit(10).unwrap() as usize], i, 1);
        }
    }

    let front = all_halves(&table[..k / 2]);
    let back = all_halves(&table[k / 2..]);
    // None means that more than one half has these bulls
    let mut index: HashMap<Bulls, Option<usize>> = HashMap::with_capacity(back.len());
    for (i, b) in back.iter().enumerate() {
        index.entry(*b).and_modify(|e| *e = None).or_insert(Some(i));
    }

    let mut answer = None;
    for (i, f) in front.iter().enumerate() {
        match index.get(&(goal.0.wrapping_sub(f.0), goal.1.wrapping_sub(f.1))) {
            None => {}
            Some(Some(j)) if answer.is_none() => answer = Some(i * back.len() + j),
            Some(_) => {
                println!("Ambiguity");
                return;
            }
        }
    }
    match answer {
        Some(secret) => println!("{secret:0k$}"),
        None => println!("Liar"),
    }
}
