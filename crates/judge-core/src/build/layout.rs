//! Turns the files that someone handed in into the files that a compiler is given.

use std::collections::BTreeMap;
use std::path::Path;

use bytesize::ByteSize;
use judge_problem::Naming;
use judge_problem::units::show_size;
use judge_source::names::{base_name, extension, folder_of};
use judge_source::{File, Folder, Grammar};

use super::code::{Code, Role};
use super::{csharp, own_main, start};
use crate::{Language, SourceFile, Submission, printable};

/// For all the sources of a student's program together.
pub(crate) const MAX_SOURCE: ByteSize = ByteSize::kib(256);

#[derive(Default)]
pub(super) struct Layout {
    pub(super) code: Vec<Code>,
    /// Files that are not code, as they came.
    pub(super) data: Vec<SourceFile>,
    /// What the compiler is told to compile.
    pub(super) sources: Vec<String>,
    /// The file, or Java's class or Haskell's module, that the program starts at.
    pub(super) main: String,
    pub(super) notes: Vec<String>,
    /// What may be the cause if the program fails, and is not worth saying if it doesn't.
    pub(super) doubts: Vec<String>,
    /// Whether the submission had a `main`, and the problem has one of its own.
    pub(super) set_main_aside: bool,
}

/// What a submission is built together with.
#[derive(Clone, Default)]
pub(crate) struct ProblemCode {
    /// The problem's code in which the program starts.
    pub(crate) driver: Vec<SourceFile>,
    pub(crate) shared: Vec<SourceFile>,
    /// The driver knows the submission's files by their own names.
    pub(crate) keeps_names: bool,
    /// By extension, what the driver calls the submission, where that is not `solution`.
    pub(crate) names: BTreeMap<String, String>,
}

/// Why a submission is not given to a compiler. Each is the submission's own fault.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unbuildable {
    #[error("it has no {} to start at", printable(.0))]
    NoEntry(String),
    #[error("{} is too large: {} of source, and the limit is {}", printable(name), show_size(*size), show_size(*limit))]
    TooLarge { name: String, size: ByteSize, limit: ByteSize },
    #[error("there is no source")]
    NoSource,
    #[error("{} is empty", printable(.0))]
    Empty(String),
    #[error("{} can't be the name of a file", printable(.0))]
    BadName(String),
    #[error("there are two files called {}", printable(.0))]
    Twice(String),
    #[error("{} is a binary file, not source code", printable(.0))]
    Binary(String),
}

