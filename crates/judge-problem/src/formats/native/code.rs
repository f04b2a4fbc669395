//! The keys of problem.toml that say how a submission is built, and what its code may use.

use std::collections::BTreeMap;

use toml::Spanned;

use super::loader::Loader;
use super::schema::Texts;
use crate::{CodeRule, Construct, Error, Make, Problem, Program, ProgramFile};

impl Loader<'_> {
    pub(super) fn flags(&self) -> BTreeMap<String, Vec<String>> {
        let flags = self.table.flags.iter().map(|(language, words)| {
            // `["-Wall -Wextra"]` is meant as two, and `["-DNAME=a b"]` as one.
            let split = words.0.iter().flat_map(|word| {
                let parts: Vec<&str> = word.split_whitespace().collect();
                if parts.iter().all(|part| part.starts_with('-')) { parts } else { vec![word.as_str()] }
            });
            (language.get_ref().clone(), split.map(str::to_owned).collect())
        });
        flags.collect()
    }

    pub(super) fn make(&self) -> Result<Option<Make>, Error> {
        match (&self.table.build, &self.table.program) {
            (None, None) => Ok(None),
            (None, Some(program)) => self.fail(program, "`program` has no effect here", "set `build = \"make\"`"),
            (Some(_), program) => {
                let mut files =
                    Make::FILES.iter().map(|name| ProgramFile { name: (*name).into(), path: self.folder.join(name) });
                let program = program.as_ref().map(|program| program.get_ref().trim_start_matches("./").into());
                Ok(Some(Make { makefile: files.find(|file| file.path.is_file()), program }))
            }
        }
    }

    /// The files that join every submission.
    pub(super) fn provided(&self) -> Result<BTreeMap<String, Program>, Error> {
        let files = self.own_files(self.table.provide.as_ref(), true)?;
        let program = (!files.is_empty()).then(|| Program { path: self.folder.into(), files, ..Program::default() });
        Ok(program.map(|program| (Problem::ANY_LANGUAGE.into(), program)).into_iter().collect())
    }

    pub(super) fn rules(&self) -> Result<Vec<CodeRule>, Error> {
        let mut rules = Vec::new();
        for spanned in &self.table.rules {
            let table = spanned.get_ref();
            let rule = CodeRule {
                forbid: self.constructs(table.forbid.as_ref())?,
                require: self.constructs(table.require.as_ref())?,
                message: table.message.clone(),
                points: self.points(table.points.as_ref())?,
            };
            if rule.forbid.is_empty() && rule.require.is_empty() {
                return self.fail(spanned, "this rule says nothing", "add `forbid` or `require`");
            }
            rules.push(rule);
        }
        Ok(rules)
    }

    fn constructs(&self, texts: Option<&Spanned<Texts>>) -> Result<Vec<Construct>, Error> {
        let Some(texts) = texts else { return Ok(Vec::new()) };
        let parse = |text: &String| match Construct::parse(text) {
            Some(construct) => Ok(construct),
            None => {
                self.fail(texts, &format!("unknown rule `{text}`"), &format!("expected one of: {}", Construct::FORMS))
            }
        };
        texts.get_ref().0.iter().map(parse).collect()
    }
}
