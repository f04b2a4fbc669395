//! Interactive problems: each row of the table of whose failure counts.

use serde_json::{Value, json};

use crate::support::{Site, repeats, verdicts};

/// Sends a number and wants its double. Any other word is a bad query.
const INTERACTOR: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(int count, char **args) {
    int n, reply;
    fscanf(fopen(args[1], "r"), "%d", &n);
    BEFORE;
    printf("%d\n", n);
    fflush(stdout);
    return scanf("%d", &reply) == 1 && reply == 2 * n ? 42 : 43;
}"#;

fn doubling(tests: usize, before: &str) -> Site {
    let site = Site::new();
    let tests: Vec<String> = (0..tests).map(|n| format!("{{ name = 't{n}', input = '{n}' }}")).collect();
    let group = format!("[[groups]]\nname = 'g'\npoints = 100\nscoring = 'sum'\ntests = [{}]", tests.join(", "));
    site.write("p/problem.toml", format!("kind = 'interactive'\n[interactor]\nprotocol = 'icpc'\n{group}"));
    site.write("p/interactor.c", INTERACTOR.replace("BEFORE", before)).judge(&["generate", "p"]).exits(0);
    site
}

fn submit(site: &Site, body: &str) -> Value {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>";
    site.write("a.c", format!("{headers}\nint main(void) {{ int n; {body} }}")).json(&["run", "p", "a.c", "--rerun"])
}

const RIGHT: &str = r#"scanf("%d", &n); printf("%d\n", 2 * n); fflush(stdout);"#;

#[test]
fn races_always_end_the_same_way() {
    let count = repeats(25, 1000);
    let (quiet, talkative) = (doubling(count, ""), doubling(count, "for (int i = 0; i < 50000; i++) puts(\"noise\")"));
    for (site, body, verdict) in [
        // A bad query, then a crash on the end of input; then without waiting for that.
        (&quiet, r#"puts("what"); fflush(stdout); while (getchar() != EOF); abort();"#, "WA"),
        (&quiet, r#"puts("what"); fflush(stdout); abort();"#, "WA"),
        // A crash before any query; after the last.
        (&quiet, "abort();", "RE"),
        (&quiet, &format!("{RIGHT} abort();"), "RE"),
        // An exit while the interactor writes.
        (&talkative, "", "WA"),
        (&quiet, RIGHT, "AC"),
    ] {
        assert_eq!(verdicts(&submit(site, body)), vec![verdict; count], "{body}");
    }
}

#[test]
fn a_solution_that_never_flushes_is_idle() {
    let test =
        submit(&doubling(1, ""), r#"scanf("%d", &n); printf("%d\n", 2 * n); scanf("%d", &n);"#)["tests"][0].take();
    assert_eq!(json!([test["verdict"], test["idle"]]), json!(["TLE", true]));
}

#[test]
fn writing_without_reading_is_the_solutions_fault() {
    let echoing = doubling(1, "for (int c; (c = getchar()) != EOF;) printf(\"%c-------\", c)");
    let result = submit(&echoing, "for (n = 0; n < 1 << 21; n++) putchar('?'); fflush(stdout);");
    assert_eq!(json!([result["verdict"], result["score"]]), json!(["TLE", 0]));
}

#[test]
fn the_time_that_an_interactor_thinks_is_not_the_solutions() {
    for thinking in ["while (clock() < 2 * CLOCKS_PER_SEC)", "sleep(1)"] {
        assert_eq!(submit(&doubling(1, thinking), RIGHT)["verdict"], "AC", "{thinking}");
    }
}

#[test]
fn a_solutions_limits_hold_in_a_dialogue() {
    let site = doubling(1, "");
    for (body, verdict) in [
        ("for (;;);", "TLE"),
        ("for (;;) *(volatile char *)malloc(4000) = 1;", "MLE"),
        ("for (;;) fputs(\"       \", stdout);", "OLE"),
    ] {
        site.write("judge.toml", "[limits]\noutput = '100KiB'\nmemory = '16MiB'");
        assert_eq!(submit(&site, body)["verdict"], verdict);
    }
}

#[test]
fn an_interactor_that_crashes_or_hangs_is_a_judge_error() {
    for (before, says) in [
        ("abort()", "the interactor was killed by SIGABRT"),
        ("sleep(100)", "the interactor was idle"),
        ("return 0", "not 42 or 43"),
    ] {
        let result = submit(&doubling(1, before), RIGHT);
        assert_eq!(json!([result["verdict"], result["score"]]), json!(["JE", null]));
        assert!(result["tests"][0]["message"].as_str().unwrap().contains(says), "{result:#}");
    }
}

#[test]
fn a_transcript_can_be_shown_for_any_test() {
    let site = doubling(4, "");
    site.write("a.py", "print(2 * int(input()))")
        .judge(&["run", "p", "a.py", "--transcript", "g/t3"])
        .exits(0)
        .says("  < 3\n  > 6\n");
    site.judge(&["run", "p", "a.py", "--transcript", "g/t33"]).exits(2).says("did you mean `g/t3`?");
}

#[test]
fn an_interactor_can_ask_for_another_pass() {
    let site = doubling(1, "");
    let interactor = "import os, sys\nword = open(sys.argv[1]).read().strip()\nprint(word, flush=True)\nsaid = input()\n\
                      if word == '0': open(sys.argv[3] + 'nextpass.in', 'w').write(said)\nexit(42 if word == '0' or said == '0!!' else 43)";
    std::fs::remove_file(site.path("p/interactor.c")).unwrap();
    site.write("p/interactor.py", interactor).edit("p/problem.toml", "kind =", "passes = 2\nkind =");
    assert_eq!(site.submit("p", "a.py", "print(input() + '!')")["verdict"], "AC");
    assert_eq!(site.submit("p", "b.py", "print(input() + '?')")["tests"][0]["pass"], 2);
}

#[test]
fn a_testlib_interactor_hands_its_notes_to_the_checker() {
    let site = doubling(1, "");
    std::fs::remove_file(site.path("p/interactor.c")).unwrap();
    site.edit("p/problem.toml", "protocol = 'icpc'", "protocol = 'testlib'\n[checker]\nprotocol = 'testlib'");
    site.write("p/interactor.py", "import sys\nopen(sys.argv[2], 'w').write(input())")
        .write("p/checker.py", "import sys\nexit(open(sys.argv[2]).read() != 'yes')");
    assert_eq!(site.submit("p", "a.py", "print('yes')")["verdict"], "AC");
    assert_eq!(site.submit("p", "b.py", "print('no')")["verdict"], "WA");
}
