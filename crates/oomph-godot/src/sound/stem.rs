//! A stem that is started and faded on the audio thread, by its own count of samples. So a crossfade
//! begins exactly on its beat, and is smooth whatever the frames do.

use std::ffi::c_void;
use std::sync::{Arc, Mutex};

use godot::classes::{AudioServer, AudioStream, AudioStreamPlayback};
use godot::prelude::*;
use godot::sys::{
    self, GDExtensionClassInstancePtr, GDExtensionConstTypePtr, GDExtensionTypePtr, interface_fn,
};
use oomph::sound::Fade;
use oomph_audio::{Fader, Stereo};

use crate::direct;
use crate::sound::native::{self, Class, Native};

/// Levels are worked out once in this many samples, and joined by straight lines.
const BLOCK: usize = 32;
/// That of `AudioStreamPlayback.mix_audio` in `extension_api.json`.
const MIX_AUDIO_HASH: i64 = 3_341_291_446;

/// The playback of the stem's own stream. The object that holds this keeps that alive.
struct Source {
    playback: sys::GDExtensionObjectPtr,
    mix_audio: sys::ClassMethodBind,
    /// The audio thread may go on after the bindings have shut down, so it has its own copies of these.
    call: unsafe extern "C" fn(
        sys::GDExtensionMethodBindPtr,
        sys::GDExtensionObjectPtr,
        *const GDExtensionConstTypePtr,
        GDExtensionTypePtr,
    ),
    index: unsafe extern "C" fn(GDExtensionConstTypePtr, i64) -> GDExtensionTypePtr,
    size: unsafe extern "C" fn(
        GDExtensionTypePtr,
        *const GDExtensionConstTypePtr,
        GDExtensionTypePtr,
        i32,
    ),
    destroy: unsafe extern "C" fn(GDExtensionTypePtr),
}

// SAFETY: once it has started, only the audio thread mixes it, as with any playback.
unsafe impl Send for Source {}

impl Source {
    fn new(playback: &Gd<AudioStreamPlayback>) -> Option<Self> {
        const SIZE_HASH: i64 = 3_173_160_232;
        const ARRAY: sys::GDExtensionVariantType =
            sys::GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;
        // SAFETY: these only look functions up.
        let (size, destroy) = unsafe {
            let size = StringName::from("size");
            (
                interface_fn!(variant_get_ptr_builtin_method)(ARRAY, size.string_sys(), SIZE_HASH)?,
                interface_fn!(variant_get_ptr_destructor)(ARRAY)?,
            )
        };
        Some(Self {
            playback: playback.obj_sys(),
            mix_audio: direct::look_up("AudioStreamPlayback", "mix_audio", MIX_AUDIO_HASH),
            call: interface_fn!(object_method_bind_ptrcall),
            index: interface_fn!(packed_vector2_array_operator_index_const),
            size,
            destroy,
        })
    }

    /// Fills as much of `out` as it has samples for.
    fn mix(&self, speed: f64, out: &mut [Stereo]) {
        let wanted = out.len() as i64;
        let arguments: [*const c_void; 2] = [(&raw const speed).cast(), (&raw const wanted).cast()];
        // An empty packed array is two words of zeros.
        let (mut array, mut count) = ([0_usize; 2], 0_i64);
        let array: GDExtensionTypePtr = (&raw mut array).cast();
        // SAFETY: it is `PackedVector2Array mix_audio(float, int)`, and a `Vector2` is two floats.
        unsafe {
            (self.call)(
                self.mix_audio.0,
                self.playback,
                arguments.as_ptr().cast(),
                array,
            );
            (self.size)(array, std::ptr::null(), (&raw mut count).cast(), 0);
            if count > 0 {
                let first = (self.index)(array.cast_const(), 0).cast::<Stereo>();
                std::ptr::copy_nonoverlapping(first, out.as_mut_ptr(), count.min(wanted) as usize);
            }
            (self.destroy)(array);
        }
    }
}

struct Playing {
    source: Source,
    fader: Fader,
    sample_s: f64,
    /// How much of its track it has played. It is negative until it begins.
    position_s: f64,
}

impl Playing {
    fn mix(&mut self, pitch: f64, out: &mut [Stereo]) {
        let step_s = self.sample_s * pitch;
        let silent = ((-self.position_s / step_s).round() as usize).min(out.len());
        if silent < out.len() {
            self.source.mix(pitch, &mut out[silent..]);
        }
        self.position_s += step_s * out.len() as f64;
        for block in out.chunks_mut(BLOCK) {
            let (from, count) = (self.fader.level(), block.len() as f64);
            let rise = (self.fader.advance(count * self.sample_s) - from) / count;
            for (nth, frame) in block.iter_mut().enumerate() {
                let level = (from + rise * nth as f64) as f32;
                *frame = frame.map(|sample| sample * level);
            }
        }
    }
}

