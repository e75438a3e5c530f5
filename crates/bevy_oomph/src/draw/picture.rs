//! What a target draws, kept so that it outlives the target.

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::math::{Affine2, Affine3A};
#[cfg(feature = "3d")]
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::draw::overlay::MeshCopy;
use crate::scene::Scene;

/// The mesh that a sprite's copy is drawn on: a square of side 1.
#[derive(Resource)]
pub(super) struct Square(pub Handle<Mesh>);

/// One sprite or mesh.
#[derive(Clone)]
pub(super) struct Part {
    pub entity: Entity,
    pub mesh: Handle<Mesh>,
    /// From the mesh to its entity, and from that to the picture.
    pub shape: Affine3A,
    pub pose: Affine3A,
    pub image: Option<Handle<Image>>,
    pub uv_transform: Affine2,
    pub color: Color,
    /// As in `replica.wgsl`.
    pub finish: Vec4,
    pub layers: RenderLayers,
    /// With the pose of each joint in the picture.
    pub skin: Option<(SkinnedMesh, Vec<Affine3A>)>,
    #[cfg(feature = "3d")]
    pub is_morphed: bool,
}

#[derive(SystemParam)]
pub(super) struct Pictures<'w, 's> {
    pub scene: Scene<'w, 's>,
    common: Query<
        'w,
        's,
        (
            Option<&'static RenderLayers>,
            Option<&'static SkinnedMesh>,
            Option<&'static Aabb>,
        ),
        Without<MeshCopy>,
    >,
    sprites: Query<'w, 's, (&'static Sprite, &'static Anchor)>,
    images: Res<'w, Assets<Image>>,
    atlases: Res<'w, Assets<TextureAtlasLayout>>,
    pub square: Res<'w, Square>,
    flat: Query<
        'w,
        's,
        (
            &'static Mesh2d,
            Option<&'static MeshMaterial2d<ColorMaterial>>,
        ),
    >,
    colors: Res<'w, Assets<ColorMaterial>>,
    #[cfg(feature = "3d")]
    solid: Query<
        'w,
        's,
        (
            &'static Mesh3d,
            Option<&'static MeshMaterial3d<StandardMaterial>>,
        ),
    >,
    #[cfg(feature = "3d")]
    standards: Res<'w, Assets<StandardMaterial>>,
    #[cfg(feature = "3d")]
    morphed: Query<'w, 's, (), With<MeshMorphWeights>>,
}

impl Pictures<'_, '_> {
    /// A target's parts, measured from its position. In 2D each keeps its own z.
    pub fn of(&self, target: Entity) -> Vec<Part> {
        let (scene, mut parts) = (&self.scene, Vec::new());
        let origin = scene.pose(target).unwrap_or_default().translation();
        let to_picture = Affine3A::from_translation(-if scene.tree.space(target).is_3d() {
            origin
        } else {
            origin.with_z(0.0)
        });
        let pose = |entity| to_picture * scene.pose(entity).unwrap_or_default().affine();
        scene.tree.walk(target, &mut |entity| {
            let Some((layers, skin, bounds)) = self
                .common
                .get(entity)
                .ok()
                .filter(|_| scene.shows_with(entity, target) && scene.is_in_range(entity))
            else {
                return;
            };
            let plain = Part {
                entity,
                mesh: self.square.0.clone(),
                shape: Affine3A::IDENTITY,
                pose: pose(entity),
                image: None,
                uv_transform: Affine2::IDENTITY,
                color: Color::WHITE,
                finish: Vec4::new(
                    0.0,
                    1.0,
                    0.5,
                    f32::from(bounds.is_some_and(|it| it.half_extents.min_element() < 1e-3)),
                ),
                layers: layers.cloned().unwrap_or_default(),
                skin: skin.map(|it| (it.clone(), it.joints.iter().copied().map(pose).collect())),
                #[cfg(feature = "3d")]
                is_morphed: self.morphed.contains(entity),
            };
            parts.extend(self.dressed(plain));
        });
        parts
    }

    fn dressed(&self, mut part: Part) -> Option<Part> {
        if let Ok((sprite, anchor)) = self.sprites.get(part.entity) {
            let whole = self
                .images
                .get(&sprite.image)
                .map_or(Vec2::ONE, Image::size_f32);
            let cell = sprite
                .texture_atlas
                .as_ref()
                .and_then(|it| it.texture_rect(&self.atlases))
                .map_or(Rect::from_corners(Vec2::ZERO, whole), |it| it.as_rect());
            let source = sprite.rect.map_or(cell, |it| {
                Rect::from_corners(cell.min + it.min, cell.min + it.max)
            });
            let (size, flip) = (
                sprite.custom_size.unwrap_or(source.size()),
                Vec2::select(
                    BVec2::new(sprite.flip_x, sprite.flip_y),
                    -Vec2::ONE,
                    Vec2::ONE,
                ),
            );
            part.shape = Affine3A::from_scale_rotation_translation(
                (size * flip).extend(1.0),
                Quat::IDENTITY,
                (-anchor.as_vec() * size).extend(0.0),
            );
            part.uv_transform = Affine2::from_scale_angle_translation(
                source.size() / whole,
                0.0,
                source.min / whole,
            );
            return Some(Part {
                image: Some(sprite.image.clone()),
                color: sprite.color,
                ..part
            });
        }
        #[cfg(feature = "3d")]
        if let Ok((mesh, worn)) = self.solid.get(part.entity) {
            if let Some(own) = worn.and_then(|it| self.standards.get(it)) {
                let cut = if own.alpha_mode == AlphaMode::Opaque {
                    0.0
                } else {
                    0.5 * own.base_color.alpha()
                };
                part.finish = Vec4::new(
                    cut,
                    f32::from(!own.unlit),
                    own.perceptual_roughness,
                    part.finish.w,
                );
                (part.image, part.color, part.uv_transform) = (
                    own.base_color_texture.clone(),
                    own.base_color,
                    own.uv_transform,
                );
            }
            return Some(Part {
                mesh: mesh.0.clone(),
                ..part
            });
        }
        let (mesh, worn) = self.flat.get(part.entity).ok()?;
        if let Some(own) = worn.and_then(|it| self.colors.get(it)) {
            (part.image, part.color, part.uv_transform) =
                (own.texture.clone(), own.color, own.uv_transform);
        }
        Some(Part {
            mesh: mesh.0.clone(),
            ..part
        })
    }
}
