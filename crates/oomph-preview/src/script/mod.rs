//! What to play: a clip for each signal, of one beat for each case that its rules tell apart.

mod payload;
mod recorded;
mod sweep;

use std::collections::HashSet;
use std::ops::Range;

use oomph::model::{Channel, Effect, Entry, Genre, Reason, Role, Rule, RuleSet, is_built_in};
use oomph::trace::Action;
use oomph::{Event, Name, Rules, Trigger};

pub use self::recorded::restaged;
use crate::stage::{Act, Staging};
use crate::{FPS, take};

/// In frames: the quiet before a signal, the least and the most shown after it, and the quiet at the end.
const LEAD: usize = 24;
const SHORTEST: usize = FPS;
const LONGEST: usize = 10 * FPS;
const REST: usize = 12;
/// Music never ends, so this many frames of it are heard.
const MUSIC: usize = 5 * FPS;
/// How long a held effect runs before the stage stops it.
const HOLD_S: f64 = 1.2;
const MOST_BEATS: usize = 6;
/// How many seeds a clip may try, to have every `chance` come up.
const SEEDS: u64 = 400;

/// Effects, each by its side, its rule and its position there.
type Started = HashSet<(usize, Name, usize)>;

pub struct Clip {
    pub name: String,
    /// None for a recording.
    subject: Option<Subject>,
    /// The notes of its rules.
    pub notes: Vec<String>,
    pub beats: Vec<Beat>,
}

impl Clip {
    pub fn frames(&self) -> usize {
        self.beats.iter().map(|beat| beat.frames).sum()
    }

    /// The rules of a set that it may run.
    pub fn rules<'a>(&self, set: &'a RuleSet) -> Vec<&'a Rule> {
        match &self.subject {
            Some(subject) => subject.rules(set),
            None => set.all_rules().map(|rule| &rule.value).collect(),
        }
    }

    /// The transition that it shows, if it shows one.
    pub fn transition(&self) -> Option<&str> {
        let subject = self.subject.as_ref();
        subject.filter(|it| it.is_transition).map(Subject::name)
    }

    /// A frame as the page's clock names it: counted from the event that it belongs to.
    pub fn clock(&self, frame: usize) -> String {
        let signals = self.signals();
        let nth = signals.iter().rposition(|it| it.frame <= frame + it.lead);
        let since = frame as i64 - nth.map_or(0, |nth| signals[nth].frame as i64);
        match nth {
            Some(nth) if signals.len() > 1 => format!("frame {since:+} of event {}", nth + 1),
            _ => format!("frame {since:+}"),
        }
    }

    /// What is fired in it: the first event of each frame that has any.
    pub fn signals(&self) -> Vec<Signal> {
        let (mut signals, mut start) = (Vec::new(), 0);
        for beat in &self.beats {
            if beat.is_sweep_alone() {
                let caption = beat.sweeps.clone();
                signals.push(Signal {
                    frame: start + beat.lead,
                    lead: beat.lead,
                    caption,
                });
            }
            for (t, action) in beat.actions.iter().filter(|_| !beat.is_sweep_alone()) {
                let frame = (t * FPS as f64 - 1e-6).ceil() as usize;
                if let Some(event) = event_of(action).filter(|_| frame < beat.frames) {
                    let mut parts = vec![payload::caption(event), beat.sweeps.clone()];
                    parts.retain(|it| !it.is_empty());
                    let values = parts.join(", ");
                    signals.push(Signal {
                        frame: start + frame,
                        lead: beat.lead,
                        caption: match beat.staging.act {
                            Act::Lineup => format!("{} at {t:.2} s  {values}", event.trigger),
                            _ => values,
                        },
                    });
                }
            }
            start += beat.frames;
        }
        signals.dedup_by_key(|signal| signal.frame);
        signals
    }
}

/// An event's place in a clip.
#[derive(Clone, Default)]
pub struct Signal {
    pub frame: usize,
    /// How many frames build up to it.
    pub lead: usize,
    /// What was fired.
    pub caption: String,
}

/// One run of the stage, from rest.
#[derive(Clone)]
pub struct Beat {
    pub staging: Staging,
    /// In the stage's pixels.
    pub actions: Vec<(f64, Action)>,
    /// What it does to parameters, in words.
    pub sweeps: String,
    pub seed: u64,
    pub flash_limiter: bool,
    /// The frame that the staging builds up to.
    pub lead: usize,
    pub frames: usize,
    /// Whether it ends before its effects do.
    pub is_cut: bool,
}

impl Beat {
    /// Whether only its parameters set things off, but for any music that it starts beforehand.
    fn is_sweep_alone(&self) -> bool {
        let fires = |(t, action): &(f64, Action)| *t > 0.0 && event_of(action).is_some();
        !self.sweeps.is_empty() && !self.actions.iter().any(fires)
    }

