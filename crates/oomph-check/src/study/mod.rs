//! What each signal does over time, found by playing it.

mod payloads;
mod size;
mod take;

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use oomph::model::{Class, Rule, RuleSet, Test, is_built_in};
use oomph::{Datum, Name, Rules, Trigger};
use oomph_format::{Place, Placed};

pub(crate) use self::size::{Size, most, ordinary, shake_of};
pub(crate) use self::take::{Beat, Run, Take};
use crate::budget::{is_big, is_set_piece};
use crate::words::{Sense, sense};

pub(crate) const FRAME_S: f64 = 1.0 / 60.0;
/// Lets a length that is written to four places, such as 0.2167, stand for its number of frames.
pub(crate) const SLACK_S: f64 = 1e-4;
/// How many effects are started in all: some, and more for each that is written. Only repeats of
/// repeats come near it.
const MOST_STARTS: (usize, usize) = (50_000, 100);
/// The weight from which a signal is high-juice. The budget's `player_hit` is, its `enemy_death` is not.
const HIGH_WEIGHT: f64 = 0.5;

/// All the rules of one trigger, or one transition.
pub(crate) struct Signal {
    pub trigger: Trigger,
    pub rules: Vec<Arc<Placed<Rule>>>,
    pub is_transition: bool,
    /// Whether other rules play it, so that it may be only a part of something.
    pub is_part: bool,
    /// What its name suggests.
    pub sense: Sense,
    /// One for each payload that makes a difference.
    pub takes: Vec<Take>,
}

impl Signal {
    pub fn place(&self) -> Place {
        self.rules[0].place.key_or_whole(&["trigger"])
    }

    /// The class that a rule gives it.
    pub fn declared_class(&self) -> Option<Class> {
        let classes = self.rules.iter().filter_map(|rule| rule.class);
        classes.max_by_key(|class| class.priority())
    }

    /// That, or else the one that its name suggests.
    pub fn class(&self) -> Option<Class> {
        self.declared_class().or(self.sense.class())
    }

    /// The name of its signature moment, which may be empty.
    pub fn signature(&self) -> Option<&Name> {
        self.rules.iter().find_map(|rule| rule.signature.0.as_ref())
    }

    /// Whether it is one of the game's signature moments. A transition is one by its class.
    pub fn is_moment(&self) -> bool {
        let by_class = |class| is_set_piece(class) || (self.is_transition && is_big(class));
        self.signature().is_some() || self.declared_class().is_some_and(by_class)
    }

    pub fn is_big(&self) -> bool {
        self.signature().is_some() || self.class().is_some_and(is_big)
    }

    pub fn beats(&self) -> impl Iterator<Item = &Beat> {
        self.takes.iter().flat_map(|take| &take.beats)
    }

    /// The first start of each effect.
    pub fn distinct_beats(&self) -> impl Iterator<Item = &Beat> {
        let mut seen = HashSet::new();
        self.beats()
            .filter(move |beat| seen.insert(beat.identity()))
    }

    /// The take with the most effects.
    pub fn fullest(&self) -> Option<&Take> {
        self.takes.iter().rev().max_by_key(|take| take.beats.len())
    }

    /// Its size at its largest.
    pub fn largest(&self, set: &RuleSet) -> Size {
        let sizes = self.takes.iter().map(|it| Size::of(&it.beats, set, most));
        sizes.fold(Size::default(), Size::max)
    }

    /// Its size on an ordinary occasion: without what waits for a great payload or for luck.
    pub fn usual(&self, set: &RuleSet) -> Size {
        let size = |take: &Take| {
            let usual = take.beats.iter().filter(|beat| !self.is_rare(beat));
            Size::of(usual, set, ordinary)
        };
        let sizes = self
            .takes
            .iter()
            .filter(|it| !it.beats.is_empty())
            .map(size);
        // Payloads that only choose among effects are all ordinary; those that scale them are not.
        let scales = self.beats().any(|beat| {
            let timing = &beat.effect().timing;
            let lengths = timing.duration_s.iter().chain(&timing.frames);
            lengths.chain([&timing.repeat]).any(|it| it.key().is_some())
        });
        let by_weight = |a: &Size, b: &Size| a.weight().total_cmp(&b.weight());
        match scales {
            true => sizes.min_by(by_weight),
            false => sizes.max_by(by_weight),
        }
        .unwrap_or_default()
    }

