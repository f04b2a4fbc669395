//! The teacher's own naming scheme.

use std::str::FromStr;

use regex::Regex;

use super::claim::Claim;
use super::names::base_name;

/// A path with `{id}`, `{name}`, `{problem}` and `*` in it, such as `hw1-{id}/` or `{name}_{id}_{problem}.*`.
#[derive(Clone, Debug)]
pub struct Pattern(Regex);

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut regex, mut rest) = (String::from("(?is)^"), text.trim_end_matches('/'));
        while let Some(at) = rest.find(['{', '*']) {
            regex += &regex::escape(&rest[..at]);
            if let Some(after) = rest[at..].strip_prefix('*') {
                regex += "[^/]*?";
                rest = after;
                continue;
            }
            let (field, after) = rest[at + 1..].split_once('}').ok_or("a `{` has no `}`")?;
            if !matches!(field, "id" | "name" | "problem") {
                return Err(format!("`{{{field}}}` is not one of `{{id}}`, `{{name}}` and `{{problem}}`"));
            }
            // A name may hold the separator, as `de_la_cruz_17.py` does, so it takes what the others leave.
            regex += &format!("(?<{field}>[^/]+{})", if field == "name" && after.contains('{') { "" } else { "?" });
            rest = after;
        }
        if !text.contains("{id}") && !text.contains("{name}") {
            return Err("a pattern needs `{id}` or `{name}` to tell students apart".to_owned());
        }
        regex += &regex::escape(rest);
        regex += r"(?:/(?<inside>.*)|(?:\.[a-z0-9+]{1,5}){0,2})$";
        Regex::new(&regex).map(Self).map_err(|_| "each of `{id}`, `{name}` and `{problem}` may stand once".to_owned())
    }
}

impl Pattern {
    pub(crate) fn claim(&self, path: &str) -> Option<Claim> {
        let found = self.0.captures(path)?;
        let text = |group| found.name(group).map(|text| text.as_str());
        let file = text("inside").unwrap_or(base_name(path));
        Some(Claim {
            id: text("id").or(text("name"))?.to_owned(),
            name: text("name").or(text("id"))?.to_owned(),
            path: text("problem").map_or_else(|| file.to_owned(), |problem| format!("{problem}/{file}")),
            ..Claim::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(pattern: &str, path: &str) -> Option<[String; 3]> {
        pattern.parse::<Pattern>().unwrap().claim(path).map(|claim| [claim.id, claim.name, claim.path])
    }

    #[test]
    fn a_pattern_matches_files_and_folders() {
        assert_eq!(claim("{name}_{id}", "de_la_cruz_17.py").unwrap(), ["17", "de_la_cruz", "de_la_cruz_17.py"]);
        assert_eq!(claim("hw1-{id}/", "HW1-ana/src/a.c").unwrap(), ["ana", "ana", "src/a.c"]);
        assert_eq!(claim("{problem}/{id}.*", "sum/7.cpp.txt").unwrap(), ["7", "7", "sum/7.cpp.txt"]);
        assert_eq!(claim("hw1-{id}", "hw2-ana/a.c"), None);
    }

    #[test]
    fn a_pattern_that_cannot_work_says_why() {
        for (pattern, cause) in [("{who}", "not one of"), ("{id", "no `}`"), ("*.py", "needs"), ("{id}{id}", "once")] {
            assert!(pattern.parse::<Pattern>().unwrap_err().contains(cause), "{pattern}");
        }
    }
}
