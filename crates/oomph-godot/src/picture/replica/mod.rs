//! Copies of targets' pictures: shards, corpses, dissolves and outlines.

mod flat;
mod solid;

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use oomph::frame::Replica;
use oomph::{Body, Frame, Id};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{vector2, vector3};
use crate::figure::Figure;
use crate::outbox::Outbox;
use crate::picture::dying::Dying;
use crate::picture::look::Looks;
use crate::picture::replica::flat::Flat;
use crate::picture::replica::solid::Solid;
use crate::picture::slots::Slots;
use crate::placed::Placed;
use crate::server::{material, server, shader};
use crate::shader::{UserShaders, dissolve_code};
use crate::spaces::Spaces;
use crate::{direct, engine, target};

/// How long after its target has gone a delayed replica can still be drawn.
const KEPT_S: f64 = 10.0;

#[derive(Clone)]
enum Picture {
    Flat(flat::Picture),
    Solid(solid::Picture),
}

enum Drawn {
    Flat(Flat),
    Solid(Solid),
}

/// A picture that was taken as its target was fired at, since the game may free that at once.
struct Taken {
    picture: Option<Picture>,
    in_frame: u64,
    at_s: f64,
}

pub(super) struct Replicas {
    drawn: FxHashMap<Id, Option<Drawn>>,
    taken: FxHashMap<Id, Taken>,
    shader: Gd<Shader>,
    now_s: f64,
}

fn picture_of(node: &Gd<Node>, replica: Option<&Replica>) -> Option<Picture> {
    let (placed, figure) = (Placed::standing_for(node)?, Figure::of(node));
    match placed {
        Placed::TwoD(_) => {
            flat::Picture::of(node, &figure, vector2(placed.position()), replica).map(Picture::Flat)
        }
        Placed::ThreeD(_) => solid::Picture::of(
            node,
            &figure,
            vector3(placed.position()),
            replica.is_some_and(|it| it.is_live),
        )
        .map(Picture::Solid),
    }
}

fn warn_of_no_picture(node: &Gd<Node>, outbox: &mut Outbox) {
    if Figure::of(node).is_empty() || node.is_in_group("oomph_ignore") {
        return;
    }
    let advice = format!(
        "`{}` leaves no shards, corpse or outline, since Oomph cannot copy tiles, text or what `_draw` draws. Give it a Sprite2D or a Polygon2D.",
        node.get_path()
    );
    outbox.warn_of_node("no replica", node, advice);
}

impl Default for Replicas {
    fn default() -> Self {
        Self {
            drawn: FxHashMap::default(),
            taken: FxHashMap::default(),
            shader: shader(
                &include_str!("../shaders/replica_3d.gdshader")
                    .replace("// DISSOLVE", &dissolve_code()),
            ),
            now_s: 0.0,
        }
    }
}

impl Replicas {
    pub fn sample_3d(&self) -> Gd<ShaderMaterial> {
        material(&self.shader)
    }

    pub fn take_picture(&mut self, body: Body) {
        if let Some(node) = target::find(body.id).filter(direct::is_inside_tree) {
            self.taken.insert(
                body.id,
                Taken {
                    picture: picture_of(&node, None),
                    in_frame: engine::frame(),
                    at_s: self.now_s,
                },
            );
        }
    }

    pub fn forget_old(&mut self, now_s: f64) {
        self.now_s = now_s;
        self.taken.retain(|_, it| now_s - it.at_s < KEPT_S);
    }

