//! The player: events in, frames out.

mod arrivals;
mod beats;
mod capacities;
mod cascade;
mod cooldown;
mod gates;
mod history;
mod holds;
pub(crate) mod journal;
mod launch;
mod length;
mod loops;
mod parameters;
mod plan;
mod rollback;
mod schedule;
pub(crate) mod snapshot;
pub(crate) mod state;
mod step;
mod thresholds;
mod tools;
mod transition;

use oomph_format::Name;

use crate::capacities::Capacities;
use crate::channel::Channels;
use crate::comfort::Comfort;
use crate::effect::instance::{Cause, Instances, Stop};
use crate::effect::limiter::Limiter;
use crate::effect::positions::Positions;
use crate::effect::span::Clocks;
use crate::event::{Event, Payload};
use crate::frame::Frame;
use crate::frame::user::ArgumentLists;
use crate::handle::Handle;
use crate::parameter::store::Parameters;
use crate::player::cooldown::Cooldowns;
use crate::player::history::History;
use crate::player::holds::Holds;
use crate::player::journal::{Entry, Journal, Reason};
use crate::player::loops::Loops;
use crate::player::schedule::Schedule;
use crate::player::state::Player;
use crate::player::transition::Transitions;
use crate::rules::Rules;
use crate::space::{Body, Camera, Id, Inset, Point};
use crate::translator::Translator;
use crate::trigger::Trigger;
use crate::warning::{Warning, Warnings};

impl Player {
    /// A player with seed 0 and the default capacities.
    pub fn new(rules: Rules) -> Self {
        Self::with(rules, 0, Capacities::default())
    }

    /// A player whose every random choice follows from `seed`.
    pub fn with(rules: Rules, seed: u64, capacities: Capacities) -> Self {
        let mut player = Self {
            rules,
            seed,
            comfort: Comfort::default(),
            limiter: Limiter::default(),
            texel: None,
            translator: Translator::default(),
            lists: ArgumentLists::default(),
            capacities,
            cameras: vec![Camera::default()],
            insets: Vec::new(),
            paused: false,
            game_speed: 1.0,
            now: Clocks::default(),
            time_scale: 1.0,
            instances: Instances::new(capacities.rules),
            queue: Vec::new(),
            parameters: Parameters::default(),
            holds: Holds::default(),
            cooldowns: Cooldowns::default(),
            history: History::new(capacities.rules),
            loops: Loops::default(),
            audible: None,
            schedule: Schedule::new(capacities.effects),
            channels: Channels::new(&capacities),
            transitions: Transitions::default(),
            positions: Positions::default(),
            muted: [false; _],
            muted_effects: None,
            are_thresholds_muted: false,
            lists_target_parameters: true,
            warnings: Warnings::default(),
            journal: Journal::default(),
            ids: 0,
            frame: Frame::default(),
        };
        player.declare_parameters(None);
        player
    }

    /// Says that something happened. Its effects have age 0 in the next [`step`](Self::step).
    ///
    /// A signal with no rule gives [`Handle::NONE`] and one warning.
    pub fn fire(&mut self, event: impl Into<Event>) -> Handle {
        let event = event.into();
        let set = &self.rules.0;
        let Some(triggered) = set.triggered(&event.trigger) else {
            // Bodies leave every area that they enter, whether or not a rule cares.
            if let Trigger::Signal(signal) = &event.trigger {
                let known = self.rules.triggers().map(|it| it.name().as_str());
                self.warnings.once("signal", signal, || {
                    Warning::unknown("signal", signal, known)
                });
            }
            let (trigger, reason) = (event.trigger, Reason::NoRule);
            self.journal.note(|| Entry::Skipped {
                trigger,
                rule: None,
                reason,
            });
            return Handle::NONE;
        };
        self.enqueue(Cause::Trigger, event, triggered.rank)
    }

