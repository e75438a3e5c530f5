//! Bursts, emitters and debris.

use oomph::frame::Particle;
use oomph::{Body, Event, Frame, Player, Rules, Space};

use crate::support::*;

fn of_preset(preset: &str, keys: &str) -> Player {
    let effect = format!(r#"{{"type": "particle_emit", "preset": "mine", {keys}}}"#);
    playing(&(format!(r#"{{"particles": {{"mine": {{{preset}}}}}}}"#) + &rule("go", "", &effect)))
}

fn all(frame: &Frame) -> Vec<Particle> {
    frame
        .particles
        .iter()
        .flat_map(|batch| batch.particles.clone())
        .collect()
}

#[test]
fn a_thousand_bursts_leave_nothing_after_one_lifetime() {
    let mut player = player(r#"{"type": "particle_emit", "count": 7}"#);
    for target in 0..1000 {
        player.fire(go(target));
    }
    assert_eq!(player.step(FRAME).particle_count(), 7000);
    assert_eq!(player.step(0.299).particle_count(), 7000);
    assert!(at_rest(player.step(0.152)));
    player.step(FRAME);
    assert!(player.is_idle());
}

#[test]
fn a_particle_moves_shrinks_and_fades_by_its_preset() {
    let preset = r#""pattern": "cone", "spread_deg": 0, "speed": 100, "drag": 0, "gravity": 200, "life_s": 1,
        "size": 8, "end_size": 0, "aspect": 2, "color": "black", "end_color": "white", "fade_out": 0.5"#;
    let mut player = of_preset(preset, r#""count": 1, "direction": [1, 0]"#);
    player.fire(go(7));
    player.step(0.0);
    let particle = all(player.step(0.75))[0];
    assert_eq!(particle.position, [40.0 + 75.0, 10.0 + 56.25, 0.0]);
    assert_eq!((particle.width, particle.length), (2.0, 4.0));
    assert_eq!(<[f32; 4]>::from(particle.color), [0.75, 0.75, 0.75, 0.5]);
}

#[test]
fn a_cone_points_back_against_the_hit_in_2d_and_3d() {
    for space in [Space::TwoD(0), Space::ThreeD(0)] {
        let mut player = of_preset(
            r#""pattern": "cone", "aim": "against", "spread_deg": 60"#,
            r#""count": 200"#,
        );
        player.fire(
            Event::new("go")
                .target(Body::new(7).placed(space, [0.0; 3]))
                .with("direction", [3.0, 0.0]),
        );
        player.step(0.0);
        let slopes = all(player.step(0.1))
            .into_iter()
            .map(|it| length([it.position[1], it.position[2]]) / -it.position[0]);
        let slopes: Vec<_> = slopes.collect();
        assert!(
            slopes.iter().all(|slope| (0.0..0.5774).contains(slope))
                && slopes.iter().any(|slope| *slope > 0.5)
        );
    }
}

#[test]
fn a_ring_meets_in_its_middle() {
    let mut player = of_preset(
        r#""pattern": "ring", "radius": 80, "life_s": 1"#,
        r#""count": 12"#,
    );
    player.fire(go(7));
    for (seconds, radius) in [(0.0, 80.0), (0.75, 20.0)] {
        for particle in all(player.step(seconds)) {
            near(
                length([particle.position[0] - 40.0, particle.position[1] - 10.0]),
                radius,
            );
        }
    }
    assert_eq!(player.frame().particle_count(), 12);
}

#[test]
fn rain_starts_above_the_view_and_across_all_of_it() {
    let mut player = of_preset(r#""pattern": "rain""#, r#""count": 40"#);
    player.fire(go(7));
    let drops = all(player.step(0.0));
    assert!(
        drops
            .iter()
            .all(|it| it.position[1] < -180.0 && it.position[0].abs() <= 320.0)
    );
    assert!(
        drops.iter().any(|it| it.position[0] < -280.0)
            && drops.iter().any(|it| it.position[0] > 280.0)
    );
}

#[test]
fn a_held_emitter_follows_its_target_at_its_rate_for_hours() {
    let mut player = of_preset(
        r#""rate": 100, "life_s": 0.5, "speed": 0"#,
        r#""hold": true"#,
    );
    let handle = player.fire(go(7));
    for seconds in [0.0, 3600.0, 3600.0, 0.005] {
        player.follow_targets(|_| Some([5.0, 6.0, 0.0]));
        player.step(seconds);
    }
    assert_eq!(player.frame().particle_count(), 50);
    assert!(
        all(player.frame())
            .iter()
            .all(|it| it.position == [5.0, 6.0, 0.0])
    );
    player.stop(handle);
    assert_eq!(player.step(0.25).particle_count(), 25);
    assert!(at_rest(player.step(0.25)));
}

#[test]
fn debris_lands_at_the_feet_and_stays_in_sight_up_to_its_cap() {
    let mut player = of_preset(r#""extends": "shell", "fade_in": 0.1"#, r#""count": 1"#);
    for _ in 0..400 {
        player.fire(Event::new("go").target(Body::new(7).reaching(0.0, 16.0)));
        player.step(FRAME);
    }
    let settled = all(player.step(5.0));
    assert!((249..=256).contains(&settled.len()));
    assert!(
        settled
            .iter()
            .all(|it| (14.9..18.1).contains(&it.position[1]) && it.color.a > 0.99)
    );
    player.step(3600.0);
    assert_eq!(all(player.step(3600.0)), settled);
    assert!(!player.is_playing());
}

#[test]
fn at_capacity_a_higher_priority_gets_its_particles_whichever_comes_first() {
    let burst = |preset, count| {
        format!(r#"{{"type": "particle_emit", "preset": "{preset}", "count": {count}}}"#)
    };
    let file = rule("low", "", &burst("dust", 500))
        + &rule("high", r#""priority": 90,"#, &burst("smoke", 40));
    for signals in [["high", "low", "low"], ["low", "low", "high"]] {
        let mut player = limited(&file, |most| (most.particles, most.debris) = (64, 0));
        for signal in signals {
            player.fire(signal);
        }
        let frame = player.step(FRAME);
        let counts: Vec<_> = frame
            .particles
            .iter()
            .map(|batch| batch.particles.len())
            .collect();
        assert_eq!(counts, [40, 24]);
    }
}

#[test]
fn reloads_do_not_pile_up_batches() {
    let file = r#"{"particles": {"mine": {}}}"#.to_owned()
        + &rule("go", "", r#"{"type": "particle_emit", "preset": "mine"}"#);
    let mut player = playing(&file);
    for _ in 0..50 {
        player.set_rules(Rules::parse(&file).unwrap());
        player.fire("go");
        assert_eq!(player.step(1.0).particle_count(), 10);
    }
    assert!(player.frame().particles.len() <= 32);
}

#[test]
fn the_end_of_a_scene_gives_back_the_memory_of_a_crowd() {
    let effect = r#"{"type": "particle_emit", "preset": "dust", "count": 50000}"#;
    let rule = format!(r#"{{"id": "a", "trigger": "a", "effect": {effect}}}"#);
    let mut player = oomph::Player::new(oomph::Rules::parse(rule).unwrap());
    player.fire("a");
    assert_eq!(player.step(0.0).particle_count(), 50_000);
    player.leave_scene();
    assert!(player.step(0.0).particles[0].particles.capacity() <= 1024);
}
