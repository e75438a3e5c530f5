//! Targets' looks: flash, tint, blink and deformation, laid over what their nodes draw.

mod canvas;
mod changed;
mod copy;
mod mesh;
mod mover;
mod overlay;
mod paint;
mod riders;
mod spatial;
mod surface;

use godot::classes::Material;
use godot::prelude::*;
use oomph::frame::{Look, Replica};
use oomph::{Frame, Id};

pub(super) use self::canvas::Layering;
pub(super) use self::copy::Copy;
pub(super) use self::mesh::{MeshData, instance_like};
pub(super) use self::overlay::Overlays;
pub(super) use self::paint::Extra;

pub(super) use self::surface::Surface;
use crate::figure::Figure;
use crate::kept::{Kept, alive};
use crate::outbox::Outbox;
use crate::picture::look::changed::Changed;
use crate::picture::made::Made;
use crate::server::{rid_of, server};
use crate::shader::{Base, Layer, UserShaders};
use crate::{direct, engine, target};

struct Tracked {
    node: Kept<Node>,
    canvas: canvas::CanvasLook,
    spatial: Option<Box<spatial::SpatialLook>>,
    changed: Changed,
}

impl Tracked {
    fn new(node: Gd<Node>, changed: Changed, outbox: &mut Outbox) -> Self {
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
            canvas: canvas::CanvasLook::new(figure, &node),
            node: Kept::new(node),
            changed,
        }
    }

    fn check_shaders(&self, target: Id, shaders: &UserShaders, outbox: &mut Outbox) {
        let lacks = [
            (false, self.canvas.is_empty(), "spatial"),
            (true, self.spatial.is_none(), "canvas_item"),
        ];
        for (is_3d, _, wanted) in lacks.into_iter().filter(|it| it.1) {
            for (Layer { path, .. }, node) in shaders
                .layers(Some(target), is_3d)
                .zip(self.node.get().into_iter().cycle())
            {
                let name = node.get_name();
                outbox.warn(format_args!("{path} {is_3d}"), format_args!("`{path}` has nothing to be drawn on in `{name}`. That needs a shader of the type `{wanted}`."));
            }
        }
    }

    fn restore(&mut self, what: Changed) {
        let target = self.node.get();
        self.canvas.restore(what, target);
        if let Some(spatial) = &mut self.spatial {
            spatial.restore(what, target);
        }
    }
}

#[derive(Default)]
pub(super) struct Looks {
    tracked: Made<Tracked>,
    interpolates: bool,
    paints: paint::Paints,
    pub overlays: Overlays,
    poses: spatial::Poses,
    riders: riders::Riders,
}

/// A game may quit in the middle of a flash, and its meshes must not be left with materials that are gone.
impl Drop for Looks {
    fn drop(&mut self) {
        self.tracked.for_each(|it| it.restore(it.changed));
    }
}

impl Looks {
    /// Finds what new targets draw, and puts back those that are at rest. Returns those that are gone.
    pub fn track(&mut self, frame: &Frame, shaders: &UserShaders, outbox: &mut Outbox) -> Vec<Id> {
        let looks = &frame.looks;
        let mut gone = Vec::new();
        let follow = |look: &Look, tracked: &mut Option<Tracked>, _| {
            let changed = Changed::by(look);
            match tracked {
                Some(it) if it.node.get().is_none() => {
                    it.restore(it.changed);
                    *tracked = None;
                }
                Some(it) => {
                    let ended = std::mem::replace(&mut it.changed, changed).but_not(changed);
                    if ended.any() {
                        it.restore(ended);
                    }
                }
                None => {
                    if let Some(node) = target::find(look.target).filter(direct::is_inside_tree) {
                        *tracked = Some(Tracked::new(node, changed, outbox));
                    }
                }
            }
            match tracked {
                Some(it) if look.has_shader => it.check_shaders(look.target, shaders, outbox),
                Some(_) => {}
                None => gone.push(look.target),
            }
        };
        self.tracked.visit(looks, |it| it.target, follow);
        for paths in self.paints.take_failures() {
            outbox.warn(&paths, format_args!("{paths} cannot be joined to a target's own shader, and is left out there. Godot's error above says why."));
        }
        for mut tracked in self.tracked.take_gone() {
            tracked.restore(tracked.changed);
        }
        if looks.is_empty() && frame.replicas.is_empty() {
            self.paints.rest();
            self.overlays.rest();
        }
        gone
    }

