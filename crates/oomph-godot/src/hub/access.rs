//! The one way to reach the hub. Game code never runs while it is borrowed.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::prelude::*;
use oomph::Rules;

use crate::engine;
use crate::hub::state::Hub;
use crate::outbox::{Complaint, Outbox};

thread_local! {
    static HUB: RefCell<Option<Hub>> = const { RefCell::new(None) };
    static RUNNING_TASKS: Cell<bool> = const { Cell::new(false) };
    static CLOSED: Cell<bool> = const { Cell::new(false) };
}

fn outbox<R>(task: impl FnOnce(&mut Outbox) -> R) -> Option<R> {
    HUB.with_borrow_mut(|hub| Some(task(&mut hub.as_mut()?.outbox)))
}

fn print_messages() {
    for (message, is_error) in outbox(Outbox::take_messages).unwrap_or_default() {
        if is_error {
            godot_error!("{message}")
        } else {
            godot_warn!("{message}")
        }
    }
}

fn run_tasks() {
    print_messages();
    // A handler that calls Oomph must not have the next handler run in the middle of it.
    if RUNNING_TASKS.replace(true) {
        return;
    }
    while let Some(next) = outbox(Outbox::next_task).flatten() {
        // A panic has been printed. The tasks after it, and all later ones, must still run.
        if let Ok(Err(Complaint(topic, message))) = catch_unwind(AssertUnwindSafe(next)) {
            outbox(|outbox| outbox.warn(topic, message));
            print_messages();
        }
    }
    RUNNING_TASKS.set(false);
}

/// Runs `task` on the hub, and then what it has queued. `None` if the hub is in use, which it is
/// when a game reacts to one of Oomph's own nodes entering the tree, after the game has ended, and on
/// any thread but the main one.
pub fn with<R>(task: impl FnOnce(&mut Hub) -> R) -> Option<R> {
    let (result, has_queued) = HUB.with(|cell| {
        let mut hub = cell.try_borrow_mut().ok().filter(|_| !CLOSED.get())?;
        if hub.is_none() && !godot::init::is_main_thread() {
            godot_warn!("Oomph: a call from another thread does nothing. Defer it, as in Oomph.fire.call_deferred(\"hit\", enemy).");
            return None;
        }
        let hub = hub.get_or_insert_with(Hub::new);
        Some((task(hub), !hub.outbox.is_empty()))
    })?;
    if has_queued {
        run_tasks();
    }
    Some(result)
}

/// As [`with`], for a task that queues nothing and sets no game code off.
#[inline]
pub fn quietly<R>(task: impl FnOnce(&mut Hub) -> R) -> Option<R> {
    HUB.with(|cell| cell.try_borrow_mut().ok()?.as_mut().map(task))
}

/// As [`with`], but if the hub is in use the task is not lost: it runs later in the frame.
pub fn soon<R>(task: impl FnOnce(&mut Hub) -> R + 'static) -> Option<R> {
    if HUB.with(|cell| cell.try_borrow_mut().is_ok()) {
        return with(task);
    }
    engine::later(|| drop(with(task)));
    None
}

pub fn shut_down() {
    CLOSED.set(true);
    drop(HUB.take());
}

/// The rules that are running.
pub fn rules() -> Rules {
    with(|hub| hub.player.rules().clone()).unwrap_or_default()
}
