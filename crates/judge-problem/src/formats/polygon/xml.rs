//! An element of problem.xml, whose errors name its line.

use std::path::Path;
use std::str::FromStr;

use quick_xml::events::Event;

use crate::Error;

/// A real file nests eight deep.
const MAX_DEPTH: usize = 100;

pub(super) fn parse<'a>(file: &Path, text: &'a str) -> Result<roxmltree::Document<'a>, Error> {
    // The parser that builds a tree recurses, so one that does not measures the depth first.
    let mut reader = quick_xml::Reader::from_str(text);
    let line_at = |at: u64| text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count() + 1;
    let mut depth = 0usize;
    loop {
        match reader.read_event().map_err(|error| Error::at_line(file, line_at(reader.error_position()), error))? {
            Event::Start(_) if depth == MAX_DEPTH => {
                let why = format_args!("its elements nest more than {MAX_DEPTH} deep");
                return Err(Error::at_line(file, line_at(reader.buffer_position()), why));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => break,
            _ => {}
        }
    }
    roxmltree::Document::parse(text).map_err(|error| Error::at_line(file, error.pos().row as usize, error))
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) node: roxmltree::Node<'a, 'a>,
    pub(super) file: &'a Path,
}

impl<'a> Element<'a> {
    pub(super) fn error(self, why: impl std::fmt::Display) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row as usize;
        Error::at_line(self.file, line, format_args!("in <{}>: {why}", self.node.tag_name().name()))
    }

    /// Every element at a `path` such as `tests/test`.
    pub(super) fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |found, name| {
            let children = found.iter().flat_map(|element| element.node.children());
            children.filter(|node| node.has_tag_name(name)).map(|node| Self { node, file: self.file }).collect()
        })
    }

    pub(super) fn find(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    pub(super) fn need(self, path: &str) -> Result<Self, Error> {
        self.find(path).ok_or_else(|| self.error(format_args!("there is no <{path}>")))
    }

    /// `None` if it is absent or empty.
    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).filter(|value| !value.is_empty())
    }

    pub(super) fn parsed<T: FromStr>(self, name: &str) -> Result<Option<T>, Error> {
        let parse =
            |value: &str| value.trim().parse().map_err(|_| self.error(format_args!("`{name}` is not a number")));
        self.attribute(name).map(parse).transpose()
    }

    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// Its text, as a number from 1 to `max`.
    pub(super) fn count(self, max: u64) -> Result<u64, Error> {
        let count = self.text().parse().ok().filter(|count| (1..=max).contains(count));
        count.ok_or_else(|| self.error(format_args!("it should be a whole number from 1 to {max}")))
    }
}
