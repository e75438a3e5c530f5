//! The material of an overlay, in 2D and in 3D.

use bevy::asset::{AssetPath, embedded_path};
use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Face, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

/// Which parts of a mesh its own material draws. Bevy wants one type for 2D and another for 3D.
#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
#[bind_group_data(Culled)]
pub(super) struct Cutout<const IS_2D: bool> {
    #[uniform(0)]
    uv_transform: Mat3,
    /// Below 0, the material blends. Otherwise it drops what has less alpha than this.
    #[uniform(0)]
    cutoff: f32,
    #[uniform(0)]
    alpha: f32,
    #[texture(1)]
    #[sampler(2)]
    image: Option<Handle<Image>>,
    culled: Culled,
}

/// The side that a 3D mesh does not show.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Culled(Option<Face>);

impl<const IS_2D: bool> From<&Cutout<IS_2D>> for Culled {
    fn from(cutout: &Cutout<IS_2D>) -> Self {
        cutout.culled
    }
}

const BLENDED: f32 = -1.0;

impl<const IS_2D: bool> Cutout<IS_2D> {
    const SOLID: Self = Self {
        uv_transform: Mat3::IDENTITY,
        cutoff: 0.0,
        alpha: 1.0,
        image: None,
        culled: Culled(Some(Face::Back)),
    };

    fn new(
        cutoff: f32,
        color: Color,
        image: &Option<Handle<Image>>,
        uv_transform: Affine2,
    ) -> Self {
        Self {
            uv_transform: uv_transform.into(),
            cutoff,
            alpha: color.alpha(),
            image: image.clone(),
            ..Self::SOLID
        }
    }
}

fn shader() -> ShaderRef {
    AssetPath::from_path_buf(embedded_path!("overlay.wgsl"))
        .with_source("embedded")
        .into()
}

/// One overlay material for each of the game's that is cut out or two-sided, and one for all the others.
pub(super) struct Made<const IS_2D: bool>(
    HashMap<Option<bevy::asset::UntypedAssetId>, Handle<Cutout<IS_2D>>>,
);

impl<const IS_2D: bool> Default for Made<IS_2D> {
    fn default() -> Self {
        Self(default())
    }
}

impl<const IS_2D: bool> Made<IS_2D> {
    fn get<M: Asset>(
        &mut self,
        cut_out: Option<(AssetId<M>, Cutout<IS_2D>)>,
        assets: &mut ResMut<Assets<Cutout<IS_2D>>>,
    ) -> Handle<Cutout<IS_2D>> {
        let (key, cutout) = cut_out.map_or((None, Cutout::SOLID), |(id, cutout)| {
            (Some(id.untyped()), cutout)
        });
        if let Some(made) = self
            .0
            .get(&key)
            .filter(|made| assets.get(*made) == Some(&cutout))
        {
            return made.clone();
        }
        // So that images which the game has dropped are not kept alive.
        self.0.retain(|key, made| key.is_none() || matches!(made, Handle::Strong(shared) if std::sync::Arc::strong_count(shared) > 1));
        self.0.entry(key).insert(assets.add(cutout)).get().clone()
    }
}

/// The 2D or the 3D kind of mesh.
pub(super) trait Kind:
    Component<Mutability = Mutable> + Clone + PartialEq + std::ops::Deref<Target = Handle<Mesh>>
{
    type Material: Component<Mutability = Mutable> + PartialEq;
    type Materials: SystemParam;

    /// The material for an overlay on this entity.
    fn material(
        entity: Entity,
        materials: &mut <Self::Materials as SystemParam>::Item<'_, '_>,
    ) -> Self::Material;
}

