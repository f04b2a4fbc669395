//! Builds a Rust library on a host where no file can be renamed into another folder.
//!
//! rustc packs an rlib in a temporary folder and renames it out of there, with no fallback. An rlib is only an archive
//! of the metadata and the code, and rustc can write each of those in place.

/// `$0` is the library's name, and the rest is rustc's command line.
const SCRIPT: &str = r#""$@" --emit=metadata=-,obj=lib.o >lib.rmeta && ar rcsD "lib$0.rlib" lib.rmeta lib.o"#;

/// The command to run in place of `argv`, if that builds an rlib.
pub(crate) fn without_renaming(argv: &[String]) -> Option<Vec<String>> {
    let name = argv.iter().find_map(|word| word.strip_prefix("--crate-name="))?;
    let builds_rlib = argv.iter().any(|word| word == "--crate-type=rlib");
    builds_rlib.then(|| ["sh", "-c", SCRIPT, name].map(String::from).into_iter().chain(argv.iter().cloned()).collect())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::without_renaming;

    #[test]
    fn the_library_links_and_other_commands_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
        let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
        let exit_code =
            |argv: &[String]| Command::new(&argv[0]).args(&argv[1..]).current_dir(&folder).status().unwrap().code();
        write("lib.rs", "#[inline(never)] pub fn seven() -> i32 { 7 }");
        write("main.rs", "fn main() { std::process::exit(kit::seven()) }");

        let library = without_renaming(&words("rustc --crate-type=rlib --crate-name=kit lib.rs")).unwrap();
        let program = words("rustc --edition=2021 --crate-name=main --extern kit=libkit.rlib main.rs");
        assert_eq!(without_renaming(&program), None);
        let run = vec![folder.path().join("main").display().to_string()];
        assert_eq!([library, program, run].map(|argv| exit_code(&argv)), [Some(0), Some(0), Some(7)]);
    }
}
