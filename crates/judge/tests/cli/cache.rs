//! No change means no work, and a warm result equals a cold one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{JUDGE, Site, files_under, run, start, verdicts};

const PRINT_SUM: &str =
    "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";

/// Builds and runs. The first build in C or C++ counts as two, since the C library is joined for it.
fn work(result: &Value) -> Value {
    json!([result["work"]["builds"], result["work"]["runs"]])
}

#[test]
fn the_same_command_again_redoes_nothing() {
    let site = Site::cold();
    let tests: Vec<String> = (1..9).map(|n| format!("{{ name = 't{n}', input = '{n} 1' }}")).collect();
    site.write("p/problem.toml", format!("[[groups]]\nname = 'g'\npoints = 1\ntests = [{}]", tests.join(", ")));
    site.write("p/solutions/reference.c", PRINT_SUM)
        .write("slow.c", PRINT_SUM.replace("printf", "while (*(volatile int *)&a == 3); printf"));
    for command in [&["generate", "p"][..], &["verify", "p"], &["run", "p", "slow.c", "-j", "4"]] {
        // A timeout is not kept while other tests leave it no core to itself.
        let uncrowded = |result: &Value| !result.to_string().contains("crowded");
        let mut cold = (0..100).map(|_| site.json(command)).find(uncrowded).unwrap();
        let mut warm = site.json(command);
        assert_ne!(cold["work"].take()["runs"], 0);
        assert_eq!(work(&warm), json!([0, 0]), "{command:?}");
        warm["work"].take();
        for result in [&mut cold, &mut warm] {
            result.pointer_mut("/problems/0/work").map(Value::take);
        }
        if command[0] != "generate" {
            assert_eq!(cold, warm);
        }
    }
}

#[test]
fn rerun_keeps_builds_and_no_cache_keeps_nothing() {
    let site = Site::cold().with_sum();
    site.write("a.c", PRINT_SUM);
    assert_eq!(work(&site.json(&["run", "sum", "a.c", "--no-cache"])), json!([2, 1]));
    assert!(!site.path(".cache").exists());
    assert_eq!(work(&site.json(&["run", "sum", "a.c"])), json!([2, 1]));
    assert_eq!(work(&site.json(&["run", "sum", "a.c", "--rerun"])), json!([0, 1]));
    assert_eq!(work(&site.json(&["run", "sum", "a.c", "--no-cache"])), json!([2, 1]));
}

#[test]
fn equal_programs_and_equal_tests_are_run_once() {
    let site = Site::cold().with_sum();
    site.write("sum/2.in", "1 2\n").write("sum/2.ans", "3\n");
    assert_eq!(work(&site.submit("sum", "ana.c", PRINT_SUM)), json!([2, 1]));
    assert_eq!(work(&site.submit("sum", "boris.c", PRINT_SUM.replace('\n', "\r\n"))), json!([0, 0]));
}

#[test]
fn a_change_to_a_header_flag_compiler_limit_or_test_is_seen() {
    let site = Site::cold().with_sum();
    site.write("p/main.c", "#include <stdio.h>\n#include \"n.h\"\nchar big[9 << 20];\nint main(void) { for (int i = 0; i < sizeof big; i += 999) ((volatile char *)big)[i] = 1; printf(\"%d\", N + FLAG + TOOL); }");
    let set = |header: i32, flag: i32, tool: i32| {
        site.write("p/n.h", format!("#define N {header}"));
        site.write(
            "judge.toml",
            format!("[languages.c]\nbuild = ['my-cc', '-DFLAG={flag}', '-o', 'program', '{{sources}}']"),
        );
        site.write("tools/my-cc", format!("#!/bin/sh\nexec gcc -DTOOL={tool} \"$@\"\n"));
        fs::set_permissions(site.path("tools/my-cc"), Permissions::from_mode(0o755)).unwrap();
    };
    let verdict = |flags: &[&str]| {
        let result = run(
            site.command(JUDGE).args(["run", "sum", "p", "--json"]).args(flags).env("PATH", site.path("tools")),
            b"",
        )
        .json();
        result["verdict"].clone()
    };
    for (header, flag, tool, expected) in
        [(1, 1, 1, "AC"), (2, 1, 1, "WA"), (1, 2, 1, "WA"), (1, 1, 2, "WA"), (1, 1, 1, "AC")]
    {
        set(header, flag, tool);
        assert_eq!(verdict(&[]), expected);
    }
    assert_eq!(verdict(&["--memory", "8MiB"]), "MLE");
    site.write("sum/1.ans", "4\n");
    assert_eq!(verdict(&[]), "WA");
}

