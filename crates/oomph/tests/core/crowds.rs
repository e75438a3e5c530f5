//! Many events at once, and full capacities.

use oomph::{Command, Event, Handle};

use crate::support::*;

const HIT: &str = r#"{"type": "hit_pause", "frames": 4}, {"type": "camera_shake", "trauma": 0.4},
    {"type": "camera_kick"}, {"type": "flash_overlay"}, {"type": "audio_duck"}, {"type": "rumble"},
    {"type": "hit_flash"}, {"type": "particle_emit", "count": 6}, {"type": "play_sound", "cue": "hit_light"}"#;

#[test]
fn fifty_hits_feel_like_one_and_each_target_has_its_own() {
    let one = played(HIT, 40);
    let mut player = player(HIT);
    for target in 0..50 {
        player.fire(go(target));
    }
    let fifty = frames(&mut player, 40);
    for (one, fifty) in one.iter().zip(&fifty) {
        assert_eq!(
            (one.time_scale, one.view()),
            (fifty.time_scale, fifty.view())
        );
        assert_eq!(
            (&one.screen, &one.ducks, &one.rumble),
            (&fifty.screen, &fifty.ducks, &fifty.rumble)
        );
    }
    assert_eq!((fifty[0].looks.len(), fifty[0].particle_count()), (50, 300));
    assert_eq!(voices(&fifty[0]).len(), 1);
    assert!((0.0..=3.0).contains(&(voices(&fifty[0])[0].volume_db - voices(&one[0])[0].volume_db)));
}

#[test]
fn copies_of_a_shake_count_at_their_strongest_and_each_stops_by_its_own_handle() {
    for length in ["", r#", "duration_s": 1"#, r#", "hold": true"#] {
        for traumas in [[0.3, 0.6, 0.6], [0.6, 0.3, 0.6], [0.6, 0.6, 0.3]] {
            let mut player = player(&format!(
                r#"{{"type": "camera_shake", "trauma": "@signal.t"{length}}}"#
            ));
            let handles = traumas.map(|trauma| player.fire(Event::new("go").with("t", trauma)));
            for (stopped, handle) in handles.into_iter().enumerate() {
                let strongest = traumas[stopped..].iter().copied().fold(0.0, f64::max);
                near(player.step(0.0).view().trauma, strongest);
                assert!(player.is_running(handle));
                player.stop(handle);
            }
            assert!(at_rest(player.step(0.0)));
        }
    }
}

#[test]
fn merged_copies_finish_together() {
    for effect in [r#"{"type": "camera_shake"}"#, r#"{"type": "camera_kick"}"#] {
        let mut player = player(effect);
        let handles = [player.fire("go"), player.fire("go")];
        let all = frames(&mut player, 30);
        let [first, second] = handles.map(|it| {
            when(&all, |frame| {
                frame.commands.contains(&Command::Finished(it))
            })
        });
        assert!(first[0] >= 10 && first == second);
    }
}

