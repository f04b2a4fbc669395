//! The real binary, on real programs, in the real sandbox.

mod ci;
mod grade;
mod packages;
mod review;
mod cache;
mod generate;
mod languages;
mod containment;
mod interactive;
mod kinds;
mod limits;
mod survival;
mod tiers;
mod run;
mod schemas;
mod start;
mod statement;
mod stress;
mod support;
