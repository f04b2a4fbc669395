//! problem.toml, key for key.

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use toml::Spanned;

use super::shapes::{FileMap, TestEntries, Words, one_or_many};
use crate::compare_mode::Mode;
use crate::{Kind, Protocol, Score, Scoring, Verdict, units};

pub(crate) const FILE: &str = "problem.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProblemTable {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub(super) title: Option<String>,
    pub(super) source: Option<String>,
    pub(super) kind: Option<Spanned<Kind>>,
    pub(super) passes: Option<Spanned<u32>>,
    pub(super) build: Option<Spanned<BuildTool>>,
    pub(super) program: Option<Spanned<String>>,
    pub(super) setup: Option<Spanned<FileMap>>,
    pub(super) provide: Option<Spanned<FileMap>>,
    pub(super) lenient: bool,
    pub(super) shared: Vec<Spanned<String>>,
    pub(super) allow: Vec<String>,
    pub(super) limits: LimitsTable,
    pub(super) files: Option<Spanned<FilesTable>>,
    pub(super) compare: Option<Spanned<CompareTable>>,
    pub(super) flags: BTreeMap<Spanned<String>, Words>,
    pub(super) rules: Vec<Spanned<RuleTable>>,
    pub(super) checker: Option<Spanned<CheckerTable>>,
    pub(super) interactor: Option<Spanned<CheckerTable>>,
    pub(super) groups: Vec<GroupTable>,
    pub(super) solutions: BTreeMap<Spanned<String>, SolutionTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LimitsTable {
    #[serde(deserialize_with = "units::time_limit")]
    pub(super) time: Option<Duration>,
    #[serde(deserialize_with = "units::size_limit")]
    pub(super) memory: Option<ByteSize>,
    #[serde(deserialize_with = "units::size_limit")]
    pub(super) output: Option<ByteSize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FilesTable {
    pub(super) input: Option<Spanned<String>>,
    pub(super) output: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CompareTable {
    #[serde(default, deserialize_with = "one_or_many")]
    pub(super) mode: Vec<Mode>,
    pub(super) pattern: Option<Spanned<String>>,
    pub(super) absolute: Option<Spanned<f64>>,
    pub(super) relative: Option<Spanned<f64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum BuildTool {
    Make,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleTable {
    pub(super) forbid: Option<Spanned<Texts>>,
    pub(super) require: Option<Spanned<Texts>>,
    #[serde(default)]
    pub(super) message: String,
    pub(super) points: Option<Spanned<Score>>,
}

#[derive(Deserialize)]
pub(super) struct Texts(#[serde(deserialize_with = "one_or_many")] pub(super) Vec<String>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckerTable {
    pub(super) protocol: Protocol,
    #[serde(default)]
    pub(super) args: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroupTable {
    pub(super) name: Spanned<String>,
    pub(super) points: Option<Spanned<Score>>,
    #[serde(default)]
    pub(super) scoring: Scoring,
    #[serde(default)]
    pub(super) requires: Vec<Spanned<String>>,
    pub(super) public: Option<bool>,
    #[serde(default)]
    pub(super) validator_args: Vec<String>,
    #[serde(default)]
    pub(super) sanitize: bool,
    pub(super) tests: Option<Spanned<TestEntries<TestTable>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TestTable {
    pub(super) name: Spanned<String>,
    pub(super) run: Option<Spanned<String>>,
    pub(super) count: Option<Spanned<usize>>,
    pub(super) file: Option<Spanned<String>>,
    pub(super) input: Option<String>,
    pub(super) answer: Option<Spanned<String>>,
    pub(super) output: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) args: Words,
    pub(super) files: Option<Spanned<FileMap>>,
    pub(super) expect_files: Option<Spanned<FileMap>>,
    pub(super) exit_code: Option<u8>,
    #[serde(default)]
    pub(super) slow: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SolutionTable {
    #[serde(deserialize_with = "one_or_many")]
    pub(super) verdict: Vec<Verdict>,
    #[serde(deserialize_with = "one_or_many")]
    pub(super) score: Vec<Score>,
    #[serde(deserialize_with = "units::time_limit")]
    pub(super) time: Option<Duration>,
    #[serde(deserialize_with = "units::size_limit")]
    pub(super) memory: Option<ByteSize>,
    pub(super) export: Option<bool>,
}
