//! A student's source file, which is read whether or not it compiles.

use judge_source::{Parsed, Shape, Syntax, names};

/// The first line is the language's id and the file's name. The rest is the file.
pub(crate) fn read(input: &[u8]) -> bool {
    let input = String::from_utf8_lossy(input);
    let Some((heading, text)) = input.split_once('\n') else { return false };
    let Some((language, name)) = heading.split_once(' ') else { return false };

    let outline = Syntax::new(language, &[names::extension(name)], &["h"]).outline(text);
    assert!(outline.imports.iter().all(|import| text.get(import.range.clone()).is_some()), "an import is misplaced");

    let parsed = Parsed::new(name, text);
    assert_eq!(parsed.code_only().len(), text.len(), "blanking moved the code");
    assert!(parsed.simple_statements().into_iter().all(|range| text.get(range).is_some()), "a statement is misplaced");
    assert!(parsed.with_guarded_statements().is_none_or(|guarded| guarded.len() >= text.len()), "code was lost");
    if let Some(usage) = parsed.usage() {
        assert!(usage.recursion().is_none() || usage.may_recurse(), "a recursion is both certain and impossible");
    }

    let shape = Shape::of(&[(name.to_owned(), text.to_owned())], false);
    let last_line = text.matches('\n').count();
    assert!(shape.features.iter().all(|feature| feature.line as usize <= last_line), "a feature is on no line");
    !shape.features.is_empty()
}
