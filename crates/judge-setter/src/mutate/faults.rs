//! The small faults that can be planted in a source. They are found in its text, so they fit any language that
//! looks like C or Python; one that makes no sense there does not compile, and is not counted.

use std::ops::Range;
use std::sync::LazyLock;

use judge_core::extension;
use regex::Regex;
use serde::Serialize;

use crate::sources::{blanked, is_python};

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

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"long long int\b|long (?:long|double)\b|\d+\.\d[\w.]*|\d[\w']*|\w+|\.\.=|<=>|[=!]==|<<=?|>>>?=?|[-=]>|<-|[<>=!]=|&&|\|\||\S",
    )
});
/// What is no part of the algorithm: includes, attributes, imports, and Rust's unit tests at the end of the file.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"#\[cfg\(test\)\]\s*mod\b(?s:.*)|(?m:^[ \t]*(?:#[ \t]*(?:include|pragma)|#!?\[|(?:import|from|use|package) |if __name__).*)",
    )
});
/// Innermost angle brackets that hold only what a type can.
static GENERIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w:] ?<(?:[\w(\[&'](?:[\w:,*'()\[\]; =.]|&\w|&\[)*)?>"));
/// An assignment, a step, a call or a jump that has a line to itself, or follows a condition on one.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let target = r"\*?[A-Za-z_][\w.:]*(?:\[.*\]|->\w+|\.\w+)*";
    let simple = format!(
        r"break|continue|return|(?:\+\+|--){target}|{target}(?:\+\+|--|\(.*\)| *(?:[-+*/%|&^]|<<|>>|//)?= *[^=\s].*?)"
    );
    pattern(&format!(r"(?m)^[ \t]*(?:(?:else )?(?:if|for|while) ?\(.*\) +|else +)??({simple})(;?)[ \t]*$"))
});

/// In the order of the text.
pub(super) fn faults(name: &str, text: &str) -> Vec<Fault> {
    let mut code = blanked(name, text);
    for aside in Vec::from_iter(ASIDE.find_iter(&code).map(|found| found.range())) {
        code.replace_range(aside.clone(), &" ".repeat(aside.len()));
    }
    let is_strict = matches!(extension(name).as_str(), "rs" | "go");
    let mut faults = statements(name, &code);
    if !is_python(name) {
        hide_generics(&mut code);
    }
    let tokens: Vec<regex::Match> = TOKEN.find_iter(&code).collect();
    for (at, token) in tokens.iter().enumerate() {
        let mut plant = |kind, new: &str| faults.push(Fault { kind, places: vec![token.range()], new: new.into() });
        let (word, before) = (token.as_str(), at.checked_sub(1).map_or("", |before| tokens[before].as_str()));
        // `||` with nothing before it starts a closure.
        let is_closure = word == "||" && matches!(before, "(" | "," | "=" | "move");
        if let Some(&(_, new, kind)) = SWAPS.iter().find(|swap| swap.0 == word && !is_closure) {
            plant(kind, new);
        }
        if let Some((_, new)) = NARROWER.iter().find(|(wide, _)| *wide == word && !is_strict && !is_python(name)) {
            plant(FaultKind::Width, new);
        }
        // Not a tuple's field, and not the exit code.
        let is_value = (before != "." || code[..token.start()].ends_with("..")) && (before, word) != ("return", "0");
        if let Some(number) = word.replace(['_', '\''], "").parse::<u64>().ok().filter(|_| is_value) {
            plant(FaultKind::Bound, &number.checked_sub(1).unwrap_or(1).to_string());
        }
    }
    for (wide, narrow) in NARROWER_THROUGHOUT.iter().filter(|_| is_strict) {
        // As a word, or as the suffix of a number.
        let ends = tokens.iter().filter(|token| {
            token
                .as_str()
                .strip_suffix(wide)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(|c: char| c.is_ascii_digit()))
        });
        let places: Vec<_> = ends.map(|token| token.end() - wide.len()..token.end()).collect();
        faults.extend((!places.is_empty()).then(|| Fault { kind: FaultKind::Width, places, new: (*narrow).into() }));
    }
    faults.sort_by_key(|fault| (fault.places[0].start, fault.kind));
    faults
}

fn statements(name: &str, code: &str) -> Vec<Fault> {
    let needs_no_semicolon = is_python(name) || matches!(extension(name).as_str(), "go" | "js" | "mjs" | "cjs");
    let is_balanced = |text: &str| {
        let depths = text.chars().scan(0, |depth, c| {
            *depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            Some(*depth)
        });
        depths.fold((0, 0), |(least, _), depth| (depth.min(least), depth)) == (0, 0)
    };
    let fault = |found: regex::Captures| {
        let (statement, has_semicolon) = (found.get(1)?, !found[2].is_empty());
        let text = statement.as_str();
        let is_whole = is_balanced(text) && !text.ends_with([',', ':', '\\']) && !text.contains(';');
        let is_header = ["if(", "for(", "while(", "switch("].iter().any(|start| text.starts_with(start));
        let new = if is_python(name) { "pass" } else { "" };
        (is_whole && !is_header && (has_semicolon || needs_no_semicolon)).then(|| Fault {
            kind: FaultKind::Statement,
            places: vec![statement.range()],
            new: new.into(),
        })
    };
    STATEMENT.captures_iter(code).filter_map(fault).collect()
}

/// Blanks the brackets of `vector<pair<int, int>>`, from the inside out, so that they are not taken for comparisons.
fn hide_generics(code: &mut String) {
    loop {
        let found: Vec<_> = GENERIC.find_iter(code).map(|found| found.range()).collect();
        if found.is_empty() {
            return;
        }
        for range in found {
            let hidden = code[range.clone()].replace(['<', '>'], " ");
            code.replace_range(range, &hidden);
        }
    }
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
