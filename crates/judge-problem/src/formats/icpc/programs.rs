//! A package's programs: finding them, naming their languages, and filling in constants.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::loader::Loader;
use crate::files::file_name;
use crate::formats::package;
use crate::{Error, Problem, Program, RemarkKind, Validator};

/// Endings of what builds and authors leave among programs.
const NOT_PROGRAMS: [&str; 12] =
    ["bin", "class", "disabled", "exe", "h", "hpp", "md", "o", "out", "pyc", "template", "txt"];

/// Some of the format's codes name a language together with a library, which is there if the host has it.
pub(super) fn base_language(code: &str) -> &str {
    match code {
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        "python3numpy" => "python",
        _ => code,
    }
}

/// Our ids for a language's code in the format.
pub(super) fn language_ids(code: &str) -> Vec<String> {
    match code {
        "python3" => vec!["python".into(), "pypy".into()],
        _ if base_language(code) != code => vec![code.into(), base_language(code).into()],
        _ => vec![code.into()],
    }
}

impl Loader<'_> {
    /// The programs that lie directly in `folder`.
    pub(super) fn programs_in(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut paths = self.entries(folder)?;
        paths.retain(|path| match path.extension() {
            Some(end) => !NOT_PROGRAMS.iter().any(|no| end.eq_ignore_ascii_case(no)),
            None => path.is_dir(),
        });
        Ok(paths)
    }

    pub(super) fn program(&mut self, path: &Path) -> Result<Program, Error> {
        let mut program = self.package.program(path)?;
        for file in &mut program.files {
            let is_python = file.name.ends_with(".py");
            if file.name.ends_with(".C") {
                program.language = Some("cpp".into());
            }
            if !is_python && self.constants.is_empty() {
                continue;
            }
            let bytes = self.package.bytes(&file.path)?.unwrap_or_default();
            let first_line = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').next().unwrap_or_default());
            if is_python && first_line.starts_with("#!") && first_line.contains("python2") {
                program.language = Some("python2".into());
            }
            let filled = self.fill(&file.path, &bytes)?;
            if filled != bytes {
                let (folder, count) = match self.filled.take() {
                    Some(filled) => filled,
                    None => (package::scratch()?, 0),
                };
                file.path = folder.path().join(count.to_string());
                std::fs::write(&file.path, filled).map_err(Error::writing(&file.path))?;
                self.filled = Some((folder, count + 1));
            }
        }
        Ok(program)
    }

    /// Replaces each `{{name}}` that names a constant.
    pub(super) fn fill(&self, path: &Path, mut rest: &[u8]) -> Result<Vec<u8>, Error> {
        const MAX_NAME: usize = 256;
        const MAX_SIZE: usize = 32 << 20;
        let mut filled = Vec::with_capacity(rest.len());
        while let Some((&first, after)) = rest.split_first() {
            let constant = rest.strip_prefix(b"{{").and_then(|inner| {
                let length = inner.iter().take(MAX_NAME).position(|byte| b"{}".contains(byte))?;
                Some((
                    self.constants.get(str::from_utf8(&inner[..length]).ok()?)?,
                    inner[length..].strip_prefix(b"}}")?,
                ))
            });
            let (part, after) =
                constant.map_or((std::slice::from_ref(&first), after), |(value, after)| (value.as_bytes(), after));
            filled.extend_from_slice(part);
            rest = after;
            if filled.len() > MAX_SIZE {
                return Err(Error::invalid(path, "with its constants filled in, it is larger than 32 MiB"));
            }
        }
        Ok(filled)
    }

    /// A validator or a grader, which may bring its own scripts or be one.
    pub(super) fn tool(&mut self, path: &Path) -> Result<Program, Error> {
        let mut program = self.program(path)?;
        if let [only] = &mut program.files[..]
            && only.name.ends_with(".sh")
        {
            only.name = "run".into();
        }
        program.scripted = program.files.iter().any(|file| ["build", "run"].contains(&file.name.as_str()));
        Ok(program)
    }

    /// The one program in `folder`, if there is any.
    pub(super) fn only_tool(&mut self, folder: &Path) -> Result<Option<Program>, Error> {
        match &self.programs_in(folder)?[..] {
            [] => Ok(None),
            [only] => self.tool(only).map(Some),
            _ => Err(Error::invalid(folder, "it holds several programs; keep one, or put one's files in a folder")),
        }
    }

    pub(super) fn validators_in(&mut self, folders: [&str; 2]) -> Result<Vec<Validator>, Error> {
        let mut validators = Vec::new();
        for name in folders {
            for path in self.programs_in(&self.package.folder.join(name))? {
                match self.tool(&path) {
                    Ok(program) => {
                        let mut validator = Validator { program, accepts_with: vec![42] };
                        if validator.is_grammar() {
                            validator.accepts_with.insert(0, 0);
                        }
                        validators.push(validator);
                    }
                    Err(error) => self.package.remark(RemarkKind::NotChecked, &path, error.to_string()),
                }
            }
        }
        Ok(validators)
    }

    pub(super) fn output_validator(&mut self) -> Result<Option<Program>, Error> {
        let [new, old] = ["output_validator", "output_validators"].map(|name| self.package.folder.join(name));
        let found = match &self.package.entries(&new)?[..] {
            [] => self.only_tool(&old)?,
            [only] if only.is_dir() => Some(self.tool(only)?),
            _ => Some(self.tool(&new)?),
        };
        match found {
            None if self.is("custom") => {
                Err(Error::invalid(&self.meta.path, "`validation` is custom, and output_validators/ holds no program"))
            }
            Some(program) if self.legacy && !self.is("custom") => {
                let why = "it is not run, since problem.yaml does not say `validation: custom`";
                self.package.remark(RemarkKind::Overlooked, &program.path, why);
                Ok(None)
            }
            found => Ok(found),
        }
    }

    /// Whether its scripts start Python without saying where their own files are. Python would then import from the
    /// working folder, where a submission called `random.py` could take the validator over.
    pub(super) fn runs_python_from_working_folder(&self, program: &Program) -> Result<bool, Error> {
        for file in program.files.iter().filter(|file| program.scripted && ["build", "run"].contains(&&*file.name)) {
            let text = self.package.text(&file.path)?.unwrap_or_default();
            let starts_python =
                text.lines().any(|line| !line.starts_with('#') && (line.contains("python") || line.contains("pypy")));
            if starts_python && !text.contains("$0") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn note_static_validator(&mut self) -> Result<(), Error> {
        let path = self.package.folder.join("static_validator");
        if !self.package.entries(&path)?.is_empty() {
            let why = "static validators are not run, and their points are not given";
            self.package.remark(RemarkKind::NotApplied, &path, why);
        }
        Ok(())
    }

    pub(super) fn includes(&mut self) -> Result<BTreeMap<String, Program>, Error> {
        let mut includes = BTreeMap::new();
        for path in self.package.entries(&self.package.folder.join("include"))?.iter().filter(|path| path.is_dir()) {
            let (program, code) = (self.program(path)?, file_name(path));
            let ids = if code == "default" { vec![Problem::ANY_LANGUAGE.into()] } else { language_ids(&code) };
            // A language's own folder comes before its variant's, and wins.
            for id in ids {
                includes.entry(id).or_insert_with(|| program.clone());
            }
        }
        Ok(includes)
    }

    pub(super) fn languages(&self) -> Result<Vec<String>, Error> {
        let codes = self.meta.words("languages")?;
        Ok(if codes == ["all"] { Vec::new() } else { codes.iter().flat_map(|code| language_ids(code)).collect() })
    }
}
