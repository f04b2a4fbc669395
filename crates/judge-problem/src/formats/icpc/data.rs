//! Reads `data/` as a tree of folders and tests, each with the settings that it inherits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::default_validator;
use super::entries::{Entries, ends};
use super::loader::Loader;
use super::yaml::Yaml;
use crate::files::file_name;
use crate::{Error, Group, RemarkKind, Setup, Test, ValidationCase, Validator};

const MAX_DEPTH: usize = 16;
const GRADER_KEYS: [&str; 6] = ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
const KEYS: &str = "on_reject grading grader_flags accept_score reject_score range input_validator_flags output_validator_flags \
    max_score score_aggregation require_pass scoring args input_validator_args output_validator_args answer_validator_args \
    static_validation_score static_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";

pub(super) struct Folder {
    /// Its path from `data/`.
    pub(super) name: String,
    /// `None` if it has no file of settings.
    pub(super) own: Option<Yaml>,
    /// Its own, over those of the folders above.
    pub(super) settings: Yaml,
    /// In the order of judging.
    pub(super) items: Vec<Item>,
}

pub(super) enum Item {
    Test(Box<Test>),
    Folder(Folder),
}

impl Folder {
    pub(super) fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| if let Item::Folder(folder) = item { Some(folder) } else { None })
    }

    /// At any depth.
    pub(super) fn tests(&self) -> Vec<Test> {
        let tests = self.items.iter().flat_map(|item| match item {
            Item::Test(test) => vec![(**test).clone()],
            Item::Folder(folder) => folder.tests(),
        });
        tests.collect()
    }

    /// The first file of settings, at any depth, that has the key.
    pub(super) fn stating(&self, key: &str) -> Option<&Yaml> {
        self.own.as_ref().filter(|own| own.has(key)).or_else(|| self.folders().find_map(|inner| inner.stating(key)))
    }

    pub(super) fn has_grader_keys(&self) -> bool {
        GRADER_KEYS.iter().any(|key| self.settings.has(key)) || self.folders().any(Self::has_grader_keys)
    }
}

/// A group of `tests`, which is worth nothing yet.
pub(super) fn group(name: &str, tests: Vec<Test>) -> Group {
    let usual = tests.first().and_then(|test| test.setup.validator_args.values().next());
    let public = name.split('/').next() == Some("sample");
    Group { name: name.into(), public, validator_args: usual.cloned().unwrap_or_default(), tests, ..Group::default() }
}

