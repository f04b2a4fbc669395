//! From a download to each student's programs. Every file ends up used, or listed with the reason why not.

mod choose;
mod claim;
mod layout;
pub(crate) mod names;
mod pattern;
mod program;
mod store;
mod unpack;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use judge_core::{Languages, Submission};
use serde::{Serialize, Serializer};

pub(crate) use choose::Chooser;
pub use layout::Layout;
pub(crate) use layout::Pile;
use layout::Sorter;
use names::{ProblemNames, extension};
pub use pattern::Pattern;
use store::{Entry, Kind, Refusal, Store};
use unpack::Sent;

use crate::error::ClassError;

/// Why a file was not used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unused {
    #[error("made by a system or a tool")]
    Clutter,
    #[error("not a source file in a known language")]
    NotSource,
    #[error("pasted into the course site, not sent as a file")]
    Pasted,
    #[error("a link, which is never followed")]
    Link,
    #[error("an archive that is not a zip")]
    OtherArchive,
    #[error("refused: {0}")]
    Refused(String),
    #[error("could not be read: {0}")]
    Unreadable(String),
    #[error("another program was chosen")]
    PassedOver,
    #[error("a copy of a file that was used")]
    Copy,
    #[error("not part of a program that was judged")]
    Unneeded,
    #[error("for a problem that is not being graded")]
    OtherProblem,
    #[error("its name doesn't say which problem it is for")]
    NoProblem,
    #[error("belongs to no student")]
    Nobodys,
    #[error("a source that belongs to no student")]
    NobodysSource,
}

impl Serialize for Unused {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// What became of one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileUse {
    pub path: String,
    /// The problems that it was judged for.
    pub problems: Vec<String>,
    /// Set if there are none.
    pub reason: Option<Unused>,
}

/// What one student has for one problem.
pub(crate) enum Work {
    Program(Program),
    Missing,
    NoSource,
    /// The program may be in a file that this machine could not read.
    Unreadable(String),
}

pub(crate) struct Program {
    /// The main file comes first, and gives the submission its name.
    pub(crate) submission: Submission,
    /// The path of each file as it was sent.
    pub(crate) paths: Vec<String>,
    /// How many of the files the source asks for by name. The rest are there in case the linker wants them.
    pub(crate) asked_for: usize,
}

impl Work {
    pub(crate) fn program(&self) -> Option<&Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

/// How to read a download. The default finds the layout by itself.
#[derive(Default)]
pub struct Reading {
    pub layout: Option<Layout>,
    pub pattern: Option<Pattern>,
    /// The names of the problems that files might be named for.
    pub problems: Vec<String>,
    /// Files and folders of the teacher's that may lie among the students'.
    pub skip: Vec<PathBuf>,
}

/// A zip or a folder of submissions, sorted by student and not yet read.
pub struct Download {
    path: PathBuf,
    store: Store,
    wrapper: String,
    strays: Vec<Entry>,
    pub(crate) layout: Layout,
    pub(crate) piles: Vec<Pile>,
    pub(crate) workspace_problems: Vec<String>,
}

fn is_source(languages: &Languages, name: &str) -> bool {
    program::source_path(languages, name).is_some()
}

impl Download {
    pub fn open(path: &Path, reading: Reading, languages: &Languages) -> Result<Self, ClassError> {
        let fail = |cause: String| ClassError::Download { path: path.to_owned(), cause };
        let real = path.canonicalize().map_err(|error| fail(error.to_string()))?;
        let listing = if real.is_dir() {
            fs::read_dir(&real).map_err(|error| fail(error.to_string()))?;
            Store::folder(&real, &reading.skip.iter().filter_map(|path| path.canonicalize().ok()).collect::<Vec<_>>())
        } else if !real.is_file() || is_source(languages, &real.to_string_lossy()) {
            return Err(fail("it is not a folder or a zip; `judge run` judges one program".to_owned()));
        } else {
            Store::zip_file(File::open(&real).map_err(|error| fail(error.to_string()))?)
        };
        let (store, entries) = listing.map_err(|refusal| fail(refusal.to_string()))?;

        let problems = ProblemNames::new(reading.problems.iter().map(String::as_str).zip(0..));
        let sorter = Sorter { problems: &problems, is_source: &|name| program::language_of(languages, name).is_some() };
        let sorted = sorter.sort(entries, reading.layout, reading.pattern.as_ref());
        if let (Store::Zip(_), Some(link)) = (&store, sorted.strays.iter().find(|entry| entry.kind == Kind::Link)) {
            return Err(fail(Refusal::Link(link.path.clone()).to_string()));
        }
        if sorted.piles.is_empty() {
            return Err(fail(match sorted.strays.iter().find(|entry| entry.kind == Kind::File) {
                Some(file) => {
                    format!("no student was found; `{}` doesn't fit the layout ({})", file.path, sorted.layout)
                }
                None => "it holds no submissions".to_owned(),
            }));
        }
        let mut download = Self {
            path: real,
            store,
            wrapper: sorted.wrapper,
            strays: sorted.strays,
            layout: sorted.layout,
            piles: sorted.piles,
            workspace_problems: reading.problems,
        };
        match download.inner_download() {
            Some(zip) => Err(fail(format!("`{zip}` in it is a whole class; give that file instead"))),
            None => Ok(download),
        }
    }

    /// A site's zip that lies alone in a folder would pass for one student's.
    fn inner_download(&mut self) -> Option<String> {
        let [Pile { entries, .. }] = &self.piles[..] else { return None };
        let [(_, zip)] = &entries[..] else { return None };
        if self.layout != Layout::Plain || extension(&zip.path) != "zip" {
            return None;
        }
        let (_, inside) = Store::zip_bytes(self.store.read(zip, store::STUDENT.bytes).ok()?).ok()?;
        (layout::detect(&inside) != Layout::Plain).then(|| zip.path.clone())
    }

    /// The problems that the students' sources are named for; failing that, the one that the download is named for.
    pub fn named_problems(&mut self, languages: &Languages) -> Vec<String> {
        let names = ProblemNames::new(self.workspace_problems.iter().map(String::as_str).zip(0..));
        let mut named = BTreeSet::new();
        for pile in 0..self.piles.len() {
            let sent = self.unpack(pile, &|_| None);
            let files = sent.iter().filter(|file| file.content == Err(Unused::NotSource));
            let is_work = |path: &str| is_source(languages, path) || matches!(extension(path).as_str(), "out" | "ans");
            named.extend(files.filter(|file| is_work(&file.path)).filter_map(|file| names.of_path(&file.path)));
        }
        if named.is_empty() {
            named.extend(names.of_path(&self.wrapper).or_else(|| names.within(&self.name())));
        }
        named.into_iter().map(|at| self.workspace_problems[at].clone()).collect()
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn unpack(&mut self, pile: usize, wanted: &dyn Fn(&str) -> Option<u64>) -> Vec<Sent> {
        unpack::unpack(&mut self.store, &self.piles[pile], wanted)
    }

    pub(crate) fn unclaimed(&self, languages: &Languages) -> Vec<FileUse> {
        let reason = |entry: &Entry| match entry.kind {
            Kind::Clutter => Unused::Clutter,
            _ if is_source(languages, &entry.path) => Unused::NobodysSource,
            _ => Unused::Nobodys,
        };
        let file =
            |entry: &Entry| FileUse { path: entry.path.clone(), problems: Vec::new(), reason: Some(reason(entry)) };
        self.strays.iter().map(file).collect()
    }
}
