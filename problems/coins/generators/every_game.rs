//! Every board of `--cells` cells, with every key from `--first-key` to `--last-key`.

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let cells: usize = args.get("--cells", 2);
    let keys = args.get("--first-key", 0)..=args.get("--last-key", cells - 1);
    args.finish();

    let mut games = Vec::new();
    for heads in 0..1u32 << cells {
        let board: String = (0..cells).map(|cell| if heads >> cell & 1 == 1 { 'H' } else { 'T' }).collect();
        games.extend(keys.clone().map(|key| format!("{board} {key}")));
    }
    rng.shuffle(&mut games);
    println!("first\n{}\n{}", games.len(), games.join("\n"));
}
