use std::fmt::Display;
use std::str::FromStr;

/// `--name value` options and `--name` switches. Any mistake ends the program with exit code 2.
///
/// ```no_run
/// let mut args = judge_kit::Args::from_env();
/// let guesses: usize = args.get("--guesses", 50);
/// let sorted = args.switch("--sorted");
/// args.finish();
/// ```
#[derive(Debug)]
pub struct Args(Vec<String>);

impl Args {
    pub fn from_env() -> Self {
        Self::after(1)
    }

    pub(crate) fn after(skipped: usize) -> Self {
        Self(std::env::args().skip(skipped).collect())
    }

    /// The value of an option, or `default` where it is absent.
    pub fn get<T: FromStr>(&mut self, name: &str, default: T) -> T {
        self.optional(name).unwrap_or(default)
    }

    pub fn optional<T: FromStr>(&mut self, name: &str) -> Option<T> {
        let at = self.take(name)?;
        if at == self.0.len() {
            usage(format!("{name} needs a value"));
        }
        let text = self.0.remove(at);
        Some(text.parse().unwrap_or_else(|_| usage(format!("`{text}` is not a value for {name}"))))
    }

    pub fn switch(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    /// Refuses whatever was not asked for, so that a mistyped option can't pass unnoticed.
    pub fn finish(&self) {
        if let Some(extra) = self.0.first() {
            usage(format!("unknown argument `{extra}`"));
        }
    }

    fn take(&mut self, name: &str) -> Option<usize> {
        let at = self.0.iter().position(|arg| arg == name)?;
        self.0.remove(at);
        Some(at)
    }
}

pub(crate) fn usage(message: impl Display) -> ! {
    eprintln!("{message}");
    std::process::exit(2)
}
