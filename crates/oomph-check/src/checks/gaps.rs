//! What is missing from a signal, or falls apart in time.

use oomph::Trigger;
use oomph::model::{Class, Clock, Formula, Genre, Playback, Role, RuleSet, is_built_in};
use oomph::sound::{Cue, Layer};

use crate::budget::is_common;
use crate::findings::Finding;
use crate::study::{Beat, FRAME_S, SLACK_S, Signal, Study, Take};
use crate::text::frames;
use crate::words::{LEVEL, Words};

/// Sound and picture this far apart already feel wrong.
const APART_S: f64 = 2.0 * FRAME_S - 4.0 * SLACK_S;
/// In a big moment, a longer gap is a step of its sequence.
const DELIBERATE_GAP_S: f64 = 0.25;
/// A shorter move of the camera is seen as a cut.
const SHORTEST_GLIDE_S: f64 = 0.1;
const MENU_ACTIONS: &str = "press click confirm cancel toggle denied buy";

pub(super) fn check(signal: &Signal, set: &RuleSet, found: &mut Vec<Finding>) {
    found.extend(silent(signal));
    for take in &signal.takes {
        found.extend(out_of_sync(signal, take, set));
        found.extend(frozen_burst(signal, take));
    }
    for beat in signal.distinct_beats() {
        let varied = beat
            .facts()
            .cue
            .and_then(|play| unvaried(signal, beat, play, set));
        let findings = varied.into_iter().chain(camera_snap(signal, beat));
        found.extend(findings.map(|finding| finding.of_beat(signal, beat)));
    }
}

fn camera_snap(signal: &Signal, beat: &Beat) -> Option<Finding> {
    let [in_s, out_s] = beat.facts().glide_s?;
    let covered = signal.is_transition || signal.beats().any(|it| it.role() == Role::Fade);
    (in_s.min(out_s) < SHORTEST_GLIDE_S && !covered).then(|| {
        let key = if in_s < out_s { "in_s" } else { "out_s" };
        let message = format!(
            "the camera of `{}` jumps, and the player loses their place",
            signal.trigger
        );
        let fix = format!("give `{key}` 0.4 to 0.6 s");
        Finding::new("camera-snap", beat.at(&[key]), message, fix)
    })
}

