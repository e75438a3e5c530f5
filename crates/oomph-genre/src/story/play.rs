//! Every way to play a story: each scene, with each setting of the flags that can still matter.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::model::{Flags, Story};

const MOST_STATES: usize = 250_000;
/// How many moves from one scene to another may be tried.
const MOST_MOVES: usize = 8_000_000;

pub(super) struct Play {
    pub reached: Vec<bool>,
    /// For each scene and each of its exits, the exits that can be on offer with it, as bits.
    pub offered_with: Vec<Vec<u64>>,
    /// The scenes in which a player can be stranded, each with the flags of one such player.
    pub dead_ends: BTreeMap<usize, DeadEnd>,
    /// The ways from the start to an ending, with each loop counted as one step.
    pub paths: f64,
    /// Whether a player can go round a loop and still reach an ending.
    pub loops: bool,
}

#[derive(Debug)]
pub(super) enum DeadEnd {
    /// No exit is open with these flags.
    Shut(Flags),
    /// Exits are open, but they only go round.
    Circle,
}

/// Each state is a scene and the flags on entering it.
type States = DiGraph<(usize, Flags), ()>;

impl Play {
    /// Heeds only the flags in `heeded`. `None` if there are too many states.
    pub fn new(story: &Story, heeded: Flags) -> Option<Self> {
        let live = story.live(false);
        let mut play = Self {
            reached: vec![false; story.scenes.len()],
            offered_with: story
                .scenes
                .iter()
                .map(|it| vec![0; it.exits.len()])
                .collect(),
            dead_ends: BTreeMap::new(),
            paths: 0.0,
            loops: false,
        };
        let mut states = States::new();
        let mut known = FxHashMap::default();
        known.insert((story.start, 0), states.add_node((story.start, 0)));
        let (mut next, mut moves) = (0, 0);
        while let Some(&(at, flags)) = states.node_weight(NodeIndex::new(next)) {
            let scene = &story.scenes[at];
            let flags = scene.sets.applied(flags);
            let mut offered = 0;
            for (place, exit) in scene.exits.iter().enumerate() {
                moves += exit.targets.len();
                if !exit.needs.only(heeded).holds(flags) {
                    continue;
                }
                let flags = exit.sets.applied(flags);
                for &to in &exit.targets {
                    if story.scenes[to].needs.only(heeded).holds(flags) {
                        let state = (to, flags & live[to] & heeded);
                        let node = *known.entry(state).or_insert_with(|| states.add_node(state));
                        states.add_edge(NodeIndex::new(next), node, ());
                        offered |= 1 << place;
                    }
                }
            }
            play.reached[at] = true;
            for (place, with) in play.offered_with[at].iter_mut().enumerate() {
                *with |= if offered >> place & 1 == 1 {
                    offered
                } else {
                    0
                };
            }
            if states.node_count() > MOST_STATES || moves > MOST_MOVES {
                return None;
            }
            next += 1;
        }
        play.count(story, &states);
        Some(play)
    }

    fn count(&mut self, story: &Story, states: &States) {
        // Groups come after all those that they lead to, so one pass adds up the paths.
        let mut paths: Vec<Option<f64>> = vec![None; states.node_count()];
        for group in kosaraju_scc(states) {
            let moves = group.iter().flat_map(|&state| states.neighbors(state));
            let (inner, onward): (Vec<_>, Vec<_>) =
                moves.map(|to| paths[to.index()]).partition(Option::is_none);
            let (scene, flags) = group
                .iter()
                .map(|&state| states[state])
                .min()
                .unwrap_or_default();
            let ends = story.spec.scenes[scene].ending;
            if onward.is_empty() && !ends {
                let flags = story.scenes[scene].sets.applied(flags);
                let kind = if inner.is_empty() {
                    DeadEnd::Shut(flags)
                } else {
                    DeadEnd::Circle
                };
                self.dead_ends.entry(scene).or_insert(kind);
            }
            let total = onward
                .into_iter()
                .flatten()
                .fold(f64::from(ends), |sum, more| sum + more);
            self.loops |= !inner.is_empty() && total > 0.0;
            group
                .iter()
                .for_each(|state| paths[state.index()] = Some(total));
        }
        self.paths = paths[0].unwrap_or(0.0);
    }
}

#[cfg(test)]
mod tests;
