//! A C or C++ project that is built with `make`.

use std::sync::Arc;

use judge_exec::{File, Purpose, Store, Toolchain};
use judge_problem::{LanguageSettings, Make, Problem};
use judge_source::names::{base_name, extension, squash};

use super::built::Built;
use super::compile::Build;
use super::flags::flags_for;
use super::instrument::Instrument;
use super::probe::ensure_language_works;
use super::recipe::Recipe;
use super::source::Source;
use super::support::compiler;
use crate::problem::clean;
use crate::process::{lay_over, why_it_failed};
use crate::text::{contains, first_lines};
use crate::{Context, Event, JudgeError, Language, SourceFile, Submission, cache, printable};

/// Scripts in this folder stand in for the compilers, and add flags whatever the Makefile says.
const WRAPPERS: &str = ".compilers";
const OUTPUT_FOLDERS: [&str; 3] = ["bin", "build", "obj"];
const COMPILERS: [(&str, [&str; 3]); 2] = [("c", ["cc", "gcc", "clang"]), ("cpp", ["c++", "g++", "clang++"])];

/// `None` if there is no Makefile, neither the problem's nor the student's. `given` are the problem's files.
pub(crate) async fn build_with_make(
    cx: &Context,
    problem: &Problem,
    language: &Arc<Language>,
    submission: &Submission,
    given: &[SourceFile],
    recipe: &Recipe,
) -> Result<Option<Build>, JudgeError> {
    let is_makefile = |name: &str| Make::FILES.iter().any(|known| name.eq_ignore_ascii_case(known));
    let Some(makefile) = given.iter().chain(&submission.files).find(|file| is_makefile(&file.name)) else {
        return Ok(None);
    };
    let store = cx.store();
    let stored = |files: &[SourceFile]| -> Result<Vec<File>, JudgeError> {
        let files = files.iter().filter(|file| !is_makefile(&file.name));
        files.map(|file| Ok(File::new(&file.name, store.put(&file.bytes)?))).collect()
    };
    let mut files = Vec::new();
    for file in stored(&submission.files)? {
        if !file.name.split('/').all(|part| !matches!(part, "" | "." | "..") && part.len() <= 255) {
            return Ok(Some(Build::refused(format!("{} can't be the name of a file", printable(&file.name)))));
        }
        lay_over(&mut files, &[file]);
    }
    lay_over(&mut files, &stored(given)?);
    lay_over(&mut files, &[File::new("Makefile", store.put(&clean(&makefile.bytes))?)]);

    let toolchain = Arc::new(toolchain(cx, language).await?);
    let command = format!("PATH=\"$PWD/{WRAPPERS}:$PATH\" exec make --silent");
    let mut process = compiler(cx, &toolchain, language, vec!["/bin/sh".into(), "-c".into(), command]);
    process.inputs = wrappers(cx, problem, recipe)?;
    process.writable.clone_from(&files);
    process.collect = vec![".".into()];
    if !contains(&makefile.bytes, "mkdir") {
        // An empty folder does not survive being handed in.
        let is_missing = |folder: &&str| {
            contains(&makefile.bytes, folder) && !files.iter().any(|file| file.name.split('/').next() == Some(folder))
        };
        let is_target = |folder: &str| {
            contains(&makefile.bytes, &format!("-o {folder} ")) || contains(&makefile.bytes, &format!("\n{folder}:"))
        };
        process.folders = OUTPUT_FOLDERS
            .into_iter()
            .filter(is_missing)
            .filter(|folder| !is_target(folder))
            .map(String::from)
            .collect();
    }
    let action = cache::action(cx, Purpose::Build, process);
    cx.emit(Event::Doing(format!("building {}", printable(&submission.name))));
    let run = cache::obtain(cx, &action).await?;
    let said =
        first_lines(&[store.read_start(&run.main.stdout, 64 * 1024)?, store.read(&run.main.stderr)?].concat(), 40);
    if !run.main.succeeded() {
        let works = if run.is_fresh() { ensure_language_works(cx, language, None).await } else { Ok(()) };
        let message = if said.is_empty() { format!("make {}", why_it_failed(&run.main, &action.main)) } else { said };
        let mut build = Build::refused(message);
        // The last line is make's own, and 127 is the code of a command that was not found.
        if store.read(&run.main.stderr)?.trim_ascii_end().ends_with(b"Error 127") {
            if given.contains(makefile) {
                let why = format!("it calls a program that this machine does not have\n{}", build.message);
                return run.settle(Err(JudgeError::BrokenProgram { path: problem.folder.join(&makefile.name), why }));
            }
            build.notes.push("its Makefile calls a program that this machine does not have".into());
        }
        return run.settle(works.map(|()| Some(build)));
    }
    let mut made = run.main.files.clone();
    run.settle(Ok(()))?;

    made.retain(|file| !file.name.starts_with(WRAPPERS) && extension(&file.name) != "o");
    let mut build = Build::refused(said);
    let programs = programs(store, problem, &made, &files)?;
    let Some(program) = programs.first() else {
        let wanted = problem.make.as_ref().and_then(|make| make.program.as_deref()).unwrap_or("program");
        return Ok(Some(Build::refused(format!("make built no {}", printable(wanted)))));
    };
    if programs.len() > 1 {
        let all = programs.join(", ");
        build.notes.push(printable(format!("make built more than one program ({all}); {program} was run")));
    }
    let mut settings = language.settings.clone();
    settings.run = Some(vec!["{main}".into()]);
    Instrument::allow_sanitizers(&mut settings);
    let is_instrumented = language.is_instrumented;
    let language =
        Arc::new(Language { is_instrumented, plain: Some(language.clone()), ..Language::new(&language.id, settings) });
    let source = |file: &SourceFile| Source {
        name: file.name.clone(),
        given: printable(&file.name),
        lines: file.bytes.split(|&byte| byte == b'\n').count(),
        is_own: true,
    };
    let is_code = |file: &&SourceFile| language.is_source(&file.name) || language.is_header(&file.name);
    let sources = submission.files.iter().filter(is_code).map(source).collect();
    build.program = Some(Built {
        main: format!("./{program}"),
        submitted: files,
        sources,
        ..Built::new(language, toolchain, made)
    });
    Ok(Some(build))
}

