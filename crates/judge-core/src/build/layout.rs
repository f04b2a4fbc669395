//! Turns the files that someone handed in into the files that a compiler is given.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use bytesize::ByteSize;
use judge_problem::Naming;
use judge_problem::units::show_size;

use super::java;
use crate::language::extension;
use crate::text::decode;
use crate::{JudgeError, Language, Languages, SourceFile, Submission, printable};

/// For all the sources of a student's program together.
pub(crate) const MAX_SOURCE: ByteSize = ByteSize::kib(256);

/// A file of code, decoded.
pub(super) struct Code {
    pub(super) name: String,
    /// What its author called it.
    pub(super) given: String,
    pub(super) text: String,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Header,
    Library,
    /// A source in which the program may start.
    Candidate,
}

pub(super) struct Layout {
    pub(super) code: Vec<Code>,
    /// Files that are not code, as they came.
    pub(super) data: Vec<SourceFile>,
    /// What the compiler is told to compile.
    pub(super) sources: Vec<String>,
    /// The file, or in Java the class, that the program starts at.
    pub(super) main: String,
    pub(super) notes: Vec<String>,
}

/// What a submission is built together with.
#[derive(Default)]
pub(crate) struct ProblemCode {
    /// The problem's code in which the program starts.
    pub(crate) driver: Vec<SourceFile>,
    pub(crate) shared: Vec<SourceFile>,
    /// The driver knows the submission's files by their own names.
    pub(crate) keeps_names: bool,
}

/// That of the first file that could start a program; a script's `#!` line may ask for PyPy.
pub fn language_of(languages: &Languages, submission: &Submission) -> Result<Arc<Language>, JudgeError> {
    if let Some(id) = &submission.language {
        return languages.named(id).cloned();
    }
    let known: Vec<_> =
        submission.files.iter().filter_map(|file| Some((file, languages.for_file(&file.name)?))).collect();
    let mixed = known.iter().any(|(_, language)| language.id != known[0].1.id);
    let starts = known.iter().find(|(file, language)| mixed && language.has_entry_point(&decode(&file.bytes)));
    let Some(&(file, language)) = starts.or(known.first()) else {
        let ends: Vec<String> =
            languages.iter().filter_map(|language| Some(format!(".{}", language.extensions.first()?))).collect();
        let name = printable(&submission.name);
        return Err(JudgeError::UnknownLanguage(format!(
            "{name}: no source in a known language; those end in {}",
            ends.join(" ")
        )));
    };
    let first_line = file.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let asks_for_pypy =
        language.id == "python" && first_line.starts_with(b"#!") && crate::text::contains(first_line, "pypy");
    Ok(if asks_for_pypy { languages.named("pypy")? } else { language }.clone())
}

impl Layout {
    /// An error is the submission's own, and says what is wrong with it.
    pub(super) fn new(
        language: &Language,
        submission: &Submission,
        company: &ProblemCode,
        most: ByteSize,
    ) -> Result<Self, String> {
        let mut layout =
            Self { code: Vec::new(), data: Vec::new(), sources: Vec::new(), main: String::new(), notes: Vec::new() };
        let files = &submission.files;
        // A language that was asked for by name may be unable to tell its sources by their extension.
        let is_foreign =
            |files: &[SourceFile]| !files.is_empty() && !files.iter().any(|file| language.is_source(&file.name));
        let borrowed = company.driver.iter().find(|file| is_foreign(&company.driver) && language.is_header(&file.name));
        let adopt = is_foreign(files) || borrowed.is_some();
        let is_source =
            |name: &str| language.is_source(name) || (adopt && (files.len() == 1 || language.is_header(name)));
        let own_role = if company.driver.is_empty() { Role::Candidate } else { Role::Library };

        // A class is named with its package, and its file is named after it.
        let is_entry =
            |file: &&SourceFile, entry: &str| file.name == entry || entry.rsplit('.').next() == Some(stem(&file.name));
        let entry = submission.entry.as_ref().map(|entry| {
            files
                .iter()
                .find(|file| is_entry(file, entry))
                .ok_or_else(|| format!("it has no {} to start at", printable(entry)))
        });
        let entry = entry.transpose()?;

        let mut size = 0;
        for file in files {
            let role = if is_source(&file.name) {
                Some(if entry.is_none_or(|entry| entry.name == file.name) { own_role } else { Role::Library })
            } else {
                language.is_header(&file.name).then_some(Role::Header)
            };
            size += role.map_or(0, |_| file.bytes.len() as u64);
            if size > most.as_u64() {
                let (name, size) = (printable(&file.name), show_size(ByteSize(size)));
                return Err(format!("{name} is too large: {size} of source, and the limit is {}", show_size(most)));
            }
            layout.add(file, role)?;
        }
        match &mut layout.code[..] {
            code if code.iter().all(|code| code.text.trim().is_empty()) => {
                return Err(code
                    .first()
                    .map_or("there is no source".into(), |code| format!("{} is empty", printable(&code.given))));
            }
            // One name for all: copies are built once, and `random.py` can't hide the library's module.
            [only] if layout.data.is_empty() && company.shared.is_empty() && !company.keeps_names => {
                let own = Some(extension(&only.name)).filter(|_| language.is_source(&only.name));
                let own = borrowed.map(|driver| extension(&driver.name)).or(own);
                let end = own.or_else(|| {
                    language.settings.headers.as_ref()?.iter().find(|end| **end == extension(&only.name)).cloned()
                });
                let stem = if company.driver.is_empty() { "main" } else { "solution" };
                only.name = format!("{stem}.{}", end.unwrap_or_else(|| language.extensions[0].clone()));
            }
            _ => {}
        }

        for (files, role) in [(&company.driver, Role::Candidate), (&company.shared, Role::Library)] {
            for file in files {
                layout.give_way_to(&file.name);
                let is_code = language.is_source(&file.name) || (adopt && language.is_header(&file.name));
                layout.add(
                    file,
                    if is_code { Some(role) } else { language.is_header(&file.name).then_some(Role::Header) },
                )?;
            }
        }
        match language.settings.naming.unwrap_or_default() {
            Naming::Java => layout.choose_class(!company.driver.is_empty()),
            _ if layout.code.is_empty() => return Err("there is no source".into()),
            _ => layout.choose_file(language),
        }
        // A program that the student built at home must neither block the compiler's nor pass for it.
        let made = language.settings.keep.iter().flatten().chain(layout.code.iter().map(|code| &code.name));
        layout.data.retain(|file| !made.clone().any(|name| overlap(name, &file.name)));
        Ok(layout)
    }

