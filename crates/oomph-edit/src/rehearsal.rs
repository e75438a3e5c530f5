//! One rule, played alone a frame at a time. It gives the same frames each time, so it can be scrubbed.

use std::sync::Arc;

use oomph::model::Rule;
use oomph::{Event, Handle, Id, Player, Point, Rules, Space, Surroundings, Trigger};
use oomph_format::Placed;

use crate::subject::{RULES, Subject};

/// The frames that a timeline counts in a second.
pub const FPS: f64 = 60.0;

/// A rule or a transition, and what it is tried with.
#[derive(Clone)]
pub struct Trial {
    /// The rules that it is among.
    pub rules: Rules,
    /// Its target and its payload.
    pub event: Event,
    /// The places of the effects that are left out.
    pub muted: Vec<usize>,
    /// The frame on which its held effects are let go.
    pub(crate) release: Option<usize>,
    /// Whether the game is taken to free the target at once.
    pub(crate) kills: bool,
    pub(crate) subject: Subject,
    pub(crate) rule: Arc<Placed<Rule>>,
}

impl Trial {
    /// `None` if the subject is neither a rule nor a transition.
    pub fn new(rules: &Rules, subject: &Subject) -> Option<Self> {
        let (set, name) = (rules.rule_set(), subject.name.as_str());
        let rule = match subject.section.as_str() {
            RULES => set.rules.get(name)?,
            "transitions" => &set.transitions.get(name)?.1,
            _ => return None,
        };
        Some(Self {
            rules: rules.clone(),
            event: Event::new(name),
            muted: Vec::new(),
            release: None,
            kills: false,
            subject: subject.clone(),
            rule: rule.clone(),
        })
    }

    /// What its event must say of the target.
    pub fn needs(&self) -> Option<oomph::Needs> {
        match self.subject.section.as_str() {
            RULES => self.rules.needs(&self.rule.trigger).cloned(),
            _ => self.rules.transition_needs(&self.subject.name),
        }
    }

    /// The trigger that its event must have.
    pub fn trigger(&self) -> Trigger {
        Trigger::Signal(self.subject.name.as_str().into())
    }
}

/// The level, with one target gone from it.
struct Without<'a>(&'a mut dyn Surroundings, Option<Id>);

impl Surroundings for Without<'_> {
    fn cast(&mut self, space: Space, from: Point, to: Point) -> Option<[Point; 2]> {
        self.0.cast(space, from, to)
    }

    fn is_top_down(&mut self, target: Option<Id>) -> bool {
        self.0.is_top_down(target)
    }

    fn is_leaving(&mut self, target: Id) -> bool {
        self.1 == Some(target) || self.0.is_leaving(target)
    }

    fn ends(&mut self, target: Id) -> Option<[Point; 2]> {
        self.0.ends(target)
    }
}

/// One playing of a [`Trial`].
pub struct Rehearsal {
    /// A player of its own, so that no cooldown, limiter or comfort setting carries over.
    pub player: Player,
    handle: Handle,
    frame: Option<usize>,
    release: Option<usize>,
    killed: Option<Id>,
}

impl Rehearsal {
    /// Fires the rule, whatever its gates. The first [`step`](Self::step) gives frame 0.
    pub fn new(trial: &Trial) -> Self {
        let mut player = Player::new(trial.rules.clone());
        player.mute_parameter_triggers();
        player.mute_effects(trial.rule.clone(), trial.muted.clone());
        let handle = match trial.subject.section.as_str() {
            RULES => player.audition(trial.event.clone()),
            _ => player.transition(trial.event.clone()),
        };
        Self {
            player,
            handle,
            frame: None,
            release: trial.release,
            killed: trial.event.target.filter(|_| trial.kills).map(|it| it.id),
        }
    }

    /// The frame that the last step gave.
    pub fn frame(&self) -> Option<usize> {
        self.frame
    }

    /// Goes on to the next frame, or with `stays` gives the last one again, as for a camera that has moved.
    pub fn step(&mut self, stays: bool, level: &mut dyn Surroundings) {
        let moves = self.frame.is_some() && !stays;
        self.frame = Some(self.frame.unwrap_or(0) + usize::from(moves));
        if self.frame == self.release {
            self.player.let_go(self.handle);
        }
        let level = &mut Without(level, self.killed);
        self.player.step_in(f64::from(moves) / FPS, level);
        self.killed.into_iter().for_each(|it| self.player.hide(it));
    }
}
