//! What a student may have: the statement, the public tests, and what `judge run` needs for them.

use super::{Export, Kit, Statement, numbered, rust};
use crate::{Checker, Error, Group, Kind, Problem, Protocol, Scoring};

fn quoted(value: impl Into<toml::Value>) -> String {
    value.into().to_string()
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
    let mut lines = vec!["format = 1".into(), format!("title = {}", quoted(&*problem.title))];
    lines.extend(problem.source.iter().map(|source| format!("source = {}", quoted(&**source))));
    lines.extend(match problem.kind {
        Kind::Batch => None,
        Kind::Interactive => Some("kind = \"interactive\"".into()),
        Kind::OutputOnly => Some("kind = \"output-only\"".into()),
    });
    lines.extend((problem.passes > 1).then(|| format!("passes = {}", problem.passes)));
    let limits = problem.limits;
    let (time, memory, output) = (limits.time.as_millis(), limits.memory.as_u64(), limits.output.as_u64());
    let size =
        |bytes: u64| if bytes.is_multiple_of(1 << 20) { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") };
    lines.push(format!(
        "\n[limits]\ntime = \"{time}ms\"\nmemory = \"{}\"\noutput = \"{}\"",
        size(memory),
        size(output)
    ));
    let files = [("input", &problem.files.input), ("output", &problem.files.output)];
    let files: String =
        files.iter().filter_map(|(key, name)| Some(format!("\n{key} = {}", quoted(name.as_deref()?)))).collect();
    lines.extend((!files.is_empty()).then(|| format!("\n[files]{files}")));

    let how = problem.comparison;
    lines.extend(match how.tolerance {
        Some(within) => {
            Some(format!("\n[compare]\nabsolute = {:e}\nrelative = {:e}", within.absolute, within.relative))
        }
        None if how.exact_space => Some("\n[compare]\nmode = \"exact\"".into()),
        None => how.ignore_case.then(|| "\n[compare]\nmode = \"case-insensitive\"".into()),
    });
    for (role, checker) in [("checker", &problem.checker), ("interactor", &problem.interactor)] {
        lines.extend(checker.as_ref().map(|checker| program(export, role, checker, kit)).transpose()?);
    }
    for (language, driver) in &problem.drivers {
        export.files_of(&format!("drivers/{language}"), driver);
    }
    for group in &public {
        lines.push(self::group(export, group, &public)?);
    }
    export.text("problem.toml", lines.join("\n") + "\n");

    if problem.kind == Kind::OutputOnly {
        // Its inputs are the task itself; only their answers are hidden.
        for test in problem.groups.iter().filter(|group| !group.public).flat_map(|group| &group.tests) {
            export.copy(format!("inputs/{}.in", test.name), &test.input);
        }
        export.note("the inputs of the hidden tests are in inputs/, without their answers");
    }
    Ok(())
}

fn program(export: &mut Export, role: &str, checker: &Checker, kit: Kit) -> Result<String, Error> {
    match rust::own_code(&checker.program)? {
        Some(code) => export.text(format!("{role}.rs"), rust::with_kit(&code, kit)?),
        None => drop(export.flat(role, &checker.program)?),
    }
    export.note(format!(
        "students get the source of the {role}, and the shared code that it uses; see that it gives no solution away"
    ));
    let protocol = if checker.protocol == Protocol::Icpc { "icpc" } else { "testlib" };
    Ok(format!("\n[{role}]\nprotocol = \"{protocol}\"\nargs = {}", quoted(checker.args.clone())))
}

fn group(export: &mut Export, group: &Group, public: &[&Group]) -> Result<String, Error> {
    let scoring = match group.scoring {
        Scoring::All => "all",
        Scoring::Sum => "sum",
        Scoring::Min => "min",
    };
    let requires = group.requires.iter().filter(|name| public.iter().any(|other| other.name == **name));
    let (name, points, requires) = (&group.name, group.points.to_f64(), quoted(requires.cloned().collect::<Vec<_>>()));
    let mut text = format!(
        "\n[[groups]]\nname = \"{name}\"\npublic = true\npoints = {points}\nscoring = \"{scoring}\"\nrequires = {requires}\ntests = [\n"
    );
    for (index, test) in group.tests.iter().enumerate() {
        // A test that problem.toml describes has a plain name already.
        let short = if test.origin.is_some() {
            test.short_name().into()
        } else {
            numbered(index, group.tests.len(), test.short_name())
        };
        let stem = format!("testdata/{name}/{short}");
        export.test(&stem, test)?;
        text += &format!("  {{ name = \"{short}\", file = \"{stem}.in\", answer = \"{stem}.ans\" }},\n");
    }
    Ok(text + "]")
}
