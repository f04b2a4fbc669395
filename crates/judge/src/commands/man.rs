use std::path::PathBuf;

use clap_mangen::roff::{Roff, roman};
use judge_core::printable;
use serde_json::json;

use crate::cli::Global;
use crate::exit::{Exit, Fault};
use crate::{files, screen};

/// Print the man page, or write it with one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge man | man -l -
  judge man --out ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write judge.1, judge-run.1 and so on to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub(crate) fn run(&self, global: &Global, judge: clap::Command) -> Result<Exit, Fault> {
        let mut judge = judge.disable_help_subcommand(true);
        judge.build();
        let Some(folder) = &self.out else {
            return screen::document(&page(&judge).1, global.json).map(|()| Exit::Passed);
        };
        let mut written = Vec::new();
        for (name, text) in std::iter::once(&judge).chain(judge.get_subcommands()).map(page) {
            let path = folder.join(name);
            files::keep_copy_unless(&path, |old| old.contains(".TH judge"))?;
            files::write(&path, &text)?;
            written.push(printable(path.display().to_string()));
        }
        if global.json {
            screen::json(&json!({ "files": written }))
        } else {
            screen::print(written.join("\n") + "\n")
        }?;
        Ok(Exit::Passed)
    }
}

/// The name of its file, and its text.
fn page(command: &clap::Command) -> (String, String) {
    // The examples are set apart, since the library would run their lines together under the heading EXTRA.
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let man =
        clap_mangen::Man::new(command.clone().after_help(None)).source(concat!("judge ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text).expect("memory can be written to");
    let mut examples = Roff::new();
    for paragraph in after.split_terminator("\n\n") {
        if let Some(lines) = paragraph.strip_prefix("Examples:\n") {
            examples.control("SH", ["EXAMPLES"]).control("nf", []);
            lines.lines().fold(&mut examples, |page, line| page.text([roman(line.trim_start())])).control("fi", []);
        } else {
            examples.control("PP", []).text([roman(paragraph)]);
        }
    }
    (man.get_filename(), String::from_utf8_lossy(&text).into_owned() + &examples.to_roff())
}
