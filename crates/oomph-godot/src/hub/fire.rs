//! Handing events to the player.

use godot::prelude::*;
use oomph::{Event, Handle, Player, Trigger};

use crate::hub::Hub;
use crate::kept::Kept;
use crate::target;

impl Hub {
    /// Fires a signal or an overlap.
    pub fn fire(
        &mut self,
        trigger: Trigger,
        target: Option<Gd<Node>>,
        payload: Option<VarDictionary>,
    ) -> Handle {
        self.fire_at(None, trigger, target, payload)
    }

    /// The same, with a tick and an id in a game that rolls back.
    pub fn fire_at(
        &mut self,
        stamp: Option<[u64; 2]>,
        trigger: Trigger,
        target: Option<Gd<Node>>,
        payload: Option<VarDictionary>,
    ) -> Handle {
        let Some(mut event) = self.event(trigger, target, payload.as_ref()) else {
            return Handle::NONE;
        };
        if let Some([tick, id]) = stamp {
            event = event.stamped(tick, id);
        }
        // It would be copied, which is slow.
        let needs = || self.player.rules().needs(&event.trigger);
        let payload = payload.filter(|_| needs().is_some_and(|it| it.payload));
        self.launch(Player::fire, event, payload)
    }

    /// `None`, with a warning, if the project has no rules at all.
    #[inline]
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
        let needs = self.player.rules().needs(&trigger);
        let event = target::event(trigger, target, payload, needs, &mut self.spaces);
        if let Some((picture, needs)) = self.picture.as_mut().zip(needs) {
            picture.note_event(&event, needs);
            if needs.ground {
                self.viewpoint.note(event.target.map(|it| it.id));
            }
        }
        Some(event)
    }

    /// Hands an event to the player by one of its ways in, and sees that it shows in this frame.
    #[inline]
    pub fn launch(
        &mut self,
        way: impl FnOnce(&mut Player, Event) -> Handle,
        event: Event,
        payload: Option<VarDictionary>,
    ) -> Handle {
        let control = (event.target.and_then(|it| target::known(it.id)))
            .filter(|it| it.is_control())
            .map(|it| it.node);
        let handle = way(&mut self.player, event);
        if let Some(control) = control.filter(|_| self.picture.is_some()) {
            self.unplaced.push((handle, Kept::new(control)));
        }
        // A stamped event that is fired again may have ended already.
        if let Some(payload) = payload.filter(|_| self.player.is_running(handle)) {
            self.game.keep_payload(handle, &payload);
        }
        self.show_this_frame();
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

    /// A signal for the end of all that an event started.
    pub fn wait(&mut self, handle: Handle) -> Option<Signal> {
        self.player
            .is_running(handle)
            .then(|| self.game.waits.add(handle))
    }
}
