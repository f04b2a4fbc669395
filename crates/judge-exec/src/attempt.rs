//! One attempt at an action in the sandbox. It blocks.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use judge_sandbox::{Ending, Finished, Input, Limit, Party, Referee, Report, Sandbox, Side, Spec, Streams};

use crate::capture::{Ends, Transcript};
use crate::{Action, Blob, Error, File, Interactor, Outcome, Process, Purpose, Ran, Store};

pub(crate) struct Attempt<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) store: &'a Store,
    pub(crate) action: &'a Action,
    pub(crate) urgent: bool,
    pub(crate) abandoned: &'a AtomicBool,
}

impl Attempt<'_> {
    pub(crate) fn make(&self) -> Result<Outcome, Error> {
        match &self.action.interactor {
            None => self.alone(),
            Some(interactor) => self.dialogue(interactor),
        }
    }

    fn alone(&self) -> Result<Outcome, Error> {
        let process = &self.action.main;
        let (mut stdout, mut stderr) = (self.store.writer(), Ends::default());
        let streams = Streams { stdout: &mut stdout, stderr: &mut stderr };
        let stdin = self.store.content(&process.stdin);
        let finished = self.sandbox.run_unless(self.abandoned, &self.spec(process), &stdin, streams)?;
        let stdout = stdout.finish().map_err(|source| self.store.error(source))?;
        let main = self.gather(process, finished, stdout, stderr)?;
        Ok(Outcome {
            attempts: vec![main.report],
            main,
            interactor: None,
            main_failed_first: false,
            transcript: Blob::empty(),
            worker: None,
        })
    }

    fn dialogue(&self, interactor: &Interactor) -> Result<Outcome, Error> {
        let (mut main_stderr, mut other_stderr) = (Ends::default(), Ends::default());
        let mut listener = Listener { attempt: self, interactor, transcript: Transcript::default() };
        let dialogue = self.sandbox.converse(
            Party { spec: &self.spec(&self.action.main), stderr: &mut main_stderr },
            Party { spec: &self.spec(&interactor.process), stderr: &mut other_stderr },
            &mut listener,
        )?;
        Ok(Outcome {
            attempts: vec![dialogue.solution.report],
            main: self.gather(&self.action.main, dialogue.solution, Blob::empty(), main_stderr)?,
            interactor: Some(self.gather(&interactor.process, dialogue.interactor, Blob::empty(), other_stderr)?),
            main_failed_first: dialogue.solution_failed_first,
            transcript: self.store.put(&listener.transcript.into_bytes())?,
            worker: None,
        })
    }

    fn spec(&self, process: &Process) -> Spec {
        let mut spec = Spec::new(&process.argv);
        if let Some(toolchain) = &process.toolchain {
            if let Some(program) = spec.argv.first_mut()
                && let Some(path) = toolchain.programs.get(program)
            {
                *program = path.to_string_lossy().into_owned();
            }
            spec.expose.clone_from(&toolchain.expose);
        }
        let input = |file: &File, writable| Input {
            name: file.name.clone(),
            content: self.store.content(&file.blob),
            writable,
        };
        spec.inputs.extend(process.inputs.iter().chain(&process.aids).map(|file| input(file, false)));
        spec.inputs.extend(process.writable.iter().map(|file| input(file, true)));
        spec.env = process.env.clone().into_iter().collect();
        spec.folders.clone_from(&process.folders);
        spec.policy = process.policy;
        spec.limits = process.limits;
        spec.urgent = self.urgent;
        spec
    }

    fn gather(&self, process: &Process, finished: Finished, stdout: Blob, stderr: Ends) -> Result<Ran, Error> {
        let mut report = finished.report;
        let mut files = Vec::new();
        if matches!(report.ending, Ending::Exited(_)) {
            match self.collect(process, &finished).map_err(|source| self.store.error(source))? {
                Some(collected) => files = collected,
                None => report.ending = Ending::Exceeded(Limit::Scratch),
            }
        }
        Ok(Ran { report, stdout, stderr: self.store.put(&stderr.into_bytes())?, files })
    }

    /// `None` if the files are longer than the box could have held, as sparse ones can be.
    fn collect(&self, process: &Process, finished: &Finished) -> io::Result<Option<Vec<File>>> {
        let given: u64 = process.inputs.iter().chain(&process.writable).map(|file| file.blob.size()).sum();
        let mut room = process.limits.scratch.as_u64() + given;
        let mut files = Vec::new();
        for wanted in &process.collect {
            for name in std::iter::once(wanted.clone()).chain(finished.left.files_under(wanted)?) {
                let Some(mut file) = finished.left.file(&name)? else { continue };
                let Some(left) = room.checked_sub(file.metadata()?.len()) else { return Ok(None) };
                room = left;
                let mut writer = self.store.writer();
                io::copy(&mut file, &mut writer)?;
                files.push(File::new(name, writer.finish()?));
            }
        }
        Ok(Some(files))
    }
}

struct Listener<'a> {
    attempt: &'a Attempt<'a>,
    interactor: &'a Interactor,
    transcript: Transcript,
}

impl Referee for Listener<'_> {
    fn heard(&mut self, speaker: Side, bytes: &[u8]) {
        self.transcript.add(speaker, bytes);
    }

    fn has_failed(&self, side: Side, report: &Report) -> bool {
        match (side, report.ending, self.attempt.action.purpose) {
            (Side::Solution, Ending::Exited(0), Purpose::Timed { limit }) => report.cpu > limit,
            (Side::Solution, Ending::Exited(0), _) => false,
            (Side::Interactor, Ending::Exited(code), _) => !self.interactor.content_with.contains(&code),
            _ => true,
        }
    }

    fn is_abandoned(&self) -> bool {
        self.attempt.abandoned.load(Ordering::Relaxed)
    }
}
