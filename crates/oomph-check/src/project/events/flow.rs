//! What leads to what, through calls and signals. Both are matched by name.

use std::collections::{HashMap, HashSet};

use oomph::Name;

use super::cast::{self, Actor, Role};
use crate::project::outline::{Call, Method, Step};
use crate::project::scene::Connection;
use crate::project::{Project, Script};
use crate::words::Words;

/// How many calls and signals are followed.
const FARTHEST: usize = 5;
const EVERY_FRAME: &str = "process integrate+forces physics+update";

/// A statement: a method, by its position in [`Flow::methods`], and one of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Site {
    pub method: usize,
    pub step: usize,
}

/// A statement that makes a method run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub site: Site,
    pub by_signal: bool,
}

pub(super) struct Flow<'a> {
    pub project: &'a Project,
    pub cast: Vec<Actor<'a>>,
    /// Each with the position of its script.
    pub methods: Vec<(usize, &'a Method)>,
    /// For each script, its own position and those of the scripts that it extends.
    lineages: Vec<Vec<usize>>,
    connections: Vec<Connection>,
    /// For each method, whether it runs as two things touch.
    contacts: Vec<bool>,
    /// For each method, whether the engine calls it on every frame.
    polled: Vec<bool>,
    causes: Vec<Vec<Cause>>,
    effects: HashMap<Site, Vec<(usize, bool)>>,
}

impl<'a> Flow<'a> {
    pub fn new(project: &'a Project) -> Self {
        let cast = cast::of(project);
        let scripts = project.scripts.iter().enumerate();
        let methods: Vec<_> = scripts
            .flat_map(|(at, it)| it.methods.iter().map(move |it| (at, it)))
            .collect();
        let calls = methods
            .iter()
            .flat_map(|(_, it)| &it.steps)
            .flat_map(|it| &it.calls);
        let in_code = calls
            .filter_map(Call::connected)
            .map(|(from, signal, handler)| Connection {
                from: from.into(),
                signal,
                handler,
            });
        let in_scenes = project.scenes.iter().flat_map(|it| it.connections.clone());
        let connections: Vec<_> = in_code.chain(in_scenes).collect();
        let touches = |name: &str| Words::of(name).has("body+enter area+enter");
        let on_touch = connections.iter().filter(|it| touches(&it.signal));
        let on_touch: HashSet<_> = on_touch.map(|it| &it.handler).collect();
        let names = || methods.iter().map(|(_, it)| &it.name);
        let position = |script: &Script| {
            project
                .scripts
                .iter()
                .position(|it| std::ptr::eq(it, script))
        };
        let lineage = |script| project.lineage(script).filter_map(position).collect();
        let mut flow = Self {
            lineages: project.scripts.iter().map(lineage).collect(),
            contacts: names()
                .map(|it| touches(it) || on_touch.contains(it))
                .collect(),
            polled: names().map(|it| Words::of(it).has(EVERY_FRAME)).collect(),
            project,
            cast,
            connections,
            causes: vec![Vec::new(); methods.len()],
            effects: HashMap::new(),
            methods,
        };
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        for (at, (_, method)) in flow.methods.iter().enumerate() {
            by_name.entry(&method.name).or_default().push(at);
        }
        for site in flow.sites().collect::<Vec<_>>() {
            for call in &flow.step(site).calls {
                let (methods, by_signal) = match call.emitted() {
                    Some((on, signal)) => (flow.handlers(site, on, &signal, &by_name), true),
                    None => (flow.callees(site, call, &by_name), false),
                };
                for method in methods {
                    flow.causes[method].push(Cause { site, by_signal });
                    flow.effects
                        .entry(site)
                        .or_default()
                        .push((method, by_signal));
                }
            }
        }
        flow
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> {
        let methods = self.methods.iter().enumerate();
        methods.flat_map(|(method, (_, it))| {
            (0..it.steps.len()).map(move |step| Site { method, step })
        })
    }

    pub fn method(&self, site: Site) -> &'a Method {
        self.methods[site.method].1
    }

