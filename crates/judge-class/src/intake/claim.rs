//! Whose a file is, by its path.

/// What an entry's path says about its owner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The path as the student sent it.
    pub(crate) path: String,
    pub(crate) late: bool,
    /// Grows with each upload, where the site tells.
    pub(crate) upload: u64,
    /// Typed into the site's text box, which saves it as a web page.
    pub(crate) pasted: bool,
}
