//! Signals to `await`.

use godot::prelude::*;
use oomph::Handle;
use rustc_hash::FxHashMap;

use crate::outbox::Outbox;

#[derive(GodotClass)]
#[class(init, internal, base = RefCounted)]
struct OomphWait {
    base: Base<RefCounted>,
}

#[godot_api]
impl OomphWait {
    #[signal]
    fn ended(succeeded: bool);
}

#[derive(Default)]
pub struct Waits(FxHashMap<Handle, Vec<Gd<OomphWait>>>);

impl Waits {
    pub fn add(&mut self, handle: Handle) -> Signal {
        let wait = OomphWait::new_gd();
        let signal = Signal::from_object_signal(&wait, "ended");
        self.0.entry(handle).or_default().push(wait);
        signal
    }

    pub fn finish(&mut self, handle: Handle, succeeded: bool, outbox: &mut Outbox) {
        for mut wait in self.0.remove(&handle).unwrap_or_default() {
            outbox.after(move || _ = wait.emit_signal("ended", vslice![succeeded]));
        }
    }
}

/// It is never emitted before this returns, or the `await` would miss it.
pub fn ended_already(handle: Handle) -> Signal {
    let mut wait = OomphWait::new_gd();
    let signal = Signal::from_object_signal(&wait, "ended");

    // At the next frame and not deferred: `while true: await Oomph.wait(0)` must not hang the game.
    let tree = godot::classes::Engine::singleton().get_main_loop();
    let emit = Callable::from_fn("oomph_ended", move |_| {
        _ = wait.emit_signal("ended", vslice![handle != Handle::NONE])
    });
    if let Some(mut tree) = tree {
        tree.connect_flags(
            "process_frame",
            &emit,
            godot::classes::object::ConnectFlags::ONE_SHOT,
        );
    }
    signal
}
