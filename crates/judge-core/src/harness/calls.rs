//! Builds a submission whose tests are calls.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use judge_exec::File;
use judge_problem::{Origin, Problem};
use judge_source::names::extension;
use judge_source::{Function, Grammar, Parsed, Token, TokenKind};

use super::bytecode::bytecode;
use super::parts::{Part, build_in_parts};
use crate::build::{Build, Recipe, build};
use crate::process::lay_over;
use crate::text::decode;
use crate::{Context, JudgeError, Language, SourceFile, Submission, read_all};

const PYTHON: &str = include_str!("../../harness/judge_calls.py");
/// Only an imported module is read as bytecode. A `run` of judge.toml's may leave the working folder off the path.
const PYTHON_START: &str =
    "import sys\nsys.path.insert(0, '')\nimport judge_calls\ndel sys.path[0]\njudge_calls.main()\n";
const JAVASCRIPT: &str = include_str!("../../harness/judge_calls.cjs");
const JAVA_VALUES: &str = include_str!("../../harness/JudgeValues.java");
const C_REPORT: &str = include_str!("../../harness/judge_report.h");
const C_VALUES: &str = include_str!("../../harness/judge_values.h");
const CPP_VALUES: &str = include_str!("../../harness/judge_values.hpp");

#[derive(Clone)]
pub(crate) struct Calls {
    /// The code of each test, once.
    pub(crate) tests: Vec<String>,
    /// What comes before a submission in the same language.
    pub(crate) setup: Vec<SourceFile>,
}

impl Calls {
    pub(crate) fn read(problem: &Problem) -> Result<Self, JudgeError> {
        let mut tests = BTreeSet::new();
        for test in problem.tests() {
            let path = match &test.origin {
                Some(Origin::File(path)) if !test.input.is_file() => path,
                _ => &test.input,
            };
            let code = match &test.origin {
                Some(Origin::Text(code)) if !test.input.is_file() => code.replace("\r\n", "\n"),
                _ => decode(&std::fs::read(path).map_err(JudgeError::reading(path))?),
            };
            if code.trim().is_empty() {
                return Err(judge_problem::Error::at_line(path, 1, "this test is empty; it should hold a call").into());
            }
            tests.insert(code.trim().to_owned());
        }
        Ok(Self { tests: tests.into_iter().collect(), setup: read_all(&problem.test_code)? })
    }

    pub(crate) fn takes(language: &Language) -> bool {
        matches!(language.syntax.grammar(), Some(Grammar::Python | Grammar::JavaScript | Grammar::Java))
            || language.is_c_family()
    }

    pub(crate) async fn build(
        &self,
        cx: &Context,
        language: &Arc<Language>,
        submission: &Submission,
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        let is_for_it = |file: &&SourceFile| language.is_source(&file.name) || language.is_header(&file.name);
        let setup: Vec<&SourceFile> = self.setup.iter().filter(is_for_it).collect();
        let (harness, setup_name) = match language.syntax.grammar() {
            Some(Grammar::Python) => (file("judge_start.py", PYTHON_START), "judge_setup.py"),
            Some(Grammar::JavaScript) => (file("judge_calls.cjs", JAVASCRIPT), "judge_setup.js"),
            _ => {
                recipe.problem_code.shared.extend(setup.iter().copied().cloned());
                return self.compile(cx, language, submission, &setup, recipe).await;
            }
        };
        let mut submission = submission.clone();
        let lead = submission.lead().map(|lead| lead.name.clone());
        if let Some(lead) = submission.files.iter_mut().find(|file| Some(&file.name) == lead.as_ref())
            && language.syntax.grammar() == Some(Grammar::JavaScript)
            && let Some(guarded) = language.syntax.parse(&decode(&lead.bytes)).with_guarded_statements()
        {
            lead.bytes = guarded.into();
        }
        let mut build = build(cx, language, &submission, &recipe).await?;
        if let Some(program) = &mut build.program {
            let setup: String = setup.iter().map(|file| decode(&file.bytes) + "\n").collect();
            program.args = vec![std::mem::replace(&mut program.main, format!("./{}", harness.name))];
            for SourceFile { name, bytes } in [harness, file(setup_name, &setup)] {
                lay_over(&mut program.files, &[File::new(name, cx.store().put(&bytes)?)]);
            }
            if language.syntax.grammar() == Some(Grammar::Python) {
                let module = File::new("judge_calls.py", cx.store().put(PYTHON.as_bytes())?);
                let compiled = bytecode(cx, program, &module).await?;
                lay_over(&mut program.files, &[vec![module], compiled].concat());
            }
        }
        Ok(build)
    }

