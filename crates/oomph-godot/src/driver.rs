//! Stepping the player once a frame, from a node that the game never sees.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, InputEvent, RenderingServer, SceneTreeTimer};
use godot::prelude::*;

use crate::game::pause;
use crate::hub::{self, Hub};
use crate::kept::Kept;
use crate::picture::Picture;
use crate::sound::Sound;

/// What the stopwatch is wound up to. A longer frame counts as this long.
const WOUND_S: f64 = 2.0;

#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
struct OomphDriver {
    base: Base<Node>,
}

#[godot_api]
impl OomphDriver {
    // A closure that is still connected would make the editor warn as it quits.
    #[func(gd_self)]
    fn draw(_this: Gd<Self>) {
        hub::with(Hub::draw);
    }

    #[func(gd_self)]
    fn begin_tick(this: Gd<Self>) {
        hub::with(|hub| hub.game.freeze.begin_tick(&this.get_tree()));
    }

    #[func(gd_self)]
    fn node_removed(_this: Gd<Self>, node: Gd<Node>) {
        hub::with(|hub| {
            if let Some(picture) = &mut hub.picture {
                picture.node_removed(&node, &hub.spaces);
            }
        });
    }

    fn relay(&mut self, event: &Gd<InputEvent>, callback: &str) {
        let nodes = hub::with(|hub| hub.game.pauses.deafened()).unwrap_or_default();
        if let Some(root) = self.base().get_viewport()
            && !nodes.is_empty()
            && !root.get_tree().is_paused()
        {
            let _reentrant = self.base_mut();
            pause::relay(event, callback, &nodes, &root);
        }
    }
}

#[godot_api]
impl INode for OomphDriver {
    fn process(&mut self, _: f64) {
        // Game code runs below this, and may do what notifies this node, such as pausing the tree.
        let _reentrant = self.base_mut();
        hub::with(Hub::advance);
    }

    fn physics_process(&mut self, delta: f64) {
        let _reentrant = self.base_mut();
        hub::with(|hub| hub.end_tick(delta));
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if event.is_action_type() && !event.is_echo() && !event.is_class("InputEventJoypadMotion") {
            hub::with(|hub| hub.game.freeze.note_press());
        }
        self.relay(&event, "_input");
    }

    fn shortcut_input(&mut self, event: Gd<InputEvent>) {
        self.relay(&event, "_shortcut_input");
    }

    fn unhandled_key_input(&mut self, event: Gd<InputEvent>) {
        self.relay(&event, "_unhandled_key_input");
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.relay(&event, "_unhandled_input");
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::EXIT_TREE {
            let _reentrant = self.base_mut();
            hub::with(Hub::detach);
        }
    }
}

/// Where the driver stands in time.
#[derive(Default)]
pub struct Pace {
    tree: Option<Gd<SceneTree>>,
    driver: Option<Kept<Node>>,
    /// Nodes get no unscaled delta, and the wall clock is wrong under `--fixed-fps`. A timer that
    /// ignores the time scale is right in both.
    stopwatch: Option<Gd<SceneTreeTimer>>,
    /// The process frames in which it last stepped, and last caught up with late events.
    stepped_in: Option<u64>,
    hastened_in: Option<u64>,
    scene: Option<InstanceId>,
    /// The last step left something to clear away.
    busy: bool,
    /// The real time that has been stepped through.
    pub elapsed_s: f64,
    /// While this is set, steps take only the time that is put in it.
    pub by_hand: Option<f64>,
}

fn stopwatch(tree: &mut Gd<SceneTree>) -> Option<Gd<SceneTreeTimer>> {
    tree.create_timer_ex(WOUND_S).ignore_time_scale(true).done()
}

/// Puts the driver in the tree, unless it is there.
pub fn attach() {
    let tree = crate::scene_tree();
    let Some((mut tree, mut root)) = tree.and_then(|tree| Some((tree.clone(), tree.get_root()?)))
    else {
        return;
    };
    if hub::with(|hub| hub.pace.tree.replace(tree.clone()).is_none()) != Some(true) {
        return;
    }
    let mut driver = OomphDriver::new_alloc();
    driver.set_name("Oomph");
    driver.set_process_mode(ProcessMode::ALWAYS);
    // Last of all, so that what any node fires shows in the same frame.
    driver.set_process_priority(i32::MAX);
    driver.set_physics_process_priority(i32::MAX);
    let holder = Node::new_alloc();
    driver.add_child(&holder);
    // Its nodes are made while no handler of `node_added` can see them.
    let picture = Picture::new(
        holder.clone(),
        root.clone().upcast(),
        driver.callable("node_removed"),
    );
    let (kept, holder) = (
        Kept::new(driver.clone().upcast::<Node>()),
        Kept::new(holder),
    );
    root.add_child_ex(&driver)
        .internal(InternalMode::BACK)
        .done();
    let at_end = Callable::from_fn("oomph_end", |_| crate::singleton::disconnect_all());
    root.connect_flags("tree_exited", &at_end, ConnectFlags::ONE_SHOT);
    let Some(driver): Option<Gd<Node>> = kept.cloned() else {
        return;
    };
    RenderingServer::singleton().connect("frame_pre_draw", &driver.callable("draw"));
    #[cfg(feature = "editor")]
    crate::tools::attach(&driver);
    hub::with(|hub| {
        hub.pace.stopwatch = stopwatch(&mut tree);
        hub.pace.driver = Some(kept);
        hub.picture = Some(picture);
        // The editor would save Oomph's buses into the project's layout.
        hub.sound = (!crate::in_editor()).then(|| Sound::new(holder));
        hub.prepare();
    });
}

