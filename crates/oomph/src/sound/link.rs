//! Checking, at load, that every cue, state and file that is named exists.

use std::sync::Arc;

use oomph_format::{Diagnostic, Name, Placed, Severity, suggestion};

use super::track::OFF;
use super::{Bank, ClipSource, MusicState};
use crate::Files;
use crate::model::{Book, Effect, EffectKind};
use crate::rules::link::missing;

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
pub(crate) fn link(book: &mut Book, files: &dyn Files, found: &mut Vec<Diagnostic>) {
    let mut bank = std::mem::take(&mut book.sound);
    found.extend(bank.link(book.effects(), files));
    book.sound = bank;
}

impl Bank {
    fn link<'a>(
        &mut self,
        effects: impl Iterator<Item = &'a Effect>,
        files: &dyn Files,
    ) -> Vec<Diagnostic> {
        let (mut named, mut states) = (Vec::new(), Vec::new());
        for effect in effects {
            match &effect.kind {
                EffectKind::PlaySound(play) => {
                    named.push(play.cue.clone());
                    named.extend(play.combo.iter().flat_map(|it| it.reset_by.to_vec()));
                }
                EffectKind::MusicState(music) => {
                    named.extend(music.stinger.clone());
                    states.push(music);
                }
                _ => {}
            }
        }
        let others = |ready: &Arc<super::bank::ReadyCue>| -> Vec<_> {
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

    fn unknown_state(&self, effect: &MusicState) -> Option<Diagnostic> {
        if let Some(track) = effect
            .track
            .as_ref()
            .filter(|it| !self.tracks.contains_key(&it.value))
        {
            return Some(unknown(
                ("unknown-music", "track"),
                track,
                self.tracks.keys().map(Name::as_str),
            ));
        }
        let meant = (self.tracks.values()).filter(|it| {
            effect
                .track
                .as_ref()
                .is_none_or(|name| it.name == name.value)
        });
        let known = meant.flat_map(|it| it.track.states.keys().map(Name::as_str));
        let is_unknown = self.track_for(effect, None).is_none();
        is_unknown.then(|| {
            unknown(
                ("unknown-music", "music state"),
                &effect.state,
                known.chain([OFF]),
            )
        })
    }
}
