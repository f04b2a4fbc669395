//! The test starts itself again, with a `TMPDIR` that it may clear.

use std::fs;
use std::process::Command;

use judge_sandbox::{Content, Input, Sandbox, Spec, Streams, Tier};

#[test]
#[ignore = "needs Landlock"]
fn a_program_is_the_one_that_was_given_after_a_change_to_it_or_a_clearing_of_the_temporary_folder() {
    let home = tempfile::tempdir().unwrap();
    if std::env::var_os("OWN_TMPDIR").is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let ran = again.arg("--ignored").env("OWN_TMPDIR", "1").env("TMPDIR", home.path()).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
        return;
    }
    let (sandbox, program) = (Sandbox::open(Some(Tier::Landlock)).unwrap(), home.path().join("program"));
    let mut spec = Spec::new(["./program"]);
    spec.inputs.push(Input { name: "program".into(), content: Content::File(program.clone()), writable: false });
    let printed = |text: &str| {
        fs::write(&program, format!("#!/bin/sh\necho {text}\n")).unwrap();
        let mut stdout = Vec::new();
        let streams = Streams { stdout: &mut stdout, stderr: &mut Vec::new() };
        sandbox.run(&spec, &Content::Bytes(Vec::new()), streams).unwrap();
        String::from_utf8(stdout).unwrap()
    };
    assert_eq!([printed("a"), printed("bb")], ["a\n", "bb\n"]);
    // The next box is made once the last is gone, and nothing tells when that is done.
    std::thread::sleep(std::time::Duration::from_millis(500));
    for entry in fs::read_dir(std::env::temp_dir()).unwrap().flatten().filter(|entry| entry.path() != home.path()) {
        let _ = fs::remove_dir_all(entry.path());
    }
    assert_eq!(printed("ccc"), "ccc\n");
}
