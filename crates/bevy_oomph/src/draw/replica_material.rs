//! The material that replicas are drawn with, in 2D and in 3D.

use bevy::asset::{AssetPath, embedded_path};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use oomph::frame::{Piece, Replica, shading};

pub(super) const MOST_PIECES: usize = 32;

/// As in `replica.wgsl`.
#[derive(ShaderType, Clone, PartialEq)]
pub(super) struct Paint {
    pub to_picture: Mat4,
    pub uv_transform: Mat3,
    pub color: Vec4,
    pub finish: Vec4,
    flash: Vec4,
    tint: Vec4,
    outline: Vec4,
    edge: Vec4,
    dissolve: Vec4,
    corner_opacity: Vec4,
    sweep: Vec4,
    cuts: [Vec4; MOST_PIECES * Piece::CUTS],
}

impl Paint {
    /// One that shows nothing.
    pub const CLEAR: Self = Self {
        to_picture: Mat4::IDENTITY,
        uv_transform: Mat3::IDENTITY,
        color: Vec4::ONE,
        finish: Vec4::ZERO,
        flash: Vec4::ZERO,
        tint: Vec4::ZERO,
        outline: Vec4::ZERO,
        edge: Vec4::ZERO,
        dissolve: Vec4::ZERO,
        corner_opacity: Vec4::ZERO,
        sweep: Vec4::ZERO,
        cuts: [Vec4::W; _],
    };

    /// With none of a part's own look.
    pub fn of(replica: &Replica, pieces: &[Piece]) -> Self {
        let color = |color: oomph::Color| Vec4::from_array(color.into());
        let mut paint = Self {
            flash: color(replica.flash),
            tint: color(replica.tint),
            outline: color(replica.outline.unwrap_or_default()),
            ..Self::CLEAR
        };
        if let Some(it) = replica.dissolve {
            (paint.edge, paint.sweep) = (color(it.color), it.sweep.into());
            paint.dissolve = Vec4::new(it.amount, it.grain, it.block, shading::DISSOLVE_EDGE);
            paint.corner_opacity = Vec3::from(it.corner).extend(0.0);
        }
        paint.corner_opacity.w = replica.opacity;
        for (own, cut) in paint
            .cuts
            .iter_mut()
            .zip(pieces.iter().flat_map(|it| it.cuts))
        {
            *own = cut.into();
        }
        paint
    }
}

/// Bevy wants one type for 2D and another for 3D.
#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
pub(super) struct Coat<const IS_2D: bool> {
    #[uniform(0)]
    pub paint: Paint,
    #[texture(1)]
    #[sampler(2)]
    pub image: Option<Handle<Image>>,
}

fn shader() -> ShaderRef {
    AssetPath::from_path_buf(embedded_path!("replica.wgsl"))
        .with_source("embedded")
        .into()
}

#[cfg(feature = "2d")]
impl bevy::sprite_render::Material2d for Coat<true> {
    fn vertex_shader() -> ShaderRef {
        shader()
    }

    fn fragment_shader() -> ShaderRef {
        shader()
    }

    fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
        bevy::sprite_render::AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: bevy::sprite_render::Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        super::style::define(descriptor, "IS_2D");
        Ok(())
    }
}

#[cfg(feature = "3d")]
impl Material for Coat<false> {
    fn fragment_shader() -> ShaderRef {
        shader()
    }

    // Either would draw the whole mesh, with no cuts.
    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &bevy::pbr::MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: bevy::pbr::MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}
