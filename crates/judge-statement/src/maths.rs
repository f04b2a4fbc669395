//! LaTeX to MathML, which browsers draw with no script and no font of ours.

use std::thread;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};

const MOST_BYTES: usize = 4096;
/// The parser recurses on each command that is another's argument. This has room for a formula of nothing else.
const STACK_BYTES: usize = 256 << 20;
/// A macro would last only to its formula's end, and could grow the formula past any bound.
const DEFINITIONS: [&str; 6] = ["def", "let", "futurelet", "newcommand", "renewcommand", "providecommand"];

/// The MathML, or what is wrong with the formula.
pub(crate) fn mathml(latex: &str, on_its_own_line: bool) -> Result<String, String> {
    if latex.len() > MOST_BYTES {
        return Err(format!("this formula is longer than {MOST_BYTES} bytes; is a `$` missing?"));
    }
    let mut commands =
        latex.split('\\').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    let converted = if commands.any(|command| DEFINITIONS.contains(&command)) {
        Err("macros can't be defined".into())
    } else {
        thread::scope(|scope| {
            let work =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || convert(latex, on_its_own_line));
            work.map_err(|error| error.to_string())?.join().unwrap_or_else(|_| Err("it can't be drawn".into()))
        })
    };
    converted.map_err(|said| {
        let why = said.lines().next().unwrap_or_default().trim_start_matches("parsing error: ");
        format!("bad formula `{}`: {why}", latex.trim())
    })
}

fn convert(latex: &str, on_its_own_line: bool) -> Result<String, String> {
    let storage = Storage::new();
    // Left to itself, the writer would draw an error on the page and carry on.
    let events = Parser::new(latex, &storage).collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    let display_mode = if on_its_own_line { DisplayMode::Block } else { DisplayMode::Inline };
    let (mut mathml, config) = (String::new(), RenderConfig { display_mode, ..RenderConfig::default() });
    push_mathml(&mut mathml, events.into_iter().map(Ok::<_, ParserError>), config)
        .map_err(|error| error.to_string())?;
    Ok(mathml)
}
