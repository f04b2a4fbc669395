//! The language table: the built-in one, with judge.toml's changes.

mod standard_header;
mod template;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_problem::{LanguageSettings, Workspace, closest};
use judge_source::{Grammar, ImportKind, Pattern, Start, Syntax};
use regex::Regex;

pub(crate) use standard_header::{StandardHeader, includes_streams};
pub(crate) use template::Values;

use crate::{JudgeError, SourceFile};

/// The built-in languages that older settings files add for themselves. Such a definition takes nothing from ours.
const REPLACEABLE: [&str; 6] = ["dotnet", "haskell", "kotlin", "ocaml", "ruby", "typescript"];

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
    pub(crate) syntax: Syntax,
    /// What every source must match for the precompiled files to be safe to use.
    pub(crate) precompiled_when: Pattern,
    /// Whether what it builds is known to run without the toolchain.
    pub(crate) standalone: bool,
    /// Whether it builds with sanitizers, or the like.
    pub(crate) is_instrumented: bool,
    /// A source that is built together with every program, the probe too.
    pub(crate) extra_source: Option<SourceFile>,
    /// The language that this one was made from, if its own commands work only with a test harness.
    pub(crate) plain: Option<Arc<Language>>,
}

impl Language {
    pub fn is_source(&self, file: &str) -> bool {
        self.syntax.is_source(file)
    }

    /// Whether the file is one that sources include, and that is not compiled by itself.
    pub fn is_header(&self, file: &str) -> bool {
        self.syntax.is_header(file)
    }

    /// Whether a program could start in this source. In a scripting language any could.
    pub fn has_entry_point(&self, text: &str) -> bool {
        self.syntax.is_script() || self.syntax.outline(text).start != Start::No
    }

