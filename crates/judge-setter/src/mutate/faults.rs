//! The small faults that can be planted in a source. One that makes no sense where it stands does not compile, and is
//! not counted.

use std::ops::Range;

use judge_source::{Grammar, Parsed, Section, Token, TokenKind};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FaultKind {
    /// `<` for `<=`, `!=` for `==`, `min` for `max`.
    Comparison,
    /// A number or a range that is off by one.
    Bound,
    /// A narrower type.
    Width,
    /// A statement that is left out.
    Statement,
    /// `||` for `&&`.
    Logic,
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) kind: FaultKind,
    /// In order. Each is replaced by `new`.
    pub(super) places: Vec<Range<usize>>,
    pub(super) new: String,
}

impl Fault {
    pub(super) fn planted_in(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.places.iter().rev().for_each(|place| text.replace_range(place.clone(), &self.new));
        text
    }
}

const SWAPS: &[(&str, &str, FaultKind)] = &[
    ("<", "<=", FaultKind::Comparison),
    ("<=", "<", FaultKind::Comparison),
    (">", ">=", FaultKind::Comparison),
    (">=", ">", FaultKind::Comparison),
    ("==", "!=", FaultKind::Comparison),
    ("!=", "==", FaultKind::Comparison),
    ("===", "!==", FaultKind::Comparison),
    ("!==", "===", FaultKind::Comparison),
    ("min", "max", FaultKind::Comparison),
    ("max", "min", FaultKind::Comparison),
    ("..=", "..", FaultKind::Bound),
    ("&&", "||", FaultKind::Logic),
    ("||", "&&", FaultKind::Logic),
    ("and", "or", FaultKind::Logic),
    ("or", "and", FaultKind::Logic),
];

const NARROWER: &[(&str, &str)] = &[
    ("long long int", "int"),
    ("long long", "int"),
    ("long", "int"),
    ("ll", "int"),
    ("__int128", "long long"),
    ("int64_t", "int32_t"),
    ("uint64_t", "uint32_t"),
    ("long double", "float"),
    ("double", "float"),
];

