//! An element of problem.xml, whose errors name its line.

use std::path::Path;
use std::str::FromStr;

use crate::Error;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) node: roxmltree::Node<'a, 'a>,
    pub(super) file: &'a Path,
}

impl<'a> Element<'a> {
    pub(super) fn error(self, why: impl std::fmt::Display) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row as usize;
        let message = format!("{}:{line}: in <{}>: {why}", self.file.display(), self.node.tag_name().name());
        Error::Invalid { path: self.file.into(), line: Some(line), message }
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

    /// Its text, as a number from 1 to `most`.
    pub(super) fn count(self, most: u64) -> Result<u64, Error> {
        let count = self.text().parse().ok().filter(|count| (1..=most).contains(count));
        count.ok_or_else(|| self.error(format_args!("it should be a whole number from 1 to {most}")))
    }
}
