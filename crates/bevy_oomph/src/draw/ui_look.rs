//! Looks on UI nodes, and every fade. As with poses, they are laid over the game's values at the very end of a
//! frame, and taken off as the next one starts. So layout and picking never see them.

use std::marker::PhantomData;

use bevy::ecs::component::Mutable;
use bevy::ecs::entity_disabling::Disabled;
use bevy::math::Affine2;
use bevy::prelude::*;
use oomph::frame::Look;

use crate::Oomph;
use crate::scene::Tree;
use crate::space::{color_of, entity_of};

/// A component, with what a look does to it.
trait Looked: Component<Mutability = Mutable> {
    fn paint(&mut self, dye: impl FnMut(usize, &mut Color));
}

macro_rules! looked {
    ($($type:ty => [$($field:tt)*])*) => {$(
        impl Looked for $type {
            fn paint(&mut self, mut dye: impl FnMut(usize, &mut Color)) {
                for (nth, color) in [$(&mut self.$field),*].into_iter().enumerate() {
                    dye(nth, color);
                }
            }
        }
    )*};
}
looked! {
    BackgroundColor => [0]
    BorderColor => [top right bottom left]
    ImageNode => [color]
    TextColor => [0]
    TextShadow => [color]
    Sprite => [color]
}

/// In the order in which they were replaced.
#[derive(Resource, Default)]
struct Originals(Vec<(Entity, UiGlobalTransform)>);

/// In the same order: which of a component's colours, what it was, and what was put in its place.
#[derive(Resource)]
struct Dyed<C>(Vec<(Entity, usize, [Color; 2])>, PhantomData<C>);

/// The few looks that are on a UI node or that fade, each with whether it is on a node.
#[derive(Resource, Default)]
struct Chosen(Vec<(Entity, Look, bool)>);

fn choose(oomph: Res<Oomph>, nodes: Query<(), With<Node>>, mut chosen: ResMut<Chosen>) {
    chosen.0.clear();
    chosen
        .0
        .extend(oomph.frame().looks.iter().filter_map(|look| {
            let target = entity_of(look.target)?;
            let is_node = nodes.contains(target);
            (is_node || look.opacity != 1.0).then(|| (target, look.flattened(), is_node))
        }));
}

pub(super) fn plugin(app: &mut App) {
    fn add<C: Looked>(app: &mut App) {
        app.insert_resource(Dyed::<C>(Vec::new(), PhantomData))
            .add_systems(First, undye::<C>)
            .add_systems(Last, paint::<C>.after(choose));
    }
    app.init_resource::<Originals>()
        .add_systems(First, put_back)
        .init_resource::<Chosen>()
        .add_systems(Last, (choose, deform).chain());
    add::<BackgroundColor>(app);
    add::<BorderColor>(app);
    add::<ImageNode>(app);
    add::<TextColor>(app);
    add::<TextShadow>(app);
    add::<Sprite>(app);
}

/// Only the colours, and not one that the game has set meanwhile.
fn undye<C: Looked>(mut dyed: ResMut<Dyed<C>>, mut all: Query<&mut C, Allow<Disabled>>) {
    for (entity, which, [original, shown]) in dyed.0.drain(..).rev() {
        if let Ok(mut own) = all.get_mut(entity) {
            own.bypass_change_detection().paint(|nth, color| {
                if nth == which && *color == shown {
                    *color = original;
                }
            });
        }
    }
}

fn put_back(
    mut originals: ResMut<Originals>,
    mut all: Query<&mut UiGlobalTransform, Allow<Disabled>>,
) {
    for (entity, original) in originals.0.drain(..).rev() {
        if let Ok(mut own) = all.get_mut(entity) {
            *own.bypass_change_detection() = original;
        }
    }
}

fn paint<C: Looked>(
    chosen: Res<Chosen>,
    tree: Tree,
    mut all: Query<&mut C>,
    mut dyed: ResMut<Dyed<C>>,
) {
    for &(target, ref look, is_node) in &chosen.0 {
        // Outside the UI, the renderer does the flashing.
        let is_dyed = look.is_colored() && is_node;
        if !is_dyed && look.opacity == 1.0 {
            continue;
        }
        let dye = |color: &mut Color| {
            let mut own = color.to_srgba();
            if is_dyed {
                let shade = 0.25 + 1.3 * (0.3 * own.red + 0.59 * own.green + 0.11 * own.blue);
                for (over, shade) in [(look.tint, shade), (look.flash, 1.0)] {
                    let solid = Srgba::from_vec3(
                        (color_of(over).to_srgba().to_vec3() * shade).min(Vec3::ONE),
                    );
                    own = own.mix(&solid.with_alpha(own.alpha), over.a);
                }
            }
            *color = own.with_alpha(own.alpha * look.opacity).into();
        };
        tree.walk(target, &mut |part| {
            if let Ok(mut own) = all.get_mut(part) {
                own.bypass_change_detection().paint(|nth, color| {
                    let original = *color;
                    dye(color);
                    dyed.0.push((part, nth, [original, *color]));
                });
            }
        });
    }
}

fn deform(
    chosen: Res<Chosen>,
    tree: Tree,
    sizes: Query<&ComputedNode>,
    mut poses: Query<&mut UiGlobalTransform>,
    mut originals: ResMut<Originals>,
) {
    for (target, look, _) in chosen.0.iter().filter(|it| it.1.is_deformed()) {
        let found = |it| Some((it, poses.get(it).ok()?.translation, sizes.get(it).ok()?));
        let Some((target, centre, node)) = found(*target) else {
            continue;
        };
        let flat = |[x, y, _]: [f32; 3]| Vec2::new(x, y);
        let slant = look.slant.map_or(Mat2::IDENTITY, |[x, y, _]| {
            Mat2::from_cols(flat(x), flat(y))
        });
        let pivot = Vec2::Y * node.size.y / 2.0 * look.pivot;
        let by = Affine2::from_angle_translation(
            look.rotation_deg.to_radians(),
            centre + flat(look.offset) / node.inverse_scale_factor,
        ) * Affine2::from_mat2_translation(
            slant * Mat2::from_diagonal(flat(look.scale)),
            pivot,
        ) * Affine2::from_translation(-centre - pivot);
        tree.walk(target, &mut |part| {
            if let Ok(mut pose) = poses.get_mut(part) {
                originals.0.push((part, *pose));
                *pose.bypass_change_detection() = (by * pose.affine()).into();
            }
        });
    }
}
