use bytesize::ByteSize;
use judge_sandbox::{Content, Ending, Input, Sandbox, Spec, Streams};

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

#[test]
fn a_large_request_does_not_raise_the_memory_of_later_runs() {
    let sandbox = Sandbox::open(None).unwrap();
    let memory = |spec: &Spec| {
        let streams = Streams { stdout: &mut Vec::new(), stderr: &mut Vec::new() };
        sandbox.run(spec, &Content::Bytes(Vec::new()), streams).unwrap().report.memory
    };
    let mut large = Spec::new(["true"]);
    large.inputs.push(Input { name: "large".into(), content: Content::Bytes(vec![1; 10_000_000]), writable: false });
    memory(&large);
    for _ in 0..20 {
        assert!(memory(&Spec::new(["true"])) < ByteSize::mib(4));
    }
}
