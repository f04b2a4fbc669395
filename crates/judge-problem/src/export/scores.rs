//! Writes `data/`: the tests, and the settings that make the ICPC format score them as we do.

use super::{Export, numbered, quoted};
use crate::{Error, Group, Kind, Problem, Score, Scoring};

pub(super) struct Data<'a> {
    pub(super) problem: &'a Problem,
    pub(super) legacy: bool,
    /// Whether there is more to it than passing or failing.
    pub(super) scoring: bool,
    /// Whether the checker gives parts of a test's points.
    pub(super) shares: bool,
    /// The output validator's.
    pub(super) flags: Vec<String>,
}

impl Data<'_> {
    pub(super) fn write(&self, export: &mut Export) -> Result<(), Error> {
        let groups = &self.problem.groups;
        let is_sample = |group: &Group| group.name == "sample" && group.public;
        // A sample that is worth points is judged again among the secret tests.
        let secret: Vec<&Group> = groups.iter().filter(|group| !is_sample(group) || !group.points.is_zero()).collect();
        let folder = |name: &str| match secret.iter().position(|group| group.name == name) {
            Some(at) => format!("secret/{}", numbered(at, secret.len(), name)),
            None => "sample".into(),
        };
        let samples = groups.iter().filter(|group| is_sample(group)).map(|group| (group, "sample".to_owned()));
        for (group, place) in samples.chain(secret.iter().map(|group| (*group, folder(&group.name)))) {
            for (index, test) in group.tests.iter().enumerate() {
                let name = match self.problem.kind {
                    // Answers are handed in under their tests' names.
                    Kind::OutputOnly => test.short_name().into(),
                    _ => numbered(index, group.tests.len(), test.short_name()),
                };
                export.test(&format!("data/{place}/{name}"), test)?;
            }
            let points = if place == "sample" { Score::zero() } else { group.points.clone() };
            let lines = if self.legacy {
                self.legacy_settings(export, group, &points)
            } else {
                self.settings(export, group, place != "sample", &folder)?
            };
            self.put(export, &place, &lines);
        }
        let most = self.problem.max_score();
        match (self.scoring, self.legacy) {
            (true, true) => {
                let common = format!("on_reject: continue\nrange: 0 {most}");
                self.put(export, "", &[common.clone(), "grader_flags: ignore_sample".into()]);
                self.put(export, "secret", &[common, "grader_flags: first_error accept_if_any_accepted".into()]);
            }
            (true, false) => {
                self.put(export, "secret", &[format!("max_score: {most}"), "score_aggregation: sum".into()])
            }
            _ => {}
        }
        Ok(())
    }

    fn put(&self, export: &mut Export, place: &str, lines: &[String]) {
        let file = if self.legacy { "testdata.yaml" } else { "test_group.yaml" };
        let text = if lines.is_empty() { "{}".into() } else { lines.join("\n") };
        export.text(format!("data/{place}/{file}").replace("//", "/"), text + "\n");
    }

    fn settings(
        &self,
        export: &mut Export,
        group: &Group,
        secret: bool,
        folder: &dyn Fn(&str) -> String,
    ) -> Result<Vec<String>, Error> {
        let lists = [("input_validator_args", &group.validator_args), ("output_validator_args", &self.flags)];
        let mut lines: Vec<String> = lists
            .iter()
            .filter(|(_, args)| !args.is_empty())
            .map(|(key, args)| format!("{key}: {}", quoted(args)))
            .collect();
        lines.extend((secret && group.public).then(|| "full_feedback: true".into()));
        if !self.scoring || !secret {
            return Ok(lines);
        }
        if group.points != group.points.floor() {
            let why = format!("the format has only whole points, and {} is worth {}", group.name, group.points);
            return Err(Error::invalid(&self.problem.folder, why));
        }
        let aggregation = |group: &Group| match group.scoring {
            Scoring::Sum => "sum",
            // A checker may give no share in a pass-fail group.
            Scoring::All if !self.shares => "pass-fail",
            _ => "min",
        };
        if group.scoring == Scoring::All && self.shares {
            export.note(format!("{} scores its lowest share, where we give nothing for less than all", group.name));
        }
        lines.extend([format!("max_score: {}", group.points), format!("score_aggregation: {}", aggregation(group))]);
        let required = self.problem.groups.iter().filter(|other| group.requires.contains(&other.name));
        let (kept, lost): (Vec<&Group>, Vec<&Group>) =
            required.partition(|other| folder(&other.name) == "sample" || aggregation(other) == "pass-fail");
        if !kept.is_empty() {
            lines.push(format!(
                "require_pass: {}",
                quoted(kept.iter().map(|other| folder(&other.name)).collect::<Vec<_>>())
            ));
        }
        for other in lost {
            export.note(format!(
                "{} no longer requires {}: only a pass-fail group can be required",
                group.name, other.name
            ));
        }
        Ok(lines)
    }

    fn legacy_settings(&self, export: &mut Export, group: &Group, points: &Score) -> Vec<String> {
        if group.validator_args.iter().chain(&self.flags).any(|arg| arg.is_empty() || arg.contains(char::is_whitespace))
        {
            export.note("the format splits arguments at spaces, and some have spaces in them");
        }
        let mut lines = vec![format!("input_validator_flags: {}", quoted(group.validator_args.join(" ")))];
        if !self.scoring {
            return lines;
        }
        if !group.requires.is_empty() {
            export.note(format!(
                "{} no longer requires {}: the format has no way to say so",
                group.name,
                group.requires.join(", ")
            ));
        }
        let summed = group.scoring == Scoring::Sum;
        let tests = Score::from(if summed { group.tests.len() as i64 } else { 1 });
        let each = points.checked_div(&tests).unwrap_or_default().to_f64();
        let (on_reject, flags) =
            if summed { ("continue", "first_error accept_if_any_accepted") } else { ("break", "min") };
        lines.push(format!(
            "on_reject: {on_reject}\ngrader_flags: {flags}\naccept_score: {each}\nrange: 0 {}",
            points.to_f64()
        ));
        if self.shares {
            lines.push(format!(
                "output_validator_flags: {} {each}",
                if group.scoring == Scoring::All { "all" } else { "share" }
            ));
        }
        lines
    }
}
