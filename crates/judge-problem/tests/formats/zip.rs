//! Problems in zips, and links that would lead out of a package.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;

use judge_problem::{Error, Problem};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Folder, test_names};

/// Zips the folder's files inside `p/`, with `links` after them, and loads the zip.
fn zipped(folder: &Folder, links: &[(&str, &str)]) -> Result<Problem, Error> {
    let mut zip = ZipWriter::new(File::create(folder.path("../echo.zip")).unwrap());
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap);
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let name = entry.path().strip_prefix(folder.path("")).unwrap();
        zip.start_file(format!("p/{}", name.display()), SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(entry.path()).unwrap()).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap();
    folder.open("../echo.zip")
}

#[track_caller]
fn assert_refused(loaded: Result<Problem, Error>, text: &str) {
    let said = loaded.unwrap_err().to_string();
    assert!(said.contains(text), "{said}");
}

#[test]
fn a_zip_keeps_its_links_and_its_files_last_as_long_as_the_problem() {
    let problem = zipped(&Folder::icpc("", &["secret/a/1"]), &[("p/data/secret/b", "a")]).unwrap();
    assert_eq!((&*problem.name, test_names(&problem)), ("echo", vec!["secret/a/1", "secret/b/1"]));
    let input = problem.tests().last().unwrap().input.clone();
    assert_eq!(fs::read(&input).unwrap(), b"1\n");
    drop(problem);
    assert!(!input.exists());
}

#[test]
fn a_zip_may_hold_plain_tests_but_no_problem_toml() {
    let folder = Folder::new();
    folder.write("input1.txt", "").write("output1.txt", "").write("../outside", "");
    assert_eq!(test_names(&zipped(&folder, &[]).unwrap()), ["1"]);
    let outside = folder.path("../outside");
    assert_refused(zipped(&folder, &[("p/output2.txt", outside.to_str().unwrap())]), "leads out of the package");
    assert_refused(zipped(folder.write("problem.toml", ""), &[]), "unpack it, and name the folder");
}

#[test]
fn no_link_leads_out_of_a_package() {
    for name in
        ["data/secret/2.in", "data/secret/1.ans", "data/secret/testdata.yaml", "include/python3/x.py", ".timelimit"]
    {
        let folder = Folder::icpc("", &["secret/1"]);
        let outside = folder.write("../outside", "1\n").write(name, "").path("../outside");
        fs::remove_file(folder.path(name)).unwrap();
        let link = (&*format!("p/{name}"), outside.to_str().unwrap());
        assert_refused(zipped(&folder, &[link]), "leads out of the package");
        symlink(&outside, folder.path(name)).unwrap();
        folder.refuses("leads out of the package");
    }
}

#[test]
fn a_zip_writes_nothing_through_a_link_or_above_itself() {
    let folder = Folder::icpc("", &["secret/1"]);
    let outside = folder.write("../outside/kept", "").path("../outside");
    let links = [("p/door", outside.to_str().unwrap()), ("p/door/planted", "x")];
    assert_refused(zipped(&folder, &links), "cannot unpack `p/door`");
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 1);
    assert_refused(zipped(&folder, &[("../planted", "x")]), "leads out of the archive's folder");
}

#[test]
fn links_that_form_a_loop_are_refused() {
    let folder = Folder::icpc("", &["secret/1"]);
    symlink(".", folder.path("data/secret/again")).unwrap();
    folder.refuses("more than 16 folders deep");
}
