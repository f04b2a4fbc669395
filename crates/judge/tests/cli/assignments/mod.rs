//! The assignments that courses set.

mod calls;
mod command_line;
mod examples;
mod folders;
mod notes;
mod projects;
mod rules;
mod unit;

use serde_json::Value;

use crate::support::{Site, verdicts};

/// A site whose problem `p` has these settings, and tests `1`, `2` and so on with these inputs and answers.
fn assignment(settings: &str, tests: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.write("p/problem.toml", settings);
    for (number, (input, answer)) in (1..).zip(tests) {
        site.write(format!("p/{number}.in"), input).write(format!("p/{number}.ans"), answer);
    }
    site
}

/// Judges a program on `p`, with time enough for a busy machine.
fn judged(site: &Site, name: &str, source: &str) -> Value {
    site.write(name, source).json(&["run", "p", name, "--time", "3s"])
}

/// Each test's verdict, with spaces between.
#[track_caller]
fn assert_verdicts(result: &Value, expected: &str) {
    assert_eq!(verdicts(result).join(" "), expected, "{result:#}");
}
