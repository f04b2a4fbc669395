//! Checkers and validators, made to build and answer as the ICPC format has it.

use super::files::{Content, Export, Kit, read_text};
use super::rust;
use crate::files::file_name;
use crate::{Checker, Error, Program, Protocol};

/// Ours may accept with 0.
const VALIDATOR: &str = r#"$PROGRAM "$@"
code=$?
[ $code -eq 0 ] && exit 42
exit $code
"#;

const TESTLIB_CHECKER: &str = r#"input=$1 answer=$2 feedback=$3
shift 3
cat > "$feedback/output.txt"
$PROGRAM "$input" "$feedback/output.txt" "$answer" "$@" 2> "$feedback/judgemessage.txt"
code=$?
rm "$feedback/output.txt"
case $code in
  0) exit 42 ;;
  1|2|4|8) exit 43 ;;
  7) sed -n 's/^points \([^ ]*\).*/\1/p' "$feedback/judgemessage.txt" | tail -n 1 > "$feedback/score_multiplier.txt"; exit 42 ;;
  *) exit 1 ;;
esac
"#;

/// Whether a checker's own source speaks of giving part of a test's points.
pub(super) fn gives_shares(checker: &Checker) -> Result<bool, Error> {
    let signs = ["Reply::partial", "score_multiplier.txt", "score.txt", "quitp", "points "];
    let signs = if checker.protocol == Protocol::Icpc { &signs[..3] } else { &signs[3..] };
    let mut texts: Vec<String> = rust::own_code(&checker.program)?.into_iter().collect();
    for file in checker.program.files.iter().filter(|file| file_name(&file.path) != "testlib.h") {
        texts.push(read_text(&file.path)?);
    }
    Ok(texts.iter().any(|text| signs.iter().any(|sign| text.contains(sign))))
}

impl Export {
    pub(super) fn validator(&mut self, folder: &str, program: &Program, kit: Kit) -> Result<(), Error> {
        let accepts_with_42 = match rust::own_code(program)? {
            Some(code) => {
                self.text(format!("{folder}/main.rs"), rust::with_kit(&code, kit)?);
                code.contains("judge_kit")
            }
            None => self.flat(folder, program)?.is_some_and(|main| self.scripts(folder, &main, VALIDATOR)),
        };
        if !accepts_with_42 {
            self.note(format!("{} has to accept with exit code 42 in this format, not 0", program.name()));
        }
        Ok(())
    }

    /// With `in_points`, it is made to write its share of a test as points.
    pub(super) fn checker(&mut self, folder: &str, checker: &Checker, in_points: bool, kit: Kit) -> Result<(), Error> {
        let refuse = |why| Err(Error::invalid(&checker.program.path, why));
        match (rust::own_code(&checker.program)?, checker.protocol) {
            (Some(code), Protocol::Icpc) => {
                let code = if in_points {
                    code.replacen("fn main(", "fn checker_proper(", 1) + rust::SCORE_WRAPPER
                } else {
                    code
                };
                self.text(format!("{folder}/main.rs"), rust::with_kit(&code, kit)?);
            }
            _ if in_points => {
                return refuse(
                    "it gives shares of points, which only a Rust checker can in the legacy format; use --format icpc",
                );
            }
            (_, Protocol::Icpc) => drop(self.flat(folder, &checker.program)?),
            _ => {
                if !self
                    .flat(folder, &checker.program)?
                    .is_some_and(|main| self.scripts(folder, &main, TESTLIB_CHECKER))
                {
                    return refuse("a testlib checker is exported only from C, C++ or Python");
                }
            }
        }
        Ok(())
    }

    /// From 2025-09 on, a validator that is not in C, C++ or Python has to build itself.
    pub(super) fn script_rust_builds(&mut self) {
        let folders = self.files.keys().filter_map(|name| name.strip_suffix("/main.rs"));
        for build in folders.map(|folder| format!("{folder}/build")).collect::<Vec<_>>() {
            self.files.insert(build, Content::Script("#!/bin/sh\nrustc --edition=2021 -O -o run main.rs\n".into()));
        }
    }

    /// Puts a program and the shared files that it names side by side. Returns its source, if it has just one.
    pub(super) fn flat(&mut self, folder: &str, program: &Program) -> Result<Option<String>, Error> {
        let mut waiting: Vec<_> = program.files.iter().collect();
        let mut left: Vec<_> = program.shared.iter().collect();
        while let Some(file) = waiting.pop() {
            let text = read_text(&file.path)?;
            let is_named =
                |path: &std::path::Path| path.file_stem().is_some_and(|stem| text.contains(&*stem.to_string_lossy()));
            waiting.extend(left.extract_if(.., |shared| is_named(&shared.path)));
            let flatten = |line: &str| match line.split('"').nth(1) {
                Some(path) if line.trim_start().starts_with("#include") => {
                    line.replace(path, path.rsplit('/').next().unwrap_or(path)) + "\n"
                }
                _ => format!("{line}\n"),
            };
            self.text(format!("{folder}/{}", file_name(&file.path)), text.lines().map(flatten).collect::<String>());
        }
        let names = program.files.iter().map(|file| file_name(&file.path));
        let mut sources: Vec<String> = names.filter(|name| !name.ends_with(".h") && !name.ends_with(".hpp")).collect();
        Ok(if sources.len() == 1 { sources.pop() } else { None })
    }

    /// Adds `build` and `run`; false if the language is not one that such scripts may count on.
    fn scripts(&mut self, folder: &str, main: &str, run: &str) -> bool {
        let source = shlex::try_quote(main).unwrap_or_default();
        let build = match main.rsplit('.').next() {
            Some("py") => None,
            Some("c") => Some(format!("cc -O2 -o program ./{source} -lm")),
            Some("cpp" | "cc" | "cxx") => Some(format!("c++ -std=gnu++20 -O2 -o program ./{source}")),
            _ => return false,
        };
        let here = r#""$(dirname "$0")"/"#;
        let program = if build.is_some() { format!("{here}program") } else { format!("python3 {here}{source}") };
        let scripts = [("build", build.map(|line| line + "\n")), ("run", Some(run.replace("$PROGRAM", &program)))];
        for (name, script) in scripts.into_iter().filter_map(|(name, script)| Some((name, script?))) {
            self.files.insert(format!("{folder}/{name}"), Content::Script(format!("#!/bin/sh\n{script}")));
        }
        true
    }
}
