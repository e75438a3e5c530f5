//! The addon's state, and the way to reach it safely.
//!
//! Game code must never run while the hub is borrowed, since it may call `Oomph` again. Whatever
//! can set game code off, such as a signal or a property's setter, is queued with [`Outbox::after`].

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::Display;

use godot::prelude::*;
use oomph::{Event, Handle, Player, Rules, Trigger};
use rustc_hash::FxHashSet;

use crate::driver::Pace;
use crate::game::Game;
use crate::kept::Kept;
use crate::known::{self, Draws};
use crate::loading::Loading;
use crate::picture::Picture;
use crate::sound::Sound;
use crate::spaces::Spaces;
use crate::target;
use crate::watch::Watches;

/// A game that makes up names must not grow the list of given warnings without end.
const MOST_WARNINGS: usize = 256;

thread_local! {
    static HUB: RefCell<Option<Hub>> = const { RefCell::new(None) };
    static RUNNING_TASKS: Cell<bool> = const { Cell::new(false) };
    static CLOSED: Cell<bool> = const { Cell::new(false) };
}

pub struct Hub {
    pub player: Player,
    pub loading: Loading,
    pub spaces: Spaces,
    pub pace: Pace,
    pub game: Game,
    pub watches: Watches,
    /// The controls that have been fired at since the last step. Their containers may yet move them.
    pub unplaced: Vec<(Handle, Kept<Node>)>,
    /// These two are there while the driver is in the tree.
    pub picture: Option<Picture>,
    pub sound: Option<Sound>,
    pub outbox: Outbox,
}

/// What leaves the hub: warnings, and tasks to run once it is free.
#[derive(Default)]
pub struct Outbox {
    tasks: VecDeque<Box<dyn FnOnce()>>,
    /// Each with whether it is an error.
    messages: Vec<(String, bool)>,
    warned: FxHashSet<String>,
}

impl Outbox {
    pub fn after(&mut self, task: impl FnOnce() + 'static) {
        self.tasks.push_back(Box::new(task));
    }

    /// Emits one of the singleton's signals.
    pub fn emit(&mut self, signal: &'static str, arguments: &[Variant]) {
        let mut arguments = arguments.to_vec();
        self.after(move || {
            // An earlier handler may have freed a node that this one would be given.
            for argument in arguments
                .iter_mut()
                .filter(|it| it.get_type() == VariantType::OBJECT && !it.booleanize())
            {
                *argument = Variant::nil();
            }
            crate::singleton::Oomph::singleton().emit_signal(signal, &arguments);
        });
    }

    /// Warns once for each topic.
    pub fn warn(&mut self, topic: impl Display, message: impl Display) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(topic.to_string()) {
            self.log(message, false);
        }
    }

    /// Warns once for each kind of node, and not for each of a hundred copies.
    pub fn warn_of_node(&mut self, topic: &str, node: &Gd<Node>, message: impl Display) {
        let (class, scene) = (node.get_class(), node.get_scene_file_path());
        self.warn(format_args!("{topic} {class} {scene}"), message);
    }

    pub fn log(&mut self, message: impl Display, is_error: bool) {
        self.messages.push((format!("Oomph: {message}"), is_error));
    }

    pub fn forget_warnings(&mut self) {
        self.warned.clear();
    }
}

/// Runs `task` on the hub, and then what it has queued. `None` if the hub is in use, which it is
/// when a game reacts to one of Oomph's own nodes entering the tree, after the game has ended, and on
/// any thread but the main one.
pub fn with<R>(task: impl FnOnce(&mut Hub) -> R) -> Option<R> {
    let result = HUB.with(|cell| {
        let mut hub = cell.try_borrow_mut().ok().filter(|_| !CLOSED.get())?;
        if hub.is_none() && !godot::init::is_main_thread() {
            godot_warn!("Oomph: a call from another thread does nothing. Defer it, as in Oomph.fire.call_deferred(\"hit\", enemy).");
            return None;
        }
        Some(task(hub.get_or_insert_with(Hub::new)))
    })?;
    let messages =
        HUB.with_borrow_mut(|hub| Some(std::mem::take(&mut hub.as_mut()?.outbox.messages)));
    for (message, is_error) in messages.unwrap_or_default() {
        if is_error {
            godot_error!("{message}")
        } else {
            godot_warn!("{message}")
        }
    }
    // A handler that calls Oomph must not have the next handler run in the middle of it.
    if !RUNNING_TASKS.replace(true) {
        while let Some(next) = HUB.with_borrow_mut(|hub| hub.as_mut()?.outbox.tasks.pop_front()) {
            // The panic has been printed. The tasks after it, and all later ones, must still run.
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(next));
        }
        RUNNING_TASKS.set(false);
    }
    Some(result)
}

