use bytesize::ByteSize;
use judge_sandbox::{Content, Ending, Sandbox, Spec, Streams};

#[test]
fn the_callers_memory_is_not_the_programs() {
    let held = std::hint::black_box(vec![1u8; 400_000_000]);
    let streams = Streams { stdout: &mut Vec::new(), stderr: &mut Vec::new() };
    let report =
        Sandbox::open(None).unwrap().run(&Spec::new(["true"]), &Content::Bytes(Vec::new()), streams).unwrap().report;
    assert_eq!(report.ending, Ending::Exited(0));
    assert!(report.memory < ByteSize::mib(4), "{report:?}");
    drop(held);
}
