//! `judge init`, `new`, `completions` and `man`.

use serde_json::Value;

use crate::support::{Site, files_under, fixture, run};

/// A workspace with one problem from a template, and its tests.
pub(crate) fn generated(site: Site, name: &str, kind: &str) -> Site {
    site.judge(&["init"]).exits(0);
    site.judge(&["new", name, "--kind", kind]).exits(0);
    site.judge(&["generate", name]).exits(0);
    site
}

fn passes_at_once(kind: &str, wrong_score: i64) {
    let site = generated(Site::new(), "two-sums", kind);
    let report = site.judge(&["verify", "--strict", "--json"]).exits(0).json();
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let results: Vec<(&Value, &Value)> = solutions.iter().map(|one| (&one["verdict"], &one["score"])).collect();
    assert_eq!(results, [(&"AC".into(), &100.into()), (&"WA".into(), &wrong_score.into())]);
    assert_eq!(site.judge(&["statement"]).exits(0).stderr, "");
    assert!(site.read("statements/two-sums.en.html").contains("<h1>Two sums</h1>"));
}

#[test]
fn a_new_batch_problem_passes_at_once() {
    passes_at_once("batch", 40);
}

#[test]
fn a_new_interactive_problem_passes_at_once() {
    passes_at_once("interactive", 40);
}

#[test]
fn a_new_multi_pass_problem_passes_at_once() {
    passes_at_once("multi-pass", 40);
}

#[test]
fn a_new_output_only_problem_passes_at_once() {
    passes_at_once("output-only", 25);
}

#[test]
fn init_keeps_what_is_there_and_adds_only_what_is_missing() {
    let site = Site::new();
    site.write("w/judge.toml", "format = 1\n").write("w/.gitignore", "/grades/\r\nmine");
    site.write("w/.schemas/problem.json", "{}");
    site.judge(&["init", "w"]).exits(0).says("cd w").says("JUDGE_SOURCE");
    assert_eq!(site.read("w/judge.toml"), "format = 1\n");
    assert_eq!(site.read("w/.gitignore"), "/grades/\r\nmine\n/statements/\n/junit.xml\n__pycache__/\n");
    assert_eq!(site.read("w/.schemas/problem.json"), site.judge(&["schema", "problem"]).exits(0).stdout);

    let before = files_under(&site.path("w"));
    let again = site.json(&["init", "w"]);
    assert_eq!(again["files"].as_array().unwrap().iter().filter(|file| file["status"] == "kept").count(), 7);
    assert_eq!(files_under(&site.path("w")), before);
    site.judge(&["init", "w/judge.toml"]).exits(2).says("is a file");
}

#[test]
fn new_needs_a_workspace_and_a_free_plain_name() {
    let site = Site::new();
    site.judge(&["new", "a"]).exits(2).says("judge init");
    site.judge(&["init"]).exits(0);
    site.write("problems/Taken/notes.txt", "mine").write("testdata/old/1.in", "1\n");
    let before = files_under(&site.path(""));
    for name in ["taken", "old"] {
        site.judge(&["new", name]).exits(2).says("already exists");
    }
    for name in ["", "../up", "a b", "a\"b", "_a", &"a".repeat(101)] {
        site.judge(&["new", name]).exits(2).says("letters, digits");
    }
    assert_eq!(files_under(&site.path("")), before);
}

#[test]
fn new_works_from_a_folder_below_the_workspace() {
    let site = Site::new();
    site.judge(&["init"]).exits(0);
    assert_eq!(site.json(&["-C", "problems", "new", "ябълки", "--kind", "Multi-Pass"])["kind"], "multi-pass");
    assert!(site.read("problems/ябълки/problem.toml").contains("title = \"Ябълки\""));
}

