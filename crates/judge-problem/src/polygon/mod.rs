//! Polygon's packages: problem.xml, with testlib programs.

mod solutions;
mod testset;
mod xml;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use crate::package::Package;
use crate::program::file_name;
use crate::{
    Checker, Error, Kind, Limits, NamedFiles, Problem, Program, ProgramFile, Protocol, RemarkKind, Scale, TestBytes,
    Validator,
};
use xml::Element;

pub(crate) const FILE: &str = "problem.xml";
/// Polygon states none.
const OUTPUT: ByteSize = ByteSize::mib(256);
/// The parser recurses, and a real file nests eight deep.
const DEEPEST: usize = 100;

struct Loader<'a> {
    package: &'a mut Package,
    root: Element<'a>,
    /// Files that the package's programs may include, such as testlib.h.
    resources: Vec<ProgramFile>,
    generators: BTreeMap<String, Program>,
}

pub(crate) fn load(package: &mut Package, mut problem: Problem) -> Result<Problem, Error> {
    let file = package.folder.join(FILE);
    let text = package.text(&file)?.unwrap_or_default();
    if depth(&text) > DEEPEST {
        return Err(Error::invalid(&file, format_args!("its elements nest more than {DEEPEST} deep")));
    }
    let document = roxmltree::Document::parse(&text).map_err(|error| Error::invalid(&file, error))?;
    let root = Element { node: document.root_element(), file: &file };
    let mut loader = Loader { package, root, resources: Vec::new(), generators: BTreeMap::new() };

    let names = root.all("names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    problem.title = name.and_then(|name| name.attribute("value")).map_or(problem.title, Into::into);
    let judging = root.need("judging")?;
    if judging.parsed::<u32>("run-count")?.is_some_and(|count| count != 1) {
        return Err(judging.error("problems that run a solution twice are not supported in this format"));
    }
    let testset = loader.testset(judging)?;
    problem.limits = Limits {
        time: Duration::from_millis(testset.need("time-limit")?.count(86_400_000)?),
        memory: ByteSize(testset.need("memory-limit")?.count(1 << 40)?),
        output: OUTPUT,
        exact: true,
        timing: None,
    };
    problem.test_bytes = TestBytes::Cleaned;
    problem.defines = vec!["ONLINE_JUDGE".into()];
    problem.includes = loader.resources()?;

    let percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let mut checker = |element| {
        let scale = if percent { Scale::Percent } else { Scale::Points };
        Ok::<_, Error>(Checker {
            program: loader.tool(element)?,
            protocol: Protocol::Testlib,
            args: Vec::new(),
            scale,
            time: None,
        })
    };
    problem.checker = Some(checker(root.need("assets/checker")?)?);
    problem.interactor = root.find("assets/interactor").map(checker).transpose()?;
    if problem.interactor.is_some() {
        problem.kind = Kind::Interactive;
    } else {
        problem.files = NamedFiles {
            input: stream(judging, "input-file", "stdin")?,
            output: stream(judging, "output-file", "stdout")?,
        };
    }
    for element in [root.all("assets/validators/validator"), root.all("assets/validator")].concat() {
        problem.validators.push(Validator { program: loader.tool(element)?, accepts_with: vec![0] });
        problem.specimens.extend(loader.specimens(element, &problem.validators, false)?);
    }
    problem.specimens.extend(loader.specimens(root.need("assets/checker")?, &[], true)?);
    problem.groups = loader.groups(testset, &problem.validators)?;
    for element in root.all("assets/solutions/solution") {
        if element.attribute("tag") == Some("do-not-run") {
            problem.set_aside.extend(loader.source_path(element).ok());
            continue;
        }
        let Some(solution) = loader.solution(element, testset, &problem.groups)? else { continue };
        if element.attribute("tag") == Some("main") {
            problem.reference = Some(solution.program.clone());
        }
        problem.solutions.push(solution);
    }
    Ok(Problem { generators: loader.generators, ..problem })
}

/// An upper bound on how deep the elements nest, for a file with no `>` in its values.
fn depth(text: &str) -> usize {
    let steps = text.split('<').skip(1).map(|tag| match tag.split_once('>').map_or(tag, |(tag, _)| tag) {
        tag if tag.starts_with('/') => -1,
        tag if tag.starts_with(['?', '!']) || (tag.ends_with('/') && tag.matches('"').count() % 2 == 0) => 0,
        _ => 1,
    });
    let depths = steps.scan(0usize, |depth, step: isize| {
        *depth = depth.saturating_add_signed(step);
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// The file that takes the place of a standard stream.
fn stream(judging: Element, attribute: &str, standard: &str) -> Result<Option<String>, Error> {
    match judging.attribute(attribute).filter(|name| *name != standard) {
        Some(name) if name.starts_with('.') || name.contains(['/', '\\']) => {
            Err(judging.error(format_args!("`{attribute}` should be a plain file name")))
        }
        name => Ok(name.map(Into::into)),
    }
}

/// Our ids for a type such as `cpp.g++17`, `java11` or `python.pypy3`.
fn language_ids(kind: &str) -> Vec<&str> {
    match kind.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit() || c == '*') {
        "python" => vec!["python", "pypy"],
        "pas" => vec!["pascal"],
        other => vec![other],
    }
}

impl<'a> Loader<'a> {
    /// The set called `tests`. Others, such as pretests, are not judged.
    fn testset(&mut self, judging: Element<'a>) -> Result<Element<'a>, Error> {
        let sets = judging.all("testset");
        let chosen = sets.iter().find(|set| set.attribute("name") == Some("tests")).copied();
        let chosen = chosen.map_or_else(|| judging.need("testset"), Ok)?;
        for other in sets.iter().filter(|set| set.node != chosen.node && set.find("tests/test").is_some()) {
            let name = other.attribute("name").unwrap_or_default();
            self.package.remark(RemarkKind::Ignored, other.file, format!("the testset `{name}` is not used"));
        }
        Ok(chosen)
    }

    /// Notes the resources of the package's own programs, and returns those that join a solution.
    fn resources(&mut self) -> Result<BTreeMap<String, Program>, Error> {
        let mut includes = BTreeMap::<String, Program>::new();
        for element in self.root.all("files/resources/file") {
            let path = self.package.named(element.attribute("path").unwrap_or_default())?;
            let file = ProgramFile { name: file_name(&path), path };
            if element.all("assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution")) {
                for id in element.attribute("for-types").unwrap_or_default().split(';').flat_map(language_ids) {
                    let files = &mut includes.entry(id.into()).or_default().files;
                    if !files.contains(&file) {
                        files.push(file.clone());
                    }
                }
            } else if file.path.is_file() {
                self.resources.push(file);
            }
        }
        Ok(includes)
    }

    fn source_path(&self, element: Element) -> Result<PathBuf, Error> {
        let source = element.need("source")?;
        self.package.named(source.attribute("path").ok_or_else(|| source.error("it has no `path`"))?)
    }

    fn source(&mut self, element: Element) -> Result<Program, Error> {
        let mut program = self.package.program(&self.source_path(element)?)?;
        program.language = match element.need("source")?.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => Some("python2".into()),
            kind if kind.starts_with("python.pypy") => Some("pypy".into()),
            _ => None,
        };
        Ok(program)
    }

    /// With the headers, and the other resources that it names. The rest could bring a second `main`.
    fn tool(&mut self, element: Element) -> Result<Program, Error> {
        let mut program = self.source(element)?;
        let text = self.package.text(&program.path)?.unwrap_or_default().to_lowercase();
        let own = file_name(&program.path);
        let wanted = self.resources.iter().filter(|file| match file.name.to_lowercase().rsplit_once('.') {
            _ if file.name == own => false,
            Some((_, "h" | "hpp")) => true,
            Some((stem, end @ ("py" | "pas" | "java"))) => own.ends_with(end) && text.contains(stem),
            _ => text.contains(&format!("\"{}\"", file.name.to_lowercase())),
        });
        program.shared = wanted.cloned().collect();
        Ok(program)
    }
}
