//! What leaves the hub: warnings, and tasks to run once it is free.
//!
//! Game code must never run while the hub is borrowed, since it may call `Oomph` again. So whatever can
//! set game code off, such as a signal or a property's setter, is queued here.

use std::collections::VecDeque;
use std::fmt::Display;

use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::engine;

/// A game that makes up names must not grow the list of given warnings without end.
const MOST_WARNINGS: usize = 256;

/// What a task found wrong: a topic, on which one warning is given, and that warning.
pub struct Complaint(pub String, pub String);

type Task = Box<dyn FnOnce() -> Result<(), Complaint>>;

#[derive(Default)]
pub struct Outbox {
    tasks: VecDeque<Task>,
    messages: Vec<(String, bool)>,
    warned: FxHashSet<String>,
}

impl Outbox {
    pub fn after(&mut self, task: impl FnOnce() + 'static) {
        self.try_after(|| {
            task();
            Ok(())
        });
    }

    pub fn try_after(&mut self, task: impl FnOnce() -> Result<(), Complaint> + 'static) {
        self.tasks.push_back(Box::new(task));
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.messages.is_empty()
    }

    pub fn next_task(&mut self) -> Option<Task> {
        self.tasks.pop_front()
    }

    /// Each with whether it is an error.
    pub fn take_messages(&mut self) -> Vec<(String, bool)> {
        std::mem::take(&mut self.messages)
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
            engine::oomph().emit_signal(signal, &arguments);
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
