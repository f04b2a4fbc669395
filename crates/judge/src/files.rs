//! Writing the files that a command was asked for.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::exit::Fault;

/// Makes the file's folder too.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), Fault> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text)).map_err(unwritable(path))
}

pub(crate) fn append(path: &Path, text: &str) -> Result<(), Fault> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(unwritable(path))
}

pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| Fault::trouble("unwritable_file", format!("cannot write {}: {error}", path.display()))
}
