//! Whether the items that a synergy needs can be had together.

use super::{Roster, Synergy};
use crate::Report;
use crate::names::{index, name_at};
use crate::report::{counted, quoted};

/// How many items the search may add to builds, over all the synergies of a design.
const MOST_STEPS: usize = 2_000_000;

/// For each synergy, a build that has it, if there is one.
pub(super) fn check(roster: &Roster, report: &mut Report) -> Vec<Option<Vec<usize>>> {
    for (name, item) in roster.items.iter().filter(|(_, item)| item.power <= 0.0) {
        let message = format!("`{name}` is useless alone");
        let fix = "give it some `power` of its own, so that finding it first is no waste";
        report.warn("useless-alone", &item.place, message, fix);
    }
    let mut search = Search::new(roster);
    let mut builds = Vec::new();
    for (name, synergy) in &roster.synergies {
        let build = search.build(synergy);
        if build.is_none() && search.steps > MOST_STEPS {
            let message = format!("the search stopped at `{name}`, after {MOST_STEPS} steps");
            let fix = "name items in place of wide tags, or split the design";
            report.error("too-complex", &synergy.place, message, fix);
            break;
        }
        if build.is_none() {
            let reason = search.obstacle.take();
            let reason = reason.unwrap_or("too few different items meet its needs".into());
            let message = format!("no build has `{name}`: {reason}");
            let fix = "change what it needs, or let those items go together";
            report.warn("impossible-synergy", &synergy.place, message, fix);
        }
        builds.push(build);
    }
    if !roster.items.is_empty() {
        report.say(format!(
            "{}. {} of {} can be built.",
            counted(roster.items.len(), "item"),
            builds.iter().flatten().count(),
            counted(roster.synergies.len(), "synergy"),
        ));
    }
    builds
}

struct Search<'a> {
    roster: &'a Roster,
    requires: Vec<Vec<usize>>,
    excludes: Vec<Vec<usize>>,
    slot: Vec<Option<usize>>,
    steps: usize,
    /// Why the first build that was tried failed.
    obstacle: Option<String>,
}

impl<'a> Search<'a> {
    fn new(roster: &'a Roster) -> Self {
        let items = &roster.items;
        let indices = |names: &[super::Mention]| {
            let mut all: Vec<_> = names.iter().map(|name| index(items, name)).collect();
            all.sort_unstable();
            all.dedup();
            all
        };
        Self {
            roster,
            requires: items.values().map(|it| indices(&it.requires)).collect(),
            excludes: items.values().map(|it| indices(&it.excludes)).collect(),
            slot: (items.values())
                .map(|it| it.slot.as_ref().map(|slot| index(&roster.slots, slot)))
                .collect(),
            steps: 0,
            obstacle: None,
        }
    }

    fn build(&mut self, synergy: &Synergy) -> Option<Vec<usize>> {
        let items = &self.roster.items;
        let meets = |at: usize, need| items.keys()[at] == need || items[at].tags.contains(&need);
        let mut needs: Vec<Vec<usize>> = (synergy.needs.iter())
            .map(|need| {
                (0..items.len())
                    .filter(|&at| meets(at, need.value.clone()))
                    .collect()
            })
            .collect();
        needs.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        self.obstacle = None;
        self.extend(&needs, &mut Vec::new())
    }

    /// Meets the remaining needs. Adding an item never mends a build, so a bad one ends its branch.
    fn extend(&mut self, needs: &[Vec<usize>], picked: &mut Vec<usize>) -> Option<Vec<usize>> {
        let build = self.complete(picked)?;
        let at = picked.len();
        let Some(candidates) = needs.get(at) else {
            return Some(build);
        };
        // Equal needs take their items in rising order, so that no set is tried twice.
        let floor = (at > 0 && needs[at - 1] == *candidates).then(|| picked[at - 1]);
        for &item in candidates {
            if self.steps > MOST_STEPS {
                break;
            }
            if Some(item) > floor && !picked.contains(&item) {
                picked.push(item);
                let found = self.extend(needs, picked);
                picked.pop();
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }

    /// These items with all that they require, if they can be had together.
    fn complete(&mut self, picked: &[usize]) -> Option<Vec<usize>> {
        let mut held = vec![false; self.requires.len()];
        let (mut build, mut wanted) = (Vec::new(), picked.to_vec());
        while let Some(item) = wanted.pop() {
            self.steps += 1;
            if !std::mem::replace(&mut held[item], true) {
                build.push(item);
                wanted.extend(&self.requires[item]);
            }
        }
        build.sort_unstable();
        match self.conflict(&build, &held) {
            Some(reason) => {
                self.obstacle.get_or_insert(reason);
                None
            }
            None => Some(build),
        }
    }

    fn conflict(&self, build: &[usize], held: &[bool]) -> Option<String> {
        let Roster { items, slots, .. } = self.roster;
        let name = |item: &usize| name_at(items, *item);
        let mut filled = vec![0; slots.len()];
        for item in build {
            if let Some(other) = self.excludes[*item].iter().find(|&&other| held[other]) {
                return Some(format!("`{}` excludes `{}`", name(item), name(other)));
            }
            let Some(slot) = self.slot[*item] else {
                continue;
            };
            filled[slot] += 1;
            if filled[slot] > slots[slot] {
                let rivals = build.iter().filter(|&&it| self.slot[it] == Some(slot));
                return Some(format!(
                    "the slot `{}` holds {}, too few for {}",
                    slots.keys()[slot],
                    slots[slot],
                    quoted(rivals.map(name))
                ));
            }
        }
        let cost: f64 = build.iter().map(|&item| items[item].cost).sum();
        let budget = self.roster.budget.filter(|budget| cost > budget + 1e-9)?;
        let names = quoted(build.iter().map(name));
        Some(format!(
            "{names} would cost {cost}, over the budget of {budget}"
        ))
    }
}
