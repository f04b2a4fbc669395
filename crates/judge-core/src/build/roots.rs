//! Where, among some files, programs start.

use std::path::Path;

use crate::text::decode;
use crate::{Languages, SourceFile, Submission};

impl Submission {
    /// Whether its files are one program's, and not a program each.
    pub fn is_one_program(&self, languages: &Languages) -> bool {
        matches!(roots(languages, &self.files)[..], [root] if !root.name.contains('/'))
    }
}

/// The sources in which a program could start, and which no other pulls in.
pub fn roots<'a>(languages: &Languages, files: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let stem = |name: &str| Path::new(name).file_stem().map(ToOwned::to_owned);
    let (mut starts, mut included) = (Vec::new(), Vec::new());
    for file in files {
        let Some(language) = languages.for_file(&file.name) else { continue };
        let text = decode(&file.bytes);
        // `import a.b` and `#include "a/b.cpp"` both name `b`.
        let names = language.includes(&text).into_iter();
        included.extend(names.flat_map(|name| [stem(name), name.rsplit('.').next().and_then(stem)]));
        if language.has_entry_point(&text) && !file.name.ends_with("__init__.py") {
            starts.push(file);
        }
    }
    starts.retain(|file| !included.contains(&stem(&file.name)));
    starts
}
