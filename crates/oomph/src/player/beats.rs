//! Rules and effects that keep time with the music.

use crate::effect::about::{Clock, Role};
use crate::effect::instance::Cause;
use crate::event::Event;
use crate::handle::Handle;
use crate::math::{INSTANT, reseed};
use crate::player::schedule::Pending;
use crate::player::state::Player;
use crate::trigger::{Moment, Trigger};

impl Player {
    pub(super) fn awaits_beats(&self) -> bool {
        self.rules.0.has_beat_triggers && self.channels.sound.music.is_playing()
    }

    /// A beat seldom falls on a frame, so it is fired up to one frame ahead. Its cues are delayed
    /// to land on it, and its other effects wait for it.
    pub(super) fn fire_beats(&mut self) {
        let Some(beat) = self.channels.sound.music.next_beat(self.now[Clock::Ui]) else {
            return;
        };
        let bar = (beat.in_bar == 1).then_some(Trigger::Bar);
        for (nth, trigger) in (0..).zip([Trigger::Beat].into_iter().chain(bar)) {
            let Some(rank) = self.rules.0.triggered(&trigger).map(|it| it.rank) else {
                continue;
            };
            let event = Event::from(trigger)
                .with("beat", beat.in_bar)
                .with("bar", beat.bar);
            let seed = reseed(
                reseed(self.seed, beat.bar.into()),
                u64::from(beat.in_bar) << 1 | nth,
            );
            let handle = self.instances.add(Cause::Player, event, rank, seed);
            if let Some(instance) = self.instances.get_mut(handle) {
                instance.late_s = -beat.until_s as f32;
            }
            self.queue
                .extend((handle != Handle::NONE).then_some(handle));
        }
    }

    /// Puts an effect on the schedule again for its moment in the music, unless none plays.
    pub(super) fn put_off_for_music(&mut self, pending: &Pending) -> bool {
        let (music, now) = (&self.channels.sound.music, self.now[pending.clock]);
        let now_s = self.now[Clock::Ui];
        let Some(until_s) = music.until(pending.waits_for, now_s, pending.at - now) else {
            return false;
        };
        let mut pending = pending.clone();
        // The music's tempo and the effect's clock may each change, so a far beat is looked for again.
        if until_s > music.notice_s() - INSTANT || (self.paused && pending.clock != Clock::Ui) {
            pending.at = pending.at.max(now);
            self.schedule.waiting.push(pending);
        } else {
            (pending.at, pending.waits_for) = (now + until_s, Moment::Now);
            pending.lead_s = lead_s(
                pending.rule.effect[pending.index].kind.about().role,
                until_s,
            );
            self.schedule.add(pending, &self.now);
        }
        true
    }
}

/// How far ahead of a beat that is `until_s` away an effect is started. Only a cue can begin between frames.
pub(super) fn lead_s(role: Role, until_s: f64) -> f32 {
    if role == Role::Cue {
        until_s.max(0.0) as f32
    } else {
        0.0
    }
}
