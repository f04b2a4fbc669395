use crate::error::ReadFault;

/// Why a roster can't be used. Each message reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum RosterFault {
    #[error(transparent)]
    Read(#[from] ReadFault),
    #[error("it is a workbook or an archive; save the roster as CSV")]
    Workbook,
    #[error("`--encoding {0}` names no encoding; one that does is windows-1252")]
    UnknownEncoding(String),
    #[error(
        "line {line} is not {encoding} text; name the file's encoding, as in `--encoding windows-1251`, or save it as CSV UTF-8"
    )]
    NotText { line: usize, encoding: &'static str },
    #[error("it has no header with an `id` or a `name` column; add one above the students")]
    NoHeader,
    #[error("it has no students below the header on line {0}")]
    NoStudents(u64),
    #[error("line {0}: a name or id runs over several lines; is a quote left open?")]
    OpenQuote(u64),
    #[error("line {line} has more cells than the header; put quotes around a cell that has a `{delimiter}` in it")]
    TooManyCells { line: u64, delimiter: char },
    #[error("lines {first} and {second} both have the id `{id}`")]
    RepeatedId { first: u64, second: u64, id: String },
    #[error(
        "line {line}: the id `{id}` has lost digits in a spreadsheet; format that column as text, and fill it in again"
    )]
    RoundedId { line: u64, id: String },
    #[error("line {line}: `{id}` is not an id of the course site")]
    ForeignId { line: u64, id: String },
}
