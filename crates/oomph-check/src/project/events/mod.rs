//! What happens in a game, and the statement at which each thing does.
//!
//! Names, deeds and input actions each give clues. Those that lie on one path through the code are
//! to one event, which is fired at the best of them.

pub(super) mod cast;
mod clue;
mod deeds;
mod fate;
mod flow;
mod merge;
mod names;

use std::collections::HashSet;

use heck::ToSnakeCase;
use oomph::Name;
use oomph::model::Class;
use oomph_format::Place;

use self::cast::Role;

use self::clue::{Clue, Evidence, is_like};
use self::flow::Flow;
use self::merge::Merged;
use super::Project;
use super::signals::Found;
use crate::words::{Meaning, Sense, Words};

/// More clues than this are of no game that a first draft can serve, and they are compared in pairs.
const MOST_CLUES: usize = 1000;

/// How an event reaches Oomph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wiring {
    /// It does already, so there is nothing to add.
    Done,
    /// The line goes before the statement at this place.
    Before,
    /// This place declares a signal. The line goes where that is emitted, which was not found.
    WhereEmitted,
}

/// Something that happens at one place. A name that happens at several has one for each.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub name: Name,
    pub sense: Sense,
    pub place: Place,
    pub wiring: Wiring,
    /// The node that it happens to, as code.
    pub target: Option<Name>,
    /// The game's signals that are sent for the same event.
    pub aliases: Vec<Name>,
    /// Whether it is only a guess that this is an event, which suits a puzzle alone.
    pub is_move: bool,
    /// The name of its script's class or file.
    subject: String,
}

impl Event {
    /// One that reaches Oomph already.
    pub fn wired(name: &str, sense: Sense, place: &Place) -> Self {
        Self {
            name: name.into(),
            sense,
            place: place.clone(),
            wiring: Wiring::Done,
            target: Some("self".into()),
            aliases: vec![name.into()],
            is_move: false,
            subject: String::new(),
        }
    }

    pub fn meaning(&self) -> Option<Meaning> {
        self.sense.meaning()
    }

    /// The line of code that fires it under a name.
    pub fn code(&self, name: &str) -> String {
        fire(name, self.target.as_deref(), self.place.file())
    }

    pub(crate) fn is_in_csharp(&self) -> bool {
        is_csharp(self.place.file())
    }
}

fn is_csharp(file: &str) -> bool {
    file.to_lowercase().ends_with(".cs")
}

/// The line that fires a name, in the language of a file.
pub(crate) fn fire(name: &str, target: Option<&str>, file: &str) -> String {
    let name = serde_json::Value::from(name);
    match (is_csharp(file), target) {
        (true, _) => format!("Oomph.Call(\"fire\", {name}, this);"),
        (false, Some(target)) => format!("Oomph.fire({name}, {target})"),
        (false, None) => format!("Oomph.fire({name})"),
    }
}

pub(super) fn all(project: &Project) -> Vec<Event> {
    let flow = Flow::new(project);
    let (fired, declared) = (project.fired(), project.declared());
    let (clues, placed) = clues(&flow, &declared);
    let merged = merge::merge(&flow, &clues);
    let mut events: Vec<_> = merged.iter().map(|it| placed_event(&flow, it)).collect();
    // A signal that says nothing by itself, such as `health_changed`, is part of the events beside it.
    let named: HashSet<_> = clues
        .iter()
        .filter_map(|it| Some((it.site, it.name.as_ref()?)))
        .collect();
    for (site, found) in placed
        .iter()
        .filter(|(site, it)| !named.contains(&(*site, &it.name)))
    {
        for (event, merged) in events.iter_mut().zip(&merged) {
            let own = merged.clue.site;
            if own.method == site.method && flow.method(own).runs_both(own.step, site.step) {
                event.aliases.push(found.name.clone());
            }
        }
    }
    let mut covered: HashSet<_> = events.iter().flat_map(|it| it.aliases.clone()).collect();
    let in_code = clues.iter().filter(|it| it.evidence == Evidence::Fired);
    let in_code: HashSet<_> = in_code.filter_map(|it| it.name.clone()).collect();
    for found in fired.iter().filter(|it| !in_code.contains(&it.name)) {
        let mut event = bare_event(&flow, found);
        // A motor jumps for the whole game, and a trigger stands for its own scene.
        let stands_for = |it: &Event| {
            let scene = flow
                .cast
                .iter()
                .find(|actor| actor.script.file == it.place.file())
                .and_then(|it| it.scene);
            let is_near = found.is_motor || scene.is_some_and(|it| it.file == found.place.file());
            let is_same = it
                .meaning()
                .zip(event.meaning())
                .is_some_and(|(a, b)| is_like(a, b));
            it.wiring != Wiring::Done && (it.name == found.name || (is_near && is_same))
        };
        let replaced: Vec<_> = events.extract_if(.., |it| stands_for(it)).collect();
        event.aliases = replaced.into_iter().flat_map(|it| it.aliases).collect();
        covered.extend(event.aliases.clone());
        events.push(event);
    }
    for found in declared.iter() {
        let has_clue = placed.iter().any(|(_, it)| std::ptr::eq(*it, found));
        if !(has_clue && covered.contains(&found.name)) {
            add_unplaced(bare_event(&flow, found), &mut events);
        }
    }
    tell_apart(&mut events);
    events
}

