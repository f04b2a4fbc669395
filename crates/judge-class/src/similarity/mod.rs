//! Finds pairs of programs that share code, for a teacher to look at.
//!
//! A program becomes the set of its runs of [`RUN`] tokens. Within a run a name counts only as "the same name as so many
//! tokens ago", so renaming changes nothing, while code that merely has the same punctuation doesn't match. A set has no
//! order, so moving code costs only the runs across the cut. An index from each run to the programs that have it
//! gives the candidates; runs that many programs have are dropped, which keeps the work linear in the class.

mod tokens;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use tokens::{Token, tokens};

const RUN: usize = 12;
/// Shorter programs are alike by chance.
const FEWEST_SHARED_TOKENS: usize = 40;
const LOWEST_PERCENT: usize = 70;
/// How many of a program's closest matches are examined.
const PARTNERS: usize = 3;

/// A program's files as text, each with its name.
pub type Text = Vec<(String, String)>;

/// Two programs that share code, by their places in the list that was compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    pub programs: [usize; 2],
    /// How much of one program's own code the other has too, whichever way round is more.
    pub percent: usize,
    pub tokens: usize,
    /// For each of the two, the shared lines as (file, line), both from 0.
    pub lines: [BTreeSet<(usize, usize)>; 2],
}

struct Print {
    /// The run that starts at each token.
    runs: Vec<u64>,
    /// Each token's file and line.
    places: Vec<(u32, u32)>,
}

impl Print {
    fn of(program: &Text) -> Self {
        let (mut all, mut places) = (Vec::new(), Vec::new());
        for (file, (name, text)) in program.iter().enumerate() {
            let tokens = tokens(name, text);
            places.extend(tokens.iter().map(|token| (file as u32, token.line as u32)));
            all.extend(tokens);
        }
        Self { runs: runs(&all), places }
    }

    /// Which tokens lie in a run that `counts`.
    fn cover(&self, counts: impl Fn(&u64) -> bool) -> Vec<bool> {
        let mut covered = vec![false; self.places.len()];
        for (start, _) in self.runs.iter().enumerate().filter(|(_, run)| counts(run)) {
            covered[start..start + RUN].fill(true);
        }
        covered
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn runs(tokens: &[Token]) -> Vec<u64> {
    let mut last_seen = HashMap::new();
    // A name's distance to its last use, or a fixed token's hash.
    let codes: Vec<Result<usize, u64>> = tokens
        .iter()
        .enumerate()
        .map(|(at, token)| match token.is_name {
            true => Ok(last_seen.insert(token.text, at).map_or(0, |last| at - last)),
            false => Err(hash(token.text)),
        })
        .collect();
    let run = |window: &[Result<usize, u64>]| {
        window.iter().enumerate().fold(0u64, |sum, (at, code)| {
            let code = code.map_or_else(|fixed| fixed, |back| if back <= at { back as u64 + 1 } else { 1 });
            (sum.rotate_left(5) ^ code).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    };
    codes.windows(RUN).map(run).collect()
}

/// The pairs among `programs` that share code which is neither in `starter` nor common in the class, closest first.
pub fn compare(programs: &[Text], starter: &[Text]) -> Vec<Pair> {
    let prints: Vec<Print> = programs.iter().map(Print::of).collect();
    let given: HashSet<u64> = starter.iter().flat_map(|text| Print::of(text).runs).collect();

    // Programs with the same runs count once, or a widely copied one would pass for common code.
    let (mut first_with, mut twins, mut distinct) = (HashMap::new(), Vec::new(), Vec::new());
    for (program, print) in prints.iter().enumerate() {
        match *first_with.entry(hash(&print.runs)).or_insert(program) {
            first if first == program => distinct.push(program),
            first => twins.push([first, program]),
        }
    }
    let mut index: HashMap<u64, Vec<u32>> = HashMap::new();
    for &program in &distinct {
        for run in &prints[program].runs {
            let holders = index.entry(*run).or_default();
            if holders.last() != Some(&(program as u32)) {
                holders.push(program as u32);
            }
        }
    }
    let max_holders = (distinct.len() / 3).clamp(8, 50);
    let is_common = |run: &u64| given.contains(run) || index[run].len() > max_holders;

    let mut candidates: BTreeSet<[usize; 2]> = twins.into_iter().collect();
    for &program in &distinct {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for run in prints[program].runs.iter().filter(|run| !is_common(run)).collect::<HashSet<_>>() {
            for other in index[run].iter().map(|&other| other as usize).filter(|&other| other != program) {
                *shared.entry(other).or_default() += 1;
            }
        }
        let mut closest: Vec<_> = shared.into_iter().collect();
        closest.sort_by_key(|&(other, runs)| (std::cmp::Reverse(runs), other));
        candidates.extend(closest.iter().take(PARTNERS).map(|&(other, _)| [program.min(other), program.max(other)]));
    }

    let mut pairs: Vec<Pair> = candidates.into_iter().filter_map(|two| measure(two, &prints, is_common)).collect();
    pairs.sort_by_key(|pair| std::cmp::Reverse((pair.percent, pair.tokens)));
    pairs
}

fn measure(programs: [usize; 2], prints: &[Print], is_common: impl Fn(&u64) -> bool) -> Option<Pair> {
    let side = |this: usize, other: usize| {
        let (this, other) = (&prints[this], prints[other].runs.iter().collect::<HashSet<_>>());
        let (common, matched) = (this.cover(&is_common), this.cover(|run| other.contains(run) && !is_common(run)));
        let shared: Vec<usize> = (0..common.len()).filter(|&token| matched[token] && !common[token]).collect();
        let own = common.iter().filter(|&&common| !common).count();
        let lines = shared.iter().map(|&token| (this.places[token].0 as usize, this.places[token].1 as usize));
        (shared.len() * 100 / own.max(1), shared.len(), lines.collect())
    };
    let (a, b) = (side(programs[0], programs[1]), side(programs[1], programs[0]));
    let pair = Pair { programs, percent: a.0.max(b.0), tokens: a.1.min(b.1), lines: [a.2, b.2] };
    (pair.percent >= LOWEST_PERCENT && pair.tokens >= FEWEST_SHARED_TOKENS).then_some(pair)
}