    pub fn step(&self, site: Site) -> &'a Step {
        &self.method(site).steps[site.step]
    }

    pub fn actor(&self, method: usize) -> Actor<'a> {
        self.cast[self.methods[method].0]
    }

    /// Whether two methods belong to one node: their scripts are the same, or one extends the other.
    pub fn are_kin(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|it| self.methods[it].0);
        self.lineages[a].contains(&b) || self.lineages[b].contains(&a)
    }

    fn callees(&self, site: Site, call: &Call, by_name: &HashMap<&str, Vec<usize>>) -> Vec<usize> {
        let name = match call.method.as_str() {
            "super" => &self.method(site).name,
            _ => &call.method,
        };
        let named = by_name.get(name.as_str()).into_iter().flatten().copied();
        if matches!(call.on.as_str(), "" | "super") {
            return named.filter(|it| self.are_kin(*it, site.method)).collect();
        }
        // There is one player, so whatever the player calls on is something else.
        let is_player = self.actor(site.method).role == Role::Player;
        let is_other =
            |it: &usize| !is_player || self.methods[*it].0 != self.methods[site.method].0;
        let named = named.filter(|it| call.on != "Oomph" && is_other(it));
        let role = Role::named(&call.on);
        let fits = |it: &usize| Some(self.actor(*it).role) == role;
        let is_known = named.clone().any(|it| fits(&it));
        named.filter(|it| !is_known || fits(it)).collect()
    }

    fn handlers(
        &self,
        site: Site,
        on: &str,
        signal: &Name,
        by_name: &HashMap<&str, Vec<usize>>,
    ) -> Vec<usize> {
        let own = self.actor(site.method).role;
        // The player's `hit` is not an enemy's.
        let may_be_from = |from: &str| {
            let is_known = on.is_empty() && own.is_mortal() && own != Role::Shared;
            Role::named(from).is_none_or(|it| !is_known || it == own || !it.is_mortal())
        };
        let connected = self
            .connections
            .iter()
            .filter(|it| it.signal == *signal && may_be_from(&it.from));
        let ending = format!("_{signal}");
        let by_custom = by_name.keys().copied().filter(|name| {
            name.starts_with("_on") && name.strip_suffix(&ending).is_some_and(may_be_from)
        });
        let names = connected.map(|it| it.handler.as_str()).chain(by_custom);
        let mut methods: Vec<_> = names
            .filter_map(|it| by_name.get(it))
            .flatten()
            .copied()
            .collect();
        methods.sort_unstable();
        methods.dedup();
        methods
    }

    /// The methods that a statement makes run, and whether it does so by a signal.
    pub fn effects(&self, site: Site) -> &[(usize, bool)] {
        self.effects.get(&site).map_or(&[], Vec::as_slice)
    }

    /// Every statement that leads to a method. `by_signal` says that a signal is on the way.
    pub fn causes(&self, method: usize) -> Vec<Cause> {
        let (mut all, mut seen) = (Vec::new(), HashSet::from([method]));
        let mut wave = vec![(method, false)];
        for _ in 0..FARTHEST {
            for (method, by_signal) in std::mem::take(&mut wave) {
                for mut cause in self.causes[method].iter().copied() {
                    cause.by_signal |= by_signal;
                    all.push(cause);
                    if seen.insert(cause.site.method) {
                        wave.push((cause.site.method, cause.by_signal));
                    }
                }
            }
        }
        all
    }

    /// Whether a method runs as two things touch.
    pub fn is_contact(&self, method: usize) -> bool {
        self.contacts[method]
    }

    /// Whether nothing that was read calls a method, so that a timer or an animation must.
    pub fn is_delayed(&self, method: usize) -> bool {
        let is_known = self.polled[method]
            || self.contacts[method]
            || self.methods[method].1.name.ends_with("input");
        self.causes[method].is_empty() && !is_known
    }

    /// Whether a method runs on every frame.
    pub fn is_polled(&self, method: usize) -> bool {
        self.is_polled_within(method, FARTHEST)
    }

    fn is_polled_within(&self, method: usize, depth: usize) -> bool {
        let by = |cause: &Cause| {
            self.method(cause.site).runs_in_a_state(cause.site.step)
                && self.is_polled_within(cause.site.method, depth - 1)
        };
        self.polled[method] || (depth > 0 && self.causes[method].iter().take(16).any(by))
    }
}
