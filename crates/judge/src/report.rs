//! Tells of the error that ends a command.

use console::style;
use judge_core::printable;
use serde_json::json;

use crate::ci::github;
use crate::ci::workflow_commands::inert;
use crate::exit::{Exit, Fault};
use crate::screen;

pub(crate) fn report(fault: Fault, json: bool) -> Exit {
    let message = printable(&fault.message);
    if json {
        let _ = screen::json(&json!({ "error": { "code": fault.code, "message": message } }));
    }
    screen::log(format_args!("{}: {}", style("error").red().bold().for_stderr(), inert(message)));
    github::annotate_fault(&fault);
    fault.exit
}
