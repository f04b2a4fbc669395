//! A test's two files, taken into the store.

use std::path::Path;
use std::sync::Arc;

use judge_exec::{Blob, File, HashedFile};
use judge_problem::{Manifest, Problem, RemarkKind, Setup, Test, TestBytes};

use super::clean::put_clean;
use super::unpacked::can_make;
use crate::memo::blocking;
use crate::{Engine, Event, JudgeError};

/// A file this small is quicker to read than to hand to another thread.
const SMALL: u64 = 64 * 1024;

#[derive(Clone)]
pub(crate) struct TestData {
    pub(crate) input: Blob,
    pub(crate) answer: Blob,
}

impl Engine {
    /// Checks that every test's files are there, and returns the problem's manifest.
    pub(crate) async fn check_tests(&self, problem: &Problem) -> Result<Arc<Option<Manifest>>, JudgeError> {
        let check = async {
            let mend = format!("run `judge generate {}`", problem.name);
            let mut files =
                problem.tests().flat_map(|test| [&test.input, &test.answer].into_iter().zip(can_make(problem, test)));
            if let Some((path, _)) = files.find(|(path, made)| !made && !path.is_file()) {
                let why = if problem.testdata.is_some() {
                    format!("this test is missing; {mend}")
                } else {
                    "this test is missing".into()
                };
                return Err(JudgeError::MissingTest { path: path.clone(), why });
            }
            for folder in std::iter::once(&problem.folder).chain(&problem.testdata) {
                self.ensure_hidden(folder)?;
            }
            for remark in problem.remarks.iter().filter(|remark| {
                matches!(remark.kind, RemarkKind::NotApplied | RemarkKind::UnknownKey | RemarkKind::Overlooked)
            }) {
                self.emit(Event::Warning(format!("{}: {}", remark.file.display(), remark.message)));
            }
            let manifest = problem.testdata.as_deref().map(Manifest::read).transpose()?.flatten();
            let is_stale = |test: &&Test| {
                manifest
                    .as_ref()
                    .and_then(|manifest| manifest.tests.get(&*test.name))
                    .is_some_and(|entry| !entry.describes(problem, test))
            };
            if let Some(test) = problem.tests().find(is_stale) {
                self.emit(Event::Warning(format!(
                    "problem.toml has changed since the test {} was made; {mend}",
                    test.name
                )));
            }
            Ok(Arc::new(manifest))
        };
        self.memos.manifests.get(problem.folder.clone(), check).await
    }

    pub(crate) async fn test_data(&self, problem: &Problem, test: &Test) -> Result<TestData, JudgeError> {
        let manifest = self.check_tests(problem).await?;
        if problem.test_bytes != TestBytes::CleanedWithWarning {
            let input = if test.input.is_file() {
                self.file_of(problem, &test.input).await
            } else {
                Box::pin(self.make_input(problem, test)).await
            }?;
            let answer = if test.answer.is_file() {
                self.file_of(problem, &test.answer).await
            } else {
                Box::pin(self.make_answer(problem, test, &input)).await
            }?;
            return Ok(TestData { input, answer });
        }
        let entry = Option::as_ref(&manifest).and_then(|manifest| manifest.tests.get(&*test.name));
        let input = self.test_file(&test.input, entry.map(|entry| entry.input.as_str())).await?;
        let answer = self.test_file(&test.answer, entry.map(|entry| entry.answer.as_str())).await?;
        Ok(TestData { input, answer })
    }

    /// Has a test ready for [`Self::test_data`], if that costs next to nothing.
    pub(super) async fn read_ahead(&self, problem: &Problem, test: &Test) {
        if [&test.input, &test.answer].iter().all(|path| path.metadata().is_ok_and(|file| file.len() <= SMALL)) {
            let _ = self.test_data(problem, test).await;
        }
    }

    /// A file of test data, read as its problem's format has it.
    pub(crate) async fn file_of(&self, problem: &Problem, path: &Path) -> Result<Blob, JudgeError> {
        match problem.test_bytes {
            TestBytes::CleanedWithWarning => self.test_file(path, None).await,
            how => self.quietly(path, how == TestBytes::Cleaned).await,
        }
    }

    pub(crate) async fn files_for(&self, setup: &Setup) -> Result<Vec<File>, JudgeError> {
        let mut files = Vec::new();
        for file in &setup.files {
            files.push(File::new(&file.name, self.quietly(&file.path, false).await?));
        }
        Ok(files)
    }

    /// Tests that are links to one file are read once.
    async fn quietly(&self, path: &Path, cleaned: bool) -> Result<Blob, JudgeError> {
        let real = path.canonicalize().map_err(JudgeError::reading(path))?;
        let load = async { Ok(self.take_in(&real, move |_| cleaned).await?.0) };
        self.memos.files.get(real.clone(), load).await
    }

    /// A file that is just as it was `generated` is taken as it is. Any other is cleaned of what an editor adds.
    pub(crate) async fn test_file(&self, path: &Path, generated: Option<&str>) -> Result<Blob, JudgeError> {
        let load = async {
            let digest = generated.map(str::to_owned);
            let (blob, quirk) = self.take_in(path, move |file| digest != Some(file.digest().to_string())).await?;
            if let Some(quirk) = quirk {
                self.emit(Event::Warning(format!("{} has {quirk}; it is read as the clean file", path.display())));
            }
            if generated.is_some_and(|digest| digest != blob.digest().to_string()) {
                self.emit(Event::Warning(format!(
                    "{} was edited by hand; `judge generate` would undo that",
                    path.display()
                )));
            }
            Ok(blob)
        };
        self.memos.files.get(path.into(), load).await
    }

    /// The file, and what was cleaned out of it.
    async fn take_in(
        &self,
        path: &Path,
        may_clean: impl FnOnce(&HashedFile) -> bool + Send + 'static,
    ) -> Result<(Blob, Option<&'static str>), JudgeError> {
        let (store, owned) = (self.store().clone(), path.to_owned());
        let take = move || match examine(&owned)? {
            (file, Some(quirk)) if may_clean(&file) => Ok((put_clean(&store, &owned)?, Some(quirk))),
            (file, _) => Ok((store.put_hashed(file)?, None)),
        };
        if path.metadata().is_ok_and(|file| file.len() > SMALL) { blocking(take).await } else { take() }
    }
}

/// The file, and what is unclean about it.
fn examine(path: &Path) -> Result<(HashedFile, Option<&'static str>), JudgeError> {
    let (mut mark, mut crlf, mut last) = (None, false, None);
    let file = HashedFile::read(path, |part| {
        if last.is_none() {
            mark = encoding_rs::Encoding::for_bom(part).map(|(encoding, _)| encoding);
        }
        crlf |= (last == Some(b'\r') && part.starts_with(b"\n")) || crate::text::contains(part, "\r\n");
        last = part.last().copied();
    })?;
    let quirk = match mark {
        Some(encoding) if encoding == encoding_rs::UTF_8 => Some("a byte-order mark"),
        Some(_) => Some("UTF-16 text"),
        None if crlf => Some("Windows line ends"),
        None => last.filter(|&last| last != b'\n').map(|_| "no line break at its end"),
    };
    Ok((file, quirk))
}
