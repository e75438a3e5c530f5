//! The values of all parameters.

use indexmap::{Equivalent, IndexMap};
use oomph_format::{Map, Name, Placed};
use rustc_hash::FxBuildHasher;

use crate::parameter::change::ParameterChange;
use crate::parameter::declaration::Parameter;
use crate::parameter::track::{Decay, Track};
use crate::parameter::undo::{Replaced, Undo};
use crate::space::Id;
use crate::warning::{Warning, Warnings};

/// The targets whose own values count for an effect, in order: the one that it acts on, and the one
/// that it was fired at.
pub(crate) type Owners = [Option<Id>; 2];

/// A borrowed key, which hashes as the owned one does.
#[derive(Hash)]
struct Key<'a>(&'a str, Option<Id>);

impl Equivalent<(Name, Option<Id>)> for Key<'_> {
    fn equivalent(&self, (name, target): &(Name, Option<Id>)) -> bool {
        self.1 == *target && self.0 == name
    }
}

/// A change that waits for its turn in the next step, so that an event sees what was set before it
/// was fired, and nothing that was set after.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    events_before: usize,
    track: usize,
    value: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters {
    /// Every parameter has a global one.
    tracks: IndexMap<(Name, Option<Id>), Track, FxBuildHasher>,
    waiting: Vec<Waiting>,
    applied: usize,
    /// The tracks that have news for their triggers.
    news: Vec<usize>,
    undo: Undo,
    /// Some track may be of no more use.
    has_leftovers: bool,
    /// How far the search for targets that are gone has come.
    searched: usize,
    /// The track after the one that was last set. A game sets its values in the same order in each frame.
    next: usize,
    /// A track has been added since the last step.
    has_grown: bool,
}

impl Parameters {
    /// Takes up a `parameters` section. The values that the game has set stay. `sets_off` says whether a
    /// default is within the bounds of a trigger.
    pub fn declare(
        &mut self,
        declared: &Map<Placed<Parameter>>,
        events_before: usize,
        has_triggers: impl Fn(&Name) -> bool,
        sets_off: impl Fn(&Name, f64) -> bool,
    ) {
        for (name, parameter) in declared {
            let new = || Track::new(parameter);
            self.tracks.entry((name.clone(), None)).or_insert_with(new);
        }
        for index in 0..self.tracks.len() {
            let Some(((name, _), track)) = self.tracks.get_index_mut(index) else {
                break;
            };
            let default_before = track.default;
            track.has_triggers = has_triggers(name);
            track.redeclare(declared.get(name).map(|it| &it.value));
            if track.latest.is_some()
                || track.default != default_before
                || sets_off(name, track.default)
            {
                let value = track.latest.filter(|_| track.is_declared);
                let value = value.map(|it| track.within_limits(it));
                self.enqueue(index, value, events_before);
            }
        }
        self.has_leftovers = true;
    }

    /// Returns whether it changed anything.
    #[inline]
    pub fn change(
        &mut self,
        change: &ParameterChange,
        events_before: usize,
        capacity: usize,
        warnings: &mut Warnings,
    ) -> bool {
        let name = &change.name;
        if change.value.is_some_and(|value| !value.is_finite()) {
            warnings.once("parameter value", name, || {
                Warning(format!(
                    "the parameter `{name:.100}` was given a value that is not finite, and stays as it \
                     was. Look for a division by zero."
                ))
            });
            return false;
        }
        let Some(index) = self.track_for(change, capacity, warnings) else {
            return false;
        };
        let track = &mut self.tracks[index];
        let value = change.value.map(|it| track.within_limits(it));
        track.target = change.target;
        if !std::mem::take(&mut track.is_dormant) && value == track.latest {
            return false;
        }
        if let Some(tick) = change.tick {
            self.undo.note(Replaced {
                tick,
                name: name.clone(),
                target: track.target,
                value: track.latest,
            });
        }
        self.enqueue(index, value, events_before);
        true
    }

