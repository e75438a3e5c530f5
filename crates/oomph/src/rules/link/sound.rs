//! Checking, at load, that every cue, state and file that is named exists.

use std::sync::Arc;

use oomph_format::{Diagnostic, Name, Placed, Severity, suggestion};

use crate::effect::facts::MusicChange;
use crate::files::Files;
use crate::rules::effect::Effect;
use crate::rules::link::report::missing;
use crate::rules::set::RuleSet;
use crate::sound::bank::{Bank, ReadyCue};
use crate::sound::clip::ClipSource;
use crate::sound::track::OFF;

/// Each suggestion searches every name, so a file of nothing but mistakes must stop somewhere.
const MOST_WARNINGS: usize = 100;

fn unknown<'a>(
    (finding, what): (&'static str, &str),
    name: &Placed<Name>,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let message = format!("unknown {what} `{:.100}`, which will be silent", name.value);
    let fix = match name.contains(['/', '.']) && what == "cue" {
        true => format!(
            r#"give the file a name, as in "sounds": {{ "mine": "{:.100}" }}, and play that"#,
            name.value
        ),
        false => suggestion(name, known),
    };
    Diagnostic::new(Severity::Warning, finding, name.place.clone(), message, fix)
}

/// Finds which cues the rules can reach, and warns of what is missing. The rest of such a rule
/// still plays.
pub(crate) fn link(set: &mut RuleSet, files: &dyn Files, found: &mut Vec<Diagnostic>) {
    let mut bank = std::mem::take(&mut set.sound);
    found.extend(bank.link(set.effects(), files));
    set.sound = bank;
}

impl Bank {
    fn link<'a>(
        &mut self,
        effects: impl Iterator<Item = &'a Effect>,
        files: &dyn Files,
    ) -> Vec<Diagnostic> {
        let (mut named, mut states) = (Vec::new(), Vec::new());
        for effect in effects {
            let facts = effect.kind.facts();
            if let Some(cue) = facts.cue {
                named.push(cue.name.clone());
                named.extend(cue.combo.iter().flat_map(|it| it.reset_by.to_vec()));
            }
            named.extend(facts.music.and_then(|it| it.stinger).cloned());
            states.extend(facts.music);
        }
        let others = |ready: &Arc<ReadyCue>| -> Vec<_> {
            let breakers = ready.cue.combo.iter().flat_map(|it| it.reset_by.iter());
            ready.cue.cases.values().chain(breakers).cloned().collect()
        };
        named.extend(self.cues_in_use().flat_map(others));
        let mut lacking = Vec::new();
        while let Some(name) = named.pop() {
            match self.cues.get(&name.value) {
                Some(ready) if self.in_use.insert(name.value.clone()) => {
                    named.extend(others(ready))
                }
                Some(_) => {}
                None => lacking.push(name),
            }
        }
        let known = || self.cues.keys().map(Name::as_str);
        let cues =
            (lacking.iter().rev()).map(|name| unknown(("unknown-cue", "cue"), name, known()));
        let states = states.into_iter().filter_map(|it| self.unknown_state(it));
        let files = self.clips().filter_map(|clip| match clip.source() {
            ClipSource::File(file) => missing(&file.asset, files),
            ClipSource::Synth(_) => None,
        });
        cues.chain(states)
            .chain(files)
            .take(MOST_WARNINGS)
            .collect()
    }

    fn unknown_state(&self, effect: MusicChange<'_>) -> Option<Diagnostic> {
        if let Some(track) = effect
            .track
            .filter(|it| !self.tracks.contains_key(&it.value))
        {
            return Some(unknown(
                ("unknown-music", "track"),
                track,
                self.tracks.keys().map(Name::as_str),
            ));
        }
        let meant = (self.tracks.values())
            .filter(|it| effect.track.is_none_or(|name| it.name == name.value));
        let known = meant.flat_map(|it| it.track.states.keys().map(Name::as_str));
        let is_unknown = self
            .track_for(effect.state, effect.track.map(|it| &it.value), None)
            .is_none();
        is_unknown.then(|| {
            unknown(
                ("unknown-music", "music state"),
                effect.state,
                known.chain([OFF]),
            )
        })
    }
}
