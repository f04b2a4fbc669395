//! The sums of a table that is shuffled at random, which in a large table have a great many solutions:
//! `--rows M --columns N [--empty E]`.

#[path = "../../lib/survo.rs"]
mod survo;

use judge_kit::{Args, Rng};
use survo::make;

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let (shape, empty) = (make::shape(&mut args), args.get("--empty", make::MAX_EMPTY));
    args.finish();
    let table = make::table(shape, 0.0, &mut rng);
    println!("{}", make::with_empty_cells(shape, &table, empty, &mut rng));
}
