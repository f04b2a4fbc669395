//! Which of a student's files answer which problem. `docs/grading.md` states these rules.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use judge_core::{Languages, SourceFile, Submission};
use judge_problem::{Kind, Problem};

use super::names::{ProblemNames, base_name, extension, folder_of, split_copy, squash, stem, words};
use super::program::{Source, assemble, source_path};
use super::unpack::Sent;
use super::{FileUse, Layout, Program, Unused, Work};
use crate::note::{Note, Topic};

/// Well past what the engine accepts, so that it sees an oversized source as one.
const SOURCE_BYTES: u64 = 1 << 20;
/// Telling programs apart compares each source with each.
const MOST_SOURCES: usize = 300;
const SIDE_WORDS: [&str; 8] = ["test", "tests", "gen", "generator", "brute", "old", "backup", "template"];

pub(crate) struct Chooser<'a> {
    problems: &'a [Problem],
    /// A number past the last of `problems` stands for a problem that is not being graded.
    names: ProblemNames,
    /// For each output-only problem, what its answer files may be called.
    answers: Vec<HashSet<String>>,
    languages: &'a Languages,
    layout: Layout,
}

pub(crate) struct Choice {
    pub(crate) work: Vec<Work>,
    pub(crate) files: Vec<FileUse>,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Chooser<'a> {
    pub(crate) fn new(problems: &'a [Problem], others: &[String], languages: &'a Languages, layout: Layout) -> Self {
        let (names, titles) = (problems.iter().map(|p| p.name.as_str()), problems.iter().map(|p| p.title.as_str()));
        // Someone who hands in `survo.cpp` for `survo-swaps` doesn't mean `survo`.
        let is_apart = |other: &&String| !problems.iter().any(|problem| squash(&problem.name).contains(&squash(other)));
        let others = others.iter().filter(is_apart).map(|other| (other.as_str(), problems.len()));
        let answers = problems.iter().map(|problem| {
            let tests = problem.tests().filter(|_| problem.kind == Kind::OutputOnly);
            tests.map(|test| test.short_name().to_lowercase()).collect()
        });
        let names = ProblemNames::new(names.zip(0..).chain(titles.zip(0..)).chain(others));
        Self { problems, names, answers: answers.collect(), languages, layout }
    }

    /// How many bytes of a file with this name are worth reading, if any.
    pub(crate) fn wants(&self, path: &str) -> Option<u64> {
        let answered = (0..self.problems.len()).filter(|&at| self.answer_name(at, path).is_some());
        let answer = answered.map(|at| self.problems[at].limits.output.as_u64() + 1).max();
        answer.or_else(|| source_path(self.languages, path).map(|_| SOURCE_BYTES))
    }

    /// The path without the mark of a copy, if it is named after one of the problem's tests.
    fn answer_name(&self, problem: usize, path: &str) -> Option<String> {
        let name = base_name(path);
        let mut stems = std::iter::successors(Some(name), |stem| Some(stem.rsplit_once('.')?.0));
        let is_test = |stem: &str| self.answers[problem].contains(&stem.to_lowercase());
        let original = stems.clone().map(|stem| (stem, split_copy(stem).0));
        let (stem, test) = stems
            .find(|stem| is_test(stem))
            .map(|stem| (stem, stem))
            .or_else(|| original.into_iter().find(|(_, test)| is_test(test)))?;
        let is_answer = extension(path) != "in" && source_path(self.languages, path).is_none();
        is_answer.then(|| format!("{}{test}{}", folder_of(path), &name[stem.len()..]))
    }

    /// `pins` are the teacher's own choices of a file for a problem. The error is the place of one that fits no file.
    pub(crate) fn choose(&self, mut sent: Vec<Sent>, pins: &[(usize, &str)]) -> Result<Choice, usize> {
        let is_code = |file: &Sent| file.content.is_ok() && source_path(self.languages, &file.path).is_some();
        if sent.iter().filter(|file| is_code(file)).count() > MOST_SOURCES {
            let refused = Unused::Refused(format!("there are more than {MOST_SOURCES} source files"));
            sent.iter_mut().filter(|file| is_code(file)).for_each(|file| file.content = Err(refused.clone()));
        }
        let sources: Vec<_> =
            sent.iter().enumerate().filter_map(|(at, file)| Source::new(at, file, self.languages)).collect();
        let mut sorting = Sorting::new(self, &sent, &sources);
        for (at, &(problem, path)) in pins.iter().enumerate() {
            sorting.adopt(problem, sources.iter().find(|source| source.sent.path == path).ok_or(at)?);
        }
        for problem in 0..self.problems.len() {
            match self.problems[problem].kind {
                Kind::OutputOnly => sorting.collect_answers(problem),
                _ if sorting.programs[problem].is_some() => {}
                _ => sorting.pick(problem),
            }
        }
        sorting.place_the_last();
        Ok(sorting.finish())
    }
}

