//! Builds a submission together with the teacher's JUnit files.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use judge_source::names::{extension, stem};
use judge_source::{JunitCase, junit_cases};

use super::parts::{Part, build_in_parts};
use crate::build::{Build, Recipe};
use crate::text::{contains, decode};
use crate::{Context, JudgeError, Language, SourceFile, Submission};

const MAIN: &str = include_str!("../../harness/JudgeJUnit.java");
/// Where Debian's packages put their jars.
const JAR_FOLDER: &str = "/usr/share/java";
/// A class of the student's with one of these names would take the place of JUnit's after an `import org.junit.*`.
const RESERVED_CLASSES: [&str; 3] = ["Assert", "Assertions", "TestCase"];

pub(super) struct Version {
    pub(super) name: &'static str,
    number: &'static str,
    runner: &'static str,
    jars: &'static str,
    package: &'static str,
    /// For its start-up, which the student must not pay for.
    extra_time: Duration,
}

pub(super) static VERSIONS: [Version; 2] = [
    Version {
        name: "JUnit 4",
        number: "4",
        runner: include_str!("../../harness/JudgeJUnit4.java"),
        jars: "junit4 hamcrest",
        package: "junit4",
        extra_time: Duration::from_secs(1),
    },
    Version {
        name: "JUnit 5",
        number: "5",
        runner: include_str!("../../harness/JudgeJUnit5.java"),
        jars: "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine \
               junit-platform-launcher opentest4j apiguardian-api univocity-parsers",
        package: "junit5",
        extra_time: Duration::from_secs(3),
    },
];

impl Version {
    fn of(file: &SourceFile) -> &'static Self {
        &VERSIONS[usize::from(contains(&file.bytes, "org.junit.jupiter"))]
    }

    /// They are read here and sent along with each program, so a cluster's workers need none.
    pub(super) fn read_jars(&self) -> Result<Vec<SourceFile>, JudgeError> {
        let read = |jar: &str| {
            let name = format!("{jar}.jar");
            let bytes = std::fs::read(Path::new(JAR_FOLDER).join(&name)).map_err(|_| JudgeError::MissingFramework {
                name: self.name,
                install: format!("apt install {}, or put its jars into the problem's folder", self.package),
            })?;
            Ok(SourceFile { name: format!("judge-lib/{name}"), bytes })
        };
        self.jars.split_whitespace().map(read).collect()
    }
}

#[derive(Clone)]
pub(crate) struct JunitTests {
    /// The tests, their helpers and their data.
    pub(crate) files: Vec<SourceFile>,
    cases: Vec<JunitCase>,
    /// Those that the problem does not bring itself.
    jars: Result<Vec<SourceFile>, JudgeError>,
}

impl JunitTests {
    pub(crate) fn new(files: Vec<SourceFile>) -> Self {
        let text =
            |file: &SourceFile| if extension(&file.name) == "java" { decode(&file.bytes) } else { String::new() };
        let texts: Vec<String> = files.iter().map(text).collect();
        let cases = junit_cases(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        let mut tests = Self { files, cases, jars: Ok(Vec::new()) };
        if !tests.files.iter().any(|file| extension(&file.name) == "jar" && stem(&file.name).starts_with("junit")) {
            tests.jars =
                tests.versions().map(Version::read_jars).collect::<Result<Vec<_>, _>>().map(|jars| jars.concat());
        }
        tests
    }

    fn versions(&self) -> impl Iterator<Item = &'static Version> {
        let is_used =
            |version: &&Version| self.cases.iter().any(|case| Version::of(&self.files[case.file]).name == version.name);
        VERSIONS.iter().filter(is_used)
    }

    /// Each case's name, with that of its file.
    pub(crate) fn cases(&self) -> Result<Vec<(String, String)>, JudgeError> {
        self.jars.as_ref().map_err(Clone::clone)?;
        Ok(self.cases.iter().map(|case| (name_of(case), self.files[case.file].name.clone())).collect())
    }

    /// Whether the file holds a class that tests extend, and so need have no case of its own.
    pub(crate) fn is_base(&self, name: &str) -> bool {
        self.files.iter().any(|file| contains(&file.bytes, &format!("extends {}", stem(name))))
    }

