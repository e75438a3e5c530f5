//! Stepping the player once a frame, from a node that the game never sees.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::classes::{InputEvent, RenderingServer};
use godot::prelude::*;

use crate::engine;
use crate::game::pause;
use crate::hub::{self, Hub};
use crate::kept::Kept;
use crate::parameter::bindings;
use crate::picture::Picture;
use crate::ui;

#[derive(GodotClass)]
#[class(tool, init, internal, base = Node)]
struct OomphDriver {
    base: Base<Node>,
}

#[godot_api]
impl OomphDriver {
    // A closure that is still connected would make the editor warn as it quits.
    #[func]
    fn draw() {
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
                picture.node_removed(&node, hub.player.frame(), &hub.spaces);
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
        bindings::read_all();
        hub::with(Hub::advance);
    }

    fn physics_process(&mut self, delta: f64) {
        hub::quietly(|hub| hub.end_tick(delta));
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if event.is_action_type() && !event.is_echo() && !event.is_class("InputEventJoypadMotion") {
            hub::with(|hub| hub.game.freeze.note_press());
        }
        ui::note_input(&event);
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

/// Puts the driver in the tree, unless it is there.
pub fn attach() {
    let tree = engine::scene_tree();
    let Some((tree, mut root)) = tree.and_then(|tree| Some((tree.clone(), tree.get_root()?)))
    else {
        return;
    };
    if hub::with(|hub| hub.clock.tree.replace(tree.clone()).is_none()) != Some(true) {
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
    hub::with(|hub| hub.attach(kept, holder, picture));
}
