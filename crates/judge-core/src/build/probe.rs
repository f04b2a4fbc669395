//! Before a student is blamed for a failed build or run, the language has to pass a trial of its own.

use std::sync::Arc;

use judge_exec::Reuse;
use judge_problem::Limits;
use judge_problem::units::{show_size, show_time};

use super::Recipe;
use crate::{Engine, JudgeError, Language, SourceFile, Submission};

impl Engine {
    /// Builds the language's probe and, given `limits`, runs it under them.
    /// A failure that is `fresh` takes a fresh proof: that the toolchain once worked says nothing about now.
    pub(crate) async fn prove(
        &self,
        language: &Arc<Language>,
        limits: Option<Limits>,
        fresh: bool,
    ) -> Result<(), JudgeError> {
        let proof = Box::pin(async move { self.probe(language, limits, fresh).await.map(drop) });
        self.memos.proofs.get((language.id.clone(), limits, fresh), proof).await
    }

    /// What the probe used, if it was run.
    pub(crate) async fn probe(
        &self,
        language: &Arc<Language>,
        limits: Option<Limits>,
        fresh: bool,
    ) -> Result<Option<judge_exec::Report>, JudgeError> {
        let Some(text) = language.settings.probe.as_ref().filter(|text| !text.is_empty()) else { return Ok(None) };
        let broken = |why| JudgeError::BrokenToolchain { language: language.name.clone(), why };
        let name = format!("probe.{}", language.extensions[0]);
        let submission = Submission::new(
            format!("a trial program in {}", language.name),
            vec![SourceFile { name, bytes: text.clone().into() }],
        );
        let reuse = if fresh { Reuse::Own } else { Reuse::Always };
        let recipe = Recipe { reuse: if limits.is_none() { reuse } else { Reuse::Always }, ..Recipe::student() };
        // A failure is not kept: whoever reads the message will mend the toolchain, perhaps in a way that no fingerprint sees.
        let build = self.compile(language, &submission, &recipe).await?;
        let Some(built) = &build.program else {
            self.forget_build(&build);
            let install = language
                .settings
                .install
                .as_ref()
                .map(|install| format!("\nIts packages: {install}"))
                .unwrap_or_default();
            return Err(broken(format!("it can't build a program that prints \"ok\"\n{}{install}", build.message)));
        };
        let Some(mut limits) = limits else { return Ok(None) };
        limits.output = Limits::default().output;
        let mut action = self.timed(built, limits, &[]);
        action.reuse = reuse;
        let ran = self.run(&action).await?.main;
        let Some(failure) = self.failure(built, &action, &ran)? else { return Ok(Some(ran.report)) };
        self.runner.forget(&action);
        let (time, memory, id) = (show_time(limits.time), show_size(limits.memory), &language.id);
        Err(broken(format!(
            "at {time} and {memory}, even a program that prints \"ok\" gets {}: {}. Raise the limits, or `extra_time` or \
             `extra_memory` under [languages.{id}] in judge.toml\n{}",
            failure.verdict, failure.message, failure.stderr
        ).trim_end().into()))
    }

    /// Takes a build that may have failed through no fault of its source out of the cache.
    pub(crate) fn forget_build(&self, build: &super::Build) {
        if let Some(action) = &build.action {
            self.runner.forget(action);
        }
    }
}
