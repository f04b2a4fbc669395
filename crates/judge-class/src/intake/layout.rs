//! Which entries of a download belong to which student.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::claim::Claim;
use super::names::{ProblemNames, base_name, extension, folder_of, restore_extension, squash, stem};
use super::pattern::Pattern;
use super::store::{Entry, Kind};

/// How a download tells its students apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    Moodle,
    Canvas,
    /// A folder, a zip or a file for each student.
    Plain,
    Pattern,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moodle => "Moodle download",
            Self::Canvas => "Canvas download",
            Self::Plain => "a folder or file for each student",
            Self::Pattern => "named by your pattern",
        })
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "moodle" => Ok(Self::Moodle),
            "canvas" => Ok(Self::Canvas),
            "plain" => Ok(Self::Plain),
            _ => Err("the layouts are `moodle`, `canvas` and `plain`".to_owned()),
        }
    }
}

/// Everything that one student, or one team, sent.
#[derive(Debug)]
pub(crate) struct Pile {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) late: bool,
    pub(crate) entries: Vec<(Claim, Entry)>,
}

pub(crate) struct Sorted {
    pub(crate) layout: Layout,
    /// The folders around everything, such as `homework/`.
    pub(crate) wrapper: String,
    pub(crate) piles: Vec<Pile>,
    pub(crate) strays: Vec<Entry>,
}

pub(crate) struct Sorter<'a> {
    pub(crate) problems: &'a ProblemNames,
    pub(crate) is_source: &'a dyn Fn(&str) -> bool,
}

impl Sorter<'_> {
    pub(crate) fn sort(&self, entries: Vec<Entry>, layout: Option<Layout>, pattern: Option<&Pattern>) -> Sorted {
        let layout = if pattern.is_some() { Layout::Pattern } else { layout.unwrap_or_else(|| detect(&entries)) };
        let wrapper = match (layout, pattern) {
            (Layout::Plain, _) => self.wrapper(&entries, |inside| self.holds_students(inside)),
            (_, Some(pattern)) if entries.iter().any(|entry| pattern.claim(&entry.path).is_some()) => String::new(),
            (_, Some(pattern)) => self.wrapper(&entries, |inside| {
                inside.iter().any(|path| pattern.claim(path).is_some()) || top_names(inside).len() == 1
            }),
            _ => {
                self.wrapper(&entries, |inside| layout == Layout::Canvas || inside.iter().any(|p| moodle(p).is_some()))
            }
        };
        let inside = |entry: &Entry| entry.path.strip_prefix(&wrapper).unwrap_or_default().to_owned();
        let paths: Vec<String> = entries.iter().map(inside).collect();
        let plain = Plain::survey(self, &entries, &paths);

        let (mut piles, mut strays) = (BTreeMap::new(), Vec::new());
        for (entry, path) in entries.into_iter().zip(&paths) {
            let claim = match (layout, pattern) {
                _ if entry.kind == Kind::Clutter && !path.trim_end_matches('/').contains('/') => None,
                (_, Some(pattern)) => pattern.claim(path),
                (Layout::Moodle, _) => moodle(path),
                (Layout::Canvas, _) => canvas(path),
                _ => plain.claim(path),
            };
            match claim {
                Some(claim) => {
                    // Someone who mistypes their id in a file's name must not be merged with that id's owner.
                    let pile = piles.entry((claim.id.clone(), squash(&claim.name))).or_insert_with(|| Pile {
                        id: claim.id.clone(),
                        name: claim.name.clone(),
                        late: false,
                        entries: Vec::new(),
                    });
                    pile.late |= claim.late;
                    pile.entries.push((claim, entry));
                }
                None if entry.kind == Kind::Folder => {}
                None => strays.push(entry),
            }
        }
        tracing::debug!(%layout, wrapper, senders = piles.len(), strays = strays.len(), "download sorted");
        Sorted { layout, wrapper, piles: piles.into_values().collect(), strays }
    }

    /// Steps into a folder that holds everything, for as long as `enter` agrees, given the paths inside it.
    fn wrapper(&self, entries: &[Entry], enter: impl Fn(&[&str]) -> bool) -> String {
        let mut paths: Vec<&str> =
            entries.iter().filter(|entry| entry.kind != Kind::Clutter).map(|entry| entry.path.as_str()).collect();
        let mut wrapper = String::new();
        loop {
            paths.retain(|path| !path.is_empty() && (path.contains('/') || !is_paperwork(path)));
            let tops = top_names(&paths);
            let Some(&top) = tops.iter().next().filter(|top| tops.len() == 1 && top.ends_with('/')) else { break };
            paths = paths.iter().map(|path| &path[top.len()..]).filter(|path| !path.is_empty()).collect();
            if !enter(&paths) {
                break;
            }
            wrapper.push_str(top);
        }
        wrapper
    }

    /// Tells a class in one folder from a class of one student.
    fn holds_students(&self, paths: &[&str]) -> bool {
        let tops = top_names(paths);
        if let (1, Some(only)) = (tops.len(), tops.iter().next()) {
            let inside: Vec<_> = paths.iter().map(|path| &path[only.len()..]).filter(|p| !p.is_empty()).collect();
            return only.ends_with('/') && *only != "src/" && self.holds_students(&inside);
        }
        let of_a_project = |top: &&str| {
            let name = stem(top.trim_end_matches('/'));
            self.problems.exactly(name).is_some() || matches!(squash(name).as_str(), "main" | "src" | "solution")
        };
        let people = tops.iter().filter(|top| top.ends_with('/') || self.is_program(top));
        people.clone().count() > 1 && people.clone().filter(|top| of_a_project(top)).count() * 3 < people.count()
    }

    fn is_program(&self, path: &str) -> bool {
        extension(path) == "zip" || (self.is_source)(&restore_extension(path, self.is_source))
    }
}

