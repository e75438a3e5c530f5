//! Flashes and tints on meshes.
//!
//! A coloured mesh is drawn a second time, by an entity of Oomph's: its overlay. So it works over any
//! material, and the others that share that material are untouched. Overlays carry their colour in
//! their `MeshTag`, so they share one material and are batched.

use std::hash::BuildHasher;

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilitySystems};
use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::mesh::MeshTag;
#[cfg(feature = "3d")]
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashSet;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use crate::draw::look::{self, Paint, Paints};
use crate::draw::overlay_material::{Cutout, Kind};
use crate::draw::warm_up::WARM_UP_FRAMES;
use crate::entity_pool::EntityPool;
use crate::pose::{Placing, Posing};
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::{OomphCamera, OomphUpdate};

/// An overlay cannot read what it covers, so a tint leaves some of that showing, for its shading.
const MOST_TINT: f32 = 0.7;

/// An overlay or an after-image, and so no mesh of the game's.
#[derive(Component)]
pub(super) struct MeshCopy;

#[derive(Component)]
struct OverlayOf(Entity);

pub(super) fn plugin(app: &mut App) {
    #[cfg(feature = "2d")]
    app.add_plugins(bevy::sprite_render::Material2dPlugin::<Cutout<true>>::default())
        .add_systems(
            OomphUpdate,
            keep_overlays::<Mesh2d>
                .after(look::gather_paints)
                .in_set(OomphSystems::Show),
        )
        .add_plugins(super::sorting::plugin::<Cutout<true>>);
    #[cfg(feature = "3d")]
    app.add_plugins(MaterialPlugin::<Cutout<false>>::default())
        .add_systems(
            OomphUpdate,
            keep_overlays::<Mesh3d>
                .after(look::gather_paints)
                .in_set(OomphSystems::Show),
        );
    let show = show_overlays
        .after(look::blink)
        .before(VisibilitySystems::CheckVisibility);
    app.add_systems(
        PostUpdate,
        (place_overlays.after(Posing).in_set(Placing), show),
    );
}

/// Seven bits for each of red, green, blue and alpha, and four for the emission in halves.
pub(super) fn tag(paint: &Paint) -> MeshTag {
    let [flash, tint] = [paint.flash, paint.tint].map(|color| Vec4::from_array(color.into()));
    let under = tint.w * MOST_TINT * (1.0 - flash.w);
    let alpha = flash.w + under;
    let color = ((flash * flash.w + tint * under) / alpha.max(f32::EPSILON)).with_w(alpha);
    let [r, g, b, a] = color
        .to_array()
        .map(|part| ((part * 127.0).round() as u32).min(127));
    let emission = ((paint.emission * flash.w * 2.0).round() as u32).min(15);
    MeshTag(r | g << 7 | b << 14 | a << 21 | emission << 28)
}

/// Makes doubles of the game's meshes.
#[derive(SystemParam)]
pub(super) struct MeshCopies<'w, 's, K: Kind<Materials: 'static>> {
    pub originals: Query<'w, 's, (&'static K, Option<&'static RenderLayers>), Without<MeshCopy>>,
    materials: StaticSystemParam<'w, 's, <K as Kind>::Materials>,
}

impl<K: Kind<Materials: 'static>> MeshCopies<'_, '_, K> {
    pub fn bundle(&mut self, original: Entity) -> Option<(MeshCopy, K, K::Material, RenderLayers)> {
        let (mesh, layers) = self.originals.get(original).ok()?;
        Some((
            MeshCopy,
            mesh.clone(),
            K::material(original, &mut self.materials),
            layers.cloned().unwrap_or_default(),
        ))
    }
}

/// A pipeline is compiled in the background for each layout of vertices, and the first flash would be
/// over by then. So the first mesh of each layout wears a clear overlay for a moment.
#[derive(Default)]
pub(super) struct WarmUps {
    layouts: HashSet<u64>,
    unseen: Vec<Entity>,
    under_way: Vec<(Entity, u32)>,
}

#[derive(SystemParam)]
pub(super) struct OverlayWarmUp<'w, 's, K: Kind> {
    state: Local<'s, WarmUps>,
    all: Query<'w, 's, (Entity, &'static K, Has<SkinnedMesh>), Without<MeshCopy>>,
    added: Query<'w, 's, Entity, (Added<K>, Without<MeshCopy>)>,
    new_cameras: Query<'w, 's, (), Added<OomphCamera>>,
    meshes: Res<'w, Assets<Mesh>>,
}

impl<K: Kind> OverlayWarmUp<'_, '_, K> {
    pub fn has_new_camera(&self) -> bool {
        !self.new_cameras.is_empty()
    }