#[test]
fn a_damaged_cache_gives_the_right_result() {
    let site = Site::cold().with_sum();
    site.write("sum/2.in", format!("1 2{}\n", " ".repeat(5000))).write("sum/2.ans", "3\n");
    site.submit("sum", "a.c", PRINT_SUM);
    let harms: [fn(&mut Vec<u8>); 3] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().step_by(7).for_each(|byte| *byte ^= 1),
    ];
    for (harm, part) in harms.into_iter().flat_map(|harm| [(harm, "blobs"), (harm, "records")]) {
        let folder = site.path(".cache/judge/v1").join(part);
        for (name, mut bytes) in files_under(&folder) {
            harm(&mut bytes);
            let path = folder.join(name);
            fs::remove_file(&path).and_then(|()| fs::write(&path, bytes)).unwrap();
            fs::set_permissions(path, Permissions::from_mode(if part == "blobs" { 0o555 } else { 0o644 })).unwrap();
        }
        let result = site.json(&["run", "sum", "a.c"]);
        assert_eq!((verdicts(&result), &result["work"]["builds"]), (vec!["AC", "AC"], &2.into()), "{part}");
    }
}

#[test]
fn a_cache_deleted_in_mid_run_gives_the_right_result_or_a_judge_error() {
    let site = Site::cold();
    for number in 0..60 {
        site.write(format!("t/{number}.in"), format!("{number} 1\n"))
            .write(format!("t/{number}.ans"), format!("{}\n", number + 1));
    }
    site.write("a.c", PRINT_SUM);
    let mut judge = start(site.command(JUDGE).args(["run", "t", "a.c", "--json"]), b"");
    while judge.child.try_wait().unwrap().is_none() {
        let _ = fs::remove_dir_all(site.path(".cache"));
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
    let output = judge.finish();
    let result = output.json();
    let unknown = output.code == 3 && result["score"].is_null();
    assert!(unknown || (output.code == 0 && result["score"] == 100), "{output:#?}");
    assert_eq!(site.json(&["run", "t", "a.c"])["score"], 100);
}

#[test]
fn judges_that_share_a_cache_agree() {
    let site = Site::cold();
    for number in 0..20 {
        site.write(format!("t/{number}.in"), format!("{number} 1{}\n", " ".repeat(2000)))
            .write(format!("t/{number}.ans"), format!("{}\n", number + 1));
    }
    site.write("a.c", PRINT_SUM);
    let judges: Vec<_> = (0..4)
        .map(|_| start(site.command(JUDGE).args(["run", "t", "a.c", "--json"]).env("JUDGE_CACHE_SIZE", "100KiB"), b""))
        .collect();
    for judge in judges {
        assert_eq!(judge.finish().exits(0).json()["score"], 100);
    }
}

#[test]
fn the_cache_is_trimmed_to_its_size() {
    let site = Site::cold().with_sum();
    for number in 0..3 {
        site.write("a.c", format!("{PRINT_SUM} char unused[500000] = {{{number} + 1}};"));
        run(site.command(JUDGE).args(["run", "sum", "a.c"]).env("JUDGE_CACHE_SIZE", "2MiB"), b"").exits(0);
        let size: usize = files_under(&site.path(".cache")).iter().map(|(_, bytes)| bytes.len()).sum();
        assert!((1..=2 << 20).contains(&size), "{size}");
    }
}

#[test]
#[ignore = "needs unshare and user namespaces"]
fn a_change_to_a_system_header_is_seen() {
    // The folder is replaced only in a mount namespace of the test's own.
    let script = r#"mount --bind include /usr/local/include && exec "$0" run sum a.c"#;
    let site = Site::cold().with_sum();
    site.write("a.c", "#include <stdio.h>\n#include <course/k.h>\nint main(void) { printf(\"%d\", K); }");
    for (value, code) in [(2, 1), (3, 0)] {
        site.write("include/course/k.h", format!("#define K {value}"));
        run(site.command("unshare").args(["--map-root-user", "--mount", "sh", "-c", script, JUDGE]), b"").exits(code);
    }
}

#[test]
fn a_precompiled_header_changes_nothing() {
    let site = Site::cold().with_sum();
    if std::env::var_os("JUDGE_TEST_FULL").is_none() {
        // The real header takes seconds for each build. One with only what these programs use goes the same way.
        let folder = site.path("include");
        site.write("include/bits/stdc++.h", "#include <cassert>\n#include <cstdio>\n#include <vector>\n");
        let table =
            format!("[languages.cpp]\nexpose = [{folder:?}]\nbuild_env = {{ CPLUS_INCLUDE_PATH = {folder:?} }}");
        site.write("judge.toml", table);
    }
    let program = |before: &str, body: &str| {
        format!("{before}#include <bits/stdc++.h>\nint main() {{ {body} std::puts(\"3\"); }}\n")
    };
    let builds =
        |number: u32| work(&site.submit("sum", "a.cpp", program("// mine\n", &format!("int n{number};"))))[0].clone();
    // The sixth build makes the header too, and the seventh finds it made.
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(builds), [2, 1, 1, 1, 1, 2, 1]);

    for (before, body, expected) in [
        ("#define NDEBUG\n", "assert(false);", "AC"),
        ("#define _GLIBCXX_DEBUG\n", "std::vector<int> v(1); v.reserve(9); v[5] = 1;", "RE"),
        ("", "assert(false);", "RE"),
        ("#include <bits/stdc++.h>\n", "", "AC"),
    ] {
        assert_eq!(site.submit("sum", "a.cpp", program(before, body))["verdict"], expected, "{before}");
    }
    assert_eq!(site.submit("sum", "a.cpp", "#include <cstdio>\nint main() { std::vector<int> v; }")["verdict"], "CE");
}

