//! Each documented item of `oomph` in version 1, used with the types that it had.

use oomph::*;

use super::*;

fields!(camera::Follow { window: [f64; 2], smoothing: f64, offset: [f64; 2], platform_snap: bool, air_reach: f64, look_ahead: f64, turn_threshold: f64, turn_smoothing: f64, frame_margin: f64, min_zoom: f64, teleport_distance: Option<f64>, pixel_snap: bool }, ..);
implements!(camera::Follow: AutoTraits + Clone + Debug + Default);

implements!(camera::FollowCamera: AutoTraits + Clone + Debug + Default + PartialEq);
fn follow_camera_snap(it: &mut camera::FollowCamera) { camera::FollowCamera::snap(it) }
fn follow_camera_step(it: &mut camera::FollowCamera, tuning: &camera::Follow, dt: f64, shot: &camera::Shot<'_>) -> Option<camera::View> { camera::FollowCamera::step(it, tuning, dt, shot) }

fields!(camera::Shot { targets: &'static [[f64; 2]], on_floor: Option<bool>, view_size: [f64; 2], limits: Option<[[f64; 2]; 2]> }, ..);
implements!(camera::Shot<'static>: AutoTraits + Clone + Copy + Debug + Default);
fn shot_new<'a>(targets: &'a [[f64; 2]], view_size: [f64; 2]) -> camera::Shot<'a> { camera::Shot::new(targets, view_size) }

fields!(camera::View { centre: [f64; 2], zoom: f64 }, ..);
implements!(camera::View: AutoTraits + Clone + Copy + Debug + PartialEq);

implements!(camera::Track: AutoTraits + Clone + Copy + Debug + Default + PartialEq);
fn track_new(position: [f64; 2]) -> camera::Track { camera::Track::new(position) }
fn track_tick(it: &mut camera::Track, position: [f64; 2]) { camera::Track::tick(it, position) }
fn track_follow(it: &mut camera::Track, tuning: &camera::Follow, position: [f64; 2]) { camera::Track::follow(it, tuning, position) }
fn track_latest(it: &camera::Track) -> [f64; 2] { camera::Track::latest(it) }
fn track_at(it: &camera::Track, fraction: f64) -> [f64; 2] { camera::Track::at(it, fraction) }

implements!(control::JumpArc: AutoTraits + Clone + Debug);
fn jump_arc_full(tuning: &control::Movement) -> control::JumpArc { control::JumpArc::full(tuning) }
fn jump_arc_short(tuning: &control::Movement) -> control::JumpArc { control::JumpArc::short(tuning) }
fn jump_arc_height(it: &control::JumpArc) -> f64 { control::JumpArc::height(it) }
fn jump_arc_height_at(it: &control::JumpArc, seconds: f64) -> f64 { control::JumpArc::height_at(it, seconds) }
fn jump_arc_air_time_s(it: &control::JumpArc) -> f64 { control::JumpArc::air_time_s(it) }
fn jump_arc_distance(it: &control::JumpArc) -> f64 { control::JumpArc::distance(it) }
fn jump_arc_widest_gap(it: &control::JumpArc) -> f64 { control::JumpArc::widest_gap(it) }

implements!(control::ActionBuffer: AutoTraits + Clone + Debug + Default + PartialEq);
fn action_buffer_press(it: &mut control::ActionBuffer, name: &str) { control::ActionBuffer::press(it, name) }
fn action_buffer_step(it: &mut control::ActionBuffer, dt: f64, keep_s: f64) { control::ActionBuffer::step(it, dt, keep_s) }
fn action_buffer_spend(it: &mut control::ActionBuffer, name: &str) -> bool { control::ActionBuffer::spend(it, name) }
fn action_buffer_waiting(it: &control::ActionBuffer) -> impl Iterator<Item = (&str, f64)> { control::ActionBuffer::waiting(it) }
fn action_buffer_clear(it: &mut control::ActionBuffer) { control::ActionBuffer::clear(it) }

fields!(control::ComboEvent { action: Name, phase: Option<control::Phase>, chain: u32 }, ..);
implements!(control::ComboEvent: AutoTraits + Clone + Debug + PartialEq);

implements!(control::ComboPlayer: AutoTraits + Clone + Debug + Default + PartialEq);
fn combo_player_press(it: &mut control::ComboPlayer, name: &str) { control::ComboPlayer::press(it, name) }
fn combo_player_spend(it: &mut control::ComboPlayer, press: &str) -> bool { control::ComboPlayer::spend(it, press) }
fn combo_player_start(it: &mut control::ComboPlayer, combo: &control::Combo, action: &str) -> bool { control::ComboPlayer::start(it, combo, action) }
fn combo_player_confirm_hit(it: &mut control::ComboPlayer) { control::ComboPlayer::confirm_hit(it) }
fn combo_player_interrupt(it: &mut control::ComboPlayer) { control::ComboPlayer::interrupt(it) }
fn combo_player_step(it: &mut control::ComboPlayer, combo: &control::Combo, dt: f64) { control::ComboPlayer::step(it, combo, dt) }
fn combo_player_take_events(it: &mut control::ComboPlayer) -> impl Iterator<Item = control::ComboEvent> { control::ComboPlayer::take_events(it) }
fn combo_player_action(it: &control::ComboPlayer) -> Option<&str> { control::ComboPlayer::action(it) }
fn combo_player_phase(it: &control::ComboPlayer) -> Option<control::Phase> { control::ComboPlayer::phase(it) }
fn combo_player_frame(it: &control::ComboPlayer) -> Option<f64> { control::ComboPlayer::frame(it) }
fn combo_player_buffer(it: &control::ComboPlayer) -> &control::ActionBuffer { control::ComboPlayer::buffer(it) }

fields!(control::Action { anticipation_frames: f64, active_frames: f64, recovery_frames: f64, cancels: _ }, ..);
implements!(control::Action: AutoTraits + Clone + Debug);
fn action_start_of(it: &control::Action, phase: control::Phase) -> f64 { control::Action::start_of(it, phase) }
fn action_frames(it: &control::Action) -> f64 { control::Action::frames(it) }

fields!(control::Cancel { press: Name, into: _, from_frame: Option<f64>, until_frame: Option<f64>, on_hit: bool }, ..);
implements!(control::Cancel: AutoTraits + Clone + Debug);

fields!(control::Combo { buffer_frames: f64, start: _, actions: _ }, ..);
implements!(control::Combo: AutoTraits + Clone + Debug);
fn combo_signals(it: &control::Combo) -> impl Iterator<Item = Name> { control::Combo::signals(it) }

fn phase_variants(it: control::Phase) { use oomph::control::Phase as E; match it { E::Anticipation | E::Active | E::Recovery => {} } }
implements!(control::Phase: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [control::Phase] = control::Phase::ALL;
fn phase_name(it: control::Phase) -> &'static str { control::Phase::name(it) }
fn phase_from_name(name: &str) -> Option<control::Phase> { control::Phase::from_name(name) }
fn phase_signal(it: control::Phase, action: &str) -> Name { control::Phase::signal(it, action) }

implements!(control::JumpGrace: AutoTraits + Clone + Debug + Default + PartialEq);
fn jump_grace_press(it: &mut control::JumpGrace) { control::JumpGrace::press(it) }
fn jump_grace_step(it: &mut control::JumpGrace, dt: f64, on_floor: bool, coyote_s: f64, buffer_s: f64) -> bool { control::JumpGrace::step(it, dt, on_floor, coyote_s, buffer_s) }
fn jump_grace_spend_press(it: &mut control::JumpGrace) -> bool { control::JumpGrace::spend_press(it) }
fn jump_grace_leave_floor(it: &mut control::JumpGrace) { control::JumpGrace::leave_floor(it) }
fn jump_grace_coyote_left_s(it: &control::JumpGrace) -> f64 { control::JumpGrace::coyote_left_s(it) }
fn jump_grace_buffer_left_s(it: &control::JumpGrace) -> f64 { control::JumpGrace::buffer_left_s(it) }

fields!(control::Contacts { floor: bool, ceiling: bool, left: bool, right: bool, floor_velocity: [f64; 2] });
implements!(control::Contacts: AutoTraits + Clone + Copy + Debug + Default + PartialEq);

fn jump_variants(it: control::Jump) { use oomph::control::Jump as E; match it { E::Floor | E::Coyote | E::Air => {}, _ => {} } }
implements!(control::Jump: AutoTraits + Clone + Copy + Debug + PartialEq + Eq);
fn jump_name(it: control::Jump) -> &'static str { control::Jump::name(it) }

fields!(control::Motion { sidestep: f64, velocity: [f64; 2], jump: Option<control::Jump> }, ..);
implements!(control::Motion: AutoTraits + Clone + Copy + Debug + Default + PartialEq);

implements!(control::Motor: AutoTraits + Clone + Debug + Default + PartialEq);
fn motor_set_run(it: &mut control::Motor, direction: f64) { control::Motor::set_run(it, direction) }
fn motor_set_jump(it: &mut control::Motor, held: bool) { control::Motor::set_jump(it, held) }
fn motor_set_velocity(it: &mut control::Motor, velocity: [f64; 2]) { control::Motor::set_velocity(it, velocity) }
fn motor_knock(it: &mut control::Motor, velocity: [f64; 2]) { control::Motor::knock(it, velocity) }
fn motor_step(it: &mut control::Motor, tuning: &control::Movement, dt: f64, blocked: impl FnMut([f64; 2], [f64; 2]) -> bool) -> control::Motion { control::Motor::step(it, tuning, dt, blocked) }
fn motor_moved(it: &mut control::Motor, contacts: control::Contacts) -> Option<f64> { control::Motor::moved(it, contacts) }
fn motor_velocity(it: &control::Motor) -> [f64; 2] { control::Motor::velocity(it) }
fn motor_on_floor(it: &control::Motor) -> bool { control::Motor::on_floor(it) }
fn motor_grace(it: &control::Motor) -> &control::JumpGrace { control::Motor::grace(it) }

fn aid_variants(it: control::Aid) { use oomph::control::Aid as E; match it { E::CoyoteTime | E::JumpBuffer | E::VariableHeight | E::ApexFloat | E::FastFall | E::CornerCorrection => {}, _ => {} } }
implements!(control::Aid: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [control::Aid] = control::Aid::ALL;
fn aid_name(it: control::Aid) -> &'static str { control::Aid::name(it) }
fn aid_from_name(name: &str) -> Option<control::Aid> { control::Aid::from_name(name) }

fields!(control::Movement { jump_height: f64, time_to_apex_s: f64, sustain_s: f64, coyote_s: f64, buffer_s: f64, variable_height: bool, release_gravity: f64, apex_gravity: f64, apex_band: f64, fall_gravity: f64, max_fall_speed: f64, corner_correction: f64, air_jumps: u32, run_speed: f64, acceleration: f64, friction: f64, air_acceleration: f64, air_friction: f64, stun_s: f64 }, ..);
implements!(control::Movement: AutoTraits + Clone + Debug + Default);
fn movement_without(it: control::Movement, aid: control::Aid) -> control::Movement { control::Movement::without(it, aid) }
fn movement_launch_speed(it: &control::Movement) -> f64 { control::Movement::launch_speed(it) }
fn movement_gravity(it: &control::Movement) -> f64 { control::Movement::gravity(it) }

fields!(frame::Command::Sound { 0: sound::SoundCommand });
fields!(frame::Command::Knockback { target: Id, velocity: Point }, ..);
fields!(frame::Command::Emit { name: Name, target: Option<Id>, handle: Handle }, ..);
fields!(frame::Command::SetProperty { target: Id, name: Name, value: frame::PropertyValue }, ..);
fields!(frame::Command::SwapScene { 0: Handle });
fields!(frame::Command::Finished { 0: Handle });
fn command_variants(it: frame::Command) { use oomph::frame::Command as E; match it { E::Sound { .. } | E::Knockback { .. } | E::Emit { .. } | E::SetProperty { .. } | E::SwapScene { .. } | E::Finished { .. } => {}, _ => {} } }
implements!(frame::Command: AutoTraits + Clone + Debug + PartialEq + From<sound::SoundCommand>);

fields!(frame::PropertyValue::Number { 0: f64 });
fields!(frame::PropertyValue::Color { 0: Color });
fn property_value_variants(it: frame::PropertyValue) { use oomph::frame::PropertyValue as E; match it { E::Number { .. } | E::Color { .. } => {}, _ => {} } }
implements!(frame::PropertyValue: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(frame::Look { target: Id, flash: Color, emission: f32, tint: Color, hidden: bool, scale: Point, pivot: f32, offset: Point, rotation_deg: f32 }, ..);
implements!(frame::Look: AutoTraits + Clone + Copy + Debug + PartialEq);
fn look_at_rest(target: Id) -> frame::Look { frame::Look::at_rest(target) }
fn look_is_colored(it: &frame::Look) -> bool { frame::Look::is_colored(it) }
fn look_is_deformed(it: &frame::Look) -> bool { frame::Look::is_deformed(it) }

fields!(frame::View { camera: Id, trauma: f32, offset: [f32; 2], rotation_deg: [f32; 3], shift: Point, zoom: f32, pan: Point, held_zoom: f32 }, ..);
implements!(frame::View: AutoTraits + Clone + Copy + Debug + PartialEq);
fn view_is_still(it: &frame::View) -> bool { frame::View::is_still(it) }
fn view_has_travelled(it: &frame::View) -> bool { frame::View::has_travelled(it) }

fields!(frame::Banner { text: Name, color: Color, size: f32, scale: f32, y: f32 }, ..);
implements!(frame::Banner: AutoTraits + Clone + Debug + PartialEq);

fields!(frame::Screen { shockwave: Option<frame::Shockwave>, radial_blur: f32, chromatic_aberration: f32, desaturation: f32, speed_lines: Color, speed_lines_s: f32, vignette: Color, overlay: Color, wipe: Option<f32>, letterbox: f32, fade: Color, banner: Option<frame::Banner> }, ..);
implements!(frame::Screen: AutoTraits + Clone + Debug + Default + PartialEq);
fn screen_is_clear(it: &frame::Screen) -> bool { frame::Screen::is_clear(it) }
fn screen_distorts(it: &frame::Screen) -> bool { frame::Screen::distorts(it) }

fields!(frame::Shockwave { space: Space, position: Point, radius: f32, strength: f32 }, ..);
implements!(frame::Shockwave: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(frame::Decal { id: Id, space: Space, target: Option<Id>, position: Point, normal: Point, rotation_deg: f32, size: f32, texture: frame::Texture, color: Color }, ..);
implements!(frame::Decal: AutoTraits + Clone + Debug);

fields!(frame::Ghost { id: Id, target: Id, color: Color }, ..);
implements!(frame::Ghost: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(frame::Light { id: Id, space: Space, position: Point, color: Color, energy: f32, radius: f32 }, ..);
implements!(frame::Light: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(frame::Particle { position: Point, length: f32, axis: Point, width: f32, color: Color }, ..);
implements!(frame::Particle: AutoTraits + Clone + Copy + Debug + Default + PartialEq);

fields!(frame::ParticleBatch { space: Space, texture: frame::Texture, blend: frame::Blend, aligned: bool, particles: Vec<frame::Particle> }, ..);
implements!(frame::ParticleBatch: AutoTraits + Clone + Debug);

fields!(frame::Popup { id: Id, space: Space, position: Point, text: Name, color: Color, size: f32, scale: f32 }, ..);
implements!(frame::Popup: AutoTraits + Clone + Debug + PartialEq);

fields!(frame::Spawn { id: Id, space: Space, position: Point, direction: Option<Point>, scene: Name }, ..);
implements!(frame::Spawn: AutoTraits + Clone + Debug + PartialEq);

fn blend_variants(it: frame::Blend) { use oomph::frame::Blend as E; match it { E::Mix | E::Add => {}, _ => {} } }
implements!(frame::Blend: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [frame::Blend] = frame::Blend::ALL;
fn blend_name(it: frame::Blend) -> &'static str { frame::Blend::name(it) }
fn blend_from_name(name: &str) -> Option<frame::Blend> { frame::Blend::from_name(name) }

fn mask_variants(it: frame::Mask) { use oomph::frame::Mask as E; match it { E::Glow | E::Circle | E::Square | E::Spark | E::Star | E::Puff | E::Ring | E::Splat | E::Scorch => {}, _ => {} } }
implements!(frame::Mask: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [frame::Mask] = frame::Mask::ALL;
fn mask_name(it: frame::Mask) -> &'static str { frame::Mask::name(it) }
fn mask_from_name(name: &str) -> Option<frame::Mask> { frame::Mask::from_name(name) }
fn mask_rgba(it: frame::Mask, size: u32) -> Vec<u8> { frame::Mask::rgba(it, size) }

fields!(frame::Texture::Mask { 0: frame::Mask });
fields!(frame::Texture::File { 0: _ });
fn texture_variants(it: frame::Texture) { use oomph::frame::Texture as E; match it { E::Mask { .. } | E::File { .. } => {}, _ => {} } }
implements!(frame::Texture: AutoTraits + Clone + Debug);
fn texture_name(it: &frame::Texture) -> &str { frame::Texture::name(it) }

fields!(frame::Frame { time_scale: f64, paused_targets: Vec<Id>, views: Vec<frame::View>, screen: frame::Screen, looks: Vec<frame::Look>, particles: Vec<frame::ParticleBatch>, popups: Vec<frame::Popup>, decals: Vec<frame::Decal>, lights: Vec<frame::Light>, ghosts: Vec<frame::Ghost>, spawns: Vec<frame::Spawn>, ducks: Vec<frame::Duck>, rumble: Vec<frame::Rumble>, commands: Vec<Command>, warnings: Vec<Warning> }, ..);
implements!(frame::Frame: AutoTraits + Clone + Debug + Default);
fn frame_view(it: &Frame) -> &frame::View { frame::Frame::view(it) }
fn frame_look(it: &Frame, target: Id) -> Option<&frame::Look> { frame::Frame::look(it, target) }
fn frame_time_scale_of(it: &Frame, target: Id) -> f64 { frame::Frame::time_scale_of(it, target) }
fn frame_duck_db(it: &Frame, bus: &str) -> f32 { frame::Frame::duck_db(it, bus) }
fn frame_particle_count(it: &Frame) -> usize { frame::Frame::particle_count(it) }

fields!(frame::Duck { bus: Name, db: f32 }, ..);
implements!(frame::Duck: AutoTraits + Clone + Debug + PartialEq);

fields!(frame::Rumble { pad: Option<u32>, low: f32, high: f32 }, ..);
implements!(frame::Rumble: AutoTraits + Clone + Copy + Debug + PartialEq);

implements!(sound::Bank: AutoTraits + Clone + Debug + Default);
fn bank_parts(it: &sound::Bank) -> impl Iterator<Item = &sound::Part> { sound::Bank::parts(it) }
fn bank_clips(it: &sound::Bank) -> impl Iterator<Item = &std::sync::Arc<sound::Clip>> { sound::Bank::clips(it) }

implements!(sound::Clip: AutoTraits + Debug + PartialEq);
fn clip_key(it: &sound::Clip) -> u64 { sound::Clip::key(it) }
fn clip_source(it: &sound::Clip) -> &sound::ClipSource { sound::Clip::source(it) }
fn clip_length_s(it: &sound::Clip) -> f64 { sound::Clip::length_s(it) }

fields!(sound::ClipSource::File { 0: sound::SoundFile });
fields!(sound::ClipSource::Synth { 0: _ });
fn clip_source_variants(it: sound::ClipSource) { use oomph::sound::ClipSource as E; match it { E::File { .. } | E::Synth { .. } => {} } }
implements!(sound::ClipSource: AutoTraits + Debug);

implements!(sound::SoundFile: AutoTraits + Debug);
fn sound_file_path(it: &sound::SoundFile) -> &str { sound::SoundFile::path(it) }
fn sound_file_measured(it: &sound::SoundFile, length_s: f64) { sound::SoundFile::measured(it, length_s) }
fn sound_file_unreadable(it: &sound::SoundFile, cause: impl std::fmt::Display) -> Diagnostic { sound::SoundFile::unreadable(it, cause) }

fields!(sound::Fade { voice: sound::VoiceId, level: f64, delay_s: f64, length_s: f64 }, ..);
implements!(sound::Fade: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(sound::Part { clip: std::sync::Arc<sound::Clip>, gain_db: f64, offset_s: f64, looping: bool }, ..);
implements!(sound::Part: AutoTraits + Clone + Debug + PartialEq);

fields!(sound::Play { voice: sound::VoiceId, cue: Name, pitch: f64, volume_db: f64, level: f64, bus: Name, position: Option<sound::Position> }, ..);
implements!(sound::Play: AutoTraits + Clone + Debug + PartialEq);
fn play_parts(it: &sound::Play) -> impl Iterator<Item = &sound::Part> { sound::Play::parts(it) }

fields!(sound::Position { point: Point, space: Space, max_distance: f64 }, ..);
implements!(sound::Position: AutoTraits + Clone + Copy + Debug + PartialEq);

fields!(sound::SoundCommand::Play { 0: sound::Play });
fields!(sound::SoundCommand::PlayStem { 0: sound::Play });
fields!(sound::SoundCommand::Fade { 0: sound::Fade });
fields!(sound::SoundCommand::Stop { 0: sound::Fade });
fields!(sound::SoundCommand::Adjust { voice: sound::VoiceId, pitch: f64, position: Option<sound::Position> }, ..);
fn sound_command_variants(it: sound::SoundCommand) { use oomph::sound::SoundCommand as E; match it { E::Play { .. } | E::PlayStem { .. } | E::Fade { .. } | E::Stop { .. } | E::Adjust { .. } => {}, _ => {} } }
implements!(sound::SoundCommand: AutoTraits + Clone + Debug + PartialEq);
implements!(Command: From<sound::SoundCommand>);

fields!(sound::VoiceId { 0: u64 });
implements!(sound::VoiceId: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);

fields!(trace::Action::Fire { 0: Event });
fields!(trace::Action::Transition { 0: Event });
fields!(trace::Action::Stop { 0: Name });
fields!(trace::Action::Pause { 0: bool });
fields!(trace::Action::RollBack { 0: u64 });
fn action_variants(it: trace::Action) { use oomph::trace::Action as E; match it { E::Fire { .. } | E::Transition { .. } | E::Stop { .. } | E::Pause { .. } | E::RollBack { .. } => {}, _ => {} } }
implements!(trace::Action: AutoTraits + Clone + Debug + PartialEq);
fn action_line(it: &trace::Action, t: f64) -> String { trace::Action::line(it, t) }

fn trace_line(t: f64, frame: &Frame) -> serde_json::Value { trace::line(t, frame) }

implements!(trace::Playback<'static>: AutoTraits + Debug);
fn playback_time_s(it: &trace::Playback<'_>) -> f64 { trace::Playback::time_s(it) }
fn playback_is_done(it: &trace::Playback<'_>) -> bool { trace::Playback::is_done(it) }
fn playback_step<'p>(it: &mut trace::Playback<'_>, player: &'p mut Player) -> &'p Frame { trace::Playback::step(it, player) }

implements!(trace::Recording: AutoTraits + Clone + Debug + Default + PartialEq + FromIterator<(f64, trace::Action)>);
fn recording_parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<trace::Recording, LoadError> { trace::Recording::parse(name, bytes) }
fn recording_actions(it: &trace::Recording) -> &[(f64, trace::Action)] { trace::Recording::actions(it) }
fn recording_end_s(it: &trace::Recording) -> f64 { trace::Recording::end_s(it) }
fn recording_camera(it: &trace::Recording) -> Camera { trace::Recording::camera(it) }
fn recording_play(it: &trace::Recording, fps: f64) -> trace::Playback<'_> { trace::Recording::play(it, fps) }
use oomph::Diagnostic as _;
use oomph::Name as _;
use oomph::Severity as _;

fields!(Color { r: f32, g: f32, b: f32, a: f32 });
implements!(Color: AutoTraits + Clone + Copy + Debug + Default + PartialEq + From<[f32; 4]> + Display);
implements!([f32; 4]: From<Color>);
implements!(Datum: From<Color>);
const _: Color = Color::WHITE;
const fn color_new(r: f32, g: f32, b: f32, a: f32) -> Color { Color::new(r, g, b, a) }
fn color_parse(text: &str) -> Option<Color> { Color::parse(text) }

fields!(Comfort { reduced_motion: bool, flash_limiter: bool }, ..);
implements!(Comfort: AutoTraits + Clone + Copy + Debug + PartialEq + Default);
fn comfort_get(it: &Comfort, slider: Slider) -> f64 { Comfort::get(it, slider) }
fn comfort_set(it: &mut Comfort, slider: Slider, value: f64) { Comfort::set(it, slider, value) }

fn slider_variants(it: Slider) { use oomph::Slider as E; match it { E::Shake | E::Flash | E::HitPause | E::ScreenEffects | E::Particles | E::Rumble => {}, _ => {} } }
implements!(Slider: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [Slider] = Slider::ALL;
fn slider_name(it: Slider) -> &'static str { Slider::name(it) }
fn slider_from_name(name: &str) -> Option<Slider> { Slider::from_name(name) }

fields!(Datum::Number { 0: f64 });
fields!(Datum::Bool { 0: bool });
fields!(Datum::Text { 0: Name });
fields!(Datum::Vector2 { 0: [f32; 2] });
fields!(Datum::Vector3 { 0: Point });
fields!(Datum::Color { 0: Color });
fields!(Datum::Body { 0: Body });
fn datum_variants(it: Datum) { use oomph::Datum as E; match it { E::Number { .. } | E::Bool { .. } | E::Text { .. } | E::Vector2 { .. } | E::Vector3 { .. } | E::Color { .. } | E::Body { .. } => {}, _ => {} } }
implements!(Datum: AutoTraits + Clone + Debug + PartialEq + From<f64> + From<f32> + From<i32> + From<u32> + From<bool> + From<&'static str> + From<String> + From<[f32; 2]> + From<[f32; 3]> + From<Color> + From<Body>);

fields!(Event { trigger: Trigger, target: Option<Body>, payload: Payload, groups: _, parts: _, stamp: Option<Stamp> }, ..);
implements!(Event: AutoTraits + Clone + Debug + PartialEq + From<Trigger> + From<&'static str>);
fn event_new(signal: impl Into<Name>) -> Event { Event::new(signal) }
fn event_overlap(area: impl Into<Name>, change: Change) -> Event { Event::overlap(area, change) }
fn event_target(it: Event, body: impl Into<Body>) -> Event { Event::target(it, body) }
fn event_with(it: Event, key: impl Into<Name>, value: impl Into<Datum>) -> Event { Event::with(it, key, value) }
fn event_in_group(it: Event, group: impl Into<Name>) -> Event { Event::in_group(it, group) }
fn event_part(it: Event, name: impl Into<Name>, body: impl Into<Body>) -> Event { Event::part(it, name, body) }
fn event_stamped(it: Event, tick: u64, id: u64) -> Event { Event::stamped(it, tick, id) }

implements!(Payload: AutoTraits + Clone + Debug + Default + PartialEq);
fn payload_get<'it>(it: &'it Payload, key: &str) -> Option<&'it Datum> { Payload::get(it, key) }
fn payload_set(it: &mut Payload, key: impl Into<Name>, value: impl Into<Datum>) { Payload::set(it, key, value) }
fn payload_iter(it: &Payload) -> impl Iterator<Item = (&str, &Datum)> { Payload::iter(it) }

fields!(Stamp { tick: u64, id: u64 }, ..);
implements!(Stamp: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash);
use oomph::Command as _;
use oomph::Frame as _;

fn ease_variants(it: Ease) { use oomph::Ease as E; match it { E::Linear | E::InQuad | E::OutQuad | E::InOutQuad | E::InCubic | E::OutCubic | E::InOutCubic | E::InSine | E::OutSine | E::InOutSine | E::InExpo | E::OutExpo | E::InOutExpo | E::InBack | E::OutBack | E::InOutBack | E::InElastic | E::OutElastic | E::InOutElastic | E::InBounce | E::OutBounce | E::InOutBounce | E::Spring => {}, _ => {} } }
implements!(Ease: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [Ease] = Ease::ALL;
fn ease_name(it: Ease) -> &'static str { Ease::name(it) }
fn ease_from_name(name: &str) -> Option<Ease> { Ease::from_name(name) }
fn ease_at(it: Ease, progress: f64) -> f64 { Ease::at(it, progress) }

implements!(Player: AutoTraits + Clone + Debug);
fn player_roll_back(it: &mut Player, tick: u64) { Player::roll_back(it, tick) }
fn player_save(it: &Player) -> Snapshot { Player::save(it) }
fn player_restore(it: &mut Player, snapshot: &Snapshot) { Player::restore(it, snapshot) }
fn player_step(it: &mut Player, seconds: impl Into<f64>) -> &Frame { Player::step(it, seconds) }
fn player_new(rules: Rules) -> Player { Player::new(rules) }
fn player_with(rules: Rules, seed: u64, capacities: Capacities) -> Player { Player::with(rules, seed, capacities) }
fn player_fire(it: &mut Player, event: impl Into<Event>) -> Handle { Player::fire(it, event) }
fn player_transition(it: &mut Player, event: impl Into<Event>) -> Handle { Player::transition(it, event) }
fn player_keep_covered(it: &mut Player, covered: bool) { Player::keep_covered(it, covered) }
fn player_stop(it: &mut Player, handle: Handle) { Player::stop(it, handle) }
fn player_stop_all(it: &mut Player) { Player::stop_all(it) }
fn player_leave_scene(it: &mut Player) { Player::leave_scene(it) }
fn player_sync_music(it: &mut Player, position_s: f64) { Player::sync_music(it, position_s) }
fn player_is_running(it: &Player, handle: Handle) -> bool { Player::is_running(it, handle) }
fn player_payload(it: &Player, handle: Handle) -> Option<&Payload> { Player::payload(it, handle) }
fn player_is_playing(it: &Player) -> bool { Player::is_playing(it) }
fn player_is_idle(it: &Player) -> bool { Player::is_idle(it) }
fn player_has_new_events(it: &Player) -> bool { Player::has_new_events(it) }
fn player_follow_targets(it: &mut Player, locate: impl FnMut(Id) -> Option<Point>) { Player::follow_targets(it, locate) }
fn player_remove_target(it: &mut Player, target: Id) { Player::remove_target(it, target) }
fn player_set_cameras(it: &mut Player, cameras: impl IntoIterator<Item = Camera>) { Player::set_cameras(it, cameras) }
fn player_set_paused(it: &mut Player, paused: bool) { Player::set_paused(it, paused) }
fn player_game_speed(it: &Player) -> f64 { Player::game_speed(it) }
fn player_set_game_speed(it: &mut Player, speed: f64) { Player::set_game_speed(it, speed) }
fn player_comfort(it: &Player) -> &Comfort { Player::comfort(it) }
fn player_comfort_mut(it: &mut Player) -> &mut Comfort { Player::comfort_mut(it) }
fn player_rules(it: &Player) -> &Rules { Player::rules(it) }
fn player_set_rules(it: &mut Player, rules: Rules) { Player::set_rules(it, rules) }
fn player_frame(it: &Player) -> &Frame { Player::frame(it) }

fields!(Capacities { rules: usize, effects: usize, particles: usize, debris: usize, popups: usize, decals: usize, lights: usize, scenes: usize, voices: usize }, ..);
implements!(Capacities: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Default);

implements!(Handle: AutoTraits + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + From<u64>);
implements!(u64: From<Handle>);
const _: Handle = Handle::NONE;

implements!(Snapshot: AutoTraits + Clone + Debug);

implements!(Warning: AutoTraits + Clone + Debug + PartialEq + Eq + Display);

implements!(Disk: AutoTraits + Clone + Debug + Default + Files);
fn disk_around(path: impl AsRef<std::path::Path>) -> Disk { Disk::around(path) }
fn disk_locate(it: &Disk, path: &str) -> Option<std::path::PathBuf> { Disk::locate(it, path) }

struct OwnFiles;
impl Files for OwnFiles {
    fn read(&self, _: &str) -> std::io::Result<Vec<u8>> { unreachable!() }
    fn list(&self, _: &str) -> Option<Vec<String>> { unreachable!() }
    fn lacks(&self, _: &str) -> bool { unreachable!() }
}
const _: &dyn Files = &OwnFiles;

fn change_variants(it: Change) { use oomph::Change as E; match it { E::Enter | E::Exit => {} } }
implements!(Change: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash);
const _: &'static [Change] = Change::ALL;
fn change_name(it: Change) -> &'static str { Change::name(it) }
fn change_from_name(name: &str) -> Option<Change> { Change::from_name(name) }

fields!(Trigger::Signal { 0: Name });
fields!(Trigger::Overlap { 0: Name, 1: Change });
fn trigger_variants(it: Trigger) { use oomph::Trigger as E; match it { E::Signal { .. } | E::Overlap { .. } => {}, _ => {} } }
implements!(Trigger: AutoTraits + Clone + Debug + PartialEq + Eq + Hash + Display);
implements!(Event: From<Trigger>);
fn trigger_name(it: &Trigger) -> &Name { Trigger::name(it) }

fields!(LoadError { diagnostics: Vec<Diagnostic>, paths: Vec<String> }, ..);
implements!(LoadError: AutoTraits + Clone + Display + Debug + std::error::Error);

implements!(Rules: AutoTraits + Clone + Debug + Default);
fn rules_load(path_or_profile: &str) -> Result<Rules, LoadError> { Rules::load(path_or_profile) }
fn rules_load_from(files: &dyn Files, paths: &[impl AsRef<str>]) -> Result<Rules, LoadError> { Rules::load_from(files, paths) }
fn rules_parse(text: impl AsRef<[u8]>) -> Result<Rules, LoadError> { Rules::parse(text) }
fn rules_warnings(it: &Rules) -> &[Diagnostic] { Rules::warnings(it) }
fn rules_movement<'it>(it: &'it Rules, name: &str) -> Option<&'it control::Movement> { Rules::movement(it, name) }
fn rules_combo<'it>(it: &'it Rules, name: &str) -> Option<&'it control::Combo> { Rules::combo(it, name) }
fn rules_camera<'it>(it: &'it Rules, name: &str) -> Option<&'it camera::Follow> { Rules::camera(it, name) }
fn rules_bank(it: &Rules) -> &sound::Bank { Rules::bank(it) }

fields!(Body { id: Id, space: Space, position: Point, head: f32, feet: f32 }, ..);
implements!(Body: AutoTraits + Clone + Copy + Debug + PartialEq + From<u64>);
implements!(Datum: From<Body>);
fn body_new(id: Id) -> Body { Body::new(id) }
fn body_at(it: Body, a1: [f32; 2]) -> Body { Body::at(it, a1) }
fn body_placed(it: Body, space: Space, position: Point) -> Body { Body::placed(it, space, position) }
fn body_reaching(it: Body, head: f32, feet: f32) -> Body { Body::reaching(it, head, feet) }

fields!(Camera { id: Id, space: Space, position: Point, forward: Point, size: [f32; 2], room: [f32; 4] }, ..);
implements!(Camera: AutoTraits + Clone + Copy + Debug + PartialEq + Default);
fn camera_new(id: Id, space: Space, position: Point) -> Camera { Camera::new(id, space, position) }

fn id(it: Id) -> u64 { it }

fn point(it: Point) -> [f32; 3] { it }

fields!(Space::TwoD { 0: Id });
fields!(Space::ThreeD { 0: Id });
fn space_variants(it: Space) { use oomph::Space as E; match it { E::TwoD { .. } | E::ThreeD { .. } => {} } }
implements!(Space: AutoTraits + Clone + Copy + Debug + PartialEq + Eq + Hash + Default);
fn space_is_3d(it: Space) -> bool { Space::is_3d(it) }

// These have types that `oomph` does not name, so they are held by their use.
fn event_groups(it: &Event) -> (&[Name], &[(Name, Body)]) { (&it.groups, &it.parts) }
fn datum_from_name(it: Name) -> Datum { it.into() }
fn name_text(it: &str) -> String { Name::from(it).as_str().to_owned() }
fn cancel_into(it: &control::Cancel) -> &str { &it.into }
fn action_cancels(it: &control::Action) -> Vec<f64> { it.cancels.iter().filter_map(|cancel| cancel.from_frame).collect() }
fn combo_start(it: &control::Combo) -> Option<f64> { Some(it.actions.get(it.start.get("attack")?.as_str())?.active_frames) }
fn texture_file(it: &frame::Texture) -> Option<&str> { if let frame::Texture::File(file) = it { Some(&file.path) } else { None } }
fn sound_file_place(it: &sound::SoundFile) -> usize { it.place().line() }

// From `oomph-format`.
fields!(Diagnostic { name: &'static str, severity: Severity, message: String, fix: String }, ..);
implements!(Diagnostic: Send + Sync + Clone + Debug + Display);
fn diagnostic_methods(it: &Diagnostic) -> (bool, String) { (it.is_error(), it.colored()) }
fn diagnostic_place(it: &Diagnostic) -> (&str, usize, std::ops::Range<usize>, &str) { (it.place.file(), it.place.line(), it.place.range(), it.place.text()) }
fn severity_name(it: Severity) -> &'static str { match it { Severity::Note | Severity::Warning | Severity::Error => it.name() } }
implements!(Severity: AutoTraits + Copy + Debug + Ord + Hash);
