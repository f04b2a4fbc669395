//! `judge run` and `judge exec`: comparing, scoring, bad input, and what is shown.

use serde_json::json;

use crate::support::{JUDGE, Site, run, verdicts};

const GROUPS: &str = r#"
[[groups]]
name = "sample"
tests = [{ name = "a", input = "1" }]

[[groups]]
name = "small"
points = 30
tests = [{ name = "a", input = "2" }, { name = "b", input = "3" }, { name = "c", input = "4" }]

[[groups]]
name = "large"
points = 60
requires = ["small"]
tests = [{ name = "a", input = "5" }]

[[groups]]
name = "each"
points = 10
scoring = "sum"
tests = [{ name = "a", input = "6" }, { name = "b", input = "7" }, { name = "c", input = "8" }]
"#;

/// The problem `echo`, whose answer is its input with two zeros in front.
fn echo(settings: &str) -> Site {
    let site = Site::new();
    site.write("echo/problem.toml", format!("{settings}\n{GROUPS}"))
        .write("echo/solutions/reference.py", "print('00' + input())");
    site.judge(&["generate", "echo"]).exits(0);
    site
}

/// One test whose answer is `answer`, and the verdict of a program that prints `output`.
fn compared(answer: &str, output: &str) -> serde_json::Value {
    let site = Site::new();
    let tests = "[[groups]]\nname = 'g'\ntests = [{ name = 't', input = '1', answer = 'answer' }]";
    site.write("p/problem.toml", tests).write("p/answer", answer);
    site.judge(&["generate", "p"]).exits(0);
    site.submit("p", "a.py", format!("import sys\nsys.stdout.buffer.write({output})"))["tests"][0].take()
}

#[test]
fn the_first_failure_in_test_order_decides_even_if_it_ends_last() {
    let site = echo("");
    site.write(
        "a.py",
        "import time\nn = input()\nif n == '2': time.sleep(0.3); n = 'x'\nprint('00' + n, *[] if n != '3' else 1 / 0)",
    );
    let result = site.json(&["run", "echo", "a.py", "-j", "4", "--rerun"]);
    assert_eq!((&result["verdict"], &verdicts(&result)[1..4]), (&"WA".into(), &["WA", "SKIP", "SKIP"][..]));
}

