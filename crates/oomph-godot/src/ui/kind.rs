//! Which controls are watched, and what each is to the player.

use std::cell::RefCell;

use godot::classes::control::FocusMode;
use godot::classes::{BaseButton, Control, Range};
use godot::prelude::*;

thread_local! {
    /// A root is here once for each thing that watches it.
    static ROOTS: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

pub fn add_root(root: InstanceId) {
    ROOTS.with_borrow_mut(|roots| {
        roots.retain(|it| it.lookup_validity());
        roots.push(root);
    });
}

pub fn remove_root(root: InstanceId) {
    ROOTS.with_borrow_mut(|roots| {
        roots
            .iter()
            .position(|it| *it == root)
            .map(|at| roots.swap_remove(at))
    });
}

pub fn forget_roots() {
    ROOTS.take();
}

/// It may have been moved out of its menu, or put in the group `oomph_ignore`, since it was connected.
pub fn is_watched(node: Gd<Node>) -> bool {
    let line = std::iter::successors(Some(node), |it| it.get_parent());
    let mut heeded = line.take_while(|it| !it.is_in_group("oomph_ignore"));
    heeded.any(|it| ROOTS.with_borrow(|roots| roots.contains(&it.instance_id())))
}

/// The payload's `kind`, or `None` for what only shows something.
pub fn of(control: &Gd<Control>) -> Option<&'static str> {
    let is_any = |classes: &[&str]| classes.iter().any(|it| control.is_class(*it));
    let toggles = || {
        control
            .clone()
            .try_cast::<BaseButton>()
            .is_ok_and(|it| it.is_toggle_mode())
    };
    Some(match () {
        () if control.is_in_group("oomph_card") => "card",
        () if toggles() && !is_any(&["OptionButton", "MenuButton"]) => "toggle",
        () if is_any(&["BaseButton"]) => "button",
        () if is_any(&["Slider", "SpinBox"]) => "slider",
        () if is_any(&["LineEdit", "TextEdit"]) => "text",
        () if is_any(&["TabBar", "ItemList", "Tree"]) => "list",
        // Later engines have a mode that the getter of the bindings would refuse.
        () if control.get("focus_mode") == FocusMode::ALL.ord().to_variant() => "other",
        () => return None,
    })
}

pub fn is_disabled(control: &Gd<Control>) -> bool {
    control.get("disabled") == true.to_variant()
        || (control.is_class("Slider") && control.get("editable") == false.to_variant())
}

/// How far along its range or its list it is, from 0 to 1.
pub fn share(control: &Gd<Control>, index: Option<i64>) -> f64 {
    let count = ["item_count", "tab_count"]
        .into_iter()
        .find_map(|it| control.get(it).try_to::<i64>().ok());
    match (control.clone().try_cast::<Range>(), index.zip(count)) {
        (Ok(range), _) => range.get_as_ratio(),
        (_, Some((index, count))) => index as f64 / (count - 1).max(1) as f64,
        _ => 0.5,
    }
}
