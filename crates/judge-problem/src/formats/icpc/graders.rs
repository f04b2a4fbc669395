//! Scores in the legacy format, where each folder has a grader.

use super::data::{Folder, Item, group};
use super::loader::Loader;
use super::yaml::Yaml;
use crate::{
    Combine, Error, Grading, Group, Mark, Part, Program, RemarkKind, Score, ScoreRule, Scoring, Verdict, VerdictRule,
};

impl Loader<'_> {
    pub(super) fn graded(&mut self, data: &Folder) -> Result<(Vec<Group>, Option<Grading>), Error> {
        let (grader, mut groups) = (self.only_tool(&self.package.folder.join("graders"))?, Vec::new());
        let root = self.node(data, grader.as_ref(), &mut groups)?;
        if self.minimises()? {
            let why = "a lower score is better here, and totals and gradebooks take no account of that";
            self.package.remark(RemarkKind::NotApplied, &self.meta.path, why);
        }
        Ok((groups, Some(root)))
    }

    fn node(&self, folder: &Folder, grader: Option<&Program>, groups: &mut Vec<Group>) -> Result<Grading, Error> {
        let (settings, is_root) = (&folder.settings, folder.name == "data");
        let (lowest, highest) = range(settings)?;
        let custom = settings.choice("grading", &[("default", false), ("custom", true)])?.unwrap_or(false);
        let missing = || Error::invalid(&settings.path, "`grading` is custom, and graders/ holds no program");
        let mut node = Grading {
            name: folder.name.clone(),
            stops_at_failure: settings.choice("on_reject", &[("break", true), ("continue", false)])?.unwrap_or(true),
            combine: if custom { Combine::default() } else { combine(settings, is_root)? },
            grader: custom
                .then(|| Ok::<_, Error>((grader.ok_or_else(missing)?.clone(), settings.words("grader_flags")?)))
                .transpose()?,
            reject_score: settings.score("reject_score")?.unwrap_or_default(),
            lowest,
            highest,
            ..Grading::default()
        };

        // Where the checker gives the scores, a test's worth only tells AC from PA.
        let checker_scores = self.is("score");
        let accept_score = settings.score("accept_score")?.unwrap_or_else(Score::one);
        node.accept_score = checker_scores.then(|| accept_score.clone());
        let shares = if node.combine.scores == ScoreRule::Sum { folder.items.len() as i64 } else { 1 };
        let worth = match &node.highest {
            _ if !checker_scores => Some(accept_score),
            Some(highest) if !self.minimises()? => highest.checked_div(&shares.into()),
            _ => None,
        };
        let (first_group, mut bests, mut runs) = (groups.len(), Vec::new(), 0);
        for run in folder.items.chunk_by(|a, b| matches!((a, b), (Item::Test(_), Item::Test(_)))) {
            if let [Item::Folder(inner)] = run {
                let inner = self.node(inner, grader, groups)?;
                bests.push(inner.best.clone());
                node.parts.push(Part::Node(Box::new(inner)));
                continue;
            }
            let tests =
                run.iter().filter_map(|item| if let Item::Test(test) = item { Some((**test).clone()) } else { None });
            runs += 1;
            let mut group = group(&folder.name, tests.collect());
            if runs > 1 {
                group.name += &format!(" ({runs})");
            }
            group.scoring = if node.stops_at_failure { Scoring::Min } else { Scoring::Sum };
            group.tests.iter_mut().for_each(|test| test.points = Some(worth.clone().unwrap_or_default()));
            group.points = perfect(&node.combine, vec![worth.clone(); run.len()]).unwrap_or_default();
            bests.extend(vec![worth.clone(); run.len()]);
            node.parts.push(Part::Tests(group.name.clone()));
            groups.push(group);
        }
        let worked_out = if custom { None } else { perfect(&node.combine, bests) };
        node.best = match (worked_out, &node.highest) {
            _ if self.minimises()? => None,
            (Some(best), Some(highest)) => Some(best.min(highest.clone())),
            (best, highest) => best.or(highest.clone()),
        };
        if let [Part::Tests(_)] = node.parts[..] {
            groups[first_group].points = node.best.clone().unwrap_or_default();
        }
        Ok(node)
    }
}

/// What the parts make together when each gets its best.
fn perfect(combine: &Combine, mut bests: Vec<Option<Score>>) -> Option<Score> {
    if combine.last_only {
        bests.drain(..bests.len().saturating_sub(1));
    }
    let marks = bests.into_iter().map(|best| best.map(|score| Mark { verdict: Verdict::Accepted, score }));
    Some(combine.apply(&marks.collect::<Option<Vec<_>>>()?).score)
}

fn range(settings: &Yaml) -> Result<(Option<Score>, Option<Score>), Error> {
    let bad = || settings.bad("range", "two numbers, the lower first");
    let bound = |word: &str| match word.trim_start_matches(['+', '-']) {
        "inf" => Ok(None),
        _ => word.parse::<Score>().map(Some).map_err(|_| bad()),
    };
    match &settings.words("range")?[..] {
        [] => Ok((None, None)),
        [lowest, highest] => match (bound(lowest)?, bound(highest)?) {
            (Some(lowest), Some(highest)) if lowest > highest => Err(bad()),
            range => Ok(range),
        },
        _ => Err(bad()),
    }
}

fn combine(settings: &Yaml, is_root: bool) -> Result<Combine, Error> {
    let mut combine = Combine::default();
    for flag in settings.words("grader_flags")? {
        match flag.as_str() {
            "worst_error" | "no_errors" => combine.verdicts = VerdictRule::Worst,
            "first_error" => combine.verdicts = VerdictRule::First,
            "always_accept" => combine.verdicts = VerdictRule::AlwaysAccept,
            "sum" => combine.scores = ScoreRule::Sum,
            "avg" => combine.scores = ScoreRule::Mean,
            "min" => combine.scores = ScoreRule::Min,
            "max" => combine.scores = ScoreRule::Max,
            "accept_if_any_accepted" => combine.any_will_do = true,
            // Folders below inherit the flag, and have no sample to ignore.
            "ignore_sample" => combine.last_only = is_root,
            _ => return Err(Error::invalid(&settings.path, format_args!("the default grader has no flag `{flag}`"))),
        }
    }
    Ok(combine)
}