    async fn compile(
        &self,
        cx: &Context,
        language: &Arc<Language>,
        submission: &Submission,
        setup: &[&SourceFile],
        mut recipe: Recipe,
    ) -> Result<Build, JudgeError> {
        recipe.problem_code.keeps_names = true;
        let mut submission = submission.clone();
        let methods = if language.is_c_family() { Vec::new() } else { open_methods(language, &mut submission) };
        let parts: Vec<Part> =
            (0..).zip(&self.tests).map(|(at, code): (usize, _)| vec![(code.clone(), at.to_string())]).collect();
        let recipe_for = |numbers: &[usize]| {
            let tests = numbers.iter().map(|&number| (number, self.tests[number].as_str()));
            let mut recipe = recipe.clone();
            recipe.problem_code.driver = match language.is_c_family() {
                true => c_driver(language, &submission, setup, tests),
                false => java_driver(&methods, tests),
            };
            recipe
        };
        build_in_parts(cx, language, &submission, &parts, recipe_for).await
    }
}

fn file(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.into(), bytes: text.into() }
}

/// The submission is included, so that the tests see its types and its `static` functions.
fn c_driver<'a>(
    language: &Language,
    submission: &Submission,
    setup: &[&SourceFile],
    tests: impl Iterator<Item = (usize, &'a str)>,
) -> Vec<SourceFile> {
    let values = match language.syntax.grammar() {
        Some(Grammar::C) => file("judge_values.h", C_VALUES),
        _ => file("judge_values.hpp", CPP_VALUES),
    };
    // Its extension is in lower case by the time it is built.
    let lead = submission.lead().map(|lead| match lead.name.rsplit_once('.') {
        Some((stem, _)) if language.is_source(&lead.name) => format!("{stem}.{}", extension(&lead.name)),
        _ => lead.name.clone(),
    });
    let setup = setup.iter().map(|file| file.name.clone());
    let included = [values.name.clone()].into_iter().chain(setup).chain(lead).chain(["judge_tests.h".into()]);
    let driver: String = included.map(|name| format!("#include \"{name}\"\n")).collect();

    let mut cases = String::from("#pragma GCC system_header\nstatic void judge_test(judge_int judge_number) {\n");
    for (number, code) in tests {
        let (statements, value) = split_last_expression("a.cpp", code);
        let _ = writeln!(cases, "if (judge_number == {number}) {{\n{statements}\nJUDGE_SHOW(({value}));\n}}");
    }
    let driver = file(&format!("judge_calls.{}", language.extensions[0]), &driver);
    vec![driver, values, file("judge_report.h", C_REPORT), file("judge_tests.h", &(cases + "}\n"))]
}

/// The methods of a Java submission, none of which is private any more.
fn open_methods(language: &Language, submission: &mut Submission) -> Vec<Function> {
    let mut methods = Vec::new();
    for file in submission.files.iter_mut().filter(|file| language.is_source(&file.name)) {
        let text = String::from_utf8_lossy(&file.bytes).into_owned();
        let functions = language.syntax.parse(&text).usage().map(|usage| usage.functions).unwrap_or_default();
        // In a file that is not UTF-8, the places in the text are not those in its bytes.
        if text.len() == file.bytes.len() {
            let private =
                functions.iter().filter(|function| function.is_static).filter_map(|function| function.private.clone());
            private.for_each(|word| file.bytes[word].fill(b' '));
        }
        methods.extend(functions);
    }
    methods
}

