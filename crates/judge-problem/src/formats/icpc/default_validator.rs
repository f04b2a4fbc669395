//! The flags of the format's default output validator.

use crate::{Comparison, Tolerance};

#[derive(Debug, thiserror::Error)]
pub(super) enum BadFlag {
    #[error("`{0}` needs a number after it")]
    NoNumber(String),
    #[error("the default output validator has no flag `{0}`")]
    Unknown(String),
}

/// The default output validator, with these flags.
pub(super) fn comparison(flags: &[String]) -> Result<Comparison, BadFlag> {
    let mut how = Comparison { ignore_case: true, ..Comparison::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => how.ignore_case = false,
            "space_change_sensitive" => how.exact_space = true,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let bound = flags
                    .next()
                    .and_then(|bound| bound.parse().ok())
                    .filter(|bound| (0.0..f64::INFINITY).contains(bound));
                let bound = bound.ok_or_else(|| BadFlag::NoNumber(flag.clone()))?;
                let Tolerance { absolute, relative } = how.tolerance.get_or_insert_default();
                if !flag.contains("relative") {
                    *absolute = bound;
                }
                if !flag.contains("absolute") {
                    *relative = bound;
                }
            }
            _ => return Err(BadFlag::Unknown(flag.clone())),
        }
    }
    Ok(how)
}

/// `float_tolerance` gives both kinds.
pub(super) fn repeats_a_tolerance(flags: &[String]) -> bool {
    ["float_absolute_tolerance", "float_relative_tolerance"]
        .iter()
        .any(|kind| flags.iter().filter(|flag| flag == kind || *flag == "float_tolerance").count() > 1)
}
