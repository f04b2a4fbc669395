//! A problem's own flags for its compilers.

use std::sync::Arc;

use judge_problem::Problem;

use super::instrument::Instrument;
use crate::{Context, JudgeError, Language, Languages};

/// Refuses flags that no build would get.
pub(crate) fn check_flags(languages: &Languages, problem: &Problem) -> Result<(), JudgeError> {
    for id in problem.flags.keys() {
        let why = match languages.named(id) {
            Ok(language) if language.syntax.is_script() && language.settings.keep.is_none() => {
                format!("{} has no compiler to take flags", language.name)
            }
            Ok(_) => continue,
            Err(unknown) => unknown.to_string(),
        };
        let file = problem.folder.join("problem.toml");
        return Err(JudgeError::Usage(format!("{}: in [flags]: {why}", file.display())));
    }
    Ok(())
}

/// What the problem adds for this language.
pub(super) fn flags_for<'a>(problem: &'a Problem, language: &Language) -> &'a [String] {
    let is_meant = |id: &str| language.id.eq_ignore_ascii_case(id) || language.name.eq_ignore_ascii_case(id);
    problem.flags.iter().find(|(id, _)| is_meant(id)).map_or(&[], |(_, flags)| flags)
}

/// The language, with the problem's flags after its own.
pub(crate) async fn with_flags(
    cx: &Context,
    language: &Arc<Language>,
    problem: &Problem,
) -> Result<Arc<Language>, JudgeError> {
    Ok(match flags_for(problem, language) {
        [] => language.clone(),
        flags => add_flags(language, flags, &cx.installed(language).await?.version),
    })
}

/// `version` is the first line that the compiler prints about itself.
fn add_flags(language: &Language, flags: &[String], version: &str) -> Arc<Language> {
    let has = |start: &str| flags.iter().any(|flag| flag.starts_with(start));
    let sets_standard = has("-std") || has("-ansi");
    // The optimiser finds warnings of its own, which the student, with the course's flags, has never seen.
    let is_unoptimised = has("-O0") || (has("-Werror") && !has("-O"));
    let is_library = |flag: &String| flag.starts_with("-l");
    let needs_shared_libraries = has("-fsanitize") || flags.iter().any(|flag| is_library(flag) && flag != "-lm");
    let gives_way = |own: &String| {
        (sets_standard && own.starts_with("-std="))
            || (has("--edition") && own.starts_with("--edition"))
            || (is_unoptimised && own == "-O2")
            || (needs_shared_libraries && own == "-static")
    };
    let (libraries, mut options): (Vec<String>, Vec<String>) = flags.iter().cloned().partition(is_library);
    if is_unoptimised && gcc_release(version) >= Some(12) {
        // Or a variable that is never set holds what our start-up code left on the stack, and fails a program that
        // passed on the student's machine. The stability check tells the teacher who relies on this.
        options.insert(0, "-ftrivial-auto-var-init=zero".into());
    }
    let mut settings = language.settings.clone();
    for command in [&mut settings.build, &mut settings.sanitize].into_iter().flatten().filter(|words| !words.is_empty())
    {
        command.retain(|own| !gives_way(own));
        let sources = command.iter().position(|word| word == "{sources}" || word == "{main}").unwrap_or(command.len());
        command.splice(sources..sources, options.iter().cloned());
        command.extend_from_slice(&libraries);
    }
    if has("-fsanitize") {
        Instrument::allow_sanitizers(&mut settings);
    }
    if sets_standard || is_unoptimised {
        // It was made for the built-in flags.
        settings.aid = None;
    }
    if !flags.iter().all(|flag| is_ordinary(flag)) {
        settings.shortcuts = None;
    }
    let standalone = language.standalone && !needs_shared_libraries;
    Arc::new(Language { standalone, ..Language::new(&language.id, settings) })
}

/// Whether it leaves alone where headers are found and how the program is linked.
fn is_ordinary(flag: &str) -> bool {
    let starts = ["-std=", "-ansi", "-pedantic", "-pthread", "-W", "-w", "-O", "-g", "-D", "-U", "-f"];
    flag == "-lm" || (starts.iter().any(|start| flag.starts_with(start)) && flag.get(3..4) != Some(","))
}

/// The 12 of `gcc (Debian 12.2.0-14) 12.2.0`.
fn gcc_release(version: &str) -> Option<u32> {
    let (name, number) = version.split_once(") ")?;
    (name.starts_with("gcc") || name.starts_with("g++")).then(|| number.split('.').next()?.parse().ok())?
}

#[cfg(test)]
mod tests {
    use judge_problem::Workspace;

    use super::*;

    fn command(flags: &str, release: u32) -> String {
        let flags: Vec<String> = flags.split(' ').map(Into::into).collect();
        let languages = Languages::new(&Workspace::default()).unwrap();
        let language = add_flags(languages.named("c").unwrap(), &flags, &format!("gcc (GCC) {release}.1.0"));
        let command = language.build_command().join(" ");
        let (start, rest) = command.split_once(" -fsigned-char -ffp-contract=off").expect("these two always stay");
        format!("{start}{rest}")
    }

    #[test]
    fn a_flag_that_a_shortcut_could_get_wrong_turns_shortcuts_off() {
        let languages = Languages::new(&Workspace::default()).unwrap();
        let keeps_them = |flag: &str| add_flags(languages.named("cpp").unwrap(), &[flag.into()], "").takes_shortcuts();
        assert!(["-Wall", "-std=c++11", "-O0", "-DLOCAL", "-lm"].into_iter().all(keeps_them));
        assert!(
            !["-I.", "-include", "-Wl,--wrap=malloc", "-Xlinker", "-Xplugin:x", "-m32"].into_iter().any(keeps_them)
        );
    }

    #[test]
    fn a_problems_flags_replace_those_of_ours_that_they_conflict_with() {
        assert_eq!(command("-Wall", 12), "gcc -std=gnu17 -O2 -pipe -static -o program -Wall {sources} -lm");
        assert_eq!(command("-ansi -Werror", 11), "gcc -pipe -static -o program -ansi -Werror {sources} -lm");
        assert!(command("-Werror", 12).contains("-ftrivial-auto-var-init=zero -Werror"));
        assert_eq!(command("-lgmp -std=c99", 12), "gcc -O2 -pipe -o program -std=c99 {sources} -lm -lgmp");
    }
}
