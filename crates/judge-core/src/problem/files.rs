//! Takes a test's files into the store, where they no longer change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use futures::{StreamExt, stream};
use judge_exec::{Blob, File, HashedFile, Store};
use judge_problem::{Problem, ProgramFile, Test, TestBytes};

use super::clean::{clean, put_clean};
use crate::memo::locked;
use crate::text::contains;
use crate::{Context, Event, JudgeError, blocking};

/// Enough that handing them to another thread costs little, and few enough that Ctrl-C is soon heard.
const FILES_AT_A_TIME: usize = 16;
/// A larger test was written by a program, which ends its lines as it means to.
const MAX_HANDWRITTEN: u64 = 1 << 20;
const NO_LINE_BREAK: &str = "no line break at its end";

#[derive(Clone, Debug)]
pub struct TestData {
    pub input: Blob,
    pub answer: Blob,
    /// What is put beside the program.
    pub files: Vec<File>,
    /// What the program has to leave.
    pub expect_files: Vec<File>,
    /// The input without the last line break that its file lacks. A program that fails gets a try with this.
    pub unended_input: Option<Blob>,
}

impl TestData {
    pub fn new(input: Blob, answer: Blob, files: Vec<File>) -> Self {
        Self { input, answer, files, expect_files: Vec::new(), unended_input: None }
    }
}

/// A file to read, and how.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) path: PathBuf,
    pub(crate) bytes: TestBytes,
    /// Its digest when it was generated. A file that still has it is taken as it is.
    pub(crate) generated: Option<String>,
    /// Whether it is worth a warning that it has no line break at its end.
    pub(crate) needs_line_break: bool,
}

/// A file that has been read.
#[derive(Clone)]
pub(crate) struct Read {
    pub(crate) blob: Blob,
    /// Whether it had no line break at its end. That is known only under [`TestBytes::CleanedWithWarning`].
    is_unended: bool,
}

impl From<Blob> for Read {
    fn from(blob: Blob) -> Self {
        Self { blob, is_unended: false }
    }
}

/// What has been read, by its real path, so that tests which are links to one file cost one reading.
type Seen = Mutex<HashMap<PathBuf, Blob>>;

/// Reads many files side by side. The results, and the warnings, are in the order of the requests.
pub(crate) async fn read_files(cx: &Context, requests: &[Request]) -> Vec<Result<Read, JudgeError>> {
    let seen = Arc::new(Seen::default());
    let mut batches = Vec::new();
    for batch in requests.chunks(FILES_AT_A_TIME).map(<[Request]>::to_vec) {
        let store = cx.store().clone();
        let seen = seen.clone();
        batches.push(blocking(move || batch.iter().map(|request| read(&store, request, &seen)).collect::<Vec<_>>()));
    }
    let batches: Vec<_> = stream::iter(batches).buffered(cx.slots().clamp(2, 8)).collect().await;
    let warn = |(read, warnings): (Read, Vec<String>)| {
        warnings.into_iter().for_each(|warning| cx.emit(Event::Warning(warning)));
        read
    };
    batches.into_iter().flatten().map(|result| result.map(warn)).collect()
}

pub async fn read_file(cx: &Context, path: &Path, bytes: TestBytes) -> Result<Blob, JudgeError> {
    read_files(cx, &[Request { path: path.into(), bytes, generated: None, needs_line_break: true }])
        .await
        .remove(0)
        .map(|read| read.blob)
}

/// The files that go beside a program, as they are.
pub async fn read_program_files(cx: &Context, given: &[ProgramFile]) -> Result<Vec<File>, JudgeError> {
    let mut files = Vec::new();
    for file in given {
        files.push(File::new(&file.name, read_file(cx, &file.path, TestBytes::Verbatim).await?));
    }
    Ok(files)
}

