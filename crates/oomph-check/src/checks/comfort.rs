//! What does not suit the genre, the stomach, the ear or the eye.

use oomph::Name;
use oomph::model::{Channel, Class, FLASH_SPACING_S, Genre, Role, RuleSet};
use oomph_format::Place;

use crate::findings::Finding;
use crate::study::{Beat, Signal, Take};
use crate::text::number;
use crate::words::Words;

const MOST_YAW: f64 = 0.5;
/// The buses that carry what a duck makes room for.
const NEVER_DUCKED: [&str; 3] = ["SFX", "UI", "Voice"];

pub(super) fn check(signal: &Signal, set: &RuleSet, found: &mut Vec<Finding>) {
    found.extend(genre_mismatch(signal, set.genre));
    found.extend(
        signal
            .takes
            .iter()
            .filter_map(|take| own_bus(signal, take, set)),
    );
    found.extend(fast_flashes(signal));
}

fn genre_mismatch(signal: &Signal, genre: Option<Genre>) -> Vec<Finding> {
    let moves = matches!(signal.class(), Some(Class::Movement | Class::Footstep));
    let drifts = Words::of(signal.trigger.name()).has("drift");
    let mismatch = |beat: &Beat| {
        let (problem, fix) = match genre? {
            Genre::Puzzle if beat.is_on(Channel::Time) => (
                "changes time, and a puzzle game never does: it breaks the player's train of thought",
                "remove it; a chime and a warm flash are reward enough",
            ),
            Genre::Puzzle if moves && beat.is_shake() => (
                "shakes the view on a move, and in a puzzle game the board must stay still to be read",
                "use a small `punch` on the piece instead",
            ),
            Genre::Racing if drifts && beat.is_shake() => (
                "shakes the view in a drift, when the player is steering with care",
                "use tyre smoke and a skid instead",
            ),
            _ => return None,
        };
        let message = format!("`{}` {problem}", signal.trigger);
        Some(Finding::new("genre-mismatch", beat.at(&["type"]), message, fix).of_beat(signal, beat))
    };
    signal.distinct_beats().filter_map(mismatch).collect()
}

/// The bus that a sound plays on.
fn bus_of<'a>(beat: &'a Beat, set: &'a RuleSet) -> Option<&'a Name> {
    let play = beat.facts().cue?;
    play.bus
        .or_else(|| set.sound.cue(play.name).map(|cue| &cue.bus))
}

/// Where a setting is written last.
pub(crate) fn setting(set: &RuleSet, key: &str) -> Option<Place> {
    set.settings_places.iter().rev().find_map(|it| it.key(key))
}

fn own_bus(signal: &Signal, take: &Take, set: &RuleSet) -> Option<Finding> {
    take.beats.iter().find_map(|beat| {
        let buses = beat.facts().ducks?;
        let weights = if buses.is_empty() { &set.settings.duck_weights } else { buses };
        let plays_on = |bus: &Name| {
            let mut sounds = take.beats.iter().filter(|sound| sound.overlaps(beat));
            sounds.any(|sound| bus_of(sound, set) == Some(bus))
        };
        let ducked = weights.iter().filter(|(_, weight)| **weight > 0.0).map(|(bus, _)| bus);
        let bus = ducked.into_iter().find(|bus| {
            // Every sound goes through Master. A game whose own code plays the hit uses SFX.
            let silent = !take.beats.iter().any(Beat::is_sound);
            *bus == "Master" || plays_on(bus) || (silent && NEVER_DUCKED.contains(&bus.as_str()))
        })?;
        let message = format!(
            "`{}` ducks `{bus}`, which its own sound plays through, so it quietens what it should bring out",
            signal.trigger
        );
        let fix = "duck only Music, Ambient and Announcer, and play the sound on SFX";
        Some(Finding::new("ducks-own-bus", beat.at(&["buses"]), message, fix).of_beat(signal, beat))
    })
}

fn fast_flashes(signal: &Signal) -> Option<Finding> {
    let take = signal.takes.iter().find(|take| take.thinned > 0)?;
    let flashes = take
        .beats
        .iter()
        .filter(|it| it.role() == Role::ScreenFlash);
    let flashes: Vec<_> = flashes.collect();
    let gap = |pair: &[&Beat]| pair[1].start_s - pair[0].start_s;
    let pairs = flashes.windows(2).filter(|pair| gap(pair) > 0.0);
    let closest = pairs.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let message = format!(
        "`{}` flashes the screen {} s apart, which can cause seizures, so the limiter will leave flashes out",
        signal.trigger,
        number(gap(closest))
    );
    let fix = format!(
        "keep screen flashes {FLASH_SPACING_S} s apart, or use `hit_flash` or `light_flash` for the rest"
    );
    let place = closest[1].at(&["interval_s", "repeat", "delay_s"]);
    Some(Finding::new("fast-flashes", place, message, fix).of_beat(signal, closest[1]))
}

pub(super) fn check_settings(set: &RuleSet, found: &mut Vec<Finding>) {
    let yaw = set.settings.shake_yaw;
    found.extend(setting(set, "shake_yaw").filter(|_| yaw > MOST_YAW).map(|place| {
        let message = format!("a 3D shake's yaw is {yaw} of its pitch, and more than half causes motion sickness");
        Finding::new("too-much-yaw", place, message, "use 0.5 or less")
    }));
}
