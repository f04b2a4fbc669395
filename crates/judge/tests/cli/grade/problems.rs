//! Which problems are graded, and which file goes to which.

use super::*;
use crate::support::repository;

/// A workspace with `sum`, `sum-zero` and `echo`.
fn workspace() -> Site {
    let site = Site::new();
    site.write("judge.toml", "format = 1\n[limits]\ntime = '2s'\n");
    for (name, answer) in [("sum", "3"), ("sum-zero", "0"), ("echo", "1 2")] {
        site.write(format!("problems/{name}/1.in"), "1 2\n")
            .write(format!("problems/{name}/1.ans"), format!("{answer}\n"));
    }
    site
}

#[test]
fn the_problems_are_those_that_the_files_are_named_for() {
    for paths in [
        ["ana/sum.py", "ana/SumZero/main.py", "bo/hw_sum.py"],
        ["ana_sum.py", "ana-sum-zero.py", "sum_bo.py"],
        ["sum/ana.py", "sum-zero/ana.py", "sum/bo.py"],
    ] {
        let site = workspace();
        site.write("class.zip", zipped(paths.into_iter().zip([RIGHT, WRONG, RIGHT])));
        site.judge(&["grade", "class.zip"]).exits(0);
        let expected =
            "id,name,sum,sum-zero,total,notes\nana,ana,100,100,200,\nbo,bo,100,,100,sum-zero: no submission\n";
        assert_eq!(site.read("grades/gradebook.csv"), expected, "{paths:?}");
    }
}

#[test]
fn failing_that_the_download_names_the_problem_or_the_teacher_must() {
    let (site, download) = (workspace(), zipped([("ana.py", RIGHT)]));
    site.write("CS1-Sum-4711.zip", &download).write("class.zip", &download);
    assert_eq!(totals(&site.json(&["grade", "CS1-Sum-4711.zip"])), "ana 100");
    site.judge(&["grade", "class.zip"]).exits(2).says("`--problem echo`: echo, sum, sum-zero");
    for other in ["echo", "sum-zero"] {
        std::fs::remove_dir_all(site.path("problems").join(other)).unwrap();
    }
    assert_eq!(totals(&site.json(&["grade", "class.zip"])), "ana 100");
}

#[test]
fn a_file_is_placed_by_elimination_only_when_one_place_is_left() {
    let site = workspace();
    site.write("class/ana/sum.py", RIGHT)
        .write("class/ana/second.py", WRONG)
        .write("class/bo/main.py", RIGHT)
        .write("class/cy/echo.py", RIGHT);
    let book = site.json(&["grade", "class", "--problem", "sum", "--problem", "sum-zero"]);
    assert_eq!(totals(&book), "ana 200, bo null, cy null");
    assert_eq!(notes(student(&book, "ana")), "ambiguous: judged second.py, whose name fits no problem");
    assert_eq!(
        notes(student(&book, "bo")),
        "no_source: no source: main.py (its name doesn't say which problem it is for)"
    );
    assert_eq!(fates(&student(&book, "cy")["files"]), ["echo.py: for a problem that is not being graded"]);
}

#[test]
fn answer_files_are_graded_on_an_output_only_problem() {
    let (site, root) = (Site::new(), repository());
    for (path, bytes) in crate::support::files_under(&root.join("testdata/survo-count")) {
        if path.extension().is_some_and(|end| end == "ans") {
            site.write(format!("class/ana_1_7_{}-1.out", path.file_stem().unwrap().display()), bytes);
        }
    }
    site.write("class/bo_2_8_count.py", RIGHT);
    let book = site.json(&["grade", "class", "--problem", root.join("problems/survo-count").to_str().unwrap()]);
    assert_eq!(totals(&book), "1 100, 2 null");
    assert_eq!(student(&book, "2")["results"][0]["status"], "no_source");
}

#[test]
fn a_function_is_chosen_over_the_students_own_test_program() {
    let site = Site::new();
    site.write(
        "sum/problem.toml",
        "title = 'Sum'\n[[groups]]\nname = 'all'\npoints = 100\ntests = [{ name = 'one', input = \"1 2\\n\" }]\n",
    );
    site.write("sum/drivers/python/grader.py", "from solution import add\nprint(add(*map(int, input().split())))\n");
    let function = "def add(a, b):\n    return a + b\n";
    site.write("sum/solutions/reference.py", function)
        .write("class/ana/mine.py", function)
        .write("class/ana/grader.py", "import mine\n");
    site.write("class/bo/mine.py", function);
    site.judge(&["generate", "sum"]).exits(0);
    let book = grade(&site, "class", &[]);
    assert_eq!((totals(&book).as_str(), notes(student(&book, "ana")).as_str()), ("ana 100, bo 100", ""));
}

#[test]
fn a_problem_from_outside_the_workspace_takes_a_file_of_any_name() {
    let site = workspace();
    site.write("week3/1.in", "1 2\n").write("week3/1.ans", "3\n").write("class/ana/echo.py", RIGHT);
    assert_eq!(totals(&site.json(&["grade", "class", "--problem", "week3"])), "ana 100");
}