#[test]
fn when_events_are_at_capacity_the_lowest_priority_and_then_the_oldest_gives_way() {
    let held = r#"{"type": "tint", "hold": true}"#;
    let file = [("low", 10), ("mid", 50), ("high", 90)]
        .map(|(name, priority)| rule(name, &format!(r#""priority": {priority},"#), held));
    let mut player = limited(&file.concat(), |most| most.rules = 3);
    let mut fire = |name, target: u64| player.fire(Event::new(name).target(target));
    let handles = [
        fire("mid", 1),
        fire("low", 2),
        fire("mid", 3),
        fire("high", 4),
        fire("mid", 5),
    ];
    assert_eq!(fire("low", 6), Handle::NONE);
    let frame = player.step(FRAME);
    assert_eq!(
        frame
            .looks
            .iter()
            .map(|look| look.target)
            .collect::<Vec<_>>(),
        [3, 4, 5]
    );
    assert_eq!(
        frame.commands,
        [handles[1], handles[0]].map(Command::Finished)
    );
}

#[test]
fn a_finished_event_takes_no_room() {
    let file = rule("a", r#""priority": 90,"#, "") + &rule("b", "", r#"{"type": "camera_shake"}"#);
    let mut player = limited(&file, |most| most.rules = 1);
    player.fire("a");
    player.step(FRAME);
    player.fire("b");
    assert!(!player.step(FRAME).view().is_still());
}

#[test]
fn a_full_pool_keeps_the_higher_priority_and_takes_lesser_ones_again_later() {
    let light = r#"{"type": "light_flash", "radius": "@signal.r"}"#;
    let file = rule("a", r#""priority": 90,"#, light) + &rule("b", "", light);
    let mut player = limited(&file, |most| most.lights = 2);
    let mut radii = |fired: &[(&str, i32)]| {
        for (name, radius) in fired {
            player.fire(Event::new(*name).with("r", *radius));
        }
        let lights = player.step(1.0).lights.clone();
        player.step(1.0);
        lights.iter().map(|light| light.radius).collect::<Vec<_>>()
    };
    assert_eq!(
        radii(&[("b", 1), ("a", 2), ("a", 3), ("b", 4), ("a", 5)]),
        [3.0, 5.0]
    );
    assert_eq!(radii(&[("b", 1), ("b", 2), ("b", 3)]), [2.0, 3.0]);
}

#[test]
fn twenty_thousand_hits_on_one_frame_stay_within_capacity_and_come_to_rest() {
    let property = r#"{"type": "property", "name": "glow", "from": 1, "to": 0}"#;
    let mut player = player(&format!(
        r#"{HIT}, {property}, {{"type": "popup", "text": "!"}}"#
    ));
    for target in 0..20_000 {
        player.fire(go(target));
    }
    let frame = player.step(FRAME);
    assert!((16_000..=16_384).contains(&frame.looks.len()));
    assert_eq!((frame.popups.len(), voices(frame).len()), (64, 1));
    assert!(at_rest(player.step(2.0)));
}

#[test]
fn a_crowd_of_trails_thins_out_evenly() {
    let mut player = player(r#"{"type": "trail", "hold": true}"#);
    (0..400).for_each(|target| _ = player.fire(go(target)));
    let frames = frames(&mut player, 60);
    for frame in &frames[20..] {
        assert!(frame.ghosts.len() <= 1024);
        for target in 0..400 {
            let own = frame.ghosts.iter().filter(|it| it.target == target);
            assert!((2..=3).contains(&own.count()));
        }
    }
}

#[test]
fn each_capacity_warns_once_and_is_a_setting() {
    type Count = fn(&oomph::Frame) -> usize;
    let cases: [(&str, &str, Count); 6] = [
        ("popups", r#""popup", "text": "1""#, |it| it.popups.len()),
        ("decals", r#""decal""#, |it| it.decals.len()),
        ("lights", r#""light_flash""#, |it| it.lights.len()),
        ("spawns", r#""spawn", "scene": "a.tscn""#, |it| {
            it.spawns.len()
        }),
        ("after_images", r#""trail""#, |it| it.ghosts.len()),
        (
            "particles",
            r#""particle_emit", "count": 600"#,
            oomph::Frame::particle_count,
        ),
    ];
    for (name, effect, count) in cases {
        let play = |settings: &str| {
            let rule = rule("go", "", &format!(r#"{{"type": {effect}}}"#));
            let mut player = playing(&format!(
                r#"{{"settings": {{{settings}}}, "rules": [{rule}]}}"#
            ));
            let crowd = |_| {
                (0..300).for_each(|target| _ = player.fire(go(target)));
                frames(&mut player, 2)
            };
            (0..2).flat_map(crowd).collect::<Vec<_>>()
        };
        let warnings: Vec<_> = play("").into_iter().flat_map(|it| it.warnings).collect();
        assert_eq!(warnings.len(), 1, "{name}");
        assert!(warnings[0].to_string().contains(&format!("\"max_{name}\"")));
        for most in [0, 12, 280] {
            let most = if name == "lights" {
                most.min(256)
            } else {
                most
            };
            let frames = play(&format!(r#""max_{name}": {most}"#));
            assert_eq!(frames.iter().map(count).max(), Some(most), "{name}");
            assert!(frames.iter().all(|it| it.warnings.is_empty()));
        }
    }
}

#[test]
fn looks_and_popups_keep_their_order_whichever_effects_end_first() {
    let mut player = player(
        r#"{"type": "tint", "frames": "@signal.frames", "out_s": 0},
           {"type": "popup", "frames": "@signal.frames", "text": "@signal.nth"}"#,
    );
    let (mut rng, mut running) = (fastrand::Rng::with_seed(1), Vec::new());
    let mut numbers = 0_u32..;
    for frame in 0..600_u32 {
        running.retain(|(_, _, ends)| *ends > frame);
        // With lulls, in which all comes to rest.
        for nth in numbers
            .by_ref()
            .take(rng.usize(..4) * usize::from(frame % 100 < 70))
        {
            let (target, frames) = (rng.u64(..12), rng.u32(1..20));
            player.fire(go(target).with("frames", frames).with("nth", nth));
            running.push((target, nth, frame + frames));
        }
        let shown = player.step(1.0 / 60.0);
        let mut targets = Vec::new();
        for (target, ..) in &running {
            if !targets.contains(target) {
                targets.push(*target);
            }
        }
        let looks = Vec::from_iter(shown.looks.iter().map(|it| it.target));
        assert_eq!(looks, targets, "frame {frame}");
        let texts = shown.popups.iter().map(|it| it.text.to_string());
        assert!(texts.eq(running.iter().map(|it| it.1.to_string())));
    }
}