#[test]
fn bash_completes_commands_options_and_values() {
    let site = Site::new();
    site.write("judge.bash", site.judge(&["completions", "bash"]).exits(0).stdout);
    for (typed, offered) in [("ver", "verify"), ("verify --ju", "--junit"), ("new a --kind mu", "multi-pass")] {
        let script = format!(
            "source judge.bash; COMP_WORDS=(judge {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _judge judge \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        assert_eq!(run(site.command("bash").args(["-c", &script]), b"").exits(0).stdout.trim(), offered);
    }
}

#[test]
fn every_command_has_a_man_page_with_its_examples() {
    let site = Site::new();
    site.judge(&["man", "--out", "man1"]).exits(0);
    assert_eq!(site.read("man1/judge.1"), site.judge(&["man"]).exits(0).stdout);
    let help = site.judge(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<&str> = commands.filter(|name| !["", "help"].contains(name)).collect();
    assert_eq!(files_under(&site.path("man1")).len(), commands.len() + 1);
    for command in commands {
        assert!(site.read(format!("man1/judge-{command}.1")).contains(&format!(".TH judge-{command} 1")));
    }
    let verify = site.read("man1/judge-verify.1");
    assert!(verify.contains(r"\-\-junit") && verify.contains(".SH EXAMPLES\n.nf\njudge verify\n"), "{verify}");
}

#[test]
fn a_newcomers_slips_are_told_in_plain_words() {
    let site = Site::new();
    site.judge(&["verify"]).exits(2).says("`judge init`");
    site.judge(&["init"]).exits(0);
    site.judge(&["verify"]).exits(2).says("`judge new NAME`");
    for (slip, what, mend) in [
        ("[[groups]]\nvalidator_args = '--max 9'", "expected a list here", "[\"one\", \"two\"]"),
        ("[[groups]]\nvalidator_args = ['--max', 9]", "expected text here", "put it in quotes"),
        ("[groups]\nname = 'a'", "expected a list here", "[[double brackets]]"),
        ("[[groups]]\npoints = '40'", "expected a number here", "no quotes"),
        ("passes = -1", "expected a whole number here", "sign"),
        ("[solutions]\n'slow.py' = 'TLE'", "expected a table here", "{ key = value }"),
        ("[solutions]\nslow.py = { verdict = 'TLE' }", "unknown key `py`", "a name with a dot in it needs quotes"),
    ] {
        site.write("problems/a/problem.toml", slip).judge(&["verify"]).exits(2).says(what).says(mend);
    }
}

#[test]
fn a_rejected_input_comes_with_the_command_that_shows_it() {
    let site = generated(Site::new(), "sum", "batch");
    site.write("problems/sum/validator.py", "import sys\nsys.exit(input() == '10')");
    let said = site.judge(&["generate"]).exits(1).stdout;
    let command = said.lines().find_map(|line| line.trim().strip_prefix("to see it: judge ")).unwrap();
    let shown = site.judge(&command.split(' ').collect::<Vec<_>>()).exits(0).stdout;
    assert_eq!(shown, site.read("testdata/sum/small/random-1.in"));
}

/// One program, in `tests/fixtures/any_language`, is the generator, the validator and the checker.
fn serves_every_role(extension: &str, source: &str) {
    let (site, tool) = (Site::new(), std::fs::read(fixture("any_language").join(source)).unwrap());
    for role in ["generators/seed", "validator", "checker"] {
        site.write(format!("p/{role}.{extension}"), &tool);
    }
    site.write("p/solutions/reference.py", "print(input())").write("p/problem.toml", ANY_LANGUAGE);
    site.judge(&["generate", "p"]).exits(0);
    assert_eq!(
        site.read("p/testdata/all/a.in"),
        format!("{}\n", judge_problem::seed_for("a", &["seed".into(), "go".into()]))
    );
    assert_eq!(site.submit("p", "right.py", "print(input())")["verdict"], "AC");
    assert_eq!(site.submit("p", "wrong.py", "print(0)")["verdict"], "WA");
    site.edit("p/problem.toml", "run = 'seed go'", "input = '-1'").judge(&["generate", "p"]).exits(1).says("code 43");
}

const ANY_LANGUAGE: &str =
    "checker.protocol = 'icpc'\ngroups = [{ name = 'all', tests = [{ name = 'a', run = 'seed go' }] }]";

#[test]
fn problem_programs_may_be_in_c_or_cpp() {
    serves_every_role("c", "tool.c");
    serves_every_role("cpp", "tool.c");
}

#[test]
#[ignore = "needs pypy3, java, node, go, fpc and mono"]
fn problem_programs_may_be_in_the_other_languages() {
    serves_every_role("pypy", "tool.py");
    for extension in ["java", "js", "go", "pas", "cs"] {
        serves_every_role(extension, &format!("tool.{extension}"));
    }
}
