//! How to get a rule fired, without playing an event twice.

use oomph::model::{Class, RuleSet};
use oomph::{Name, Trigger};

use super::Project;
use super::events::{Event, Wiring};
use super::signals::Found;
use crate::words::{Meaning, Sense, sense};

pub(super) struct Advice<'a> {
    project: &'a Project,
    set: &'a RuleSet,
    events: Vec<Event>,
    /// The signals that reach Oomph.
    heard: Vec<Found>,
}

impl<'a> Advice<'a> {
    pub fn new(project: &'a Project, set: &'a RuleSet) -> Self {
        let mut heard = [project.fired(), project.declared()].concat();
        heard.retain(|it| it.is_wired);
        Self {
            project,
            set,
            events: project.events(),
            heard,
        }
    }

    fn has_rule(&self, name: &Name) -> bool {
        self.set.needs(&Trigger::Signal(name.clone())).is_some()
    }

    /// The name that an event is fired by, or will be once the advice is taken.
    fn played_as<'e>(&self, event: &'e Event) -> Option<&'e Name> {
        let mut names = [&event.name].into_iter().chain(&event.aliases);
        match event.wiring {
            Wiring::Done => Some(&event.name),
            _ => names.find(|it| self.has_rule(it)),
        }
    }

    fn called(&self, name: &Name) -> impl Iterator<Item = &Event> {
        let events = self.events.iter();
        events.filter(move |it| it.name == *name || it.aliases.contains(name))
    }

    /// What to do about a rule whose signal is in the game, and is not fired.
    pub fn for_known(&self, name: &Name) -> Option<String> {
        if let Some(found) = self.heard.iter().find(|it| it.own_name == *name) {
            return Some(format!(
                "Oomph hears that signal as `{}`: make that the rule's trigger",
                found.name
            ));
        }
        let is_free = |it: &&Event| self.played_as(it) == Some(name);
        let free: Vec<_> = self.called(name).filter(is_free).collect();
        let Some(first) = free.first() else {
            let event = self.called(name).next()?;
            return Some(format!(
                "`{}` is the same event, at {:?}: keep one rule, with that trigger",
                self.played_as(event)?,
                event.place
            ));
        };
        let lines = free.iter().map(|it| match it.wiring {
            Wiring::WhereEmitted => format!(
                "`{}` where the signal declared at {:?} is emitted",
                it.code(name),
                it.place
            ),
            _ => format!("`{}` before {:?}", it.code(name), it.place),
        });
        Some(match self.can_watch(first.place.file()) {
            true => format!(
                "{} declares it: add `Oomph.watch(self)` to that script's `_ready`",
                first.place.file()
            ),
            false => format!("add {}", lines.collect::<Vec<_>>().join(", and ")),
        })
    }

    /// A watch fires all of a script's signals, so it suits one only if none is fired in another way.
    fn can_watch(&self, file: &str) -> bool {
        let scripts = self.project.scripts.iter().filter(|it| it.file == file);
        let mut events = scripts
            .flat_map(|it| &it.signals)
            .flat_map(|(name, _)| self.called(name));
        let mut own = self.events.iter().filter(|it| it.place.file() == file);
        own.all(|it| it.wiring == Wiring::WhereEmitted)
            && events.all(|it| it.wiring == Wiring::WhereEmitted)
    }

    /// An event that has a rule under another name, and may be what this name means.
    pub fn twin(&self, name: &Name, class: Option<Class>) -> Option<&Name> {
        let by_name = sense(name);
        let means = |theirs: Meaning| match (by_name, class) {
            (Sense::Event(own), _) if class.is_none() || own.class == class => own == theirs,
            _ => class.is_some() && theirs.class == class,
        };
        let alike = self
            .events
            .iter()
            .filter(|it| it.meaning().is_some_and(means));
        alike
            .filter_map(|it| self.played_as(it))
            .find(|it| *it != name && self.has_rule(it))
    }

    /// The first of several rules whose names mean the same, unless it is this one.
    pub fn namesake(&self, name: &Name) -> Option<&Name> {
        let meaning = sense(name).meaning()?;
        let mut triggers = self.set.rules.values().map(|rule| rule.trigger.name());
        triggers
            .find(|it| sense(it).meaning() == Some(meaning))
            .filter(|it| *it != name)
    }

    /// Another name that is fired for the same event as this one, and has a rule.
    pub fn played_beside(&self, name: &Name) -> Option<&Name> {
        let is_heard = |name: &Name| self.heard.iter().any(|it| it.name == *name);
        let mut names = self.called(name).flat_map(|it| &it.aliases);
        names.find(|it| *it != name && self.has_rule(it) && is_heard(it))
    }

    /// Whether the first hit is the player's death, so that there is no hurt to give a rule.
    pub fn has_one_life(&self) -> bool {
        let has = |class| self.events.iter().any(|it| it.sense.class() == Some(class));
        has(Class::PlayerDeath) && !has(Class::PlayerHit)
    }
}
