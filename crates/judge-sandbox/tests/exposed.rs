use std::fs;

use judge_sandbox::{Content, Sandbox, Spec, Streams};

#[test]
fn a_toolchain_that_was_replaced_is_seen_by_the_next_run() {
    // Not in /tmp, where each box has to mount it anew.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (kit, file) = (home.path().join("kit"), home.path().join("kit/version"));
    let sandbox = Sandbox::open(None).unwrap();
    let mut spec = Spec::new(["cat", file.to_str().unwrap()]);
    spec.expose.push(kit.clone());
    for version in ["one", "two"] {
        fs::create_dir(&kit).unwrap();
        fs::write(&file, version).unwrap();
        sandbox.expect(&spec);
        let mut stdout = Vec::new();
        let streams = Streams { stdout: &mut stdout, stderr: &mut Vec::new() };
        sandbox.run(&spec, &Content::Bytes(Vec::new()), streams).unwrap();
        assert_eq!(stdout, version.as_bytes());
        fs::rename(&kit, home.path().join(version)).unwrap();
    }
}
