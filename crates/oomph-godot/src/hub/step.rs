//! Stepping the player, and carrying each frame out.

use std::sync::OnceLock;

use godot::classes::SceneTreeTimer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::hub::{Hub, access};
use crate::kept::Kept;
use crate::level::Level;
use crate::picture::Picture;
use crate::sound::Sound;
use crate::{direct, engine, target};

/// What the stopwatch is wound up to. A longer frame counts as this long.
const WOUND_S: f64 = 2.0;

static ATTACH: OnceLock<fn()> = OnceLock::new();

/// `attach` must put a node in the tree that steps the hub. In the editor nothing does until the first event.
pub fn on_first_use(attach: fn()) {
    _ = ATTACH.set(attach);
}

fn stopwatch(tree: &mut Gd<SceneTree>) -> Option<Gd<SceneTreeTimer>> {
    tree.create_timer_ex(WOUND_S).ignore_time_scale(true).done()
}

impl Hub {
    /// Starts stepping from `driver`. The nodes that sound needs go under `holder`.
    pub fn attach(&mut self, driver: Kept<Node>, holder: Kept<Node>, picture: Picture) {
        self.clock.stopwatch = self.clock.tree.as_mut().and_then(stopwatch);
        self.clock.driver = Some(driver);
        self.picture = Some(picture);
        // The editor plays no sound.
        self.sound = (!engine::in_editor()).then(|| Sound::new(holder));
        self.prepare();
    }

    pub fn advance(&mut self) {
        let Some((timer, tree)) = self.clock.stopwatch.as_mut().zip(self.clock.tree.as_mut())
        else {
            return;
        };
        self.game.freeze.end_ticks(tree);
        let real_s = WOUND_S - direct::get_time_left(timer);
        direct::set_time_left(timer, WOUND_S);
        // The tree drops a timer that has run out, as in a long load or while the machine sleeps.
        if real_s >= WOUND_S {
            self.clock.stopwatch = stopwatch(tree);
        }
        self.poll_files(real_s);
        self.clock.stepped_in = Some(engine::frame());
        let seconds = self.clock.by_hand.as_mut().map_or(real_s, std::mem::take);
        let step = move |hub: &mut Self| {
            hub.step(seconds);
            hub.game.time.pace_crawl(&hub.player);
            hub.follow_freeze();
        };
        match self.unplaced.is_empty() {
            true => step(self),
            false => engine::after_layout(move || _ = access::with(step)),
        }
    }

    pub fn end_tick(&mut self, delta: f64) {
        self.game.freeze.end_tick(delta);
        if let Some(picture) = &mut self.picture {
            picture.end_tick();
        }
    }

    /// The time scale that stands at a frame's end is that of all the next one's ticks.
    fn follow_freeze(&mut self) {
        let is_frozen = self.game.time.is_frozen();
        if self.game.freeze.set(is_frozen)
            && let Some(driver) = self.clock.driver.as_ref().and_then(Kept::in_tree)
        {
            let (mut tree, begin) = (driver.get_tree(), driver.callable("begin_tick"));
            match is_frozen {
                true => _ = tree.connect("physics_frame", &begin),
                false => tree.disconnect("physics_frame", &begin),
            }
        }
    }

    /// Timers and tweens run after every node, so what they fire needs a step of its own.
    pub fn show_this_frame(&mut self) {
        if let Some(attach) = ATTACH.get().filter(|_| self.clock.tree.is_none()) {
            engine::later(attach);
        }
        let frame = Some(engine::frame());
        if self.clock.stepped_in == frame
            && std::mem::replace(&mut self.clock.caught_up_in, frame) != frame
        {
            engine::after_layout(|| _ = access::with(Self::catch_up));
        }
    }

    fn catch_up(&mut self) {
        self.step(0.0);
        self.follow_freeze();
    }

