//! A file of a built program, as messages about it need to know it.

#[derive(Clone)]
pub(crate) struct Source {
    /// In the box.
    pub(crate) name: String,
    /// What its author called it.
    pub(crate) given: String,
    pub(crate) lines: usize,
    /// Whether it is the submission's, and not the problem's.
    pub(crate) is_own: bool,
}