fn silent(signal: &Signal) -> Option<Finding> {
    // What is held is a state, such as low health, and need not be heard all the while.
    let picture = signal
        .beats()
        .find(|beat| beat.is_picture() && !beat.is_held())?;
    // The music is the sound of its own beat.
    let heard = signal.beats().any(Beat::is_sound)
        || matches!(signal.trigger, Trigger::Beat | Trigger::Bar);
    // In a menu only an action must be confirmed. A sound on all that moves would be a din.
    let is_cosmetic =
        signal.class() == Some(Class::Ui) && !Words::of(signal.trigger.name()).has(MENU_ACTIONS);
    (!heard && !is_cosmetic && !signal.is_part && !signal.is_transition).then(|| {
        let message = format!(
            "`{}` has a `{}` but no sound, and a silent effect feels weightless",
            signal.trigger,
            picture.kind().name()
        );
        let cue = match signal.class() {
            Some(Class::Pickup) => "ding",
            Some(Class::Ui) => "click",
            Some(Class::Footstep | Class::Movement) => "step",
            Some(Class::WeaponFire) => "shot",
            Some(Class::PlayerHit) => "pain",
            Some(Class::Explosion) => "explosion",
            Some(Class::EnemyDeath) => "death",
            Some(Class::PlayerDeath) => "stinger_defeat",
            Some(Class::EnemyHit) | None => "hit_light",
            Some(_) => "fanfare",
        };
        let fix = format!(r#"add {{ "type": "play_sound", "cue": "{cue}" }}"#);
        Finding::new("silent-rule", signal.place(), message, fix).of(signal)
    })
}

fn layers(cue: &Cue) -> impl Iterator<Item = &Layer> {
    let layers = [&cue.transient, &cue.body, &cue.sweetener, &cue.tail];
    layers.into_iter().flatten().map(|layer| &**layer)
}

fn out_of_sync(signal: &Signal, take: &Take, set: &RuleSet) -> Option<Finding> {
    let heard_s = |beat: &Beat| {
        let play = beat.facts().cue?;
        let offsets = set.sound.cue(play.name).into_iter().flat_map(layers);
        let offset_s = offsets.map(|layer| layer.offset_s).reduce(f64::min);
        Some(beat.start_s + offset_s.unwrap_or(0.0))
    };
    let mut pictures: Vec<_> = take.beats.iter().filter(|it| it.is_picture()).collect();
    // In the staged order the freeze is what is seen first, and the rest follows as it ends.
    let first_s = pictures.first()?.start_s;
    let leads_in =
        |beat: &&Beat| beat.is_global_pause() && (beat.end_s() - first_s).abs() < APART_S;
    pictures.splice(0..0, take.beats.iter().find(leads_in));
    let nearest = take.beats.iter().filter_map(|sound| {
        let at_s = heard_s(sound)?;
        let next = pictures.partition_point(|picture| picture.start_s < at_s);
        let around = &pictures[next.saturating_sub(1)..pictures.len().min(next + 1)];
        Some(
            around
                .iter()
                .map(move |picture| (at_s - picture.start_s, sound, *picture)),
        )
    });
    let (gap_s, sound, picture) = nearest
        .flatten()
        .min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
    if gap_s.abs() < APART_S || (signal.is_big() && gap_s.abs() > DELIBERATE_GAP_S) {
        return None;
    }
    let (late, order) = if gap_s > 0.0 {
        (sound, "after")
    } else {
        (picture, "before")
    };
    let message = format!(
        "the sound of `{}` comes {} {order} its picture, and 2 frames apart already feels wrong",
        signal.trigger,
        frames(gap_s.abs())
    );
    let fix = "give them the same `delay_s`, and start one of the cue's layers at `offset_s` 0";
    Some(
        Finding::new("out-of-sync", late.at(&["delay_s", "cue"]), message, fix)
            .of_beat(signal, late),
    )
}

fn frozen_burst(signal: &Signal, take: &Take) -> Option<Finding> {
    let pauses: Vec<_> = take
        .beats
        .iter()
        .filter(|it| it.is_global_pause())
        .collect();
    let burst = take.beats.iter().find(|beat| {
        beat.role() == Role::Particles
            && beat.effect().timing.clock == Some(Clock::Game)
            && pauses
                .iter()
                .any(|pause| pause.overlaps(beat) && beat.start_s < pause.end_s() - SLACK_S)
    })?;
    let message = format!(
        "the particles of `{}` run on the game's clock, so its hit-pause freezes them in mid-air",
        signal.trigger
    );
    let fix =
        r#"remove `clock`; to start them after the pause, give the rule "hit_order": "staged""#;
    Some(Finding::new("frozen-burst", burst.at(&["clock"]), message, fix).of_beat(signal, burst))
}

fn unvaried(signal: &Signal, beat: &Beat, play: Playback<'_>, set: &RuleSet) -> Option<Finding> {
    let cue = set.sound.cue(play.name)?;
    let repeats = |take: &Take| {
        take.beats
            .iter()
            .filter(|it| it.identity() == beat.identity())
            .count()
    };
    let common = signal
        .class()
        .is_some_and(|class| is_common(class) && class != Class::Ui);
    let frequent =
        (common && !signal.is_rare(beat)) || signal.takes.iter().any(|it| repeats(it) > 3);
    let varies = cue.random_pitch > 0.0
        || cue.combo.is_some()
        || play.combo.is_some()
        || !matches!(play.pitch.formula, Formula::Literal(_))
        || layers(cue)
            .any(|layer| layer.file.len() > 1 || (layer.variations > 1 && layer.file.is_empty()));
    (frequent && !varies && layers(cue).next().is_some() && beat.length_s.is_finite()).then(|| {
        let message = format!(
            "`{}` plays `{}` often, and it is the same every time, which soon grates",
            signal.trigger, play.name.value
        );
        let fix = r#"give the cue "random_pitch": 0.07, and 5 to 10 files or `variations`"#;
        Finding::new("no-variation", play.name.place.clone(), message, fix)
    })
}

pub(super) fn check_whole(study: &Study, found: &mut Vec<Finding>) {
    found.extend(unfelt_hurt(study));
    for (name, (transition, rule)) in &study.set.transitions {
        let glides = transition.glide_s >= SHORTEST_GLIDE_S
            || (rule.effect.iter()).any(|it| it.kind.facts().glide_s.is_some());
        let changes_level = Words::of(name).has(LEVEL) && transition.class.is_none();
        if changes_level && !glides && !is_built_in(rule.place.file()) {
            let message = format!(
                "after the transition `{name}` the camera snaps to the player, which is jarring"
            );
            let place = rule.place.key_or_whole(&["glide_s"]);
            let fix = r#"give it "glide_s": 0.5"#;
            found.push(Finding::new("camera-snap", place, message, fix).of_rule(rule));
        }
    }
}

fn unfelt_hurt(study: &Study) -> Option<Finding> {
    const FIX: &str =
        r#"give it a rule with "class": "player_hit": a red flash, a shake and the cue `pain`"#;
    let hurts = || {
        study
            .triggers()
            .filter(|it| it.class() == Some(Class::PlayerHit))
    };
    if hurts().any(|signal| {
        signal
            .beats()
            .any(|beat| beat.is_picture() || beat.is_sound())
    }) {
        return None;
    }
    Some(match hurts().next() {
        Some(signal) => {
            let message = format!(
                "`{}` can be neither seen nor heard, so the player will not know why they lose",
                signal.trigger
            );
            Finding::new("no-hurt-feedback", signal.place(), message, FIX).of(signal)
        }
        None if study.set.genre == Some(Genre::Puzzle) => return None,
        None if study.triggers().next().is_some()
            && study.triggers().all(|it| it.class() == Some(Class::Ui)) =>
        {
            return None;
        }
        None => {
            let message =
                "no rule is for the player being hurt; if that can happen, it must never be missed";
            Finding::new("no-hurt-feedback", study.whole()?, message.into(), FIX).note_if(true)
        }
    })
}
