//! `--boards` random boards and keys. Each has a random size from `--min-cells` to `--cells`.

use judge_kit::{Args, Rng};

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let boards = args.get("--boards", 2000);
    let most: usize = args.get("--cells", 64);
    let fewest = args.get("--min-cells", most);
    args.finish();

    let sizes: Vec<usize> = (fewest..=most).filter(|cells| cells.is_power_of_two()).collect();
    println!("first\n{boards}");
    for _ in 0..boards {
        let cells = *rng.pick(&sizes);
        let board: String = (0..cells).map(|_| *rng.pick(&['H', 'T'])).collect();
        println!("{board} {}", rng.below(cells));
    }
}