impl Loader<'_> {
    /// The root, with `sample` and `secret` in it if they have tests.
    pub(super) fn data(&mut self) -> Result<Folder, Error> {
        let path = self.package.folder.join("data");
        let mut root = self.bare_folder(&path, "data".into(), &Yaml::default())?;
        let entries = Entries::new(self.package.entries(&path)?);
        self.note_strays(root.own.as_ref(), &entries);
        for name in ["sample", "secret"] {
            let folder = self.folder(&path.join(name), name.into(), &root.settings)?;
            root.items.extend((!folder.items.is_empty()).then_some(Item::Folder(folder)));
        }
        Ok(root)
    }

    /// `plain` says whether one output, by itself, can be put to the checker.
    pub(super) fn validation_cases(&mut self, root: &Folder, plain: bool) -> Result<Vec<ValidationCase>, Error> {
        let (data, mut cases) = (self.package.folder.join("data"), Vec::new());
        let has_outputs = plain && !self.legacy;
        for test in root.folders().filter(|folder| has_outputs && folder.name == "sample").flat_map(Folder::tests) {
            // The statement shows it in place of the answer.
            let output = test.input.with_extension("out");
            self.package.confine(&output)?;
            let is_replaced =
                ["ans.statement", "interaction"].iter().any(|end| test.input.with_extension(end).exists());
            // An answer that the statement shows has to be a right output, which only a custom validator can doubt.
            let shown = if output.is_file() {
                Some(output)
            } else {
                (self.has_checker && !is_replaced).then(|| test.answer.clone())
            };
            cases.extend(shown.map(|output| ValidationCase { test, output: Some(output), valid: true }));
        }
        for path in self.package.entries(&data)?.iter().filter(|path| path.is_dir()) {
            let name = file_name(path);
            let (of_output, valid) = match name.trim_end_matches('s') {
                "sample" | "secret" => continue,
                "invalid_input" => (false, false),
                "invalid_output" if plain => (true, false),
                "valid_output" if plain => (true, true),
                _ => {
                    self.package.remark(RemarkKind::NotChecked, path, "the files in this folder are not used");
                    continue;
                }
            };
            for test in self.folder(path, name, &root.settings)?.tests() {
                let output = of_output.then(|| test.input.with_extension("out"));
                output.iter().try_for_each(|output| self.package.confine(output))?;
                cases.push(ValidationCase { test, output, valid });
            }
        }
        Ok(cases)
    }

    fn settings(&mut self, path: &Path) -> Result<Option<Yaml>, Error> {
        let Some(text) = self.package.text(path)? else { return Ok(None) };
        let yaml = Yaml::parse(path, &String::from_utf8_lossy(&self.fill(path, text.as_bytes())?))?;
        yaml.expect(self.package, KEYS);
        let by_name = yaml.table("input_validator_args").unwrap_or_default();
        let is_known = |given: &&str| self.validators.iter().any(|known| is_called(&known.program.name(), given));
        for given in by_name.keys().filter(|given| !is_known(given) && !by_name.has("flags")) {
            self.package.remark(RemarkKind::Ignored, path, format!("there is no input validator called `{given}`"));
        }
        Ok(Some(yaml))
    }

    fn bare_folder(&mut self, path: &Path, name: String, above: &Yaml) -> Result<Folder, Error> {
        let own = match self.settings(&path.join("test_group.yaml"))? {
            None => self.settings(&path.join("testdata.yaml"))?,
            own => own,
        };
        let settings = own.clone().map_or_else(|| above.clone(), |own| own.over(above));
        Ok(Folder { name, own, settings, items: Vec::new() })
    }

    fn folder(&mut self, path: &Path, name: String, above: &Yaml) -> Result<Folder, Error> {
        if name.split('/').count() > MAX_DEPTH {
            return Err(Error::invalid(path, format_args!("it lies more than {MAX_DEPTH} folders deep")));
        }
        let mut folder = self.bare_folder(path, name, above)?;
        let entries = Entries::new(self.entries(path)?);
        self.note_strays(folder.own.as_ref(), &entries);
        let mut named: Vec<(String, PathBuf)> = Vec::new();
        for path in entries.all() {
            if path.is_dir() && !ends(path, "files") {
                named.push((file_name(path), path.clone()));
            } else if ends(path, "in") {
                named.push((file_name(&path.with_extension("")), path.clone()));
            }
        }
        named.sort();
        for (short, path) in named {
            let name = format!("{}/{short}", folder.name);
            if path.is_dir() {
                let inner = self.folder(&path, name, &folder.settings)?;
                folder.items.extend((!inner.items.is_empty()).then_some(Item::Folder(inner)));
            } else {
                folder.items.push(Item::Test(Box::new(self.test(name, path, &entries, &folder.settings)?)));
            }
        }
        Ok(folder)
    }

    fn test(&mut self, name: String, input: PathBuf, entries: &Entries, above: &Yaml) -> Result<Test, Error> {
        let (answer, files) = (entries.beside(&input, "ans"), entries.beside(&input, "files"));
        self.package.confine(&input).and_then(|()| self.package.confine(&answer))?;
        let own = if self.legacy { None } else { self.settings(&entries.beside(&input, "yaml"))? };
        let own = own.map(|own| own.over(above));
        let settings = own.as_ref().unwrap_or(above);

        let args = settings.words("args")?;
        let mut flags = self.meta.words("validator_flags")?;
        flags.extend(arguments(settings, "output_validator", None)?);
        let validator_args = arguments_of(&self.validators, settings, "input_validator", &args)?;
        let answer_validator_args = arguments_of(&self.answer_validators, settings, "answer_validator", &[])?;
        let blamed = if self.meta.has("validator_flags") { &self.meta.path } else { &settings.path };
        let comparison = (!self.has_checker)
            .then(|| default_validator::comparison(&flags).map_err(|why| Error::invalid(blamed, why)));
        if !self.has_checker && default_validator::repeats_a_tolerance(&flags) && !self.legacy {
            let why = "a tolerance is given twice, which the format forbids; the later one counts";
            self.package.remark(RemarkKind::Overlooked, blamed, why);
        }
        let setup = Setup {
            comparison: comparison.transpose()?,
            args,
            files: if files.is_dir() { self.package.program(&files)?.files } else { Vec::new() },
            checker_args: Some(flags),
            validator_args,
            answer_validator_args,
            ..Setup::default()
        };
        Ok(Test { name: name.into(), input, answer, setup, ..Test::default() })
    }
}

/// Each validator's own arguments followed by `more`, by its name.
fn arguments_of(
    validators: &[Validator],
    settings: &Yaml,
    role: &str,
    more: &[String],
) -> Result<BTreeMap<String, Vec<String>>, Error> {
    let mut all = BTreeMap::new();
    for validator in validators {
        let name = validator.program.name();
        let own = arguments(settings, role, Some(&name))?;
        all.insert(name, if validator.is_grammar() { Vec::new() } else { [&own, more].concat() });
    }
    Ok(all)
}

fn is_called(file: &str, given: &str) -> bool {
    file == given || file.rsplit_once('.').is_some_and(|(stem, _)| stem == given)
}

/// What `ROLE_args`, or the older `ROLE_flags`, gives the program called `name`.
fn arguments(settings: &Yaml, role: &str, name: Option<&str>) -> Result<Vec<String>, Error> {
    let key = Some(format!("{role}_args")).filter(|key| settings.has(key)).unwrap_or_else(|| format!("{role}_flags"));
    if !settings.is_table(&key) {
        return settings.words(&key);
    }
    let table = settings.table(&key)?;
    let is_meant = |given: &str| name.is_none_or(|name| is_called(name, given));
    match table.text("name").ok().flatten() {
        Some(given) if table.has("flags") && is_meant(&given) => table.words("flags"),
        Some(_) if table.has("flags") => Ok(Vec::new()),
        _ => table.keys().find(|given| is_meant(given)).map_or(Ok(Vec::new()), |given| table.words(given)),
    }
}
