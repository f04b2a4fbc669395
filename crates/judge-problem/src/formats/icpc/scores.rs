//! Pass-fail problems in every version, and scores from 2023-07 on.

use super::data::{Folder, Item, group};
use super::loader::Loader;
use super::yaml::Yaml;
use crate::{Combine, Error, Grading, Group, Part, PartScore, RemarkKind, Score, ScoreRule, Scoring, VerdictRule};

/// How a folder says that it is scored.
#[derive(Default)]
struct Terms {
    /// `Some(None)` is unbounded.
    max: Option<Option<Score>>,
    scoring: Option<Scoring>,
    requires: Vec<String>,
}

impl Terms {
    fn of(folder: &Folder) -> Result<Self, Error> {
        let Some(own) = &folder.own else { return Ok(Self::default()) };
        // Drafts kept these under `scoring`, with shorter names.
        let (table, max, scoring): (Yaml, _, _) = match own.is_table("scoring") {
            true => (own.table("scoring")?, "score", "aggregation"),
            false => (own.clone(), "max_score", "score_aggregation"),
        };
        let max = match table.text(max)?.as_deref() {
            Some("unbounded") => Some(None),
            _ => match table.score(max)? {
                Some(score) if score < Score::zero() => return Err(table.bad(max, "0 or more")),
                score => score.map(Some),
            },
        };
        let scoring =
            table.choice(scoring, &[("pass-fail", Scoring::All), ("sum", Scoring::Sum), ("min", Scoring::Min)])?;
        Ok(Self { max, scoring, requires: table.words("require_pass")? })
    }
}

