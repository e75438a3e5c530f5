//! The built-in cues, as they are heard.

use std::collections::HashMap;

use biquad::{Biquad, Coefficients, DirectForm1};
use oomph::sound::builtin_cues;

use super::*;

fn rig(cue: &str) -> Rig {
    Rig::new(
        "",
        &[(
            "go",
            &format!(r#"{{"type": "play_sound", "cue": "{cue}"}}"#),
        )],
    )
}

fn play_out(rig: &mut Rig) -> Vec<Stereo> {
    rig.heard.clear();
    rig.fire("go", 1);
    while rig.mixer.is_playing() {
        rig.run(1);
    }
    rig.run(1);
    rig.heard.clone()
}

/// The loudest 400 ms, K-weighted as in ITU-R BS.1770.
fn loudness(frames: &[Stereo]) -> f64 {
    let filter =
        |[b0, b1, b2, a1, a2]: [f64; 5]| DirectForm1::new(Coefficients { a1, a2, b0, b1, b2 });
    let shelf = filter([
        1.535_124_86,
        -2.691_696_19,
        1.198_392_81,
        -1.690_659_29,
        0.732_480_77,
    ]);
    let mut sides = [(shelf, filter([1.0, -2.0, 1.0, -1.990_047_45, 0.990_072_25])); 2];
    let mut energies = vec![0.0; frames.len() / FRAME + 24];
    for (at, frame) in frames.iter().enumerate() {
        for (sample, (shelf, high_pass)) in frame.iter().zip(&mut sides) {
            energies[at / FRAME] += f64::powi(high_pass.run(shelf.run(f64::from(*sample))), 2);
        }
    }
    let loudest = energies
        .windows(24)
        .map(|it| it.iter().sum())
        .fold(0.0, f64::max);
    10.0 * (loudest / (24 * FRAME) as f64).log10() - 0.691
}

#[test]
fn each_starts_on_time_and_none_clips_clicks_or_has_an_offset() {
    for name in builtin_cues().keys() {
        let mut rig = rig(name);
        let mut library = Library::new(RATE as u32);
        for part in rig
            .player
            .rules()
            .bank()
            .parts()
            .filter(|part| !part.looping)
        {
            let frames = &library.samples(&part.clip).unwrap().frames;
            assert!(peak(&frames[..1]) < 1e-4, "{name} starts with a jump");
            assert!(
                peak(&frames[frames.len() - 48..]) < 1e-3,
                "{name} is cut off"
            );
        }
        rig.mixer.set_library(library);
        let heard = play_out(&mut rig);
        let offset = heard.iter().map(|frame| frame[0]).sum::<f32>() / heard.len() as f32;
        assert!(offset.abs() < 3e-4, "{name} has an offset of {offset}");
        assert!(
            peak(&heard) < 0.66,
            "{name} leaves no room for a crowd's 3 dB: {}",
            peak(&heard)
        );
        assert!(
            peak(&heard[..FRAME]) > 0.01,
            "{name} is silent on its first frame"
        );
        let length_s = heard.len() as f64 / RATE as f64;
        assert!(
            !name.starts_with("stinger") || (1.2..=2.5).contains(&length_s),
            "{name}: {length_s}"
        );
    }
}

#[test]
fn each_style_has_sounds_of_its_own_that_are_as_loud_as_the_soft_ones() {
    let mut faults = Vec::new();
    for style in ["pixel", "toon"] {
        for cue in "hit_light hit_heavy pain death shot explosion thunk ding chime click jump land dash fanfare".split(' ') {
            let rule = format!(r#"{{"type": "play_sound", "cue": "{cue}"}}"#);
            let own = play_out(&mut Rig::new(&format!(r#""settings": {{"style": "{style}"}},"#), &[("go", &rule)]));
            let soft = play_out(&mut rig(cue));
            let louder_db = loudness(&own) - loudness(&soft);
            if own == soft || louder_db.abs() > 1.5 || peak(&own) > 0.66 || peak(&own[..FRAME]) < 0.01 {
                faults.push(format!("{style} {cue} {louder_db:.1} dB, peak {:.2}", peak(&own)));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn loudness_follows_the_budget() {
    let order = [
        &[
            "stinger_victory",
            "stinger_defeat",
            "stinger_boss",
            "stinger_ending",
        ][..],
        &["explosion"],
        &["pain", "hit_heavy"],
        &["death"],
        &["hit_light"],
        &["shot"],
        &["ding", "chime"],
        &["jump", "land", "dash", "thunk", "skid", "poison", "burn"],
        &[
            "step",
            "step_wood",
            "step_metal",
            "step_grass",
            "step_water",
        ],
        &["click"],
    ];
    let measure = |name: &&'static str| {
        let (mut rig, plays) = (rig(name), if name.starts_with("stinger") { 1 } else { 6 });
        let total: f64 = (0..plays).map(|_| loudness(&play_out(&mut rig))).sum();
        (*name, total / f64::from(plays))
    };
    let levels: HashMap<_, _> = order.concat().iter().map(measure).collect();
    for pair in order.windows(2) {
        for (louder, quieter) in pair[0]
            .iter()
            .flat_map(|a| pair[1].iter().map(move |b| (a, b)))
        {
            assert!(
                levels[louder] > levels[quieter] + 0.5,
                "{louder}, {quieter}: {levels:#.1?}"
            );
        }
    }
    assert!(
        levels.values().all(|level| (-39.0..-13.0).contains(level)),
        "{levels:#.1?}"
    );
}

#[test]
fn frequent_cues_have_five_variations_and_a_random_pitch() {
    for name in [
        "hit_light",
        "hit_heavy",
        "pain",
        "death",
        "shot",
        "step",
        "jump",
        "land",
        "ding",
    ] {
        let cue = &builtin_cues()[name];
        assert!(cue.body.as_ref().unwrap().variations >= 5, "{name}");
        assert!((0.05..=0.1).contains(&cue.random_pitch), "{name}");
    }
}

#[test]
fn every_rule_of_every_profile_is_audible_on_its_first_frame() {
    // A menu's are quieter, and have a test of their own.
    for (profile, _) in oomph::model::PROFILES.iter().filter(|it| it.0 != "ui") {
        let rules = Rules::load(profile).unwrap();
        assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
        let all = rules.rule_set().rules.iter();
        for (id, _) in all.filter(|(_, it)| !matches!(it.trigger, oomph::Trigger::Parameter(..))) {
            let mut rig = Rig::with(rules.clone(), Library::new(RATE as u32));
            rig.player
                .audition(oomph::Event::new(id.clone()).target(1).with("damage", 10));
            assert!(peak(rig.run(1)) > 0.01, "`{id}` of {profile}");
        }
    }
}

#[test]
fn a_menu_is_heard_at_once_and_a_sweep_over_it_stays_quieter_than_one_hit() {
    let hit = loudness(&play_out(&mut rig("hit_light")));
    for signal in [
        "hover", "focus", "press", "release", "toggle", "change", "denied", "open", "count",
        "reveal",
    ] {
        let mut rig = Rig::with(Rules::load("ui").unwrap(), Library::new(RATE as u32));
        let event = oomph::Event::new(format!("ui_{signal}"))
            .target(1)
            .saying("A prize of 5,000");
        let event = event
            .with("kind", "button")
            .with("by", "keys")
            .with("clicked", true);
        rig.player.fire(event.clone());
        assert!(peak(rig.run(1)) > 0.01, "{signal} is silent");
        rig.run(40);
        if ["hover", "change"].contains(&signal) {
            for _ in 0..50 {
                rig.player.fire(event.clone());
                rig.run(1);
            }
        }
        let level = loudness(&rig.heard);
        assert!(
            (hit - 24.0..hit - 5.0).contains(&level),
            "{signal}: {level:.1} against {hit:.1}"
        );
    }
}

#[test]
fn a_profiles_parameters_are_heard_more_as_they_rise_and_stay_under_the_hits() {
    let hit = loudness(&play_out(&mut rig("hit_light")));
    for (profile, name, values) in [
        ("racing", "speed", [0.0, 0.5, 1.0]),
        ("shooter", "charge", [0.1, 0.5, 1.0]),
        ("shooter", "health", [0.34, 0.2, 0.01]),
        ("rpg", "health", [0.34, 0.2, 0.01]),
    ] {
        let mut rig = Rig::with(Rules::load(profile).unwrap(), Library::new(RATE as u32));
        assert_eq!(peak(rig.run(10)), 0.0);
        let levels = values.map(|value| {
            rig.player.set_parameter(name, value);
            loudness(&rig.run(120)[40 * FRAME..])
        });

        assert!(
            levels[0] > -45.0 && levels.windows(2).all(|it| it[1] > it[0] + 1.5),
            "{name}: {levels:.1?}"
        );
        assert!(
            levels[2] < hit + 3.0,
            "{name}: {levels:.1?} against {hit:.1}"
        );
    }
}

#[test]
fn the_demos_music_grows_with_each_state_and_stays_under_the_hits() {
    let music = include_str!("../../../../godot/demos/music.jsonc");
    let levels = ["explore", "combat", "boss"].map(|state| {
        let rule = format!(r#"{{"id": "go", "trigger": "go", "effect": {{"type": "music_state", "state": "{state}"}}}}"#);
        (Rules::parse(format!("{music} {rule}")).unwrap(), state)
    });
    let mut library = Library::new(RATE as u32);
    library.prepare(levels[0].0.bank());
    let levels = levels.map(|(rules, state)| {
        let mut rig = Rig::with(rules, library.clone());
        // With Godot's limiter at -3 dB on the cues, the two cannot clip together.
        assert!(
            peak(rig.fire("go", 480)) < 0.29,
            "{state}: {}",
            peak(&rig.heard)
        );
        loudness(&rig.heard)
    });
    assert!(
        levels.is_sorted_by(|a, b| a + 1.0 < *b) && levels[2] < -19.0,
        "{levels:?}"
    );
}
