//! Two similar programs, side by side.

use askama::Template;
use judge_core::printable;

use crate::class::Class;
use crate::gradebook::Similar;
use crate::judged::text_of;

#[derive(Template)]
#[template(path = "pair.html")]
pub(super) struct Page<'a> {
    pair: &'a Similar,
    sides: [(&'a str, Vec<Listing>); 2],
}

struct Listing {
    name: String,
    /// Each line, and whether it is shared.
    lines: Vec<(bool, String)>,
}

impl<'a> Page<'a> {
    pub(super) fn new(class: &Class, similar: &'a Similar) -> Self {
        let problem = class.problems.iter().position(|problem| problem.name == similar.problem);
        let side = |side: usize| {
            let program = problem.and_then(|at| class.students[similar.pair.programs[side]].work[at].program());
            let files = program.into_iter().flat_map(|program| text_of(&program.submission)).enumerate();
            let listings = files.map(|(file, (name, text))| {
                let is_shared = |line| similar.pair.lines[side].contains(&(file, line));
                Listing {
                    name,
                    lines: text.lines().enumerate().map(|(at, line)| (is_shared(at), printable(line))).collect(),
                }
            });
            (similar.names[side].as_str(), listings.collect())
        };
        Self { pair: similar, sides: [side(0), side(1)] }
    }
}
