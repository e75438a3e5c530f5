//! Copies of targets' pictures: shards, corpses, dissolves and outlines. Each piece of each part is an entity.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::lifecycle::Despawn;
use bevy::math::{Affine3A, Mat3A};
use bevy::mesh::MeshTag;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::frame::{Piece, Replica};
use oomph::{Id, Space};

use crate::draw::overlay::{MeshCopy, OverlayWarmUp, take_rig};
use crate::draw::overlay_material::Kind;
use crate::draw::picture::{Part, Pictures, Square};
use crate::draw::replica_material::{Coat, Paint};
use crate::draw::style::LoadedFor;
use crate::entity_pool::EntityPool;
use crate::pose::{Placing, Posing};
use crate::schedule::OomphSystems;
use crate::space::{entity_of, from_core};
use crate::{Oomph, OomphUpdate};

/// In 2D, how far behind its target a replica lies: one that stays on it, and one on the ground.
const BEHIND: f32 = 1e-3;
const UNDER: f32 = 5e-3;

/// The pictures of despawned entities, each with its age in frames. A kill may be fired after the despawn.
#[derive(Resource, Default)]
struct Taken {
    pictures: EntityHashMap<(Vec<Part>, u32)>,
    is_wanted: bool,
}

/// A piece of a part, or one of its joints.
#[derive(Component)]
struct Double {
    replica: Id,
    piece: usize,
    source: Entity,
    /// From its mesh to its source, and from that to the picture.
    shape: Affine3A,
    pose: Affine3A,
}

trait Dimension<const IS_2D: bool>: Kind + From<Handle<Mesh>> {
    fn wearing(coat: Handle<Coat<IS_2D>>) -> impl Bundle;
}

#[cfg(feature = "2d")]
impl Dimension<true> for Mesh2d {
    fn wearing(coat: Handle<Coat<true>>) -> impl Bundle {
        MeshMaterial2d(coat)
    }
}

#[cfg(feature = "3d")]
impl Dimension<false> for Mesh3d {
    fn wearing(coat: Handle<Coat<false>>) -> impl Bundle {
        MeshMaterial3d(coat)
    }
}

pub(super) fn plugin(app: &mut App) {
    let square = app
        .world_mut()
        .resource_mut::<Assets<Mesh>>()
        .add(Rectangle::from_length(1.0));
    app.insert_resource(Square(square))
        .init_resource::<Taken>()
        .add_observer(take_picture)
        .add_systems(OomphUpdate, forget_pictures.in_set(OomphSystems::Tell))
        .add_systems(PostUpdate, place.after(Posing).in_set(Placing));
    #[cfg(feature = "2d")]
    app.add_plugins(bevy::sprite_render::Material2dPlugin::<Coat<true>>::default())
        .add_systems(
            OomphUpdate,
            (keep::<Mesh2d, true>, warm_up::<Mesh2d, true>).in_set(OomphSystems::Show),
        )
        .add_plugins(super::sorting::plugin::<Coat<true>>);
    #[cfg(feature = "3d")]
    app.add_plugins(MaterialPlugin::<Coat<false>>::default())
        .add_systems(
            OomphUpdate,
            (keep::<Mesh3d, false>, warm_up::<Mesh3d, false>).in_set(OomphSystems::Show),
        );
}

fn take_picture(despawn: On<Despawn, Transform>, pictures: Pictures, mut taken: ResMut<Taken>) {
    if let Some(parts) = taken
        .is_wanted
        .then(|| pictures.of(despawn.entity))
        .filter(|it| !it.is_empty())
    {
        taken.pictures.insert(despawn.entity, (parts, 0));
    }
}

fn forget_pictures(oomph: Res<Oomph>, mut taken: ResMut<Taken>, mut loaded_for: Local<LoadedFor>) {
    if loaded_for.is_new(oomph.rules()) {
        taken.is_wanted = oomph
            .rules()
            .uses(&["shatter", "corpse", "dissolve", "outline"]);
    }
    taken.pictures.retain(|entity, (_, age)| {
        *age += u32::from(oomph.early.is_empty());
        *age < 2 || oomph.frame().is_replaced(entity.to_bits())
    });
}

