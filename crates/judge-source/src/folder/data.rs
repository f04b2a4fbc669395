//! Which of the files that are not code a program opens. Its strings say so.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::index::Folder;
use crate::grammar::Grammar;
use crate::names::{base_name, extension, stem, words};

/// Functions that list a folder, so that a program can open files that it never names.
const LISTING_WORDS: &str =
    "listdir scandir glob iterdir readdirSync opendir directory_iterator listFiles read_dir GetFiles";
/// Each is another copy of the file.
const MAX_SPELLINGS: usize = 3;
const MAX_FILES: usize = 500;
const TEST_EXTENSIONS: [&str; 5] = ["in", "inp", "out", "ans", "ok"];
const TEST_WORDS: [&str; 9] = ["in", "input", "out", "output", "test", "tests", "sample", "example", "expected"];

#[derive(Default)]
pub(super) struct Data {
    pub(super) files: Vec<usize>,
    /// Each relative path that the program spells out, with the file that it means.
    pub(super) spellings: BTreeMap<String, usize>,
    /// Files that the program names and does not get.
    pub(super) withheld: Vec<usize>,
}

impl Folder<'_> {
    /// What the program of these `parts` may open, among the files that it `may_use`.
    pub(super) fn data(&self, parts: &[usize], may_use: &dyn Fn(usize) -> bool) -> Data {
        let lead = &self.files[parts[0]];
        let is_data = |&at: &usize| !self.files[at].is_code() && !parts.contains(&at) && !self.is_made_by_a_tool(at);
        let candidates: Vec<usize> = (0..self.files.len()).filter(is_data).collect();
        if candidates.is_empty() {
            return Data::default();
        }
        let outlines = || parts.iter().map(|&at| self.outline(at));
        let strings: BTreeSet<&str> = outlines().flat_map(|outline| &outline.strings).map(String::as_str).collect();
        let pieces = strings.iter().flat_map(|text| text.split(['/', '\\'])).filter(|piece| !piece.is_empty());
        let pieces: HashSet<String> = pieces.map(str::to_lowercase).collect();
        // `name + ".txt"`, `f"{name}.txt"` and `"*.txt"` may be any file of that kind.
        let computed = pieces.iter().filter(|piece| piece.starts_with('.') || piece.contains(['{', '%', '*']));
        let kinds: HashSet<String> = computed.map(|piece| extension(piece)).filter(|kind| !kind.is_empty()).collect();
        let lists = outlines().any(|outline| LISTING_WORDS.split(' ').any(|word| outline.words.contains(word)));

        let mut data = Data::default();
        for at in candidates {
            let file = &self.files[at];
            let is_named =
                [&file.path, &file.plain_path()].iter().any(|path| pieces.contains(&base_name(path).to_lowercase()));
            let below_lead = file.folder().split_terminator('/').skip(lead.nearness(file));
            let is_in_named_folder = below_lead.map(str::to_lowercase).any(|folder| pieces.contains(&folder));
            let may_be_meant =
                file.path.starts_with(lead.folder()) && (lists || kinds.contains(&extension(&file.path)));
            // These say how the sources are to be loaded.
            let is_manifest = lead.path.starts_with(file.folder())
                && matches!(
                    (base_name(&file.path), lead.grammar()),
                    ("package.json", Some(Grammar::JavaScript)) | ("go.mod", Some(Grammar::Go))
                );
            if file.bytes.is_none() || is_a_test(&file.path) || data.files.len() == MAX_FILES {
                data.withheld.extend(is_named.then_some(at));
            } else if is_named || is_manifest || (may_use(at) && (is_in_named_folder || may_be_meant)) {
                data.files.push(at);
            }
        }
        // The IDE's working folder need not be the box's, and Windows and macOS ignore letter case.
        let usable: HashSet<usize> = data.files.iter().copied().collect();
        for text in strings
            .into_iter()
            .filter(|text| !text.starts_with(['/', '\\']) && !text.contains([':', '\0']) && text.len() <= 255)
        {
            let Some(spelling) = on_linux(text) else { continue };
            let path = spelling.replace('\\', "/");
            let fits = |&at: &usize| usable.contains(&at) && extension(&self.files[at].path) == extension(&path);
            let best = self.with_stem(stem(&path)).filter(fits).max_by_key(|&at| {
                let file = &self.files[at];
                let alike =
                    file.path.rsplit('/').zip(path.rsplit('/')).skip(1).take_while(|(a, b)| a.eq_ignore_ascii_case(b));
                (alike.count(), lead.nearness(file), file.upload, stem(&file.path) == stem(&path), file.recency())
            });
            if let Some(at) =
                best.filter(|&at| data.spellings.values().filter(|&&other| other == at).count() < MAX_SPELLINGS)
            {
                data.spellings.insert(spelling, at);
            }
        }
        data
    }
}

/// The file that a string opens here, where a backslash is only a letter of its name. `None` if that is above the box.
fn on_linux(text: &str) -> Option<String> {
    let parts: Vec<&str> = text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    (!parts.contains(&"..")).then(|| parts.join("/").replace("\\\\", "\\"))
}

/// Many programs read `input.txt` if it is there and standard input if not, so a test that was sent along must not be.
fn is_a_test(path: &str) -> bool {
    let mut words = words(stem(path));
    words.retain(|word| !word.starts_with(char::is_numeric));
    let is_named_so = !words.is_empty() && words.iter().all(|word| TEST_WORDS.contains(&word.as_str()));
    TEST_EXTENSIONS.contains(&extension(path).as_str())
        || (is_named_so && matches!(extension(path).as_str(), "txt" | ""))
}
