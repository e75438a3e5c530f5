//! The player's journal as a log of signals, and as an events file.

use std::collections::HashMap;

use oomph::model::{Entry, Reason};
use oomph::trace::Action;
use oomph::{Event, Handle, Name, Player, Trigger};
use serde_json::{Value, json};

/// A game that makes up names must not grow the list of last events without end.
const MOST_REMEMBERED: usize = 1024;

struct Recorder {
    start_s: f64,
    text: String,
    paused: bool,
    /// Events with a held effect, whose end a recording has to say.
    held: Vec<(Handle, Name)>,
}

impl Recorder {
    fn write(&mut self, action: &Action, now_s: f64) {
        let line = action.line(now_s - self.start_s) + "\n";
        // A longer file would not load.
        if self.text.len() + line.len() <= oomph_format::MAX_FILE_BYTES {
            self.text += &line;
        }
    }

    fn follow(&mut self, player: &Player, paused: bool, now_s: f64) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.write(&Action::Pause(paused), now_s);
        }
        let has_ended = |(handle, _): &mut (Handle, Name)| !player.is_running(*handle);
        for (_, signal) in self.held.extract_if(.., has_ended).collect::<Vec<_>>() {
            if self.held.iter().all(|(_, other)| *other != signal) {
                self.write(&Action::Stop(signal), now_s);
            }
        }
    }
}

#[derive(Default)]
pub struct Monitor {
    /// What the tools have played themselves, which is no part of a recording.
    pub auditions: Vec<Handle>,
    /// How the game last fired each trigger.
    pub last: HashMap<Trigger, Event>,
    recorder: Option<Recorder>,
}

fn explain(reason: Reason) -> &'static str {
    match reason {
        Reason::NoRule => "no rule",
        Reason::Condition => "its `when` did not hold",
        Reason::Chance => "its chance did not come up",
        Reason::Cooldown => "cooldown",
        Reason::Range => "out of range",
        Reason::Limiter => "flash held back by the limiter",
    }
}

impl Monitor {
    pub fn start_recording(&mut self, player: &Player, start_s: f64) {
        let recorder = self.recorder.insert(Recorder {
            start_s,
            text: String::new(),
            paused: false,
            held: Vec::new(),
        });
        for change in player.parameters_set() {
            recorder.write(&Action::SetParameter(change), start_s);
        }
    }

    pub fn stop_recording(&mut self) -> Option<String> {
        self.recorder.take().map(|recorder| recorder.text)
    }

    /// A line for each signal since the last call, and for each reason why one did nothing.
    pub fn drain(&mut self, player: &mut Player, paused: bool, now_s: f64) -> Vec<Value> {
        let entries: Vec<_> = player.drain_journal().collect();
        let (mut started, mut lines) = (HashMap::new(), Vec::new());
        for entry in &entries {
            if let Entry::Started {
                handle, duration_s, ..
            } = entry
            {
                *started.entry(*handle).or_insert(false) |= duration_s.is_infinite();
            }
        }
        let line = |trigger: &Trigger, rule: Option<&Name>, why: &str| json!({ "signal": trigger.to_string(), "rule": rule.map_or("", |it| it.as_str()), "why": why });
        for (index, entry) in entries.iter().enumerate() {
            match entry {
                Entry::Fired {
                    handle,
                    event,
                    transition,
                    by_game,
                } => {
                    let is_explained = matches!(entries.get(index + 1),
                        Some(Entry::Skipped { trigger, .. }) if *trigger == event.trigger);
                    if started.contains_key(handle) || player.is_running(*handle) {
                        lines.push(line(&event.trigger, None, ""));
                    } else if !is_explained {
                        lines.push(line(
                            &event.trigger,
                            None,
                            "no effect ran: muted, or none applies",
                        ));
                    }
                    if !self.auditions.contains(handle) {
                        let held = (started.get(handle) == Some(&true)).then_some(*handle);
                        self.keep(event, (*transition, *by_game), held, now_s);
                    }
                }
                Entry::Set(change) => {
                    let action = Action::SetParameter(change.clone());
                    self.recorder
                        .iter_mut()
                        .for_each(|it| it.write(&action, now_s));
                }
                Entry::Skipped {
                    trigger,
                    rule,
                    reason,
                } => {
                    lines.push(line(trigger, rule.as_ref(), explain(*reason)));
                    if *reason == Reason::NoRule {
                        self.keep(&trigger.clone().into(), (false, true), None, now_s);
                    }
                }
                _ => {}
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.follow(player, paused, now_s);
        }
        self.auditions.retain(|handle| player.is_running(*handle));
        lines
    }

    fn keep(
        &mut self,
        event: &Event,
        (transition, by_game): (bool, bool),
        held: Option<Handle>,
        now_s: f64,
    ) {
        if self.last.len() < MOST_REMEMBERED || self.last.contains_key(&event.trigger) {
            self.last.insert(event.trigger.clone(), event.clone());
        }
        // What the player fires by itself, it fires again when the recording is played.
        if let Some(recorder) = self.recorder.as_mut().filter(|_| by_game) {
            let action = if transition {
                Action::Transition
            } else {
                Action::Fire
            };
            recorder.write(&action(event.clone()), now_s);
            let signal = event.trigger.name();
            recorder
                .held
                .extend(held.map(|handle| (handle, signal.clone())));
        }
    }
}