/// In 2D the core's y points down.
fn flip(space: Space) -> Affine3A {
    Affine3A::from_scale(from_core(space, [1.0; 3]).with_z(1.0))
}

fn coat<const IS_2D: bool>(part: &Part, paint: &Paint, space: Space) -> Coat<IS_2D> {
    let mut paint = paint.clone();
    let flatten = Affine3A::from_scale(from_core(space, [1.0; 3]));
    (paint.to_picture, paint.uv_transform) = (
        (flatten * part.pose * part.shape).into(),
        part.uv_transform.into(),
    );
    (paint.color, paint.finish) = (part.color.to_linear().to_vec4(), part.finish);
    Coat {
        paint,
        image: part.image.clone(),
    }
}

fn spawn_piece<K: Dimension<IS_2D>, const IS_2D: bool>(
    replica: Id,
    piece: usize,
    part: &Part,
    coat: Handle<Coat<IS_2D>>,
    root: Entity,
    commands: &mut Commands,
) {
    let double = |source, shape, pose| {
        (
            MeshCopy,
            Double {
                replica,
                piece,
                source,
                shape,
                pose,
            },
            Transform::default(),
            ChildOf(root),
        )
    };
    let drawn = (
        K::from(part.mesh.clone()),
        K::wearing(coat),
        MeshTag(piece as u32),
        part.layers.clone(),
    );
    let entity = commands
        .spawn((double(part.entity, part.shape, part.pose), drawn))
        .id();
    #[cfg(feature = "3d")]
    if part.is_morphed {
        commands.entity(entity).insert(super::overlay::unmorphed());
    }
    if let Some((skin, poses)) = &part.skin {
        let joints = skin
            .joints
            .iter()
            .zip(poses)
            .map(|(joint, pose)| {
                commands
                    .spawn(double(*joint, Affine3A::IDENTITY, *pose))
                    .id()
            })
            .collect();
        commands.entity(entity).insert((
            SkinnedMesh {
                joints,
                ..skin.clone()
            },
            NoFrustumCulling,
        ));
    }
}

/// A replica is made anew if the number of its pieces changes, or the shapes of its parts do.
type Key = (Id, usize, Vec<(Entity, [u32; 3])>);
type Dressed<const IS_2D: bool> = Vec<(Part, Handle<Coat<IS_2D>>)>;

fn keep<K: Dimension<IS_2D>, const IS_2D: bool>(
    (oomph, taken, pictures): (Res<Oomph>, Res<Taken>, Pictures),
    mut coats: ResMut<Assets<Coat<IS_2D>>>,
    mut kept: Local<EntityPool<Key, Dressed<IS_2D>>>,
    mut commands: Commands,
) {
    let frame = oomph.frame();
    for replica in frame.replicas.iter().filter(|it| it.space.is_3d() != IS_2D) {
        let Some(target) = entity_of(replica.target) else {
            continue;
        };
        let pieces = &frame.pieces[replica.pieces.clone()];
        let (paint, live) = (
            Paint::of(replica, pieces),
            replica.is_live.then(|| pictures.of(target)),
        );
        let shapes = live.iter().flatten().map(|it| {
            (
                it.entity,
                [
                    it.shape.x_axis.x,
                    it.shape.y_axis.y,
                    it.shape.translation.element_sum(),
                ]
                .map(f32::to_bits),
            )
        });
        let (_, dressed) = kept.keep((replica.id, pieces.len(), shapes.collect()), || {
            let gone = taken.pictures.get(&target).map(|it| it.0.clone());
            let root = commands
                .spawn((MeshCopy, Transform::default(), Visibility::default()))
                .id();
            let dress = |part: Part| {
                let coat = coats.add(coat(&part, &paint, replica.space));
                (0..pieces.len()).for_each(|piece| {
                    spawn_piece::<K, IS_2D>(
                        replica.id,
                        piece,
                        &part,
                        coat.clone(),
                        root,
                        &mut commands,
                    )
                });
                (part, coat)
            };
            (
                root,
                gone.unwrap_or_else(|| pictures.of(target))
                    .into_iter()
                    .map(dress)
                    .collect(),
            )
        });
        for (at, (first, handle)) in dressed.iter().enumerate() {
            let wanted = coat(
                live.as_ref().and_then(|it| it.get(at)).unwrap_or(first),
                &paint,
                replica.space,
            );
            if coats.get(handle) != Some(&wanted) {
                _ = coats.insert(handle, wanted);
            }
        }
    }
    kept.end_frame(&mut commands);
}