/// As [`with`], but if the hub is in use the task is not lost: it runs later in the frame.
pub fn soon<R>(task: impl FnOnce(&mut Hub) -> R + 'static) -> Option<R> {
    if HUB.with(|cell| cell.try_borrow_mut().is_ok()) {
        return with(task);
    }
    crate::later(|| drop(with(task)));
    None
}

pub fn shut_down() {
    CLOSED.set(true);
    drop(HUB.take());
}

impl Hub {
    fn new() -> Self {
        let mut hub = Self {
            player: Player::new(Rules::default()),
            loading: Loading::default(),
            spaces: Spaces::default(),
            pace: Pace::default(),
            game: Game::default(),
            watches: Watches::default(),
            unplaced: Vec::new(),
            picture: None,
            sound: None,
            outbox: Outbox::default(),
        };
        crate::comfort::load(hub.player.comfort_mut());
        hub.load_default_rules();
        hub
    }

    /// Fires a signal or an overlap.
    pub fn fire(
        &mut self,
        trigger: Trigger,
        target: Option<Gd<Node>>,
        payload: Option<VarDictionary>,
    ) -> Handle {
        let event = self.event(trigger, target, payload.as_ref());
        event.map_or(Handle::NONE, |event| {
            self.launch(Player::fire, event, payload)
        })
    }

    /// `None`, with a warning, if the project has no rules at all.
    pub fn event(
        &mut self,
        trigger: Trigger,
        target: Option<Gd<Node>>,
        payload: Option<&VarDictionary>,
    ) -> Option<Event> {
        if let Some(path) = self.loading.missing() {
            let advice = format!(
                "there is no rule file. Create {path}, such as with {{\"extends\": \"impact\"}}."
            );
            self.outbox.warn("no rules", advice);
            return None;
        }
        let needs = self.player.rules().book().needs(&trigger);
        let event = target::event(trigger, target, payload, needs, &mut self.spaces);
        if let Some((picture, needs)) = self.picture.as_mut().zip(needs) {
            picture.note_event(&event, needs);
        }
        Some(event)
    }

    /// Hands an event to the player by one of its ways in, and sees that it shows in this frame.
    pub fn launch(
        &mut self,
        way: fn(&mut Player, Event) -> Handle,
        event: Event,
        payload: Option<VarDictionary>,
    ) -> Handle {
        let control = event
            .target
            .and_then(|it| target::find(it.id))
            .filter(|node| matches!(known::class(node), known::Class::Flat(_, Draws::Control(_))));
        let handle = way(&mut self.player, event);
        if let Some(control) = control.filter(|_| self.picture.is_some()) {
            self.unplaced.push((handle, Kept::new(control)));
        }
        self.game.keep_payload(handle, payload);
        self.hasten();
        handle
    }

    /// 0 during the node's own hit-pause, or that of a node above it.
    pub fn time_scale_of(&mut self, node: Option<Gd<Node>>) -> f64 {
        self.game
            .time
            .notice_writes(&mut self.player, &mut self.outbox);
        let frame = self.player.frame();
        let mut line = std::iter::successors(node, |node| node.get_parent());
        let paused = |node: Gd<Node>| frame.paused_targets.contains(&target::id(&node));
        if !frame.paused_targets.is_empty() && line.any(paused) {
            return 0.0;
        }
        self.game.time.effect() * self.player.game_speed()
    }
}