fn top_names<'a>(paths: &[&'a str]) -> HashSet<&'a str> {
    paths.iter().filter_map(|path| path.split_inclusive('/').next()).collect()
}

/// The teacher's own files, which lie beside the students'.
fn is_paperwork(name: &str) -> bool {
    matches!(extension(name).as_str(), "csv" | "tsv" | "xlsx" | "toml" | "json" | "md" | "yml" | "yaml")
        || matches!(squash(stem(name)).as_str(), "readme" | "license" | "makefile" | "roster")
}

pub(super) fn detect(entries: &[Entry]) -> Layout {
    if entries.iter().any(|entry| moodle(&entry.path).is_some()) {
        // One student who pasted a folder from Moodle into a clone doesn't make the class a Moodle download.
        let files = entries.iter().filter(|entry| entry.kind == Kind::File && !is_paperwork(&entry.path));
        if files.clone().filter(|entry| moodle(&entry.path).is_some()).count() * 2 >= files.count() {
            return Layout::Moodle;
        }
    }
    let files = entries.iter().filter(|entry| entry.kind == Kind::File && !is_paperwork(&entry.path));
    let claims: Vec<Claim> = files.clone().filter_map(|entry| canvas(&entry.path)).collect();
    // In `ana_2025_10_sum.py` and `bo_2025_10_sum.py` the number is a year: an id would have one name.
    let mut names = HashMap::new();
    let ids_are_people = claims.iter().all(|claim| *names.entry(&claim.id).or_insert(&claim.name) == &claim.name);
    if ids_are_people && claims.len() * 2 > files.count() { Layout::Canvas } else { Layout::Plain }
}

fn moodle(path: &str) -> Option<Claim> {
    const MARK: &str = "_assignsubmission_";
    let (before, after) = path.split_once(MARK)?;
    let owner = base_name(before);
    let (plugin, rest) = after.split_at(after.find(['_', '/']).unwrap_or(after.len()));
    let rest = rest.strip_prefix('_').unwrap_or(rest);
    // The default team has no id.
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| id.parse::<u64>().is_ok()).unwrap_or((owner, owner));
    Some(Claim {
        id: id.to_owned(),
        name: name.to_owned(),
        path: format!("{}{}", folder_of(before), rest.strip_prefix('/').unwrap_or(rest)),
        pasted: plugin == "onlinetext",
        ..Claim::default()
    })
}

