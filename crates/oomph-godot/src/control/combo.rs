//! `OomphCombo`: the action buffer and chains of actions as a node.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use oomph::control::{Combo, ComboPlayer, Phase};

use crate::control::button::{self, Button};
use crate::control::host::{self, Fired, Lookup};
use crate::engine;

/// Buffers presses and plays chains of actions, by an entry of the rule file's `combos`.
///
/// Make it a child of the character, in 2D or 3D. As an action called `slash` goes through its
/// phases, it fires the Oomph signals `slash_anticipation`, `slash_active` and `slash_recovery` on
/// that character. Every window stands still during a hit-pause.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct OomphCombo {
    /// The name of an entry of `combos`. `sword` and `brute` are built in.
    #[export]
    #[var(set)]
    #[init(val = "sword".into())]
    tuning: GString,
    /// The input actions that it reads. Each is the combo's press of the same name.
    #[export]
    input_actions: PackedStringArray,

    player: ComboPlayer,
    lookup: Lookup,
    has_ticked: bool,
    buttons: Vec<Button>,
    /// What the wind-up fired, while it lasts. It must not go on promising a blow that is off.
    telegraph: Option<Fired>,
    base: Base<Node>,
}

#[godot_api]
impl INode for OomphCombo {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            _ if engine::in_editor() => {}
            NodeNotification::READY => {
                let actions = self.input_actions.as_slice().iter();
                self.buttons = actions.map(|it| Button::new(&it.into())).collect();
                host::start_ticking(&mut self.base_mut());
            }
            NodeNotification::PHYSICS_PROCESS => self.tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        host::warnings(self.mistakes().chain(host::unknown::<Combo>(&self.tuning)))
    }
}

#[godot_api]
impl OomphCombo {
    /// An action has entered its `anticipation`, `active` or `recovery`. `chain` is its place in
    /// the chain, from 1.
    #[signal]
    fn phase_started(action: StringName, phase: StringName, chain: i64);

    /// An action has finished, or has been cancelled or interrupted.
    #[signal]
    fn action_ended(action: StringName);

    /// Chooses another entry of `combos`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// Notes a press, which waits for the combo's `buffer_frames`.
    #[func]
    fn press(&mut self, press: String) {
        self.player.press(&press);
    }

    /// Spends a waiting press on something of the game's own. Returns whether there was one.
    #[func]
    fn spend(&mut self, press: String) -> bool {
        self.player.spend(&press)
    }

    /// Starts an action at once, whatever is playing. Returns whether the combo has it.
    #[func]
    fn start(&mut self, action: String) -> bool {
        let started = self
            .lookup
            .with(&self.tuning, |combo| self.player.start(combo, &action));
        self.announce();
        started.unwrap_or_default()
    }

    /// Says that the action has hit, which opens its `on_hit` windows.
    #[func]
    fn confirm_hit(&mut self) {
        self.player.confirm_hit();
    }

    /// Ends the action and forgets the waiting presses, as when the character is hurt.
    #[func]
    fn interrupt(&mut self) {
        self.player.interrupt();
        self.announce();
    }

    /// The action that is playing, or an empty name.
    #[func]
    fn get_action(&self) -> StringName {
        self.player.action().unwrap_or_default().into()
    }

    /// Its phase: `anticipation`, `active` or `recovery`. At rest it is an empty name.
    #[func]
    fn get_phase(&self) -> StringName {
        self.player.phase().map_or("", Phase::name).into()
    }

    /// How far into the action the character is, in sixtieths of a second.
    #[func]
    fn get_frame(&self) -> f64 {
        self.player.frame().unwrap_or_default()
    }

    /// Keeps the presses made during the character's own hit-pause, when this node gets no ticks.
    #[func]
    fn _listen_while_frozen(&mut self) {
        if host::in_own_hit_pause(&self.base()) {
            self.listen();
        }
    }
}

impl OomphCombo {
    fn mistakes(&self) -> impl Iterator<Item = String> {
        let actions = self.input_actions.as_slice().iter();
        actions.filter_map(|action| button::unknown_action(&action.into()))
    }

    fn listen(&mut self) {
        self.buttons
            .resize_with(self.input_actions.len(), Button::default);
        for (button, action) in self.buttons.iter_mut().zip(self.input_actions.as_slice()) {
            if button.poll(&action.into()) {
                self.player.press(&action.to_string());
            }
        }
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
        }
        self.listen();
        let dt = host::tick_of(&self.base());
        if self
            .lookup
            .with(&self.tuning, |combo| self.player.step(combo, dt))
            .is_none()
        {
            self.player.interrupt();
        }
        self.announce();
    }

    fn announce(&mut self) {
        let events: Vec<_> = self.player.take_events().collect();
        for event in events {
            let (action, telegraph) = (
                StringName::from(event.action.as_str()),
                self.telegraph.take(),
            );
            let Some(phase) = event.phase else {
                telegraph.into_iter().for_each(Fired::stop);
                host::emit(&mut self.base_mut(), "action_ended", vslice![action]);
                continue;
            };
            if let Some(character) = self.base().get_parent() {
                let fired = host::fire(
                    &phase.signal(&event.action),
                    &character,
                    vdict! { "chain" => event.chain },
                );
                self.telegraph = (phase == Phase::Anticipation).then_some(fired);
            }
            let phase = StringName::from(phase.name());
            host::emit(
                &mut self.base_mut(),
                "phase_started",
                vslice![action, phase, event.chain],
            );
        }
    }
}