    #[inline]
    fn track_for(
        &mut self,
        ParameterChange {
            name,
            target,
            value,
            ..
        }: &ParameterChange,
        capacity: usize,
        warnings: &mut Warnings,
    ) -> Option<usize> {
        let id = target.map(|it| it.id);
        let key = Key(name, id);
        let guess = self
            .tracks
            .get_index(self.next)
            .filter(|it| it.0.1 == id && it.0.0 == *name);
        let found = guess
            .map(|it| (self.next, it.0, it.1))
            .or_else(|| self.tracks.get_full(&key));
        if let Some((index, ..)) = found.filter(|it| it.2.is_declared) {
            self.next = index + 1;
            return Some(index);
        }
        let Some(global) = self.global(name) else {
            self.warn_of_unknown(name, warnings);
            return None;
        };
        let track = global.for_target(target.filter(|_| value.is_some())?);
        if self.tracks.len() >= capacity {
            warnings.once("capacity", &"parameters".into(), || {
                Warning(format!(
                    "{capacity} values of parameters are set at once, so no further target gets its own. \
                     Clear those that are no longer needed."
                ))
            });
            return None;
        }
        self.has_grown = true;
        Some(self.tracks.insert_full((name.clone(), id), track).0)
    }

    fn warn_of_unknown(&self, name: &Name, warnings: &mut Warnings) {
        let known = self
            .tracks
            .iter()
            .filter(|(key, it)| key.1.is_none() && it.is_declared);
        let known = known.map(|(key, _)| key.0.as_str());
        warnings.once("parameter", name, || {
            Warning::unknown("parameter", name, known)
        });
    }

    #[inline]
    fn enqueue(&mut self, index: usize, value: Option<f64>, events_before: usize) {
        let track = &mut self.tracks[index];
        track.latest = value;
        if track.has_triggers && !std::mem::replace(&mut track.is_news, true) {
            self.news.push(index);
        }
        let earlier = track.waiting_at.map(|at| &mut self.waiting[at]);
        match earlier.filter(|it| it.events_before == events_before) {
            Some(earlier) => earlier.value = value,
            None => {
                track.waiting_at = Some(self.waiting.len());
                self.waiting.push(Waiting {
                    events_before,
                    track: index,
                    value,
                });
            }
        }
    }

    /// The change that undoes the newest stamped one, if that is of this tick or a later one.
    pub fn undo_from(&mut self, tick: u64) -> Option<ParameterChange> {
        let Replaced {
            name,
            target,
            value,
            ..
        } = self.undo.take_from(tick)?;
        Some(ParameterChange {
            name,
            value,
            target,
            tick: None,
        })
    }

    /// Clears a target's own values.
    pub fn forget(&mut self, is_gone: impl Fn(Id) -> bool, events_before: usize) {
        for index in 0..self.tracks.len() {
            let track = &self.tracks[index];
            if track.latest.is_some() && track.target.is_some_and(|it| is_gone(it.id)) {
                self.enqueue(index, None, events_before);
            }
        }
    }

    /// Keeps triggers from holding until the game next sets their parameter.
    pub fn make_dormant(&mut self, even_unset: bool) {
        for track in self.tracks.values_mut() {
            track.is_dormant |= even_unset || track.latest.is_some();
        }
    }

    /// A track that has changed since its triggers last saw it.
    pub fn next_news(&mut self, seen: &mut usize) -> Option<(&Name, &Track)> {
        let Some(index) = self.news.get(*seen) else {
            self.news.clear();
            return None;
        };
        *seen += 1;
        let (key, track) = self.tracks.get_index_mut(*index)?;
        track.is_news = false;
        Some((&key.0, track))
    }

