//! How a bad download ends the command. judge-class tests what is made of each archive.

use super::*;

/// A zip of one file, whose table of contents says that it unpacks to `size` bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = zipped([("sum.py", RIGHT)]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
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
fn a_damaged_download_is_a_judge_error_for_the_student_it_hits() {
    let site = school();
    site.write("class.zip", claiming(5));
    let book = attempt(&site, "class.zip", &[]).exits(3).json();
    assert_eq!((totals(&book).as_str(), &students(&book)[0]["results"][0]["status"]), ("sum null", &"error".into()));
}
