//! The bus effect that runs Oomph's own filters, sample by sample.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use godot::classes::{AudioEffect, AudioServer};
use godot::prelude::*;
use godot::sys::{GDExtensionClassInstancePtr, GDExtensionConstTypePtr, GDExtensionTypePtr};
use oomph::frame::BusFilter;
use oomph_audio::{Filter, Stereo};

use crate::sound::buses::OWN_EFFECT;
use crate::sound::native::{self, Class, Native};

/// A bus has a channel for each pair of speakers.
const MOST_CHANNELS: usize = 4;

/// One channel's filter. Godot makes a bus's instances anew whenever an effect is added to it, and each
/// new one takes this over, so that nothing is heard of that.
struct Channel(Mutex<Filter>);

struct Effect {
    channels: [Arc<Channel>; MOST_CHANNELS],
    in_use: AtomicUsize,
    /// Godot asks for one instance for each channel in turn.
    asked: AtomicUsize,
}

impl Effect {
    fn new(rate: u32) -> Self {
        Self {
            channels: std::array::from_fn(|_| Arc::new(Channel(Mutex::new(Filter::new(rate))))),
            in_use: AtomicUsize::new(MOST_CHANNELS),
            asked: AtomicUsize::new(0),
        }
    }
}

impl Native for Effect {
    fn class() -> &'static Class {
        static CLASS: Class = Class::new(
            "OomphFilterEffect",
            "AudioEffect",
            &[("_instantiate", instantiate)],
        );
        &CLASS
    }

    fn unattached() -> Self {
        Self::new(0)
    }
}

impl Native for Channel {
    fn class() -> &'static Class {
        static CLASS: Class = Class::new(
            "OomphFilterInstance",
            "AudioEffectInstance",
            &[("_process", process)],
        );
        &CLASS
    }

    fn unattached() -> Self {
        Self(Mutex::new(Filter::new(0)))
    }
}

unsafe extern "C" fn instantiate(
    this: GDExtensionClassInstancePtr,
    _: *const GDExtensionConstTypePtr,
    result: GDExtensionTypePtr,
) {
    // SAFETY: it is `AudioEffectInstance _instantiate()`.
    unsafe {
        let effect = native::data::<Effect>(this);
        let nth =
            effect.asked.fetch_add(1, Ordering::Relaxed) % effect.in_use.load(Ordering::Relaxed);
        native::give_new(Arc::clone(&effect.channels[nth]), result);
    }
}

unsafe extern "C" fn process(
    this: GDExtensionClassInstancePtr,
    arguments: *const GDExtensionConstTypePtr,
    _: GDExtensionTypePtr,
) {
    // SAFETY: it is `void _process(const AudioFrame *from, AudioFrame *to, int count)`, and a frame is two floats.
    let (channel, frames) = unsafe {
        let (from, to) = (
            native::argument::<*const Stereo>(arguments, 0),
            native::argument::<*mut Stereo>(arguments, 1),
        );
        let count = native::argument::<i64>(arguments, 2).max(0) as usize;
        std::ptr::copy(from, to, count);
        (
            native::data::<Channel>(this),
            std::slice::from_raw_parts_mut(to, count),
        )
    };
    if let Ok(mut filter) = channel.0.lock() {
        filter.apply(frames);
    }
}

pub(super) fn register() {
    native::register::<Effect>();
    native::register::<Channel>();
}

pub(super) struct FilterEffect {
    pub resource: Gd<AudioEffect>,
    effect: Arc<Effect>,
}

impl FilterEffect {
    pub fn new() -> Option<Self> {
        let effect = Arc::new(Effect::new(AudioServer::singleton().get_mix_rate() as u32));
        let mut resource: Gd<AudioEffect> = native::create(Arc::clone(&effect))?;
        resource.set_name(OWN_EFFECT);
        let new = Self { resource, effect };
        new.set(None);
        Some(new)
    }

    /// Returns whether it is at rest.
    pub fn set(&self, wanted: Option<&BusFilter>) -> bool {
        // Another audio device may have another number of speakers.
        let count = (AudioServer::singleton().get_bus_channels(0) as usize).clamp(1, MOST_CHANNELS);
        self.effect.in_use.store(count, Ordering::Relaxed);
        let filters = self.effect.channels[..count]
            .iter()
            .filter_map(|it| it.0.lock().ok());
        let at_rest = filters.map(|mut filter| {
            filter.set(wanted);
            filter.is_at_rest()
        });
        at_rest.filter(|it| !it).count() == 0
    }
}