    pub fn end_tick(&mut self) {
        if self.interpolates {
            self.tracked.for_each(|it| it.canvas.end_tick());
        }
    }

    /// It comes after `draw`.
    pub fn draw_copy(
        &mut self,
        copy: &Copy,
        look: Option<&Look>,
        target: Id,
        shaders: &UserShaders,
    ) {
        let look = look.copied().unwrap_or(Look::at_rest(target));
        copy.draw(&look, &mut self.paints, &mut self.overlays, shaders);
    }

    /// `jolts` are the 3D cameras whose picture is moved.
    pub fn draw(
        &mut self,
        looks: &[Look],
        jolts: &[(Gd<Node>, Transform3D)],
        shaders: &UserShaders,
    ) {
        self.paints.begin_frame();
        self.overlays.begin_frame();
        self.poses.clear();
        if !looks.is_empty() {
            self.draw_looks(looks, shaders);
        }
        self.riders.carry(jolts, &mut self.poses);
        self.poses.send();
    }

    fn draw_looks(&mut self, looks: &[Look], shaders: &UserShaders) {
        self.interpolates =
            engine::scene_tree().is_some_and(|it| it.is_physics_interpolation_enabled());
        let mut server = server();
        for (place, look) in looks.iter().enumerate() {
            if let Some(tracked) = self.tracked.get_mut(place, look.target) {
                let target = tracked.node.get();
                tracked.canvas.draw(
                    look,
                    target,
                    &mut self.paints,
                    shaders,
                    &mut server,
                    self.interpolates,
                );
                if let Some(spatial) = &mut tracked.spatial {
                    spatial.draw(look, target, &mut self.overlays, shaders, &mut self.poses);
                }
            }
        }
    }

    /// The material that a 2D replica is drawn with in this frame. It comes after `draw`.
    pub fn replica_material(
        &mut self,
        own: Option<Gd<Material>>,
        replica: &Replica,
        shaders: &UserShaders,
    ) -> Rid {
        if replica.flash.a + replica.tint.a == 0.0 && replica.dissolve.is_none() {
            return rid_of(own.as_ref());
        }
        let mut look = Look::at_rest(replica.target);
        (look.flash, look.tint) = (replica.flash, replica.tint);
        match &replica.dissolve {
            None => self.paints.material(own, &look, shaders),
            dissolve => self.paints.layered(
                own,
                &look,
                (&[], Extra::Dissolve),
                dissolve.as_ref(),
                shaders,
            ),
        }
    }

    /// Where a mesh is drawn in this frame, if it is deformed.
    pub fn pose_of(&self, instance: Rid) -> Option<Transform3D> {
        self.poses.get(instance)
    }

    /// Forgets what was made of the user's shaders, which have been loaded anew.
    pub fn forget_shaders(&mut self) {
        self.paints.forget_shaders();
        self.overlays.forget_shaders();
    }

    /// The 2D materials that stand in for this one: in a flash, and under each of the user's shaders.
    pub fn materials_over(
        &mut self,
        own: Option<Gd<Material>>,
        extras: &[Extra],
        shaders: &UserShaders,
    ) -> Vec<Rid> {
        let alone = shaders
            .paths(Base::TwoD)
            .iter()
            .map(|path| (vec![Layer::idle(path)], Extra::None));
        let all = extras.iter().map(|extra| (Vec::new(), *extra)).chain(alone);
        let painted = all.map(|(layers, extra)| {
            self.paints.layered(
                own.clone(),
                &Look::at_rest(0),
                (&layers, extra),
                None,
                shaders,
            )
        });
        painted.chain([rid_of(own.as_ref())]).collect()
    }

    /// The 2D materials that flashing this node would use. Its pictures are measured too.
    pub fn materials_for(
        &mut self,
        node: &Gd<Node>,
        extras: &[Extra],
        shaders: &UserShaders,
    ) -> Vec<Rid> {
        let figure = Figure::of(node);
        alive(&figure.roots).for_each(|root| _ = figure.opaque_bounds_2d(root));
        let own = alive(&figure.items).filter_map(|item| item.get_material());
        own.flat_map(|own| self.materials_over(Some(own), extras, shaders))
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
