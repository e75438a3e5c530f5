//! Joining loaded files into what the player runs, and checking the names between them.

use std::sync::Arc;

use oomph_format::{Diagnostic, Map, Name, Place, Placed, Severity, Source, suggestion};
use rustc_hash::FxHashMap;

use super::bound::Bindable;
use super::effect::{Effect, EffectKind};
use super::file::Genre;
use super::files::{Asset, Files};
use super::load::Layers;
use super::rule::Rule;
use super::settings::Settings;
use super::transition::Transition;
use super::trigger::{Change, Trigger};
use crate::camera::Follow;
use crate::channel::particles::Preset;
use crate::control::{Combo, Movement};
use crate::sound::Bank;

mod nesting;

/// Everything that a set of rule files says.
#[derive(Debug)]
pub struct Book {
    /// What the design checks hold it to.
    pub genre: Option<Genre>,
    /// The settings, with every file's laid over the defaults.
    pub settings: Settings,
    /// Each `settings` object, the one that wins last.
    pub settings_places: Vec<Place>,
    /// The rules by id, in the order first written.
    pub rules: Map<Arc<Placed<Rule>>>,
    /// The particle presets.
    pub particles: Map<Arc<Placed<Preset>>>,
    /// The cues and the music.
    pub sound: Bank,
    /// The transitions, each with its effects as a rule.
    pub transitions: Map<(Transition, Arc<Placed<Rule>>)>,
    /// The platformer tunings, with `scale` applied.
    pub movement: Map<Placed<Movement>>,
    /// The follow-camera tunings, with `scale` applied.
    pub cameras: Map<Placed<Follow>>,
    /// The chains of actions.
    pub combos: Map<Placed<Combo>>,
    /// Every file that was read, built-in ones too, each after those that it extends.
    pub files: Vec<LoadedFile>,
    /// The paths of the files and folders that were read.
    pub paths: Vec<String>,
    /// The textures and scenes that it names.
    pub assets: Vec<Asset>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) triggers: FxHashMap<Trigger, Triggered>,
}

/// One file of a [`Book`].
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
    /// Their positions in [`Book::rules`].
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

/// What a trigger's rules ask about their target, so that an adapter looks up nothing else.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// The named children that effects act on.
    pub parts: Vec<Name>,
    /// The groups that conditions test.
    pub groups: Vec<Name>,
    /// Whether anything is placed by a body's head or feet.
    pub reach: bool,
    /// Whether anything changes a target's picture, or freezes it.
    pub picture: bool,
    /// Whether anything is left on the ground under it.
    pub ground: bool,
}

/// Adds names to a sorted list, once each.
fn include<'a>(list: &mut Vec<Name>, names: impl IntoIterator<Item = &'a Name>) {
    for name in names {
        if let Err(at) = list.binary_search(name) {
            list.insert(at, name.clone());
        }
    }
}

impl Needs {
    fn add(&mut self, other: &Self) {
        include(&mut self.parts, &other.parts);
        include(&mut self.groups, &other.groups);
        self.reach |= other.reach;
        self.picture |= other.picture;
        self.ground |= other.ground;
    }

    fn of(rule: &Rule) -> Self {
        let mut needs = Self::default();
        include(&mut needs.groups, rule.when.groups());
        for effect in rule.effect.iter() {
            include(&mut needs.groups, effect.timing.when.groups());
            let channel = effect.kind.about().channel;
            needs.reach |= channel == crate::model::Channel::World;
            needs.ground |= matches!(effect.kind, crate::model::EffectKind::Decal(_));
            needs.picture |= channel == crate::model::Channel::Target
                || matches!(effect.kind, crate::model::EffectKind::HitPause(_));
            if let Some(Bindable::Literal(part)) = &effect.timing.target {
                include(&mut needs.parts, [part]);
            }
        }
        needs
    }
}

impl Book {
    /// What the rules of a trigger ask about their target. `None` if it has no rules.
    pub fn needs(&self, trigger: &Trigger) -> Option<&Needs> {
        self.triggered(trigger).map(|triggered| &triggered.needs)
    }

