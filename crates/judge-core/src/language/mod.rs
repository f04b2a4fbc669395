//! The language table: the built-in one, with judge.toml's changes.

mod template;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytesize::ByteSize;
use judge_problem::{LanguageSettings, Workspace, closest};
use regex::Regex;

pub(crate) use template::Values;

use crate::JudgeError;
use crate::build::code_only;

#[derive(Debug)]
#[non_exhaustive]
pub struct Language {
    /// Its key in judge.toml, such as `cpp`.
    pub id: String,
    /// Such as `C++`.
    pub name: String,
    /// In lower case, without the dot. The first is the usual one.
    pub extensions: Vec<String>,
    /// Added to the time limit, for the runtime's start.
    pub extra_time: Duration,
    /// Added to the memory limit, for the runtime itself.
    pub extra_memory: ByteSize,
    pub(crate) settings: LanguageSettings,
    pub(crate) entry: Pattern,
    pub(crate) include: Pattern,
    pub(crate) aid_when: Pattern,
    /// Whether what it builds is known to run without the toolchain.
    pub(crate) standalone: bool,
}

impl Language {
    pub fn is_source(&self, file: &str) -> bool {
        self.extensions.contains(&extension(file))
    }

    /// Whether the file is one that sources include, and that is not compiled by itself.
    pub fn is_header(&self, file: &str) -> bool {
        self.settings.headers.iter().flatten().any(|header| header.eq_ignore_ascii_case(&extension(file)))
    }

    /// Whether a program could start in this source. In a scripting language any could.
    pub fn has_entry_point(&self, text: &str) -> bool {
        self.entry.get().is_none_or(|entry| entry.is_match(&code_only(text)))
    }

    /// The names of the files or modules that a source pulls in.
    pub fn includes<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let found = self.include.get().into_iter().flat_map(|include| include.captures_iter(text));
        let lists = found.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.as_str()));
        lists.flat_map(|list| list.split(',')).filter_map(|name| name.trim().split(" as ").next()).collect()
    }

    /// Whether a crash can be run again under sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        self.settings.sanitize.as_ref().is_some_and(|command| !command.is_empty())
    }

    pub(crate) fn build_command(&self) -> &[String] {
        self.settings.build.as_deref().unwrap_or_default()
    }

    pub(crate) fn run_command(&self) -> &[String] {
        self.settings.run.as_deref().unwrap_or_default()
    }

    /// The host's programs that its commands start with.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &String> {
        let firsts = [self.build_command(), self.run_command()].into_iter().filter_map(<[String]>::first);
        firsts.filter(|word| is_on_host(word))
    }

    pub(crate) fn new(id: &str, settings: LanguageSettings) -> Self {
        let extensions = settings.extensions.iter().flatten().map(|end| end.trim_start_matches('.').to_lowercase());
        Self {
            id: id.into(),
            name: settings.name.clone().unwrap_or_else(|| id.into()),
            extensions: extensions.collect(),
            extra_time: settings.extra_time.unwrap_or_default(),
            extra_memory: settings.extra_memory.unwrap_or_default(),
            entry: Pattern::new(settings.entry.clone()),
            include: Pattern::new(settings.include.clone()),
            aid_when: Pattern::new(settings.aid.as_ref().and_then(|aid| aid.when.clone())),
            standalone: false,
            settings,
        }
    }

    fn built_in(id: &str, settings: LanguageSettings) -> Self {
        let language = Self::new(id, settings);
        Self { standalone: language.run_command() == ["./program"], ..language }
    }

    /// What is wrong with a language that judge.toml has touched.
    fn fault(&self) -> Option<String> {
        let settings = &self.settings;
        if self.extensions.is_empty() || self.run_command().is_empty() {
            return Some("a new language needs `extensions` and `run`".into());
        }
        let mut patterns = [&self.entry, &self.include, &self.aid_when].into_iter().flat_map(|pattern| &pattern.source);
        let words = [&settings.build, &settings.run, &settings.sanitize].into_iter().flatten().flatten();
        let mut words = words.chain(settings.env.iter().flat_map(BTreeMap::values));
        let bad_pattern = patterns.find_map(|source| Regex::new(source).err());
        bad_pattern.map(|error| error.to_string()).or_else(|| words.find_map(|word| template::fault(word)))
    }
}

/// A regular expression that is compiled on first use, since most commands need none.
#[derive(Debug)]
pub(crate) struct Pattern {
    source: Option<String>,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    fn new(source: Option<String>) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| Regex::new(self.source.as_ref()?).ok()).as_ref()
    }
}

#[derive(Debug)]
pub struct Languages {
    all: Vec<Arc<Language>>,
    /// Those that judge.toml gave extensions to, which win over the built-in ones.
    preferred: Vec<Arc<Language>>,
}

impl Languages {
    pub fn new(workspace: &Workspace) -> Result<Self, JudgeError> {
        let mut table: BTreeMap<String, LanguageSettings> =
            toml::from_str(include_str!("builtin.toml")).expect("a test loads the built-in table");
        let mut languages = Self { all: Vec::new(), preferred: Vec::new() };
        for (id, changes) in &workspace.languages {
            let meant = closest(id, table.keys().map(String::as_str)).filter(|meant| meant != id);
            let meant = meant.map(|meant| format!("; or did you mean [languages.{meant}]?")).unwrap_or_default();
            let is_built_in = table.contains_key(id)
                && [&changes.build, &changes.run, &changes.expose].iter().all(|change| change.is_none())
                && [&changes.build_env, &changes.env].iter().all(|change| change.is_none());
            let make = if is_built_in { Language::built_in } else { Language::new };
            let mut base = table.remove(id).unwrap_or_default();
            if changes.build.is_some() {
                // It was made for the built-in flags.
                base.aid = None;
            }
            let language = Arc::new(make(id, changes.clone().or(base)));
            if let Some(fault) = language.fault() {
                let path = workspace.settings_file().unwrap_or_default();
                let message = format!("{}: in [languages.{id}]: {fault}{meant}", path.display());
                return Err(judge_problem::Error::Invalid { path, line: None, message }.into());
            }
            if changes.extensions.is_some() {
                languages.preferred.push(language.clone());
            }
            languages.all.push(language);
        }
        languages.all.extend(table.into_iter().map(|(id, settings)| Arc::new(Language::built_in(&id, settings))));
        languages.all.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(languages)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.all.iter()
    }

    /// By extension, in any letter case.
    pub fn for_file(&self, name: &str) -> Option<&Arc<Language>> {
        self.preferred.iter().chain(&self.all).find(|language| language.is_source(name))
    }

    /// By id or name, in any letter case.
    pub fn named(&self, name: &str) -> Result<&Arc<Language>, JudgeError> {
        self.iter()
            .find(|language| language.id.eq_ignore_ascii_case(name) || language.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let ids: Vec<&str> = self.iter().map(|language| language.id.as_str()).collect();
                JudgeError::UnknownLanguage(format!("there is no language `{name}`; there are: {}", ids.join(", ")))
            })
    }
}

/// Whether a command's first word is a program of the host, and not a file in the box.
pub(crate) fn is_on_host(word: &str) -> bool {
    !word.starts_with(['.', '{'])
}

/// In lower case; empty if there is none.
pub fn extension(file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or_else(String::new, |(_, end)| end.to_lowercase())
}
