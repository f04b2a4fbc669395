//! The gradebook as CSV and as a workbook.

use std::borrow::Cow;
use std::io::{self, Write};

use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, Workbook, XlsxError};

use crate::gradebook::{Gradebook, Status};
use crate::number::or_empty;

/// Excel refuses a longer cell.
const MAX_CELL_LETTERS: usize = 32_767 / 2;

fn header(book: &Gradebook) -> impl Iterator<Item = &str> {
    let problems = book.problems.iter().map(|problem| problem.name.as_str());
    ["id", "name"].into_iter().chain(problems).chain(["total", "notes"])
}

/// CSV can't say that a cell is text, so a `'` stops a spreadsheet from running it.
fn defuse(text: &str) -> Cow<'_, str> {
    let runs = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { format!("'{text}").into() } else { text.into() }
}

pub(super) fn csv(book: &Gradebook, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(header(book).map(|name| defuse(name).into_owned()))?;
    for row in &book.students {
        let mut cells = vec![defuse(&row.id).into_owned(), defuse(&row.name).into_owned()];
        cells.extend(row.results.iter().map(|result| or_empty(result.score.as_ref())));
        cells.extend([or_empty(row.total.as_ref()), defuse(&row.notes_line()).into_owned()]);
        writer.write_record(cells)?;
    }
    writer.flush()
}

pub(super) fn xlsx(book: &Gradebook) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Gradebook")?;
    let (plain, bold) = (Format::new(), Format::new().set_bold());
    // The text format keeps a cell from turning into a formula or a number when someone edits it.
    let text = Format::new().set_num_format("@");
    let not_judged = Format::new().set_background_color(Color::RGB(0xFF_D966));
    let heading = bold.clone().set_background_color(Color::RGB(0xE8_EEFC)).set_border_bottom(FormatBorder::Thin);
    let total = book.problems.len() as u16 + 2;

    for (column, name) in (0..).zip(header(book)) {
        let (width, align) = match column {
            0 => (14, FormatAlign::Left),
            1 => (30, FormatAlign::Left),
            _ if column > total => (80, FormatAlign::Left),
            _ => (name.chars().count() as u16 + 6, FormatAlign::Center),
        };
        sheet.write_string_with_format(0, column, name, &heading.clone().set_align(align))?;
        sheet.set_column_width(column, width)?;
    }
    for (line, row) in (1..).zip(&book.students) {
        for (column, cell) in [(0, &row.id), (1, &row.name), (total + 1, &row.notes_line())] {
            sheet.write_string_with_format(
                line,
                column,
                cell.chars().take(MAX_CELL_LETTERS).collect::<String>(),
                &text,
            )?;
        }
        let failed = |status: Status| status == Status::Error;
        let scores = row.results.iter().map(|result| (&result.score, failed(result.status), &plain));
        let sum = (&row.total, row.results.iter().any(|result| failed(result.status)), &bold);
        for (column, (score, failed, format)) in (2..).zip(scores.chain([sum])) {
            match score {
                Some(score) => sheet.write_number_with_format(line, column, score.to_f64(), format)?,
                None => sheet.write_blank(line, column, if failed { &not_judged } else { &plain })?,
            };
        }
    }
    sheet.set_freeze_panes(1, 2)?.autofilter(0, 0, book.students.len() as u32, total + 1)?;
    workbook.save_to_buffer()
}