fn canvas(path: &str) -> Option<Claim> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let owner =
            r"(?:(?<late>LATE_)?anon_(?<anon>[0-9A-Za-z]+)|(?<name>[^/]*?)_(?<also_late>(?:LATE|late)_)?(?<id>[0-9]+))";
        let file = r"(?:(?<upload>[0-9]+)_(?<file>[^/]+)|(?<pasted>(?:text|link)\.html))";
        Regex::new(&format!("(?s)^{owner}_{file}$")).expect("a valid pattern")
    });
    let found = NAME.captures(base_name(path))?;
    let text = |group| found.name(group).map(|text| text.as_str());
    let id = text("anon").map_or_else(|| text("id").unwrap_or_default().to_owned(), |id| format!("anon_{id}"));
    Some(Claim {
        name: text("name").filter(|name| !name.is_empty()).unwrap_or(&id).to_owned(),
        id,
        path: format!("{}{}", folder_of(path), text("file").or(text("pasted"))?),
        late: text("late").or(text("also_late")).is_some(),
        upload: text("upload").and_then(|number| number.parse().ok()).unwrap_or(0),
        pasted: text("pasted").is_some(),
    })
}

/// What the top of a plain download looks like as a whole.
struct Plain<'a> {
    sorter: &'a Sorter<'a>,
    /// `bulls/ana.py` and `coins/ana.py`.
    folders_are_problems: bool,
    /// `ana_bulls.py` and `ana_coins.py`.
    files_name_problems: bool,
    /// Beside `ana.py`, `bo.pdf` is a student; beside folders alone it is the teacher's handout.
    documents_are_students: bool,
}

impl<'a> Plain<'a> {
    fn survey(sorter: &'a Sorter<'a>, entries: &[Entry], paths: &[String]) -> Self {
        let paths = entries.iter().zip(paths).filter(|(entry, _)| entry.kind != Kind::Clutter);
        let tops = top_names(&paths.map(|(_, path)| path.as_str()).collect::<Vec<_>>());
        let (folders, files): (Vec<&str>, Vec<&str>) = tops.into_iter().partition(|top| top.ends_with('/'));
        let programs: Vec<_> = files.into_iter().filter(|file| sorter.is_program(file)).collect();
        let named: HashSet<_> = programs.iter().filter_map(|file| sorter.problems.within(stem(file))).collect();
        Self {
            sorter,
            folders_are_problems: programs.is_empty()
                && folders.iter().all(|folder| sorter.problems.exactly(folder).is_some()),
            files_name_problems: named.len() > 1,
            documents_are_students: folders.is_empty() || !programs.is_empty(),
        }
    }

    fn claim(&self, path: &str) -> Option<Claim> {
        let (problem, path) = match path.find('/') {
            Some(slash) if self.folders_are_problems => path.split_at(slash + 1),
            _ => ("", path),
        };
        let (owner, rest) = match path.split_once('/') {
            Some((folder, rest)) => (folder.to_owned(), rest),
            None if path.is_empty() || is_paperwork(path) => return None,
            None if self.sorter.is_program(path) || self.documents_are_students || !problem.is_empty() => {
                (self.owner_of_file(path), path)
            }
            None => return None,
        };
        Some(Claim { id: owner.clone(), name: owner, path: format!("{problem}{rest}"), ..Claim::default() })
    }

    fn owner_of_file(&self, file: &str) -> String {
        let file = restore_extension(file, self.sorter.is_source);
        let owner = stem(&file);
        let owner = owner.strip_suffix(".tar").unwrap_or(owner);
        let is_problem = |part: &str| self.files_name_problems && self.sorter.problems.exactly(part).is_some();
        let cuts = owner.match_indices(['_', '-', ' ', '.']).map(|(at, _)| (&owner[..at], &owner[at + 1..]));
        let without_problem = cuts.filter_map(|(left, right)| match () {
            () if is_problem(right) => Some(left),
            () if is_problem(left) => Some(right),
            () => None,
        });
        let shortest = without_problem.map(|name| name.trim_matches(['_', '-', ' '])).min_by_key(|name| name.len());
        shortest.filter(|name| !name.is_empty()).unwrap_or(owner).to_owned()
    }
}
