//! Looks on UI nodes, and every fade. As with poses, they are laid over the game's values at the very end of a
//! frame, and taken off as the next one starts. So layout and picking never see them.

use bevy::ecs::component::Mutable;
use bevy::math::Affine2;
use bevy::prelude::*;
use oomph::frame::Look;

use crate::Oomph;
use crate::scene::Tree;
use crate::space::{color_of, entity_of};

/// A component, with what a look does to it.
trait Looked: Component<Mutability = Mutable> + Clone {
    fn paint(&mut self, dye: impl Fn(&mut Color));
}

macro_rules! looked {
    ($($type:ty => [$($field:tt)*])*) => {$(
        impl Looked for $type {
            fn paint(&mut self, dye: impl Fn(&mut Color)) {
                $(dye(&mut self.$field);)*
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
#[derive(Resource)]
struct Originals<C>(Vec<(Entity, C)>);

pub(super) fn plugin(app: &mut App) {
    fn keep<C: Component<Mutability = Mutable>>(app: &mut App) -> &mut App {
        app.insert_resource(Originals::<C>(Vec::new()))
            .add_systems(First, put_back::<C>)
    }
    fn add<C: Looked>(app: &mut App) {
        keep::<C>(app).add_systems(Last, paint::<C>);
    }
    keep::<UiGlobalTransform>(app).add_systems(Last, deform);
    add::<BackgroundColor>(app);
    add::<BorderColor>(app);
    add::<ImageNode>(app);
    add::<TextColor>(app);
    add::<TextShadow>(app);
    add::<Sprite>(app);
}

fn put_back<C: Component<Mutability = Mutable>>(
    mut originals: ResMut<Originals<C>>,
    mut all: Query<&mut C>,
) {
    for (entity, original) in originals.0.drain(..).rev() {
        if let Ok(mut own) = all.get_mut(entity) {
            *own.bypass_change_detection() = original;
        }
    }
}

fn paint<C: Looked>(
    oomph: Res<Oomph>,
    tree: Tree,
    nodes: Query<(), With<Node>>,
    mut all: Query<&mut C>,
    mut originals: ResMut<Originals<C>>,
) {
    for look in oomph.frame().looks.iter().map(|it| it.flattened()) {
        let Some(target) = entity_of(look.target) else {
            continue;
        };
        // Outside the UI, the renderer does the flashing.
        let is_dyed = look.is_colored() && nodes.contains(target);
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
                originals.0.push((part, own.clone()));
                own.bypass_change_detection().paint(dye);
            }
        });
    }
}

fn deform(
    oomph: Res<Oomph>,
    tree: Tree,
    sizes: Query<&ComputedNode>,
    mut poses: Query<&mut UiGlobalTransform>,
    mut originals: ResMut<Originals<UiGlobalTransform>>,
) {
    for look in oomph
        .frame()
        .looks
        .iter()
        .map(|it| it.flattened())
        .filter(Look::is_deformed)
    {
        let found = |it| Some((it, poses.get(it).ok()?.translation, sizes.get(it).ok()?));
        let Some((target, centre, node)) = entity_of(look.target).and_then(found) else {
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