    /// Starts a transition, with the target and payload of `event`, whose signal is its name.
    /// [`Command::SwapScene`](crate::Command::SwapScene) says when to change the scene.
    pub fn transition(&mut self, event: impl Into<Event>) -> Handle {
        let event = event.into();
        let (name, transitions) = (event.trigger.name(), &self.rules.0.transitions);
        if !transitions.contains_key(name) {
            let known = transitions.keys().map(Name::as_str);
            self.warnings.once("transition", name, || {
                Warning::unknown("transition", name, known)
            });
            return Handle::NONE;
        }
        self.enqueue(Cause::Transition, event, u32::MAX)
    }

    fn enqueue(&mut self, cause: Cause, event: Event, priority: u32) -> Handle {
        let key = history::key(cause, &event);
        if let Some(handle) = key.as_ref().and_then(|key| self.history.confirm(key)) {
            return handle;
        }
        let handle = self.instances.add(cause, event, priority, self.seed);
        if let Some(key) = key {
            self.history.note(key, handle);
        }
        if handle != Handle::NONE {
            self.queue.push(handle);
        }
        handle
    }

    /// Keeps a transition's cover up after `SwapScene`, for a scene that loads in the background.
    pub fn keep_covered(&mut self, covered: bool) {
        self.transitions.kept = covered;
    }

    /// Stops what one event started. Effects with a way out, such as a zoom, take it; the rest end
    /// at once. A stale handle does nothing.
    pub fn stop(&mut self, handle: Handle) {
        self.instances.stop(handle, Stop::Release, 0.0);
    }

    /// Ends what one event holds, and lets its other effects play out.
    pub fn let_go(&mut self, handle: Handle) {
        self.instances.stop(handle, Stop::LetGo, 0.0);
    }

    /// Ends every effect at once, and clears particles, decals and shards. Only sound ramps out.
    ///
    /// Parameters keep their values, but their triggers wait until the game next sets them.
    pub fn stop_all(&mut self) {
        self.holds.clear();
        self.parameters.make_dormant(true);
        self.instances.stop_where(|_| true);
        self.channels.sound.stop_all();
        self.history.clear();
        self.channels.clear();
    }

    /// As [`stop_all`](Self::stop_all), but transitions go on. Call it when the game's scene ends.
    pub fn leave_scene(&mut self) {
        self.holds.clear();
        self.parameters.make_dormant(false);
        self.texel = None;
        self.declare_parameters(None);
        self.instances
            .stop_where(|cause| cause != Cause::Transition);
        self.history.clear();
        self.channels.clear();
        self.channels.particles.shrink(&mut self.frame);
        self.channels.sound.outlive_scene();
    }

    /// Says how far the music has played, so that beats and bars follow the audio's own clock.
    pub fn sync_music(&mut self, position_s: f64) {
        self.channels.sound.sync_music(position_s);
    }

    /// Whether anything that an event started is still running or yet to start.
    pub fn is_running(&self, handle: Handle) -> bool {
        self.instances
            .get(handle)
            .is_some_and(|instance| !instance.finished)
    }

    /// The payload of an event, until the step after its `Finished`.
    pub fn payload(&self, handle: Handle) -> Option<&Payload> {
        self.instances.event(handle).map(|event| &event.payload)
    }

    /// Whether any event is still running. Decals, debris and music outlast their events.
    pub fn is_playing(&self) -> bool {
        self.instances.any_unfinished()
    }

    /// Whether a step would change nothing but the clocks, so that an adapter can skip its drawing.
    /// It must step all the same: cooldowns and the flash limiter go by those clocks.
    pub fn is_idle(&self) -> bool {
        self.has_no_events() && self.channels.is_idle()
    }

    /// Whether the next step goes by the cameras. Shards and decals, which may lie about for minutes, do not.
    pub fn needs_cameras(&self) -> bool {
        !(self.has_no_events() && self.channels.has_only_remains() && self.pixel().is_none())
    }

    fn has_no_events(&self) -> bool {
        self.instances.is_empty()
            && self.warnings.is_empty()
            && self.history.is_settled()
            && self.audible.is_none()
            && !self.parameters.has_news()
            && self.holds.is_settled()
            && !self.awaits_beats()
    }

    /// Whether events have been fired, or parameters changed, since the last step.
    pub fn has_new_events(&self) -> bool {
        !self.queue.is_empty() || !self.parameters.is_settled()
    }