    fn make(
        &self,
        replica: &Replica,
        frame: &Frame,
        spaces: &Spaces,
        slots: &mut Slots,
        dying: &Dying,
    ) -> Option<Drawn> {
        let (place, pieces) = (
            spaces.rid(replica.space)?,
            &frame.pieces[replica.pieces.clone()],
        );
        let node = target::find(replica.target).filter(direct::is_inside_tree);
        let taken = self
            .taken
            .get(&replica.target)
            .filter(|it| !replica.is_live && (node.is_none() || it.in_frame == engine::frame()));
        let picture = match taken {
            Some(taken) => taken.picture.clone(),
            None => picture_of(node.as_ref()?, Some(replica)),
        };
        let picture = match picture? {
            // A plain node stands for a child, and for another one once that is freed.
            picture if matches!(picture, Picture::Solid(_)) != replica.space.is_3d() => {
                return None;
            }
            Picture::Solid(picture) => {
                return Some(Drawn::Solid(Solid::new(
                    picture,
                    replica,
                    pieces,
                    place,
                    &self.shader,
                )));
            }
            Picture::Flat(picture) => picture,
        };
        let slot = match node.as_ref().and_then(Placed::standing_for) {
            Some(Placed::TwoD(item)) if replica.is_on_ground => Some(slots.ground(&item, place)),
            Some(Placed::TwoD(item)) => Some(slots.behind(&item, place)),
            _ => dying.ground_of(replica.target).cloned(),
        };
        // Sorting by y then puts what lies on the ground under whoever stands on it.
        let to_top = Vector2::DOWN * picture.top() * f32::from(replica.is_on_ground);
        let placed = slot.map(|it| {
            it.add(
                vector2(replica.origin) + to_top,
                (replica.id % (1 << 30)) as i32,
            )
        });
        let (parent, origin) = placed
            .as_ref()
            .map_or((place, vector2(replica.origin)), |it| (it.drawn.0, -to_top));
        let flat = Flat::new(
            picture,
            pieces,
            parent,
            placed,
            Transform2D::IDENTITY.translated(origin),
        );
        Some(Drawn::Flat(flat))
    }

    /// Makes what is new, and drops what is gone.
    pub fn follow(
        &mut self,
        frame: &Frame,
        spaces: &Spaces,
        slots: &mut Slots,
        dying: &Dying,
        outbox: &mut Outbox,
    ) {
        for replica in &frame.replicas {
            if !replica.is_live && self.drawn.contains_key(&replica.id) {
                continue;
            }
            let (is_new, node) = (!self.drawn.contains_key(&replica.id), || {
                target::find(replica.target).filter(direct::is_inside_tree)
            });
            let drawn = match self.drawn.get(&replica.id) {
                _ if replica.is_live && !replica.space.is_3d() => {
                    let old = self.drawn.remove(&replica.id).flatten().and_then(|it| {
                        if let Drawn::Flat(flat) = it {
                            Some(flat)
                        } else {
                            None
                        }
                    });
                    let origin = target::position_of(replica.target).map(vector2);
                    node()
                        .zip(origin)
                        .and_then(|(node, origin)| {
                            Flat::live(
                                old,
                                &node,
                                origin,
                                replica,
                                &frame.pieces[replica.pieces.clone()],
                            )
                        })
                        .map(Drawn::Flat)
                }
                Some(Some(Drawn::Solid(solid))) if replica.is_live && solid.has_sprites() => {
                    self.make(replica, frame, spaces, slots, dying)
                }
                Some(_) => continue,
                None => self.make(replica, frame, spaces, slots, dying),
            };
            if let Some(node) = (is_new && drawn.is_none()).then(node).flatten() {
                warn_of_no_picture(&node, outbox);
            }
            self.drawn.insert(replica.id, drawn);
        }
        if self.drawn.len() > frame.replicas.len() {
            let present: FxHashSet<_> = frame.replicas.iter().map(|it| it.id).collect();
            self.drawn.retain(|id, _| present.contains(id));
        }
    }

    /// It comes after the looks are drawn.
    pub fn draw(
        &mut self,
        frame: &Frame,
        looks: &mut Looks,
        shaders: &UserShaders,
        silhouette: impl Fn() -> Rid,
    ) {
        if frame.replicas.is_empty() {
            return;
        }
        let (mut server, silhouette) = (server(), silhouette());
        for replica in &frame.replicas {
            let pieces = &frame.pieces[replica.pieces.clone()];
            match self.drawn.get_mut(&replica.id) {
                Some(Some(Drawn::Flat(flat))) => {
                    flat.draw(replica, pieces, looks, shaders, silhouette, &mut server)
                }
                Some(Some(Drawn::Solid(solid))) => solid.draw(replica, pieces, looks),
                _ => {}
            }
        }
    }
}
