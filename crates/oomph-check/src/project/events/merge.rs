//! Finding the clues that are to one event, and keeping the best of them.

use std::collections::HashMap;

use oomph::Name;
use oomph::model::Class;

use super::cast::{HEALTH, Role};
use super::clue::{Clue, Evidence};
use super::fate::{is_death, is_hit};
use super::flow::{Cause, Flow};
use crate::words::{Meaning, Words};

/// A statement at which an event is fired, or should be.
pub(super) struct Merged {
    pub clue: Clue,
    /// All the game's names for it. The clue has the best of them.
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
        let is_end = |it: Meaning| is_death(it) || it.recipe == "explosion";
        let both = |is: &dyn Fn(_) -> bool| is(a.meaning) && is(b.meaning);
        if !both(&is_hit) && !both(&is_end) {
            return a.is_like(b);
        }
        let are_own = a.is_own && b.is_own;
        let is_part = |it: &Clue| !self.flow.actor(it.site.method).is_seen;
        match self.flow.are_kin(a.site.method, b.site.method) {
            true => are_own || a.is_like(b),
            false if self.role(a) == Role::Shared || self.role(b) == Role::Shared => true,
            // One enemy's blast may kill another.
            false => a.is_like(b) && (!are_own || is_part(a) || is_part(b)),
        }
    }

    /// Whether the two sides of one touch each answer it, as a coin and the player may.
    fn are_one_touch(&self, a: &Clue, b: &Clue) -> bool {
        let is_its_own = |it: &Clue| match it.meaning.recipe {
            "pickup" => self.role(it) == Role::Pickup,
            _ => it.is_own,
        };
        a.meaning == b.meaning
            && [a, b].iter().all(|it| self.flow.is_contact(it.site.method))
            && is_its_own(a) != is_its_own(b)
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
        if !flow.are_kin(a.site.method, b.site.method) {
            return self.are_one_touch(a, b);
        }
        // What an animation or a timer does later is the end of the same event.
        // But poison hurts anew, and may kill.
        let is_late = |it: &Clue| {
            let is_of_health =
                || Words::of(&flow.method(it.site).conditions(it.site.step)).has(HEALTH);
            flow.is_delayed(it.site.method) && !is_hit(it.meaning) && !is_of_health()
        };
        let is_sure = |it: &Clue| flow.method(it.site).always_runs(it.site.step);
        let called_together = || {
            let [first, second] = [a, b].map(|it| &self.causes[&it.site.method]);
            first.iter().any(|one| {
                let mut beside = second
                    .iter()
                    .filter(|it| it.site.method == one.site.method && it.site != one.site);
                beside.any(|it| flow.method(one.site).runs_both(one.site.step, it.site.step))
            })
        };
        is_late(a) || is_late(b) || ((is_sure(a) || is_sure(b)) && called_together())
    }

    /// Whether it only tells of what happens elsewhere, as a score keeper's `game_over` does.
    fn is_hearsay(&self, clue: &Clue) -> bool {
        let is_fired_from_afar =
            clue.evidence == Evidence::Fired && !clue.is_own && self.role(clue) == Role::Thing;
        is_fired_from_afar
            || (self.role(clue) == Role::Manager && clue.meaning.class != Some(Class::Ui))
    }

    /// Whether a weak clue adds nothing to one that was kept, though no path is known between them.
    fn is_needless(&self, clue: &Clue, kept: &Clue) -> bool {
        let is_only_a_press = clue.evidence == Evidence::Input
            && kept.evidence != Evidence::Input
            && self.flow.are_kin(clue.site.method, kept.site.method);
        clue.meaning == kept.meaning
            && (is_only_a_press || self.is_hearsay(clue) != self.is_hearsay(kept))
    }

    /// What speaks against firing at a clue, the gravest first.
    fn drawbacks(&self, clue: &Clue, all: &[Clue]) -> [bool; 8] {
        let others = || {
            let elsewhere = all.iter().filter(|it| it.site.method != clue.site.method);
            elsewhere.filter(|it| self.role(it) != Role::Shared && self.are_alike(clue, it))
        };
        [
            !clue.is_wired(),
            self.is_hearsay(clue),
            self.role(clue) == Role::Shared,
            // A pickup is best fired at the thing, and not at whoever takes it.
            self.role(clue) != Role::Pickup,
            clue.evidence == Evidence::Input,
            // A handler only hears of it.
            others().any(|it| self.leads(it, clue) == Some(true)),
            // A callee serves all its callers, and knows whether the deed was done.
            others().any(|it| self.leads(clue, it) == Some(false) && !self.is_hearsay(it)),
            self.flow.is_delayed(clue.site.method),
        ]
    }
}

/// No two of the statements that this gives run for the same event, unless the game fires both already.
pub(super) fn merge(flow: &Flow, clues: &[Clue]) -> Vec<Merged> {
    let methods = clues.iter().map(|it| it.site.method);
    let links = Links {
        flow,
        causes: methods.map(|it| (it, flow.causes(it))).collect(),
    };
    let mut sorted: Vec<_> = clues.iter().collect();
    sorted.sort_by_cached_key(|clue| (links.drawbacks(clue, clues), clue.evidence, clue.site));
    let mut merged = Vec::<Merged>::new();
    for clue in sorted {
        let is_same =
            |it: &&mut Merged| links.are_one(&it.clue, clue) || links.is_needless(clue, &it.clue);
        let (mut names, mut is_new) = (Vec::from_iter(clue.name.clone()), true);
        for same in merged.iter_mut().filter(is_same) {
            names.extend(same.clue.name.clone());
            same.names.extend(clue.name.clone());
            // A name that the player and the enemies share would not tell their deaths apart.
            if same.clue.name.is_none()
                && (links.role(clue) != Role::Shared || links.role(&same.clue) == Role::Shared)
            {
                same.clue.name.clone_from(&clue.name);
            }
            is_new = false;
        }
        if is_new || clue.evidence == Evidence::Fired {
            let clue = clue.clone();
            merged.push(Merged { clue, names });
        }
    }
    merged
}
