//! Projects with `make`, and groups under sanitizers.

use super::{assert_verdicts, assignment, judged};
use crate::support::tiers;

const MEMORY: &str = "[[groups]]\nname = 'memory'\npoints = 25\nsanitize = true";

#[test]
fn a_sanitized_group_has_its_own_points_and_names_the_line() {
    let site = assignment(MEMORY, &[("", "3\n")]);
    let program = |body: &str| {
        format!("#include <stdio.h>\n#include <stdlib.h>\nchar *kept;\nint main() {{\nputs(\"3\");\n{body}\n}}")
    };
    for tier in tiers() {
        site.write("a.c", program("char *volatile lost = malloc(9); lost = 0;"));
        let result = site.json(&["run", "p", "a.c", "--sandbox", tier]);
        assert_eq!(result["tests"][1]["message"], "sanitizers found a leak of memory allocated at line 6 of a.c");
        assert_eq!((&result["score"], &result["max_score"]), (&75.into(), &100.into()));
    }
    let beyond = judged(&site, "a.c", &program("kept = malloc(9); kept[9] = 1;"));
    assert_eq!(beyond["tests"][1]["message"], "sanitizers found an access past the end of an array at line 6 of a.c");
    // What a global, a kept block or a live frame points to is no leak.
    let reachable =
        "kept = malloc(8); *(char **)kept = malloc(1); char *volatile local = malloc(1); free(malloc(1)); exit(0);";
    assert_verdicts(&judged(&site, "a.c", &program(reachable)), "AC AC");
    let cpp = |body: &str| {
        format!(
            "#include <iostream>\n#include <vector>\nstd::vector<int> all(9);\nint main() {{ std::cout << 3; {body} }}"
        )
    };
    assert_verdicts(&judged(&site, "a.cpp", &cpp("delete new int;")), "AC AC");
    assert_verdicts(&judged(&site, "a.cpp", &cpp("new int[4];")), "AC RE");
    assert_verdicts(&judged(&site, "a.cpp", &cpp("delete new int[4];")), "AC RE");
    assert_verdicts(&judged(&site, "a.py", "print(3)"), "AC AC");
}

#[test]
fn the_teachers_makefile_wins_over_the_students() {
    let site = assignment("build = 'make'", &[("", "3\n")]);
    site.write("sent/hw/src/main.c", "#include <stdio.h>\n#include \"sum.h\"\nint main() { printf(\"%d\", SUM); }");
    site.write("sent/hw/include/sum.h", "#ifndef SUM\n#define SUM 0\n#endif\n");
    let run = |tier: &str| site.json(&["run", "p", "sent", "--sandbox", tier]);
    let tier = tiers()[0];
    assert_verdicts(&run(tier), "WA");
    assert_eq!(run(tier)["notes"][0], "there is no Makefile, so it was built without one");

    // With Windows line ends, and a program that was built at home.
    site.write("sent/hw/makefile", "sum: src/main.c\r\n\t$(CC) -DSUM=3 -Iinclude -o sum $<\r\n")
        .write("sent/hw/sum", "\x7fELF old");
    for tier in tiers() {
        assert_verdicts(&run(tier), "AC");
    }
    site.write("sent/hw/makefile", "bin/sum: src/main.c\n\t$(CC) -fsanitize=address -DSUM=3 -Iinclude -o $@ $<\n");
    assert_verdicts(&run(tier), "AC");
    site.write("sent/hw/makefile", "sum:\n\tno-such-cc src/main.c\n");
    assert_eq!(run(tier)["notes"][0], "its Makefile calls a program that this machine does not have");
    site.write("p/Makefile", "sum:\n\tno-such-cc src/main.c\n");
    assert_eq!(run(tier)["verdict"], "JE");
    site.write("p/Makefile", "out: src/main.c\n\t$(CC) -DSUM=4 -Iinclude -o out $<\n");
    assert_verdicts(&run(tier), "WA");
    site.write("sent/hw/src/main.c", "int main() { oops }");
    let broken = run(tier);
    assert!(broken["verdict"] == "CE" && broken["compiler_message"].as_str().unwrap().contains("oops"), "{broken:#}");
}
