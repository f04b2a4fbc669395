//! Writing the files that a command was asked for.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use judge_core::printable;
use judge_exec::Digest;

use crate::exit::Fault;
use crate::screen;

/// Makes the file's folder too.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), Fault> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text)).map_err(unwritable(path))
}

/// Writes a page that ends in its own checksum, by which a later run knows whether someone has edited it.
pub(crate) fn write_page(path: &Path, html: &str) -> Result<(), Fault> {
    const MARK: &str = "<!-- checksum ";
    let signed = |html: &str| format!("{html}{MARK}{} -->\n", Digest::of(html.as_bytes()));
    keep_copy_unless(path, |old| old == html || old.rsplit_once(MARK).is_some_and(|(page, _)| signed(page) == old))?;
    write(path, &signed(html))
}

/// Before `path` is replaced: copies it and says so, unless `is_ours` knows its text as the judge's own.
pub(crate) fn keep_copy_unless(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<(), Fault> {
    // A link such as /dev/stdout may lead to the file that the shell has opened for us.
    if !path.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    if is_ours(&String::from_utf8_lossy(&fs::read(path).map_err(unwritable(path))?)) {
        return Ok(());
    }
    let mut copies = (1..).map(|number| path.with_added_extension(format!("kept-{number}")));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).expect("the numbers never end");
    fs::copy(path, &copy).map_err(unwritable(&copy))?;
    screen::warn(&printable(format!(
        "{} was not as the judge writes it; a copy is in {}",
        path.display(),
        copy.display()
    )));
    Ok(())
}

pub(crate) fn append(path: &Path, text: &str) -> Result<(), Fault> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(unwritable(path))
}

pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| Fault::trouble("unwritable_file", format!("cannot write {}: {error}", path.display()))
}
