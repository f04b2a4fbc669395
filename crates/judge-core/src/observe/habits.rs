//! Habits from Windows and its IDEs, and the source as it would be without them.

use std::ops::Range;
use std::sync::LazyLock;

use judge_source::{Grammar, Token, TokenKind};
use regex::Regex;

use crate::{Language, Submission};

/// Most sources have none of these, and need no closer look.
static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
    let signs = r#"(?im)conio|windows\.h|stdafx|pch\.h|tchar|_s\s*\(|void\s+main|_tmain|__int64|system\s*\(|getche?\s*\(|ReadKey|^\s*input\s*\(|nextLine\s*\(\s*\)\s*;|press|hit |drücke|нажм|натис|puls[ae]|presion|appuyez|按"#;
    Regex::new(signs).expect("a valid pattern")
});
static PRESS_A_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let press = "press|hit|drücke|нажмите|натисн|pulse|pulsa|presione|presiona|pressione|appuyez|按";
    Regex::new(&format!("(?i)(?:{press}).{{0,24}}(?:enter|return|key|taste|клавиш|tecla|touche|entrée|键)"))
        .expect("a valid pattern")
});
static WINDOWS_HEADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?im)^[ \t]*#[ \t]*include[ \t]*["<](conio|windows|stdafx|pch|tchar|dos)\.h[">]"#)
        .expect("a valid pattern")
});
/// They only pause the program or dress its window.
const WINDOW_CALLS: [&str; 8] = [
    "Sleep",
    "clrscr",
    "gotoxy",
    "Beep",
    "SetConsoleCP",
    "SetConsoleOutputCP",
    "SetConsoleTitle",
    "SetConsoleTextAttribute",
];
const WINDOW_COMMANDS: [&str; 6] = ["pause", "cls", "color", "chcp", "title", "mode"];

/// The submission without its habits, and their names; `None` if it has none. Every line keeps its number.
pub(super) fn without_habits(language: &Language, submission: &Submission) -> Option<(Submission, Vec<String>)> {
    let mut mended = submission.clone();
    let mut habits = Vec::new();
    for file in mended.files.iter_mut().filter(|file| language.is_source(&file.name) || language.is_header(&file.name))
    {
        // A byte for each character, so that a source in any encoding comes back as it was.
        let (encoding, text) = match str::from_utf8(&file.bytes) {
            Ok(text) => (encoding_rs::UTF_8, text.into()),
            Err(_) => (encoding_rs::WINDOWS_1252, encoding_rs::WINDOWS_1252.decode(&file.bytes).0),
        };
        if !SIGNS.is_match(&text) {
            continue;
        }
        let mut tokens = language.syntax.unparsed(&text).tokens();
        tokens.retain(|token| token.kind != TokenKind::Comment);
        let mut source = Source { text: &text, tokens, edits: Vec::new(), habits: &mut habits };
        source.mend(language);
        if !source.edits.is_empty() {
            file.bytes = encoding.encode(&source.edited()).0.into_owned();
        }
    }
    habits.sort();
    habits.dedup();
    (!habits.is_empty()).then_some((mended, habits))
}

struct Source<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    edits: Vec<(Range<usize>, String)>,
    habits: &'a mut Vec<String>,
}

/// A call: the text of each argument, and the place of its last token.
struct Call<'a> {
    arguments: Vec<&'a str>,
    last: usize,
}

