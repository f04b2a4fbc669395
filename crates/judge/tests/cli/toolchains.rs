//! What a run sees of its toolchain, and when a change to one is noticed.

use std::fs;
use std::process::Command;

use crate::support::{Site, run, tiers};

/// Prints the file `../lib/version`, and for anything but `--version` the answer to `sum`.
const TOOL: &str = r#"
#include <stdio.h>
#include <string.h>
int main(int count, char **args) {
    char text[99] = "3";
    if (!strcmp(args[1], "--version")) fgets(text, sizeof text, fopen(VERSION, "r"));
    puts(text);
}"#;

#[test]
fn a_version_is_remembered_only_for_what_rustup_unpacked_and_only_until_that_is_updated() {
    let site = Site::cold();
    let (tool, version) = (site.path("kit/bin/tool"), site.path("kit/lib/version"));
    site.write("tool.c", format!("#define VERSION {version:?}{TOOL}")).write(&version, "one").write(&tool, "");
    run(site.command("gcc").arg("tool.c").arg("-o").arg(&tool), b"").exits(0);
    site.write(
        "judge.toml",
        format!("[languages.x]\nextensions = ['x']\nrun = [{tool:?}, '{{main}}']\nversion = [{tool:?}, '--version']"),
    );
    site.write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n");
    let runs = || site.submit("./sum", "a.x", "anything")["work"]["runs"].clone();
    assert_eq!([runs(), runs()], [1, 0]);
    site.write(&version, "two");
    assert_eq!([runs(), runs()], [1, 0]);

    // A new entry among a toolchain's libraries makes it another toolchain.
    site.write("kit/lib/rustlib/multirust-config.toml", "");
    assert_eq!([runs(), runs()], [1, 0]);
    // In place, as rustup never does: this shows that the tool is not asked.
    site.write(&version, "three");
    assert_eq!(runs(), 0);
    fs::rename(site.write("kit/lib/new", "three").path("kit/lib/new"), &version).unwrap();
    assert_eq!([runs(), runs()], [1, 0]);
}

#[test]
fn a_built_program_sees_its_compilers_folder_only_if_the_build_was_changed() {
    let site = Site::new();
    let compiler = run(Command::new("sh").args(["-c", "command -v gcc"]), b"").exits(0).stdout;
    // A launcher that is not a script, and that lies outside the system's folders.
    let launcher = format!(
        "#include <unistd.h>\nint main(int count, char **args) {{ execv(args[0] = {:?}, args); }}",
        compiler.trim()
    );
    site.write("launcher.c", launcher).write("kit/bin/gcc", "").write("kit/lib/library", "seen");
    run(site.command("gcc").args(["launcher.c", "-o", "kit/bin/gcc"]), b"").exits(0);
    let look = format!(
        "#include <stdio.h>\nint main(void) {{ puts(fopen({:?}, \"r\") ? \"seen\" : \"unseen\"); }}",
        site.path("kit/lib/library")
    );
    site.write("look.c", look);
    let changed = "[languages.c]\nbuild = ['gcc', '-o', 'program', '{sources}']";
    for (settings, expected) in
        [("", "unseen\n"), ("[languages.c]\nextra_time = '1s'", "unseen\n"), (changed, "seen\n")]
    {
        site.write("judge.toml", settings);
        for tier in tiers() {
            let mut judge = site.command(crate::support::JUDGE);
            judge.env("PATH", format!("{}:/usr/bin:/bin", site.path("kit/bin").display()));
            let result = run(judge.args(["exec", "look.c", "--json", "--sandbox", tier]), b"").json();
            assert_eq!(result["stdout"], expected, "{tier}, {settings}: {result:#}");
        }
    }
}
