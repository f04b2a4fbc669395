//! A harness in Python, compiled once and not at the start of every test.

use judge_exec::{File, Purpose};

use crate::build::Built;
use crate::{Context, JudgeError, cache};

/// The file's date is left out of it, since each box has a new copy.
const COMPILER: &str = "import py_compile, sys
py_compile.compile(sys.argv[1], invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)";

/// What `program`'s interpreter would put in `__pycache__` for the module. Without it, a test is only slower.
pub(super) async fn bytecode(cx: &Context, program: &Built, module: &File) -> Result<Vec<File>, JudgeError> {
    let mut compiler = program.clone();
    compiler.main = "./judge_compile.py".into();
    compiler.args = vec![module.name.clone()];
    compiler.files = vec![File::new(&compiler.main[2..], cx.store().put(COMPILER.as_bytes())?), module.clone()];
    let mut process = compiler.untimed(cx, &[]).main;
    process.collect = vec!["__pycache__".into()];
    let action = cache::action(&cx.for_shared_work(), Purpose::Build, process);
    Ok(cache::run_to_success(cx, &action).await?.map(|outcome| outcome.main.files).unwrap_or_default())
}