#[test]
fn a_wrong_answer_is_shown_with_a_short_diff() {
    let site = echo("");
    site.write("ana.py", "n = input()\nprint(n if n == '3' else '00' + n)");
    let shown = site.judge(&["run", "echo", "ana.py"]).exits(1).stdout;
    let steady: Vec<String> = shown.lines().map(without_measurements).collect();
    insta::assert_snapshot!(steady.join("\n"), @r"
    echo · ana.py · Python 3 · 0.4 s + 0.1 s, 64 MiB + 12 MiB
     sample ● 0/0
     small ●✗· 0/30 WA
     large · 0/60 needs small
     each ●●● 10/10

    WA on small/b, line 1
     - 003
     + 3
    10/100
    ");
}

fn without_measurements(line: &str) -> String {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    if let Some(at) = words.iter().position(|&word| word == "ms") {
        words.drain(at - 1..at + 3);
    }
    format!("{}{}", if line.starts_with(' ') { " " } else { "" }, words.join(" "))
}

#[test]
fn bytes_that_are_not_text_are_escaped_for_display() {
    let test = compared("3\n", r"b'\xff\x00\x1b[2J'");
    assert_eq!(test["diff"]["lines"][1]["text"], r"\xff\x00\x1b[2J");
    let site = Site::new().with_sum();
    site.write("a.cpp", b"int main() { oops; } // \xcf\xf0\xe8 \x1b[2J\n");
    let output = site.judge(&["run", "sum", "a.cpp"]).exits(1).says("a.cpp:1:");
    assert!(!output.stdout.contains('\x1b'));
}

#[test]
fn a_huge_token_is_compared_whole_and_shown_in_part() {
    let answer = "7".repeat(3_000_000) + "1\n";
    assert_eq!(compared(&answer, "b'7' * 3000000 + b'1'")["verdict"], "AC");
    let test = compared(&answer, "b'7' * 3000000 + b'2'");
    assert_eq!(test["diff"]["lines"][1]["text"], format!("…{}2", "7".repeat(30)));
}

#[test]
fn a_plain_folder_shares_100_among_its_tests_in_natural_order() {
    let site = Site::new();
    for (number, end) in [(10, "ans"), (2, "out"), (1, "SOL")] {
        site.write(format!("t/{number}.in"), format!("{number}\n"))
            .write(format!("t/{number}.{end}"), format!("{number}\n"));
    }
    let result = site.submit("t", "a.py", "print(input())");
    let names: Vec<_> = result["tests"].as_array().unwrap().iter().map(|test| &test["name"]).collect();
    assert_eq!((json!(names), &result["score"]), (json!(["1", "2", "10"]), &100.into()));
    assert_eq!(site.submit("t", "b.py", "print(2)")["score"], 33.33);
}

#[test]
fn files_saved_on_windows_are_judged_like_clean_ones() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let site = Site::new();
    site.write("t/bom.in", "\u{feff}1\n2\n").write("t/bom.ans", "\u{feff}3\n");
    site.write("t/crlf.in", "1\r\n2\r\n").write("t/crlf.ans", "3\r\n");
    site.write("t/wide.in", utf16("\u{feff}1\r\n2\r\n")).write("t/wide.ans", utf16("\u{feff}3\r\n"));
    site.write("t/open.in", "1\n2").write("t/open.ans", "3\n");
    let source = "import sys\r\nprint(3 if sys.stdin.buffer.read() == b'1\\n2\\n' else 0)  # ";
    site.write("wide.py", utf16(&format!("\u{feff}{source}")))
        .write("legacy.py", [source.as_bytes(), b"\xcf\xf0\x00\xe8"].concat());
    for program in ["wide.py", "legacy.py"] {
        let output = site.judge(&["run", "t", program]).exits(0);
        output
            .says("t/bom.in has a byte-order mark")
            .says("t/crlf.ans has Windows line ends")
            .says("t/wide.in has UTF-16");
    }
}

#[test]
fn a_source_that_is_no_source_is_named_with_the_cause() {
    let site = Site::new().with_sum();
    site.write("empty.cpp", " \n").write("huge.cpp", "// padding\n".repeat(30_000)).write("notes.pdf", "%PDF");
    site.write("binary.cpp", std::fs::read("/bin/true").unwrap());
    site.judge(&["run", "sum", "empty.cpp"]).exits(1).says("empty.cpp is empty");
    site.judge(&["run", "sum", "binary.cpp"]).exits(1).says("binary.cpp is a binary file");
    site.judge(&["run", "sum", "huge.cpp"]).exits(1).says("huge.cpp is too large").says("256 KiB");
    site.judge(&["run", "sum", "notes.pdf"]).exits(2).says("notes.pdf: no source in a known language");
    site.judge(&["run", "sum", "gone.cpp"]).exits(2).says("cannot read gone.cpp");
}

#[test]
fn a_problem_that_cannot_be_used_is_named_with_the_cause() {
    let site = Site::new().with_sum();
    site.write("a.py", "print(3)")
        .write("judge.toml", "")
        .copy(site.path("sum"), "problems/bulls")
        .write("sum/2.in", "1 1\n");
    site.judge(&["run", "sum", "a.py"]).exits(2).says("sum/2.in: this test has no answer");
    let output = site.judge(&["run", "buls", "a.py", "--json"]).exits(2).says("did you mean `bulls`?");
    assert_eq!(output.json()["error"]["code"], "unknown_problem");
    site.write("problems/new/problem.toml", GROUPS);
    site.judge(&["run", "new", "a.py"]).exits(2).says("sample/a.ans").says("give it an `output` or an `answer`");
    site.write("testdata/new/notes.txt", "");
    site.judge(&["run", "new", "a.py"]).exits(2).says("testdata/new/sample/a.in").says("run `judge generate new`");
    assert_eq!(site.judge(&["run", "--json", "--time", "2"]).exits(2).json()["error"]["code"], "usage");
}

