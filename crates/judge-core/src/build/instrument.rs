//! Other ways to build a C or C++ program, which show faults that the usual build hides.

use std::sync::Arc;

use bytesize::ByteSize;
use judge_problem::{LanguageSettings, Limits};

use crate::{Language, SourceFile};

const LEAK_FINDER: &str = include_str!("../../harness/judge_leaks.c");
/// A fault must end the program, and a refused allocation must not.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:detect_stack_use_after_return=0";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Instrument {
    #[default]
    None,
    Sanitizers,
    /// Sanitizers, and a search for leaks at exit.
    Leaks,
    /// Each local starts out as garbage or as zero, and undefined behaviour ends the program. Checking `addresses`
    /// too makes each start several times slower.
    Filled {
        with_zeros: bool,
        addresses: bool,
    },
    /// For what the compiler says about variables that are never set.
    Warnings,
}

impl Instrument {
    /// The language, with this build in place of its own.
    pub(crate) fn apply(self, language: &Arc<Language>) -> Arc<Language> {
        if self == Self::None || !language.has_sanitizers() {
            return language.clone();
        }
        let mut command = language.settings.sanitize.clone().unwrap_or_default();
        if language.is_c_family() {
            if matches!(self, Self::Filled { .. } | Self::Warnings) {
                command.retain(|word| !word.starts_with("-fsanitize") && !word.starts_with("-W") && word != "-g");
            }
            command.extend(self.flags().split(' ').map(String::from));
        }
        let mut settings = language.settings.clone();
        settings.build = Some(command);
        settings.aid = None;
        // Where only the ending counts, naming the lines would take longer than the run.
        let symbols = if matches!(self, Self::Filled { .. }) { ":symbolize=0" } else { "" };
        // `delete` for `new[]` is a fault to be marked, and seldom the cause of a crash.
        let mismatches = u8::from(self == Self::Leaks);
        let env = settings.env.get_or_insert_default();
        env.insert("ASAN_OPTIONS".into(), format!("{ASAN_OPTIONS}:alloc_dealloc_mismatch={mismatches}{symbols}"));
        env.insert("UBSAN_OPTIONS".into(), "print_stacktrace=1".into());
        let extra_source = (self == Self::Leaks && language.is_c_family())
            .then(|| SourceFile { name: "judge_leaks.c".into(), bytes: LEAK_FINDER.into() });
        Arc::new(Language { is_instrumented: true, extra_source, ..Language::new(&language.id, settings) })
    }

    /// Whether its runs are marked. Those of the others only lead to a note or to a crash's line.
    pub(super) fn decides_points(self) -> bool {
        matches!(self, Self::None | Self::Leaks)
    }

    /// Whether few of a class's programs are built this way.
    pub(super) fn is_rare(self) -> bool {
        matches!(self, Self::Warnings | Self::Filled { with_zeros: true, .. })
    }

    /// `-w` disarms a course's `-Werror`, which the usual build has already applied.
    fn flags(self) -> String {
        match self {
            Self::None | Self::Sanitizers | Self::Leaks => "-w".into(),
            Self::Filled { with_zeros, addresses } => format!(
                "-w -O0 -pipe -ftrivial-auto-var-init={} -fsanitize=undefined{} -fsanitize-undefined-trap-on-error",
                if with_zeros { "zero" } else { "pattern" },
                if addresses { ",address" } else { "" },
            ),
            Self::Warnings => "-Og -Wuninitialized -Wmaybe-uninitialized -Wreturn-type".into(),
        }
    }

    /// For a program whose own flags may ask for sanitizers. Their search for leaks can't work in a box.
    pub(super) fn allow_sanitizers(settings: &mut LanguageSettings) {
        settings.env.get_or_insert_default().entry("ASAN_OPTIONS".into()).or_insert("detect_leaks=0".into());
    }

    /// Unoptimised and instrumented, a program is many times slower and larger.
    pub(crate) fn limits(mut usual: Limits) -> Limits {
        usual.time *= 10;
        usual.memory = ByteSize(4 * usual.memory.as_u64()) + ByteSize::mib(256);
        usual
    }
}