/// `make` and the compilers. That `make` is missing is a fault of the machine, and never a compile error.
async fn toolchain(cx: &Context, language: &Arc<Language>) -> Result<Toolchain, JudgeError> {
    let mut make = LanguageSettings::default();
    make.name = Some("A project with a Makefile".into());
    make.build = Some(vec!["make".into()]);
    make.version = Some(vec!["make".into(), "--version".into()]);
    make.install = Some("apt install make".into());
    let mut parts = Vec::new();
    for needed in [&Arc::new(Language::new("make", make)), language] {
        parts.push(cx.installed(needed).await?.toolchain.clone());
    }
    Ok(Toolchain::join(&parts, None))
}

fn wrappers(cx: &Context, problem: &Problem, recipe: &Recipe) -> Result<Vec<File>, JudgeError> {
    let mut files = Vec::new();
    for (id, names) in COMPILERS {
        let usual = cx.languages().named(id)?;
        let instrumented = recipe.instrument.apply(usual);
        let mut flags = flags_for(problem, usual).to_vec();
        let is_instrumented = instrumented.is_instrumented;
        if is_instrumented {
            let is_general =
                |word: &&String| ["-f", "-g", "-w", "-W", "-O", "-D"].iter().any(|start| word.starts_with(start));
            flags.extend(instrumented.build_command().iter().filter(is_general).cloned());
        }
        if flags.is_empty() {
            continue;
        }
        let flags = shlex::try_join(flags.iter().map(String::as_str)).unwrap_or_default();
        let mut script = String::from("#!/bin/sh\nhere=${PATH%%:*}\nPATH=${PATH#*:}\n");
        if is_instrumented {
            // Sanitizers can't be linked statically.
            script += "for word; do shift; [ \"$word\" = -static ] || set -- \"$@\" \"$word\"; done\n";
        }
        if let Some(extra) = &instrumented.extra_source {
            let add = format!("set -- \"$@\" -xnone \"$here/{}\"", extra.name);
            script += &format!(
                "case \" $* \" in *' -c '* | *' -E '* | *' -S '* | *' -MM '* | *' -shared '*) ;; *) {add} ;; esac\n"
            );
            lay_over(&mut files, &[File::new(format!("{WRAPPERS}/{}", extra.name), cx.store().put(&extra.bytes)?)]);
        }
        script += &format!("exec \"${{0##*/}}\" \"$@\" {flags}\n");
        let script = cx.store().put(script.as_bytes())?;
        files.extend(names.map(|name| File::new(format!("{WRAPPERS}/{name}"), script.clone())));
    }
    Ok(files)
}

/// The programs that `make` built and that may be meant, the likeliest first.
fn programs(store: &Store, problem: &Problem, made: &[File], given: &[File]) -> Result<Vec<String>, JudgeError> {
    let mut names = Vec::new();
    for file in made.iter().filter(|file| !given.contains(file) && !file.name.contains(".so")) {
        if store.read_start(&file.blob, 4)? == b"\x7fELF" {
            names.push(file.name.clone());
        }
    }
    if let Some(wanted) = problem.make.as_ref().and_then(|make| make.program.as_ref()) {
        names.retain(|name| name == wanted || base_name(name) == wanted);
    }
    let is_namesake = |name: &String| squash(base_name(name)) == squash(&problem.name);
    if names.iter().any(is_namesake) {
        names.retain(is_namesake);
    }
    names.sort_by_key(|name| (name.contains("test"), name.clone()));
    Ok(names)
}
