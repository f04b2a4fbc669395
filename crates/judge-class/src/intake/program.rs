//! Which of a student's sources make one program, and what each was called before it was copied.

use std::collections::{HashMap, HashSet};

use judge_core::{Language, Languages, SourceFile, Submission};

use super::Program;
use super::names::{base_name, extension, folder_of, restore_extension, split_copy, stem};
use super::unpack::Sent;

pub(super) fn language_of<'a>(languages: &'a Languages, name: &str) -> Option<&'a Language> {
    languages.for_file(name).or_else(|| languages.iter().find(|language| language.is_header(name))).map(AsRef::as_ref)
}

/// The path with its true extension, if it is a source or a header.
pub(super) fn source_path(languages: &Languages, path: &str) -> Option<String> {
    let is_code = |name: &str| language_of(languages, name).is_some();
    Some(restore_extension(path, is_code)).filter(|path| is_code(path))
}

pub(super) struct Source<'a> {
    /// Its place among all that was sent.
    pub(super) at: usize,
    pub(super) sent: &'a Sent,
    pub(super) bytes: &'a [u8],
    pub(super) path: String,
    pub(super) language: &'a Language,
    pub(super) is_header: bool,
    pub(super) has_entry: bool,
    pub(super) is_blank: bool,
    /// The files, modules and classes that it asks for by name.
    wants: HashSet<String>,
}

impl<'a> Source<'a> {
    pub(super) fn new(at: usize, sent: &'a Sent, languages: &'a Languages) -> Option<Self> {
        let (bytes, path) = (sent.content.as_deref().ok()?, source_path(languages, &sent.path)?);
        let (language, text) = (language_of(languages, &path)?, encoding_rs::UTF_8.decode(bytes).0);
        let is_header = !language.is_source(&path);
        let has_entry = !is_header && language.has_entry_point(&text);
        let (is_blank, wants) = (text.trim().is_empty(), wants(language, &text));
        Some(Self { at, sent, bytes, path, language, is_header, has_entry, is_blank, wants })
    }

    /// Without the mark of a copy.
    pub(super) fn plain_stem(&self) -> &str {
        split_copy(stem(&self.path)).0
    }

    /// Higher for a later version of the same file.
    pub(super) fn recency(&self) -> (u64, u32) {
        (self.sent.upload, split_copy(stem(&self.path)).1)
    }

    fn plain_path(&self) -> String {
        format!("{}{}.{}", folder_of(&self.path), self.plain_stem(), extension(&self.path))
    }

    /// Whether it names `other` as it is called now, mark of a copy and all.
    fn names_exactly(&self, other: &Self) -> bool {
        self.wants.contains(base_name(&other.path)) || self.wants.contains(stem(&other.path))
    }

    pub(super) fn needs(&self, other: &Self) -> bool {
        let is_kin = self.language.is_source(&other.path) || self.language.is_header(&other.path) || self.is_header;
        let package = other.path.strip_prefix(folder_of(&self.path)).and_then(|rest| rest.split_once('/'));
        is_kin
            && self.plain_path() != other.plain_path()
            && (self.names_exactly(other)
                || self.wants.contains(other.plain_stem())
                || self.wants.contains(base_name(&other.plain_path()))
                || package.is_some_and(|(folder, _)| self.wants.contains(folder)))
    }

    /// How many folders, from the top, it shares with `other`.
    pub(super) fn nearness(&self, other: &Self) -> usize {
        let folders = |path| folder_of(path).split_inclusive('/');
        folders(&self.path).zip(folders(&other.path)).take_while(|(a, b)| a == b).count()
    }
}

