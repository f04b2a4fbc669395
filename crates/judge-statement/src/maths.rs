//! LaTeX to MathML, which browsers draw with no script and no font of ours.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, ParserError, RenderConfig, Storage, push_mathml};

const MOST_BYTES: usize = 4096;

/// The MathML, or what is wrong with the formula.
pub(crate) fn mathml(latex: &str, on_its_own_line: bool) -> Result<String, String> {
    if latex.len() > MOST_BYTES {
        return Err(format!("this formula is longer than {MOST_BYTES} bytes; is a `$` missing?"));
    }
    let bad = |error: &dyn std::fmt::Display| {
        let said = error.to_string();
        let why = said.lines().next().unwrap_or_default().trim_start_matches("parsing error: ");
        format!("bad formula `{}`: {why}", latex.trim())
    };
    let storage = Storage::new();
    // Left to itself, the writer would draw an error on the page and carry on.
    let events = Parser::new(latex, &storage).collect::<Result<Vec<_>, _>>().map_err(|error| bad(&error))?;
    let display_mode = if on_its_own_line { DisplayMode::Block } else { DisplayMode::Inline };
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, events.into_iter().map(Ok::<_, ParserError>), config).map_err(|error| bad(&error))?;
    Ok(mathml)
}