    pub fn start_again(&mut self) {
        self.state.layouts.clear();
        self.state.unseen = self.all.iter().map(|(entity, ..)| entity).collect();
    }

    pub fn due(&mut self) -> impl Iterator<Item = Entity> {
        if self.has_new_camera() {
            self.start_again();
        }
        let WarmUps {
            layouts,
            unseen,
            under_way,
        } = &mut *self.state;
        unseen.extend(&self.added);
        unseen.retain(|entity| {
            let Ok((_, handle, skinned)) = self.all.get(*entity) else {
                return false;
            };
            let Some(mesh) = self.meshes.get(&**handle) else {
                return true;
            };
            let attributes = mesh.try_attributes().into_iter().flatten();
            let layout = attributes.fold(0, |hash, (attribute, _)| {
                FixedHasher.hash_one((hash, attribute.id))
            });
            if layouts.insert(FixedHasher.hash_one((layout, mesh.primitive_topology(), skinned))) {
                under_way.push((*entity, 0));
            }
            false
        });
        under_way.retain_mut(|(_, frames)| std::mem::replace(frames, *frames + 1) < WARM_UP_FRAMES);
        under_way.iter().map(|(entity, _)| *entity)
    }
}

/// A mesh and its first joint. An overlay is made anew if they change, since Bevy quits at a skin that does not fit.
type Rig = (AssetId<Mesh>, Option<Entity>);

fn keep_overlays<K: Kind<Materials: 'static>>(
    paints: Res<Paints>,
    mut warmer: OverlayWarmUp<K>,
    mut doubles: MeshCopies<K>,
    mut overlays: Query<(&mut K::Material, &mut MeshTag), With<MeshCopy>>,
    (scene, skins): (Scene, Query<&SkinnedMesh>),
    mut kept: Local<EntityPool<(Entity, Rig)>>,
    mut commands: Commands,
) {
    let clear = warmer
        .due()
        .filter(|entity| !paints.0.contains_key(entity))
        .map(|entity| (entity, None));
    // Most 2D games paint only sprites.
    let painted = (!doubles.originals.is_empty())
        .then_some(&paints.0)
        .into_iter()
        .flatten();
    let painted = painted
        .filter(|(entity, _)| scene.is_in_range(**entity))
        .map(|(entity, paint)| (*entity, Some(paint)));
    for (original, paint) in clear.chain(painted) {
        let Some(bundle) = doubles.bundle(original) else {
            continue;
        };
        let tag = paint.map_or(MeshTag(0), tag);
        let joint = skins.get(original).ok().and_then(|it| it.joints.first());
        let rig = (bundle.1.id(), joint.copied());
        let (overlay, ()) = *kept.keep((original, rig), || (commands.spawn_empty().id(), ()));
        if let Ok((mut material, mut own_tag)) = overlays.get_mut(overlay) {
            material.set_if_neq(bundle.2);
            own_tag.set_if_neq(tag);
        } else {
            commands.entity(overlay).try_insert((
                bundle,
                tag,
                OverlayOf(original),
                NoFrustumCulling,
            ));
            commands.queue(move |world: &mut World| take_rig(world, original, overlay));
        }
    }
    kept.end_frame(&mut commands);
}

/// A mesh that has morph targets cannot be drawn with no weights.
#[cfg(feature = "3d")]
pub(super) fn unmorphed() -> MeshMorphWeights {
    MeshMorphWeights::Value { weights: vec![0.0] }
}

/// Makes an overlay bend with its mesh's joints and morph targets.
pub(super) fn take_rig(world: &mut World, original: Entity, overlay: Entity) {
    if world.get_entity(overlay).is_ok()
        && let Ok(mut original) = world.get_entity_mut(original)
    {
        original.clone_with_opt_in(overlay, move |cloner| {
            cloner.allow::<SkinnedMesh>();
            #[cfg(feature = "3d")]
            cloner.allow::<MeshMorphWeights>();
        });
    }
}

fn place_overlays(
    mut overlays: Query<(&OverlayOf, &mut GlobalTransform)>,
    originals: Query<&GlobalTransform, Without<OverlayOf>>,
) {
    for (of, mut pose) in &mut overlays {
        pose.set_if_neq(originals.get(of.0).copied().unwrap_or_default());
    }
}

fn show_overlays(
    mut overlays: Query<(&OverlayOf, &MeshTag, &mut InheritedVisibility)>,
    originals: Query<&InheritedVisibility, Without<OverlayOf>>,
) {
    for (of, tag, mut shown) in &mut overlays {
        let own = originals.get(of.0).copied().unwrap_or_default();
        shown.set_if_neq(if tag.0 == 0 {
            InheritedVisibility::VISIBLE
        } else {
            own
        });
    }
}