    fn step(&mut self, seconds: f64) {
        let Some(tree) = self.clock.tree.clone().filter(|_| self.picture.is_some()) else {
            return;
        };
        self.clock.elapsed_s += seconds;
        self.follow_scene(&tree);
        // A frame that the tuning panel has frozen keeps its shake and its hit-pause.
        self.player
            .set_paused(direct::is_paused(&tree) && self.clock.by_hand.is_none());
        self.game
            .time
            .notice_writes(&mut self.player, &mut self.outbox);
        let busy = !self.player.is_idle();
        let has_work = std::mem::replace(&mut self.clock.busy, busy) || busy;
        if let Some(picture) = self.picture.as_mut().filter(|_| has_work) {
            picture.before_step(&tree, &mut self.player, &mut self.spaces);
        }
        for (handle, control) in self.unplaced.drain(..) {
            if let Some(control) = control.in_tree() {
                self.player.correct_event(handle, |rules, event| {
                    event.target = Some(self.spaces.body(control, true));
                    let of_transition = rules.transition_needs(event.trigger.name());
                    for needs in rules
                        .needs(&event.trigger)
                        .into_iter()
                        .chain(&of_transition)
                    {
                        if needs.children || needs.text {
                            target::describe_others(event, needs, &mut self.spaces);
                        }
                    }
                });
            }
        }
        self.fire_parameter_triggers();
        self.player
            .step_in(seconds, &mut Level::new(&self.spaces, &mut self.viewpoint));
        if let Some(sound) = &mut self.sound {
            // After the step, so that both clocks have counted this frame.
            if let Some(position_s) = sound.music_position_s() {
                self.player.sync_music(position_s);
            }
            sound.play(self.player.frame(), seconds, &self.spaces);
            self.filters.set(&self.player, seconds, &mut self.outbox);
        }
        if let Some(picture) = &mut self.picture {
            picture.after_step(
                has_work,
                self.clock.elapsed_s,
                &mut self.player,
                &self.spaces,
                &|handle| self.game.payload(handle),
                &mut self.outbox,
            );
        }
        if has_work {
            self.game
                .carry_out(&self.player, &tree, &self.spaces, &mut self.outbox);
            (self.game.phone).apply(&self.player.frame().rumble, self.clock.elapsed_s);
        }
        self.game.answer(&mut self.player, &tree, &mut self.outbox);
    }

    pub fn draw(&mut self) {
        self.game
            .time
            .notice_writes(&mut self.player, &mut self.outbox);
        if self.player.has_new_events() {
            self.step(0.0);
        }
        self.follow_freeze();
        if let Some(picture) = &mut self.picture {
            picture.draw(self.player.frame());
        }
    }

    fn follow_scene(&mut self, tree: &Gd<SceneTree>) {
        let scene = direct::current_scene(tree);
        let id = scene.as_ref().map(Gd::instance_id_unchecked);
        if std::mem::replace(&mut self.clock.scene, id) != id
            && let Some(mut scene) = scene
        {
            let leave =
                Callable::from_fn("oomph_leave_scene", |_| _ = access::soon(Hub::leave_scene));
            scene.connect_flags("tree_exited", &leave, ConnectFlags::ONE_SHOT);
        }
    }

    fn leave_scene(&mut self) {
        // The click of the button that changes the scene is still to be heard.
        if self.player.has_new_events() {
            self.step(0.0);
        }
        self.clock.scene = None;
        self.player.leave_scene();
        self.spaces.leave_scene();
        self.viewpoint = Default::default();
        self.game.time.release(&mut self.player, &mut self.outbox);
        self.show_stop();
    }

    /// After a stop, so that this frame is already drawn without what was stopped.
    pub fn show_stop(&mut self) {
        if self.picture.is_some() {
            self.show_this_frame();
        }
    }

    pub fn detach(&mut self) {
        self.picture = None;
        self.filters = Default::default();
        if let Some(mut sound) = self.sound.take() {
            sound.quit();
        }
        self.game.time.release(&mut self.player, &mut self.outbox);
        if let Some(tree) = &self.clock.tree {
            self.game.freeze.end_tick(1.0);
            self.game.freeze.end_ticks(tree);
        }
        self.game.quit(&mut self.outbox);
        self.clock.stopwatch = None;
    }
}
