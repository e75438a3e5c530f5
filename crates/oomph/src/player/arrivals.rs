//! The signal that each picture of a `fly` fires as it arrives.

use crate::effect::instance::Cause;
use crate::event::Event;
use crate::frame::command::Command;
use crate::handle::Handle;
use crate::player::state::Player;

impl Player {
    pub(super) fn fire_arrivals(&mut self) {
        for it in self.channels.hud.coins.iter() {
            let (coin, by) = (&it.what, it.origin.handle);
            let is_there = it.span.is_over(&self.now)
                && !coin.is_lost()
                && !self.positions.is_gone(coin.to.id);
            if !is_there || !self.instances.goes_on(by) {
                continue;
            }
            let (name, target) = (coin.signal.clone(), Some(coin.to.id));
            self.frame.commands.push(Command::Emit {
                name: name.clone(),
                target,
                handle: by,
            });
            let event = Event::new(name)
                .target(coin.to)
                .with("index", coin.index)
                .with("count", coin.count);
            let event = event.with("last", coin.index + 1 == coin.count);
            // An arrival that sent more coins would never end.
            let is_echo = self.instances.get(by).is_some_and(|it| {
                it.cause == Cause::Player
                    && self
                        .instances
                        .event(by)
                        .is_some_and(|it| it.trigger.is_fired_by_game())
            });
            let Some(triggered) = self.rules.0.triggered(&event.trigger).filter(|_| !is_echo)
            else {
                continue;
            };
            let handle = self
                .instances
                .add(Cause::Player, event, triggered.rank, coin.seed);
            if let Some(instance) = self.instances.get_mut(handle) {
                instance.late_s = (self.now[it.span.clock] - it.span.end).max(0.0) as f32;
            }
            self.queue
                .extend((handle != Handle::NONE).then_some(handle));
        }
    }
}
