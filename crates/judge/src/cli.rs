//! The options that all commands share.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{ArgAction, Args, ValueEnum};
use judge_core::Tier;
use judge_problem::units::{parse_size_limit, parse_time_limit};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Global {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Say on stderr what is being done; -vv says more. With `run`, also list every test
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
    /// Run as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub(crate) directory: Option<PathBuf>,
    /// Programs to run at once [default: one for each physical core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    pub(crate) jobs: Option<u32>,
    /// Replace the time limit, as in 0.4s; language allowances come on top
    #[arg(long, global = true, value_parser = parse_time_limit)]
    pub(crate) time: Option<Duration>,
    /// Replace the memory limit, as in 64MiB; language allowances come on top
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size_limit)]
    pub(crate) memory: Option<ByteSize>,
    /// How to isolate programs
    #[arg(long, global = true, value_name = "TIER", default_value = "auto", ignore_case = true)]
    pub(crate) sandbox: TierChoice,
    /// Keep builds, and run everything again
    #[arg(long, global = true)]
    pub(crate) rerun: bool,
    /// Neither read nor write the cache
    #[arg(long, global = true)]
    pub(crate) no_cache: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum TierChoice {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl TierChoice {
    pub(crate) fn tier(self) -> Option<Tier> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Tier::Namespaces),
            Self::Landlock => Some(Tier::Landlock),
            Self::None => Some(Tier::None),
        }
    }
}