/// A test that is not among the problem's own, such as a package's case for its checker.
pub async fn read_test(cx: &Context, problem: &Problem, test: &Test) -> Result<TestData, JudgeError> {
    Ok(TestData::new(
        read_file(cx, &test.input, problem.test_bytes).await?,
        read_file(cx, &test.answer, problem.test_bytes).await?,
        read_program_files(cx, &test.setup.files).await?,
    ))
}

/// The answer that problem.toml gives for a test, so that no solution has to work it out.
pub async fn given_answer(cx: &Context, test: &Test) -> Result<Option<Blob>, JudgeError> {
    Ok(match (&test.given_answer, &test.given_output) {
        (Some(path), _) => Some(read_file(cx, path, TestBytes::CleanedWithWarning).await?),
        (_, Some(text)) => Some(cx.store().put(&clean(text.as_bytes()))?),
        _ => test.setup.ignores_output.then(Blob::empty),
    })
}

impl Read {
    /// The cleaned file without its last line break, if cleaning added that.
    pub(crate) fn unended(&self, store: &Store) -> Result<Option<Blob>, JudgeError> {
        if !self.is_unended || self.blob.size() == 0 || self.blob.size() > MAX_HANDWRITTEN {
            return Ok(None);
        }
        Ok(Some(store.put(&store.read_start(&self.blob, self.blob.size() - 1)?)?))
    }
}

/// The file, and what to tell the setter about it.
fn read(store: &Store, request: &Request, seen: &Seen) -> Result<(Read, Vec<String>), JudgeError> {
    let path = &request.path;
    if request.bytes != TestBytes::CleanedWithWarning {
        return Ok((read_quietly(store, path, request.bytes == TestBytes::Cleaned, seen)?.into(), Vec::new()));
    }
    let (file, quirk, is_unended) = examine(path)?;
    let mut warnings = Vec::new();
    let blob = match quirk {
        Some(quirk) if request.generated != Some(file.digest().to_string()) => {
            if request.needs_line_break || quirk != NO_LINE_BREAK {
                warnings.push(format!("{} has {quirk}; it is read as the clean file", path.display()));
            }
            put_clean(store, path)?
        }
        _ => store.put_hashed(file)?,
    };
    if request.generated.as_ref().is_some_and(|generated| *generated != blob.digest().to_string()) {
        warnings.push(format!("{} was edited by hand; `judge generate` would undo that", path.display()));
    }
    Ok((Read { blob, is_unended }, warnings))
}

fn read_quietly(store: &Store, path: &Path, cleaned: bool, seen: &Seen) -> Result<Blob, JudgeError> {
    let real = path.canonicalize().map_err(JudgeError::reading(path))?;
    if let Some(blob) = locked(seen).get(&real) {
        return Ok(blob.clone());
    }
    let blob = match examine(&real)? {
        (_, Some(_), _) if cleaned => put_clean(store, &real)?,
        (file, ..) => store.put_hashed(file)?,
    };
    locked(seen).insert(real, blob.clone());
    Ok(blob)
}

/// The file, what an editor has done to it, and whether its last line lacks a line break.
fn examine(path: &Path) -> Result<(HashedFile, Option<&'static str>, bool), JudgeError> {
    let mut mark = None;
    let mut crlf = false;
    let mut last = None;
    let mut is_unended = false;
    let file = HashedFile::read(path, |part| {
        if last.is_none() {
            mark = encoding_rs::Encoding::for_bom(part).map(|(encoding, _)| encoding);
        }
        crlf |= (last == Some(b'\r') && part.starts_with(b"\n")) || contains(part, "\r\n");
        last = part.last().copied();
        // The second is UTF-16's.
        is_unended = !part.ends_with(b"\n") && !part.ends_with(b"\n\0");
    })?;
    let quirk = match mark {
        Some(encoding) if encoding == encoding_rs::UTF_8 => Some("a byte-order mark"),
        Some(_) => Some("UTF-16 text"),
        None if crlf => Some("Windows line ends"),
        None => last.is_some_and(|last| last != b'\n').then_some(NO_LINE_BREAK),
    };
    Ok((file, quirk, is_unended))
}