#[cfg(feature = "2d")]
mod in_2d {
    use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};

    use super::*;

    impl Material2d for Cutout<true> {
        fn vertex_shader() -> ShaderRef {
            shader()
        }

        fn fragment_shader() -> ShaderRef {
            shader()
        }

        fn alpha_mode(&self) -> AlphaMode2d {
            AlphaMode2d::Blend
        }

        /// Just after the mesh itself, if that blends too.
        fn depth_bias(&self) -> f32 {
            1e-4
        }

        fn specialize(
            descriptor: &mut RenderPipelineDescriptor,
            _: &MeshVertexBufferLayoutRef,
            _: Material2dKey<Self>,
        ) -> Result<(), SpecializedMeshPipelineError> {
            crate::draw::style::define(descriptor, "IS_2D");
            Ok(())
        }
    }

    impl Kind for Mesh2d {
        type Material = MeshMaterial2d<Cutout<true>>;
        type Materials = (
            Query<'static, 'static, &'static MeshMaterial2d<ColorMaterial>>,
            Res<'static, Assets<ColorMaterial>>,
            ResMut<'static, Assets<Cutout<true>>>,
            Local<'static, Made<true>>,
        );

        fn material(
            entity: Entity,
            (worn, own, assets, made): &mut <Self::Materials as SystemParam>::Item<'_, '_>,
        ) -> Self::Material {
            let cut_out = worn.get(entity).ok().and_then(|worn| {
                let own = own.get(worn)?;
                let cutoff = match own.alpha_mode {
                    AlphaMode2d::Opaque => return None,
                    AlphaMode2d::Mask(cutoff) => cutoff,
                    AlphaMode2d::Blend => BLENDED,
                };
                Some((
                    worn.id(),
                    Cutout::new(cutoff, own.color, &own.texture, own.uv_transform),
                ))
            });
            MeshMaterial2d(made.get(cut_out, assets))
        }
    }
}

#[cfg(feature = "3d")]
mod in_3d {
    use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
    use bevy::render::render_resource::BlendState;

    use super::*;

    impl Material for Cutout<false> {
        fn fragment_shader() -> ShaderRef {
            shader()
        }

        fn alpha_mode(&self) -> AlphaMode {
            AlphaMode::Blend
        }

        /// Just after the mesh itself, if that blends too.
        fn depth_bias(&self) -> f32 {
            1e-3
        }

        fn enable_prepass() -> bool {
            false
        }

        fn enable_shadows() -> bool {
            false
        }

        fn specialize(
            _: &MaterialPipeline,
            descriptor: &mut RenderPipelineDescriptor,
            _: &MeshVertexBufferLayoutRef,
            key: MaterialPipelineKey<Self>,
        ) -> Result<(), SpecializedMeshPipelineError> {
            // Two pipelines need not round a vertex alike, and the overlay must win the depth test.
            // A bias on lines or points is an error, at which Bevy quits.
            if let Some(depth) = &mut descriptor.depth_stencil
                && descriptor.primitive.topology.is_triangles()
            {
                depth.bias.constant = 16;
            }
            descriptor.primitive.cull_mode = key.bind_group_data.0;
            // Under order-independent transparency, Bevy leaves the blending to the shader.
            let fragments = descriptor.fragment.iter_mut();
            for target in fragments.flat_map(|it| &mut it.targets).flatten() {
                target.blend = Some(BlendState::ALPHA_BLENDING);
            }
            Ok(())
        }
    }

    impl Kind for Mesh3d {
        type Material = MeshMaterial3d<Cutout<false>>;
        type Materials = (
            Query<'static, 'static, &'static MeshMaterial3d<StandardMaterial>>,
            Res<'static, Assets<StandardMaterial>>,
            ResMut<'static, Assets<Cutout<false>>>,
            Local<'static, Made<false>>,
        );

        fn material(
            entity: Entity,
            (worn, own, assets, made): &mut <Self::Materials as SystemParam>::Item<'_, '_>,
        ) -> Self::Material {
            let cut_out = worn.get(entity).ok().and_then(|worn| {
                let own = own.get(worn)?;
                let cut = |cutoff| {
                    Cutout::new(
                        cutoff,
                        own.base_color,
                        &own.base_color_texture,
                        own.uv_transform,
                    )
                };
                let cutout = match own.alpha_mode {
                    AlphaMode::Opaque if own.cull_mode == Some(Face::Back) => return None,
                    AlphaMode::Opaque => Cutout::SOLID,
                    AlphaMode::Mask(cutoff) => cut(cutoff),
                    _ => cut(BLENDED),
                };
                let culled = Culled(own.cull_mode);
                Some((worn.id(), Cutout { culled, ..cutout }))
            });
            MeshMaterial3d(made.get(cut_out, assets))
        }
    }
}
