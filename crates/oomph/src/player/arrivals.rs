//! The signals that running effects fire: a `fly` as each picture arrives, and a `camera_bob` at each step.

use crate::effect::instance::Cause;
use crate::event::Event;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::math::reseed;
use crate::player::state::Player;

impl Player {
    pub(super) fn fire_arrivals(&mut self) {
        for index in 0..self.channels.hud.coins.len() {
            let it = &self.channels.hud.coins[index];
            let coin = &it.what;
            if !it.span.is_over(&self.now) || coin.is_lost() || self.positions.is_gone(coin.to.id) {
                continue;
            }
            let event = Event::new(coin.signal.clone())
                .target(coin.to)
                .with("index", coin.index)
                .with("count", coin.count)
                .with("last", coin.index + 1 == coin.count);
            let late_s = self.now[it.span.clock] - it.span.end;
            self.fire_for(it.origin.handle, event, coin.seed, late_s);
        }
    }

    pub(super) fn fire_footsteps(&mut self) {
        for index in 0..self.channels.camera.gaits.running.len() {
            let it = &mut self.channels.camera.gaits.running[index];
            let pace = it.what.pace();
            let Some(steps) = &mut it.what.steps else {
                continue;
            };
            let Some((time_s, nth)) = steps.due.take() else {
                continue;
            };
            let mut event = Event::new(steps.signal.clone())
                .with("speed", pace)
                .with("foot", if nth % 2 == 0 { "right" } else { "left" });
            event.target = steps.target.filter(|it| !self.positions.is_gone(it.id));
            if let Some(target) = &mut event.target {
                target.position = self
                    .positions
                    .latest(target.id)
                    .map_or(target.position, Into::into);
            }
            let (by, seed, late_s) = (
                it.origin.handle,
                reseed(steps.seed, nth),
                self.now[it.span.clock] - time_s,
            );
            self.fire_for(by, event, seed, late_s);
        }
    }

    /// Tells the game and the rules of an event that an effect of `by` has caused.
    fn fire_for(&mut self, by: Handle, event: Event, seed: u64, late_s: f64) {
        if !self.instances.goes_on(by) {
            return;
        }
        self.frame.commands.push(Command::Emit {
            name: event.trigger.name().clone(),
            target: event.target.map(|it| it.id),
            handle: by,
        });
        // An arrival that sent more coins would never end.
        let is_echo = self.instances.get(by).is_some_and(|it| {
            it.cause == Cause::Player
                && self
                    .instances
                    .event(by)
                    .is_some_and(|it| it.trigger.is_fired_by_game())
        });
        let Some(triggered) = self.rules.0.triggered(&event.trigger).filter(|_| !is_echo) else {
            return;
        };
        let handle = self
            .instances
            .add(Cause::Player, event, triggered.rank, seed);
        if let Some(instance) = self.instances.get_mut(handle) {
            instance.late_s = late_s.max(0.0) as f32;
        }
        self.queue
            .extend((handle != Handle::NONE).then_some(handle));
    }
}
