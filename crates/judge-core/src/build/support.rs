//! Files that builds need and no user wrote: the kit, and aids such as a precompiled header.

use std::sync::{Arc, PoisonError};

use bytesize::ByteSize;
use judge_exec::{Action, Digest, File, Process, Purpose, Ran, Reuse, Toolchain};

use super::layout::Layout;
use super::why_it_failed;
use crate::text::first_lines;
use crate::{Engine, Event, JudgeError, Language, Submission};

/// An aid costs a few builds to make, so by default it is made only once this many have gone without it.
const BUILDS_BEFORE_AID: u32 = 2;

impl Engine {
    /// Announces programs that are about to be judged, so that what speeds up many builds is made before the first.
    pub fn expect<'a>(&self, submissions: impl IntoIterator<Item = &'a Submission>) {
        let mut expected = self.memos.expected.lock().unwrap_or_else(PoisonError::into_inner);
        for submission in submissions {
            if let Some(language) = submission.files.iter().find_map(|file| self.languages().for_file(&file.name)) {
                *expected.entry(language.id.clone()).or_default() += 1;
            }
        }
    }

    pub(super) async fn link_kit(&self, language: &Language, process: &mut Process) -> Result<(), JudgeError> {
        let (Some(kit), Some(toolchain)) = (&language.settings.kit, &process.toolchain) else { return Ok(()) };
        let action =
            self.support_action(language, toolchain, &kit.build, judge_kit::SOURCES.iter().copied(), &kit.keep)?;
        process.inputs.extend_from_slice(&self.support(language, "the kit", &action).await?);
        process.argv.extend_from_slice(&kit.flags);
        Ok(())
    }

    /// The build, done with the language's aid; `None` if there is none to use, or the build failed with it.
    /// Only the plain build may fail a program, so an aid can't change what compiles.
    pub(super) async fn build_aided(
        &self,
        language: &Language,
        layout: &Layout,
        plain: &Action,
    ) -> Result<Option<Ran>, JudgeError> {
        let Some(toolchain) = plain.main.toolchain.as_ref().filter(|_| plain.reuse == Reuse::Always) else {
            return Ok(None);
        };
        let mut action = plain.clone();
        (action.main.aids, action.reuse) = (self.aids(language, toolchain, layout).await?, Reuse::Successes);
        if action.main.aids.is_empty() {
            return Ok(None);
        }
        Ok(Some(self.run(&action).await?.main).filter(Ran::succeeded))
    }

    async fn aids(
        &self,
        language: &Language,
        toolchain: &Arc<Toolchain>,
        layout: &Layout,
    ) -> Result<Vec<File>, JudgeError> {
        let Some(aid) = &language.settings.aid else { return Ok(Vec::new()) };
        let compiled =
            || layout.code.iter().filter(|code| layout.sources.iter().any(|source| source[2..] == code.name));
        let safe = language.aid_when.get().is_none_or(|when| compiled().all(|code| when.is_match(&code.text)));
        if !safe || layout.names().any(|name| name.starts_with('.')) {
            return Ok(Vec::new());
        }
        let sources = aid.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let action = self.support_action(language, toolchain, &aid.build, sources, &aid.keep)?;
        let key = Digest::of_value(&("unaided builds", &action));
        let unaided: u32 = self.store().recall(key).unwrap_or(0);
        let enough = aid.after.unwrap_or(BUILDS_BEFORE_AID);
        let expected = self.memos.expected.lock().unwrap_or_else(PoisonError::into_inner).get(&language.id).copied();
        if unaided < enough {
            let is_worth_it = expected.is_some_and(|expected| expected / 2 > enough);
            self.store().remember(key, &if is_worth_it { enough } else { unaided + 1 })?;
            if !is_worth_it {
                return Ok(Vec::new());
            }
        }
        // Rather than leave a core idle while the aid is made.
        if self.memos.supports.is_pending(&Digest::of_value(&action)) && self.executor().has_room() {
            return Ok(Vec::new());
        }
        // Without it, builds are only slower.
        Ok(self
            .support(language, "the standard library", &action)
            .await
            .map(|files| files.to_vec())
            .unwrap_or_default())
    }

    fn support_action<'a>(
        &self,
        language: &Language,
        toolchain: &Arc<Toolchain>,
        command: &[String],
        sources: impl Iterator<Item = (&'a str, &'a str)>,
        keep: &[String],
    ) -> Result<Action, JudgeError> {
        let mut process = self.compiler(toolchain, language, command.to_vec());
        for (name, text) in sources {
            process.inputs.push(File::new(name, self.store().put(text.as_bytes())?));
        }
        process.collect = keep.to_vec();
        (process.limits.cpu, process.limits.scratch) = (self.scaled(4 * super::TOOL_TIME), ByteSize::mib(512));
        Ok(Action::new(Purpose::Build, process))
    }

    async fn support(&self, language: &Language, what: &str, action: &Action) -> Result<Arc<[File]>, JudgeError> {
        let build = async {
            self.emit(Event::Doing(format!("preparing {what} for {}", language.name)));
            let ran = self.run(action).await?.main;
            if ran.succeeded() {
                return Ok(ran.files.into());
            }
            self.runner.forget(action);
            let said = first_lines(&self.store().read(&ran.stderr)?, 20);
            let why = format!("building {what} {}\n{said}", why_it_failed(&ran, &action.main));
            Err(JudgeError::BrokenToolchain { language: language.name.clone(), why })
        };
        self.memos.supports.get(Digest::of_value(action), build).await
    }
}
