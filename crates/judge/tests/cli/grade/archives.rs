//! Archives that escape, link, or are too much.

use super::*;

fn with_link(folder: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new_append(Cursor::new(zipped([("ana/sum.py", RIGHT), ("bo/sum.py", RIGHT)]))).unwrap();
    zip.add_symlink(format!("{folder}link.py"), "../sum/secret/negative.ans", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap().into_inner()
}

/// A zip of one file, whose table of contents says that it unpacks to `size` bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = zipped([("sum.py", RIGHT)]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_students_bad_archive_affects_only_that_student() {
    let site = school();
    let nested = (0..3).fold(zipped([("sum.py", RIGHT)]), |inner, _| zipped([("again.zip", inner)]));
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..5001).for_each(|number| many.start_file(number.to_string(), stored).unwrap());
    let cases = [
        ("up", zipped([("../../escaped.py", RIGHT)]), "`../../escaped.py` leads out"),
        ("back", zipped([("..\\escaped.py", RIGHT)]), "leads out"),
        ("root", zipped([(site.path("escaped.py").to_str().unwrap(), RIGHT)]), "leads out"),
        ("link", with_link(""), "`link.py` is a link"),
        ("many", many.finish().unwrap().into_inner(), "more than 5000 files"),
        ("huge", claiming(300 << 20), "more than 256"),
        ("liar", claiming(5), "larger than its stated size"),
        ("deep", nested, "more than 3 deep"),
        ("cut", zipped([("sum.py", RIGHT)])[..40].to_vec(), "cannot be read as a zip"),
    ];
    let files = cases.iter().map(|(id, zip, _)| (format!("{id}/work.zip"), zip.clone()));
    site.write("class.zip", zipped(files.chain([("good/sum.py".into(), RIGHT.into())])));
    let book = grade(&site, "class.zip", &[]);
    assert_eq!(student(&book, "good")["total"], 100);
    for (id, _, cause) in cases {
        let row = student(&book, id);
        assert!(
            row["total"].is_null() && row["results"][0]["status"] == "no_source" && notes(row).contains(cause),
            "{row:#}"
        );
    }
    assert!(!site.path("escaped.py").exists());
}

#[test]
fn a_download_that_escapes_or_is_no_zip_is_refused_whole() {
    let site = school();
    for (bytes, cause) in [
        (zipped([("ana.py", RIGHT), ("../bo.py", RIGHT)]), "leads out"),
        (b"<html>".to_vec(), "cannot be read as a zip"),
        (zipped::<&str, &str>([]), "holds no submissions"),
    ] {
        site.write("class.zip", bytes);
        assert_eq!(attempt(&site, "class.zip", &[]).exits(2).says(cause).json()["error"]["code"], "bad_submissions");
    }
    assert!(!site.path("grades").exists());
}

#[test]
fn a_link_in_a_students_part_of_the_download_refuses_that_part() {
    let site = school();
    site.write("class.zip", with_link("bo/"));
    assert_eq!(totals(&grade(&site, "class.zip", &[])), "ana 100, bo null");
}

#[test]
fn a_link_in_a_folder_is_never_followed() {
    let site = school();
    site.write("class/ana/sum.py", RIGHT).write("class/bo/notes.txt", "");
    std::os::unix::fs::symlink("../ana/sum.py", site.path("class/bo/sum.py")).unwrap();
    let book = grade(&site, "class", &[]);
    assert_eq!(totals(&book), "ana 100, bo null");
    assert!(notes(student(&book, "bo")).contains("sum.py (a link, which is never followed)"));
}

#[test]
fn a_damaged_download_is_a_judge_error_for_the_student_it_hits() {
    let site = school();
    site.write("class.zip", claiming(5));
    let book = attempt(&site, "class.zip", &[]).exits(3).json();
    assert_eq!((totals(&book).as_str(), &students(&book)[0]["results"][0]["status"]), ("sum null", &"error".into()));
}

#[test]
fn a_folder_that_holds_only_the_download_is_not_one_student() {
    let site = school();
    site.write("downloads/week3.zip", zipped([("Ana_1_assignsubmission_file/sum.py", RIGHT)]));
    attempt(&site, "downloads", &[]).exits(2).says("`week3.zip` in it is a whole class");
}