    pub(crate) async fn build(
        &self,
        cx: &Context,
        language: &Arc<Language>,
        submission: &Submission,
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        if let Some(class) = reserved_class(language, submission) {
            return Ok(Build::refused(format!("its class `{class}` would hide JUnit's; rename it")));
        }
        let jars = self.jars.as_ref().map_err(Clone::clone)?;
        let mut with_cases: Vec<usize> = self.cases.iter().map(|case| case.file).collect();
        with_cases.dedup();
        with_cases.retain(|&at| !self.is_base(&self.files[at].name) || self.cases.iter().all(|case| case.file == at));
        let part = |is_in: &dyn Fn(usize) -> bool| -> Part {
            let cases = self.cases.iter().filter(|case| is_in(case.file));
            cases.map(|case| (name_of(case), Version::of(&self.files[case.file]).number.to_owned())).collect()
        };
        // The cases of a class that others extend are in every build, and so in the first part.
        let parts: Vec<Part> = (with_cases.iter().enumerate())
            .map(|(number, &at)| part(&|file| file == at || (number == 0 && !with_cases.contains(&file))))
            .collect();

        let code = &mut recipe.problem_code;
        code.keeps_names = true;
        code.driver = vec![SourceFile { name: "JudgeJUnit.java".into(), bytes: MAIN.into() }];
        let runner = |version: &Version| SourceFile {
            name: format!("JudgeJUnit{}.java", version.number),
            bytes: version.runner.into(),
        };
        code.shared.extend(self.versions().map(runner).chain(jars.iter().cloned()));
        let recipe_for = |numbers: &[usize]| {
            let is_wanted = |at: usize, file: &SourceFile| match with_cases.iter().position(|&other| other == at) {
                Some(number) => numbers.contains(&number),
                None => !numbers.is_empty() || extension(&file.name) != "java",
            };
            let mut recipe = recipe.clone();
            let files = self.files.iter().enumerate().filter(|(at, file)| is_wanted(*at, file));
            recipe.problem_code.shared.extend(files.map(|(_, file)| file.clone()));
            recipe
        };
        // Where Maven and Gradle keep the files that tests load from the class path.
        let resources =
            self.files.iter().filter_map(|file| Some(&file.name[..file.name.find("resources/")? + "resources".len()]));
        let mut resources: Vec<&str> = resources.collect();
        resources.dedup();
        let all_jars = self.files.iter().chain(jars).filter(|file| extension(&file.name) == "jar");
        let language = self
            .with_class_path(language, &all_jars.map(|file| file.name.as_str()).chain(resources).collect::<Vec<_>>());
        build_in_parts(cx, &language, submission, &parts, recipe_for).await
    }

    fn with_class_path(&self, language: &Arc<Language>, paths: &[&str]) -> Arc<Language> {
        let mut settings = language.settings.clone();
        // The jars come first, so that no class of the student's can stand in for one of theirs.
        let option = ["-cp".to_owned(), format!("{}:classes:.", paths.join(":"))];
        for command in [&mut settings.build, &mut settings.run].into_iter().flatten() {
            let at = command.iter().position(|word| word == "{sources}" || word == "{main}").unwrap_or(command.len());
            command.splice(at..at, option.clone());
        }
        let start_up = self.versions().map(|version| version.extra_time).max().unwrap_or_default();
        settings.extra_time = Some(language.extra_time + start_up);
        settings.extra_memory = Some(language.extra_memory + ByteSize::mib(64));
        Arc::new(Language { plain: Some(language.clone()), ..Language::new(&language.id, settings) })
    }
}

fn name_of(case: &JunitCase) -> String {
    format!("{}::{}", case.class, case.method)
}

fn reserved_class(language: &Language, submission: &Submission) -> Option<&'static str> {
    submission.code().find_map(|file| {
        let text = decode(&file.bytes);
        let code = language.syntax.unparsed(&text).code_only();
        let words: Vec<&str> =
            code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        let is_declared = |name: &str| {
            words.windows(2).any(|pair| ["class", "interface", "enum"].contains(&pair[0]) && pair[1] == name)
        };
        RESERVED_CLASSES.into_iter().find(|name| is_declared(name))
    })
}