    /// Sets its length to where all the rules have come to rest, within these limits.
    fn fit(&mut self, all: &[&Rules], least: usize, most: usize) {
        self.frames = most;
        let mut busy_until = 0;
        for rules in all {
            take::play(Some(rules), self, |moment| {
                if !moment.at_rest {
                    busy_until = busy_until.max(moment.number + 1);
                }
                !moment.at_rest
            });
        }
        self.is_cut = busy_until == most;
        // A GIF shows every other frame, and must not miss the first of the next beat's effects.
        self.frames = (busy_until + REST).clamp(least, most).next_multiple_of(2);
    }

    /// Takes the first of these seeds on which every `chance` comes up, or else the luckiest.
    fn rehearse_with_luck(&mut self, all: &[&Rules], seeds: &mut Range<u64>) -> Started {
        let (mut started, mut unlucky) = self.rehearse(all);
        while unlucky > 0
            && let Some(seed) = seeds.next()
        {
            let other = Self {
                seed,
                ..self.clone()
            };
            let tried = other.rehearse(all);
            if tried.1 < unlucky {
                (*self, (started, unlucky)) = (other, tried);
            }
        }
        started
    }

    /// What starts when it is played, and how many rules lose their `chance`.
    fn rehearse(&self, all: &[&Rules]) -> (Started, usize) {
        let (mut started, mut unlucky) = (HashSet::new(), 0);
        for (side, rules) in all.iter().enumerate() {
            take::play(Some(rules), self, |moment| {
                for entry in moment.journal {
                    match entry {
                        Entry::Started { rule, effect, .. } => {
                            started.insert((side, rule.id.clone(), *effect));
                        }
                        Entry::Skipped { reason, .. } => {
                            unlucky += usize::from(*reason == Reason::Chance)
                        }
                        Entry::Fired { .. } | Entry::Set(_) => {}
                    }
                }
                !moment.at_rest
            });
        }
        (started, unlucky)
    }
}

/// The first signal that only starts some music, for what changes the music to be heard on.
fn music_signal(rules: &Rules) -> Option<Event> {
    let starts_music = |effect: &Effect| {
        effect
            .kind
            .facts()
            .music
            .is_some_and(|it| it.state.value != "off")
    };
    let mut all = rules.rule_set().rules.values();
    let rule = all.find(|it| {
        !it.effect.is_empty() && it.trigger.is_fired_by_game() && it.effect.iter().all(starts_music)
    })?;
    Some(rule.trigger.clone().into())
}

pub fn event_of(action: &Action) -> Option<&Event> {
    match action {
        Action::Fire(event) | Action::Transition(event) => Some(event),
        _ => None,
    }
}

/// What a clip is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    trigger: Trigger,
    is_transition: bool,
}

impl Subject {
    /// Every trigger, and every transition that is the user's own, or with `built_in` any.
    pub fn all(all: &[&Rules], built_in: bool) -> Vec<Self> {
        let of_set = |set: &RuleSet| {
            let transitions = set.transitions.values().map(|(_, rule)| (rule, true));
            let shown = transitions.filter(|(rule, _)| built_in || !is_built_in(rule.place.file()));
            let rules = set.rules.values().filter(|rule| !rule.effect.is_empty());
            let both = rules.map(|rule| (rule, false)).chain(shown);
            Vec::from_iter(both.map(|(rule, is_transition)| Self {
                trigger: rule.trigger.clone(),
                is_transition,
            }))
        };
        let (mut seen, mut swept) = (HashSet::new(), HashSet::new());
        let subjects = all.iter().flat_map(|rules| of_set(rules.rule_set()));
        let is_new = |it: &Self| match &it.trigger {
            Trigger::Parameter(name, _) => swept.insert(name.clone()),
            _ => seen.insert(it.clone()),
        };
        subjects.filter(is_new).collect()
    }

    pub fn name(&self) -> &str {
        self.trigger.name()
    }

    /// One sweep shows all the rules of a parameter.
    fn covers(&self, trigger: &Trigger) -> bool {
        match (&self.trigger, trigger) {
            (Trigger::Parameter(own, _), Trigger::Parameter(name, _)) => own == name,
            (own, trigger) => own == trigger,
        }
    }