/// The first mesh of each layout is drawn clear for a moment, so that its pipeline is ready for the first kill.
fn warm_up<K: Dimension<IS_2D>, const IS_2D: bool>(
    (oomph, pictures, mut warmer): (Res<Oomph>, Pictures, OverlayWarmUp<K>),
    (meshes, mut coats): (Query<&K>, ResMut<Assets<Coat<IS_2D>>>),
    (mut kept, mut frames): (Local<EntityPool<Option<Entity>>>, Local<u32>),
    (mut loaded_for, mut is_wanted): (Local<LoadedFor>, Local<bool>),
    mut commands: Commands,
) {
    let is_new = loaded_for.is_new(oomph.rules());
    if is_new {
        (*is_wanted, *frames) = (
            oomph
                .rules()
                .uses(&["shatter", "corpse", "dissolve", "outline"]),
            0,
        );
    }
    *frames = if warmer.has_new_camera() {
        0
    } else {
        frames.saturating_add(1)
    };
    let of_sprites = (IS_2D && *frames <= super::warm_up::WARM_UP_FRAMES).then_some(None);
    if is_new {
        warmer.start_again();
    }
    for original in warmer
        .due()
        .map(Some)
        .chain(of_sprites)
        .filter(|_| *is_wanted)
    {
        kept.keep(original, || {
            let mesh = original
                .and_then(|it| meshes.get(it).ok())
                .map_or(&pictures.square.0, |it| it)
                .clone();
            let clear = K::wearing(coats.add(Coat {
                paint: Paint::CLEAR,
                image: None,
            }));
            let probe = commands
                .spawn((MeshCopy, K::from(mesh), clear, NoFrustumCulling))
                .id();
            original
                .into_iter()
                .for_each(|it| commands.queue(move |world: &mut World| take_rig(world, it, probe)));
            (probe, ())
        });
    }
    kept.end_frame(&mut commands);
}

fn placing(replica: &Replica, piece: &Piece) -> Affine3A {
    let mut own = Affine3A {
        matrix3: Mat3A::from_cols_array_2d(&piece.axes),
        translation: piece.position.into(),
    };
    if !replica.is_live {
        own.translation += Vec3A::from(replica.origin);
    }
    if !replica.space.is_3d() {
        (own.matrix3.z_axis, own.translation.z) = (
            Vec3A::Z,
            if replica.is_on_ground {
                -UNDER
            } else {
                -BEHIND
            },
        );
    }
    flip(replica.space) * own * flip(replica.space)
}

fn place(
    oomph: Res<Oomph>,
    mut doubles: Query<(&Double, &mut GlobalTransform)>,
    sources: Query<&GlobalTransform, Without<Double>>,
) {
    let frame = oomph.frame();
    let replicas: HashMap<_, _> = frame.replicas.iter().map(|it| (it.id, it)).collect();
    for (double, mut shown) in &mut doubles {
        let Some((replica, piece)) = replicas
            .get(&double.replica)
            .and_then(|it| Some((*it, frame.pieces[it.pieces.clone()].get(double.piece)?)))
        else {
            continue;
        };
        let pose = match replica.is_live {
            true => sources
                .get(double.source)
                .map_or(Affine3A::ZERO, GlobalTransform::affine),
            false => double.pose,
        };
        shown.set_if_neq((placing(replica, piece) * pose * double.shape).into());
    }
}
