//! What is found out about a submission beside its verdicts.

mod closer_look;
mod habits;
mod rules;
mod stability;
mod wording;
