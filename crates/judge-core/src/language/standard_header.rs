//! The header that a C++ source starts with, where a precompiled one can stand in for it.

use std::sync::LazyLock;

use regex::Regex;

/// Only comments may come first: a macro or a pragma before a header could change its meaning.
static FIRST_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let comments = r"(?:[ \t\r\n]|//[^\n\\]*\n|/\*[^*\\]*\*+(?:[^/*\\][^*\\]*\*+)*/)*";
    Regex::new(&format!(r"\A{comments}#[ \t]*include[ \t]*<([a-z_/+.]+)>")).expect("a valid pattern")
});

/// A third of each build's time for `bits/stdc++.h` goes to templates that these three headers instantiate for
/// themselves. Their include guards keep them out.
const RARE_PARTS: [&str; 3] = ["_GLIBCXX_FILESYSTEM", "_GLIBCXX_FUTURE", "_GLIBCXX_REGEX"];
/// A part of each name that those declare, and the two ways to write a name in pieces.
static RARE_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    let names = "filesystem|future|promise|packaged_task|launch|async|regex|[cs]match|sub_match|match_results";
    Regex::new(&format!(r"{names}|##|%:|\w\\[ \t]*\r?\n\w")).expect("a valid pattern")
});

/// What most programs start with. `<iostream>` brings `<string>` and much of any other usual header with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StandardHeader {
    Iostream,
    /// `bits/stdc++.h`, without its rare parts.
    Usual,
    /// `bits/stdc++.h`, whole.
    Whole,
}

impl StandardHeader {
    /// The one for a program with this main source. `texts` is all of its code, headers too.
    pub(crate) fn of<'a>(source: &str, mut texts: impl Iterator<Item = &'a str>) -> Option<Self> {
        match &FIRST_INCLUDE.captures(source)?[1] {
            "iostream" => Some(Self::Iostream),
            "bits/stdc++.h" if texts.any(|text| RARE_NAMES.is_match(text)) => Some(Self::Whole),
            "bits/stdc++.h" => Some(Self::Usual),
            _ => None,
        }
    }

    /// As a source includes it.
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Iostream { "iostream" } else { "bits/stdc++.h" }
    }

    /// The source that it is precompiled from.
    pub(crate) fn source(self) -> String {
        let guards = RARE_PARTS.iter().filter(|_| self == Self::Usual).map(|guard| format!("#define {guard} 1\n"));
        guards.chain([format!("#include <{}>\n", self.name())]).collect()
    }
}

/// Whether the streams are among the includes that a source starts with, where no `#if` can leave them out.
pub(crate) fn includes_streams(mut source: &str) -> bool {
    while let Some(include) = FIRST_INCLUDE.captures(source) {
        if matches!(&include[1], "iostream" | "bits/stdc++.h") {
            return true;
        }
        source = &source[include[0].len()..];
    }
    false
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::process::Command;

    use super::*;

    fn of(source: &str) -> Option<StandardHeader> {
        StandardHeader::of(source, [source].into_iter())
    }

    #[test]
    fn only_a_header_that_comes_first_is_replaced() {
        assert_eq!(of("/* a */ // b\n # include<iostream>\n"), Some(StandardHeader::Iostream));
        assert_eq!(of("#include <bits/stdc++.h>\nint n;"), Some(StandardHeader::Usual));
        for rest in ["int future;", "std::regex r;", "#define J(a, b) a##b", "int fut\\\nure;"] {
            assert_eq!(of(&format!("#include <bits/stdc++.h>\n{rest}")), Some(StandardHeader::Whole), "{rest}");
        }
        for before in ["#define NDEBUG\n", "#pragma GCC optimize(3)\n", "#include <vector>\n", "// \\\n"] {
            assert_eq!(of(&format!("{before}#include <iostream>\n")), None, "{before}");
        }
    }

    #[test]
    fn streams_count_only_where_they_are_surely_included() {
        for before in ["", "#include <vector> // a\n#include<stdio.h>\r\n", "/* #if 0 */"] {
            assert!(includes_streams(&format!("{before}#include <iostream>\n")), "{before}");
        }
        for before in ["#ifdef LOCAL\n", "#include <cstdio>\n// ", "#include <cstdio>\n/*\n"] {
            assert!(!includes_streams(&format!("{before}#include <iostream>\n")), "{before}");
        }
    }

    /// Asks this machine's g++ about every word in the whole header.
    #[test]
    fn a_program_that_could_tell_what_is_left_out_gets_the_whole_header() {
        let folder = tempfile::tempdir().unwrap();
        let ask = |source: &str, flags: &[&str]| {
            std::fs::write(folder.path().join("a.cpp"), source).unwrap();
            let mut command = Command::new("g++");
            let output = command.args(["-std=gnu++20", "a.cpp"]).args(flags).current_dir(&folder).output().unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        let text = ask(&StandardHeader::Whole.source(), &["-E", "-P", "-dD"]);
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let words: BTreeSet<&str> = words.filter(|word| word.starts_with(char::is_alphabetic)).collect();
        let words: Vec<&str> = words.into_iter().collect();
        // A line for each of three questions: is it a macro, a name in `std`, or a global name?
        let questions = words.iter().enumerate().map(|(at, word)| {
            let line = 3 * at + 1;
            format!(
                "#ifdef {word}\n#line {line}\n#error\n#else\n#line {}\n\
                 namespace a{at} {{ using std::{word}; }}\nnamespace b{at} {{ using ::{word}; }}\n#endif\n",
                line + 1
            )
        });
        let questions: String = questions.collect();
        let refused_lines = |header: StandardHeader| -> BTreeSet<usize> {
            let said = ask(&(header.source() + &questions), &["-fsyntax-only", "-fno-diagnostics-show-caret"]);
            said.lines().filter_map(|line| line.strip_prefix("a.cpp:")?.split(':').next()?.parse().ok()).collect()
        };
        let (whole, usual) = (refused_lines(StandardHeader::Whole), refused_lines(StandardHeader::Usual));
        let left_out: Vec<&str> = whole.symmetric_difference(&usual).map(|line| words[(line - 1) / 3]).collect();
        assert!(left_out.contains(&"promise") && left_out.contains(&"smatch"), "{left_out:?}");
        assert_eq!(left_out.iter().filter(|word| !RARE_NAMES.is_match(word)).collect::<Vec<_>>(), [&""; 0]);
    }
}