    /// The names of the files or modules that a source pulls in.
    pub fn includes<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let grammar = self.syntax.grammar();
        if self.settings.include.is_none() && matches!(grammar, None | Some(Grammar::Go)) {
            return Vec::new();
        }
        let mut imports = self.syntax.outline(text).imports;
        imports.retain(|import| matches!(import.kind, ImportKind::Path | ImportKind::Module));
        let prefix = if grammar == Some(Grammar::JavaScript) { "./" } else { "" };
        imports
            .into_iter()
            .map(|import| &text[import.range])
            .map(|name| name.strip_prefix(prefix).unwrap_or(name))
            .collect()
    }

    /// Whether a crash can be run again under sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        self.settings.sanitize.as_ref().is_some_and(|command| !command.is_empty())
    }

    /// Internal. Whether the sources of `other` can be judged in this language too, as Python's can in PyPy.
    #[doc(hidden)]
    pub fn takes_files_of(&self, other: &Self) -> bool {
        let names = || other.extensions.iter().map(|end| format!("main.{end}"));
        names().any(|name| self.is_source(&name)) || names().take(1).any(|name| self.is_header(&name))
    }

    /// Internal. The ids by which a problem may mean it. A problem that names C# does not say which toolchain.
    #[doc(hidden)]
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.id.as_str()).chain((self.id == "dotnet" && self.is_source("main.cs")).then_some("csharp"))
    }

    pub(crate) fn is_c_family(&self) -> bool {
        matches!(self.syntax.grammar(), Some(Grammar::C | Grammar::Cpp))
    }

    /// Whether its build command is known well enough to take the quicker ways to the same program.
    pub(crate) fn takes_shortcuts(&self) -> bool {
        self.settings.shortcuts == Some(true)
    }

    pub(crate) fn build_command(&self) -> &[String] {
        self.settings.build.as_deref().unwrap_or_default()
    }

    /// Whether its commands are told of every source, and not only of the main one.
    pub(crate) fn compiles_each_source(&self) -> bool {
        [&self.settings.build, &self.settings.sanitize].into_iter().flatten().flatten().any(|word| word == "{sources}")
    }

    pub(crate) fn run_command(&self) -> &[String] {
        self.settings.run.as_deref().unwrap_or_default()
    }

    /// The host's programs that its commands start with, or call.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &String> {
        let firsts = [self.build_command(), self.run_command()].into_iter().filter_map(<[String]>::first);
        self.settings.programs.iter().flatten().chain(firsts).filter(|word| is_on_host(word))
    }

    pub(crate) fn new(id: &str, settings: LanguageSettings) -> Self {
        let extensions = settings.extensions.iter().flatten().map(|end| end.trim_start_matches('.').to_lowercase());
        let extensions: Vec<String> = extensions.collect();
        let syntax = Syntax::new(id, &extensions, settings.headers.as_deref().unwrap_or_default());
        Self {
            id: id.into(),
            name: settings.name.clone().unwrap_or_else(|| id.into()),
            extensions,
            extra_time: settings.extra_time.unwrap_or_default(),
            extra_memory: settings.extra_memory.unwrap_or_default(),
            syntax: syntax.with_patterns(settings.entry.as_deref(), settings.include.as_deref()),
            precompiled_when: Pattern::new(settings.precompiled().and_then(|precompiled| precompiled.when.as_deref())),
            standalone: false,
            is_instrumented: false,
            extra_source: None,
            plain: None,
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
        let precompiled_when = settings.precompiled().and_then(|precompiled| precompiled.when.as_ref());
        let mut patterns = settings.entry.iter().chain(&settings.include).chain(precompiled_when);
        let words = [&settings.build, &settings.run, &settings.sanitize].into_iter().flatten().flatten();
        let mut words = words.chain(settings.env.iter().flat_map(BTreeMap::values));
        let bad_pattern = patterns.find_map(|source| Regex::new(source).err());
        bad_pattern.map(|error| error.to_string()).or_else(|| words.find_map(|word| template::fault(word)))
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
        table.retain(|id, built_in| {
            !REPLACEABLE.contains(&id.as_str()) || !workspace.languages.iter().any(|own| replaces(own, (id, built_in)))
        });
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
            // Whoever changes a language means it to be used, unless they say what to prefer.
            base.prefer = Some(id.clone());
            let shortcuts = base
                .shortcuts
                .filter(|_| changes.build.is_none() && changes.keep.is_none() && changes.shortcuts != Some(false));
            let mut settings = changes.clone().or(base);
            settings.shortcuts = shortcuts;
            let language = Arc::new(make(id, settings));
            if let Some(fault) = language.fault() {
                return Err(invalid(workspace, id, format_args!("{fault}{meant}")));
            }
            if changes.extensions.is_some() {
                languages.preferred.push(language.clone());
            }
            languages.all.push(language);
        }
        languages.all.extend(table.into_iter().map(|(id, settings)| Arc::new(Language::built_in(&id, settings))));
        languages.all.sort_by(|a, b| a.id.cmp(&b.id));
        for (id, prefer) in workspace.languages.iter().filter_map(|(id, own)| Some((id, own.prefer.as_ref()?))) {
            let preferred =
                languages.named(prefer).map_err(|error| invalid(workspace, id, format_args!("`prefer`: {error}")))?;
            if !preferred.takes_files_of(languages.named(id)?) {
                return Err(invalid(
                    workspace,
                    id,
                    format_args!("`prefer`: {} does not take its files", preferred.name),
                ));
            }
        }
        Ok(languages)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.all.iter()
    }

    /// By extension, in any letter case.
    pub fn for_file(&self, name: &str) -> Option<&Arc<Language>> {
        self.preferred.iter().chain(&self.all).find(|language| language.is_source(name))
    }

    /// Internal. How each language's files are read, in the order in which they claim an extension.
    #[doc(hidden)]
    pub fn syntaxes(&self) -> Vec<&Syntax> {
        self.preferred.iter().chain(&self.all).map(|language| &language.syntax).collect()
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

/// Whether a table of judge.toml defines a whole language, with the built-in one's id, name or usual extension.
fn replaces((own_id, own): (&String, &LanguageSettings), (id, built_in): (&String, &LanguageSettings)) -> bool {
    let (Some(extensions), Some(_)) = (&own.extensions, &own.run) else { return false };
    let usual = built_in.extensions.iter().flatten().next();
    let names = || std::iter::once(id).chain(&built_in.name);
    std::iter::once(own_id).chain(&own.name).any(|own| names().any(|name| name.eq_ignore_ascii_case(own)))
        || extensions
            .iter()
            .any(|end| usual.is_some_and(|usual| usual.eq_ignore_ascii_case(end.trim_start_matches('.'))))
}

fn invalid(workspace: &Workspace, id: &str, why: impl std::fmt::Display) -> JudgeError {
    let path = workspace.settings_file().unwrap_or_default();
    let message = format!("{}: in [languages.{id}]: {why}", path.display());
    judge_problem::Error::Invalid { path, line: None, message }.into()
}

/// Whether a command's first word is a program of the host, and not a file in the box.
pub(crate) fn is_on_host(word: &str) -> bool {
    !word.starts_with(['.', '{'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(settings: &str) -> Languages {
        let mut workspace = Workspace::default();
        workspace.languages = toml::from_str(settings).unwrap();
        Languages::new(&workspace).unwrap()
    }

    #[test]
    fn every_built_in_language_can_be_changed() {
        for language in with("").iter() {
            assert_eq!(language.fault(), None, "{}", language.id);
        }
        let changed = with("[haskell]\nextra_time = '1s'");
        assert_eq!(changed.named("haskell").unwrap().build_command()[0], "ghc");
    }

    #[test]
    fn shortcuts_are_only_for_the_built_in_build() {
        let takes_them = |change: &str| with(&format!("[java]\n{change}")).named("java").unwrap().takes_shortcuts();
        assert!(takes_them("extra_time = '1s'"));
        assert!(
            !["shortcuts = false", "keep = ['.']", "shortcuts = true\nbuild = ['ecj']"].into_iter().any(takes_them)
        );
    }

    #[test]
    fn a_users_own_definition_takes_nothing_from_a_newer_built_in_one() {
        let own = with("[kotlin]\nextensions = ['kts']\nrun = ['kotlin', '{main}']");
        let kotlin = own.named("kotlin").unwrap();
        assert!(kotlin.build_command().is_empty() && kotlin.extra_time.is_zero() && kotlin.syntax.is_script());
        assert!(own.for_file("a.kt").is_none());

        let own = with("[hugs]\nname = 'Haskell'\nextensions = ['lhs']\nrun = ['runhugs', '{main}']");
        assert_eq!(own.named("haskell").unwrap().id, "hugs");
        let own = with("[csharp]\nbuild = ['csc', '{sources}']");
        assert_eq!(own.for_file("a.cs").unwrap().settings.prefer.as_deref(), Some("csharp"));
    }
}
