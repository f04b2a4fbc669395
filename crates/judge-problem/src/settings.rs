//! judge.toml, key for key.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use toml::Spanned;

use crate::{Error, LanguageSettings, Limits, TomlFile, units};

pub(crate) const FILE: &str = "judge.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(rename = "format")]
    _format: Option<u32>,
    limits: LimitSettings,
    pub(crate) languages: BTreeMap<String, LanguageSettings>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LimitSettings {
    #[serde(deserialize_with = "units::time_limit")]
    time: Option<Duration>,
    #[serde(deserialize_with = "units::size_limit")]
    memory: Option<ByteSize>,
    #[serde(deserialize_with = "units::size_limit")]
    output: Option<ByteSize>,
    #[serde(deserialize_with = "units::time_limit")]
    build_time: Option<Duration>,
    time_scale: Option<Spanned<f64>>,
}

impl Settings {
    /// Reads the judge.toml that is in `root`.
    pub(crate) fn read(root: &Path) -> Result<Self, Error> {
        let file = TomlFile::read(&root.join(FILE))?;
        let settings: Self = file.parse()?;
        match &settings.limits.time_scale {
            Some(scale) if !(0.1..=100.0).contains(scale.get_ref()) => {
                Err(file.error(scale.span(), "`time_scale` is out of range", "it is between 0.1 and 100"))
            }
            _ => Ok(settings),
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.limits.time.unwrap_or(usual.time),
            memory: self.limits.memory.unwrap_or(usual.memory),
            output: self.limits.output.unwrap_or(usual.output),
            ..usual
        }
    }

    pub(crate) fn time_scale(&self) -> f64 {
        self.limits.time_scale.as_ref().map_or(1.0, |scale| *scale.get_ref())
    }

    pub(crate) fn build_time(&self) -> Duration {
        self.limits.build_time.unwrap_or(Duration::from_secs(20))
    }
}
