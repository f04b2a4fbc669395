//! Which generator commands to run, and which one next.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use judge_core::JudgeError;
use judge_problem::{Group, Origin, Problem, Program, Test};

use crate::sources::is_seeded_by_arguments;
use crate::table::integer;

/// How smaller commands are guessed: so many of a command's numbers, from the first, are cut down to so much.
const CAPS: [(usize, i64); 4] = [(1, 1), (usize::MAX, 3), (1, 5), (usize::MAX, 10)];
/// After this many runs in a row that give nothing new, a command has no more to give.
const MAX_FRUITLESS: u32 = 8;
const MAX_HANGS: u32 = 2;

pub(super) struct Command<'a> {
    name: &'a str,
    pub(super) generator: &'a Program,
    args: Vec<String>,
    /// The test that it comes from, whose group's validator arguments hold.
    pub(super) place: (&'a Group, &'a Test),
    /// Its arguments are not the setter's, so it is no news if it fails.
    pub(super) is_guess: bool,
}

impl Command<'_> {
    pub(super) fn words(&self) -> Vec<String> {
        std::iter::once(self.name.to_owned()).chain(self.args.iter().cloned()).collect()
    }

    /// As `run` in problem.toml.
    pub(super) fn line(&self) -> String {
        let is_plain =
            |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_=.,:/+{}".contains(c));
        // `shlex` would quote `{seed}` and `n=5` too, which a setter writes bare.
        let quote = |word: String| match shlex::try_quote(&word) {
            Ok(quoted) if !is_plain(&word) => quoted.into_owned(),
            _ => word,
        };
        self.words().into_iter().map(quote).collect::<Vec<_>>().join(" ")
    }
}

/// Small cases first: guesses at smaller commands, the tests' own by the size of their input, then unused generators.
pub(super) fn of<'a>(problem: &'a Problem, only: Option<&str>) -> Result<Vec<Command<'a>>, JudgeError> {
    let groups = problem.groups.iter().filter(|group| only.is_none_or(|only| group.name == only));
    let mut places: Vec<_> = groups.flat_map(|group| group.tests.iter().map(move |test| (group, test))).collect();
    places.sort_by_cached_key(|(group, test)| (group.public, test.input.metadata().map_or(0, |file| file.len())));
    let Some(&widest) = places.iter().rfind(|(group, _)| !group.public).or(places.last()) else {
        let names: Vec<&str> = problem.groups.iter().map(|group| group.name.as_str()).collect();
        let why =
            format!("{} has no group `{}`; there are: {}", problem.name, only.unwrap_or_default(), names.join(", "));
        return Err(JudgeError::Usage(why));
    };

    let own = places.iter().filter(|(_, test)| !test.slow).filter_map(|&place| match &place.1.origin {
        Some(Origin::Generator { name, args, .. }) => {
            Some(Command { name, generator: problem.generators.get(name)?, args: args.clone(), place, is_guess: false })
        }
        _ => None,
    });
    let own: Vec<Command> = own.collect();
    let known: HashSet<Vec<String>> = own.iter().map(Command::words).collect();
    let smaller = CAPS.iter().flat_map(|&(count, most)| {
        own.iter().map(move |command| Command { args: capped(&command.args, count, most), is_guess: true, ..*command })
    });
    let unused =
        problem.generators.iter().filter(|(name, _)| only.is_none() && own.iter().all(|command| command.name != *name));
    let unused: Vec<Command> = unused
        .map(|(name, generator)| Command { name, generator, args: Vec::new(), place: widest, is_guess: true })
        .collect();
    let mut commands: Vec<Command> = smaller.filter(|command| !known.contains(&command.words())).collect();
    commands.extend(own.into_iter().chain(unused));

    let mut seen = HashSet::new();
    commands.retain(|command| seen.insert(command.words()));
    let mut by_arguments = HashMap::new();
    for command in &mut commands {
        if *by_arguments.entry(command.name).or_insert_with(|| is_seeded_by_arguments(command.generator))
            && !command.args.iter().any(|arg| arg.contains("{seed}"))
        {
            command.args.push("{seed}".into());
        }
    }
    Ok(commands)
}

/// Cuts the first `count` numbers, alone or as in `n=100`, down to `most`.
fn capped(args: &[String], mut count: usize, most: i64) -> Vec<String> {
    let cap = |arg: &String| {
        let (key, value) = arg.split_at(arg.rfind('=').map_or(0, |at| at + 1));
        match integer(value.as_bytes()) {
            Some(number) if count > 0 => {
                count -= 1;
                format!("{key}{}", number.clamp(-most, most))
            }
            _ => arg.clone(),
        }
    };
    args.iter().map(cap).collect()
}

/// What one run of a command gave.
#[derive(PartialEq, Eq)]
pub(super) enum Yield {
    Tried,
    Repeat,
    Refused(String),
    Hung,
}

#[derive(Clone, Default)]
struct Account {
    turns: u64,
    spent: Duration,
    fruitless: u32,
}

/// Gives each command one turn in order, and from then on a share of the time; the first gets four times the last's.
pub(super) struct Schedule<'a> {
    commands: &'a [Command<'a>],
    accounts: Vec<Account>,
    hangs: HashMap<&'a str, u32>,
    refused: HashSet<&'a str>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(commands: &'a [Command<'a>]) -> Self {
        let accounts = vec![Account::default(); commands.len()];
        Self { commands, accounts, hangs: HashMap::new(), refused: HashSet::new() }
    }

    /// A command's place in the list, and which of its turns this is.
    pub(super) fn next(&mut self) -> Option<(usize, u64)> {
        let count = self.commands.len();
        let open = self.accounts.iter_mut().zip(self.commands).enumerate().filter(|(_, (account, command))| {
            let hangs = command.is_guess && self.hangs.get(command.name) >= Some(&MAX_HANGS);
            account.fruitless < MAX_FRUITLESS && !hangs
        });
        let (at, (account, _)) = open.min_by_key(|(at, (account, _))| account.spent * (count + 3 * at) as u32)?;
        // So that the next free core takes another command.
        account.spent += Duration::from_millis(1);
        account.turns += 1;
        Some((at, account.turns))
    }

    pub(super) fn record(&mut self, at: usize, took: Duration, made: &Yield) {
        let account = &mut self.accounts[at];
        let command = &self.commands[at];
        account.spent += took;
        account.fruitless = match made {
            Yield::Tried => 0,
            Yield::Hung => MAX_FRUITLESS,
            Yield::Refused(_) if command.is_guess => account.fruitless + MAX_FRUITLESS / 2,
            _ => account.fruitless + 1,
        };
        *self.hangs.entry(command.name).or_default() += u32::from(*made == Yield::Hung);
    }

    /// True once for each generator.
    pub(super) fn is_first_refusal(&mut self, at: usize) -> bool {
        self.refused.insert(self.commands[at].name)
    }
}
