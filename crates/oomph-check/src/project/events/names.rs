//! Events that show in a name: that of a method, of a signal, or of what is fired at Oomph.

use oomph::Name;
use oomph::model::Class;

use super::cast::Role;
use super::clue::{Clue, Evidence};
use super::fate::{end_of, is_about_another, is_death, is_hit, sense_in};
use super::flow::{Flow, Site};
use crate::project::Purpose;
use crate::project::outline::Call;
use crate::project::signals::Found;
use crate::words::{Meaning, Sense, Words};

/// A method with one of these in its name asks about an event, prepares it or shows it.
const NO_DEED: &str = "get is can has should check calculate compute set reset show hide play display draw \
    animate animation anim sound sfx effect fx particle vfx flash create setup cancel end finished \
    buffer enable disable test debug screen text label  direction input state";
/// Only a puzzle's moves are events. Anywhere else they come on every frame.
pub(super) const MOVES: [&str; 2] = ["move", "push"];

/// A hit that its victim cannot survive is a death, and so is whatever an actor says as it goes.
fn meaning_at(flow: &Flow, site: Site, name: &str) -> Option<Meaning> {
    let actor = flow.actor(site.method);
    let can_end = (actor.role.is_mortal() || actor.role == Role::Pickup)
        && !is_about_another(name, actor.role);
    let is_last = || can_end && flow.is_fatal(site);
    match sense_in(name, actor.role, actor.script.subject()) {
        Sense::Event(meaning) if is_hit(meaning) && is_last() => Some(end_of(actor.role)),
        Sense::Event(meaning) => Some(meaning),
        Sense::Unknown | Sense::Tick => None,
    }
}

pub(super) fn of_method(flow: &Flow, at: usize) -> Option<Clue> {
    let (role, method) = (flow.actor(at).role, flow.methods[at].1);
    let site = Site {
        method: at,
        step: method.start_of(0)?,
    };
    let words = Words::of(&method.name);
    let is_hit_of_own = words.has("get+hit get+hurt");
    if flow.is_contact(at)
        || (words.has(NO_DEED) && !is_hit_of_own)
        || is_about_another(&method.name, role)
    {
        return None;
    }
    let meaning = meaning_at(flow, site, &method.name)?;
    let is_handler = words.iter().next() == Some("on");
    let is_over = words.has("game+over gameover");
    let suits = match meaning.class {
        _ if is_hit(meaning) || is_death(meaning) => role.is_mortal() || (is_over && !is_handler),
        _ if is_handler => false,
        _ if MOVES.contains(&meaning.recipe) => role != Role::Manager,
        Some(Class::Ui) => false,
        Some(Class::Footstep) => role == Role::Player && words.has("footstep"),
        Some(Class::Movement) => matches!(role, Role::Player | Role::Ball),
        Some(Class::WeaponFire) | None => {
            matches!(role, Role::Player | Role::Weapon | Role::Enemy | Role::Boss)
        }
        Some(Class::Pickup) => role.is_mortal() || matches!(role, Role::Pickup | Role::Checkpoint),
        Some(Class::Explosion) => role != Role::Manager,
        Some(Class::Milestone) => words.has("level+up levelup lap+complete"),
        Some(_) => words.iter().count() <= 3,
    };
    suits.then(|| Clue::new(flow, site, meaning, Evidence::Method))
}

/// The signal that a call emits, as its script declares it.
pub(super) fn declaration<'a>(
    flow: &Flow,
    site: Site,
    call: &Call,
    declared: &'a [Found],
) -> Option<&'a Found> {
    let (on, signal) = call.emitted()?;
    let mut named = declared.iter().filter(|it| it.own_name == signal);
    let lineage = flow.project.lineage(flow.actor(site.method).script);
    let files: Vec<_> = lineage.map(|it| it.file.as_str()).collect();
    let is_own = |found: &&Found| files.contains(&found.place.file());
    match on {
        "" => named.find(is_own),
        _ => named.clone().find(|it| !is_own(it)).or(named.next()),
    }
}

pub(super) fn of_signal(flow: &Flow, site: Site, found: &Found) -> Option<Clue> {
    let actor = flow.actor(site.method);
    let as_it_goes = || {
        let is_unknown = sense_in(&found.own_name, actor.role, "") == Sense::Unknown;
        let can_end = actor.role.is_mortal() || actor.role == Role::Pickup;
        let leaves = Words::of(&format!("{} {}", found.own_name, flow.method(site).name))
            .has("exit escape despawn remove timeout");
        (is_unknown && can_end && !leaves && flow.is_fatal(site)).then(|| end_of(actor.role))
    };
    let mut names = [&found.name, &found.own_name].into_iter();
    let meaning = names
        .find_map(|it| meaning_at(flow, site, it))
        .or_else(as_it_goes)?;
    let evidence = if found.is_wired {
        Evidence::Watched
    } else {
        Evidence::Signal
    };
    Some(named(flow, site, meaning, evidence, &found.name))
}

fn named(flow: &Flow, site: Site, meaning: Meaning, evidence: Evidence, name: &Name) -> Clue {
    let role = flow.actor(site.method).role;
    let mut clue = Clue::new(flow, site, meaning, evidence);
    clue.name = Some(name.clone());
    if (is_hit(meaning) || is_death(meaning)) && (!role.is_mortal() || is_about_another(name, role))
    {
        let touched = flow
            .method(site)
            .parameters
            .first()
            .filter(|_| flow.is_contact(site.method));
        clue.target = touched.cloned().or(clue.target);
        clue.is_own = false;
    }
    clue
}

/// The calls of `Oomph.fire`. One whose name says nothing means what the statements beside it do.
pub(super) fn of_fires(flow: &Flow, others: &[Clue]) -> Vec<Clue> {
    let fires = flow
        .project
        .named(&[Purpose::Fire])
        .filter_map(|(name, mention)| {
            let methods = (0..flow.methods.len())
                .filter(|it| flow.actor(*it).script.file == mention.place.file());
            let sites = methods.flat_map(|method| {
                (0..flow.methods[method].1.steps.len()).map(move |step| Site { method, step })
            });
            let mut around = sites.filter(|it| {
                flow.step(*it)
                    .place
                    .range()
                    .contains(&mention.place.range().start)
            });
            let site = around.next_back()?;
            let beside = others.iter().filter(|it| {
                it.site.method == site.method && flow.step(it.site).block == flow.step(site).block
            });
            let nearest = || {
                beside
                    .min_by_key(|it| it.site.step.abs_diff(site.step))
                    .map(|it| it.meaning)
            };
            let meaning = meaning_at(flow, site, name).or_else(nearest)?;
            Some(named(flow, site, meaning, Evidence::Fired, name))
        });
    fires.collect()
}
