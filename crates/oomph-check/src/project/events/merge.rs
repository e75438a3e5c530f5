//! Finding the clues that are to one event, and keeping the best of them.

use std::collections::HashMap;

use oomph::Name;
use oomph::model::Class;

use super::cast::Role;
use super::clue::{Clue, Evidence};
use super::fate::{is_death, is_hit};
use super::flow::{Cause, Flow};

/// A statement at which an event is fired, or should be.
pub(super) struct Merged {
    pub clue: Clue,
    /// The game's names for it, the best first.
    pub names: Vec<Name>,
}

struct Links<'a> {
    flow: &'a Flow<'a>,
    /// For each method that has a clue, the statements that lead to it.
    causes: HashMap<usize, Vec<Cause>>,
}

impl Links<'_> {
    fn role(&self, clue: &Clue) -> Role {
        self.flow.actor(clue.site.method).role
    }

    /// Whether `a` leads to `b`, and if so, whether only by a signal.
    fn leads(&self, a: &Clue, b: &Clue) -> Option<bool> {
        let method = self.flow.method(a.site);
        let causes = self.causes[&b.site.method].iter();
        let on_the_way = causes.filter(|it| {
            it.site.method == a.site.method && method.runs_both(it.site.step, a.site.step)
        });
        on_the_way.map(|it| it.by_signal).min()
    }

    /// Whether they may be one event, by what they mean and whom they happen to.
    fn are_alike(&self, a: &Clue, b: &Clue) -> bool {
        let both = |is: fn(_) -> bool| is(a.meaning) && is(b.meaning);
        if !both(is_hit) && !both(is_death) {
            return a.is_like(b);
        }
        let is_shared = [a, b].iter().any(|it| self.role(it) == Role::Shared);
        let is_part = [a, b]
            .iter()
            .any(|it| !self.flow.actor(it.site.method).is_seen);
        // One enemy's blast may kill another.
        let same_victim = !a.is_own || !b.is_own || is_part;
        is_shared
            || self.flow.are_kin(a.site.method, b.site.method)
                && (a.is_like(b) || a.is_own && b.is_own)
            || (same_victim && a.is_like(b))
    }

    fn are_one(&self, a: &Clue, b: &Clue) -> bool {
        let flow = self.flow;
        if !self.are_alike(a, b) {
            return false;
        }
        if a.site.method == b.site.method {
            return flow.method(a.site).runs_both(a.site.step, b.site.step);
        }
        if self.leads(a, b).or(self.leads(b, a)).is_some() {
            return true;
        }
        if !flow.are_kin(a.site.method, b.site.method) || a.meaning != b.meaning {
            return false;
        }
        // What an animation or a timer does later is the end of the same death.
        let is_late = |it: &Clue| flow.is_delayed(it.site.method) && is_death(it.meaning);
        let is_sure = |it: &Clue| flow.method(it.site).always_runs(it.site.step);
        let called_together = || {
            let [first, second] = [a, b].map(|it| &self.causes[&it.site.method]);
            first.iter().any(|one| {
                let beside = second
                    .iter()
                    .filter(|it| it.site.method == one.site.method && it.site != one.site);
                { beside }.any(|it| flow.method(one.site).runs_both(one.site.step, it.site.step))
            })
        };
        is_late(a) || is_late(b) || ((is_sure(a) || is_sure(b)) && called_together())
    }

    /// Whether it only tells of what happens elsewhere, as a score keeper's `game_over` does.
    fn is_hearsay(&self, clue: &Clue) -> bool {
        self.role(clue) == Role::Manager && clue.meaning.class != Some(Class::Ui)
    }
}

/// No two of the statements that this gives run for the same event, unless the game fires both already.
pub(super) fn merge(flow: &Flow, clues: &[Clue]) -> Vec<Merged> {
    let methods = clues.iter().map(|it| it.site.method);
    let links = Links {
        flow,
        causes: methods.map(|it| (it, flow.causes(it))).collect(),
    };
    let mut clues: Vec<_> = clues.iter().collect();
    let all = clues.clone();
    // A callee serves all its callers and knows if the deed was done, but a handler only hears of it.
    clues.sort_by_cached_key(|clue| {
        let others = all
            .iter()
            .filter(|it| it.site.method != clue.site.method && links.are_alike(clue, it));
        let hears =
            |it: &&Clue| links.leads(it, clue) == Some(true) && links.role(it) != Role::Shared;
        let calls = |it: &&Clue| {
            links.leads(clue, it) == Some(false)
                && !links.is_hearsay(it)
                && links.role(it) != Role::Shared
        };
        // A pickup is best fired at the thing, and not at whoever takes it.
        let is_taken = links.role(clue) == Role::Pickup;
        (
            (
                !clue.is_wired(),
                links.is_hearsay(clue),
                links.role(clue) == Role::Shared,
                !is_taken,
            ),
            (
                others.clone().any(hears),
                { others }.any(calls),
                flow.is_delayed(clue.site.method),
            ),
            (clue.evidence, clue.site),
        )
    });
    let mut merged = Vec::<Merged>::new();
    for clue in clues {
        let tells_of = |it: &Clue| {
            links.is_hearsay(it) != links.is_hearsay(clue) && it.meaning == clue.meaning
        };
        let is_same = |it: &&mut Merged| links.are_one(&it.clue, clue) || tells_of(&it.clue);
        let mut same = merged.iter_mut().filter(is_same).peekable();
        if same.peek().is_none() || clue.evidence == Evidence::Fired {
            let names = clue.name.iter().cloned().collect();
            merged.push(Merged {
                clue: clue.clone(),
                names,
            });
        } else {
            same.for_each(|it| it.names.extend(clue.name.clone()));
        }
    }
    merged
}
