//! Which of someone's files make a program. `docs/languages.md` states these rules.

mod data;
mod file;
mod index;
mod leads;
mod needs;
mod program;
mod repair;
mod task;

pub use file::{File, source_path, syntax_of};
pub use index::Folder;
pub use program::{Part, Program};
pub use task::Task;