    fn add(&mut self, file: &SourceFile, role: Option<Role>) -> Result<(), String> {
        let shown = printable(&file.name);
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && part.len() <= 255 && !part.contains('\0');
        if file.name.len() > 1000 || !file.name.split('/').all(is_plain) {
            return Err(format!("{shown} can't be the name of a file"));
        }
        // A compiler goes by the extension, and knows it only in lower case.
        let name = match (role, file.name.rsplit_once('.')) {
            (Some(Role::Candidate | Role::Library), Some((stem, end))) => format!("{stem}.{}", end.to_lowercase()),
            _ => file.name.clone(),
        };
        if self.names().any(|other| overlap(other, &name)) {
            return Err(format!("there are two files called {shown}"));
        }
        let Some(role) = role else {
            self.data.push(file.clone());
            return Ok(());
        };
        let text = decode(&file.bytes);
        // A stray byte in a comment must not cost anyone their grade.
        let odd = text.chars().filter(|&c| c.is_control() && !c.is_whitespace()).count();
        if odd > 8 && odd * 20 > text.chars().count() {
            return Err(format!("{shown} is a binary file, not source code"));
        }
        self.code.push(Code { name, given: file.name.clone(), text: text.replace('\0', "\u{fffd}"), role });
        Ok(())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|code| code.name.as_str()).chain(self.data.iter().map(|file| file.name.as_str()))
    }

    fn give_way_to(&mut self, name: &str) {
        if self.names().any(|other| other == name) {
            self.code.retain(|code| code.name != name);
            self.data.retain(|file| file.name != name);
            self.notes.push(format!("{} was replaced by the problem's own", printable(name)));
        }
    }

    /// The program starts in a source that has an entry point and that no other includes.
    fn choose_file(&mut self, language: &Language) {
        let several = self.code.len() > 1;
        let wanted = self
            .code
            .iter()
            .filter(|_| several)
            .flat_map(|code| language.includes(&code.text).into_iter().map(|name| (&code.name, name)));
        let wanted: Vec<(&String, &str)> = wanted.collect();
        let is_included = |code: &Code| {
            let (file, stem) = (base_name(&code.name), stem(&code.name));
            wanted.iter().any(|&(by, name)| {
                // `from lib import work` names only the package.
                let is_in =
                    |path: &str| path.split_once('/').is_some_and(|(top, _)| name.split('.').next() == Some(top));
                let is_named = base_name(name) == file || name.rsplit(['/', '.']).next() == Some(stem);
                *by != code.name && (is_named || (is_in(&code.name) && !is_in(by)))
            })
        };
        let starts = |code: &Code| code.role == Role::Candidate && (!several || language.has_entry_point(&code.text));
        let is_main =
            |code: &Code| matches!(code.name.rsplit_once('.'), Some(("main" | "__main__", _))) && starts(code);
        let is_free = |code: &&Code| code.role != Role::Header && (is_main(code) || !is_included(code));
        let free: Vec<&Code> = self.code.iter().filter(is_free).collect();
        let (entries, others): (Vec<&Code>, Vec<&Code>) = free.into_iter().partition(|code| starts(code));
        let chosen = entries.iter().copied().min_by_key(|code| !matches!(stem(&code.name), "main" | "__main__"));
        let main =
            chosen.or_else(|| self.code.iter().find(|code| code.role == Role::Candidate)).unwrap_or(&self.code[0]);
        if entries.len() > 1 {
            self.notes.push(ambiguity(entries.iter().map(|code| code.given.as_str()), &main.given));
        }
        // With `./` in front, no name can pass for an option.
        self.main = format!("./{}", main.name);
        let mut seen = HashSet::new();
        let compiled = std::iter::once(main)
            .chain(others)
            .filter(|code| seen.insert(base_name(&code.given).to_owned() + &code.text));
        self.sources = compiled.map(|code| format!("./{}", code.name)).collect();
    }

    /// The public class wins, then `Main`, then the class named like its file, then the first.
    fn choose_class(&mut self, has_driver: bool) {
        let mut mains = Vec::new();
        let mut seen = HashSet::new();
        self.code.retain(|code| seen.insert(code.text.clone()));
        for (number, code) in self.code.iter_mut().enumerate() {
            let mut unit = java::scan(&code.text);
            // A driver can call only what is in its own package, and an IDE adds the line unasked.
            if let Some((_, place)) = unit.package.take_if(|_| has_driver && code.role == Role::Library) {
                code.text.replace_range(place, "");
            }
            code.name = format!(
                "{number}/{}.java",
                unit.public_class.as_deref().filter(|class| class.len() < 250).unwrap_or("Main")
            );
            let package = unit.package.as_ref().map(|(name, _)| format!("{name}.")).unwrap_or_default();
            for class in unit.mains.iter().filter(|_| code.role == Role::Candidate) {
                // A class that the source never names is one that the JVM names after the file.
                let class = if class.is_empty() { "Main" } else { class };
                let rank = (unit.public_class.as_deref() != Some(class), class != "Main", class != stem(&code.given));
                mains.push((rank, format!("{package}{class}")));
            }
        }
        self.sources = self.code.iter().map(|code| format!("./{}", code.name)).collect();
        if let Some((_, main)) = mains.iter().min_by_key(|(rank, _)| *rank) {
            self.main.clone_from(main);
        }
        if mains.len() > 1 {
            self.notes.push(ambiguity(mains.iter().map(|(_, class)| class.as_str()), &self.main));
        }
    }
}