    /// The rules that it runs, and then those that they play.
    fn rules<'a>(&self, set: &'a RuleSet) -> Vec<&'a Rule> {
        let mut rules: Vec<&Rule> = match self.is_transition {
            true => Vec::from_iter(
                set.transitions
                    .get(self.name())
                    .map(|(_, rule)| &rule.value),
            ),
            false => {
                let all = set.rules.values().map(|rule| &rule.value);
                all.filter(|rule| self.covers(&rule.trigger)).collect()
            }
        };
        let mut seen: HashSet<_> = rules.iter().map(|rule| &rule.id).collect();
        let mut next = 0;
        while let Some(rule) = rules.get(next).copied() {
            for (_, id) in rule.played() {
                if seen.insert(id) {
                    rules.extend(set.rules.get(id).map(|rule| &rule.value));
                }
            }
            next += 1;
        }
        rules
    }

    fn staging(&self, set: &RuleSet, rules: &[&Rule]) -> Staging {
        let effects = || rules.iter().flat_map(|rule| rule.effect.iter());
        let class = rules.iter().find_map(|rule| rule.class);
        let act = match Act::of(self.name(), class, set.genre) {
            _ if !self.trigger.is_fired_by_game() && set.genre == Some(Genre::Racing) => Act::Walk,
            _ if !self.trigger.is_fired_by_game() => Act::Stand,
            Act::Stand if matches!(self.trigger, Trigger::Overlap(..)) => Act::Walk,
            Act::Stand if effects().any(|it| it.kind.about().role == Role::Knockback) => {
                Act::Strike
            }
            act => act,
        };
        let trails = effects().any(|it| it.kind.about().role == Role::Trail);
        Staging {
            act,
            drives: set.genre == Some(Genre::Racing),
            slides: trails && !act.travels(),
        }
    }

    /// `all` is the rules to preview, and then any that they are compared with.
    pub fn clip(&self, all: &[&Rules]) -> Clip {
        let rules: Vec<_> = all
            .iter()
            .flat_map(|it| self.rules(it.rule_set()))
            .collect();
        let effects = || rules.iter().flat_map(|rule| rule.effect.iter());
        let staging = self.staging(all[0].rule_set(), &rules);
        let held = effects().filter(|effect| effect.timing.hold);
        let delays = held.map(|effect| effect.timing.delay_s.bounds().map_or(0.0, |it| it.1));
        let (lead_s, hold_s) = (LEAD as f64 / FPS as f64, delays.reduce(f64::max));
        let has_music = effects().any(|it| it.kind.about().role == Role::Music);

        let sweeps = sweep::all(&rules, all[0].rule_set());
        let is_swept = matches!(self.trigger, Trigger::Parameter(..));
        let hold_for_s = if sweeps.is_empty() {
            HOLD_S
        } else {
            sweep::LENGTH_S
        };
        let needs_music = is_swept
            && effects().any(|it| {
                it.kind.about().channel == Channel::Sound && it.kind.facts().cue.is_none()
            });
        let (mut beats, mut seen) = (Vec::new(), HashSet::new());
        let mut seeds = 1..SEEDS;
        for case in payload::cases(&self.trigger, &staging, &rules, all) {
            let target = case.event.target;
            let mut actions = vec![match self.is_transition {
                true => (lead_s, Action::Transition(case.event)),
                false => (lead_s, Action::Fire(case.event)),
            }];
            actions.extend(
                hold_s.map(|it| (lead_s + it + hold_for_s, Action::Stop(self.name().into()))),
            );
            if is_swept {
                actions.clear();
            }
            // What is over at once is shown at each end of its curves instead.
            let swept = sweeps.iter().filter(|_| is_swept || hold_s.is_some());
            actions.extend(swept.clone().flat_map(|it| it.actions(lead_s, target)));
            if swept.clone().next().is_some() {
                for (_, action) in &mut actions {
                    if let Action::Fire(event) | Action::Transition(event) = action {
                        *event = payload::without_parameters(event);
                    }
                }
            }
            if needs_music {
                actions.extend(music_signal(all[0]).map(|it| (0.0, Action::Fire(it))));
            }
            let mut beat = Beat {
                staging,
                actions,
                sweeps: Vec::from_iter(swept.map(sweep::Sweep::caption)).join(", "),
                seed: 0,
                flash_limiter: true,
                lead: LEAD,
                frames: LEAD + LONGEST,
                is_cut: false,
            };
            let started = beat.rehearse_with_luck(all, &mut seeds);
            let repeats = beats.iter().any(|it: &Beat| it.actions == beat.actions);
            if beats.is_empty() || !repeats && (case.differs || !started.is_subset(&seen)) {
                beat.fit(
                    all,
                    LEAD + if has_music { MUSIC } else { SHORTEST },
                    LEAD + LONGEST,
                );
                beats.push(beat);
                seen.extend(started);
            }
            if beats.len() == MOST_BEATS {
                break;
            }
        }
        let notes = self
            .rules(all[0].rule_set())
            .into_iter()
            .filter_map(|it| it.note.as_ref());
        let kind = if self.is_transition {
            " (transition)"
        } else {
            ""
        };
        Clip {
            name: match is_swept {
                true => format!("{} (parameter)", self.name()),
                false => format!("{}{kind}", self.trigger),
            },
            subject: Some(self.clone()),
            notes: notes.map(|note| note.to_string()).collect(),
            beats,
        }
    }
}