impl<'a> Source<'a> {
    fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range.clone()])
    }

    /// Puts `new` in the place of the tokens from `first` to `last`.
    fn replace(&mut self, habit: &str, first: usize, last: usize, new: &str) {
        let range = self.tokens[first].range.start..self.tokens[last].range.end;
        let lost_lines = self.text[range.clone()].matches('\n').count().saturating_sub(new.matches('\n').count());
        let joint = if self.text[range.clone()].contains("\\\n") { "\\\n" } else { "\n" };
        self.edits.push((range, format!("{new}{}", joint.repeat(lost_lines))));
        self.habits.push(habit.into());
    }

    fn edited(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let mut edited = String::new();
        let mut copied = 0;
        for (range, new) in &self.edits {
            if range.start >= copied {
                edited.extend([&self.text[copied..range.start], new]);
                copied = range.end;
            }
        }
        edited + &self.text[copied..]
    }

    /// The place of the bracket that closes the one at `open`, and those of the commas directly between the two.
    fn closing(&self, open: usize) -> Option<(usize, Vec<usize>)> {
        let mut depth = 0;
        let mut commas = Vec::new();
        for at in open..self.tokens.len() {
            match self.word(at) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 1 => return Some((at, commas)),
                ")" | "]" | "}" => depth -= 1,
                "," if depth == 1 => commas.push(at),
                _ => {}
            }
        }
        None
    }

    fn call(&self, name: usize) -> Option<Call<'a>> {
        let (last, commas) = (self.word(name + 1) == "(").then(|| self.closing(name + 1))??;
        let bounds: Vec<usize> = [name + 1].into_iter().chain(commas).chain([last]).collect();
        let between =
            |pair: &[usize]| self.text[self.tokens[pair[0]].range.end..self.tokens[pair[1]].range.start].trim();
        Some(Call { arguments: bounds.windows(2).map(between).collect(), last })
    }

    fn mend(&mut self, language: &Language) {
        const LAST_PAUSE: &str = "a last \"press Enter\"";
        for at in 0..self.tokens.len() {
            let before = self.word(at.wrapping_sub(1));
            match (language.syntax.grammar(), self.word(at)) {
                (_, text) if self.tokens[at].kind == TokenKind::Literal && PRESS_A_KEY.is_match(text) => {
                    self.replace(LAST_PAUSE, at, at, "\"\"");
                }
                (Some(Grammar::C | Grammar::Cpp), _) => self.mend_c(at),
                (Some(Grammar::Python), "input") if before == "=" && PRESS_A_KEY.is_match(self.word(at + 2)) => {
                    if let Some(call) = self.call(at) {
                        self.replace(LAST_PAUSE, at, call.last, "__import__('sys').stdin.readline().strip()");
                    }
                }
                // An `input` whose value is thrown away still takes its line, if there is one.
                (Some(Grammar::Python), "input")
                    if self.starts_line(at) && !matches!(before, "(" | "," | "[" | "\\") =>
                {
                    if let Some(call) = self.call(at).filter(|call| self.starts_line(call.last + 1)) {
                        self.replace(LAST_PAUSE, at, call.last, "__import__('sys').stdin.readline()");
                    }
                }
                (Some(Grammar::Java), scanner) if matches!(before, ";" | "}") => {
                    let words: Vec<&str> = (1..6).map(|step| self.word(at + step)).collect();
                    let reads_later = (at + 3..self.tokens.len()).any(|later| self.word(later).starts_with("next"));
                    if words == [".", "nextLine", "(", ")", ";"] && !reads_later {
                        self.replace(LAST_PAUSE, at, at, &format!("if ({scanner}.hasNextLine()) {scanner}"));
                    }
                }
                (Some(Grammar::CSharp), "ReadKey") => {
                    if let Some(call) = self.call(at).filter(|call| self.word(call.last + 1) == ";") {
                        self.replace(LAST_PAUSE, at, call.last, "Read()");
                    }
                }
                _ => {}
            }
        }
        if language.is_c_family() {
            self.mend_includes();
        }
    }

    /// The end of the file counts as a line's start.
    fn starts_line(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else { return true };
        self.text[..token.range.start].rsplit('\n').next().is_none_or(|before| before.trim().is_empty())
    }

    fn mend_includes(&mut self) {
        for found in WINDOWS_HEADER.captures_iter(self.text) {
            let name = found[1].to_lowercase();
            // What a program gets from them in passing.
            let instead = if name == "windows" { "stdlib.h" } else { "stdio.h" };
            self.edits.push((found.get(0).map_or(0..0, |whole| whole.range()), format!("#include <{instead}>")));
            self.habits.push(format!("`{name}.h`"));
        }
    }

    fn mend_c(&mut self, at: usize) {
        let name = self.word(at);
        let habit = format!("`{name}`");
        let before = self.word(at.wrapping_sub(1));
        match name {
            "__int64" => return self.replace(&habit, at, at, "long long"),
            "_tmain" => return self.replace(&habit, at, at, "main"),
            "_TCHAR" => return self.replace("`_tmain`", at, at, "char"),
            "main" if before == "void" => return self.mend_void_main(at),
            _ => {}
        }
        let is_known =
            name.ends_with("_s") || name.contains("getch") || name == "system" || WINDOW_CALLS.contains(&name);
        // After a type it is the student's own function.
        let is_declared = matches!(before, "void" | "int" | "char" | "." | "->");
        if !is_known || is_declared {
            return;
        }
        let Some(Call { arguments, last }) = self.call(at) else { return };
        let new = match (name, &arguments[..]) {
            ("getch" | "_getch" | "getche" | "_getche", _) => "getchar()".into(),
            ("printf_s" | "fprintf_s", _) => return self.replace(&habit, at, at, name.trim_end_matches("_s")),
            ("scanf_s" | "sscanf_s" | "fscanf_s", _) => {
                let kept = without_sizes(&arguments, usize::from(name != "scanf_s"));
                format!("{}({})", name.trim_end_matches("_s"), kept.join(", "))
            }
            ("strcpy_s" | "strcat_s", [to, .., from]) => format!("{}({to}, {from})", name.trim_end_matches("_s")),
            ("fopen_s", [file, path, mode]) => format!("((*({file}) = fopen({path}, {mode})) ? 0 : 1)"),
            ("system", [command]) => {
                let command = command.trim_matches('"').split([' ', '>']).next().unwrap_or_default().to_lowercase();
                if WINDOW_COMMANDS.contains(&command.as_str()) {
                    let first = at - self.qualifier_length(at);
                    self.replace(&format!("`system(\"{command}\")`"), first, last, "(void)0");
                }
                return;
            }
            _ if WINDOW_CALLS.contains(&name) => "(void)0".into(),
            _ => return,
        };
        self.replace(&habit, at, last, &new);
    }

    /// How many tokens a `std::` before this one takes.
    fn qualifier_length(&self, at: usize) -> usize {
        let before = &self.text[..self.tokens[at].range.start];
        let start = before.strip_suffix("std::").map_or(before.len(), str::len);
        self.tokens[..at].iter().rev().take_while(|token| token.range.start >= start).count()
    }

    fn mend_void_main(&mut self, name: usize) {
        const HABIT: &str = "`void main`";
        let Some(open) = self.call(name).map(|call| call.last + 1).filter(|&open| self.word(open) == "{") else {
            return;
        };
        let Some((close, _)) = self.closing(open) else { return };
        self.replace(HABIT, name - 1, name - 1, "int");
        for at in open..close {
            if self.word(at) == "return" && self.word(at + 1) == ";" {
                self.replace(HABIT, at, at, "return 0");
            }
        }
        self.replace(HABIT, close, close, "return 0; }");
    }
}