    /// What a transition's effects ask about their target.
    pub fn transition_needs(&self, name: &str) -> Option<Needs> {
        let (_, rule) = self.transitions.get(name)?;
        let mut needs = Needs::of(rule);
        for played in nesting::played(rule).filter_map(|(_, id)| self.rules.get(id)) {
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

    pub(crate) fn triggered(&self, trigger: &Trigger) -> Option<&Triggered> {
        self.triggers.get(trigger).or_else(|| match trigger {
            Trigger::Overlap(_, change) => self
                .triggers
                .get(&Trigger::Overlap(Name::default(), *change)),
            Trigger::Signal(_) => None,
        })
    }

    fn index_triggers(&mut self, needs: &[Needs]) {
        for (index, rule) in self.rules.values().enumerate() {
            let triggered = self.triggers.entry(rule.trigger.clone()).or_default();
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

pub(super) fn link(layers: Layers, files: &dyn Files, found: &mut Vec<Diagnostic>) -> Book {
    let scale = layers.settings.scale;
    let mut book = Book {
        genre: layers.genre,
        settings: layers.settings,
        settings_places: layers.settings_places,
        rules: map_values(layers.rules, |_, rule| Arc::new(rule)),
        particles: layers.particles,
        sound: Bank::new(&layers.sounds, &layers.music),
        transitions: map_values(layers.transitions, |name, Placed { value, place }| {
            let rule = Arc::new(Placed {
                value: value.rule(name),
                place,
            });
            (value, rule)
        }),
        movement: map_values(layers.movement, |_, Placed { value, place }| Placed {
            value: value.scaled(scale),
            place,
        }),
        cameras: map_values(layers.cameras, |_, Placed { value, place }| Placed {
            value: value.scaled(scale),
            place,
        }),
        combos: layers.combos,
        files: layers.files,
        paths: Vec::new(),
        assets: Vec::new(),
        warnings: Vec::new(),
        triggers: FxHashMap::default(),
    };
    let needs = nesting::check(&book, found);
    book.index_triggers(&needs);
    book.assets = assets(&book);
    found.extend(book.assets.iter().filter_map(|asset| missing(asset, files)));
    for effect in book.effects() {
        if let EffectKind::ParticleEmit(emit) = &effect.kind
            && !book.particles.contains_key(&emit.preset)
        {
            let place = effect.place.key_or_whole(&["preset"]);
            let known = book.particles.keys();
            report_unknown(
                found,
                Severity::Error,
                "unknown-preset",
                place,
                "particle preset",
                &emit.preset,
                known,
            );
        }
    }
    crate::sound::link(&mut book, files, found);
    book
}

fn map_values<A, B>(map: Map<A>, mut change: impl FnMut(&Name, A) -> B) -> Map<B> {
    let entries = map
        .into_iter()
        .map(|(name, value)| (change(&name, value), name));
    entries.map(|(value, name)| (name, value)).collect()
}

fn assets(book: &Book) -> Vec<Asset> {
    let textures = book
        .particles
        .values()
        .filter_map(|preset| preset.texture.asset());
    let of_effects = book.effects().filter_map(|effect| match &effect.kind {
        EffectKind::Decal(decal) => decal.texture.asset(),
        EffectKind::Spawn(spawn) => Some(&spawn.scene),
        _ => None,
    });
    textures.chain(of_effects).cloned().collect()
}

/// A warning if the file is missing. The rest of its rule still plays.
pub(crate) fn missing(asset: &Asset, files: &dyn Files) -> Option<Diagnostic> {
    files.lacks(&asset.path).then(|| {
        let message = format!("there is no file `{}`", asset.path);
        let fix = "check the path: it starts at this file's folder, or at `res://`";
        Diagnostic::new(
            Severity::Warning,
            "missing-file",
            asset.place.clone(),
            message,
            fix,
        )
    })
}

/// Reports a name that nothing defines, with the nearest that something does.
pub(crate) fn report_unknown<'a>(
    found: &mut Vec<Diagnostic>,
    severity: Severity,
    finding: &'static str,
    place: Place,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a Name>,
) {
    // Each suggestion compares with every known name, and there can be 20,000 of both.
    const MOST_SUGGESTIONS: usize = 50;
    let known = known
        .map(Name::as_str)
        .filter(|_| found.len() < MOST_SUGGESTIONS);
    let fix = suggestion(name, known);
    found.push(Diagnostic::new(
        severity,
        finding,
        place,
        format!("unknown {what} `{name:.100}`"),
        fix,
    ));
}