fn java_driver<'a>(methods: &[Function], tests: impl Iterator<Item = (usize, &'a str)>) -> Vec<SourceFile> {
    let mut functions = String::new();
    let mut switch = String::new();
    for (number, code) in tests {
        let code = with_receivers(code, methods);
        let (statements, value) = split_last_expression("a.java", &code);
        let _ =
            writeln!(functions, "static Object test{number}() throws Throwable {{\n{statements}\nreturn {value};\n}}");
        let _ = writeln!(switch, "case {number}: return test{number}();");
    }
    let driver = format!(
        "import java.util.*;
public class JudgeCalls {{
{functions}
public static void main(String[] args) throws Exception {{
JudgeValues.report(new JudgeValues.Call() {{ public Object value() throws Throwable {{
switch (Integer.parseInt(args[0])) {{
{switch}default: return null;
}} }} }});
}} }}
"
    );
    vec![file("JudgeCalls.java", &driver), file("JudgeValues.java", JAVA_VALUES)]
}

/// Turns `add(1, 2)` into `Calc.add(1, 2)`, so that a test need not know what the student's class is called.
fn with_receivers(code: &str, methods: &[Function]) -> String {
    let tokens = code_tokens("a.java", code);
    let word = |at: usize| tokens.get(at).map_or("", |token| &code[token.range.clone()]);
    let mut edited = code.to_owned();
    for at in (0..tokens.len()).rev() {
        let is_bare_call = word(at + 1) == "(" && !matches!(word(at.wrapping_sub(1)), "." | "new");
        let method = methods.iter().find(|method| is_bare_call && method.name == word(at));
        match method.and_then(|method| Some((method.class.as_ref()?, method.is_static))) {
            Some((class, true)) => edited.insert_str(tokens[at].range.start, &format!("{class}.")),
            Some((class, false)) => edited.insert_str(tokens[at].range.start, &format!("new {class}().")),
            None => {}
        }
    }
    edited
}

fn code_tokens(name: &str, code: &str) -> Vec<Token> {
    let mut tokens = Parsed::new(name, code).tokens();
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

/// The statements of a test, and the expression after them. A semicolon may follow that.
fn split_last_expression<'a>(name: &str, code: &'a str) -> (&'a str, &'a str) {
    let mut tokens = code_tokens(name, code);
    while tokens.pop_if(|token| &code[token.range.clone()] == ";").is_some() {}
    let mut depth = 0;
    let mut start = 0;
    for (token, next) in tokens.iter().zip(tokens.iter().skip(1)) {
        let word = &code[token.range.clone()];
        depth += i32::from(matches!(word, "(" | "[" | "{")) - i32::from(matches!(word, ")" | "]" | "}"));
        // After a block comes a new statement, and after a list in braces comes a sign.
        let ends_block = word == "}" && matches!(next.kind, TokenKind::Word | TokenKind::Number | TokenKind::Literal);
        if depth == 0 && (word == ";" || ends_block) {
            start = next.range.start;
        }
    }
    (&code[..start], &code[start..tokens.last().map_or(start, |token| token.range.end)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_expression_is_found_after_any_statements() {
        for (code, value) in [
            ("add(1, 2)", "add(1, 2)"),
            ("add(1, 2); // three", "add(1, 2)"),
            ("int a[] = {1, 2};\nsum(a, 2)", "sum(a, 2)"),
            ("int n = 0; for (int i = 0; i < 3; i++) { n += f(\";\"); }\nn", "n"),
            ("vector<int>{1, 2}.size()", "vector<int>{1, 2}.size()"),
        ] {
            assert_eq!(split_last_expression("a.cpp", code).1, value);
        }
    }
}
