//! Everything that a set of rule files says.

use std::sync::Arc;

use oomph_format::{Diagnostic, Map, Name, Place, Placed, Source};
use rustc_hash::FxHashMap;

use crate::camera::follow::Follow;
use crate::camera::follow_3d::Follow3d;
use crate::channel::user::declaration::UserKind;
use crate::control::combo::Combo;
use crate::control::movement::Movement;
use crate::files::Asset;
use crate::library::Library;
use crate::library::preset::Preset;
use crate::library::settings::Settings;
use crate::parameter::declaration::Parameter;
use crate::rules::effect::Effect;
use crate::rules::file::Genre;
use crate::rules::needs::Needs;
use crate::rules::rule::Rule;
use crate::rules::transition::Transition;
use crate::sound::bank::Bank;
use crate::trigger::{Change, Trigger};
use crate::value::texture::Texture;

/// Everything that a set of rule files says.
#[derive(Debug)]
pub struct RuleSet {
    /// What the design checks hold it to.
    pub genre: Option<Genre>,
    /// The settings, with every file's laid over the defaults.
    pub settings: Settings,
    /// Each `settings` object, the one that wins last.
    pub settings_places: Vec<Place>,
    /// The rules by id, in the order first written.
    pub rules: Map<Arc<Placed<Rule>>>,
    /// The parameters, each placed where it was last written.
    pub parameters: Map<Placed<Parameter>>,
    /// Each place that reads a parameter, with that one's name.
    pub parameter_uses: Vec<Placed<Name>>,
    /// The kinds of the `effects` section.
    pub user_kinds: Map<Arc<UserKind>>,
    /// The particle presets.
    pub particles: Map<Arc<Placed<Preset>>>,
    /// The cues and the music.
    pub sound: Bank,
    /// The transitions, each with its effects as a rule.
    pub transitions: Map<(Transition, Arc<Placed<Rule>>)>,
    /// The motors' tunings in pixels, with `scale` applied.
    pub movement: Map<Placed<Movement>>,
    /// The same in metres.
    pub movement_3d: Map<Movement>,
    /// The 3D follow camera's tunings.
    pub cameras_3d: Map<Placed<Follow3d>>,
    /// The 2D follow camera's tunings, with `scale` applied.
    pub cameras: Map<Placed<Follow>>,
    /// The chains of actions.
    pub combos: Map<Placed<Combo>>,
    /// Every file that was read, built-in ones too, each after those that it extends.
    pub files: Vec<LoadedFile>,
    /// The paths of the files and folders that were read.
    pub paths: Vec<String>,
    /// The files that it names, but for sounds.
    pub assets: Vec<Asset>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) triggers: FxHashMap<Trigger, Triggered>,
    /// The triggers on each parameter that has any.
    pub(crate) parameter_triggers: FxHashMap<Name, Vec<Trigger>>,
    pub(crate) has_beat_triggers: bool,
}

impl RuleSet {
    /// What the rules of a trigger ask about their target. `None` if it has no rules.
    pub fn needs(&self, trigger: &Trigger) -> Option<&Needs> {
        self.triggered(trigger).map(|triggered| &triggered.needs)
    }

    /// What a transition's effects ask about their target.
    pub fn transition_needs(&self, name: &str) -> Option<Needs> {
        let (_, rule) = self.transitions.get(name)?;
        let mut needs = Needs::of(rule, &self.settings);
        for played in rule.played().filter_map(|(_, id)| self.rules.get(id)) {
            needs.add(self.needs(&played.trigger)?);
        }
        Some(needs)
    }

    /// The rules, and then the transitions' effects as rules.
    pub fn all_rules(&self) -> impl Iterator<Item = &Arc<Placed<Rule>>> {
        self.rules
            .values()
            .chain(self.transitions.values().map(|(_, rule)| rule))
    }

    /// Every effect of every rule and transition.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.all_rules().flat_map(|rule| rule.effect.iter())
    }

    pub(crate) fn wipe_images(&self) -> impl Iterator<Item = &Texture> {
        let wipes = self
            .transitions
            .values()
            .filter_map(|(it, _)| it.wipe.as_ref());
        wipes.filter_map(|it| it.image())
    }

    pub(crate) fn library(&self) -> Library<'_> {
        Library {
            settings: &self.settings,
            particles: &self.particles,
            sound: &self.sound,
        }
    }

    pub(crate) fn triggered(&self, trigger: &Trigger) -> Option<&Triggered> {
        self.triggers.get(trigger).or_else(|| match trigger {
            Trigger::Overlap(_, change) => self
                .triggers
                .get(&Trigger::Overlap(Name::default(), *change)),
            _ => None,
        })
    }

    /// The text of a trigger's rules, by which to tell whether a reload has changed them.
    pub(crate) fn texts_of(&self, trigger: &Trigger) -> impl Iterator<Item = &str> {
        let indices = self
            .triggered(trigger)
            .into_iter()
            .flat_map(Triggered::rules);
        indices.map(|index| self.rules[index].place.text())
    }

    pub(crate) fn index_triggers(&mut self, needs: &[Needs]) {
        for (index, rule) in self.rules.values().enumerate() {
            let triggered = self.triggers.entry(rule.trigger.clone()).or_default();
            if let Trigger::Parameter(name, _) = &rule.trigger
                && triggered.own.is_empty()
            {
                let of_parameter = self.parameter_triggers.entry(name.clone()).or_default();
                of_parameter.push(rule.trigger.clone());
            }
            self.has_beat_triggers |= matches!(rule.trigger, Trigger::Beat | Trigger::Bar);
            triggered.own.push(index);
            triggered.rank = triggered.rank.max(rule.rank());
            triggered.needs.add(&needs[index]);
        }
        for change in Change::ALL {
            let any_area = Trigger::Overlap(Name::default(), *change);
            let Some(any) = self.triggers.remove(&any_area) else {
                continue;
            };
            let general = Arc::from(&any.own[..]);
            for (trigger, named) in &mut self.triggers {
                if matches!(trigger, Trigger::Overlap(_, same) if same == change) {
                    named.general = Arc::clone(&general);
                    named.rank = named.rank.max(any.rank);
                    named.needs.add(&any.needs);
                }
            }
            self.triggers.insert(any_area, any);
        }
    }
}

/// One file of a [`RuleSet`].
#[derive(Clone, Debug)]
pub struct LoadedFile {
    /// Its name and text.
    pub source: Source,
    /// The design findings that it allows.
    pub allow: Vec<Name>,
}

/// The rules of one trigger.
#[derive(Debug, Default)]
pub(crate) struct Triggered {
    /// Their positions in [`RuleSet::rules`].
    own: Vec<usize>,
    /// For a named area, the rules for any area. All such areas share them.
    general: Arc<[usize]>,
    /// The highest priority among them.
    pub rank: u32,
    needs: Needs,
}

impl Triggered {
    pub fn rules(&self) -> impl Iterator<Item = usize> {
        self.own.iter().chain(&*self.general).copied()
    }
}
