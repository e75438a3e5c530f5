//! Targets' looks: flash, tint, blink and deformation, laid over what their nodes draw.

mod canvas;
mod changed;
mod copy;
mod mover;
mod overlay;
mod paint;
mod shader_edit;
mod spatial;
mod surface;

use godot::prelude::*;
use oomph::Id;
use oomph::frame::Look;
use rustc_hash::FxHashMap;

pub(super) use self::copy::{Copy, instance_like};
pub(super) use self::overlay::Overlays;
pub(super) use self::surface::Surface;
use crate::figure::Figure;
use crate::kept::{Kept, alive};
use crate::outbox::Outbox;
use crate::picture::look::changed::Changed;
use crate::server::server;
use crate::{engine, target};

struct Tracked {
    node: Kept<Node>,
    canvas: canvas::CanvasLook,
    spatial: Option<Box<spatial::SpatialLook>>,
    changed: Changed,
    /// The last step in which it had a look.
    step: u64,
}

impl Tracked {
    fn new(node: Gd<Node>, changed: Changed, step: u64, outbox: &mut Outbox) -> Self {
        let mut figure = Figure::of(&node);
        if figure.is_empty() {
            warn_of_nothing_to_draw(&node, outbox);
        }
        if changed.color && figure.items.is_empty() && !figure.groups.is_empty() {
            let advice = format!(
                "`{}` clips its children, and so cannot flash. Put a sprite of its picture under it.",
                node.get_path()
            );
            outbox.warn_of_node("clipping", &node, advice);
        }
        Self {
            spatial: spatial::SpatialLook::new(&node, std::mem::take(&mut figure.meshes))
                .map(Box::new),
            canvas: canvas::CanvasLook::new(figure),
            node: Kept::new(node),
            changed,
            step,
        }
    }

    fn restore(&mut self, what: Changed) {
        self.canvas.restore(what);
        self.spatial
            .iter_mut()
            .for_each(|spatial| spatial.restore(what));
    }
}

#[derive(Default)]
pub(super) struct Looks {
    tracked: FxHashMap<Id, Tracked>,
    step: u64,
    interpolates: bool,
    paints: paint::Paints,
    pub overlays: Overlays,
    poses: spatial::Poses,
}

impl Looks {
    /// Finds what new targets draw, and puts back those that are at rest. Returns those that are gone.
    pub fn track(&mut self, looks: &[Look], outbox: &mut Outbox) -> Vec<Id> {
        self.step += 1;
        let mut gone = Vec::new();
        for look in looks {
            let (changed, step) = (Changed::by(look), self.step);
            match self.tracked.get_mut(&look.target) {
                Some(tracked) if tracked.node.get().is_none() => gone.push(look.target),
                Some(tracked) => {
                    let ended = std::mem::replace(&mut tracked.changed, changed).but_not(changed);
                    tracked.restore(ended);
                    tracked.step = step;
                }
                None => match target::find(look.target).filter(crate::direct::is_inside_tree) {
                    Some(node) => {
                        let tracked = Tracked::new(node, changed, step, outbox);
                        self.tracked.insert(look.target, tracked);
                    }
                    None => gone.push(look.target),
                },
            }
        }
        self.tracked.retain(|_, tracked| {
            if tracked.step != self.step {
                tracked.restore(tracked.changed);
            }
            tracked.step == self.step
        });
        if looks.is_empty() {
            self.paints.rest();
            self.overlays.rest();
        }
        gone
    }

    pub fn end_tick(&mut self) {
        if self.interpolates {
            self.tracked
                .values_mut()
                .for_each(|it| it.canvas.end_tick());
        }
    }

    /// It comes after `draw`.
    pub fn draw_copy(&mut self, copy: &Copy, look: Option<&Look>, target: Id) {
        let look = look.copied().unwrap_or(Look::at_rest(target));
        copy.draw(&look, &mut self.paints, &mut self.overlays);
    }

    pub fn draw(&mut self, looks: &[Look]) {
        self.paints.begin_frame();
        self.overlays.begin_frame();
        if looks.is_empty() {
            return;
        }
        self.interpolates =
            engine::scene_tree().is_some_and(|it| it.is_physics_interpolation_enabled());
        let mut server = server();
        for look in looks {
            if let Some(tracked) = self.tracked.get_mut(&look.target) {
                tracked
                    .canvas
                    .draw(look, &mut self.paints, &mut server, self.interpolates);
                if let Some(spatial) = &mut tracked.spatial {
                    spatial.draw(look, &mut self.overlays, &mut self.poses);
                }
            }
        }
        self.poses.send();
    }

    /// The 2D material that an unadorned sprite flashes with.
    pub fn plain_material(&mut self) -> Rid {
        self.paints.material(None, &Look::at_rest(0))
    }

    /// The 2D materials that flashing this node would use. Its pictures are measured too.
    pub fn materials_for(&mut self, node: &Gd<Node>) -> Vec<Rid> {
        let figure = Figure::of(node);
        alive(&figure.roots).for_each(|root| _ = figure.opaque_bounds_2d(root));
        let own = alive(&figure.items).filter_map(|item| item.get_material());
        own.map(|own| self.paints.material(Some(own), &Look::at_rest(0)))
            .collect()
    }
}

fn warn_of_nothing_to_draw(node: &Gd<Node>, outbox: &mut Outbox) {
    if node.is_in_group("oomph_ignore") {
        return;
    }
    let advice = format!(
        "the target `{}` has nothing to flash or deform. Fire at a node that has its sprites, controls or meshes under it.",
        node.get_path()
    );
    outbox.warn_of_node("nothing to draw", node, advice);
}
