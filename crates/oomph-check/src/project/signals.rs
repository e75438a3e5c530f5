//! The signals that a project fires and declares, under the names that Oomph hears them by.

use std::collections::HashMap;

use oomph::Name;
use oomph_format::Place;

use super::outline::Call;
use super::{Project, Purpose, Script};

/// A signal that a project has.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub name: Name,
    /// Its name in its script, without the prefix of a watch.
    pub own_name: Name,
    pub place: Place,
    /// Where C# emits it.
    pub emitted: Option<Place>,
    /// Whether it reaches Oomph already.
    pub is_wired: bool,
    /// Whether one of Oomph's own nodes fires it.
    pub is_motor: bool,
}

impl Project {
    /// Each watch's prefix, with each script whose signals the watched node may have, and whether
    /// it surely does.
    pub(super) fn watched(&self) -> Vec<(&Name, &Script, bool)> {
        let lineages: Vec<Vec<_>> = self
            .scripts
            .iter()
            .map(|it| self.lineage(it).collect())
            .collect();
        let mut watched = Vec::new();
        for (prefix, watch) in self.named(&[Purpose::WatchSelf, Purpose::WatchOther]) {
            let is_self = watch.purpose == Purpose::WatchSelf;
            for lineage in &lineages {
                if !is_self {
                    watched.push((prefix, lineage[0], false));
                } else if lineage
                    .iter()
                    .any(|script| script.file == watch.place.file())
                {
                    watched.extend(lineage.iter().map(|script| (prefix, *script, true)));
                }
            }
        }
        watched
    }

    pub(super) fn fired(&self) -> Vec<Found> {
        let fired = self.named(&[Purpose::Fire, Purpose::FireByNode]);
        let found = fired.map(|(name, mention)| Found {
            name: name.clone(),
            own_name: name.clone(),
            place: mention.place.clone(),
            emitted: None,
            is_wired: true,
            is_motor: mention.purpose == Purpose::FireByNode,
        });
        found.collect()
    }

    pub(super) fn declared(&self) -> Vec<Found> {
        let watched = self.watched();
        let bound = self.bound();
        let mut declared = Vec::new();
        for script in &self.scripts {
            // `Oomph.watch(enemy, "enemy_")` is most likely about the script `enemy.gd`.
            let subject = heck::AsSnakeCase(script.subject()).to_string();
            let watch = watched.iter().find(|(prefix, it, surely)| {
                it.file == script.file && (*surely || prefix.trim_end_matches('_') == subject)
            });
            for (name, place) in &script.signals {
                let watched =
                    watch.map(|(prefix, ..)| [prefix.as_str(), name].into_iter().collect());
                let heard = watched
                    .or_else(|| self.triggered(script, name))
                    .or_else(|| bound.get(name).cloned());
                let emitted = script.emits.iter().find(|(it, _)| it == name);
                declared.push(Found {
                    is_wired: heard.is_some(),
                    name: heard.unwrap_or(name.clone()),
                    own_name: name.clone(),
                    place: place.clone(),
                    emitted: emitted.map(|(_, place)| place.clone()),
                    is_motor: false,
                });
            }
        }
        declared
    }

    /// What each `signal.connect(Oomph.fire.bind("name"))` fires, by its signal.
    fn bound(&self) -> HashMap<Name, Name> {
        let steps = self
            .scripts
            .iter()
            .flat_map(|it| &it.methods)
            .flat_map(|it| &it.steps);
        let bound = steps.filter_map(|step| {
            let (_, signal, _) = step.calls.iter().find_map(Call::connected)?;
            let bind = step
                .calls
                .iter()
                .find(|it| it.on == "Oomph.fire" && it.method == "bind")?;
            Some((signal, bind.string(0)?))
        });
        bound.collect()
    }

    /// What an `OomphTrigger` in one of a script's scenes fires on its signal.
    fn triggered(&self, script: &Script, signal: &str) -> Option<Name> {
        let is_own = |path: &Name| path.strip_prefix("res://") == Some(self.inside(&script.file));
        let scenes = self.scenes.iter();
        let own = scenes.filter(|it| it.nodes.iter().flat_map(|it| &it.source).any(is_own));
        let mut nodes = own.flat_map(|it| &it.nodes);
        let trigger = nodes.find(|it| {
            it.class == "OomphTrigger" && it.property("source_signal") == Some(signal)
        })?;
        trigger.property("fires").map(Name::from)
    }
}
