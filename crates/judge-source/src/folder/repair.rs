//! What a compiler must be told, and have changed, to build a program as its author's IDE did.

use super::file::joined;
use super::index::Folder;
use crate::grammar::Grammar;
use crate::names::{base_name, stem};
use crate::outline::{Import, ImportKind};

impl Folder<'_> {
    /// The sources that another file includes, and that must not be compiled by themselves as well.
    pub fn included_sources(&self) -> Vec<usize> {
        let mut included = Vec::new();
        for (by, file) in self.files.iter().enumerate() {
            // The pattern comes first, which spares a library such as testlib.h the parse.
            let imports = file.syntax.map(|syntax| syntax.imports_by_pattern(file.text())).unwrap_or_default();
            let may_be_source = |import: &Import| {
                import.kind == ImportKind::Module
                    || self.included(by, import).is_some_and(|at| self.files[at].is_source())
            };
            if imports.iter().any(may_be_source) {
                included.extend(self.needs(by).iter().filter(|&&at| self.files[at].is_source()));
            }
        }
        included
    }

    /// The file's text with each include that does not lead to the file that it means made to do so, on the same line.
    /// `None` if all do.
    pub fn with_working_includes(&self, from: usize) -> Option<String> {
        let file = &self.files[from];
        let grammar = file.grammar()?;
        let imports = match grammar {
            // No parse is needed, since a change in a comment does no harm.
            Grammar::C | Grammar::Cpp => file.syntax?.imports_by_pattern(file.text()),
            Grammar::JavaScript | Grammar::Go | Grammar::Pascal => self.outline(from).imports.clone(),
            _ => return None,
        };
        let text = file.text();
        let mut repaired = String::new();
        let mut copied_to = 0;
        for import in &imports {
            let Some(path) = self.working_path(from, grammar, import) else { continue };
            let is_angled = import.kind == ImportKind::SystemPath && text[import.range.end..].starts_with('>');
            let Some(before) = text.get(copied_to..import.range.start - usize::from(is_angled)) else { continue };
            tracing::debug!(file = file.path, written = import.name, path, "repaired an include");
            let quote = if is_angled { "\"" } else { "" };
            repaired.extend([before, quote, &path, quote]);
            copied_to = import.range.end + usize::from(is_angled);
        }
        (copied_to > 0).then(|| repaired + &text[copied_to..])
    }

    /// `None` if the import works as it is, or means none of these files.
    fn working_path(&self, from: usize, grammar: Grammar, import: &Import) -> Option<String> {
        let here = self.files[from].folder();
        let target = match (grammar, import.kind) {
            (Grammar::Go, _) => {
                self.files[*self.go_package(from, &import.name).first()?].folder().trim_end_matches('/')
            }
            (_, ImportKind::Path | ImportKind::SystemPath) => &self.files[self.included(from, import)?].path,
            _ => return None,
        };
        let place = joined(here, &import.name).unwrap_or_default();
        let is_right = match grammar {
            // Node adds the extension, or the `index.js`.
            Grammar::JavaScript => {
                place == target || (target.starts_with(&place) && [base_name(&place), "index"].contains(&stem(target)))
            }
            Grammar::Go => place == target && import.name.starts_with('.'),
            _ => place == target && import.kind == ImportKind::Path && !import.name.starts_with('/'),
        };
        let is_quotable = !target.contains(['"', '\'', '\\', '\n']);
        (is_quotable && (!is_right || import.name.contains('\\'))).then(|| relative(here, target))
    }
}

/// The way from `folder` to `path`.
fn relative(folder: &str, path: &str) -> String {
    let shared = folder.split_inclusive('/').zip(path.split_inclusive('/')).take_while(|(a, b)| a == b);
    let shared: usize = shared.map(|(part, _)| part.len()).sum();
    match folder[shared..].matches('/').count() {
        0 => format!("./{}", &path[shared..]),
        up => "../".repeat(up) + &path[shared..],
    }
}
