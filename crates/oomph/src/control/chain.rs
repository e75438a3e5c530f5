//! Playing a combo's actions, one after another.

use oomph_format::Name;

use crate::control::buffer::ActionBuffer;
use crate::control::combo::{Combo, Phase};
use crate::control::time::{TOLERANCE_S, takes_time};

const FRAMES_PER_S: f64 = 60.0;
const TOLERANCE_FRAMES: f64 = TOLERANCE_S * FRAMES_PER_S;

/// One character's place in a [`Combo`]. The state is plain data, so a clone is a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComboPlayer {
    buffer: ActionBuffer,
    /// The last action started. It outlives its recovery, because a window may close later.
    last: Option<Playing>,
    events: Vec<ComboEvent>,
}

#[derive(Clone, Debug, PartialEq)]
struct Playing {
    name: Name,
    frame: f64,
    /// How many phases have been entered; one more than there are, once it has finished.
    entered: usize,
    hit: bool,
    chain: u32,
}

/// An action entered a phase, or ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComboEvent {
    /// The action's name.
    pub action: Name,
    /// The phase that it entered, whose [`signal`](Phase::signal) is to be fired. `None` when it
    /// has finished, or was cancelled or interrupted.
    pub phase: Option<Phase>,
    /// Its place in the chain, from 1.
    pub chain: u32,
}

impl Playing {
    fn phase(&self) -> Option<Phase> {
        Phase::ALL.get(self.entered.checked_sub(1)?).copied()
    }

    fn event(&self, phase: Option<Phase>) -> ComboEvent {
        ComboEvent {
            action: self.name.clone(),
            phase,
            chain: self.chain,
        }
    }
}

impl ComboPlayer {
    /// Notes a press, which waits for the combo's `buffer_frames`.
    pub fn press(&mut self, name: &str) {
        self.buffer.press(name);
    }

    /// Spends a waiting press on something of the game's own. Says whether there was one.
    pub fn spend(&mut self, press: &str) -> bool {
        self.buffer.spend(press)
    }

    /// Starts an action at once, whatever is playing, as an enemy's script does. Says whether the
    /// combo has it.
    pub fn start(&mut self, combo: &Combo, action: &str) -> bool {
        let known = combo.actions.get_key_value(action);
        known.map(|(name, _)| self.begin(combo, name, 1)).is_some()
    }

    /// Says that the action has hit, which opens its `on_hit` windows.
    pub fn confirm_hit(&mut self) {
        if let Some(playing) = &mut self.last {
            playing.hit = true;
        }
    }

    /// Ends the action and forgets the waiting presses, as when the character is hurt.
    pub fn interrupt(&mut self) {
        self.end();
        self.buffer.clear();
    }

    /// Advances by `dt` seconds of game time. With a `dt` of 0, as in a hit-pause, every window
    /// stands still and presses wait.
    pub fn step(&mut self, combo: &Combo, dt: f64) {
        if !takes_time(dt) {
            return;
        }
        self.buffer.step(dt, combo.buffer_frames / FRAMES_PER_S);
        let mut frame_before = 0.0;
        if let Some(playing) = &mut self.last {
            frame_before = playing.frame;
            playing.frame += dt * FRAMES_PER_S;
        }
        self.enter_phases(combo);
        let next = self.buffer.waiting().find_map(|(press, _)| {
            let from_rest = || Some((&combo.start.get(press)?.value, 1));
            let next = (self.cancel(combo, press, frame_before))
                .or_else(|| self.phase().is_none().then(from_rest)?)?;
            Some((Name::from(press), next))
        });
        if let Some((press, (action, chain))) = next {
            self.buffer.spend(&press);
            self.begin(combo, action, chain);
        }
    }

    /// Takes what has happened since the last call, in order. Call it after each step.
    pub fn take_events(&mut self) -> impl Iterator<Item = ComboEvent> {
        self.events.drain(..)
    }

    /// The action that is playing.
    pub fn action(&self) -> Option<&str> {
        self.playing().map(|playing| playing.name.as_str())
    }

    /// Its phase.
    pub fn phase(&self) -> Option<Phase> {
        self.last.as_ref()?.phase()
    }

    /// How far into it the character is, in sixtieths of a second.
    pub fn frame(&self) -> Option<f64> {
        self.playing().map(|playing| playing.frame)
    }

    /// The presses that are waiting.
    pub fn buffer(&self) -> &ActionBuffer {
        &self.buffer
    }

    fn playing(&self) -> Option<&Playing> {
        self.last.as_ref().filter(|last| last.phase().is_some())
    }

    /// The action into which this press cancels the last one now, and its place in the chain.
    fn cancel<'a>(&self, combo: &'a Combo, press: &str, before: f64) -> Option<(&'a Name, u32)> {
        let playing = self.last.as_ref()?;
        let action = combo.actions.get(&playing.name)?;
        let (before, now) = (before + TOLERANCE_FRAMES, playing.frame + TOLERANCE_FRAMES);
        let cancel = action.cancels.iter().find(|cancel| {
            let (from, until) = action.window(cancel);
            // A window shorter than a tick is open on the tick that passes over it.
            let open = now >= from && (now < until || before < from);
            open && cancel.press == press && (playing.hit || !cancel.on_hit)
        })?;
        Some((&cancel.value.into.value, playing.chain.saturating_add(1)))
    }

    fn begin(&mut self, combo: &Combo, name: &Name, chain: u32) {
        self.end();
        self.last = Some(Playing {
            name: name.clone(),
            frame: 0.0,
            entered: 0,
            hit: false,
            chain,
        });
        self.enter_phases(combo);
    }

    fn end(&mut self) {
        if let Some(playing) = self.last.take().filter(|last| last.phase().is_some()) {
            self.events.push(playing.event(None));
        }
    }

    fn enter_phases(&mut self, combo: &Combo) {
        let Some(playing) = &mut self.last else {
            return;
        };
        // A reload may have taken the action away.
        let Some(action) = combo.actions.get(&playing.name) else {
            return self.end();
        };
        while playing.entered <= Phase::ALL.len() {
            let next = Phase::ALL.get(playing.entered).copied();
            let start = next.map_or(action.frames(), |phase| action.start_of(phase));
            if playing.frame + TOLERANCE_FRAMES < start {
                break;
            }
            playing.entered += 1;
            self.events.push(playing.event(next));
        }
    }
}
