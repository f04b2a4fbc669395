//! Java's rules for names: a file is called after its public class, and a program starts at a class.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::code_only;

/// What one source file declares.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Unit {
    /// The name, and the place of the whole declaration.
    pub(super) package: Option<(String, Range<usize>)>,
    pub(super) public_class: Option<String>,
    /// The classes with a `main`, as the JVM names them within their package: `Outer$Inner`.
    pub(super) mains: Vec<String>,
}

pub(super) fn scan(text: &str) -> Unit {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\w$]+|\S").expect("a valid pattern"));
    let code = code_only(text);
    let found: Vec<_> = TOKEN.find_iter(&code).collect();
    let tokens: Vec<&str> = found.iter().map(regex::Match::as_str).collect();
    let mut unit = Unit::default();
    // For each open brace, the class that it opened, if it did.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut public, mut parentheses) = (None, false, 0usize);
    for (at, &token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        match (token, rest) {
            ("(", _) => parentheses += 1,
            (")", _) => parentheses = parentheses.saturating_sub(1),
            // An annotation's array, a lambda or an anonymous class.
            _ if parentheses > 0 => {}
            ("package", _) if at == 0 => {
                if let Some(end) = rest.iter().position(|&token| token == ";") {
                    unit.package = Some((rest[..end].concat(), found[0].start()..found[end + 1].end()));
                }
            }
            ("public", _) => public = true,
            ("class" | "interface" | "enum", [name, ..]) | ("record", [name, "(" | "<", ..])
                if at == 0 || tokens[at - 1] != "." =>
            {
                declared = Some(*name);
                if public && open.is_empty() {
                    unit.public_class.get_or_insert_with(|| (*name).into());
                }
            }
            ("void", ["main", "(", parameters @ ..]) if takes_arguments_or_nothing(parameters) => {
                let classes: Option<Vec<&str>> = open.iter().copied().collect();
                unit.mains.extend(classes.map(|names| names.join("$")).filter(|class| !unit.mains.contains(class)));
            }
            ("{", _) => {
                open.push(declared.take());
                public = false;
            }
            ("}" | ";", _) => {
                open.truncate(open.len().saturating_sub(usize::from(token == "}")));
                public = false;
            }
            _ => {}
        }
    }
    unit
}

fn takes_arguments_or_nothing(tokens: &[&str]) -> bool {
    let parameters: Vec<&str> = tokens.iter().copied().take(20).take_while(|&token| token != ")").collect();
    let array = parameters.contains(&"[") || parameters.contains(&".");
    parameters.is_empty() || (parameters.contains(&"String") && array && !parameters.contains(&","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_comments_strings_and_annotations_are_not_classes() {
        let unit = scan(
            r#"/* public class A { */ package a.b;
            // class B { void main(String[] x) {
            @SuppressWarnings({"unchecked"}) public final class Real {
                char brace = '}'; String s = "\" class C {"; Object o = Real.class;
                void main(int depth) {}
                static class Inner { public static void main(String... args) {} }
            }
            class Other { static public void main(final String args[]) {} }"#,
        );
        assert_eq!(unit.package.unwrap().0, "a.b");
        assert_eq!(unit.public_class.as_deref(), Some("Real"));
        assert_eq!(unit.mains, ["Real$Inner", "Other"]);
    }
}
