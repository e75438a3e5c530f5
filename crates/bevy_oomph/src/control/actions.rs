//! Buffered presses, and actions that chain.

use bevy::prelude::*;
use oomph::Name;
use oomph::control::{self, Phase};

use crate::control::shared::{own_delta, warn_of_missing};
use crate::{Fire, Oomph, OwnTimeScale};

/// Presses that wait a moment for the game to be ready for them. Each is spent once.
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale)]
pub struct ActionBuffer {
    presses: control::ActionBuffer,
    keep_s: f64,
}

impl ActionBuffer {
    /// A buffer that keeps each press for this many seconds of the entity's own time.
    pub fn new(keep_s: f32) -> Self {
        Self {
            presses: default(),
            keep_s: keep_s.into(),
        }
    }

    /// Notes a press.
    pub fn press(&mut self, name: &str) {
        self.presses.press(name);
    }

    /// Spends the oldest waiting press of this name. Says whether there was one.
    pub fn spend(&mut self, name: &str) -> bool {
        self.presses.spend(name)
    }

    /// Forgets every press.
    pub fn clear(&mut self) {
        self.presses.clear();
    }
}

pub(super) fn age_presses(time: Res<Time>, mut buffers: Query<(&mut ActionBuffer, &OwnTimeScale)>) {
    for (mut buffer, scale) in &mut buffers {
        let keep_s = buffer.keep_s;
        buffer.presses.step(own_delta(&time, scale), keep_s);
    }
}

/// Plays an entry of the rules' `combos`. Each phase of an action fires its signal, and triggers
/// [`ComboPhase`].
#[derive(Component, Clone, Debug)]
#[require(OwnTimeScale)]
pub struct ComboPlayer {
    name: Name,
    player: control::ComboPlayer,
    forced: Option<Name>,
}

/// An action entered a phase, or ended.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ComboPhase {
    /// Whose action it is.
    pub entity: Entity,
    /// The action's name.
    pub action: Name,
    /// The phase that it entered. `None` when it has ended.
    pub phase: Option<Phase>,
    /// Its place in the chain, from 1.
    pub chain: u32,
}

impl ComboPlayer {
    /// A player of the combo of this name.
    pub fn new(combo: impl Into<Name>) -> Self {
        Self {
            name: combo.into(),
            player: default(),
            forced: None,
        }
    }

    /// Notes a press, which waits for its turn.
    pub fn press(&mut self, name: &str) {
        self.player.press(name);
    }

    /// Starts an action on the next fixed step, whatever is playing, as an enemy's script does.
    pub fn start(&mut self, action: impl Into<Name>) {
        self.forced = Some(action.into());
    }

    /// Says that the action has hit, which opens its `on_hit` windows.
    pub fn confirm_hit(&mut self) {
        self.player.confirm_hit();
    }

    /// Ends the action and forgets the waiting presses, as when the character is hurt.
    pub fn interrupt(&mut self) {
        self.forced = None;
        self.player.interrupt();
    }

    /// The action that is playing, and its phase.
    pub fn playing(&self) -> Option<(&str, Phase)> {
        self.player.action().zip(self.player.phase())
    }
}

pub(super) fn play_combos(
    mut oomph: ResMut<Oomph>,
    time: Res<Time>,
    mut players: Query<(Entity, &mut ComboPlayer, &OwnTimeScale)>,
    mut commands: Commands,
) {
    let rules = oomph.rules().clone();
    for (entity, own, scale) in &mut players {
        let ComboPlayer {
            name,
            player,
            forced,
        } = own.into_inner();
        let Some(combo) = rules.combo(name) else {
            warn_of_missing(&mut oomph, "combos", name);
            continue;
        };
        player.step(combo, own_delta(&time, scale));
        if let Some(action) = forced.take().filter(|action| !player.start(combo, action)) {
            warn_of_missing(&mut oomph, &format!("combos.{name}.actions"), &action);
        }
        for control::ComboEvent {
            action,
            phase,
            chain,
            ..
        } in player.take_events()
        {
            if let Some(phase) = phase {
                commands.trigger(
                    Fire::new(phase.signal(&action))
                        .target(entity)
                        .with("chain", chain)
                        .optional(),
                );
            }
            commands.trigger(ComboPhase {
                entity,
                action,
                phase,
                chain,
            });
        }
    }
}