    /// Whether a gate keeps an effect for special occasions.
    pub fn is_rare(&self, beat: &Beat) -> bool {
        let special = |(_, test): &(Name, Test)| match test {
            Test::Compare(bounds) => bounds.at_least.or(bounds.above).is_some_and(|it| it > 0.0),
            Test::OneOf(any) => any.iter().all(|literal| literal.0 == Datum::Bool(true)),
        };
        let gated = |rule: &Arc<Placed<Rule>>| {
            rule.when.0.iter().any(special)
                || ordinary(&rule.chance) <= 0.5
                || rule.cooldown_s >= 1.0
        };
        beat.effect().timing.when.0.iter().any(special)
            || gated(&beat.rule)
            || self.rules.iter().all(gated)
    }

    /// Whether it competes with the other high-juice signals. What happens once does not.
    pub fn is_high(&self, set: &RuleSet) -> bool {
        let once = self.signature().is_some()
            || matches!(self.class(), Some(Class::Ending | Class::BossEntrance));
        let size = self.largest(set);
        let in_all_three = size.shake > 0.0 && size.flash > 0.0 && size.lost_s > 0.0;
        !once && !self.is_part && (size.weight() >= HIGH_WEIGHT || in_all_three)
    }
}

/// A set of rules, played through.
pub(crate) struct Study<'a> {
    pub set: &'a RuleSet,
    /// The triggers in the order written, and then the transitions that are not built in.
    pub signals: Vec<Signal>,
    /// The first signal that was left unplayed for want of time.
    pub unplayed: Option<Place>,
}

impl<'a> Study<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let set = rules.rule_set();
        let played = set.effects().filter_map(|effect| effect.kind.facts().plays);
        let played: HashSet<_> = played.collect();
        let mut triggers = IndexMap::<_, Vec<_>>::new();
        for rule in set.rules.values() {
            triggers
                .entry(&rule.trigger)
                .or_default()
                .push(rule.clone());
        }
        let transitions = (set.transitions.values())
            .filter(|(_, rule)| !is_built_in(rule.place.file()))
            .map(|(_, rule)| (vec![rule.clone()], true));
        let groups = triggers.into_values().map(|rules| (rules, false));

        let (mut signals, mut unplayed, mut starts) = (Vec::new(), None, 0);
        let most_starts = MOST_STARTS.0 + MOST_STARTS.1 * set.effects().count();
        for (group, is_transition) in groups.chain(transitions) {
            let mut signal = Signal {
                trigger: group[0].trigger.clone(),
                is_part: !is_transition && group.iter().all(|rule| played.contains(&rule.id)),
                // A parameter named `damage` is no hit.
                sense: sense(if group[0].trigger.is_fired_by_game() {
                    group[0].trigger.name()
                } else {
                    ""
                }),
                rules: group,
                is_transition,
                takes: Vec::new(),
            };
            if starts > most_starts {
                unplayed = Some(signal.place());
                break;
            }
            signal.takes = take::all(rules, &signal, &mut starts);
            signals.push(signal);
        }
        Self {
            set,
            signals,
            unplayed,
        }
    }

    /// The signals that a game fires: no transitions, and nothing that a parameter or the music sets off.
    pub fn triggers(&self) -> impl Iterator<Item = &Signal> {
        self.all_triggers()
            .filter(|signal| signal.trigger.is_fired_by_game())
    }

    /// With those too, but for transitions.
    pub fn all_triggers(&self) -> impl Iterator<Item = &Signal> {
        self.signals.iter().filter(|signal| !signal.is_transition)
    }

    /// Where to put a finding about the whole set: on the `genre` or `rules` of the last file read.
    pub fn whole(&self) -> Option<Place> {
        let source = &self.set.files.last()?.source;
        let file = source.place(0..source.text().len());
        let key = ["genre", "rules"].iter().find_map(|key| file.key(key));
        Some(key.unwrap_or(source.place(0..0)))
    }
}