struct Playback(Mutex<Option<Playing>>);

/// It has the address of its one playback, which it keeps alive.
struct Stream(usize);

impl Native for Playback {
    fn class() -> &'static Class {
        static CLASS: Class = Class::new(
            "OomphStemPlayback",
            "AudioStreamPlayback",
            &[
                ("_mix", mix),
                ("_is_playing", is_playing),
                ("_start", nothing),
                ("_stop", nothing),
                ("_get_playback_position", position),
            ],
        );
        &CLASS
    }

    fn unattached() -> Self {
        Self(Mutex::new(None))
    }
}

impl Native for Stream {
    fn class() -> &'static Class {
        static CLASS: Class = Class::new(
            "OomphStemStream",
            "AudioStream",
            &[("_instantiate_playback", playback)],
        );
        &CLASS
    }

    fn unattached() -> Self {
        Self(0)
    }
}

unsafe extern "C" fn playback(
    this: GDExtensionClassInstancePtr,
    _: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: it is `AudioStreamPlayback _instantiate_playback()`.
    unsafe {
        native::give(
            std::ptr::with_exposed_provenance_mut(native::data::<Stream>(this).0),
            result,
        )
    }
}

unsafe extern "C" fn mix(
    this: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: it is `int _mix(AudioFrame *to, float rate_scale, int count)`, and a frame is two floats.
    let (playback, pitch, out) = unsafe {
        let count = native::argument::<i64>(arguments, 2).max(0);
        result.cast::<i64>().write(count);
        let out = std::slice::from_raw_parts_mut(
            native::argument::<*mut Stereo>(arguments, 0),
            count as usize,
        );
        (
            native::data::<Playback>(this),
            native::argument::<f64>(arguments, 1),
            out,
        )
    };
    out.fill([0.0; 2]);
    if let Ok(Some(playing)) = playback.0.lock().as_deref_mut() {
        playing.mix(pitch, out);
    }
}

unsafe extern "C" fn position(
    this: GDExtensionClassInstancePtr,
    _: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: it is `float _get_playback_position()`.
    unsafe {
        result
            .cast::<f64>()
            .write(native::data::<Playback>(this).position_s().unwrap_or(0.0))
    }
}

unsafe extern "C" fn is_playing(
    _: GDExtensionClassInstancePtr,
    _: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: it is `bool _is_playing()`.
    unsafe { result.cast::<bool>().write(true) }
}

unsafe extern "C" fn nothing(
    _: GDExtensionClassInstancePtr,
    _: *const GDExtensionConstTypePtr,
    _: GDExtensionTypePtr,
) {
}

impl Playback {
    fn position_s(&self) -> Option<f64> {
        Some(self.0.lock().ok()?.as_ref()?.position_s)
    }
}

pub(super) fn register() {
    native::register::<Stream>();
    native::register::<Playback>();
}

pub(super) struct Stem {
    playback: Arc<Playback>,
    inner: Gd<AudioStreamPlayback>,
}

impl Stem {
    /// The stream for a player to play in place of `own`, which must loop by itself. It begins after
    /// `wait_s`, at a pitch of 1.
    pub fn wrap(
        own: &Gd<AudioStream>,
        fader: Fader,
        wait_s: f64,
    ) -> Option<(Self, Gd<AudioStream>)> {
        let mut inner = own.clone().instantiate_playback()?;
        inner.start();
        let playback = Arc::new(Playback(Mutex::new(Some(Playing {
            source: Source::new(&inner)?,
            fader,
            sample_s: 1.0 / f64::from(AudioServer::singleton().get_mix_rate()),
            position_s: -wait_s,
        }))));
        let mut outer: Gd<AudioStreamPlayback> = native::create(Arc::clone(&playback))?;
        let mut stream: Gd<AudioStream> =
            native::create(Arc::new(Stream(outer.obj_sys().expose_provenance())))?;
        outer.set_meta("inner", &inner.to_variant());
        stream.set_meta("playback", &outer.to_variant());
        Some((Self { playback, inner }, stream))
    }

    pub fn fade(&self, fade: Fade, pitch: f64, then_stop: bool) {
        if let Ok(Some(playing)) = self.playback.0.lock().as_deref_mut() {
            playing
                .fader
                .start(fade.timed_by(playing.position_s, pitch), then_stop);
        }
    }

    /// Where it is in its loop, once it has begun.
    pub fn position_s(&self) -> Option<f64> {
        self.playback.position_s().filter(|it| *it > 0.0)?;
        Some(self.inner.get_playback_position())
    }
}
