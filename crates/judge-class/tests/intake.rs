//! From a download to the files that are judged. Nothing is run here, and every student is made up.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::LazyLock;

use judge_class::{Class, ClassError, Course, Download, Reading, Student};
use judge_core::Languages;
use judge_problem::Workspace;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PY: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
const CPP: &str = "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| Languages::new(&Workspace::default()).unwrap());

/// A folder with the problem `sum` in it.
struct School(TempDir);

impl School {
    fn new() -> Self {
        let school = Self(TempDir::new().unwrap());
        school.write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n");
        school
    }

    fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn open(&self, download: &str, encoding: Option<&str>) -> Result<Class, ClassError> {
        let download =
            Download::open_encoded(&self.0.path().join(download), Reading::default(), &LANGUAGES, encoding, encoding)?;
        let problem = Workspace::default().problem(self.0.path().join("sum")).unwrap();
        Class::assemble(download, vec![problem], Course::default(), &LANGUAGES)
    }
}

fn zipped_by<N: AsRef<str>, B: AsRef<[u8]>>(
    method: CompressionMethod,
    files: impl IntoIterator<Item = (N, B)>,
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zipped<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    zipped_by(CompressionMethod::Stored, files)
}

/// The class of one student, who sent `files` through Moodle.
fn one<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Class {
    let files =
        files.into_iter().map(|(name, bytes)| (format!("Ana_1_assignsubmission_file/{}", name.as_ref()), bytes));
    School::new().write("class.zip", zipped(files)).open("class.zip", None).unwrap()
}

/// Each file with its problems, or with the reason why it has none.
fn fates(student: &Student) -> Vec<String> {
    let fate =
        |file: &judge_class::FileUse| file.reason.as_ref().map_or_else(|| file.problems.join(" "), ToString::to_string);
    student.files.iter().map(|file| format!("{}: {}", file.path, fate(file))).collect()
}

