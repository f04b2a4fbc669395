use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{ECHO, outcome, package};
use crate::support::{Site, files_under};

/// Zips `p` inside a folder, with `links` after its files.
fn zip(site: &Site, links: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(site.path("echo.zip")).unwrap());
    for (name, bytes) in files_under(&site.path("p")) {
        zip.start_file(format!("p/{}", name.display()), SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_zip_is_judged_and_graded_with_its_links() {
    let site = package("", &[("secret/a/1", 1)]);
    zip(&site, &[("p/data/secret/b", "a")]);
    let result = site.submit("echo.zip", "class/ana.py", ECHO);
    assert_eq!((outcome(&result), &result["tests"][1]["name"]), ("AC 100".into(), &"secret/b/1".into()));
    assert_eq!(site.json(&["grade", "class", "--problem", "echo.zip"])["students"][0]["total"], 100);
}

#[test]
fn no_link_leads_out_of_a_package() {
    for name in
        ["data/secret/2.in", "data/secret/1.ans", "data/secret/testdata.yaml", "include/python3/x.py", ".timelimit"]
    {
        let site = package("", &[("secret/1", 1)]);
        site.write("outside", "1\n").write("try.py", ECHO).write(format!("p/{name}"), "");
        fs::remove_file(site.path("p").join(name)).unwrap();
        zip(&site, &[(&format!("p/{name}"), site.path("outside").to_str().unwrap())]);
        symlink(site.path("outside"), site.path("p").join(name)).unwrap();
        for problem in ["p", "echo.zip"] {
            site.judge(&["run", problem, "try.py"]).exits(2).says("leads out of the package");
        }
    }
}

#[test]
fn a_zip_writes_nothing_through_a_link_or_above_itself() {
    let site = package("", &[("secret/1", 1)]);
    site.write("outside/kept", "");
    zip(&site, &[("p/door", site.path("outside").to_str().unwrap()), ("p/door/planted", "x")]);
    site.judge(&["verify", "echo.zip"]).exits(2).says("cannot unpack `p/door`");
    assert_eq!(fs::read_dir(site.path("outside")).unwrap().count(), 1);
    zip(&site, &[("../planted", "x")]);
    site.judge(&["verify", "echo.zip"]).exits(2).says("leads out of the archive's folder");
}

#[test]
fn links_that_form_a_loop_are_refused() {
    let site = package("", &[("secret/1", 1)]);
    symlink(".", site.path("p/data/secret/again")).unwrap();
    site.judge(&["verify", "p"]).exits(2).says("more than 16 folders deep");
}