fn wants(language: &Language, text: &str) -> HashSet<String> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
    }
    let mut wants = HashSet::new();
    for name in language.includes(text) {
        wants.insert(base_name(name));
        if !language.is_source(name) && !language.is_header(name) {
            wants.extend(words(name));
        }
    }
    if matches!(language.id.as_str(), "java" | "csharp") {
        // These name a class, never a file.
        let all: Vec<&str> = words(text).collect();
        let own: HashSet<&str> = all.windows(2).filter(|pair| pair[0] == "class").map(|pair| pair[1]).collect();
        wants.extend(all.iter().filter(|word| word.starts_with(char::is_uppercase) && !own.contains(*word)));
    } else {
        let imports =
            text.lines().filter(|line| matches!(line.split_whitespace().next(), Some("import" | "from" | "uses")));
        wants.extend(imports.flat_map(|line| words(line.split(['#', '/']).next().unwrap_or(line))));
    }
    wants.into_iter().map(str::to_owned).collect()
}

/// The program that starts in `lead`: all that it asks for from `pool`, then `linked`, which a linker may want.
/// Gives each file's place among all that was sent, too.
pub(super) fn assemble(lead: &Source, pool: &[&Source], linked: &[&Source], is_canvas: bool) -> (Program, Vec<usize>) {
    let mut parts = vec![lead];
    gather(&mut parts, 0, pool);
    let asked_for = parts.len();
    let mut taken: HashSet<String> = parts.iter().map(|part| part.plain_path()).collect();
    let mut linked: Vec<&Source> =
        linked.iter().copied().filter(|source| !taken.contains(&source.plain_path())).collect();
    // `util.c` and `util-1.c` are two versions; `part-1.c` and `part-2.c` are two files, unless Canvas named them.
    let originals: HashSet<String> = linked.iter().map(|source| source.path.clone()).collect();
    linked.sort_by_key(|source| std::cmp::Reverse(source.recency()));
    for source in linked {
        let has_versions = is_canvas || originals.contains(&source.plain_path()) || source.path.contains('(');
        if taken.insert(if has_versions { source.plain_path() } else { source.path.clone() }) {
            parts.push(source);
        }
    }
    gather(&mut parts, asked_for, pool);

    let depth = parts.iter().map(|part| part.nearness(lead)).min().unwrap_or(0);
    let root: usize = lead.path.split_inclusive('/').take(depth).map(str::len).sum();
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    parts.iter().for_each(|part| *namesakes.entry(part.plain_path()).or_default() += 1);
    let file = |part: &&Source| {
        let keeps_name = namesakes[&part.plain_path()] > 1 || parts.iter().any(|other| other.names_exactly(part));
        let path = if keeps_name { part.path.clone() } else { part.plain_path() };
        SourceFile { name: path[root..].to_owned(), bytes: part.bytes.to_vec() }
    };
    let submission = Submission::new(lead.sent.path.clone(), parts.iter().map(file).collect());
    let paths = parts.iter().map(|part| part.sent.path.clone()).collect();
    (Program { submission, paths, asked_for }, parts.iter().map(|part| part.at).collect())
}

/// Adds what the parts from `next` on ask for. Of several files of one name, the nearest and then the latest is meant.
fn gather<'s, 'a>(parts: &mut Vec<&'s Source<'a>>, mut next: usize, pool: &[&'s Source<'a>]) {
    let mut taken: HashSet<usize> = parts.iter().map(|part| part.at).collect();
    while let Some(&part) = parts.get(next) {
        let mut needed: Vec<&Source> = pool.iter().copied().filter(|other| part.needs(other)).collect();
        needed.sort_by_key(|other| std::cmp::Reverse((part.nearness(other), other.recency())));
        let mut names = HashSet::new();
        for other in needed {
            let path = if other.recency().1 > 0 && part.names_exactly(other) {
                other.path.clone()
            } else {
                other.plain_path()
            };
            // Every package has a file of these names.
            let is_one_of_many = matches!(other.plain_stem(), "__init__" | "mod");
            if (names.insert(base_name(&path).to_owned()) || is_one_of_many) && taken.insert(other.at) {
                parts.push(other);
            }
        }
        next += 1;
    }
}
