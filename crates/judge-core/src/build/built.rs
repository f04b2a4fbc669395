//! A program that is ready to run, and the actions that run it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_exec::{Action, Blob, Digest, File, Policy, Process, Purpose, Store, Toolchain};
use judge_problem::Limits;

use super::source::Source;
use crate::language::Values;
use crate::process::{TOOL_MEMORY, as_tool};
use crate::text::decode;
use crate::{Context, JudgeError, Language, cache};

#[derive(Clone)]
pub struct Built {
    pub language: Arc<Language>,
    pub(crate) toolchain: Arc<Toolchain>,
    /// Whether its runs are shown nothing of the toolchain.
    pub(super) standalone: bool,
    pub(crate) files: Vec<File>,
    /// The files that it was built from.
    pub(super) submitted: Vec<File>,
    /// The file, or in Java the class, that it starts at.
    pub(crate) main: String,
    pub(crate) sources: Vec<Source>,
    /// They come before a test's own.
    pub(crate) args: Vec<String>,
    /// Where each test has a program of its own: by the test's input, that or what the compiler said instead.
    pub(crate) by_test: HashMap<String, Result<Built, String>>,
}

impl Built {
    pub(super) fn new(language: Arc<Language>, toolchain: Arc<Toolchain>, files: Vec<File>) -> Self {
        Self {
            language,
            toolchain,
            standalone: false,
            files,
            submitted: Vec::new(),
            main: String::new(),
            sources: Vec::new(),
            args: Vec::new(),
            by_test: HashMap::new(),
        }
    }

    /// The program that runs the test with this input, or what the compiler said when it refused to make one.
    pub fn for_test(&self, store: &Store, input: &Blob) -> Result<Result<&Self, &str>, JudgeError> {
        if self.by_test.is_empty() {
            return Ok(Ok(self));
        }
        let found = self.by_test.get(decode(&store.read(input)?).trim());
        let found = found.ok_or_else(|| JudgeError::Usage("this input is not one of the problem's tests".into()))?;
        Ok(found.as_ref().map_err(String::as_str))
    }

    /// The sources that its author wrote.
    pub(crate) fn own_sources(&self) -> impl Iterator<Item = &Blob> {
        let is_own = |file: &&File| self.sources.iter().any(|source| source.is_own && source.name == file.name);
        self.submitted.iter().filter(is_own).map(|file| &file.blob)
    }

    /// Two builds with one digest are the very same program.
    pub fn digest(&self) -> Digest {
        Digest::of_value(&self.process(TOOL_MEMORY, &[]))
    }

    /// What a run of it is given.
    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    /// The sources under the names that their author gave them, then its other files and what the build made.
    pub(crate) fn authors_files(&self) -> Vec<File> {
        let mut files: Vec<File> = Vec::new();
        for file in self.submitted.iter().chain(&self.files) {
            let mut file = file.clone();
            let given = self.sources.iter().find(|source| source.name == file.name).map(|source| &source.given);
            if let Some(given) = given.filter(|given| given.split('/').all(|part| !["", ".", ".."].contains(&part))) {
                file.name.clone_from(given);
            }
            let path = Path::new(&file.name);
            if !files.iter().any(|other| path.starts_with(&other.name) || Path::new(&other.name).starts_with(path)) {
                files.push(file);
            }
        }
        files
    }

    /// A run of a submission under `limits`, which are without the language's allowances.
    pub(crate) fn timed(&self, cx: &Context, limits: Limits, args: &[String]) -> Action {
        let mut process = self.process(limits.memory, args);
        let allowed = cx.limits().with_allowances(&self.language, limits);
        process.limits.cpu = allowed.time + allowed.time / 4;
        process.limits.idle = allowed.time + Duration::from_secs(1);
        process.limits.memory = allowed.memory;
        process.limits.output = allowed.output;
        if self.language.settings.processes == Some(true) {
            process.policy = Policy::Processes;
        }
        cache::action(cx, Purpose::Timed { limit: allowed.time }, process)
    }

    /// A run of one of the problem's own programs, whose limits are only backstops.
    pub fn untimed(&self, cx: &Context, args: &[String]) -> Action {
        let mut process = as_tool(self.process(TOOL_MEMORY, args));
        process.limits.memory += self.language.extra_memory;
        process.limits.cpu = cx.limits().scaled(process.limits.cpu);
        cache::action(cx, Purpose::Tool, process)
    }

    fn process(&self, memory: ByteSize, args: &[String]) -> Process {
        let values = Values { sources: &[], main: &self.main, memory };
        let mut process =
            Process::new([values.command(self.language.run_command()), self.args.clone(), args.to_vec()].concat());
        process.env = values.env(self.language.settings.env.as_ref());
        process.inputs.clone_from(&self.files);
        let unseen = || Arc::new(Toolchain::new(self.toolchain.fingerprint, BTreeMap::new(), Vec::new()));
        process.toolchain = Some(if self.standalone { unseen() } else { self.toolchain.clone() });
        process
    }

    /// A message about the files in the box, with the names that their author knows them by.
    pub(crate) fn in_authors_terms(&self, message: &str) -> String {
        let names = self.sources.iter().flat_map(|source| {
            ["/box/./", "/box/", "./", ""].map(|folder| (format!("{folder}{}", source.name), &source.given))
        });
        let names: Vec<_> = names.collect();
        let (mut told, mut rest) = (String::new(), message);
        while let Some(next) = rest.chars().next() {
            let at_boundary = !told.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '/' | '_' | '.'));
            match names.iter().find(|(name, _)| at_boundary && rest.starts_with(name)) {
                Some((name, given)) => {
                    told.push_str(given);
                    rest = &rest[name.len()..];
                }
                None => {
                    told.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        told
    }
}