impl Loader<'_> {
    pub(super) fn scored(&mut self, data: &Folder) -> Result<(Vec<Group>, Option<Grading>), Error> {
        if !self.is("scoring") {
            return Ok((self.pass_fail(data), None));
        }
        let (mut groups, mut root) = (Vec::new(), node("data", ScoreRule::Sum));
        root.scores_when_rejected = true;
        for folder in data.folders() {
            let (max, scoring) = if folder.name == "sample" { (0, Scoring::All) } else { (100, Scoring::Sum) };
            let (part, best) = self.part(folder, Some(max.into()), scoring, &[], &mut groups)?;
            root.parts.push(part);
            root.best = best;
        }
        let is_needed = !is_sum(&root);
        Ok((groups, is_needed.then_some(root)))
    }

    /// All or nothing, and over at the first failure.
    fn pass_fail(&mut self, data: &Folder) -> Vec<Group> {
        let mut groups: Vec<Group> = data.folders().map(|folder| group(&folder.name, folder.tests())).collect();
        let part_score = if self.is("score") { PartScore::Ignored } else { PartScore::Forbidden };
        groups.iter_mut().for_each(|group| set_part_score(group, part_score));
        if let Some((last, earlier)) = groups.split_last_mut() {
            last.points = 100.into();
            last.requires = earlier.iter().map(|group| group.name.clone()).collect();
        }
        for settings in data.folders().map(|folder| &folder.settings) {
            if settings.has("grader_flags") || settings.has("grading") {
                let why = "graders are for scoring problems; here every test has to pass";
                self.package.remark(RemarkKind::Ignored, &settings.path, why);
            }
        }
        for key in ["max_score", "score_aggregation", "require_pass", "accept_score"] {
            if let Some(own) = data.stating(key) {
                let why = format!("`{key}` has no effect, since problem.yaml does not say `type: scoring`");
                self.package.remark(RemarkKind::Overlooked, &own.path, why);
                break;
            }
        }
        groups
    }

    /// The folder's place in the tree, and its best score. `max` and `scoring` hold unless it says otherwise.
    fn part(
        &mut self,
        folder: &Folder,
        max: Option<Score>,
        scoring: Scoring,
        required_above: &[String],
        groups: &mut Vec<Group>,
    ) -> Result<(Part, Option<Score>), Error> {
        let terms = Terms::of(folder)?;
        let (max, scoring) = (terms.max.unwrap_or(max), terms.scoring.unwrap_or(scoring));
        let place = folder.own.as_ref().map_or_else(|| self.package.folder.join("data"), |own| own.path.clone());
        let fail = |why: &str| Error::invalid(&place, format_args!("{}: {why}", folder.name));
        let mut requires = required_above.to_vec();
        for name in &terms.requires {
            let before = requires.len();
            let named =
                groups.iter().filter(|group| group.name == *name || group.name.starts_with(&format!("{name}/")));
            requires.extend(named.map(|group| group.name.clone()));
            if requires.len() == before && name != "sample" {
                return Err(fail(&format!("it requires `{name}`, which is not an earlier group")));
            }
        }
        let mut node = node(&folder.name, if scoring == Scoring::Min { ScoreRule::Min } else { ScoreRule::Sum });
        let inner =
            folder.folders().map(|inner| Ok((inner, Terms::of(inner)?.max))).collect::<Result<Vec<_>, Error>>()?;
        let is_divided =
            inner.iter().any(|(inner, max)| max.is_some() || (folder.name == "secret" && inner.own.is_some()));

        if !is_divided || scoring == Scoring::All {
            if max.is_none() && scoring == Scoring::All {
                return Err(fail("a pass-fail group needs a `max_score`"));
            }
            let points = max.clone().unwrap_or_default();
            let mut group = Group { points, scoring, requires, ..group(&folder.name, folder.tests()) };
            if scoring == Scoring::All {
                let is_sample = group.public;
                set_part_score(&mut group, if is_sample { PartScore::Ignored } else { PartScore::Forbidden });
            } else if max.is_none() {
                set_part_score(&mut group, PartScore::Required);
            }
            groups.push(group);
            node.parts.push(Part::Tests(folder.name.clone()));
            return Ok((
                if max.is_some() { Part::Group(folder.name.clone()) } else { Part::Node(Box::new(node)) },
                max,
            ));
        }
        if folder.items.iter().any(|item| matches!(item, Item::Test(_))) {
            return Err(fail("it holds both groups and tests; move the tests into a group"));
        }
        // Drafts let groups that state no score share what is left.
        let stated: Score = inner.iter().filter_map(|(_, max)| max.as_ref()?.as_ref()).sum();
        let silent = Score::from(inner.iter().filter(|(_, max)| max.is_none()).count() as i64);
        let each = max.as_ref().map(|max| match scoring {
            Scoring::Min => max.clone(),
            _ => (max - &stated).checked_div(&silent).unwrap_or_default().max(Score::zero()),
        });
        let mut bests = Vec::new();
        for (inner, _) in inner {
            let (part, best) = self.part(inner, each.clone(), Scoring::All, &requires, groups)?;
            node.parts.push(part);
            bests.push(best);
        }
        node.best = if scoring == Scoring::Min { bests.into_iter().flatten().min() } else { bests.into_iter().sum() };
        if let Some(max) = max.filter(|max| node.best.as_ref().is_none_or(|best| best > max)) {
            return Err(fail(&format!("its groups can score more than its `max_score` of {max}")));
        }
        let best = node.best.clone();
        Ok((Part::Node(Box::new(node)), best))
    }
}

fn set_part_score(group: &mut Group, part_score: PartScore) {
    group.tests.iter_mut().for_each(|test| test.setup.part_score = part_score);
}

fn node(name: &str, scores: ScoreRule) -> Grading {
    let combine = Combine { verdicts: VerdictRule::First, scores, ..Combine::default() };
    Grading { name: name.into(), combine, ..Grading::default() }
}

/// Whether the tree only adds up its groups, as a problem without one does.
fn is_sum(node: &Grading) -> bool {
    node.combine.scores == ScoreRule::Sum
        && node.parts.iter().all(|part| match part {
            Part::Tests(_) => false,
            Part::Group(_) => true,
            Part::Node(inner) => is_sum(inner),
        })
}
