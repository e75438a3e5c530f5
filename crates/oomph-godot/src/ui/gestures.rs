//! What the player does to a control, as Oomph signals. A hover, a focus and a press hold what they fire.

use std::cell::{Cell, RefCell};

use godot::classes::{Control, Input, InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;
use oomph::{Handle, Trigger};

use crate::kept::Kept;
use crate::ui::kind;
use crate::{engine, hub};

/// The device of the mouse events that Godot makes of touches.
const EMULATED: i32 = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    Hover,
    Focus,
    Press,
}

struct Held {
    control: Kept<Control>,
    what: Hold,
    handle: Handle,
    was_clicked: bool,
}

thread_local! {
    static HELD: RefCell<Vec<Held>> = const { RefCell::new(Vec::new()) };
    /// The frame of the last input, and whether a pointer made it.
    static LAST_INPUT: Cell<Option<(u64, bool)>> = const { Cell::new(None) };
}

pub fn forget_all() {
    HELD.take();
}

fn with_held<R>(control: &Gd<Control>, what: Hold, task: impl FnOnce(&mut Held) -> R) -> Option<R> {
    HELD.with_borrow_mut(|all| {
        all.iter_mut()
            .find(|it| it.what == what && it.control.is(control))
            .map(task)
    })
}

fn is_held(control: &Gd<Control>, what: Hold) -> bool {
    with_held(control, what, |_| ()).is_some()
}

/// Who has just acted.
fn actor() -> &'static str {
    match LAST_INPUT.get().filter(|it| it.0 == engine::frame()) {
        Some((_, true)) => "pointer",
        Some((_, false)) => "keys",
        None => "game",
    }
}

/// A touch, or the left button.
fn is_tap(event: &Gd<InputEvent>) -> bool {
    let button = event.clone().try_cast::<InputEventMouseButton>();
    event.is_class("InputEventScreenTouch")
        || button.is_ok_and(|it| it.get_button_index() == MouseButton::LEFT)
}

pub fn note_input(event: &Gd<InputEvent>) {
    let is_touch = event.is_class("InputEventScreenTouch");
    if !event.is_action_type() && !is_touch {
        return;
    }
    LAST_INPUT.set(Some((
        engine::frame(),
        is_touch || event.is_class("InputEventMouse"),
    )));
    if HELD.with_borrow(Vec::is_empty) || event.is_pressed() || !is_tap(event) {
        return;
    }
    // A drag and drop keeps the release from the control, and a finger that lifts leaves no hover.
    let has_lifted = is_touch || event.get_device() == EMULATED;
    let ends = |it: &&Held| it.what == Hold::Press || (has_lifted && it.what == Hold::Hover);
    let ending = HELD.with_borrow(|all| {
        Vec::from_iter(
            all.iter()
                .filter(ends)
                .map(|it| (it.control.clone(), it.what, it.handle)),
        )
    });
    engine::later(move || {
        for (control, what, handle) in ending {
            let is_the_same =
                |it: &&Gd<Control>| with_held(it, what, |it| it.handle) == Some(handle);
            control
                .get()
                .filter(is_the_same)
                .inspect(|it| end(it, what));
        }
    });
}

fn fire(
    signal: &'static str,
    control: &Gd<Control>,
    mut payload: VarDictionary,
    holds: Option<Hold>,
) {
    let is_watched = control.is_inside_tree() && kind::is_watched(control.clone().upcast());
    let Some(kind) = kind::of(control).filter(|_| is_watched) else {
        return;
    };
    payload.set("kind", kind);
    payload.set("by", actor());
    payload.set("width", control.get_size().x.max(control.get_size().y));
    let control = Kept::new(control.clone());
    if let Some(what) = holds {
        HELD.with_borrow_mut(|all| {
            all.retain(|it| it.control.get().is_some());
            all.push(Held {
                control: control.clone(),
                what,
                handle: Handle::NONE,
                was_clicked: false,
            });
        });
    }
    hub::soon(move |hub| {
        let (control, trigger, rules) = (
            control.cloned()?,
            Trigger::Signal(signal.into()),
            hub.player.rules(),
        );
        if rules.needs(&trigger).is_none() {
            if !rules.triggers().any(|it| it.name().starts_with("ui_")) {
                let advice = r#"a menu is watched, but no rule answers it. Add "ui" to the rule file's `extends`."#;
                hub.outbox.warn("watch_ui", advice);
            }
            return None;
        }
        let handle = hub.fire(trigger, Some(control.clone().upcast()), Some(payload));
        if with_held(&control, holds?, |it| it.handle = handle).is_none() {
            hub.player.let_go(handle);
        }
        Some(())
    });
}

