//! A zip that holds a problem in any of the other formats.

use std::path::Path;

use super::format::{Format, Request};
use super::package::scratch;
use crate::files::{entries, file_name};
use crate::{Error, Problem, archive};

/// The ICPC format calls its zips `.kpp`.
const EXTENSIONS: [&str; 2] = ["zip", "kpp"];

pub(super) struct Zip;

impl Format for Zip {
    fn name(&self) -> &'static str {
        "zip"
    }

    fn claims(&self, path: &Path) -> bool {
        path.is_file() && path.extension().is_some_and(|end| EXTENSIONS.iter().any(|zip| end.eq_ignore_ascii_case(zip)))
    }

    fn load(&self, request: &Request) -> Result<Problem, Error> {
        let zip = request.path;
        let scratch = scratch()?;
        // Messages show this folder, so it is named after the zip.
        let top = scratch.path().join(file_name(zip));
        std::fs::create_dir(&top).map_err(Error::writing(&top))?;
        archive::unpack(zip, &top)?;
        let folder = match &entries(&top)?[..] {
            [only] if only.is_dir() && !only.is_symlink() => only.clone(),
            _ => top,
        };
        let name = zip.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut problem = (request.load_any)(&Request { path: &folder, name, unpacked_from: Some(zip), ..*request })?;
        problem.scratch.push(scratch);
        Ok(problem)
    }
}
