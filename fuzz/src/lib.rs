//! Fuzz targets for the parsers that we wrote. `.ci/fuzz` runs them, starting from the inputs in `seeds/`.
//!
//! A target gives its input to the judge as a user would, in a file. It panics if the judge does, or if what the judge
//! made of the input breaks a rule that holds for any input. It returns whether the input was accepted.

mod checker;
mod class;
mod folder;
mod package;
mod source;

pub type Target = fn(&[u8]) -> bool;

pub const TARGETS: [(&str, Target); 8] = [
    ("roster", class::roster),
    ("date", class::date),
    ("download", class::download),
    ("icpc", package::icpc),
    ("polygon", package::polygon),
    ("native", package::native),
    ("checker", checker::reply),
    ("source", source::read),
];

/// A seed that is refused would leave the fuzzer outside most of its parser.
#[test]
fn every_target_accepts_its_seeds() {
    for (name, target) in TARGETS {
        let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
        for seed in seeds.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            assert!(target(&std::fs::read(&seed).unwrap()), "{}", seed.display());
        }
    }
}
