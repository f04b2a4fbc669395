//! Pairs the people in a download with the rows of a roster. A doubtful pair is never made silently.

use std::collections::{BTreeSet, HashMap};

use super::Roster;
use crate::intake::names::{squash, words};
use crate::intake::{Layout, Pile};

/// One row of the gradebook.
#[derive(Debug)]
pub(crate) struct Seat {
    pub(crate) member: Option<usize>,
    pub(crate) pile: Option<usize>,
    /// The pile is a team's, and fills other seats too.
    pub(crate) team: bool,
    pub(crate) doubt: Option<String>,
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn add(&mut self, key: String, member: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(member);
        }
    }

    fn all(&self, key: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.0.get(key).into_iter().flatten().copied()
    }

    fn only(&self, key: &str) -> Option<usize> {
        self.0.get(key).filter(|members| members.len() == 1)?.first().copied()
    }
}

impl Roster {
    /// A seat for each member in the roster's order, then one for each pile that is nobody's.
    pub(crate) fn seat(&self, piles: &[Pile], layout: Layout) -> Vec<Seat> {
        let [mut exact, mut ids, mut names, mut teams] = std::array::from_fn(|_| Index::default());
        for (at, member) in self.members.iter().enumerate() {
            let row = &self.rows[member.row];
            exact.add(member.id.clone(), at);
            for id in self.columns.ids.iter().map(|&column| row.get(column).to_lowercase()) {
                ids.add(id.split('@').next().unwrap_or_default().to_owned(), at);
                ids.add(id, at);
            }
            // Sites put the family name first or last.
            let words = words(&member.name);
            (0..words.len()).for_each(|cut| names.add([&words[cut..], &words[..cut]].concat().concat(), at));
            self.columns.teams.iter().for_each(|&column| teams.add(squash(row.get(column)), at));
        }
        let by_id = |pile: &Pile| exact.only(&pile.id).or_else(|| ids.only(&pile.id.to_lowercase()));
        let is_named = |member: usize, pile: &Pile| names.all(&squash(&pile.name)).any(|named| named == member);
        let same_site = self.site() == Some(layout);

        let empty = |member| Seat { member: Some(member), pile: None, team: false, doubt: None };
        let mut seats: Vec<Seat> = (0..self.members.len()).map(empty).collect();
        let mut waiting: Vec<usize> = (0..piles.len()).collect();
        // A team's id is counted apart from participants' ids, so it can equal a stranger's.
        waiting.retain(|&at| {
            let is_person = by_id(&piles[at]).is_some_and(|member| is_named(member, &piles[at]));
            let team: Vec<usize> = teams.all(&squash(&piles[at].name)).filter(|_| same_site && !is_person).collect();
            team.iter().for_each(|&member| seats[member] = Seat { pile: Some(at), team: true, ..empty(member) });
            team.is_empty()
        });
        let mut pass = |waiting: &mut Vec<usize>, doubtful: bool, find: &dyn Fn(&Pile) -> Option<usize>| {
            waiting.retain(|&at| {
                let Some(seat) = find(&piles[at]).map(|member| &mut seats[member]) else { return true };
                if seat.pile.is_none() {
                    seat.pile = Some(at);
                    seat.doubt = doubtful.then(|| format!("matched by id only: the files are from {}", piles[at].name));
                }
                seat.pile != Some(at)
            });
        };
        pass(&mut waiting, false, &|pile| {
            by_id(pile).filter(|&member| {
                let (name, sender) = (squash(&self.members[member].name), squash(&pile.name));
                let is_blind = || {
                    squash(self.rows[self.members[member].row].get(self.columns.ids[0])) == sender.clone() + &pile.id
                };
                // Moodle may put a group or a user name first; Canvas names a group's work after the group.
                let site_agrees = same_site && (layout == Layout::Canvas || sender.contains(&name) || is_blind());
                site_agrees || pile.name == pile.id || name.is_empty() || is_named(member, pile)
            })
        });
        // A school's own numbers can equal a site's ids by chance, so here a name counts for more than an id.
        let mut senders = Index::default();
        waiting.iter().for_each(|&at| senders.add(squash(&piles[at].name), at));
        pass(&mut waiting, false, &|pile| {
            let name = squash(&pile.name);
            senders.only(&name).and(names.only(&name)).filter(|_| !same_site)
        });
        pass(&mut waiting, true, &by_id);

        seats.extend(waiting.into_iter().map(|at| {
            let doubt = match names.all(&squash(&piles[at].name)).count() {
                0 => "not on the roster",
                _ => "the roster has this name, but the files could not be tied to one row of it",
            };
            Seat { member: None, pile: Some(at), team: false, doubt: Some(doubt.to_owned()) }
        }));
        seats
    }
}
