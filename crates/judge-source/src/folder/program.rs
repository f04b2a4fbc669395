//! From a main file to all the files of its program, and what each is called there.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::file::{folder_name, folders};
use super::index::Folder;
use super::task::Task;
use crate::grammar::Grammar;
use crate::names::{base_name, stem};
use crate::outline::Start;

/// Programs, objects and archives of Linux and macOS. One that came along would keep `make` from building anew.
const BUILT_FILE_STARTS: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90", b"!<arch>\n"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its place in the [`Folder`].
    pub at: usize,
    /// Its path in the program. A file of data may be there under more than one.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The main file comes first, and the surer a file is to be needed the earlier it comes.
    pub parts: Vec<Part>,
    /// If all the parts do not build together, how many of the first to try instead; the most first.
    pub fallbacks: Vec<usize>,
    /// Files that the program names and does not get: its author's own tests, and files that were not read.
    pub withheld: Vec<usize>,
}

impl Program {
    pub fn has(&self, at: usize) -> bool {
        self.parts.iter().any(|part| part.at == at)
    }
}

impl Folder<'_> {
    /// The program that starts in `lead`. It gets any file that it asks for by name, and only those others that it
    /// `may_use`.
    pub fn program(&self, lead: usize, task: &Task, may_use: &dyn Fn(usize) -> bool) -> Program {
        if task.uses_make && matches!(self.files[lead].grammar(), Some(Grammar::C | Grammar::Cpp)) {
            return self.project(lead, task, may_use);
        }
        if (0..self.files.len()).all(|at| at == lead || self.is_made_by_a_tool(at)) {
            let path = self.files[lead].plain_path();
            // Tests may import it as a part of a package.
            let is_in_package = self.files[lead].grammar() == Some(Grammar::Python) && task.drives(&self.files[lead]);
            let name = if is_in_package { &path[self.root(&[lead], &[], task)..] } else { base_name(&path) }.to_owned();
            return Program { parts: vec![Part { at: lead, name }], fallbacks: Vec::new(), withheld: Vec::new() };
        }
        let mut code = Vec::new();
        self.gather(&mut code, lead);
        for at in self.named_in_passing(&code, task) {
            self.gather(&mut code, at);
        }
        let asked_for = code.len();
        let libraries = self.libraries(&code, task, may_use);
        self.link(&mut code, &libraries);
        let linked = code.len();
        // A macro may define what the program uses, so the linker is shown the others too.
        for library in libraries {
            if self.files[lead].is_kin(&self.files[library]) && self.is_nearest(library, lead) {
                self.gather(&mut code, library);
            }
        }

        let data = self.data(&code, may_use);
        let unread = code.iter().flat_map(|&at| self.needs(at)).filter(|&&at| self.files[at].bytes.is_none());
        let mut withheld: Vec<usize> = unread.copied().chain(data.withheld).collect();
        withheld.sort_unstable();
        withheld.dedup();
        let root = self.root(&code, &data.files, task);
        let mut parts = self.named(&code, root);
        let mut taken = Taken::default();
        for part in &parts {
            taken.claim(&part.name);
        }
        let in_place = data.files.iter().map(|&at| (self.files[at].path[root..].to_owned(), at));
        let placed = data.spellings.into_iter().chain(in_place).filter(|(name, _)| taken.claim(name));
        let data_parts: Vec<Part> = placed.map(|(name, at)| Part { at, name }).collect();
        let fewer = [linked, asked_for].into_iter().filter(|&count| count < code.len());
        let mut fallbacks: Vec<usize> = fewer.map(|count| count + data_parts.len()).collect();
        fallbacks.dedup();
        parts.splice(asked_for..asked_for, data_parts);
        tracing::debug!(parts = ?parts.iter().map(|part| &part.name).collect::<Vec<_>>(), "chose a program's files");
        Program { parts, fallbacks, withheld }
    }

    /// All the files from the outermost Makefile above `lead` down. If the Makefile is the problem's, they are those
    /// of the folder that holds all the code.
    fn project(&self, lead: usize, task: &Task, may_use: &dyn Fn(usize) -> bool) -> Program {
        let is_usable = |&at: &usize| {
            let is_built = |bytes: &[u8]| BUILT_FILE_STARTS.iter().any(|start| bytes.starts_with(start));
            at != lead
                && may_use(at)
                && !self.is_made_by_a_tool(at)
                && self.files[at].bytes.is_some_and(|bytes| !is_built(bytes))
        };
        let mut files: Vec<usize> = [lead].into_iter().chain((0..self.files.len()).filter(is_usable)).collect();
        let lead = &self.files[lead];
        let makefiles = files.iter().map(|&at| &self.files[at]).filter(|file| {
            base_name(&file.plain_path()).to_lowercase().ends_with("makefile") && lead.path.starts_with(file.folder())
        });
        let root = makefiles.map(|file| file.folder().len()).min().unwrap_or_else(|| {
            let code: Vec<usize> = files.iter().copied().filter(|&at| self.files[at].is_code()).collect();
            self.root(&code, &[], task)
        });
        files.retain(|&at| self.files[at].path.starts_with(&lead.path[..root]));
        Program { parts: self.named(&files, root), fallbacks: Vec::new(), withheld: Vec::new() }
    }

    /// The `leads` that are other programs: no part of this one, and no copy of its main file.
    pub fn rivals(&self, leads: &[usize], program: &Program) -> Vec<usize> {
        leads.iter().copied().filter(|&at| !program.has(at) && !self.is_copy(at, program.parts[0].at)).collect()
    }

    /// Whether two sources differ at most in their line ends.
    pub fn is_copy(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|at| &self.files[at]);
        a.is_code() && b.is_code() && a.text().trim_end() == b.text().trim_end()
    }

    /// Adds `first` and all that it asks for, directly or not.
    fn gather(&self, code: &mut Vec<usize>, first: usize) {
        let mut taken: HashSet<usize> = code.iter().copied().collect();
        let mut next = code.len();
        code.extend(taken.insert(first).then_some(first));
        while let Some(&by) = code.get(next) {
            code.extend(self.needs(by).iter().filter(|&&at| self.files[at].bytes.is_some() && taken.insert(at)));
            next += 1;
        }
    }

    /// The sources that the problem's own code names, and the scripts that a script may load by a name in a string.
    fn named_in_passing(&self, code: &[usize], task: &Task) -> Vec<usize> {
        let lead = &self.files[code[0]];
        let outlines = || code.iter().map(|&at| self.outline(at));
        let strings: HashSet<&str> =
            outlines().flat_map(|outline| &outline.strings).map(|text| base_name(text)).collect();
        let has_word = |word: &str| outlines().any(|outline| outline.words.contains(word));
        // With no grammar there is no telling how a language loads a file, so any mention counts.
        let loads = lead.grammar().is_none() || has_word("import_module") || has_word("__import__");
        let in_lead = task.drives(lead).then(|| self.called_names(code[0], task));
        let has_more_to_call = |at: usize| {
            in_lead.as_ref().is_some_and(|in_lead| {
                let names = self.called_names(at, task);
                !names.is_empty() && names.is_disjoint(in_lead) && !self.is_aside(at) && !self.is_unit_test(at)
            })
        };
        let is_named = |&at: &usize| {
            let file = &self.files[at];
            let is_mentioned = strings.contains(stem(&file.path)) || has_word(stem(&file.path));
            // A macro may hold the name of a header.
            let is_spelled = (file.is_script() || file.is_header) && strings.contains(base_name(&file.path));
            let is_loaded = is_spelled || (file.is_script() && loads && is_mentioned);
            // A driver gets the main file under the name `solution`.
            let is_expected = task.given_words.contains(stem(&file.path))
                && stem(&file.path) != "solution"
                && (file.is_script() || self.outline(at).start != Start::Yes);
            lead.is_kin(file)
                && file.plain_path() != lead.plain_path()
                && file.path.starts_with(lead.folder())
                && (is_loaded || is_expected || has_more_to_call(at))
        };
        let is_given = |at: usize| task.given_files.contains(base_name(&self.files[at].path));
        self.code().filter(|&at| !self.is_made_by_a_tool(at) && !is_given(at)).filter(is_named).collect()
    }

    /// The latest version of each source without a `main` that could be built with `code`, the likeliest first.
    fn libraries(&self, code: &[usize], task: &Task, may_use: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let lead = &self.files[code[0]];
        if lead.is_script() {
            return Vec::new();
        }
        let is_library = |&at: &usize| {
            let file = &self.files[at];
            let is_other_package = lead.grammar() == Some(Grammar::Go)
                && (file.folder() != lead.folder() || file.path.ends_with("_test.go"));
            let is_version = file.plain_stem().eq_ignore_ascii_case(lead.plain_stem());
            let is_given = task.given_files.contains(base_name(&file.path));
            let is_c_for_cpp = (lead.grammar(), file.grammar()) == (Some(Grammar::Cpp), Some(Grammar::C));
            (file.is_source() && (lead.is_kin(file) || is_c_for_cpp) && may_use(at))
                && !(is_other_package || is_version || is_given || file.is_blank() || self.is_made_by_a_tool(at))
                && self.outline(at).start != Start::Yes
                && !(task.drives(lead) && self.is_unit_test(at))
        };
        let mut libraries: Vec<usize> = self.code().filter(is_library).collect();
        libraries.sort_by_cached_key(|&at| {
            let file = &self.files[at];
            (self.is_aside(at), Reverse((lead.nearness(file), file.recency())), file.path.clone())
        });
        // `util.c` and `util-1.c` are two versions; `part-1.c` and `part-2.c` are two files, unless a site named them.
        let paths: HashSet<&str> = self.files.iter().map(|file| file.path.as_str()).collect();
        let original = |at: usize| {
            let file = &self.files[at];
            let plain = file.plain_path();
            if file.upload > 0 || paths.contains(plain.as_str()) || file.path.contains('(') {
                plain
            } else {
                file.path.clone()
            }
        };
        let mut taken: HashSet<String> = code.iter().map(|&at| original(at)).collect();
        libraries.retain(|&at| taken.insert(original(at)));
        libraries
    }

    /// Adds each library that defines something that the program uses and lacks, as a linker does with an archive.
    fn link(&self, code: &mut Vec<usize>, libraries: &[usize]) {
        let mut defined: HashSet<&str> = HashSet::new();
        let mut used: HashSet<&str> = HashSet::new();
        let mut read = 0;
        loop {
            for outline in code[read..].iter().map(|&at| self.outline(at)) {
                defined.extend(outline.definitions.iter().map(String::as_str));
                used.extend(outline.words.iter().map(String::as_str));
            }
            read = code.len();
            let is_lacking = |name: &String| {
                !defined.contains(name.as_str()) && name.rsplit(':').next().is_some_and(|last| used.contains(last))
            };
            match libraries.iter().find(|&&at| self.outline(at).definitions.iter().any(is_lacking)) {
                Some(&library) => self.gather(code, library),
                None => return,
            }
        }
    }

    /// A library that nothing names belongs to the program that it lies nearest to.
    fn is_nearest(&self, library: usize, lead: usize) -> bool {
        let nearness = |at: usize| self.files[at].nearness(&self.files[library]);
        let mut nearer =
            self.code().filter(|&at| nearness(at) > nearness(lead) && self.files[lead].is_kin(&self.files[at]));
        !nearer.any(|at| self.outline(at).start == Start::Yes)
    }

    /// How much of the start of each path is cut off: the folders that hold all the files, and that the code never names.
    fn root(&self, code: &[usize], data: &[usize], task: &Task) -> usize {
        let lead = &self.files[code[0]];
        let depth = code.iter().chain(data).map(|&at| lead.nearness(&self.files[at])).min().unwrap_or(0);
        let mut named: HashSet<&str> = task.given_words.iter().map(String::as_str).collect();
        for outline in code.iter().map(|&at| self.outline(at)) {
            if code.len() > 1 {
                named.extend(outline.imports.iter().flat_map(|import| import.name.split(['.', '/'])));
            }
            if !data.is_empty() {
                named.extend(outline.strings.iter().flat_map(|text| text.split(['/', '\\'])));
            }
        }
        folders(&lead.path)
            .take(depth)
            .take_while(|folder| !named.contains(folder_name(folder)))
            .last()
            .map_or(0, str::len)
    }

    /// Without the marks of copies, unless a file is asked for with its mark or would lose its own name.
    fn named(&self, code: &[usize], root: usize) -> Vec<Part> {
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for &at in code {
            *namesakes.entry(self.files[at].plain_path()).or_default() += 1;
        }
        let part = |&at: &usize| {
            let file = &self.files[at];
            let plain = file.plain_path();
            let keeps_name =
                plain == file.path || namesakes[&plain] > 1 || code.iter().any(|&by| self.is_named_exactly(at, by));
            let path = if keeps_name { &file.path } else { &plain };
            Part { at, name: path[root..].to_owned() }
        };
        code.iter().map(part).collect()
    }
}

/// The paths that are in use. No path can be both a file's and a folder's.
#[derive(Default)]
struct Taken {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl Taken {
    /// Says whether the path was free.
    fn claim(&mut self, path: &str) -> bool {
        let above = || folders(path).map(|folder| folder.trim_end_matches('/'));
        let is_free = !self.folders.contains(path) && above().chain([path]).all(|path| !self.files.contains(path));
        if is_free {
            self.files.insert(path.to_owned());
            self.folders.extend(above().map(str::to_owned));
        }
        is_free
    }
}
