//! Joins a Rust program, its modules and the kit into one file that `rustc` builds by itself.

use std::path::{Path, PathBuf};

use super::files::{Kit, read_text};
use crate::{Error, Program};

const MAX_DEPTH: usize = 32;

/// Takes the place of `main`, for judges that want `score.txt` in points on every accepted test.
pub(super) const SCORE_WRAPPER: &str = r#"
/// Runs the checker proper, and turns its share into points. The last two arguments are `all` or `share`, and the points.
fn main() {
    if std::env::var_os("JUDGE_CHECKER_PROPER").is_some() {
        let status = std::process::Termination::report(checker_proper());
        std::process::exit(if status == std::process::ExitCode::from(42) { 42 } else if status == std::process::ExitCode::from(43) { 43 } else { 1 });
    }
    let mut args: Vec<String> = std::env::args().collect();
    let tail = args.split_off(args.len() - 2);
    let status = std::process::Command::new(&args[0]).args(&args[1..]).env("JUDGE_CHECKER_PROPER", "1").status();
    let code = status.expect("the checker starts").code().unwrap_or(1);
    let feedback = std::path::Path::new(&args[3]);
    if code == 42 && !feedback.join("score.txt").exists() {
        let number = |text: &str| text.trim().parse::<f64>().expect("a number");
        let share = std::fs::read_to_string(feedback.join("score_multiplier.txt")).map_or(1.0, |text| number(&text));
        let _ = std::fs::remove_file(feedback.join("score_multiplier.txt"));
        let points = if tail[0] == "all" && share < 1.0 { 0.0 } else { share * number(&tail[1]) };
        std::fs::write(feedback.join("score.txt"), points.to_string()).expect("the feedback folder is writable");
    }
    std::process::exit(code);
}
"#;

/// The program's own code, with its modules in place; `None` if it is not in Rust.
pub(super) fn own_code(program: &Program) -> Result<Option<String>, Error> {
    let sources = program.files.iter().filter(|file| file.name.ends_with(".rs"));
    let Some(main) = sources.min_by_key(|file| !file.name.ends_with("main.rs")) else { return Ok(None) };
    let read = |path: &Path| {
        // A shared file is also found beside the program.
        let declared = program.files.iter().chain(&program.shared);
        let mut found = declared.filter(|file| {
            file.path.canonicalize().is_ok_and(|real| path.canonicalize().is_ok_and(|wanted| wanted == real))
                || (!path.exists() && file.path.file_name() == path.file_name())
        });
        found.next().map(|file| read_text(&file.path)).transpose()
    };
    inline(&read_text(&main.path)?, &main.path, true, &read, 0).map(Some)
}

/// `code`, followed by the kit if it uses that.
pub(super) fn with_kit(code: &str, kit: Kit) -> Result<String, Error> {
    if !code.contains("judge_kit") {
        return Ok(code.into());
    }
    let read =
        |path: &Path| Ok(kit.iter().find(|(name, _)| path == Path::new(name)).map(|(_, text)| (*text).to_owned()));
    let root = Path::new("lib.rs");
    let whole =
        inline(&read(root)?.unwrap_or_default(), root, true, &read, 0)?.replace("crate::", "crate::judge_kit::");
    let kept: Vec<&str> = whole.lines().filter(|line| !line.contains("include_str!")).collect();
    let code = code.replace("judge_kit::", "crate::judge_kit::");
    Ok(format!("{code}\n#[allow(dead_code, unused_imports)]\nmod judge_kit {{\n{}\n}}\n", kept.join("\n")))
}

/// Replaces each line `mod NAME;` by the module. `is_root` says that its modules lie beside it, not in a folder of its name.
fn inline(
    text: &str,
    file: &Path,
    is_root: bool,
    read: &dyn Fn(&Path) -> Result<Option<String>, Error>,
    depth: usize,
) -> Result<String, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::invalid(file, "its modules include each other"));
    }
    let beside = file.parent().unwrap_or(Path::new(""));
    let home = if is_root { beside.to_owned() } else { file.with_extension("") };
    let (mut joined, mut named, mut only_for_tests) = (String::new(), None::<PathBuf>, false);
    for line in text.lines() {
        let code = line.split("//").next().unwrap_or_default().trim();
        if let Some(path) = code.strip_prefix("#[path").and_then(|rest| rest.split('"').nth(1)) {
            named = Some(beside.join(path));
            continue;
        }
        let declared = code.strip_suffix(';').and_then(|code| code.split_once("mod "));
        let Some((visibility, name)) = declared
            .filter(|(before, _)| before.is_empty() || (before.starts_with("pub") && !before.trim().contains(' ')))
        else {
            only_for_tests = code == "#[cfg(test)]" || (only_for_tests && code.starts_with("#["));
            joined.extend([line, "\n"]);
            continue;
        };
        let places = named.take().map_or_else(
            || vec![(home.join(format!("{name}.rs")), false), (home.join(name).join("mod.rs"), true)],
            |path| vec![(path, true)],
        );
        let mut body = std::mem::take(&mut only_for_tests).then(String::new);
        for (path, is_root) in places {
            if let (None, Some(text)) = (&body, read(&path)?) {
                body = Some(inline(&text, &path, is_root, read, depth + 1)?);
            }
        }
        let body = body.ok_or_else(|| {
            Error::invalid(file, format_args!("its module `{name}` is not among the problem's `shared` files"))
        })?;
        joined += &format!("{visibility}mod {name} {{\n{body}}}\n");
    }
    Ok(joined)
}