impl Layout {
    pub(super) fn new(
        language: &Language,
        submission: &Submission,
        given: &ProblemCode,
        limit: ByteSize,
    ) -> Result<Self, Unbuildable> {
        let files = &submission.files;
        // A language that was asked for by name may be unable to tell its sources by their extension.
        let is_foreign =
            |files: &[SourceFile]| !files.is_empty() && !files.iter().any(|file| language.is_source(&file.name));
        let borrowed = given.driver.iter().find(|file| is_foreign(&given.driver) && language.is_header(&file.name));
        let adopts = is_foreign(files) || borrowed.is_some();
        let role_of = |name: &str, role: Role| match (language.is_source(name), language.is_header(name)) {
            (false, false) => None,
            (false, true) if !adopts => Some(Role::Header),
            _ => Some(role),
        };
        let entry = submission.entry.as_ref();
        let entry = entry.map(|entry| submission.entry_file(entry).ok_or_else(|| Unbuildable::NoEntry(entry.clone())));
        let entry = entry.transpose()?;

        let mut layout = Self::default();
        let mut size = ByteSize(0);
        for (at, file) in files.iter().enumerate() {
            let may_start = given.driver.is_empty() && entry.is_none_or(|entry| entry == at);
            let role = if may_start { Role::Candidate } else { Role::Library };
            // A C++ project may have some of its parts in C.
            let is_c_part = submission.selection.is_some()
                && language.syntax.grammar() == Some(Grammar::Cpp)
                && extension(&file.name) == "c";
            let role = if is_c_part || (adopts && files.len() == 1) { Some(role) } else { role_of(&file.name, role) };
            size += ByteSize(role.map_or(0, |_| file.bytes.len() as u64));
            if size > limit {
                return Err(Unbuildable::TooLarge { name: file.name.clone(), size, limit });
            }
            layout.add(language, file, role, true)?;
        }
        if layout.code.iter().all(|code| code.text.trim().is_empty()) {
            return Err(layout
                .code
                .first()
                .map_or(Unbuildable::NoSource, |code| Unbuildable::Empty(code.given.clone())));
        }
        if given.shared.is_empty() && !given.keeps_names {
            let lead = entry.and_then(|entry| layout.code.iter().position(|code| code.given == files[entry].name));
            layout.rename_lead(language, lead, given, borrowed);
        }
        for (files, role) in [(&given.driver, Role::Candidate), (&given.shared, Role::Library)] {
            for file in files {
                layout.give_way_to(&file.name);
                layout.add(language, file, role_of(&file.name, role), false)?;
            }
        }
        layout.ready_own_code(language, !given.driver.is_empty());
        layout.plan(language, !given.driver.is_empty());
        // A program that the student built at home must neither block the compiler's nor pass for it.
        let made = language.settings.keep.iter().flatten().chain(layout.code.iter().map(|code| &code.name));
        layout.data.retain(|file| !made.clone().any(|name| overlap(name, &file.name)));
        Ok(layout)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|code| code.name.as_str()).chain(self.data.iter().map(|file| file.name.as_str()))
    }

    /// The code that the compiler is given, without the headers.
    pub(super) fn compiled(&self) -> impl Iterator<Item = &Code> {
        self.code.iter().filter(|code| self.sources.iter().any(|source| source[2..] == code.name))
    }

    fn is_free(&self, name: &str) -> bool {
        !self.names().any(|other| overlap(other, name))
    }

    fn add(
        &mut self,
        language: &Language,
        file: &SourceFile,
        role: Option<Role>,
        is_own: bool,
    ) -> Result<(), Unbuildable> {
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && part.len() <= 255 && !part.contains('\0');
        if file.name.len() > 1000 || !file.name.split('/').all(is_plain) {
            return Err(Unbuildable::BadName(file.name.clone()));
        }
        // A compiler goes by the extension, and knows it only in lower case.
        let name = match (role, file.name.rsplit_once('.')) {
            (Some(Role::Candidate | Role::Library), Some((stem, end))) => format!("{stem}.{}", end.to_lowercase()),
            _ => file.name.clone(),
        };
        if !self.is_free(&name) {
            return Err(Unbuildable::Twice(file.name.clone()));
        }
        let Some(role) = role else {
            self.data.push(file.clone());
            return Ok(());
        };
        let code = Code::new(&language.syntax, &file.name, name, &file.bytes, role, is_own);
        if code.is_binary() {
            return Err(Unbuildable::Binary(code.given));
        }
        if is_own && code.is_in_doubt(&language.syntax) {
            let name = printable(&code.given);
            self.doubts.push(format!(
                "{name} is not UTF-8, and its letters were not understood; name its encoding with `--encoding`"
            ));
        }
        self.code.push(code);
        Ok(())
    }

    /// A lone file gets one name for all: copies are built once, and `random.py` can't hide the library's module.
    /// For a driver, the file that it calls gets the name that it knows.
    fn rename_lead(
        &mut self,
        language: &Language,
        lead: Option<usize>,
        given: &ProblemCode,
        borrowed: Option<&SourceFile>,
    ) {
        let has_driver = !given.driver.is_empty();
        let is_imported = |lead: usize| {
            let folder = self.folder(language);
            (0..self.code.len()).any(|by| folder.needs(by).contains(&lead))
        };
        let lead = match lead {
            _ if self.code.len() == 1 && (self.data.is_empty() || has_driver) => 0,
            Some(lead) if has_driver && !is_imported(lead) => lead,
            _ => return,
        };
        let old = &self.code[lead].name;
        let end = match borrowed {
            Some(driver) => extension(&driver.name),
            None if language.is_source(old) || language.is_header(old) => extension(old),
            None => language.extensions[0].clone(),
        };
        let known_as = given.names.get(&end).map_or("solution", String::as_str);
        let name = format!("{}.{end}", if has_driver { known_as } else { "main" });
        if self.names().all(|other| other == old || !overlap(other, &name)) {
            self.code[lead].name = name;
        }
    }

    fn ready_own_code(&mut self, language: &Language, has_driver: bool) {
        for (number, code) in self.code.iter_mut().enumerate().filter(|(_, code)| code.is_own) {
            if let Some(text) = own_main::without_line_directives(&language.syntax, &code.text) {
                code.text = text;
            }
            if has_driver && let Some(text) = own_main::set_aside(&language.syntax, &code.text, number) {
                code.text = text;
                self.set_main_aside = true;
            }
        }
    }

    fn give_way_to(&mut self, name: &str) {
        if self.names().any(|other| other == name) {
            self.code.retain(|code| code.name != name);
            self.data.retain(|file| file.name != name);
            self.notes.push(format!("{} was replaced by the problem's own", printable(name)));
        }
    }

    /// The code comes first, in its order.
    fn folder<'a>(&'a self, language: &'a Language) -> Folder<'a> {
        let code = self
            .code
            .iter()
            .map(|code| File::code(&code.name, &code.text, &language.syntax, code.role == Role::Header));
        Folder::new(code.chain(self.data.iter().map(|file| File::new(&file.name, Some(&file.bytes), &[]))).collect())
    }

    fn plan(&mut self, language: &Language, has_driver: bool) {
        if language.syntax.grammar() == Some(Grammar::Pascal) {
            self.gather_units();
        }
        let mut plan = if language.settings.naming == Some(Naming::Java) {
            start::from_class(language, &mut self.code, has_driver)
        } else {
            let folder = self.folder(language);
            let plan = start::from_file(language, &self.code, &folder);
            let has_includes = self.names().count() > 1;
            let repair = |at| if has_includes { folder.with_working_includes(at) } else { None };
            let repaired: Vec<Option<String>> = (0..self.code.len()).map(repair).collect();
            for (code, repaired) in self.code.iter_mut().zip(repaired) {
                if let Some(text) = repaired {
                    code.text = text;
                }
                if csharp::is_built_with_mcs(language) {
                    code.text = csharp::in_older_form(language, &code.text);
                }
            }
            plan
        };
        if language.settings.naming == Some(Naming::Haskell) {
            plan.main = start::module_of(language, &self.code, &plan.main);
        }
        self.main = plan.main;
        self.sources = plan.sources;
        self.notes.extend(plan.ambiguity);
    }

    /// Free Pascal looks for a unit beside the program, and only under a name in lower case does it always find it.
    fn gather_units(&mut self) {
        let Some(main) = self.code.iter().find(|code| code.role == Role::Candidate) else { return };
        let home = folder_of(&main.name).to_owned();
        for at in 0..self.code.len() {
            let name = format!("{home}{}", base_name(&self.code[at].name).to_lowercase());
            if self.code[at].role == Role::Library && self.is_free(&name) {
                self.code[at].name = name;
            }
        }
    }
}

