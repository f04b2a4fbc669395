//! The templates of `judge new` and the made-up classes in examples/courses.

use crate::start::generated;
use crate::support::{Site, repository};

#[test]
fn each_template_for_a_course_passes_at_once() {
    for kind in ["folder", "calls", "unit", "command-line", "project"] {
        let report = generated(Site::new(), "p", kind)
            .judge(&["verify", "--strict", "--allow", "thin_margin", "--json"])
            .exits(0)
            .json();
        let solutions = report["problems"][0]["solutions"].as_array().unwrap();
        assert!(solutions.len() == 2 && solutions[0]["score"] == 100 && solutions[1]["score"] != 100, "{report:#}");
    }
}

#[test]
fn each_example_class_gets_the_totals_that_its_readme_gives() {
    let readme = std::fs::read_to_string(repository().join("examples/README.md")).unwrap();
    for (kind, problem) in [
        ("prompts", "median"),
        ("calls", "digits"),
        ("unit", "account"),
        ("command-line", "grep"),
        ("project", "stack"),
    ] {
        let site = Site::new();
        site.copy(repository().join("examples/courses").join(kind), "");
        let book = site.judge(&["grade", "class", "--problem", problem, "--json"]).exits(0).json();
        let total = |row: &serde_json::Value| format!("{} {}", row["id"].as_str().unwrap(), row["total"]);
        let totals = book["students"].as_array().unwrap().iter().map(total).collect::<Vec<_>>().join(", ");
        assert!(
            readme.lines().any(|line| line.starts_with(&format!("| `{kind}/")) && line.contains(&totals)),
            "{kind}: {totals}"
        );
    }
}
