//! Effects that last too long, or are over before they are seen.

use oomph::Trigger;
use oomph::model::{Class, Emission, Preset, Role, RuleSet, is_built_in};

use crate::budget::Budget;
use crate::findings::Finding;
use crate::study::{Beat, FRAME_S, Run, SLACK_S, Signal, Take};
use crate::text::{frames, seconds};
use crate::words::Words;

/// Longer than this, a shake tires the eye and slow motion reads as a hang.
const HANG_S: f64 = 1.0;
const LONG_DUCK_S: f64 = 1.5;
/// The pause of the transition `combat_hit`, a little under a light hit's 3 frames.
const SHORTEST_PAUSE_S: f64 = 0.04;
const HEAVY_PAUSE_S: f64 = 13.0 * FRAME_S;
const BIG_PAUSE_S: f64 = 0.8;
const PARTICLE_LIFE_S: (f64, f64) = (0.3, 1.0);

pub(super) fn check(signal: &Signal, set: &RuleSet, found: &mut Vec<Finding>) {
    let longest = |chosen: &dyn Fn(&Beat) -> bool| {
        let runs = signal.takes.iter();
        let runs = runs.filter_map(|take: &Take| take.longest_run(chosen));
        runs.max_by(|a, b| a.length_s.total_cmp(&b.length_s))
    };
    let over = |limit_s: f64| move |run: &Run| run.length_s > limit_s + SLACK_S;
    let mut report = |run: Option<Run>, name, what: &str, reason: &str, fix: &str| {
        let Some(run) = run else { return };
        let held = run.length_s.is_infinite();
        // A parameter ends what it holds, with no handle to forget.
        if held && matches!(signal.trigger, Trigger::Parameter(..)) {
            return;
        }
        let length = match run.count {
            _ if held => "until it is stopped".into(),
            1 => format!("for {}", seconds(run.length_s)),
            count => format!("for {} over {count} effects", seconds(run.length_s)),
        };
        let message = format!("`{}` {what} {length}; {reason}", signal.trigger);
        let fix = if held {
            "make sure that the game stops its handle soon"
        } else {
            fix
        };
        let finding = Finding::new(name, run.last.at_length(), message, fix);
        found.push(finding.note_if(held).of_beat(signal, run.last));
    };

    report(
        longest(&Beat::is_shake).filter(over(HANG_S)),
        "long-shake",
        "shakes the view",
        "over 1 s tires the eye",
        "give it 0.2 to 0.5 s in all, or 0.8 s for a boss's death",
    );
    // A heavy pause may come before the longest slow motion.
    let slow = longest(&|beat| beat.slowness().is_some());
    let with_pauses = longest(&|beat| beat.slowness().is_some() || beat.is_global_pause());
    let with_pauses = with_pauses
        .filter(|_| slow.is_some())
        .filter(over(HANG_S + HEAVY_PAUSE_S));
    report(
        slow.filter(over(HANG_S)).or(with_pauses),
        "long-slow-motion",
        "slows the game",
        "over 1 s reads as a hang",
        "give a hit 0.05 to 0.15 s, and a big moment 0.3 to 0.8 s",
    );
    report(
        longest(&|beat| beat.role() == Role::Duck).filter(over(LONG_DUCK_S - 2.0 * SLACK_S)),
        "long-duck",
        "ducks the music",
        "from 1.5 s it sounds like a fault in the mix",
        "give it 0.4 to 0.6 s, or 1.2 s for a set piece",
    );
    let (most_s, reason) = match signal.is_big() {
        true => (
            BIG_PAUSE_S,
            "over 0.8 s reads as a hang, even in a big moment",
        ),
        false => (HEAVY_PAUSE_S, "over 13 frames interrupts play"),
    };
    for global in [true, false] {
        report(
            longest(&|beat| beat.role() == Role::Pause && beat.is_global_pause() == global)
                .filter(over(most_s)),
            "pause-length",
            "pauses",
            reason,
            "give a hit 3 to 13 frames; a `signature` or a class such as `milestone` may take up to 0.8 s",
        );
    }
    for beat in signal.beats() {
        let finding = match beat.facts().particles {
            Some(emit) => particle_life(signal, emit, set),
            None => single_length(signal, beat),
        };
        found.extend(finding.map(|finding| finding.of_beat(signal, beat)));
    }
}

fn single_length(signal: &Signal, beat: &Beat) -> Option<Finding> {
    let good = beat.kind().about().good_s;
    let (name, what, (least_s, most_s)) = match beat.role() {
        Role::ScreenFlash => {
            let budget = signal.class().filter(|_| signal.signature().is_none());
            let most_s = match budget {
                Some(class) => Budget::of(class).flash_s,
                None if signal.is_big() => Budget::LARGEST.flash_s,
                None => good?.1,
            };
            ("flash-length", "screen flash", (good?.0, most_s))
        }
        Role::HitFlash => ("flash-length", "hit flash", good?),
        Role::Popup => ("popup-length", "popup", good?),
        Role::Pause => ("pause-length", "pause", (SHORTEST_PAUSE_S, f64::INFINITY)),
        _ => return None,
    };
    // A length of 0 is how a curve turns an effect off.
    let too_short = beat.length_s > 0.0 && beat.length_s < least_s - SLACK_S;
    let too_long = beat.length_s.is_finite() && beat.length_s > most_s + SLACK_S;
    let (length, reason) = match (too_short, too_long) {
        (true, _) if name == "popup-length" => (seconds(beat.length_s), "too short to be read"),
        (true, _) => (frames(beat.length_s), "too short to be noticed"),
        (_, true) => (seconds(beat.length_s), "so long that it hides the action"),
        _ => return None,
    };
    let message = format!(
        "the {what} of `{}` lasts {length}, {reason}",
        signal.trigger
    );
    let fix = match most_s.is_finite() {
        true => format!(
            "give it {} to {}",
            crate::text::number(least_s),
            seconds(most_s)
        ),
        false => "give even a light hit 3 frames".into(),
    };
    let place = beat.at(&["duration_s", "frames"]);
    Some(Finding::new(name, place, message, fix))
}

fn particle_life(signal: &Signal, emit: Emission<'_>, set: &RuleSet) -> Option<Finding> {
    let preset = set.particles.get(emit.preset)?;
    let (least_s, most_s) = PARTICLE_LIFE_S;
    // Layers are brief or lasting by design, as a flash and its smoke are.
    let life_s = (Preset::emitted(preset).len() == 1).then_some(preset.life_s.1)?;
    let family = format!(
        "{} {}",
        emit.preset,
        preset.extends.as_deref().unwrap_or("")
    );
    let drifts = emit.pattern.unwrap_or(preset.pattern).fills_view();
    let named = |stems| Words::of(&family).has(stems);
    let reason = match life_s {
        _ if is_built_in(preset.place.file()) || preset.settle => return None,
        _ if life_s > most_s + SLACK_S && !drifts && !named("smoke ember mote debris fog") => {
            "so they pile up and hide the action"
        }
        _ if life_s < least_s - SLACK_S
            && signal.class() != Some(Class::WeaponFire)
            && !named("muzzle") =>
        {
            "so they are gone before they are seen"
        }
        _ => return None,
    };
    let message = format!(
        "`{}` particles live up to {}, {reason}",
        emit.preset,
        seconds(life_s)
    );
    let fix = "give them 0.3 to 1 s; only smoke, embers, debris and ambient particles linger";
    let place = preset.place.key_or_whole(&["life_s"]);
    Some(Finding::new("particle-life", place, message, fix))
}