/// One student's files while they are being sorted.
struct Sorting<'a> {
    chooser: &'a Chooser<'a>,
    sent: &'a [Sent],
    sources: &'a [Source<'a>],
    /// For each file, the problem that it is named for.
    named: Vec<Option<usize>>,
    files: Vec<FileUse>,
    programs: Vec<Option<Program>>,
    notes: Vec<Note>,
}

impl<'a> Sorting<'a> {
    fn new(chooser: &'a Chooser<'a>, sent: &'a [Sent], sources: &'a [Source<'a>]) -> Self {
        let mut named: Vec<_> = sent.iter().map(|file| chooser.names.of_path(&file.path)).collect();
        let graded = chooser.problems.len();
        for source in sources {
            // `main.cpp` that includes `bulls.h` is for Bulls.
            let needed: BTreeSet<_> =
                sources.iter().filter(|other| source.needs(other)).filter_map(|other| named[other.at]).collect();
            let inherited = needed.first().copied().filter(|&problem| needed.len() == 1 && problem < graded);
            named[source.at] = named[source.at].or(inherited).or((graded == 1).then_some(0));
        }
        let files = sent.iter().zip(&named).map(|(file, named)| {
            let reason = file.content.as_ref().err().cloned().unwrap_or(match named {
                None => Unused::NoProblem,
                Some(problem) if *problem == graded => Unused::OtherProblem,
                Some(_) => Unused::Unneeded,
            });
            FileUse { path: file.path.clone(), problems: Vec::new(), reason: Some(reason) }
        });
        let programs = chooser.problems.iter().map(|_| None).collect();
        Self { chooser, sent, sources, files: files.collect(), named, programs, notes: Vec::new() }
    }

    fn note(&mut self, problem: usize, topic: Topic, text: String) {
        self.notes.push(Note::about(self.chooser.problems, problem, topic, text));
    }

    /// The sources that could be the main file for `problem`, among those `named` so, the likeliest first.
    fn leads(&self, problem: usize, named: Option<usize>) -> Vec<&'a Source<'a>> {
        let drivers = &self.chooser.problems[problem].drivers;
        let is_driver = |source: &Source| {
            drivers.values().flat_map(|driver| &driver.files).any(|file| file.name == base_name(&source.path))
        };
        let pool: Vec<_> =
            self.sources.iter().filter(|source| self.named[source.at] == named && !is_driver(source)).collect();
        let is_namesake = |source: &Source| {
            [stem(&source.path), source.plain_stem()]
                .iter()
                .any(|stem| self.chooser.names.exactly(stem) == Some(problem))
        };
        let is_main = |source: &Source| matches!(squash(source.plain_stem()).as_str(), "main" | "solution" | "program");
        // `test.py` imports `bulls.py` to try it; `main.py` does so to run it.
        let is_helper =
            |source: &Source| pool.iter().any(|other| other.needs(source) && (!is_namesake(source) || is_main(other)));
        let starts = |source: &Source| match drivers.is_empty() {
            true => source.has_entry,
            false => !source.is_header && (!source.has_entry || source.language.has_entry_point("")),
        };
        let kind = |source: &Source| (source.is_blank, source.is_header, !starts(source), is_helper(source));
        let kinds: Vec<_> = pool.iter().map(|source| kind(source)).collect();
        let best = kinds.iter().min();
        let mut leads: Vec<_> =
            pool.iter().zip(&kinds).filter(|(_, kind)| Some(*kind) == best).map(|(source, _)| *source).collect();
        leads.retain(|source| !source.is_header || !drivers.is_empty());
        leads.sort_by_cached_key(|source| {
            let is_aside = words(&source.path).iter().any(|word| SIDE_WORDS.contains(&word.as_str()));
            let says_problem = self.chooser.names.within(stem(&source.path)).is_some();
            let name = (is_aside, !is_namesake(source), !says_problem, !is_main(source));
            (name, Reverse(source.recency()), source.path.matches('/').count(), source.path.clone())
        });
        leads
    }

    fn pick(&mut self, problem: usize) {
        let leads = self.leads(problem, Some(problem));
        let Some(&lead) = leads.first() else { return };
        self.adopt(problem, lead);
        let mut rivals = Vec::new();
        for other in &leads[1..] {
            if self.files[other.at].problems.is_empty() && other.bytes != lead.bytes {
                self.files[other.at].reason = Some(Unused::PassedOver);
                rivals.push(other.sent.path.as_str());
            }
        }
        if !rivals.is_empty() {
            self.note(problem, Topic::Ambiguous, format!("judged {}, not {}", lead.sent.path, list(&rivals)));
        }
    }

    fn adopt(&mut self, problem: usize, lead: &Source) {
        let is_foreign = |source: &Source| self.named[source.at].is_some_and(|named| named != problem);
        let others: Vec<&Source> = self.sources.iter().filter(|source| source.at != lead.at).collect();
        // A library belongs to the program that it lies nearest to.
        let is_nearest = |library: &Source| {
            let rivals = others.iter().filter(|other| other.has_entry && other.language.id == lead.language.id);
            rivals.map(|other| other.nearness(library)).all(|nearness| nearness <= lead.nearness(library))
        };
        let is_library = |source: &&Source| {
            let is_version = source.plain_stem().eq_ignore_ascii_case(lead.plain_stem());
            source.language.id == lead.language.id
                && !(source.has_entry || source.is_header || source.is_blank || is_version)
        };
        let linked: Vec<_> = others
            .iter()
            .copied()
            .filter(is_library)
            .filter(|source| !is_foreign(source) && is_nearest(source))
            .collect();
        let (program, used) = assemble(lead, &others, &linked, self.chooser.layout == Layout::Canvas);
        for source in others {
            let is_copy = program.submission.files.iter().any(|file| file.bytes == source.bytes);
            if is_copy && self.files[source.at].problems.is_empty() {
                self.files[source.at].reason = Some(Unused::Copy);
            }
        }
        self.settle(problem, program, &used);
    }

    fn settle(&mut self, problem: usize, program: Program, used: &[usize]) {
        for &at in used {
            self.files[at].problems.push(self.chooser.problems[problem].name.clone());
            self.files[at].reason = None;
        }
        self.programs[problem] = Some(program);
    }

    fn collect_answers(&mut self, problem: usize) {
        let (mut used, mut files) = (Vec::new(), Vec::new());
        for (at, file) in
            self.sent.iter().enumerate().filter(|&(at, _)| self.named[at].is_none_or(|named| named == problem))
        {
            if let (Ok(bytes), Some(name)) = (&file.content, self.chooser.answer_name(problem, &file.path)) {
                files.push(SourceFile { name, bytes: bytes.clone() });
                used.push(at);
            }
        }
        if let Some(&first) = used.first() {
            let paths = used.iter().map(|&at| self.sent[at].path.clone()).collect();
            let submission = Submission::new(self.sent[first].path.clone(), files);
            self.settle(problem, Program { submission, paths, asked_for: used.len() }, &used);
        }
    }

    /// One problem without a program and one program without a problem belong together.
    fn place_the_last(&mut self) {
        let takes_a_program =
            |&at: &usize| self.programs[at].is_none() && self.chooser.problems[at].kind != Kind::OutputOnly;
        let [problem] = (0..self.programs.len()).filter(takes_a_program).collect::<Vec<_>>()[..] else { return };
        let mut leads = self.leads(problem, None);
        leads.retain(|lead| self.files[lead.at].reason == Some(Unused::NoProblem));
        if let [lead] = leads[..] {
            self.adopt(problem, lead);
            self.note(problem, Topic::Ambiguous, format!("judged {}, whose name fits no problem", lead.sent.path));
        }
    }

    fn finish(mut self) -> Choice {
        let sent_nothing_useful = self.programs.iter().all(Option::is_none);
        let mut work = Vec::new();
        for (problem, program) in std::mem::take(&mut self.programs).into_iter().enumerate() {
            let (mut suspects, mut unreadable) = (Vec::new(), false);
            for (file, named) in self.files.iter().zip(&self.named) {
                let Some(reason) = &file.reason else { continue };
                let may_hide_a_program =
                    matches!(reason, Unused::Refused(_) | Unused::Unreadable(_) | Unused::OtherArchive | Unused::Link);
                let counts = match reason {
                    _ if named.is_some_and(|named| named != problem) => {
                        sent_nothing_useful && *reason == Unused::OtherProblem
                    }
                    _ if program.is_some() => may_hide_a_program,
                    Unused::Clutter | Unused::Copy => false,
                    _ => may_hide_a_program || sent_nothing_useful || named.is_some() || *reason == Unused::NoProblem,
                };
                if counts {
                    unreadable |= matches!(reason, Unused::Unreadable(_));
                    suspects.push((!may_hide_a_program, format!("{} ({reason})", file.path)));
                }
            }
            suspects.sort_by_key(|(harmless, _)| *harmless);
            let seen = list(&suspects.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>());
            let (found, note) = match program {
                Some(program) => (
                    Work::Program(program),
                    (!seen.is_empty()).then(|| (Topic::Ambiguous, format!("not opened: {seen}"))),
                ),
                None if unreadable => {
                    (Work::Unreadable(seen.clone()), Some((Topic::NotJudged, format!("JE, not judged: {seen}"))))
                }
                None if seen.is_empty() => (Work::Missing, Some((Topic::Missing, "no submission".to_owned()))),
                None => (Work::NoSource, Some((Topic::NoSource, format!("no source: {seen}")))),
            };
            work.push(found);
            note.into_iter().for_each(|(topic, text)| self.note(problem, topic, text));
        }
        // What holds for every problem is said once.
        if let [.., last] = &self.notes[..]
            && self.notes.len() == work.len()
            && self.notes.iter().all(|note| note.text == last.text)
        {
            self.notes = vec![Note::new(last.topic, last.text.clone())];
        }
        Choice { work, files: self.files, notes: self.notes }
    }
}

fn list(items: &[&str]) -> String {
    match items {
        [a, b, rest @ ..] if rest.len() > 1 => format!("{a}, {b} and {} more", rest.len()),
        _ => items.join(", "),
    }
}
