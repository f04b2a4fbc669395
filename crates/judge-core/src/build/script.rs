//! A problem's program that builds and starts itself, through scripts called `build` and `run`.

use std::sync::Arc;

use judge_exec::{Action, File, Purpose, Toolchain};
use judge_problem::{LanguageSettings, Program};

use super::{Built, why_it_failed};
use crate::judging::clean;
use crate::submission::read_all;
use crate::text::{both_ends, contains};
use crate::{Engine, JudgeError, Language};

/// What such scripts may count on.
const AT_HAND: [&str; 3] = ["c", "cpp", "python"];

/// Through the shell, which also runs a script that has no `#!` line.
fn command(script: &str) -> Vec<String> {
    ["/bin/sh", "-c", &format!("exec ./{script} \"$@\""), script].map(String::from).into()
}

impl Engine {
    pub(super) async fn scripted(&self, program: &Program) -> Result<Built, JudgeError> {
        let mut parts = Vec::new();
        for id in AT_HAND {
            if let Ok(installed) = self.installed(self.languages().named(id)?).await {
                parts.push(installed.toolchain.clone());
            }
        }
        let sources = read_all(&program.files)?;
        // Our own exports call it, and it is seldom among the system's programs.
        let calls_rustc = sources.iter().any(|file| file.name == "build" && contains(&file.bytes, "rustc"));
        if calls_rustc {
            parts.push(self.installed(self.languages().named("rust")?).await?.toolchain.clone());
        }
        let toolchain = Arc::new(Toolchain::join(&parts, calls_rustc.then_some("rustc")));
        let mut settings = LanguageSettings::default();
        (settings.run, settings.processes) = (Some(command("run")), Some(true));
        let language = Arc::new(Language::new("script", settings));

        let mut files = Vec::new();
        for file in sources {
            // No shell runs a script with Windows line ends, which a checkout there gives it.
            let is_script = ["build", "run"].contains(&file.name.as_str()) && !file.bytes.contains(&0);
            let bytes = if is_script { clean(&file.bytes) } else { file.bytes.to_vec() };
            files.push(File::new(file.name, self.store().put(&bytes)?));
        }
        let broken = |why| JudgeError::BrokenProgram { path: program.path.clone(), why };
        if files.iter().any(|file| file.name == "build") {
            let mut process = self.compiler(&toolchain, &language, command("build"));
            (process.inputs, process.writable) = files.into_iter().partition(|file| file.name == "build");
            process.env.extend(toolchain.search_path().map(|path| ("PATH".into(), path.into())));
            process.collect = vec![".".into()];
            let action = Action::new(Purpose::Build, process);
            let ran = self.run(&action).await?.main;
            if !ran.succeeded() {
                self.runner.forget(&action);
                let said = both_ends(&self.store().read(&ran.stderr)?, 10);
                return Err(broken(format!("`build` {}\n{said}", why_it_failed(&ran, &action.main))));
            }
            files = ran.files;
        }
        if !files.iter().any(|file| file.name == "run") {
            return Err(broken("`build` left no file called `run`".into()));
        }
        Ok(Built { language, toolchain, standalone: false, files, main: String::new(), sources: Vec::new() })
    }
}