fn notes(student: &Student) -> String {
    student.notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_source_is_found_under_an_odd_name() {
    for (sent, judged) in [
        ("sum.cpp.txt", "sum.cpp"),
        ("Sum (1).CPP", "Sum.cpp"),
        ("sum-2.cpp", "sum.cpp"),
        ("sum.cpp.cpp", "sum.cpp"),
        ("домашно.cc", "домашно.cc"),
    ] {
        let class = one([(sent, CPP)]);
        assert_eq!((class.submissions()[0].files[0].name.as_str(), notes(&class.students[0])), (judged, String::new()));
    }
}

#[test]
fn each_file_of_a_zipped_ide_project_is_used_or_has_its_reason() {
    let source = format!("// reads a table\nconst char *table = \"table.txt\";\n{CPP}");
    let project = zipped([
        ("App/App.sln", "x"),
        ("App/.vs/App/x.cpp", "x"),
        ("App/App/App.cpp", &source),
        ("App/App/table.txt", "1"),
        ("App/App/tempCodeRunnerFile.cpp", "int main() {}"),
        ("App/cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", "int main() {}"),
        ("App/copy.cpp", &source),
        ("App/x64/Debug/App.exe", "MZ\0"),
        ("__MACOSX/App/._App.cpp", "x"),
    ]);
    let class = one([("App.zip", project)]);
    assert_eq!(notes(&class.students[0]), "");
    assert_eq!(
        fates(&class.students[0]),
        [
            "App.zip/App/.vs/: made by a system or a tool",
            "App.zip/App/App.sln: not a source file in a known language",
            "App.zip/App/App/App.cpp: a copy of a file that was used",
            "App.zip/App/App/table.txt: sum",
            "App.zip/App/App/tempCodeRunnerFile.cpp: made by a system or a tool",
            "App.zip/App/cmake-build-debug/: made by a system or a tool",
            "App.zip/App/copy.cpp: sum",
            "App.zip/App/x64/Debug/App.exe: not a source file in a known language",
            "App.zip/__MACOSX/: made by a system or a tool",
        ]
    );
}

#[test]
fn of_two_programs_the_row_says_which_is_judged() {
    let class = one([("main.py", "print(0)"), ("sum.py", PY)]);
    assert_eq!(notes(&class.students[0]), "judged sum.py, not main.py");
    assert_eq!(fates(&class.students[0]), ["main.py: another program was chosen", "sum.py: sum"]);
}

#[test]
fn on_canvas_the_later_upload_wins() {
    let download = zipped([("ana_1_50_a.py", "print(0)"), ("ana_1_51_b.py", PY)]);
    let class = School::new().write("class.zip", download).open("class.zip", None).unwrap();
    assert_eq!(notes(&class.students[0]), "judged b.py, not a.py");
}

/// A zip of one file, whose table of contents says that it unpacks to `size` bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut zip = zipped_by(CompressionMethod::Deflated, [("sum.py", PY)]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

fn with_link(folder: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new_append(Cursor::new(zipped([("ana/sum.py", PY), ("bo/sum.py", PY)]))).unwrap();
    zip.add_symlink(format!("{folder}link.py"), "../sum/1.ans", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap().into_inner()
}

fn judged(class: &Class) -> Vec<String> {
    class.submissions().into_iter().map(|submission| submission.name).collect()
}

#[test]
fn a_students_bad_archive_affects_only_that_student() {
    let school = School::new();
    let escaped = school.0.path().join("escaped.py");
    let cases = [
        ("up", zipped([("../../escaped.py", PY)]), "`../../escaped.py` leads out"),
        ("back", zipped([("..\\escaped.py", PY)]), "leads out"),
        ("root", zipped([(escaped.to_str().unwrap(), PY)]), "leads out"),
        ("link", with_link(""), "`link.py` is a link"),
        ("many", zipped((0..5001).map(|number| (number.to_string(), ""))), "more than 5000 files"),
        ("huge", claiming(300 << 20), "more than 256"),
        ("liar", claiming(5), "larger than its stated size"),
        ("deep", (0..3).fold(zipped([("sum.py", PY)]), |inner, _| zipped([("again.zip", inner)])), "more than 3 deep"),
        ("cut", zipped([("sum.py", PY)])[..40].to_vec(), "cannot be read as a zip"),
    ];
    let files = cases.iter().map(|(id, zip, _)| (format!("{id}/work.zip"), zip.clone()));
    let class = school
        .write("class.zip", zipped(files.chain([("good/sum.py".into(), PY.into())])))
        .open("class.zip", None)
        .unwrap();
    assert_eq!(judged(&class), ["good/sum.py"]);
    for (id, _, cause) in cases {
        let notes = notes(class.students.iter().find(|student| student.id == id).unwrap());
        assert!(notes.starts_with("no source") && notes.contains(cause), "{notes}");
    }
    assert!(!escaped.exists());
}

#[test]
fn a_link_is_never_followed() {
    let school = School::new();
    assert_eq!(judged(&school.write("class.zip", with_link("bo/")).open("class.zip", None).unwrap()), ["ana/sum.py"]);

    school.write("class/ana/sum.py", PY).write("class/bo/notes.txt", "");
    std::os::unix::fs::symlink("../ana/sum.py", school.0.path().join("class/bo/sum.py")).unwrap();
    let class = school.open("class", None).unwrap();
    assert_eq!(judged(&class), ["ana/sum.py"]);
    assert!(notes(&class.students[1]).contains("sum.py (a link, which is never followed)"));
}

#[test]
fn a_folder_that_holds_only_the_download_is_not_one_student() {
    let school = School::new();
    school.write("downloads/week3.zip", zipped([("Ana_1_assignsubmission_file/sum.py", PY)]));
    assert!(school.open("downloads", None).err().unwrap().to_string().contains("`week3.zip` in it is a whole class"));
}

#[test]
fn a_zip_is_opened_whichever_of_7zips_methods_packed_it() {
    // Each holds `sum.py`: the two lines of `PY`, and then the line `# padding` a hundred times.
    let zips: [&[u8]; 4] = [
        include_bytes!("intake/Deflate64.zip"),
        include_bytes!("intake/BZip2.zip"),
        include_bytes!("intake/LZMA.zip"),
        include_bytes!("intake/PPMd.zip"),
    ];
    for zip in zips {
        let class = one([("work.zip", zip)]);
        assert_eq!(class.submissions()[0].files[0].bytes, format!("{PY}{}", "# padding\n".repeat(100)).into_bytes());
    }
}

#[test]
fn names_that_are_not_utf8_are_read_as_told_or_else_reported() {
    // The second byte of 乗 in GBK is that of a backslash.
    for (encoding, names) in [("cp866", ["Иванов", "Петров"]), ("gbk", ["乗伟", "李娜"])] {
        let school = School::new();
        let raw = names.map(|name| encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap().encode(name).0);
        let blanks = ["A".repeat(raw[0].len()), "B".repeat(raw[1].len())];
        let mut zip = zipped(blanks.iter().map(|blank| (format!("{blank}/sum.py"), PY)));
        for (blank, raw) in blanks.iter().zip(&raw) {
            while let Some(at) = zip.windows(raw.len()).position(|bytes| bytes == blank.as_bytes()) {
                zip[at..at + raw.len()].copy_from_slice(raw);
            }
            school.write(Path::new("class").join(std::ffi::OsStr::from_bytes(raw)).join("sum.py"), PY);
        }
        school.write("class.zip", zip);
        for download in ["class.zip", "class"] {
            let class = school.open(download, Some(encoding)).unwrap();
            let mut read: Vec<&str> = class.students.iter().map(|student| student.id.as_str()).collect();
            read.sort_unstable();
            assert_eq!((read, class.warnings.len()), (names.to_vec(), 0));

            let class = school.open(download, None).unwrap();
            assert!(
                class.programs() == 2 && class.warnings.concat().contains("--zip-encoding"),
                "{:?}",
                class.warnings
            );
        }
    }
}

#[test]
fn a_named_encoding_is_for_the_sources_that_neither_are_utf8_nor_state_their_own() {
    let school = School::new();
    let declared = b"# coding: koi8-r\nprint('\xe4\xc1')";
    school.write("class/a.py", b"print('\xc4\xe0')").write("class/b.py", "print('Да')").write("class/c.py", declared);
    let submissions = school.open("class", Some("cp1251")).unwrap().submissions();
    let sources: Vec<&[u8]> = submissions.iter().map(|submission| &submission.files[0].bytes[..]).collect();
    assert_eq!(sources, ["print('Да')".as_bytes(), "print('Да')".as_bytes(), declared]);
    assert!(school.open("class", Some("klingon")).err().unwrap().to_string().contains("`klingon` names no encoding"));
}

/// Each program's main file comes first.
const PROGRAMS: [&[(&str, &str)]; 5] = [
    &[("NAME.py", PY)],
    &[
        ("NAME.py", "from lib import work\nwork.run(open('table.txt'))\n"),
        ("lib/work.py", "def run(f):\n    print(f)\n"),
        ("table.txt", "1\n"),
    ],
    &[
        ("src/NAME.cpp", "#include \"add.h\"\nint main() {\n    add();\n}\n"),
        ("include/add.h", "int add();\n"),
        ("src/add.cpp", "int add() {\n    return 3;\n}\n"),
    ],
    &[
        ("hw/NAME.java", "package hw;\nclass A {\n    public static void main(String[] a) { new B(); }\n}\n"),
        ("hw/B.java", "package hw;\nclass B {}\n"),
    ],
    &[("NAME.js", "const add = require('./add');\nconsole.log(add());\n"), ("add.js", "module.exports = () => 3;\n")],
];
/// What lies around a program, and is no part of it.
const EXTRAS: [(&str, &str); 9] = [
    ("report.pdf", "%PDF"),
    ("notes.txt", "to do\n"),
    ("input.txt", "1 2\n"),
    (".DS_Store", ""),
    ("tempCodeRunnerFile.py", "print(a)\n"),
    ("empty.c", ""),
    ("old/first.py", "print(0)\n"),
    ("gen.py", "print(1, 2)\n"),
    ("backup.rar", "Rar!"),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn renaming_zipping_and_line_ends_do_not_change_what_is_judged_and_no_file_is_lost(
        program in prop::sample::select(&PROGRAMS[..]),
        extras in prop::sample::subsequence(&EXTRAS[..], 0..=EXTRAS.len()),
        name in prop::sample::select(&["sum", "main", "My Homework", "задача", "Sum (2)", "zad-1"][..]),
        ending in prop::sample::select(&["", ".txt"][..]),
        folder in prop::sample::select(&["", "week 3/", "a/b/"][..]),
        zips in 0..3usize,
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        mark in prop::sample::select(&["", "\u{feff}"][..]),
    ) {
        let path = |path: &str| if path.contains("NAME") { path.replace("NAME", name) + ending } else { path.to_owned() };
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', line_end)).into_bytes();
        let mut files: BTreeMap<String, Vec<u8>> =
            program.iter().chain(&extras).map(|(name, text)| (format!("{folder}{}", path(name)), saved(text))).collect();
        let sent: Vec<String> = files.keys().map(|path| "work.zip/".repeat(zips) + path).collect();
        for _ in 0..zips {
            files = [("work.zip".to_owned(), zipped(files))].into();
        }
        let class = one(files);

        let listed = &class.students[0].files;
        prop_assert_eq!(listed.iter().map(|file| file.path.clone()).collect::<Vec<_>>(), sent);
        prop_assert!(listed.iter().all(|file| file.problems.is_empty() == file.reason.is_some()));
        prop_assert_eq!(listed.iter().filter(|file| file.reason.is_none()).count(), program.len());

        let mut judged: Vec<Vec<u8>> = class.submissions().remove(0).files.into_iter().map(|file| file.bytes).collect();
        let mut meant: Vec<Vec<u8>> = program.iter().map(|(_, text)| saved(text)).collect();
        judged[1..].sort();
        meant[1..].sort();
        prop_assert_eq!(judged, meant);
    }
}
