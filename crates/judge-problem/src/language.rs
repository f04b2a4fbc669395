//! A language as TOML describes it. `docs/languages.md` explains each key.

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;

use crate::units;

macro_rules! settings {
    ($($(#[$attribute:meta])* $key:ident: $type:ty,)*) => {
        /// One `[languages.ID]` table. A key that is absent keeps the built-in language's value.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct LanguageSettings {
            $($(#[$attribute])* pub $key: Option<$type>,)*
        }

        impl LanguageSettings {
            /// These settings, with `base` filling the gaps.
            pub fn or(self, base: Self) -> Self {
                Self { $($key: self.$key.or(base.$key),)* }
            }
        }
    };
}

settings! {
    name: String,
    extensions: Vec<String>,
    headers: Vec<String>,
    entry: String,
    include: String,
    naming: Naming,
    prefer: String,
    programs: Vec<String>,
    build: Vec<String>,
    #[serde(deserialize_with = "units::time")]
    extra_build_time: Duration,
    keep: Vec<String>,
    run: Vec<String>,
    build_env: BTreeMap<String, String>,
    env: BTreeMap<String, String>,
    #[serde(deserialize_with = "units::time")]
    extra_time: Duration,
    #[serde(deserialize_with = "units::size")]
    extra_memory: ByteSize,
    out_of_memory: Vec<String>,
    processes: bool,
    version: Vec<String>,
    locate: Vec<String>,
    packages: Vec<String>,
    expose: Vec<String>,
    install: String,
    probe: String,
    sanitize: Vec<String>,
    /// The key `precompiled`. Read it through [`LanguageSettings::precompiled`].
    #[serde(rename = "precompiled", alias = "aid")]
    aid: Precompiled,
    kit: KitBuild,
    shortcuts: bool,
}

impl LanguageSettings {
    /// What is built once to speed up this language's builds.
    pub fn precompiled(&self) -> Option<&Precompiled> {
        self.aid.as_ref()
    }
}

/// How source files must be named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Naming {
    #[default]
    Free,
    /// After their public class; and a program starts at a class, not a file.
    Java,
    /// As they like; and a program starts at a module, not a file.
    Haskell,
}

/// Files that are built once and speed up later builds, such as a precompiled header.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Precompiled {
    /// A pattern that every source must match for them to be safe to use.
    pub when: Option<String>,
    /// How many builds go without them before they are made.
    pub after: Option<u32>,
    pub files: BTreeMap<String, String>,
    pub build: Vec<String>,
    pub keep: Vec<String>,
}

/// How the kit is built, and the flags that link a program to it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KitBuild {
    pub build: Vec<String>,
    pub keep: Vec<String>,
    pub flags: Vec<String>,
}
