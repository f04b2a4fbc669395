//! Everything that is written to the output folder.

mod advice;
mod earlier;
mod feedback;
mod files;
mod gradescope;
mod handout;
mod hints;
mod look;
mod pair;
mod report;
mod sheets;
mod statistics;

use std::io;
use std::path::Path;

use askama::Template;
use serde::Serialize;

use earlier::{Earlier, RESULTS};
use files::Stage;
pub use gradescope::write_gradescope;
use handout::Handout;
pub use handout::Secrecy;

use crate::class::Class;
use crate::error::ClassError;
use crate::gradebook::{Gradebook, SCHEMA};
use crate::number::scale;

#[derive(Serialize)]
struct Versioned<'a> {
    schema: u32,
    #[serde(flatten)]
    book: &'a Gradebook,
}

impl Gradebook {
    /// Finds out early, before any judging, whether `folder` can be written to.
    pub fn check_folder(folder: &Path) -> Result<(), ClassError> {
        Stage::new(folder).map(drop)
    }

    /// Writes every output, and fills in `changes` from the results that were in `folder` before.
    pub fn write(&mut self, class: &Class, folder: &Path, secrecy: Secrecy) -> Result<(), ClassError> {
        let mut stage = Stage::new(folder)?;
        let earlier = Earlier::read(folder).unwrap_or_else(|warning| {
            self.warnings.push(warning);
            None
        });
        self.changes = earlier.as_ref().map(|earlier| earlier.changes(&self.students));
        if let Some(policy) =
            earlier.as_ref().and_then(|earlier| earlier.policy.as_ref()).filter(|_| self.policy.is_none())
        {
            self.warnings
                .push(format!("The last grading used the policy {policy}, and this one has none; see `--policy`."));
        }

        stage.add("gradebook.csv", |out| sheets::csv(self, out))?;
        stage.add("gradebook.xlsx", |out| out.write_all(&sheets::xlsx(self).map_err(io::Error::other)?))?;
        if let Some((roster, upload)) = class.course.roster.as_ref().zip(class.upload.as_ref()) {
            let grades = class.students.iter().zip(&self.students).filter_map(|(student, row)| {
                let grade = scale(row.exact.as_ref()?, &self.max_total, &upload.max);
                Some((student.seat.member?, class.course.policy.round(&grade, &upload.max)))
            });
            stage.add(upload.file, |out| out.write_all(&roster.filled(upload, grades)?))?;
        }
        let downloads = stage.names().to_vec();
        for (student, row) in class.students.iter().zip(&self.students) {
            let handout = Handout::new(class, student, row, &self.max_total, secrecy);
            stage.add(&row.feedback, |out| feedback::Page::new(&handout).write_into(out))?;
        }
        for (similar, page) in self.similar.iter().filter_map(|similar| Some((similar, similar.page.as_ref()?))) {
            stage.add(page, |out| pair::Page::new(class, similar).write_into(out))?;
        }
        stage.add("index.html", |out| report::Page::new(self, downloads).write_into(out))?;

        // Last, so that a run that is cut short leaves the next one the old scores to compare with.
        self.outputs = [stage.names(), &[RESULTS.to_owned()]].concat();
        stage.add(RESULTS, |out| {
            serde_json::to_writer(&mut *out, &Versioned { schema: SCHEMA, book: self })?;
            writeln!(out)
        })?;
        stage.commit(&earlier.map_or_else(Vec::new, |earlier| earlier.outputs))
    }
}
