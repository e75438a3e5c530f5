//! Sorting a game's signals, and finding the one that each signature moment is about.

use indexmap::IndexMap;
use oomph::Name;
use oomph::model::Class;

use super::gdd::Moment;
use crate::budget::is_common;
use crate::project::Event;
use crate::words::{Sense, Words, sense};

/// One of the game's signals.
#[derive(Clone, Debug)]
pub(super) struct Sorted {
    pub name: Name,
    pub sense: Sense,
    /// Where a project has it.
    pub events: Vec<Event>,
}

pub(super) fn listed(names: &[impl AsRef<str>]) -> Vec<Sorted> {
    let names: indexmap::IndexSet<_> = names.iter().map(|name| name.as_ref().trim()).collect();
    let sorted = names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(|name| Sorted {
            name: name.into(),
            sense: sense(name),
            events: Vec::new(),
        });
    sorted.collect()
}

/// Gathers the places of each name.
pub(super) fn of_events(events: Vec<Event>) -> Vec<Sorted> {
    let mut sorted = IndexMap::<Name, Sorted>::new();
    for event in events {
        let signal = sorted.entry(event.name.clone()).or_insert(Sorted {
            name: event.name.clone(),
            sense: event.sense,
            events: Vec::new(),
        });
        let is_there = |it: &Event| {
            (it.place.file(), it.place.line()) == (event.place.file(), event.place.line())
        };
        if !signal.events.iter().any(is_there) {
            signal.events.push(event);
        }
    }
    sorted.into_values().collect()
}

/// How well a moment's description fits a signal, if at all.
fn fit(moment: &Moment, signal: &Sorted) -> Option<(u8, usize)> {
    let mut names = moment
        .text
        .split(|it: char| !it.is_alphanumeric() && it != '_');
    let own = Words::of(&signal.name);
    let length = own.iter().count();
    let is_usual = signal.sense.class().is_some_and(is_common)
        || matches!(
            signal.sense.class(),
            Some(Class::EnemyDeath | Class::PlayerHit | Class::Explosion)
        );
    // A sequence on every jump would be unbearable, whatever the words say.
    if is_usual || signal.sense == Sense::Tick || length == 0 {
        return None;
    }
    let alike = |a: &str, b: &str| {
        let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        a == b
            || (shared >= 3
                && shared + 3 >= a.len().max(b.len())
                && shared + 2 >= a.len().min(b.len()))
    };
    let has_all = |text: &str| {
        let words = Words::of(text);
        own.iter()
            .all(|mine| words.iter().any(|word| alike(mine, word)))
    };
    let same_class =
        signal.sense.class().is_some() && sense(&moment.title).class() == signal.sense.class();
    match () {
        () if length > 1 && names.any(|name| name == signal.name) => Some((4, length)),
        () if has_all(&moment.title) => Some((3, length)),
        () if same_class => Some((2, length)),
        () if length > 1 && has_all(&moment.text) => Some((1, length)),
        () => None,
    }
}

/// For each moment, the position of its signal. No signal has two moments.
pub(super) fn pair(moments: &[Moment], signals: &[Sorted]) -> Vec<Option<usize>> {
    let mut fits = Vec::new();
    for (nth, moment) in moments.iter().enumerate() {
        let own = signals.iter().enumerate();
        fits.extend(own.filter_map(|(at, signal)| Some((fit(moment, signal)?, nth, at))));
    }
    fits.sort_by_key(|(fit, ..)| std::cmp::Reverse(*fit));
    let mut pairs = vec![None; moments.len()];
    for (_, nth, at) in fits {
        if pairs[nth].is_none() && !pairs.contains(&Some(at)) {
            pairs[nth] = Some(at);
        }
    }
    pairs
}
