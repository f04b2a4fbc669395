//! What `bt validate` of BAPCtools has to be told about the answers of a problem that is not interactive.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::files::Export;
use super::rust;
use super::scores::GroupSettings;
use crate::{Error, Problem};

/// Our problems have no grammar for their answers, but we do know each answer that was generated.
const CHECK: &str = r#"
with open(sys.argv[1], "rb") as file:
    known = ANSWERS.get(zlib.crc32(file.read()))
if known is not None and zlib.crc32(sys.stdin.buffer.read()) not in known:
    print("this is not the answer that was exported with this input", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
"#;

pub(super) fn write(export: &mut Export, problem: &Problem) -> Result<(), Error> {
    // Without this it expects the checker to take an answer in the other case. The kit's readers do not.
    let checker = problem.checker.as_ref().map(|checker| rust::own_code(&checker.program)).transpose()?.flatten();
    if checker.is_some_and(|code| code.contains("judge_kit") && !code.contains(".args")) {
        let settings =
            GroupSettings { output_validator_args: vec!["case_sensitive".into()], ..GroupSettings::default() };
        export.yaml("data/valid_output/test_group.yaml", &settings)?;
    }
    validator(export, problem)
}

fn validator(export: &mut Export, problem: &Problem) -> Result<(), Error> {
    let mut answers = BTreeMap::<_, BTreeSet<_>>::new();
    for test in problem.tests() {
        answers.entry(checksum(&test.input)?).or_default().insert(checksum(&test.answer)?);
    }
    let rows: String = answers.iter().map(|(input, known)| format!("    {input}: {known:?},\n")).collect();
    let head = "#!/usr/bin/env python3\n# Rejects an answer that has changed since the export. A new input may have any answer.\n";
    export.text(
        "answer_validators/unchanged.py",
        format!("{head}import sys\nimport zlib\n\nANSWERS = {{\n{rows}}}\n{CHECK}"),
    );
    Ok(())
}

fn checksum(path: &Path) -> Result<u32, Error> {
    Ok(crc32fast::hash(&fs::read(path).map_err(Error::reading(path))?))
}
