//! A problem's statements, as an export needs them.

use super::files::{Export, read_text};
use super::latex;
use crate::files::{entries, file_name, or_here};
use crate::{Error, Problem};

/// A statement in Markdown.
pub(super) struct Statement {
    pub(super) language: String,
    pub(super) title: Option<String>,
    pub(super) body: String,
}

impl Export {
    /// Reads the statements, and puts the pictures that they show in `folder`.
    pub(super) fn statements(&mut self, problem: &Problem, folder: &str) -> Result<Vec<Statement>, Error> {
        let mut statements = Vec::new();
        for path in entries(or_here(&problem.folder))? {
            let name = file_name(&path);
            let Some(language) = name.strip_prefix("statement").and_then(|rest| rest.strip_suffix(".md")) else {
                continue;
            };
            let text = read_text(&path)?;
            for picture in latex::pictures(&text) {
                let inside = crate::archive::confine(&picture).ok().filter(|name| problem.folder.join(name).is_file());
                match inside {
                    Some(name) => self.copy(format!("{folder}{name}"), &problem.folder.join(&name)),
                    None => self.note(format!("the picture {picture} is not in the problem's folder, and is left out")),
                }
            }
            let heading = text.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n'));
            statements.push(Statement {
                language: language.strip_prefix('.').unwrap_or("en").into(),
                title: heading.map(|(title, _)| title.trim().into()),
                body: heading.map_or(&*text, |(_, body)| body.trim_start()).into(),
            });
        }
        if statements.is_empty() {
            self.note("there is no statement");
        }
        Ok(statements)
    }
}
