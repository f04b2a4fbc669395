use std::io::Read;

fn search(secret: &mut Vec<u32>, k: usize, left: &[(u32, i32)], found: &mut Vec<Vec<u32>>) {
    let free = (k - secret.len()) as i32;
    if found.len() > 1 || left.iter().any(|&(_, bulls)| bulls < 0 || bulls > free) {
        return;
    }
    if free == 0 {
        found.push(secret.clone());
        return;
    }
    // the secret is built from its last digit to its first
    for d in 0..10 {
        let next: Vec<(u32, i32)> = left.iter().map(|&(g, bulls)| (g / 10, bulls - (g % 10 == d) as i32)).collect();
        secret.push(d);
        search(secret, k, &next, found);
        secret.pop();
    }
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let guesses: Vec<(u32, i32)> = numbers[2..].chunks(2).map(|c| (c[0], c[1] as i32)).collect();

    let mut found = Vec::new();
    search(&mut Vec::new(), numbers[1] as usize, &guesses, &mut found);
    match found.len() {
        0 => println!("Liar"),
        1 => println!("{}", found[0].iter().rev().map(|d| d.to_string()).collect::<String>()),
        _ => println!("Ambiguity"),
    }
}
