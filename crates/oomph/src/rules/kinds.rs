//! The list of effect kinds.

use oomph_format::{Field, Name, Node, Reader, Record, Variant};

use crate::channel::user::{OwnEffect, UserKinds};
use crate::channel::{
    Channels, audio_filter, camera, duck, game, hud, invoke, particles, replica, rumble, screen,
    sound, target, time, world,
};
use crate::comfort::Comfort;
use crate::effect::about::{About, Timing};
use crate::effect::facts::{Facts, Summary};
use crate::effect::kind::{Before, Kind};
use crate::effect::resolver::Resolver;
use crate::effect::start::Start;
use crate::library::Library;
use crate::value::inputs::Inputs;

macro_rules! effect_kinds {
    ($($name:literal => $variant:ident($kind:ty) in $($mixer:ident).+,)*) => {
        /// An effect's type, with the keys that belong to it. Ask it what it does: a match on it
        /// would miss the kinds that come later.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum EffectKind {
            $(#[doc = $name] $variant($kind),)*
            /// One from the `effects` section.
            Own(OwnEffect),
        }

        impl EffectKind {
            /// Every built-in type's name, with what is true of it.
            pub const ALL: &[(&str, About)] = &[$(($name, <$kind>::ABOUT)),*];

            /// Each built-in type, with its own keys.
            pub fn variants() -> Vec<Variant> {
                let all: &[(_, _, fn() -> _)] = &[$(($name, <$kind>::DOC, <$kind>::fields)),*];
                all.iter().map(|(name, doc, fields)| Variant::new(name, doc, fields())).collect()
            }

            /// Its `type` in a file.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $name,)* Self::Own(own) => &own.kind.name,
                }
            }

            /// What is true of every effect of this kind.
            pub fn about(&self) -> &About {
                match self {
                    $(Self::$variant(_) => &<$kind>::ABOUT,)* Self::Own(own) => &own.kind.about,
                }
            }

            /// Its own keys.
            pub fn fields(&self) -> &[Field] {
                match self { $(Self::$variant(_) => <$kind>::fields(),)* Self::Own(own) => own.fields(), }
            }

            /// What it names and what it spends.
            pub fn facts(&self) -> Facts<'_> {
                match self {
                    $(Self::$variant(kind) => kind.facts(),)* Self::Own(own) => own.facts(),
                }
            }

            /// A few words on it, if it has more to say than its name.
            pub fn summary(&self) -> Option<Summary<'_>> {
                match self {
                    $(Self::$variant(kind) => kind.summary(),)* Self::Own(_) => None,
                }
            }

            pub(crate) fn own_length_s(&self, library: Library<'_>, inputs: Inputs<'_>) -> Option<f64> {
                match self {
                    $(Self::$variant(kind) => kind.own_length_s(library, inputs),)* Self::Own(_) => None,
                }
            }

            pub(crate) fn before(&self, values: &mut Resolver<'_>, comfort: &Comfort) -> Option<Before> {
                match self {
                    $(Self::$variant(kind) => kind.before(values, comfort),)* Self::Own(_) => None,
                }
            }

            pub(crate) fn start(&self, start: &mut Start<'_>, channels: &mut Channels) {
                match self {
                    $(Self::$variant(kind) => kind.start(start, &mut channels.$($mixer).+),)* Self::Own(own) => own.start(start, &mut channels.user),
                }
            }

            pub(crate) fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
                let own = reader.context::<UserKinds>();
                let written = node.get("type").and_then(Node::text);
                if let Some(kind) = written.and_then(|name| own?.get(name)) {
                    return OwnEffect::read(kind.clone(), node, field, reader).map(Self::Own);
                }
                let built_in = [$($name),*];
                if !written.is_some_and(|name| built_in.contains(&name.as_str())) {
                    let own = Vec::from_iter(own.into_iter().flat_map(UserKinds::keys).cloned());
                    let names = own.iter().map(Name::as_str).chain(built_in);
                    reader.tag(node, field, "type", &Vec::from_iter(names))?;
                }
                match written?.as_str() {
                    $($name => read_beside_timing(node, field, reader).map(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

fn read_beside_timing<K: Record>(node: &Node, field: &Field, reader: &mut Reader) -> Option<K> {
    reader.tagged_object(node, field, "type", &[K::fields(), Timing::fields()])?;
    K::read_fields(node, reader)
}

// Each kind's name, its declaration, and the part of `Channels` that is its `Mixer`.
effect_kinds! {
    "hit_pause" => HitPause(time::HitPause) in time,
    "time_scale" => TimeScale(time::TimeScale) in time,
    "camera_shake" => CameraShake(camera::shake::CameraShake) in camera.shakes,
    "camera_kick" => CameraKick(camera::kick::CameraKick) in camera.kicks,
    "camera_zoom" => CameraZoom(camera::travel::CameraZoom) in camera.zooms,
    "camera_lerp" => CameraLerp(camera::travel::CameraLerp) in camera.lerps,
    "camera_spring" => CameraSpring(camera::spring::CameraSpring) in camera.springs,
    "camera_bob" => CameraBob(camera::gait::CameraBob) in camera.gaits,
    "camera_roll" => CameraRoll(camera::gait::CameraRoll) in camera.gaits,
    "camera_recoil" => CameraRecoil(camera::recoil::CameraRecoil) in camera.recoils,
    "flash_overlay" => FlashOverlay(screen::flash::FlashOverlay) in screen.flashes,
    "screen_fade" => ScreenFade(screen::flash::ScreenFade) in screen.fades,
    "screen_effect" => ScreenEffect(screen::filter::ScreenEffect) in screen.filters,
    "banner" => Banner(screen::banner::Banner) in screen.banners,
    "hit_flash" => HitFlash(target::color::HitFlash) in target.changes,
    "tint" => Tint(target::color::Tint) in target.changes,
    "blink" => Blink(target::color::Blink) in target.changes,
    "squash" => Squash(target::deform::Squash) in target.changes,
    "punch" => Punch(target::deform::Punch) in target.changes,
    "vibrate" => Vibrate(target::deform::Vibrate) in target.changes,
    "resize" => Resize(target::entrance::Resize) in target.entrances,
    "fade" => Fade(target::entrance::Fade) in target.entrances,
    "slide" => Slide(target::entrance::Slide) in target.entrances,
    "spring" => Spring(target::spring::TargetSpring) in target.springs,
    "sway" => Sway(target::sway::Sway) in target.sways,
    "trail" => Trail(target::trail::Trail) in target.trails,
    "ribbon" => Ribbon(world::ribbon::Ribbon) in world.ribbons,
    "outline" => Outline(replica::outline::Outline) in target.replicas,
    "dissolve" => Dissolve(replica::dissolve::Dissolve) in target.replicas,
    "shatter" => Shatter(replica::shatter::Shatter) in target.replicas,
    "tilt" => Tilt(target::tilt::Tilt) in target.tilts,
    "count" => Count(hud::count::Count) in hud.counts,
    "reveal" => Reveal(hud::reveal::Reveal) in hud.reveals,
    "particle_emit" => ParticleEmit(particles::emitter::ParticleEmit) in particles.emitters,
    "popup" => Popup(world::popup::Popup) in world.popups,
    "decal" => Decal(world::decal::Decal) in world.decals,
    "corpse" => Corpse(replica::corpse::Corpse) in target.replicas,
    "slash" => Slash(world::slash::Slash) in world.slashes,
    "flipbook" => Flipbook(world::flipbook::Flipbook) in world.flipbooks,
    "light_flash" => LightFlash(world::light::LightFlash) in world.lights,
    "spawn" => Spawn(world::spawn::Spawn) in world.spawns,
    "fly" => Fly(hud::fly::Fly) in hud.coins,
    "play_sound" => PlaySound(sound::effects::PlaySound) in sound,
    "audio_duck" => AudioDuck(duck::AudioDuck) in duck,
    "audio_filter" => AudioFilter(audio_filter::AudioFilter) in audio_filters,
    "music_state" => MusicState(sound::effects::MusicState) in sound.music,
    "music_layers" => MusicLayers(sound::effects::MusicLayers) in sound.music.layers,
    "rumble" => Rumble(rumble::Rumble) in rumble,
    "knockback" => Knockback(game::Knockback) in nothing,
    "property" => Property(game::Property) in game,
    "emit" => Emit(game::Emit) in nothing,
    "play" => Play(game::Play) in nothing,
    "call" => Call(invoke::Call) in nothing,
    "animate" => Animate(invoke::Animate) in nothing,
}
