//! The juice profile, and what the priority tiers still lack.

use oomph::model::Preset;
use oomph::model::{Class, Genre, Pattern, Role, is_built_in};

use crate::study::{Beat, Signal, Study, most};
use crate::text::counted;

/// The mean weights at which a game becomes medium and high in juice. They put the built-in
/// `puzzle`, `rpg` and `shooter` profiles in the middle of their bands.
const BANDS: (f64, f64) = (0.25, 0.6);

/// `low`, `medium` or `high`.
pub(crate) fn profile(study: &Study) -> &'static str {
    let whole = study
        .triggers()
        .filter(|it| !it.is_part && it.beats().next().is_some());
    let weights: Vec<_> = whole.map(|it| it.largest(study.set).weight()).collect();
    match weights.iter().sum::<f64>() / weights.len().max(1) as f64 {
        mean if mean < BANDS.0 => "low",
        mean if mean < BANDS.1 => "medium",
        _ => "high",
    }
}

/// What each tier lacks, the one that pays most first.
fn tiers(study: &Study) -> [Vec<&'static str>; 3] {
    let set = study.set;
    // What a profile keeps for a parameter shows only in a game that sets it.
    let is_dormant =
        |it: &&Signal| !it.trigger.is_fired_by_game() && is_built_in(it.place().file());
    let beats = || {
        study
            .signals
            .iter()
            .filter(|it| !is_dormant(it))
            .flat_map(Signal::distinct_beats)
    };
    let has = |role: Role| beats().any(|beat| beat.role() == role);
    let presets = || {
        beats().filter_map(|beat| {
            let emit = beat.facts().particles?;
            Some((beat, emit, set.particles.get(emit.preset)?))
        })
    };
    let ambient = |beat: &Beat, pattern| {
        matches!(pattern, Pattern::Ambient | Pattern::Weather) || beat.is_held()
    };
    let own = |file: &str| !is_built_in(file);
    let calm = set.genre == Some(Genre::Puzzle);
    let core = study
        .triggers()
        .filter(|it| !it.is_part && it.beats().any(|beat| !beat.is_held()));
    let core: Vec<_> = core
        .filter(|it| !it.is_big() && it.class() != Some(Class::Ui))
        .collect();
    let mut tunings = set
        .movement
        .values()
        .filter(|it| own(it.place.file()))
        .peekable();
    // The built-in tunings have both aids, so only a game's own can lack them.
    let forgiving =
        tunings.peek().is_none() || tunings.any(|it| it.coyote_s > 0.0 && it.buffer_s > 0.0);
    let mut cameras = set
        .cameras
        .values()
        .filter(|it| own(it.place.file()))
        .peekable();
    let smooth = cameras.peek().is_none() || cameras.any(|it| it.smoothing < 1.0);
    let winds_up = |signal: &Signal| {
        let pictures = || signal.beats().filter(|beat| beat.is_picture());
        let delayed = |beat: &Beat| most(&beat.effect().timing.delay_s) > 0.0;
        signal.trigger.name().ends_with("anticipation")
            || (!signal.is_big()
                && signal.beats().any(|it| it.is_sound() && delayed(it))
                && pictures().any(|it| !delayed(it)))
    };
    let snaps = |beat: &Beat| {
        let effect = beat.effect();
        effect.timing.ease == Some(oomph::Ease::Linear)
            && effect.kind.about().ease != oomph::Ease::Linear
    };
    let tiers = [
        vec![
            (
                "sound on core actions",
                !core.is_empty() && core.iter().all(|it| it.beats().any(Beat::is_sound)),
            ),
            ("shake", calm || beats().any(Beat::is_shake)),
            ("hit-pause", calm || has(Role::Pause)),
            ("input buffering and coyote time", forgiving),
        ],
        vec![
            ("squash", has(Role::Squash)),
            ("hit flash", has(Role::HitFlash)),
            (
                "impact particles",
                presets()
                    .any(|(beat, emit, it)| !ambient(beat, emit.pattern.unwrap_or(it.pattern))),
            ),
            ("knockback", calm || has(Role::Knockback)),
            ("camera smoothing", smooth),
        ],
        vec![
            ("easing everywhere", !beats().any(snaps)),
            (
                "anticipation",
                set.combos.values().any(|it| own(it.place.file()))
                    || study.triggers().any(winds_up),
            ),
            ("post-processing", has(Role::Filter)),
            (
                "permanence",
                beats().any(|it| it.facts().stays)
                    || presets().any(|(.., it)| Preset::emitted(it).any(|it| it.settle)),
            ),
            (
                "ambient particles",
                presets().any(|(beat, emit, it)| ambient(beat, emit.pattern.unwrap_or(it.pattern))),
            ),
            ("dynamic music", has(Role::Music)),
        ],
    ];
    tiers.map(|tier| {
        tier.into_iter()
            .filter(|(_, has)| !has)
            .map(|(name, _)| name)
            .collect()
    })
}

/// One line for the profile, and one for each tier.
pub(crate) fn lines(study: &Study) -> Vec<String> {
    let high = study.triggers().filter(|it| it.is_high(study.set)).count();
    let signatures = study.signals.iter().filter(|it| it.is_moment()).count();
    let mut lines = vec![format!(
        "Profile: {} juice. {}, of which {high} high-juice, and {}.",
        profile(study),
        counted(study.triggers().count(), "signal"),
        counted(signatures, "signature moment"),
    )];
    for (tier, lacks) in (1..).zip(tiers(study)) {
        lines.push(match lacks.is_empty() {
            true => format!("Tier {tier} lacks nothing."),
            false => format!("Tier {tier} lacks {}.", lacks.join(", ")),
        });
    }
    lines
}