/// All the clues, and where each declared signal is emitted.
fn clues<'a>(flow: &Flow, declared: &'a [Found]) -> (Vec<Clue>, Vec<(flow::Site, &'a Found)>) {
    let is_game = |method: &usize| {
        let path = flow.project.inside(&flow.actor(*method).script.file);
        !matches!(path.split('/').next(), Some("addons" | "test" | "tests"))
    };
    let (mut clues, mut placed) = (Vec::new(), Vec::new());
    for site in flow.sites() {
        for call in &flow.step(site).calls {
            if let Some(found) = names::declaration(flow, site, call, declared) {
                clues.extend(names::of_signal(flow, site, found));
                placed.push((site, found));
            }
        }
        clues.extend(
            is_game(&site.method)
                .then(|| deeds::of_step(flow, site))
                .flatten(),
        );
    }
    for at in (0..flow.methods.len()).filter(is_game) {
        let blocks = 0..flow.methods[at].1.blocks.len();
        clues.extend(blocks.filter_map(|block| deeds::of_block(flow, at, block)));
        clues.extend(names::of_method(flow, at));
    }
    clues.retain(|it| {
        it.name.is_some()
            || !(flow.method(it.site).always_runs(it.site.step) && flow.is_polled(it.site.method))
    });
    clues.truncate(MOST_CLUES);
    clues.extend(names::of_fires(flow, &clues).into_iter().take(MOST_CLUES));
    (clues, placed)
}

fn placed_event(flow: &Flow, Merged { clue, names }: &Merged) -> Event {
    // Oomph takes the target's picture as it is fired at, so that must come before it is hidden.
    let method = flow.method(clue.site);
    let mut earlier = method
        .steps_of(flow.step(clue.site).block)
        .filter(|it| *it < clue.site.step);
    let hides = earlier
        .find(|it| fate::vanishes(&method.steps[*it]) && method.implies(*it, clue.site.step));
    let step = hides.filter(|_| !clue.is_wired()).unwrap_or(clue.site.step);
    Event {
        name: clue.name.clone().unwrap_or_else(|| clue.plain_name(flow)),
        sense: Sense::Event(clue.meaning),
        place: method.steps[step].place.clone(),
        wiring: if clue.is_wired() {
            Wiring::Done
        } else {
            Wiring::Before
        },
        target: clue.target.clone(),
        aliases: names.clone(),
        is_move: names.is_empty() && names::MOVES.contains(&clue.meaning.recipe),
        subject: flow.actor(clue.site.method).script.subject().into(),
    }
}

/// An event of which only the name is known.
fn bare_event(flow: &Flow, found: &Found) -> Event {
    let actor = flow
        .cast
        .iter()
        .find(|it| it.script.file == found.place.file());
    let (role, subject) = actor.map_or((Role::Thing, ""), |it| (it.role, it.script.subject()));
    let (wiring, place) = match &found.emitted {
        _ if found.is_wired => (Wiring::Done, &found.place),
        Some(place) => (Wiring::Before, place),
        None => (Wiring::WhereEmitted, &found.place),
    };
    let sense = fate::sense_in(&found.name, role, subject);
    Event {
        wiring,
        subject: subject.into(),
        ..Event::wired(&found.name, sense, place)
    }
}

/// Adds a declared signal, unless its script has that event already.
fn add_unplaced(event: Event, events: &mut Vec<Event>) {
    let is_same = |it: &&mut Event| {
        let is_placed = it.wiring != Wiring::WhereEmitted && event.wiring == Wiring::WhereEmitted;
        let is_alike = event.meaning().is_some() && it.sense == event.sense;
        // `gem_taken` is about `gem.gd`, whoever declares it.
        let names_it = || Words::of(&event.name).has(&it.subject.to_snake_case().replace('_', "+"));
        let is_motors = it.wiring == Wiring::Done && it.sense.class() == Some(Class::Movement);
        is_placed
            && is_alike
            && (it.name == event.name || it.subject == event.subject || is_motors || names_it())
    };
    match events.iter_mut().find(is_same) {
        Some(same) => same.aliases.push(event.name),
        None => events.push(event),
    }
}

/// One rule cannot serve two meanings of `died`, so each takes its script's name as a prefix.
fn tell_apart(events: &mut [Event]) {
    let renames: [fn(&Event) -> String; 2] = [
        |it| format!("{}_{}", it.subject.to_snake_case(), it.name),
        // One script's `hit` may be fatal in one place and not in another.
        |it| it.meaning().map_or(it.name.as_str(), |it| it.recipe).into(),
    ];
    for rename in renames {
        let clashes = |event: &Event| {
            let differs = |it: &Event| it.name == event.name && it.sense != event.sense;
            event.wiring != Wiring::Done && events.iter().any(differs)
        };
        let clashing: Vec<_> = events.iter().map(clashes).collect();
        for (event, _) in events.iter_mut().zip(clashing).filter(|it| it.1) {
            event.name = rename(event).into();
        }
    }
}
