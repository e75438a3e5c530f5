//! A story with numbers in place of its names.

use std::collections::VecDeque;

use oomph_format::Map;
use petgraph::algo::dominators::{self, Dominators};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, Reversed, Walker};

use super::spec::{ANY, Spec, flag};
use crate::names::{Mention, index, name_at};

/// One bit for each flag, and after those, one for having played each floating scene.
pub(super) type Flags = u128;

/// Flags that are on and flags that are off: a condition, or a change.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Setting {
    pub on: Flags,
    pub off: Flags,
}

impl Setting {
    pub fn all(self) -> Flags {
        self.on | self.off
    }

    pub fn only(self, flags: Flags) -> Self {
        Self {
            on: self.on & flags,
            off: self.off & flags,
        }
    }

    pub fn holds(self, flags: Flags) -> bool {
        self.on & !flags == 0 && self.off & flags == 0
    }

    pub fn applied(self, flags: Flags) -> Flags {
        flags & !self.off | self.on
    }
}

pub(super) struct Scene {
    pub needs: Setting,
    pub sets: Setting,
    reads: Flags,
    /// Its choices, or its `next`.
    pub exits: Vec<Exit>,
}

pub(super) struct Exit {
    pub targets: Vec<usize>,
    pub needs: Setting,
    pub sets: Setting,
}

pub(super) struct Story<'a> {
    pub spec: &'a Spec,
    pub flags: Map<()>,
    pub scenes: Vec<Scene>,
    pub start: usize,
    /// The scenes and, last, one node to which every scene with no exit leads.
    pub graph: DiGraph<(), ()>,
}

impl<'a> Story<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let flags = spec.flags();
        let setting = |mentions: &[Mention]| {
            let mut setting = Setting::default();
            for it in mentions {
                let side = if it.starts_with('!') {
                    &mut setting.off
                } else {
                    &mut setting.on
                };
                *side |= 1 << index(&flags, flag(it));
            }
            setting
        };
        let floating: Vec<_> = (0..spec.scenes.len())
            .filter(|&at| spec.scenes[at].floating)
            .collect();
        let exit = |to: &Mention, needs: &[Mention], sets: &[Mention]| Exit {
            targets: match to.as_str() {
                ANY if !floating.is_empty() => floating.clone(),
                name => vec![index(&spec.scenes, name)],
            },
            needs: setting(needs),
            sets: setting(sets),
        };
        let mut scenes = Vec::new();
        for scene in spec.scenes.values() {
            let choices = scene
                .choices
                .iter()
                .map(|it| exit(&it.to, &it.needs, &it.sets));
            scenes.push(Scene {
                needs: setting(&scene.needs),
                sets: setting(&scene.sets),
                reads: setting(&scene.reads).all(),
                exits: choices
                    .chain(scene.next.iter().map(|to| exit(to, &[], &[])))
                    .collect(),
            });
        }
        for (place, &at) in floating.iter().enumerate() {
            let played = 1 << (flags.len() + place);
            scenes[at].needs.off |= played;
            scenes[at].sets.on |= played;
        }
        let mut graph = DiGraph::new();
        let nodes: Vec<_> = (0..=scenes.len()).map(|_| graph.add_node(())).collect();
        for (scene, &node) in scenes.iter().zip(&nodes) {
            let end = scene.exits.is_empty().then_some(scenes.len());
            for to in scene
                .exits
                .iter()
                .flat_map(|it| it.targets.clone())
                .chain(end)
            {
                graph.update_edge(node, nodes[to], ());
            }
        }
        let start = index(&spec.scenes, &spec.start);
        Self {
            spec,
            flags,
            scenes,
            start,
            graph,
        }
    }

    pub fn name(&self, scene: usize) -> &'a str {
        name_at(&self.spec.scenes, scene)
    }

    /// The different scenes that can follow one.
    pub fn after(&self, scene: usize) -> impl Iterator<Item = usize> {
        let next = self.graph.neighbors(NodeIndex::new(scene));
        next.map(NodeIndex::index)
            .filter(|&to| to < self.scenes.len())
    }

    /// The scenes that the start leads to, each before those that follow it, loops apart.
    pub fn in_order(&self) -> Vec<usize> {
        let walk = DfsPostOrder::new(&self.graph, NodeIndex::new(self.start));
        let mut order: Vec<_> = walk.iter(&self.graph).map(NodeIndex::index).collect();
        order.retain(|&scene| scene < self.scenes.len());
        order.reverse();
        order
    }

    /// For each scene, the scenes that every path from it must pass.
    pub fn bottlenecks(&self) -> Dominators<NodeIndex> {
        dominators::simple_fast(Reversed(&self.graph), NodeIndex::new(self.scenes.len()))
    }

    /// For each scene, the flags whose value on entering can still matter. `shown` counts those
    /// that only change what a scene shows.
    pub fn live(&self, shown: bool) -> Vec<Flags> {
        let mut live: Vec<Flags> = vec![0; self.scenes.len()];
        let mut waiting: VecDeque<_> = (0..self.scenes.len()).rev().collect();
        let mut queued = vec![true; self.scenes.len()];
        while let Some(at) = waiting.pop_front() {
            queued[at] = false;
            let scene = &self.scenes[at];
            let later = scene.exits.iter().fold(0, |all, exit| {
                let beyond = exit.targets.iter().fold(0, |all, &to| all | live[to]);
                all | exit.needs.all() | beyond & !exit.sets.all()
            });
            let reads = if shown { scene.reads } else { 0 };
            let now = scene.needs.all() | reads | later & !scene.sets.all();
            if std::mem::replace(&mut live[at], now) != now {
                let before = self
                    .graph
                    .neighbors_directed(NodeIndex::new(at), petgraph::Incoming);
                let before = before.map(NodeIndex::index);
                waiting.extend(before.filter(|&it| !std::mem::replace(&mut queued[it], true)));
            }
        }
        live
    }
}
