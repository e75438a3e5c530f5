//! 10,000 targets that flash and squash, with Oomph and with bevy_tweening.
//!
//! Each target is hit every 12 frames, a twelfth of them on each, and both effects last those 12
//! frames. A whole `App::update` is timed, on one thread and with no renderer: starting the effects,
//! stepping them, and getting the result into `GlobalTransform` and a colour.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_oomph::Rules;
use bevy_oomph::prelude::*;
use bevy_tweening::lens::TransformScaleLens;
use bevy_tweening::{AnimTarget, Lens, Tween, TweenAnim, TweeningPlugin};

const TARGETS: usize = 10_000;
const PERIOD: usize = 12;
const FRAME: Duration = Duration::from_nanos(16_666_667);
const ROUNDS: usize = 600;

const RULES: &str = r#"{"id": "hit", "trigger": "hit", "effect": [
    {"type": "hit_flash", "frames": 12},
    {"type": "squash", "width": 1.25, "height": 0.75, "frames": 12}
]}"#;

/// Stands for a sprite's colour.
#[derive(Component, Default)]
struct Flash(f32);

#[derive(Resource)]
struct Targets(Vec<Entity>);

impl Targets {
    fn due(&self, frame: &mut usize) -> impl Iterator<Item = Entity> + use<'_> {
        *frame += 1;
        self.0.iter().copied().skip(*frame % PERIOD).step_by(PERIOD)
    }
}

fn game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let targets = (0..TARGETS).map(|index| {
        (
            Transform::from_xyz(index as f32, 0.0, 0.0),
            Flash::default(),
        )
    });
    let targets = app.world_mut().spawn_batch(targets).collect();
    app.insert_resource(Targets(targets));
    app
}

fn with_oomph() -> App {
    let hit = |targets: Res<Targets>, mut frame: Local<usize>, mut commands: Commands| {
        for target in targets.due(&mut frame) {
            commands.fire(Fire::new("hit").target(target));
        }
    };
    // With a renderer, Oomph does this into a table of its own.
    let paint = |oomph: Res<Oomph>, mut flashes: Query<&mut Flash>| {
        for look in &oomph.frame().looks {
            if let Ok(mut flash) = flashes.get_mut(Entity::from_bits(look.target)) {
                flash.0 = look.flash.a;
            }
        }
    };
    let mut app = game();
    app.add_plugins(OomphPlugin::with_rules(
        Rules::parse(RULES).expect("the rules are valid"),
    ));
    app.add_systems(Update, hit)
        .add_systems(PostUpdate, paint)
        .world_mut()
        .spawn(OomphCamera);
    app
}

struct Fading;

impl Lens<Flash> for Fading {
    fn lerp(&mut self, mut flash: Mut<Flash>, ratio: f32) {
        flash.0 = 1.0 - ratio;
    }
}

fn with_tweening() -> App {
    let hit = |targets: Res<Targets>, mut frame: Local<usize>, mut commands: Commands| {
        let length = FRAME * PERIOD as u32;
        for target in targets.due(&mut frame) {
            let squash = TransformScaleLens {
                start: Vec3::new(1.25, 0.75, 1.0),
                end: Vec3::ONE,
            };
            commands.spawn((
                TweenAnim::new(Tween::new(EaseFunction::BackOut, length, squash)),
                AnimTarget::component::<Transform>(target),
            ));
            commands.spawn((
                TweenAnim::new(Tween::new(EaseFunction::QuadraticIn, length, Fading)),
                AnimTarget::component::<Flash>(target),
            ));
        }
    };
    let mut app = game();
    app.add_plugins(TweeningPlugin).add_systems(
        Update,
        hit.before(bevy_tweening::AnimationSystem::AnimationUpdate),
    );
    app
}

fn main() -> ExitCode {
    let mut apps = [with_oomph(), with_tweening()];
    let mut times = [Vec::new(), Vec::new()];
    // In turns, so that whatever else the machine does falls on both alike.
    for _ in 0..ROUNDS {
        for (app, times) in apps.iter_mut().zip(&mut times) {
            let start = Instant::now();
            app.update();
            times.push(start.elapsed());
        }
    }
    for app in &mut apps {
        let mut targets = app.world_mut().query::<(&GlobalTransform, &Flash)>();
        let busy = targets
            .iter(app.world())
            .filter(|(pose, flash)| flash.0 > 0.0 && pose.scale() != Vec3::ONE);
        assert!(
            busy.count() > TARGETS * 9 / 10,
            "nearly all targets are in mid-effect"
        );
    }
    let [oomph, tweening] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e6
    });
    let is_met = tweening >= 2.0 * oomph;
    println!("Bevy, {TARGETS} targets flashing and squashing (median of {ROUNDS} frames)");
    println!(
        "  Oomph {oomph:.0} µs, bevy_tweening {tweening:.0} µs: {:.2}× as fast (2×: {})",
        tweening / oomph,
        if is_met { "met" } else { "MISSED" }
    );
    ExitCode::from(u8::from(!is_met))
}
