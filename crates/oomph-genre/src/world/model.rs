//! A world with numbers in place of its names.

use oomph_format::Name;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::spec::{Gate, Spec};
use crate::names::{Mention, index, name_at};

/// A set of things, one bit each: the abilities, and after them the kinds of key.
pub(super) type Things = u128;

pub(super) struct Place {
    /// What its puzzle and boss need.
    pub needs: Things,
    pub gives: Things,
}

/// A door, in one direction.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub door: usize,
    pub from: usize,
    pub to: usize,
    pub abilities: Things,
    pub key: Things,
    pub soft: bool,
}

impl Way {
    /// What a player must have had to pass. A skilled one passes soft gates without the abilities.
    pub fn needs(&self, skilled: bool) -> Things {
        if self.soft && skilled {
            self.key
        } else {
            self.key | self.abilities
        }
    }
}

pub(super) struct World<'a> {
    pub spec: &'a Spec,
    pub graph: DiGraph<Place, Way>,
    pub start: usize,
    pub goal: usize,
    /// The kinds of key that a player can run out of.
    pub spent: Things,
}

/// A walk that takes no account of spent keys, or of one-way doors that cut the player off.
pub(super) struct Survey {
    /// The rooms, in the order found.
    pub rooms: Vec<usize>,
    pub found: Vec<bool>,
}

pub(super) fn each(things: Things) -> impl Iterator<Item = usize> {
    (0..(Things::BITS - things.leading_zeros()) as usize).filter(move |at| things >> at & 1 == 1)
}

impl<'a> World<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let bit = |name: &Mention| -> Things {
            let ability = spec.abilities.iter().position(|it| it.value == name.value);
            1 << ability.unwrap_or_else(|| spec.abilities.len() + index(&spec.keys, name))
        };
        let all = |names: &[Mention]| names.iter().fold(0, |all, name| all | bit(name));
        let mut graph = DiGraph::new();
        for room in spec.rooms.values() {
            let (needs, gives) = (all(&room.puzzle) | all(&room.boss), all(&room.gives));
            graph.add_node(Place { needs, gives });
        }
        for (at, door) in spec.doors.iter().enumerate() {
            let (from, to) = (index(&spec.rooms, &door.from), index(&spec.rooms, &door.to));
            for (from, to) in [(from, to), (to, from)]
                .into_iter()
                .take(2 - usize::from(door.one_way))
            {
                let way = Way {
                    door: at,
                    from,
                    to,
                    abilities: all(&door.needs),
                    key: all(door.key.as_slice()),
                    soft: door.gate == Gate::Soft,
                };
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), way);
            }
        }
        // A key that fits one lock is as good as kept, and costs the search nothing that way.
        let locks = |name: &Name| {
            spec.doors
                .iter()
                .flat_map(|it| &it.key)
                .filter(|key| key.value == *name)
                .count()
        };
        let keys = spec.keys.iter().enumerate();
        let single_use = keys.filter(|(_, (name, key))| !key.reusable && locks(name) > 1);
        Self {
            spec,
            graph,
            start: index(&spec.rooms, &spec.start),
            goal: index(&spec.rooms, &spec.goal),
            spent: single_use.fold(0, |all, (at, _)| all | 1 << (spec.abilities.len() + at)),
        }
    }

    pub fn size(&self) -> usize {
        self.graph.node_count()
    }

    pub fn place(&self, room: usize) -> &Place {
        &self.graph[NodeIndex::new(room)]
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.graph.edge_weights()
    }

    /// The ways out of a room, each with its position among [`Self::ways`].
    pub fn exits(&self, room: usize) -> impl Iterator<Item = (usize, &Way)> {
        let edges = self.graph.edges(NodeIndex::new(room));
        edges.map(|edge| (edge.id().index(), edge.weight()))
    }

    /// Whether entering this room ends the game: it is the goal, and has nothing to beat.
    pub fn ends_play(&self, room: usize) -> bool {
        room == self.goal && self.place(room).needs == 0
    }

    pub fn room_name(&self, room: usize) -> &'a str {
        name_at(&self.spec.rooms, room)
    }

    pub fn thing_name(&self, thing: usize) -> &'a str {
        match self.spec.abilities.get(thing) {
            Some(ability) => ability,
            None => name_at(&self.spec.keys, thing - self.spec.abilities.len()),
        }
    }

    /// Finds all that an ordinary player could reach if the things in `barred` did nothing.
    pub fn survey(&self, barred: Things) -> Survey {
        let mut rooms = vec![self.start];
        let mut found = vec![false; self.size()];
        found[self.start] = true;
        let mut held: Things = 0;
        loop {
            let mut next = 0;
            while let Some(&room) = rooms.get(next) {
                for (_, way) in self.exits(room) {
                    if way.needs(false) & !held == 0 && !std::mem::replace(&mut found[way.to], true)
                    {
                        rooms.push(way.to);
                    }
                }
                next += 1;
            }
            let places = rooms.iter().map(|&room| self.place(room));
            let beaten = places.filter(|place| place.needs & !held == 0);
            match beaten.fold(held, |held, place| held | place.gives & !barred) {
                more if more == held => return Survey { rooms, found },
                more => held = more,
            }
        }
    }

    /// Every room: first those that a survey finds, in that order.
    pub fn rooms_in_order(&self) -> Vec<usize> {
        let Survey { mut rooms, found } = self.survey(0);
        rooms.extend((0..self.size()).filter(|&room| !found[room]));
        rooms
    }
}
