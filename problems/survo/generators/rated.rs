//! A uniquely solvable puzzle of a chosen difficulty: `--rows M --columns N --stars 1…5 [--open]`.

#[path = "../../lib/survo.rs"]
mod survo;

fn main() {
    survo::make::print_rated();
}