/// Whether two paths are the same, or one is inside the other.
fn overlap(a: &str, b: &str) -> bool {
    Path::new(a).starts_with(b) || Path::new(b).starts_with(a)
}

#[cfg(test)]
mod tests {
    use judge_problem::Workspace;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Languages;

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

    fn layout(id: &str, own: &[(&str, &str)], driver: &[(&str, &str)], shared: &[(&str, &str)]) -> Layout {
        let files = |files: &[(&str, &str)]| -> Vec<SourceFile> {
            files.iter().map(|&(name, text)| SourceFile { name: name.into(), bytes: text.into() }).collect()
        };
        let languages = Languages::new(&Workspace::default()).unwrap();
        let given = ProblemCode {
            driver: files(driver),
            shared: files(shared),
            keeps_names: !shared.is_empty(),
            ..ProblemCode::default()
        };
        Layout::new(languages.named(id).unwrap(), &Submission::new("any", files(own)), &given, MAX_SOURCE).unwrap()
    }

    #[test]
    fn the_driver_is_the_problems_file_that_calls_the_submission() {
        let driver = [("cases.py", "OFFSET = int('0')"), ("run.py", "from solution import f\nprint(f())")];
        let layout = layout("python", &[("mine.py", "def f(): return 0")], &driver, &[]);
        assert_eq!((layout.main.as_str(), layout.notes.len()), ("./run.py", 0));
    }

    #[test]
    fn only_a_package_that_the_driver_does_not_know_is_taken_away() {
        let driver = [("Main.java", "import tools.Box; import known.*; class Main { void main() {} }")];
        let own = [("A.java", "package hw; class A {}"), ("B.java", "package known; class B {}")];
        let layout = layout("java", &own, &driver, &[("tools/Box.java", "package tools; public class Box {}")]);
        let packaged: Vec<bool> = layout.code.iter().map(|code| code.text.starts_with("package")).collect();
        assert_eq!(packaged, [false, true, false, true]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_files_are_refused_or_laid_out_inside_the_box(files in files(), driver in files(), id in prop::sample::select(vec!["java", "cpp", "python"])) {
            static LANGUAGES: std::sync::LazyLock<Languages> = std::sync::LazyLock::new(|| Languages::new(&Workspace::default()).unwrap());
            let given = ProblemCode { driver, ..ProblemCode::default() };
            if let Ok(layout) = Layout::new(LANGUAGES.named(id).unwrap(), &Submission::new("any", files), &given, MAX_SOURCE) {
                let names: Vec<&str> = layout.names().collect();
                prop_assert!(names.iter().all(|name| !name.ends_with('/') && Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))));
                let clashes = |a: &&str| names.iter().filter(|b| Path::new(b).starts_with(a)).count() > 1;
                prop_assert!(!names.iter().any(clashes), "{names:?}");
                prop_assert!(layout.sources.iter().all(|source| source.strip_prefix("./").is_some_and(|name| names.contains(&name))));
            }
        }
    }
}