    /// Updates the position of each target that an effect follows. Call it before a step; `None`
    /// says that the target is gone.
    pub fn follow_targets(&mut self, locate: impl FnMut(Id) -> Option<Point>) {
        self.positions.refresh(locate);
    }

    /// Says that a target is gone. Its looks and held effects end; its bursts and popups still show.
    pub fn remove_target(&mut self, target: Id) {
        self.positions.remove(target);
    }

    /// Says that a target is gone, but that a copy of its picture still shows. Its held effects end,
    /// and the rest play out. Say so before each step, and [`remove_target`](Self::remove_target) at the end.
    pub fn mark_dying(&mut self, target: Id) {
        self.positions.dying.insert(target);
    }

    /// Corrects the target of an event that has not been stepped yet, such as a button that had
    /// no place in its menu when it was fired at.
    pub fn correct_target(&mut self, handle: Handle, target: Body) {
        if let Some(event) = self.instances.event_mut(handle) {
            event.target = Some(target.sanitized());
        }
    }

    /// As [`correct_target`](Self::correct_target), for all of the event but its trigger and its stamp.
    pub fn correct_event(&mut self, handle: Handle, correct: impl FnOnce(&Rules, &mut Event)) {
        if let Some(event) = self.instances.event_mut(handle) {
            let kept = (event.trigger.clone(), event.stamp);
            correct(&self.rules, event);
            (event.trigger, event.stamp) = kept;
        }
    }

    /// Says where the pointer is on each target that has a `tilt`, from −1 to 1 across it and down it.
    /// Call it before a step. With `None`, the tilt stays as it is.
    pub fn follow_pointer(&mut self, locate: impl FnMut(Id) -> Option<[f32; 2]>) {
        crate::channel::target::tilt::aim(&mut self.channels.target.tilts, locate);
    }

    /// Gives the 2D spaces that show inside others, so that `camera_lerp` and `range` reach into them.
    pub fn set_insets(&mut self, insets: impl IntoIterator<Item = Inset>) {
        self.insets.clear();
        self.insets.extend(insets);
    }

    /// Gives the game's cameras. Each has a view in the frame; with none, one stands at the origin.
    pub fn set_cameras(&mut self, cameras: impl IntoIterator<Item = Camera>) {
        self.cameras.clear();
        self.cameras
            .extend(cameras.into_iter().map(Camera::sanitized));
        if self.cameras.is_empty() {
            self.cameras.push(Camera::default());
        }
    }

    /// Says whether the game is paused, which stops every clock but `ui`.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// The game's own speed, free of any effect.
    pub fn game_speed(&self) -> f64 {
        self.game_speed
    }

    /// Sets the game's own speed, from 0 to 1,000. A value that is not finite changes nothing.
    pub fn set_game_speed(&mut self, speed: f64) {
        self.game_speed = crate::math::within(speed, 0.0, 1000.0, self.game_speed);
    }

    /// The comfort settings.
    pub fn comfort(&self) -> &Comfort {
        &self.comfort
    }

    /// The comfort settings, to change. They apply from the next step.
    pub fn comfort_mut(&mut self) -> &mut Comfort {
        &mut self.comfort
    }

    /// Gives the game's translations, for popups and banners. `translate` is given a rule's `text` as it
    /// is written, such as `"+{gold} gold"`, and returns `None` to leave that as it is.
    pub fn set_translator(
        &mut self,
        translate: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) {
        self.translator = Translator(Some(std::sync::Arc::new(translate)));
    }

    /// The rules that new events run.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Replaces the rules. What is already running plays on, and its handles stay good. Only the user's
    /// own scripts are stopped, since their code may have changed. Parameters keep their values, and a
    /// rule that one of them holds starts again if it has changed.
    pub fn set_rules(&mut self, rules: Rules) {
        self.cooldowns
            .retain(|id, _| rules.0.rules.contains_key(id));
        let before = std::mem::replace(&mut self.rules, rules);
        self.declare_parameters(Some(&before));
        self.channels.user.stop_scripts();
        self.texel = None;
        self.warnings.forget();
    }

    /// The result of the last step.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }
}