    /// Carries out the changes that were made before this many events had been fired.
    pub fn apply(&mut self, events_before: usize, now_s: f64) {
        let mut decay = Decay::default();
        while let Some(&Waiting {
            track: index,
            value,
            ..
        }) = (self.waiting.get(self.applied)).filter(|it| it.events_before <= events_before)
        {
            self.applied += 1;
            let goal = value.or_else(|| {
                self.has_leftovers = true;
                let ((name, target), _) = self.tracks.get_index(index)?;
                target.and(self.global(name)?.current)
            });
            let track = &mut self.tracks[index];
            (track.current, track.waiting_at) = (value, None);
            track.glide_to(goal.unwrap_or(track.default), now_s, &mut decay);
        }
    }

    /// Carries out the remaining changes, and drops the tracks that are of no more use.
    pub fn settle(&mut self, now_s: f64) {
        self.apply(usize::MAX, now_s);
        self.waiting.clear();
        (self.applied, self.has_grown) = (0, false);
        if self.news.is_empty() && std::mem::take(&mut self.has_leftovers) {
            self.tracks.retain(|_, track| {
                let is_cleared = track.target.is_some() && track.current.is_none();
                let is_used = track.is_declared && !(is_cleared && track.has_arrived(now_s));
                self.has_leftovers |= is_cleared && is_used;
                is_used
            });
        }
    }

    /// A few of the targets that have values, in turn. To ask after them all would cost each step
    /// more than their values do.
    pub fn some_targets(&mut self) -> impl Iterator<Item = Id> {
        const AT_A_TIME: usize = 16;
        let from = if self.searched < self.tracks.len() {
            self.searched
        } else {
            0
        };
        self.searched = from + AT_A_TIME;
        let keys = self.tracks.as_slice()[from..].keys();
        keys.take(AT_A_TIME).filter_map(|(_, target)| *target)
    }

    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether the next step has triggers to look at, or new targets to watch.
    pub fn has_news(&self) -> bool {
        self.has_grown || !self.news.is_empty()
    }

    /// Those that are not a target's own.
    pub fn globals<'a>(
        &'a self,
        declared: &'a Map<Placed<Parameter>>,
    ) -> impl Iterator<Item = (&'a Name, &'a Track)> {
        declared
            .keys()
            .filter_map(|name| Some((name, self.global(name).filter(|it| it.latest.is_some())?)))
    }

    pub fn count(&self) -> usize {
        self.tracks.len()
    }

    fn global(&self, name: &str) -> Option<&Track> {
        self.tracks
            .get(&Key(name, None))
            .filter(|it| it.is_declared)
    }

    fn own(&self, name: &str, owners: Owners) -> impl Iterator<Item = &Track> {
        let owners = owners.into_iter().flatten();
        owners.filter_map(move |id| self.tracks.get(&Key(name, Some(id))))
    }

    fn find(&self, name: &str, owners: Owners, value: fn(&Track) -> Option<f64>) -> Option<f64> {
        let global = self.global(name)?;
        let set = self.own(name, owners).find_map(value).or(value(global));
        Some(set.unwrap_or(global.default))
    }

    /// What the game last said.
    pub fn latest(&self, name: &str, target: Option<Id>) -> Option<f64> {
        self.find(name, [target, None], |it| it.latest)
    }

    /// What it had said when it fired the event that is being delivered.
    pub fn current(&self, name: &str, owners: Owners) -> Option<f64> {
        self.find(name, owners, |it| it.current)
    }

    /// The smoothed value, which levels follow.
    pub fn level(&self, name: &str, owners: Owners, time_s: f64) -> Option<f64> {
        let track = self.own(name, owners).next().or_else(|| self.global(name));
        Some(track?.level(time_s))
    }

    /// Each value that the game has set, with its name and its target.
    pub fn all_set(&self) -> impl Iterator<Item = (&Name, &Track)> {
        let all = self.tracks.iter().map(|(key, track)| (&key.0, track));
        all.filter(|(_, track)| track.latest.is_some())
    }
}
