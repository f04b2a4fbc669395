//! Writes `data/`: the tests, and the settings that make the ICPC format score them as we do.

use serde::Serialize;

use super::files::{Export, numbered};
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

/// test_group.yaml.
#[derive(Default, Serialize)]
pub(super) struct GroupSettings {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) input_validator_args: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) output_validator_args: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) full_feedback: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) score_aggregation: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) require_pass: Vec<String>,
}

/// The legacy format's testdata.yaml.
#[derive(Default, Serialize)]
struct LegacySettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    input_validator_flags: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_validator_flags: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on_reject: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grader_flags: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accept_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<String>,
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
            if self.legacy {
                let settings = self.legacy_settings(export, group, &points);
                export.yaml(format!("data/{place}/testdata.yaml"), &settings)?;
            } else {
                let settings = self.settings(export, group, place != "sample", &folder)?;
                export.yaml(format!("data/{place}/test_group.yaml"), &settings)?;
            }
        }
        if self.scoring { self.write_total(export) } else { Ok(()) }
    }

    /// The settings that add the groups up.
    fn write_total(&self, export: &mut Export) -> Result<(), Error> {
        let max = self.problem.max_score();
        if !self.legacy {
            let sum =
                GroupSettings { max_score: Some(max), score_aggregation: Some("sum"), ..GroupSettings::default() };
            return export.yaml("data/secret/test_group.yaml", &sum);
        }
        let graded_by = |flags| LegacySettings {
            on_reject: Some("continue"),
            grader_flags: Some(flags),
            range: Some(format!("0 {max}")),
            ..LegacySettings::default()
        };
        export.yaml("data/testdata.yaml", &graded_by("ignore_sample"))?;
        export.yaml("data/secret/testdata.yaml", &graded_by("first_error accept_if_any_accepted"))
    }

    fn settings(
        &self,
        export: &mut Export,
        group: &Group,
        secret: bool,
        folder: &dyn Fn(&str) -> String,
    ) -> Result<GroupSettings, Error> {
        let mut settings = GroupSettings {
            input_validator_args: group.validator_args.clone(),
            output_validator_args: self.flags.clone(),
            full_feedback: (secret && group.public).then_some(true),
            ..GroupSettings::default()
        };
        if !self.scoring || !secret {
            return Ok(settings);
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
        settings.max_score = Some(group.points.clone());
        settings.score_aggregation = Some(aggregation(group));
        let required = self.problem.groups.iter().filter(|other| group.requires.contains(&other.name));
        let (kept, lost): (Vec<&Group>, Vec<&Group>) =
            required.partition(|other| folder(&other.name) == "sample" || aggregation(other) == "pass-fail");
        settings.require_pass = kept.iter().map(|other| folder(&other.name)).collect();
        for other in lost {
            export.note(format!(
                "{} no longer requires {}: only a pass-fail group can be required",
                group.name, other.name
            ));
        }
        Ok(settings)
    }

    fn legacy_settings(&self, export: &mut Export, group: &Group, points: &Score) -> LegacySettings {
        if group.validator_args.iter().chain(&self.flags).any(|arg| arg.is_empty() || arg.contains(char::is_whitespace))
        {
            export.note("the format splits arguments at spaces, and some have spaces in them");
        }
        let mut settings =
            LegacySettings { input_validator_flags: Some(group.validator_args.join(" ")), ..LegacySettings::default() };
        if !self.scoring {
            return settings;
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
        settings.on_reject = Some(on_reject);
        settings.grader_flags = Some(flags);
        settings.accept_score = Some(each);
        settings.range = Some(format!("0 {}", points.to_f64()));
        if self.shares {
            let rule = if group.scoring == Scoring::All { "all" } else { "share" };
            settings.output_validator_flags = Some(format!("{rule} {each}"));
        }
        settings
    }
}