/// Rust and Go convert nothing by themselves, so there a type is narrowed throughout the file.
const NARROWER_THROUGHOUT: &[(&str, &str)] = &[
    ("i128", "i64"),
    ("u128", "u64"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("i32", "i16"),
    ("u32", "u16"),
    ("f64", "f32"),
    ("int", "int32"),
    ("int64", "int32"),
    ("uint64", "uint32"),
];

/// In the order of the text.
pub(super) fn faults(name: &str, text: &str) -> Vec<Fault> {
    let parsed = Parsed::new(name, text);
    let is_python = parsed.grammar() == Some(Grammar::Python);
    let mut tokens = parsed.tokens();
    tokens.retain(|token| token.section == Section::Code && token.kind != TokenKind::Comment);
    let fault = |kind, place: Range<usize>, new: &str| Fault { kind, places: vec![place], new: new.into() };

    let nothing = if is_python { "pass" } else { "" };
    let mut faults: Vec<Fault> =
        parsed.simple_statements().into_iter().map(|place| fault(FaultKind::Statement, place, nothing)).collect();
    let mut before = "";
    for token in &tokens {
        let word = &text[token.range.clone()];
        if token.kind != TokenKind::Punctuation
            && let Some(&(_, new, kind)) = SWAPS.iter().find(|swap| swap.0 == word)
        {
            faults.push(fault(kind, token.range.clone(), new));
        }
        // Not a tuple's field, and not the exit code.
        let is_value = token.kind == TokenKind::Number && before != "." && (before, word) != ("return", "0");
        if is_value && let Ok(number) = word.replace(['_', '\''], "").parse::<u64>() {
            faults.push(fault(FaultKind::Bound, token.range.clone(), &number.checked_sub(1).unwrap_or(1).to_string()));
        }
        before = word;
    }
    match parsed.grammar() {
        Some(Grammar::Python) => {}
        Some(Grammar::Rust | Grammar::Go) => faults.extend(narrowed_throughout(text, &tokens)),
        _ => faults.extend(narrowed(text, &tokens)),
    }
    faults.sort_by_key(|fault| (fault.places[0].start, fault.kind));
    faults
}

fn narrowed(text: &str, tokens: &[Token]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut rest = tokens;
    while let [first, ..] = rest {
        let stands_here = |wide: &str| {
            let words = rest.iter().map(|token| &text[token.range.clone()]);
            words.take(wide.split(' ').count()).eq(wide.split(' '))
        };
        let found = NARROWER.iter().filter(|(wide, _)| stands_here(wide)).max_by_key(|(wide, _)| wide.len());
        let length = found.map_or(1, |(wide, _)| wide.split(' ').count());
        if let Some((_, new)) = found {
            let place = first.range.start..rest[length - 1].range.end;
            faults.push(Fault { kind: FaultKind::Width, places: vec![place], new: (*new).into() });
        }
        rest = &rest[length..];
    }
    faults
}

fn narrowed_throughout(text: &str, tokens: &[Token]) -> Vec<Fault> {
    let narrow = |&(wide, new): &(&str, &str)| {
        // As a word, or as the suffix of a number.
        let ends = tokens.iter().filter(|token| {
            let word = &text[token.range.clone()];
            word == wide || (token.kind == TokenKind::Number && word.ends_with(wide))
        });
        let places: Vec<_> = ends.map(|token| token.range.end - wide.len()..token.range.end).collect();
        (!places.is_empty()).then(|| Fault { kind: FaultKind::Width, places, new: new.into() })
    };
    NARROWER_THROUGHOUT.iter().filter_map(narrow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line that a fault changes, as it then reads.
    fn mutants(name: &str, text: &str) -> Vec<String> {
        let changed = |fault: &Fault| {
            let planted = fault.planted_in(text);
            planted.lines().zip(text.lines()).find(|(new, old)| new != old).unwrap().0.trim().to_owned()
        };
        faults(name, text).iter().map(changed).collect()
    }

    #[test]
    fn cpp_keeps_its_includes_templates_streams_comments_and_literals() {
        let text =
            "#include <vector>\nmap<int, vector<long long>> a; // a < 5\ncin >> p->x;\nputs(\"1 < 2\");\nreturn 0;\n";
        assert_eq!(mutants("a.cpp", text), ["map<int, vector<int>> a; // a < 5", ";"]);
    }

    #[test]
    fn cpp_without_spaces_has_each_kind_of_fault() {
        assert_eq!(
            mutants("a.cpp", "for(int i=0;i<n&&a>b;i++) s+=a[i];\n"),
            [
                "for(int i=1;i<n&&a>b;i++) s+=a[i];",
                "for(int i=0;i<=n&&a>b;i++) s+=a[i];",
                "for(int i=0;i<n||a>b;i++) s+=a[i];",
                "for(int i=0;i<n&&a>=b;i++) s+=a[i];",
                "for(int i=0;i<n&&a>b;i++) ;",
            ]
        );
    }

    #[test]
    fn python_has_its_own_comments_and_its_own_empty_statement() {
        let text = "if a // 2 and b:  # я < 1\n    c = 'x < y' + d\n";
        assert_eq!(mutants("a.py", text), ["if a // 1 and b:  # я < 1", "if a // 2 or b:  # я < 1", "pass"]);
    }

    #[test]
    fn rust_narrows_a_type_throughout_and_keeps_its_unit_tests() {
        let text =
            "let a: Vec<u64> = (b.0..=7u64).map(|| x).collect();\n#[cfg(test)]\nmod tests { const A: u8 = 1; }\n";
        assert_eq!(
            mutants("a.rs", text),
            [
                "let a: Vec<u32> = (b.0..=7u32).map(|| x).collect();",
                "let a: Vec<u64> = (b.0..7u64).map(|| x).collect();"
            ]
        );
    }
}
