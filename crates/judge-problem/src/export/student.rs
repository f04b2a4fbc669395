//! What a student may have: the statement, the public tests, and what `judge run` needs for them.

use bytesize::ByteSize;
use serde::Serialize;

use super::files::{Export, Kit, numbered};
use super::rust;
use super::statements::Statement;
use crate::{Checker, Comparison, Error, Group, Kind, NamedFiles, Problem, Protocol, Scoring};

/// The keys of problem.toml that a student's copy has. TOML leaves out those that are `None`.
#[derive(Serialize)]
struct ProblemTable<'a> {
    format: u32,
    title: &'a str,
    source: Option<&'a str>,
    kind: Kind,
    passes: Option<u32>,
    limits: LimitsTable,
    files: Option<FilesTable<'a>>,
    compare: Option<CompareTable>,
    checker: Option<CheckerTable<'a>>,
    interactor: Option<CheckerTable<'a>>,
    groups: Vec<GroupTable<'a>>,
}

#[derive(Serialize)]
struct LimitsTable {
    time: String,
    memory: String,
    output: String,
}

#[derive(Serialize)]
struct FilesTable<'a> {
    input: Option<&'a str>,
    output: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "mode", rename_all = "kebab-case")]
enum CompareTable {
    Float { absolute: f64, relative: f64 },
    Exact,
    CaseInsensitive,
}

#[derive(Serialize)]
struct CheckerTable<'a> {
    protocol: Protocol,
    args: &'a [String],
}

#[derive(Serialize)]
struct GroupTable<'a> {
    name: &'a str,
    public: bool,
    points: f64,
    scoring: Scoring,
    requires: Vec<&'a String>,
    tests: Vec<TestTable>,
}

#[derive(Serialize)]
struct TestTable {
    name: String,
    file: String,
    answer: String,
}

pub(super) fn write(export: &mut Export, problem: &Problem, kit: Kit) -> Result<(), Error> {
    let public: Vec<&Group> = problem.groups.iter().filter(|group| group.public).collect();
    if public.is_empty() {
        return Err(Error::invalid(&problem.folder, "it has no public tests; add a group called `sample`"));
    }
    for Statement { language, title, body } in export.statements(problem, "")? {
        export.text(
            format!("statement.{language}.md"),
            format!("# {}\n\n{body}", title.as_ref().unwrap_or(&problem.title)),
        );
    }
    let (limits, files) = (problem.limits, &problem.files);
    let table = ProblemTable {
        format: 1,
        title: &problem.title,
        source: problem.source.as_deref(),
        kind: problem.kind,
        passes: (problem.passes > 1).then_some(problem.passes),
        limits: LimitsTable {
            time: format!("{}ms", limits.time.as_millis()),
            memory: exact_size(limits.memory),
            output: exact_size(limits.output),
        },
        files: (*files != NamedFiles::default())
            .then_some(FilesTable { input: files.input.as_deref(), output: files.output.as_deref() }),
        compare: compare(problem.comparison),
        checker: problem.checker.as_ref().map(|checker| program(export, "checker", checker, kit)).transpose()?,
        interactor: problem.interactor.as_ref().map(|one| program(export, "interactor", one, kit)).transpose()?,
        groups: public.iter().map(|one| group(export, one, &public)).collect::<Result<_, _>>()?,
    };
    export.text("problem.toml", toml::to_string(&table).map_err(|error| Error::invalid(&problem.folder, error))?);
    for (language, driver) in &problem.drivers {
        export.files_of(&format!("drivers/{language}"), driver);
    }

    if problem.kind == Kind::OutputOnly {
        // Its inputs are the task itself; only their answers are hidden.
        for test in problem.groups.iter().filter(|group| !group.public).flat_map(|group| &group.tests) {
            export.copy(format!("inputs/{}.in", test.name), &test.input);
        }
        export.note("the inputs of the hidden tests are in inputs/, without their answers");
    }
    Ok(())
}

fn exact_size(size: ByteSize) -> String {
    let bytes = size.as_u64();
    if bytes.is_multiple_of(1 << 20) { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") }
}

fn compare(how: Comparison) -> Option<CompareTable> {
    match how.tolerance {
        Some(within) => Some(CompareTable::Float { absolute: within.absolute, relative: within.relative }),
        None if how.exact_space => Some(CompareTable::Exact),
        None => how.ignore_case.then_some(CompareTable::CaseInsensitive),
    }
}

fn program<'a>(export: &mut Export, role: &str, checker: &'a Checker, kit: Kit) -> Result<CheckerTable<'a>, Error> {
    match rust::own_code(&checker.program)? {
        Some(code) => export.text(format!("{role}.rs"), rust::with_kit(&code, kit)?),
        None => drop(export.flat(role, &checker.program)?),
    }
    export.note(format!(
        "students get the source of the {role}, and the shared code that it uses; see that it gives no solution away"
    ));
    Ok(CheckerTable { protocol: checker.protocol, args: &checker.args })
}

fn group<'a>(export: &mut Export, group: &'a Group, public: &[&Group]) -> Result<GroupTable<'a>, Error> {
    let mut tests = Vec::new();
    for (index, test) in group.tests.iter().enumerate() {
        // A test that problem.toml describes has a plain name already.
        let name = if test.origin.is_some() {
            test.short_name().into()
        } else {
            numbered(index, group.tests.len(), test.short_name())
        };
        let stem = format!("testdata/{}/{name}", group.name);
        export.test(&stem, test)?;
        tests.push(TestTable { name, file: format!("{stem}.in"), answer: format!("{stem}.ans") });
    }
    Ok(GroupTable {
        name: &group.name,
        public: true,
        points: group.points.to_f64(),
        scoring: group.scoring,
        requires: group.requires.iter().filter(|name| public.iter().any(|other| other.name == **name)).collect(),
        tests,
    })
}
