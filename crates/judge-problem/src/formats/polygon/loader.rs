//! What every part of reading a package needs, and the package's programs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::xml::Element;
use crate::files::file_name;
use crate::formats::package::Package;
use crate::{Error, Program, ProgramFile, RemarkKind};

pub(super) struct Loader<'a> {
    pub(super) package: &'a mut Package,
    pub(super) root: Element<'a>,
    /// Files that the package's programs may include, such as testlib.h.
    pub(super) resources: Vec<ProgramFile>,
    pub(super) generators: BTreeMap<String, Program>,
    /// Whether the checker is given `--testset` and `--group`.
    pub(super) tells_checker: bool,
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
    pub(super) fn testset(&mut self, judging: Element<'a>) -> Result<Element<'a>, Error> {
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
    pub(super) fn resources(&mut self) -> Result<BTreeMap<String, Program>, Error> {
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

    pub(super) fn source_path(&self, element: Element) -> Result<PathBuf, Error> {
        let source = element.need("source")?;
        self.package.named(source.attribute("path").ok_or_else(|| source.error("it has no `path`"))?)
    }

    pub(super) fn source(&mut self, element: Element) -> Result<Program, Error> {
        let mut program = self.package.program(&self.source_path(element)?)?;
        program.language = match element.need("source")?.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => Some("python2".into()),
            kind if kind.starts_with("python.pypy") => Some("pypy".into()),
            _ => None,
        };
        Ok(program)
    }

    /// Whether a checker understands `--testset` and `--group`. One with an older testlib.h fails on them.
    pub(super) fn takes_group(&self, checker: &Program) -> Result<bool, Error> {
        let mut mentions_them = false;
        for file in checker.files.iter().chain(&checker.shared) {
            let text = self.package.text(&file.path)?.unwrap_or_default();
            if text.contains("void registerTestlibCmd(") {
                return Ok(text.contains("checker.setGroup("));
            }
            mentions_them |= text.contains("--group") || text.contains("--testset");
        }
        Ok(mentions_them)
    }

    /// With the headers, and the other resources that it names. The rest could bring a second `main`.
    pub(super) fn tool(&mut self, element: Element) -> Result<Program, Error> {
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
