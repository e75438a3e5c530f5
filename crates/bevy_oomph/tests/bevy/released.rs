//! Code written against the release's API. The test is that it compiles, so it is never edited.

// Nothing here runs, and it is frozen, so it cannot follow a newer compiler's advice.
#![allow(warnings, clippy::all)]

use std::fmt::Debug;
use std::hash::Hash;

use bevy::asset::AssetPath;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_oomph::control::{
    ActionBuffer, ComboPhase, ComboPlayer, Contacts, FollowCamera, Interpolated, Motion, Platformer,
};
use bevy_oomph::oomph::control::Phase;
use bevy_oomph::oomph::{self as base, Capacities, LoadError};
use bevy_oomph::prelude::{
    Change, Emitted, Finished, Fire, Knockback, Oomph, OomphArea, OomphCamera, OomphCommands,
    OomphGroups, OomphIgnore, OomphPlugin, OwnTimeScale, Playing, Slider, SpawnedScene, SwapScene,
};
use bevy_oomph::{Comfort, OomphUpdate, PayloadValue, RuleFile, Rules};

macro_rules! implements {
    ($($type:ty),+ => $($traits:tt)*) => {
        const _: fn() = || {
            fn holds<T: $($traits)*>() {}
            $(holds::<$type>();)+
        };
    };
}

implements!(OomphPlugin => Plugin + Default);
implements!(OomphUpdate => ScheduleLabel + Clone + Debug + Eq + Hash);
implements!(Oomph => Resource);
implements!(RuleFile => Asset + Debug);
implements!(Playing => Copy + Debug + Eq + Hash);
implements!(PayloadValue => Clone + Debug);
implements!(f64, f32, i32, u32, bool, &'static str, String, Vec2, Vec3, Entity, Color => Into<PayloadValue>);
implements!(Fire, Knockback, Emitted, SwapScene, Finished, ComboPhase => Event + Clone + Debug);
implements!(Knockback, ComboPhase => EntityEvent);
implements!(Knockback, SwapScene, Finished, OomphCamera, OomphIgnore, Interpolated => Copy);
implements!(OomphCamera, OomphIgnore, OomphGroups, OomphArea, OwnTimeScale => Component + Clone + Debug + Default + Reflect);
implements!(SpawnedScene, ActionBuffer, ComboPlayer, FollowCamera => Component + Clone + Debug);
implements!(Platformer, Interpolated => Component + Clone + Debug + Default);
implements!(Motion, Contacts, OwnTimeScale => Copy + Debug + Default + PartialEq);

fn plugins(path: impl Into<AssetPath<'static>>, rules: Rules) -> [OomphPlugin; 2] {
    let tuned = OomphPlugin::new(path).seed(1_u64).three_d();
    let given = OomphPlugin::with_rules(rules).capacities(Capacities::default());
    [tuned, given]
}

fn firing(mut commands: Commands, entity: Entity, name: impl Into<base::Name> + Copy) {
    let fire: Fire = Fire::new(name).target(entity).with(name, 12);
    let playing: Playing = commands.fire(fire.stamped(1_u64, 2_u64));
    let _: Playing = commands.transition("level");
    commands.stop_playing(playing);
    commands.roll_back_effects(1_u64);
    commands.overlap(entity, entity, Change::Enter);
}

fn resource(oomph: &mut Oomph, file: Handle<RuleFile>, playing: Playing) {
    oomph.use_rules(file);
    oomph.comfort_mut().set(Slider::Shake, 0.5);
    oomph.stop_all();
    oomph.leave_scene();
    oomph.keep_covered(true);
    let oomph: &Oomph = oomph;
    let _: [bool; 2] = [oomph.is_ready(), oomph.is_playing(playing)];
    let _: (&Rules, &Comfort, &base::Frame) = (oomph.rules(), oomph.comfort(), oomph.frame());
}

fn rule_file(file: &RuleFile) -> Result<&Rules, &LoadError> {
    file.rules()
}

fn outcomes(knock: Knockback, emitted: Emitted, swap: SwapScene, finished: Finished) {
    let _: (Entity, Vec3) = (knock.entity, knock.velocity);
    let _: (base::Name, Option<Entity>) = (emitted.name, emitted.target);
    let _: base::Payload = emitted.payload;
    let _: [Playing; 2] = [swap.playing, finished.playing];
}

fn scene(spawned: SpawnedScene, scale: OwnTimeScale) {
    let _: (String, f32) = (spawned.path, scale.get());
    let _ = (OomphCamera, OomphIgnore, OomphUpdate);
    let _ = [OomphGroups(vec![String::new()]), OomphGroups::new(["a"])];
    let _ = [OomphArea(String::new()), OomphArea::new("water")];
}

fn actions(phase: ComboPhase) {
    let mut buffer = ActionBuffer::new(0.1_f32);
    buffer.press("dash");
    let _: bool = buffer.spend("dash");
    buffer.clear();
    let mut combo = ComboPlayer::new("sword");
    combo.press("attack");
    combo.start("slash");
    combo.confirm_hit();
    combo.interrupt();
    let _: Option<(&str, Phase)> = combo.playing();
    let _: (Entity, base::Name) = (phase.entity, phase.action);
    let _: (Option<Phase>, u32) = (phase.phase, phase.chain);
}

fn camera(target: Entity, limits: Rect) {
    let mut camera = FollowCamera::new(target).with_tuning("default");
    camera = camera.with_limits(limits);
    camera.snap();
    let _: (Vec<Entity>, base::Name) = (camera.targets, camera.tuning);
    let _: Option<Rect> = camera.limits;
    Interpolated::default().snap();
}

fn motor<B: Clone + Eq + Hash + Send + Sync>(input: &ButtonInput<B>, button: B) {
    let mut motor = Platformer::new("default");
    motor.set_run(1.0_f32);
    motor.set_jump(true);
    motor.read_jump(input, button);
    motor.set_velocity(Vec2::ZERO);
    let motion: Motion = motor.step(|_: Vec2, _: Vec2| false);
    let _: (f32, Vec2) = (motion.sidestep, motion.by);
    motor.moved(Contacts {
        floor: true,
        ceiling: false,
        left: false,
        right: false,
        floor_velocity: Vec2::ZERO,
    });
    let _: (Vec2, bool) = (motor.velocity(), motor.on_floor());
}

#[cfg(feature = "audio")]
fn sound(audio: &mut bevy_oomph::OomphAudio, theme: Handle<AudioSource>) {
    implements!(bevy_oomph::OomphAudio => Resource);
    implements!(bevy_oomph::BusPlayer => Component + Clone + Debug);
    let volume: f32 = audio.bus_volume("Music");
    audio.set_bus_volume("Music", volume);
    let _ = bevy_oomph::BusPlayer::new("Music", theme);
}

#[cfg(feature = "render")]
fn style(style: bevy_oomph::OomphStyle) {
    implements!(bevy_oomph::OomphStyle => Resource + Clone + Debug + Default);
    let _: (bevy::text::FontSource, f32, f32) = (style.font, style.particle_z, style.lumens);
}
