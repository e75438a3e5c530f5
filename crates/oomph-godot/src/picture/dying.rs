//! Targets that are freed or hidden in the frame of their hit, as most games do with a kill.

use godot::prelude::*;
use oomph::{Body, Frame, Id, Needs, Player, Point};
use rustc_hash::FxHashMap;

use crate::picture::look::{Copy, Looks};
use crate::picture::slots::{Place, Slots};
use crate::placed::Placed;
use crate::shader::UserShaders;
use crate::spaces::Spaces;
use crate::{engine, target};

/// A hidden target may have effects that never end. A freed one's decal may be delayed.
const LONGEST_HIDDEN_S: f64 = 1.0;
const LONGEST_GROUND_S: f64 = 10.0;

/// A target that has been fired at in this frame.
struct Hit {
    body: Body,
    frame: u64,
    was_visible: bool,
    needs_picture: bool,
    needs_ground: bool,
}

struct Dead {
    copy: Copy,
    position: Point,
    since_s: f64,
    /// It was hidden before its hit, and may have been for long, so only a hit-pause shows it.
    only_in_freeze: bool,
}

pub(super) struct Dying {
    hits: FxHashMap<Id, Hit>,
    dead: FxHashMap<Id, Dead>,
    grounds: FxHashMap<Id, (Place, f64)>,
    /// For the tree's `node_removed`, which is listened to only while there are hits.
    on_removed: Callable,
    is_listening: bool,
    now_s: f64,
}

fn is_visible(node: Gd<Node>) -> bool {
    Placed::of(node).is_none_or(|placed| placed.is_visible())
}

impl Dying {
    pub fn new(on_removed: Callable) -> Self {
        Self {
            hits: FxHashMap::default(),
            dead: FxHashMap::default(),
            grounds: FxHashMap::default(),
            on_removed,
            is_listening: false,
            now_s: 0.0,
        }
    }

    fn listen(&mut self, listens: bool) {
        if std::mem::replace(&mut self.is_listening, listens) != listens
            && self.on_removed.is_valid()
            && let Some(mut tree) = engine::scene_tree()
        {
            match listens {
                true => _ = tree.connect("node_removed", &self.on_removed),
                false => tree.disconnect("node_removed", &self.on_removed),
            }
        }
    }

    pub fn note_hit(&mut self, body: Body, needs: &Needs) {
        let Some(known) = target::known(body.id).filter(|_| needs.picture || needs.ground) else {
            return;
        };
        // A button that closes its menu must not linger.
        let is_control = known.is_control();
        let hit = self.hits.entry(body.id).or_insert(Hit {
            body,
            frame: 0,
            was_visible: false,
            needs_picture: false,
            needs_ground: false,
        });
        (hit.body, hit.frame) = (body, engine::frame());
        hit.was_visible |= known.is_visible();
        hit.needs_picture |= needs.picture && !is_control;
        hit.needs_ground |= needs.ground;
        self.listen(true);
    }

    fn copy(&self, node: &Gd<Node>, hit: &Hit, spaces: &Spaces, slots: &mut Slots) -> Option<Dead> {
        let mut above = std::iter::successors(node.get_parent(), |it| it.get_parent());
        let place = spaces
            .rid(hit.body.space)
            .filter(|_| hit.needs_picture && above.all(is_visible))?;
        Some(Dead {
            copy: Copy::new(node, hit.body.space.is_3d(), place, slots)?,
            position: hit.body.position,
            since_s: self.now_s,
            only_in_freeze: !hit.was_visible,
        })
    }

    /// The node is still whole, but those under it have left the tree.
    pub fn node_removed(
        &mut self,
        node: &Gd<Node>,
        frame: &Frame,
        spaces: &Spaces,
        slots: &mut Slots,
    ) {
        let id = target::id(node);

        let Some(hit) = self
            .hits
            .remove(&id)
            .filter(|it| it.frame == engine::frame())
        else {
            return;
        };
        if let Some(Placed::TwoD(item)) = Placed::standing_for(node).filter(|_| hit.needs_ground)
            && let Some(canvas) = spaces.rid(hit.body.space)
        {
            self.grounds
                .insert(id, (slots.ground(&item, canvas), self.now_s));
        }
        if !frame.is_replaced(id)
            && let Some(dead) = self.copy(node, &hit, spaces, slots)
        {
            self.dead.insert(id, dead);
        }
    }

    /// Where the decals of a target that has gone belong.
    pub fn ground_of(&self, id: Id) -> Option<&Place> {
        self.grounds.get(&id).map(|(place, _)| place)
    }

    pub fn has_copy(&self, id: Id) -> bool {
        self.dead.contains_key(&id)
    }

    pub fn before_step(&mut self, player: &mut Player) {
        for id in self
            .dead
            .keys()
            .filter(|id| target::position_of(**id).is_none())
        {
            player.mark_dying(*id);
        }
        player.follow_targets(|id| {
            target::position_of(id).or_else(|| Some(self.dead.get(&id)?.position))
        });
    }

    pub fn after_step(&mut self, frame: &Frame, now_s: f64, spaces: &Spaces, slots: &mut Slots) {
        self.now_s = now_s;
        self.grounds
            .retain(|_, (_, since_s)| now_s - *since_s < LONGEST_GROUND_S);
        if !self.hits.is_empty() {
            let now = engine::frame();
            self.hits.retain(|_, hit| hit.frame == now);
        }
        self.listen(!self.hits.is_empty());
        for (id, hit) in &self.hits {
            let hidden =
                target::known(*id).filter(|it| !it.is_visible() && it.node.is_inside_tree());
            if let Some(hidden) = hidden.filter(|_| !self.dead.contains_key(id))
                && let Some(dead) = self.copy(&hidden.node, hit, spaces, slots)
            {
                self.dead.insert(*id, dead);
            }
        }
        self.drop_spent(frame);
    }

    fn drop_spent(&mut self, frame: &Frame) {
        self.dead.retain(|id, dead| {
            let is_frozen = frame.time_scale_of(*id) == 0.0;
            let look = frame.look(*id).filter(|_| !dead.only_in_freeze);
            match target::find(*id).filter(|node| node.is_inside_tree()) {
                _ if frame.is_replaced(*id) => false,
                // It keeps its held effects, such as a poison's tint, which are no reason to show it.
                Some(node) => {
                    (is_frozen
                        || look.is_some_and(|it| {
                            it.flash.a > 0.0 || it.has_shader || it.is_deformed()
                        }))
                        && !is_visible(node)
                        && self.now_s - dead.since_s < LONGEST_HIDDEN_S
                }
                None => is_frozen || look.is_some(),
            }
        });
    }

    pub fn draw(&mut self, frame: &Frame, looks: &mut Looks, shaders: &UserShaders) {
        // One that was freed after the step has not been looked at yet.
        self.drop_spent(frame);
        for (id, dead) in &self.dead {
            looks.draw_copy(&dead.copy, frame.look(*id), *id, shaders);
        }
    }
}
