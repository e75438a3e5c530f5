//! Actions with phases, and the presses that chain them.

use oomph_format::{Map, Name, Node, Placed, Reader, Unit, choice, declare};

declare! {
    /// A set of actions, and the presses that start and chain them.
    pub struct Combo {
        /// How long a press waits for its turn.
        buffer_frames: f64 = 9, unit(Unit::Frames), limits(0.0, 600.0), good(6.0, 12.0);
        /// For each press, the action that it starts from rest.
        start: Map<Placed<Name>>;
        /// The actions, by name. Each fires `NAME_anticipation`, `NAME_active` and `NAME_recovery`.
        actions: Map<Action>;
    }
    checked by check_names;

    /// One move: a wind-up, the part that hits, and a recovery.
    pub struct Action {
        /// The wind-up: 1 to 3 frames for a player, 5 to 15 or more for an enemy.
        anticipation_frames: f64 = 2, unit(Unit::Frames), limits(0.0, 36_000.0);
        /// How long it can hit.
        active_frames: f64 = 4, unit(Unit::Frames), limits(0.0, 36_000.0);
        /// How long it takes to be ready again.
        recovery_frames: f64 = 12, unit(Unit::Frames), limits(0.0, 36_000.0);
        /// The presses that lead out of it early. The first that fits wins.
        cancels: Vec<Placed<Cancel>>;
    }
    checked by check_windows;

    /// A window in which a press leads into another action.
    pub struct Cancel {
        /// The press.
        press: Name;
        /// The action that it starts.
        into: Placed<Name>;
        /// The window's first frame, where the action starts on 0. By default, the recovery's first.
        from_frame: Option<f64>, unit(Unit::Frames), limits(0.0, 108_000.0);
        /// The first frame that is too late. By default, the action's end; it may be later.
        until_frame: Option<f64>, unit(Unit::Frames), limits(0.0, 108_000.0);
        /// Whether it opens only once the game has confirmed a hit.
        on_hit: bool = false;
    }
}

choice! {
    /// A part of an action.
    pub enum Phase {
        /// The wind-up.
        Anticipation = "anticipation",
        /// The part that hits.
        Active = "active",
        /// The return to rest.
        Recovery = "recovery",
    }
}

impl Phase {
    /// The signal that an action of this name fires as it enters this phase.
    pub fn signal(self, action: &str) -> Name {
        [action, "_", self.name()].into_iter().collect()
    }
}

impl Combo {
    /// Every signal that its actions can fire.
    pub fn signals(&self) -> impl Iterator<Item = Name> {
        let of = |action| Phase::ALL.iter().map(move |phase| phase.signal(action));
        self.actions.keys().map(Name::as_str).flat_map(of)
    }
}

impl Action {
    /// The frame on which a phase starts.
    pub fn start_of(&self, phase: Phase) -> f64 {
        match phase {
            Phase::Anticipation => 0.0,
            Phase::Active => self.anticipation_frames,
            Phase::Recovery => self.anticipation_frames + self.active_frames,
        }
    }

    /// Its whole length in frames.
    pub fn frames(&self) -> f64 {
        self.start_of(Phase::Recovery) + self.recovery_frames
    }

    /// A cancel's first frame, and the first that is too late.
    pub(super) fn window(&self, cancel: &Cancel) -> (f64, f64) {
        let from = cancel.from_frame.unwrap_or(self.start_of(Phase::Recovery));
        // With no recovery, the default window would be empty.
        (
            from,
            cancel.until_frame.unwrap_or(self.frames().max(from + 1.0)),
        )
    }
}

fn check_names(combo: &mut Combo, _: &Node, reader: &mut Reader) {
    let cancels = combo.actions.values().flat_map(|action| &action.cancels);
    for name in (combo.start.values()).chain(cancels.map(|cancel| &cancel.value.into)) {
        if !combo.actions.contains_key(&name.value) {
            let known = combo.actions.keys().map(Name::as_str);
            reader.unknown("unknown-name", name.place.clone(), "action", name, known);
        }
    }
}

fn check_windows(action: &mut Action, _: &Node, reader: &mut Reader) {
    for cancel in &action.cancels {
        let (from, until) = action.window(cancel);
        if until <= from {
            reader.error_at(
                "out-of-range",
                cancel.place.clone(),
                "this cancel window closes before it opens",
                format!("make `until_frame` more than {from}, or give an earlier `from_frame`"),
            );
        }
    }
}