pub fn begin(control: &Gd<Control>, what: Hold) {
    // What a pressed pointer or a finger passes over is not being considered.
    let is_passing = || Input::singleton().is_mouse_button_pressed(MouseButton::LEFT);
    let signal = match what {
        _ if is_held(control, what) => return,
        Hold::Hover if kind::is_disabled(control) || is_passing() => return,
        Hold::Hover => "ui_hover",
        Hold::Focus => "ui_focus",
        Hold::Press => "ui_press",
    };
    fire(signal, control, VarDictionary::new(), Some(what));
}

pub fn end(control: &Gd<Control>, what: Hold) {
    let ended = HELD.with_borrow_mut(|all| {
        all.extract_if(.., |it| it.what == what && it.control.is(control))
            .next()
    });
    let Some(Held {
        handle,
        was_clicked,
        ..
    }) = ended
    else {
        return;
    };
    hub::soon(move |hub| hub.player.let_go(handle));
    if what == Hold::Press {
        fire(
            "ui_release",
            control,
            vdict! { "clicked" => was_clicked },
            None,
        );
    }
}

/// A button has done its job.
pub fn click(control: &Gd<Control>) {
    // A shortcut presses it with no press.
    let is_shortcut = !is_held(control, Hold::Press) && actor() == "keys";
    if is_shortcut {
        begin(control, Hold::Press);
    }
    with_held(control, Hold::Press, |it| it.was_clicked = true);
    if is_shortcut {
        end(control, Hold::Press);
    }
}

/// Whether the player changed it, and not the game as it fills in a menu.
fn is_players_doing(control: &Gd<Control>) -> bool {
    let repeats = || {
        ["ui_left", "ui_right", "ui_up", "ui_down"]
            .into_iter()
            .any(|it| Input::singleton().is_action_pressed(it))
    };
    match actor() {
        _ if is_held(control, Hold::Press) => true,
        "pointer" => is_held(control, Hold::Hover),
        "keys" => control.has_focus(),
        _ => control.has_focus() && repeats(),
    }
}

pub fn toggle(control: &Gd<Control>, is_on: bool) {
    if kind::of(control) != Some("button") && is_players_doing(control) {
        fire("ui_toggle", control, vdict! { "on" => is_on }, None);
    }
}

/// `index` is the item that was chosen, if it has items.
pub fn change(control: &Gd<Control>, index: Option<i64>) {
    // Only the player can choose in a drop-down list.
    if control.is_class("OptionButton") || is_players_doing(control) {
        fire(
            "ui_change",
            control,
            vdict! { "value" => kind::share(control, index) },
            None,
        );
    }
}

/// Buttons tell of their own presses, but not of those that they refuse.
pub fn input(control: &Gd<Control>, event: &Gd<InputEvent>) {
    note_input(event);
    let (is_tap, kind) = (is_tap(event), kind::of(control));
    let is_accept = !event.is_echo() && event.is_action("ui_accept");
    // A touch comes twice if Godot also makes a click of it.
    let is_twin = event.is_class("InputEventScreenTouch")
        && Input::singleton().is_emulating_mouse_from_touch();
    if kind.is_none() || is_twin || !(is_tap || is_accept) {
        return;
    }
    let takes_presses = !control.is_class("BaseButton")
        && (kind == Some("card") || (kind == Some("slider") && is_tap));
    match event.is_pressed() {
        true if kind::is_disabled(control) => {
            fire("ui_denied", control, VarDictionary::new(), None)
        }
        true if takes_presses => begin(control, Hold::Press),
        false if takes_presses => {
            with_held(control, Hold::Press, |it| it.was_clicked = true);
            end(control, Hold::Press);
        }
        _ => {}
    }
}
