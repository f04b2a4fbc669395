//! Who is in the class and what will be judged for each, before anything runs. This is what a dry run shows.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use jiff::SignedDuration;
use judge_core::{Languages, Submission};
use judge_problem::Problem;
use serde::Serialize;

use crate::error::ClassError;
use crate::intake::names::{ProblemNames, squash};
use crate::intake::{Chooser, Download, FileUse, Layout, Unused, Work};
use crate::note::{Note, Topic};
use crate::policy::{Override, Policy};
use crate::roster::{Roster, Seat, Upload};

/// What the teacher gives besides the download and the problems.
#[derive(Default)]
pub struct Course {
    pub roster: Option<Roster>,
    pub policy: Policy,
    /// The title or id of the Canvas column to fill.
    pub assignment: Option<String>,
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct Class {
    pub source: String,
    pub layout: Layout,
    pub students: Vec<Student>,
    /// Files that belong to no student.
    pub unclaimed: Vec<FileUse>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub problems: Vec<Problem>,
    #[serde(skip)]
    pub(crate) course: Course,
    #[serde(skip)]
    pub(crate) upload: Option<Upload>,
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct Student {
    pub id: String,
    pub name: String,
    pub notes: Vec<Note>,
    pub files: Vec<FileUse>,
    /// One for each problem.
    #[serde(skip)]
    pub(crate) work: Vec<Work>,
    #[serde(skip)]
    pub(crate) seat: Seat,
    #[serde(skip)]
    pub(crate) late: Option<Lateness>,
    #[serde(skip)]
    pub(crate) overrides: Vec<Ruling>,
}

#[derive(Clone, Copy)]
pub(crate) struct Lateness {
    /// Canvas doesn't say.
    pub(crate) by: Option<SignedDuration>,
}

/// An entry of the policy's overrides, and the problem that it is about.
#[derive(Clone, Copy)]
pub(crate) struct Ruling {
    pub(crate) entry: usize,
    pub(crate) problem: Option<usize>,
}

impl Class {
    pub fn assemble(
        mut download: Download,
        problems: Vec<Problem>,
        course: Course,
        languages: &Languages,
    ) -> Result<Self, ClassError> {
        let mut students = enrol(&download, &course)?;
        apply_overrides(&mut students, &course.policy, &problems, &download.workspace_problems)?;

        let chooser = Chooser::new(&problems, &download.workspace_problems, languages, download.layout);
        for student in &mut students {
            let entries =
                student.overrides.iter().map(|ruling| (ruling.problem, &course.policy.rules.overrides[ruling.entry]));
            let pins: Vec<_> = entries.filter_map(|(problem, entry)| Some((problem?, entry.file.as_ref()?))).collect();
            let sent =
                student.seat.pile.map_or_else(Vec::new, |pile| download.unpack(pile, &|name| chooser.wants(name)));
            let choice =
                chooser.choose(sent, &pins.iter().map(|(at, pin)| (*at, pin.get_ref().as_str())).collect::<Vec<_>>());
            let choice = choice.map_err(|pin| {
                let (pin, mend) = (pins[pin].1, "give its path as `--dry-run` without this line lists it");
                course.policy.error(pin.span(), &format!("{} sent no source `{}`", student.name, pin.get_ref()), mend)
            })?;
            student.notes.extend(choice.notes);
            (student.work, student.files) = (choice.work, choice.files);
        }

        let mut warnings = warnings(&download, &course, &students);
        let names = problems.iter().flat_map(|problem| [(problem.name.as_str(), 0), (problem.title.as_str(), 0)]);
        let upload = course
            .roster
            .as_ref()
            .and_then(|roster| roster.upload(course.assignment.as_deref(), &ProblemNames::new(names)));
        let upload = upload.and_then(|upload| {
            upload.map_err(|cause| warnings.push(format!("The roster is not filled in for upload: {cause}."))).ok()
        });
        let (source, layout, unclaimed) = (download.name(), download.layout, download.unclaimed(languages));
        let sources = unclaimed.iter().filter(|file| file.reason == Some(Unused::NobodysSource)).count();
        if sources > 0 {
            warnings.push(format!("{sources} of the source files belong to no student; `--dry-run` lists them."));
        }
        Ok(Self { source, layout, students, unclaimed, warnings, problems, course, upload })
    }

    /// Every program that was sent, named by its student and its main file.
    pub fn submissions(&self) -> Vec<Submission> {
        let mut submissions = Vec::new();
        for student in &self.students {
            for program in student.work.iter().filter_map(Work::program) {
                let mut submission = program.submission.clone();
                let path = &program.paths[0];
                submission.name = if path.starts_with(&format!("{}.", student.id)) {
                    path.clone()
                } else {
                    format!("{}/{path}", student.id)
                };
                submissions.push(submission);
            }
        }
        submissions
    }

    /// How many programs there are to judge.
    pub fn programs(&self) -> usize {
        self.students.iter().flat_map(|student| &student.work).filter(|work| work.program().is_some()).count()
    }
}

fn enrol(download: &Download, course: &Course) -> Result<Vec<Student>, ClassError> {
    let piles = &download.piles;
    let seats = match &course.roster {
        Some(roster) => roster.seat(piles, download.layout),
        None => {
            (0..piles.len()).map(|pile| Seat { member: None, pile: Some(pile), team: false, doubt: None }).collect()
        }
    };
    let site_ids = matches!(download.layout, Layout::Moodle | Layout::Canvas);
    let mut students = Vec::new();
    for seat in seats {
        let roster = course.roster.as_ref().zip(seat.member);
        let (member, pile) = (roster.map(|(roster, at)| &roster.members[at]), seat.pile.map(|at| &piles[at]));
        let ids = [
            pile.filter(|_| site_ids && !seat.team).map(|pile| &pile.id),
            member.map(|member| &member.id),
            pile.map(|pile| &pile.id),
            member.map(|member| &member.name),
        ];
        let names = [member.map(|member| &member.name), pile.filter(|_| !seat.team).map(|pile| &pile.name), ids[1]];
        let first = |texts: &[Option<&String>]| {
            texts.iter().flatten().find(|text| !text.is_empty()).map(|text| (*text).clone())
        };

        let deadline = course.policy.rules.late.as_ref().and_then(|late| late.deadline);
        let by =
            roster.filter(|_| pile.is_some()).map(|(roster, at)| roster.late_by(at, deadline)).transpose()?.flatten();
        let is_late = by.map_or(pile.is_some_and(|pile| pile.late), |by| by.is_positive());
        let team = pile.filter(|_| seat.team).map(|pile| Note::new(Topic::Team, format!("team {}", pile.name)));
        students.push(Student {
            id: first(&ids).unwrap_or_default(),
            name: first(&names).unwrap_or_default(),
            notes: seat.doubt.iter().map(|doubt| Note::new(Topic::Roster, doubt)).chain(team).collect(),
            files: Vec::new(),
            work: Vec::new(),
            late: is_late.then_some(Lateness { by }),
            overrides: Vec::new(),
            seat,
        });
    }
    if course.roster.is_none() {
        students.sort_by_cached_key(|student| student.name.to_lowercase());
    }
    // An id names a row in overrides and between gradings, so two rows never share one. Senders keep theirs.
    let (mut taken, mut order) = (HashSet::new(), students.iter_mut().collect::<Vec<_>>());
    order.sort_by_key(|student| student.seat.pile.is_none());
    let mut repeats: HashMap<String, usize> = HashMap::new();
    for student in order {
        let id = student.id.clone();
        while !taken.insert(student.id.clone()) {
            student.id = format!("{id}#{}", repeats.entry(id.clone()).and_modify(|count| *count += 1).or_insert(2));
        }
    }
    Ok(students)
}

/// Ties each override to its student and problem. A name that fits nothing is an error, or a slip would go unseen.
fn apply_overrides(
    students: &mut [Student],
    policy: &Policy,
    problems: &[Problem],
    others: &[String],
) -> Result<(), ClassError> {
    let names: Vec<&str> = problems.iter().map(|problem| problem.name.as_str()).collect();
    // One policy can serve several gradings, so a workspace's other problems are passed over.
    let find_problem = |name: &str, span: Range<usize>| match names.iter().position(|known| *known == name) {
        None if !others.iter().any(|other| other == name) => Err(policy.unknown(span, "problem", name, &names)),
        found => Ok(found),
    };
    for (name, weight) in &policy.rules.weights {
        find_problem(name, weight.span())?;
    }
    let mut settled = HashSet::new();
    for (at, entry) in policy.rules.overrides.iter().enumerate() {
        let problem = match &entry.problem {
            Some(name) => match find_problem(&name.get_ref().0, name.span())? {
                None => continue,
                found => found,
            },
            None if entry.score.is_none() && entry.file.is_none() => None,
            None if problems.len() == 1 => Some(0),
            None => {
                return Err(policy.error(
                    entry.student.span(),
                    "which problem?",
                    "add `problem = \"…\"` to this override",
                ));
            }
        };
        if let Some((score, max)) = entry.score.as_ref().zip(problem.map(|at| problems[at].max_score()))
            && *score.get_ref() > max
        {
            return Err(policy.error(score.span(), "the score is too high", &format!("the problem is out of {max}")));
        }
        let max_total = policy.max_total(problems);
        if let Some(total) = entry.total.as_ref().filter(|total| *total.get_ref() > max_total) {
            return Err(policy.error(total.span(), "the total is too high", &format!("totals are out of {max_total}")));
        }
        let student = find_student(students, entry, policy)?;
        let keys = [
            ("score", problem, entry.score.is_some()),
            ("file", problem, entry.file.is_some()),
            ("total", None, entry.total.is_some()),
            ("late_penalty", None, entry.late_penalty.is_some()),
        ];
        if let Some((key, ..)) = keys.into_iter().find(|&(key, of, set)| set && !settled.insert((student, key, of))) {
            return Err(policy.error(
                entry.student.span(),
                &format!("a second `{key}` for this student"),
                "keep one of them",
            ));
        }
        students[student].overrides.push(Ruling { entry: at, problem });
    }
    Ok(())
}

fn find_student(students: &[Student], entry: &Override, policy: &Policy) -> Result<usize, ClassError> {
    let (wanted, span) = (&entry.student.get_ref().0, entry.student.span());
    if let Some(at) = students.iter().position(|student| student.id == *wanted) {
        return Ok(at);
    }
    let key = squash(wanted);
    match (0..students.len()).filter(|&at| !key.is_empty() && squash(&students[at].name) == key).collect::<Vec<_>>()[..]
    {
        [at] => Ok(at),
        [] => {
            let known: Vec<&str> =
                students.iter().flat_map(|student| [student.id.as_str(), student.name.as_str()]).collect();
            Err(policy.unknown(span, "student", wanted, &known))
        }
        ref namesakes => {
            let ids: Vec<&str> = namesakes.iter().map(|&at| students[at].id.as_str()).collect();
            Err(policy.error(span, "several students have this name", &format!("use an id: {}", ids.join(" or "))))
        }
    }
}

fn warnings(download: &Download, course: &Course, students: &[Student]) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_matched = |student: &Student| student.seat.member.is_some() && student.seat.pile.is_some();
    if course.roster.is_some() && !students.iter().any(is_matched) {
        warnings.push("Nobody in the download is on the roster. Are both from the same assignment?".to_owned());
    }
    if let Some(late) = &course.policy.rules.late {
        let timed = late.deadline.is_some() && course.roster.as_ref().is_some_and(Roster::has_times);
        let told = download.layout == Layout::Canvas || course.roster.as_ref().is_some_and(Roster::tells_lateness);
        if !timed && !told {
            let mend = "It needs a `deadline`, and a roster with the time of each submission";
            warnings.push(format!("The late penalty was applied to nobody. {mend}."));
        } else if !timed && late.deadline.is_some() {
            warnings
                .push("The policy's deadline was not used: the course site says who is late, but not when.".to_owned());
        }
    }
    warnings
}
