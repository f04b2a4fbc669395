use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Error, Origin, Problem, Test};

/// `manifest.json`: what `judge generate` last wrote for a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    pub tests: BTreeMap<String, ManifestEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ManifestEntry {
    /// The generator's command and seed, or the file that the input was taken from.
    pub from: String,
    /// BLAKE3 hashes, in hexadecimal.
    pub input: String,
    pub answer: String,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: Self::FORMAT, tests: BTreeMap::new() }
    }
}

impl Manifest {
    pub const FILE: &str = "manifest.json";
    const FORMAT: u32 = 1;

    /// `None` if `testdata` has no manifest.
    pub fn read(testdata: &Path) -> Result<Option<Self>, Error> {
        let path = testdata.join(Self::FILE);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(Error::reading(&path))?,
        };
        let broken = |error| Error::invalid(&path, format_args!("{error}; `judge generate` writes it afresh"));
        let value: serde_json::Value = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(broken)?;
        match value["format"].as_u64() {
            Some(format) if format > Self::FORMAT.into() => Err(Error::LaterFormat { path: path.clone(), format }),
            _ => serde_json::from_value(value).map(Some).map_err(broken),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is strings in maps") + "\n"
    }
}

impl ManifestEntry {
    pub fn new(problem: &Problem, test: &Test, input: String, answer: String) -> Self {
        Self { from: Self::describe(problem, test), input, answer }
    }

    /// Whether problem.toml still makes the test in the way that is recorded here.
    pub fn describes(&self, problem: &Problem, test: &Test) -> bool {
        self.from == Self::describe(problem, test)
    }

    fn describe(problem: &Problem, test: &Test) -> String {
        match &test.origin {
            Some(Origin::Generator { name, args, seed }) => {
                format!("{} (seed {seed})", [std::slice::from_ref(name), args].concat().join(" "))
            }
            Some(Origin::File(path)) => path.strip_prefix(&problem.folder).unwrap_or(path).display().to_string(),
            Some(Origin::Text(_) | Origin::GeneratorFile { .. }) | None => "problem.toml".into(),
        }
    }
}