impl Hub {
    fn advance(&mut self) {
        let Some((timer, tree)) = self.pace.stopwatch.as_mut().zip(self.pace.tree.as_mut()) else {
            return;
        };
        self.game.freeze.end_ticks(tree);
        let real_s = WOUND_S - timer.get_time_left();
        timer.set_time_left(WOUND_S);
        // The tree drops a timer that has run out, as in a long load or while the machine sleeps.
        if real_s >= WOUND_S {
            self.pace.stopwatch = stopwatch(tree);
        }
        self.poll_files(real_s);
        self.pace.stepped_in = Some(Engine::singleton().get_process_frames());
        let seconds = self.pace.by_hand.as_mut().map_or(real_s, std::mem::take);
        let step = move |hub: &mut Self| {
            hub.step(seconds);
            hub.game.time.pace_crawl(&hub.player);
            hub.follow_freeze();
        };
        match self.unplaced.is_empty() {
            true => step(self),
            false => crate::after_layout(move || _ = hub::with(step)),
        }
    }

    fn end_tick(&mut self, delta: f64) {
        self.game.freeze.end_tick(delta);
        if let Some(picture) = &mut self.picture {
            picture.end_tick();
        }
    }

    /// The time scale that stands at a frame's end is that of all the next one's ticks.
    fn follow_freeze(&mut self) {
        let is_frozen = self.game.time.is_frozen();
        if self.game.freeze.set(is_frozen)
            && let Some(driver) = self.pace.driver.as_ref().and_then(Kept::in_tree)
        {
            let (mut tree, begin) = (driver.get_tree(), driver.callable("begin_tick"));
            match is_frozen {
                true => _ = tree.connect("physics_frame", &begin),
                false => tree.disconnect("physics_frame", &begin),
            }
        }
    }

    /// Timers and tweens run after every node, so what they fire needs a step of its own.
    pub fn hasten(&mut self) {
        if self.pace.tree.is_none() {
            crate::later(attach);
        }
        let frame = Some(Engine::singleton().get_process_frames());
        if self.pace.stepped_in == frame
            && std::mem::replace(&mut self.pace.hastened_in, frame) != frame
        {
            crate::after_layout(|| _ = hub::with(Self::catch_up));
        }
    }

    fn catch_up(&mut self) {
        self.step(0.0);
        self.follow_freeze();
    }

    fn step(&mut self, seconds: f64) {
        let Some(tree) = self.pace.tree.clone().filter(|_| self.picture.is_some()) else {
            return;
        };
        self.pace.elapsed_s += seconds;
        self.follow_scene(&tree);
        // A frame that the tuning panel has frozen keeps its shake and its hit-pause.
        self.player
            .set_paused(tree.is_paused() && self.pace.by_hand.is_none());
        self.game
            .time
            .notice_writes(&mut self.player, &mut self.outbox);
        let busy = !self.player.is_idle();
        let has_work = std::mem::replace(&mut self.pace.busy, busy) || busy;
        if let Some(picture) = self.picture.as_mut().filter(|_| has_work) {
            picture.before_step(&tree, &mut self.player, &mut self.spaces);
        }
        for (handle, control) in self.unplaced.drain(..) {
            if let Some(control) = control.in_tree() {
                self.player
                    .correct_target(handle, self.spaces.body(control, true));
            }
        }
        if let Some(position_s) = self.sound.as_mut().and_then(Sound::music_position_s) {
            self.player.sync_music(position_s);
        }
        self.player.step(seconds);
        if let Some(sound) = &mut self.sound {
            sound.play(self.player.frame(), seconds, &self.spaces);
        }
        if let Some(picture) = &mut self.picture {
            picture.after_step(
                has_work,
                self.pace.elapsed_s,
                &mut self.player,
                &self.spaces,
                &mut self.outbox,
            );
        }
        if has_work {
            self.game
                .carry_out(&self.player, &tree, &self.spaces, &mut self.outbox);
            (self.game.phone).apply(&self.player.frame().rumble, self.pace.elapsed_s);
        }
    }

    fn draw(&mut self) {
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
        let scene = tree.get_current_scene();
        let id = scene.as_ref().map(Gd::instance_id);
        if std::mem::replace(&mut self.pace.scene, id) != id
            && let Some(mut scene) = scene
        {
            let leave = Callable::from_fn("oomph_leave_scene", |_| _ = hub::soon(Hub::leave_scene));
            scene.connect_flags("tree_exited", &leave, ConnectFlags::ONE_SHOT);
        }
    }

    fn leave_scene(&mut self) {
        // The click of the button that changes the scene is still to be heard.
        if self.player.has_new_events() {
            self.step(0.0);
        }
        self.pace.scene = None;
        self.player.leave_scene();
        self.spaces.leave_scene();
        self.game.time.release(&mut self.player, &mut self.outbox);
        self.hasten_stop();
    }

    /// After a stop, so that this frame is already drawn without what was stopped.
    pub fn hasten_stop(&mut self) {
        if self.picture.is_some() {
            self.hasten();
        }
    }

    fn detach(&mut self) {
        self.picture = None;
        if let Some(mut sound) = self.sound.take() {
            sound.quit();
        }
        self.game.time.release(&mut self.player, &mut self.outbox);
        if let Some(tree) = &self.pace.tree {
            self.game.freeze.end_tick(1.0);
            self.game.freeze.end_ticks(tree);
        }
        self.game.quit();
        self.pace.stopwatch = None;
    }
}
