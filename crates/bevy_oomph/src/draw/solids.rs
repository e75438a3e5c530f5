//! Particles that are lit meshes, such as rubble and shells.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::frame::{Mask, Texture};

use crate::draw::overlay::MeshCopy;
use crate::draw::style::SeenLayers;
use crate::draw::warm_up::WARM_UP_FRAMES;
use crate::entity_pool::EntityPool;
use crate::schedule::OomphSystems;
use crate::{Oomph, OomphCamera, OomphUpdate};

/// Each is an entity.
const MOST_SOLIDS: usize = 2048;
/// Colours are rounded to this many levels, so that those which change share a few materials.
const LEVELS: f32 = 15.0;

#[derive(Resource)]
struct Shared {
    /// A box, and a rock.
    meshes: [Handle<Mesh>; 2],
    materials: HashMap<[u8; 3], Handle<StandardMaterial>>,
}

fn mesh_of(mask: Mask) -> Mesh {
    let [points, normals] = [[0, 1, 2], [3; 3]]
        .map(|parts| Vec::from_iter(mask.solid().flat_map(|face| parts.map(|at| face[at]))));
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
}

pub(super) fn plugin(app: &mut App) {
    let mut assets = app.world_mut().resource_mut::<Assets<Mesh>>();
    let meshes = [Mask::Square, Mask::Chip].map(|it| assets.add(mesh_of(it)));
    app.insert_resource(Shared {
        meshes,
        materials: default(),
    })
    .add_systems(OomphUpdate, show.in_set(OomphSystems::Show));
}

fn show(
    (oomph, mut shared, mut materials): (
        Res<Oomph>,
        ResMut<Shared>,
        ResMut<Assets<StandardMaterial>>,
    ),
    layers: SeenLayers,
    new_cameras: Query<(), (Added<OomphCamera>, With<Camera3d>)>,
    (mut kept, mut warming): (Local<EntityPool<(usize, usize, [u8; 3])>>, Local<u32>),
    mut commands: Commands,
) {
    *warming = if new_cameras.is_empty() {
        warming.saturating_sub(1)
    } else {
        WARM_UP_FRAMES
    };
    // A speck, so that the pipeline is ready for the first one.
    let speck = (*warming > 0).then_some((0, [0; 3], Transform::from_scale(Vec3::splat(1e-6))));
    let batches = oomph.frame().particles.iter().filter(|it| it.is_solid);
    let solids = batches.flat_map(|batch| {
        batch
            .particles
            .iter()
            .filter(|it| it.width > 0.0)
            .map(|it| {
                let pose = Mat4::from_mat3_translation(
                    Mat3::from_cols_array_2d(&it.axes()),
                    it.position.into(),
                );
                let color =
                    [it.color.r, it.color.g, it.color.b].map(|part| (part * LEVELS).round() as u8);
                (
                    usize::from(batch.texture != Texture::Mask(Mask::Square)),
                    color,
                    Transform::from_matrix(pose),
                )
            })
    });
    for (nth, (mesh, color, pose)) in solids.take(MOST_SOLIDS).chain(speck).enumerate() {
        let (entity, ()) = *kept.keep((nth, mesh, color), || {
            let shade = Color::srgb_from_array(color.map(|part| f32::from(part) / LEVELS));
            let material = shared
                .materials
                .entry(color)
                .or_insert_with(|| materials.add(shade))
                .clone();
            let drawn = (
                Mesh3d(shared.meshes[mesh].clone()),
                MeshMaterial3d(material),
                layers.all(),
                NotShadowCaster,
                NoFrustumCulling,
            );
            (commands.spawn((MeshCopy, drawn)).id(), ())
        });
        commands.entity(entity).try_insert(pose);
    }
    kept.end_frame(&mut commands);
}
