//! A problem's program that builds and starts itself, through scripts called `build` and `run`.

use std::sync::Arc;

use judge_exec::{File, Purpose, Toolchain};
use judge_problem::{LanguageSettings, Program};

use super::built::Built;
use super::support::compiler;
use crate::problem::clean;
use crate::text::contains;
use crate::{Context, JudgeError, Language, SourceFile, cache, read_all};

/// The languages that such scripts may count on.
const AT_HAND: [&str; 3] = ["c", "cpp", "python"];

pub(super) async fn build_scripted(cx: &Context, program: &Program) -> Result<Built, JudgeError> {
    let sources = read_all(&program.files)?;
    let toolchain = Arc::new(toolchain(cx, &sources).await?);
    let mut settings = LanguageSettings::default();
    settings.run = Some(command("run"));
    settings.processes = Some(true);
    let language = Arc::new(Language::new("script", settings));

    let mut files = Vec::new();
    for file in sources {
        // No shell runs a script with Windows line ends, which a checkout there gives it.
        let is_script = ["build", "run"].contains(&file.name.as_str()) && !file.bytes.contains(&0);
        let bytes = if is_script { clean(&file.bytes) } else { file.bytes };
        files.push(File::new(file.name, cx.store().put(&bytes)?));
    }
    let broken = |why| JudgeError::BrokenProgram { path: program.path.clone(), why };
    if files.iter().any(|file| file.name == "build") {
        let mut process = compiler(cx, &toolchain, &language, command("build"));
        let (script, others) = files.into_iter().partition(|file| file.name == "build");
        process.inputs = script;
        process.writable = others;
        process.env.extend(toolchain.search_path().map(|path| ("PATH".into(), path.into())));
        process.collect = vec![".".into()];
        let outcome = cache::run_to_success(cx, &cache::action(cx, Purpose::Build, process)).await?;
        files = outcome.map_err(|failure| broken(format!("`build` {failure}")))?.main.files;
    }
    if !files.iter().any(|file| file.name == "run") {
        return Err(broken("`build` left no file called `run`".into()));
    }
    Ok(Built::new(language, toolchain, files))
}

async fn toolchain(cx: &Context, sources: &[SourceFile]) -> Result<Toolchain, JudgeError> {
    let mut parts = Vec::new();
    for id in AT_HAND {
        if let Ok(installed) = cx.installed(cx.languages().named(id)?).await {
            parts.push(installed.toolchain.clone());
        }
    }
    // Our own exports call it, and it is seldom among the system's programs.
    let calls_rustc = sources.iter().any(|file| file.name == "build" && contains(&file.bytes, "rustc"));
    if calls_rustc {
        parts.push(cx.installed(cx.languages().named("rust")?).await?.toolchain.clone());
    }
    Ok(Toolchain::join(&parts, calls_rustc.then_some("rustc")))
}

/// Through the shell, which also runs a script that has no `#!` line.
fn command(script: &str) -> Vec<String> {
    ["/bin/sh", "-c", r#"exec "$0" "$@""#, &format!("./{script}")].map(String::from).into()
}