#[test]
fn a_mistake_in_toml_is_pointed_at() {
    let site = Site::new();
    site.write("judge.toml", "")
        .write("problems/p/problem.toml", format!("title = \"P\"\ntime_limt = \"0.4s\"\n{GROUPS}"));
    insta::assert_snapshot!(site.judge(&["verify"]).exits(2).stderr, @r#"
    error: unknown key `time_limt`
     --> problems/p/problem.toml:2:1
      |
    2 | time_limt = "0.4s"
      | ^^^^^^^^^ did you mean `time`, under [limits]?
    "#);
}

#[test]
fn limits_come_from_the_flag_then_the_problem_then_the_workspace() {
    let site = echo("[limits]\nmemory = '100MiB'");
    site.write("judge.toml", "[limits]\ntime = '1s'\nmemory = '32MiB'\ntime_scale = 1.5")
        .write("a.py", "print('00' + input())");
    let limits = |flags: &[&str]| {
        let limits = site.json(&[&["run", "echo", "a.py"], flags].concat())["limits"].take();
        json!([limits["time_ms"], limits["extra_time_ms"], limits["memory_kib"]])
    };
    assert_eq!(limits(&[]), json!([1500, 150, 102_400]));
    assert_eq!(limits(&["--time", "700ms", "--memory", "50M"]), json!([700, 150, 51_200]));
}

#[test]
fn exec_passes_input_arguments_and_bytes_through() {
    let site = Site::new();
    site.write(
        "a.py",
        "import sys\nprint(input(), *sys.argv[1:])\nprint('note', file=sys.stderr)\nsys.exit(len(sys.argv) - 1)",
    );
    let output = run(site.command(JUDGE).args(["exec", "a.py"]), b"in\n").exits(0).says("OK");
    assert_eq!(output.stdout, "in\n");
    let result =
        run(site.command(JUDGE).args(["exec", "a.py", "--json", "--", "--x", "$HOME; y"]), b"in\n").exits(1).json();
    let keys = ["verdict", "exit_code", "signal", "stdout", "stderr"].map(|key| &result[key]);
    assert_eq!(json!(keys), json!(["RE", 2, null, "in --x $HOME; y\n", "note\n"]));
}

#[test]
fn verbose_tells_what_is_done_on_stderr_and_leaves_the_json_whole() {
    let site = Site::new().with_sum();
    let name = "\x1b[2J.py";
    site.write(name, "print(3)");
    assert_eq!(site.judge(&["run", "sum", name]).exits(0).stderr, "");
    let once = site.judge(&["run", "sum", name, "-v", "--json"]).exits(0).says("finished verdict=AC");
    assert_eq!(verdicts(&once.json()), ["AC"]);
    assert!(!once.stderr.contains("DEBUG"));
    let twice =
        site.judge(&["-vv", "run", "sum", name]).exits(0).says("tested test=\"1\" verdict=AC").says("\n  1  AC ");
    assert!(!twice.stderr.contains('\x1b'), "{}", twice.stderr);
}

#[test]
fn every_command_has_help_with_an_example() {
    let site = Site::new();
    let help = site.judge(&["--help"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.contains(&"grade"), "{help}");
    for name in names {
        site.judge(&[name, "--help"]).exits(0).says("Example").says(&format!("  judge {name}"));
    }
}

#[test]
fn doctor_names_the_tier_each_toolchain_and_the_noise() {
    let site = Site::new();
    site.write(
        "judge.toml",
        "[languages.odd]\nextensions = ['odd']\nrun = ['no-such-runtime']\ninstall = 'ask around'",
    );
    let report = site.json(&["doctor"]);
    assert_eq!(report["sandbox"], crate::support::tiers()[0]);
    let language =
        |id: &str| report["languages"].as_array().unwrap().iter().find(|status| status["language"] == id).unwrap();
    assert_eq!(language("cpp")["ok"], true);
    assert!(language("odd")["error"]["message"].as_str().unwrap().ends_with("to install it: ask around"));
    assert!(report["timing"]["fastest_ms"].as_u64().unwrap() > 0);
}
