//! Endings and bosses, each of which needs a sequence of its own.

use std::collections::HashMap;

use oomph::model::{Channel, Class, Role, RuleSet};

use crate::budget::is_set_piece;
use crate::findings::Finding;
use crate::study::{Beat, SLACK_S, Signal, Study};
use crate::text::seconds;

const STINGER_S: (f64, f64) = (1.2, 2.5);

pub(super) fn check(study: &Study, found: &mut Vec<Finding>) {
    let mut first_with = HashMap::new();
    let set_pieces = study
        .signals
        .iter()
        .filter(|it| it.class().is_some_and(is_set_piece));
    for signal in set_pieces.filter(|it| !it.is_part && it.beats().next().is_some()) {
        let first: &Signal = first_with.entry(fingerprint(signal)).or_insert(signal);
        let lacks = lacking(signal);
        let problem = match () {
            () if !std::ptr::eq(first, signal) => Some((
                format!(
                    "is the same sequence as `{}`, so neither will be remembered",
                    first.trigger
                ),
                "give it one element that is used nowhere else: its own stinger, colour or text",
                // The budget gives every boss's death the same row.
                signal.class() == Some(Class::BossDeath),
            )),
            () if !lacks.is_empty() && signal.signature().is_none() => Some((
                format!(
                    "has no signature sequence: it lacks {}",
                    lacks.join(" and ")
                ),
                "give it a stinger, a move of the camera and a banner, timed with `delay_s`, and name it with `signature`",
                false,
            )),
            () => None,
        };
        if let Some((problem, fix, doubtful)) = problem {
            let message = format!("`{}` {problem}", signal.trigger);
            let finding = Finding::new("missing-signature", signal.place(), message, fix);
            found.push(
                finding
                    .note_if(doubtful || signal.declared_class().is_none())
                    .of(signal),
            );
        }
        if signal.class() != Some(Class::Ending) {
            found.extend(stinger(signal, study.set));
        }
    }
}

/// Its effects as they are written, wherever that is.
fn fingerprint(signal: &Signal) -> Vec<String> {
    let beats = signal.beats().filter(|beat| beat.role() != Role::Play);
    let mut effects: Vec<_> = beats.map(|beat| beat.effect().place.text()).collect();
    effects.sort_unstable();
    effects.dedup();
    let compact = effects.iter().map(|text| text.split_whitespace().collect());
    let mut compact: Vec<String> = compact.collect();
    compact.sort();
    compact
}

fn lacking(signal: &Signal) -> Vec<&'static str> {
    let parts = [
        ("a stinger", signal.beats().any(Beat::is_sound)),
        (
            "a move of the camera",
            signal.beats().any(|it| it.is_on(Channel::Camera)),
        ),
        ("text", signal.beats().any(Beat::is_text)),
    ];
    let lacking = parts.into_iter().filter(|(_, has)| !has);
    lacking.map(|(part, _)| part).collect()
}

fn stinger(signal: &Signal, set: &RuleSet) -> Option<Finding> {
    let cues = signal
        .beats()
        .filter(|beat| !beat.is_held())
        .filter_map(|beat| Some((beat, beat.facts().cue?.name)));
    let cues: Vec<_> = cues.collect();
    let by_music = |beat: &Beat| beat.facts().music.is_some_and(|it| it.stinger.is_some());
    if signal.beats().any(by_music) || !cues.iter().all(|(_, cue)| set.sound.is_measured(cue)) {
        return None;
    }
    // The stinger is the cue that is named as one, or else the longest.
    let rank = |(beat, cue): &(&Beat, &oomph_format::Placed<oomph::Name>)| {
        (cue.contains("sting"), (beat.length_s * 1e6) as u64)
    };
    let (beat, cue) = cues.into_iter().max_by_key(rank)?;
    let reason = match beat.length_s {
        length_s if length_s < STINGER_S.0 - SLACK_S => "too short to mark the moment",
        length_s if length_s > STINGER_S.1 + SLACK_S => {
            "so long that it runs into the play that follows"
        }
        _ => return None,
    };
    let message = format!(
        "the stinger of `{}`, `{}`, lasts {}: {reason}",
        signal.trigger,
        cue.value,
        seconds(beat.length_s)
    );
    let fix = "give it a cue of 1.2 to 2.5 s, such as `stinger_boss`";
    let finding = Finding::new("stinger-length", cue.place.clone(), message, fix);
    Some(
        finding
            .note_if(signal.declared_class().is_none())
            .of_beat(signal, beat),
    )
}
