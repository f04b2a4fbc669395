//! A student can't cause a JE, and a fault of the set-up is never a student's CE or RE.

use crate::support::{JUDGE, Site, run, tiers};

#[test]
fn under_a_courses_strict_flags_a_students_fault_is_still_the_students() {
    let strict = "'-Wall', '-Wextra', '-Werror', '-pedantic', '-Wshadow', '-Wconversion', '-o', 'program', '{sources}'";
    let site = Site::new().with_sum();
    site.write(
        "judge.toml",
        format!(
            "[languages.c]\nbuild = ['gcc', '-ansi', '-Wstrict-prototypes', {strict}]\n\
             [languages.cpp]\nbuild = ['g++', '-std=c++98', '-Weffc++', {strict}]"
        ),
    );
    for name in ["a.c", "a.cpp"] {
        assert_eq!(site.submit("sum", name, "int main(void) { int unused; return 0; }\n")["verdict"], "CE");
        assert_eq!(site.submit("sum", name, "int main(void) { return 1; }\n")["verdict"], "RE");
    }
}

#[test]
fn flags_that_refuse_even_the_probe_are_a_judge_error_that_says_how_to_mend_it() {
    let site = Site::cold().with_sum();
    site.write("judge.toml", "[languages.c]\nbuild = ['gcc', '-Dputs=banned', '-o', 'program', '{sources}']")
        .write("a.c", "oops");
    site.judge(&["run", "sum", "a.c"]).exits(3).says("as `probe` under [languages.c]");
    site.edit("judge.toml", "build =", "probe = 'int main(void) { return 0; }'\nbuild =");
    assert_eq!(site.json(&["run", "sum", "a.c"])["verdict"], "CE");
}

#[test]
fn a_source_that_makes_its_compiler_speak_of_the_host_gets_a_compile_error() {
    let site = Site::new().with_sum();
    site.write(
        "a.cpp",
        r#"static_assert(false, "No space " "left on device; Killed " "signal; Permission " "denied");"#,
    );
    for tier in tiers() {
        assert_eq!(site.json(&["run", "sum", "a.cpp", "--sandbox", tier])["verdict"], "CE", "{tier}");
    }
}

#[test]
fn packages_of_an_active_virtual_environment_or_of_the_user_can_be_imported_as_soon_as_they_are_installed() {
    let site = Site::cold().with_sum();
    site.write("a.py", "from course import add\nprint(add(1, 2))");
    run(site.command("python3").args(["-m", "venv", "--without-pip", "env"]), b"").exits(0);
    let with_env = format!("{}:{}", site.path("env/bin").display(), std::env::var("PATH").unwrap());
    let cases = [
        ("PATH", with_env, site.path("env/bin/python3"), "getsitepackages()[0]"),
        ("HOME", site.path("home").display().to_string(), "python3".into(), "getusersitepackages()"),
    ];
    for (variable, value, python, folder) in cases {
        let judge =
            |tier| run(site.command(JUDGE).env(variable, &value).args(["run", "sum", "a.py", "--sandbox", tier]), b"");
        judge("auto").exits(1).says("No module named 'course'");
        let ask = format!("import site; print(site.{folder})");
        let folder = run(site.command(python).env(variable, &value).args(["-c", &ask]), b"").exits(0).stdout;
        site.write(format!("{}/course.py", folder.trim()), "def add(a, b): return a + b");
        for tier in tiers() {
            judge(tier).exits(0);
        }
    }
}
