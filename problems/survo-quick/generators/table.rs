//! A hidden table and its open puzzle: `[--order 0…1]` sets how lopsided the sums are, and `--magic` makes
//! them all 65, so that they say as little as they can.

#[path = "../../lib/survo.rs"]
mod survo;

use judge_kit::{Args, Rng};
use survo::{make, Puzzle, Shape, Table};

const SHAPE: Shape = Shape { rows: 5, columns: 5 };

/// Swaps at random, and undoes most swaps that take the sums further from 65.
fn level(table: &mut Table, rng: &mut Rng) {
    let error = |table: &Table| SHAPE.sums(table).iter().map(|sum| sum.abs_diff(65)).sum::<usize>();
    let mut current = error(table);
    while current > 0 {
        let (a, b) = make::two(table.len(), rng);
        table.swap(a, b);
        let next = error(table);
        if (current..next).all(|_| rng.chance(0.3)) {
            current = next;
        } else {
            table.swap(a, b);
        }
    }
}

fn main() {
    let (mut args, mut rng) = (Args::from_env(), Rng::from_env());
    let (order, magic) = (args.get("--order", 0.0), args.switch("--magic"));
    args.finish();
    let mut table = make::table(SHAPE, order, &mut rng);
    if magic {
        level(&mut table, &mut rng);
    }
    print!("{}\n{}", Puzzle::open(SHAPE, &table), SHAPE.write_table(&table));
}
