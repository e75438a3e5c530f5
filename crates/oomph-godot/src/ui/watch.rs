//! Connecting to every control under a root. After that, a control at rest costs nothing.

use std::cell::RefCell;

use godot::classes::Control;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::engine;
use crate::ui::gestures::{self, Hold};
use crate::ui::kind;

type Handler = fn(&Gd<Control>, Option<&Variant>);

fn choose(control: &Gd<Control>, index: Option<&Variant>) {
    gestures::change(control, index.and_then(|it| it.try_to().ok()));
}

/// Each class, with one of its signals and what to do with that one's first argument.
const HANDLERS: &[(&str, &str, Handler)] = &[
    ("Control", "mouse_entered", |it, _| {
        gestures::begin(it, Hold::Hover)
    }),
    ("Control", "mouse_exited", |it, _| {
        gestures::end(it, Hold::Hover)
    }),
    ("Control", "focus_entered", |it, _| {
        gestures::begin(it, Hold::Focus)
    }),
    ("Control", "focus_exited", |it, _| {
        gestures::end(it, Hold::Focus);
        gestures::end(it, Hold::Press);
    }),
    ("Control", "gui_input", |it, event| {
        _ = event
            .and_then(|it| it.try_to().ok())
            .map(|event| gestures::input(it, &event))
    }),
    ("BaseButton", "button_down", |it, _| {
        gestures::begin(it, Hold::Press)
    }),
    ("BaseButton", "button_up", |it, _| {
        gestures::end(it, Hold::Press)
    }),
    ("BaseButton", "pressed", |it, _| gestures::click(it)),
    ("BaseButton", "toggled", |it, on| {
        gestures::toggle(it, on.is_some_and(Variant::booleanize))
    }),
    ("Slider", "value_changed", choose),
    ("SpinBox", "value_changed", choose),
    ("OptionButton", "item_selected", choose),
    ("ItemList", "item_selected", choose),
    ("Tree", "item_selected", choose),
    ("TabBar", "tab_changed", choose),
    ("LineEdit", "text_changed", choose),
    ("TextEdit", "text_changed", choose),
];

thread_local! {
    static CONNECTED: RefCell<FxHashSet<InstanceId>> = RefCell::default();
}

pub fn forget_all() {
    CONNECTED.take();
}

pub fn watch(root: &Gd<Node>) {
    if engine::in_editor() || !godot::init::is_main_thread() {
        return;
    }
    kind::add_root(root.instance_id());
    let mut waiting = vec![root.clone()];
    while let Some(node) = waiting.pop() {
        waiting.extend(
            node.get_children_ex()
                .include_internal(true)
                .done()
                .iter_shared(),
        );
        connect(node);
    }
    let focused = root
        .is_inside_tree()
        .then(|| root.get_viewport()?.gui_get_focus_owner());
    focused
        .flatten()
        .inspect(|it| gestures::begin(it, Hold::Focus));
}

fn connect(mut node: Gd<Node>) {
    let id = node.instance_id();
    let is_new = CONNECTED.with_borrow_mut(|all| {
        if all.len() == all.capacity() {
            all.retain(|it| it.lookup_validity());
            all.reserve(all.len());
        }
        all.insert(id)
    });
    if !is_new {
        return;
    }
    // Each node of a branch that is added tells its own parent, from the top down.
    let adopt = node.linked_callable("oomph_watch_ui", |child| {
        let child = child.first().and_then(|it| it.try_to::<Gd<Node>>().ok());
        child.into_iter().for_each(connect);
    });
    node.connect("child_entered_tree", &adopt);
    for (_, signal, handle) in Vec::from_iter(HANDLERS.iter().filter(|it| node.is_class(it.0))) {
        let handler = node.linked_callable("oomph_watch_ui", move |arguments| {
            if let Ok(control) = Gd::try_from_instance_id(id) {
                handle(&control, arguments.first().copied());
            }
        });
        node.connect(*signal, &handler);
    }
}
