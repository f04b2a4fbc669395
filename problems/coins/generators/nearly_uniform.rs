//! All heads, all tails, and every board one flip from them.
//!
//! The uniform boards come with every key, so every cell has to be flipped. The others come with the odd coin's cell,
//! the first, the last and a random one, so that usual strategies also leave uniform boards behind.

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let cells: usize = args.get("--cells", 64);
    args.finish();

    let mut games = Vec::new();
    for (usual, odd) in [("H", "T"), ("T", "H")] {
        for cell in 0..cells {
            let mut board = usual.repeat(cells);
            games.push(format!("{board} {cell}"));
            board.replace_range(cell..=cell, odd);
            games.extend([cell, 0, cells - 1, rng.below(cells)].map(|key| format!("{board} {key}")));
        }
    }
    rng.shuffle(&mut games);
    println!("first\n{}\n{}", games.len(), games.join("\n"));
}