#[test]
fn a_class_gets_its_aid_before_the_first_build() {
    for (students, precompiled) in [(5, 0..=3), (6, 5..=6)] {
        let site = Site::cold().with_sum();
        site.write(
            "judge.toml",
            "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']\n\
             build = ['sh', '-c', '[ -s .pch ] && echo precompiled || echo plain']\n\
             [languages.shell.precompiled]\nfiles = {}\nbuild = ['sh', '-c', 'echo 1 >.pch']\nkeep = ['.pch']\n",
        );
        for student in 0..students {
            site.write(format!("class/s{student}.sh"), format!("echo 3 # {student}"));
        }
        let graded = site.judge(&["grade", "class", "--problem", "sum", "-j", "1", "--json"]).exits(0).json();
        let said = graded["students"].as_array().unwrap().iter().map(|row| &row["results"][0]["compiler_message"]);
        let count = said.filter(|said| *said == "precompiled").count();
        // Builds that find a core free while the header is being made go without it.
        assert!(precompiled.contains(&count), "{count} of {students}");
    }
}

#[test]
fn a_toolchain_that_breaks_or_gains_a_library_is_seen() {
    let site = Site::cold().with_sum();
    let (folder, needed) = (site.path("lib"), site.path("lib/needed.h"));
    let build = format!("['gcc', '-I', {folder:?}, '-include', {needed:?}, '-o', 'program', '{{sources}}']");
    site.write("judge.toml", format!("[languages.c]\nbuild = {build}\nexpose = [{folder:?}]")).write(&needed, "");
    let with_library = format!("#include <extra.h>\n{PRINT_SUM}");
    assert_eq!(site.submit("sum", "a.c", &with_library)["verdict"], "CE");
    assert_eq!(site.write("lib/extra.h", "").submit("sum", "a.c", &with_library)["verdict"], "AC");

    site.write("lib/extra.h", "#define printf(...) puts(\"4\")");
    assert_eq!(site.submit("sum", "a.c", format!("#include <stdio.h>\n{with_library}"))["verdict"], "WA");
    site.write("lib/extra.h", "#define printf(...) puts(\"3\")");
    assert_eq!(site.submit("sum", "a.c", format!("#include <stdio.h>\n{with_library}"))["verdict"], "AC");

    fs::remove_file(&needed).unwrap();
    assert_eq!(site.submit("sum", "b.c", PRINT_SUM)["verdict"], "JE");
    assert_eq!(site.write(&needed, "").submit("sum", "b.c", PRINT_SUM)["verdict"], "AC");
}
