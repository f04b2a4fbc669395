//! A board stands for its parity: the XOR of the cells that show heads.

use std::io::Read;

fn parity(board: &str) -> usize {
    board.match_indices('H').fold(0, |parity, (cell, _)| parity ^ cell)
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let cells: Vec<usize> = if tokens[0] == "first" {
        let flip = |game: &[&str]| parity(game[0]) ^ game[1].parse::<usize>().expect("the key is a number");
        tokens[2..].chunks(2).map(flip).collect()
    } else {
        tokens[2..].iter().map(|board| parity(board)).collect()
    };
    print!("{}", cells.iter().map(|cell| cell.to_string() + "\n").collect::<String>());
}