fn ambiguity<'a>(all: impl Iterator<Item = &'a str>, chosen: &str) -> String {
    printable(format!("there is more than one main ({}); {chosen} was run", all.collect::<Vec<_>>().join(", ")))
}

/// Whether two paths are the same, or one is inside the other.
fn overlap(a: &str, b: &str) -> bool {
    Path::new(a).starts_with(b) || Path::new(b).starts_with(a)
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    base_name(path).rsplit_once('.').map_or(base_name(path), |(stem, _)| stem)
}

#[cfg(test)]
mod tests {
    use judge_problem::Workspace;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Files of the words and marks that the scanners look for, in any order.
    fn files() -> impl Strategy<Value = Vec<SourceFile>> {
        let words = "package |public |class |record |void main(|String[] a|int main(|#include \"a.h\"|import a\n|A|é|.|;|{|}|(|)|\"|\"\"\"|'|\\|/*|*/|//|\n|\0";
        let text = prop::collection::vec(prop::sample::select(words.split('|').collect::<Vec<_>>()), 0..30);
        let name = prop::collection::vec(
            prop::sample::select(vec!["a", "-", "é", "/", ".", "..", ".java", ".CPP", ".h", ".py"]),
            0..4,
        );
        let file =
            (name, text).prop_map(|(name, text)| SourceFile { name: name.concat(), bytes: text.concat().into() });
        prop::collection::vec(file, 0..4)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_files_are_refused_or_laid_out_inside_the_box(files in files(), driver in files(), id in prop::sample::select(vec!["java", "cpp", "python"])) {
            static LANGUAGES: std::sync::LazyLock<Languages> = std::sync::LazyLock::new(|| Languages::new(&Workspace::default()).unwrap());
            let company = ProblemCode { driver, ..ProblemCode::default() };
            if let Ok(layout) = Layout::new(LANGUAGES.named(id).unwrap(), &Submission::new("any", files), &company, MAX_SOURCE) {
                let names: Vec<&str> = layout.names().collect();
                prop_assert!(names.iter().all(|name| !name.ends_with('/') && Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))));
                let clashes = |a: &&str| names.iter().filter(|b| Path::new(b).starts_with(a)).count() > 1;
                prop_assert!(!names.iter().any(clashes), "{names:?}");
                prop_assert!(layout.sources.iter().all(|source| source.strip_prefix("./").is_some_and(|name| names.contains(&name))));
            }
        }

        #[test]
        fn blanking_comments_keeps_every_byte_in_its_place(files in files()) {
            for text in files.iter().map(|file| decode(&file.bytes)) {
                let code = super::super::code_only(&text);
                prop_assert_eq!(code.len(), text.len());
                prop_assert!(code.bytes().zip(text.bytes()).all(|(kept, was)| kept == was || (kept == b' ' && was != b'\n')));
            }
        }
    }
}
