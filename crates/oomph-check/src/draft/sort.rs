//! Sorting a game's signals, and finding the one that each signature moment is about.

use heck::ToSnakeCase;
use indexmap::IndexMap;
use oomph::Name;
use oomph::model::Class;
use oomph_format::Place;

use super::gdd::Moment;
use crate::budget::is_common;
use crate::project::Found;
use crate::words::{ENEMY, PLAYER, Sense, Words, is_form_of, sense};

/// One of the game's signals.
#[derive(Clone, Debug)]
pub(super) struct Sorted {
    pub name: Name,
    pub sense: Sense,
    /// Where a project has it.
    pub place: Option<Place>,
    pub is_wired: bool,
}

pub(super) fn listed(names: &[impl AsRef<str>]) -> Vec<Sorted> {
    let names: indexmap::IndexSet<_> = names.iter().map(|name| name.as_ref().trim()).collect();
    let sorted = names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(|name| Sorted {
            name: name.into(),
            sense: sense(name),
            place: None,
            is_wired: false,
        });
    sorted.collect()
}

/// `died` is the player's death in `player.gd`, and a boss's in `boss.gd`.
fn sense_in(found: &Found) -> Sense {
    let whose = |name: &str| {
        let words = Words::of(name);
        let mut owners = words.iter().filter(|word| {
            let mut stems = PLAYER.split_whitespace().chain(ENEMY.split_whitespace());
            stems.any(|stem| is_form_of(word, stem))
        });
        owners.next().map(str::to_owned)
    };
    match (
        whose(&found.name),
        whose(&found.subject),
        sense(&found.name),
    ) {
        (None, Some(owner), _) => sense(&format!("{owner} {}", found.name)),
        // `completed` says little, but in `level.gd` it is a level clear.
        (_, _, Sense::Unknown) if Words::of(&found.subject).has(crate::words::LEVEL) => {
            sense(&format!("level {}", found.name))
        }
        (.., own) => own,
    }
}

pub(super) fn of_project(found: Vec<Found>) -> Vec<Sorted> {
    let mut by_name = IndexMap::<Name, Vec<(Sense, Found)>>::new();
    for found in found {
        by_name
            .entry(found.name.clone())
            .or_default()
            .push((sense_in(&found), found));
    }
    let mut sorted = IndexMap::<Name, Sorted>::new();
    for alike in by_name.into_values() {
        // One rule cannot serve two meanings of `died`, so each takes its script's name as a prefix.
        let differ = alike.iter().any(|(sense, _)| *sense != alike[0].0);
        let apart = differ && alike.iter().all(|(_, found)| !found.is_wired);
        for (sense, found) in alike {
            let name = match apart {
                true => format!("{}_{}", found.subject.to_snake_case(), found.name).into(),
                false => found.name,
            };
            sorted.entry(name.clone()).or_insert(Sorted {
                name,
                sense,
                place: Some(found.place),
                is_wired: found.is_wired,
            });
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