/// The arguments of `scanf_s` without the size that follows each buffer. The one at `format` is the format.
fn without_sizes<'a>(arguments: &[&'a str], format: usize) -> Vec<&'a str> {
    static CONVERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"%%|%(\*?)\d*[hlLjzt]*(.)").expect("a valid pattern"));
    let Some((head, targets)) = arguments.split_at_checked(format + 1) else { return arguments.to_vec() };
    let conversions =
        CONVERSION.captures_iter(head[format]).filter(|found| found.get(1).is_some_and(|star| star.is_empty()));
    let is_buffer: Vec<bool> = conversions.map(|found| "sc[".contains(&found[2])).collect();
    // Many leave the sizes out, and Windows lets them.
    if targets.len() <= is_buffer.len() {
        return arguments.to_vec();
    }
    let mut kept = head.to_vec();
    let mut targets = targets.iter();
    for is_buffer in is_buffer {
        kept.extend(targets.next());
        if is_buffer {
            targets.next();
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use judge_problem::Workspace;

    use super::*;
    use crate::{Languages, SourceFile};

    fn mended(name: &str, text: &str) -> Option<String> {
        let languages = Languages::new(&Workspace::default()).unwrap();
        let submission = Submission::new(name, vec![SourceFile { name: name.into(), bytes: text.into() }]);
        let (mended, _) = without_habits(languages.for_file(name).unwrap(), &submission)?;
        Some(String::from_utf8(mended.files[0].bytes.clone()).unwrap())
    }

    #[test]
    fn each_habit_gives_way_to_its_standard_form() {
        for (name, text, expected) in [
            (
                "a.c",
                "#include <Conio.h>\nvoid main() { if (a) return; getch(); }",
                "#include <stdio.h>\nint main() { if (a) return 0; getchar(); return 0; }",
            ),
            ("a.c", "scanf_s(\"%d %s %c\", &n,\n s, 9, &c, 1);", "scanf(\"%d %s %c\", &n, s, &c)\n;"),
            ("a.cpp", "std::system(\"PAUSE\"); Sleep(f(1));", "(void)0; (void)0;"),
            ("a.py", "n = input()\ninput('Done')\n", "n = input()\n__import__('sys').stdin.readline()\n"),
            ("a.py", "print('Press any key to exit')", "print(\"\")"),
        ] {
            assert_eq!(mended(name, text).unwrap(), expected);
        }
    }

    #[test]
    fn a_habit_in_a_comment_or_a_string_is_none() {
        assert_eq!(mended("a.c", "// void main() getch()\nint main() { puts(\"scanf_s(1)\"); system(\"ls\"); }"), None);
        assert_eq!(mended("a.py", "print(\n  input()\n)\ninput().split()\n"), None);
    }
}
