//! Small things that every part of the picture needs from the renderer.

use godot::classes::rendering_server::{ArrayType, PrimitiveType};
use godot::classes::{Material, RenderingServer, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;

use crate::{direct, engine};

pub fn server() -> Gd<RenderingServer> {
    direct::singleton!(RenderingServer)
}

/// Something in the renderer that is freed with this.
pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        direct::free_rid(&server(), self.0);
    }
}

/// A canvas item under a canvas or another item. Oomph moves it every frame, so it is not interpolated.
pub fn canvas_item(parent: Rid) -> Owned {
    let server = server();
    let item = direct::canvas_item_create(&server);
    direct::canvas_item_set_parent(&server, item, parent);
    direct::canvas_item_set_interpolated(&server, item, false);
    Owned(item)
}

pub fn instance(base: Rid, scenario: Rid) -> Owned {
    let mut server = server();
    let instance = bare_instance(base, scenario);
    server.instance_geometry_set_cast_shadows_setting(
        instance.0,
        godot::classes::rendering_server::ShadowCastingSetting::OFF,
    );
    instance
}

/// An instance that need not be geometry.
pub fn bare_instance(base: Rid, scenario: Rid) -> Owned {
    let instance = server().instance_create2(base, scenario);
    // It would slide in from the origin. Later renderers do not interpolate, and warn of this call.
    if !engine::is_at_least_4_5() {
        server().instance_set_interpolated(instance, false);
    }
    Owned(instance)
}

pub fn shader(code: &str) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    shader
}

pub fn material(shader: &Gd<Shader>) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(shader);
    material
}

pub fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

/// Whether a viewport's 2D picture holds linear light.
pub fn is_linear(viewport: &Gd<Viewport>) -> bool {
    viewport.is_using_hdr_2d() && server().get_current_rendering_method() != "gl_compatibility"
}

/// Adds triangles to a mesh.
pub fn add_surface(mesh: Rid, arrays: &[(ArrayType, Variant)]) {
    let mut all = VarArray::new();
    all.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays
        .iter()
        .for_each(|(kind, array)| all.set(kind.ord() as usize, array));
    server().mesh_add_surface_from_arrays(mesh, PrimitiveType::TRIANGLES, &all);
}

pub fn mesh(arrays: &[(ArrayType, Variant)]) -> Owned {
    let mesh = Owned(server().mesh_create());
    add_surface(mesh.0, arrays);
    mesh
}

pub fn unit_square() -> Rect2 {
    Rect2::new(Vector2::splat(-0.5), Vector2::ONE)
}

/// The inverse, unless a node that is scaled to nothing has none.
pub fn inverse(transform: Transform2D) -> Option<Transform2D> {
    (transform.determinant().abs() > 1e-12).then(|| transform.affine_inverse())
}

/// The renderer would cull by a rectangle that it works out once, and particles move.
pub fn never_cull(item: &Owned) {
    let everywhere = Rect2::new(Vector2::splat(-1e8), Vector2::splat(2e8));
    server()
        .canvas_item_set_custom_rect_ex(item.0, true)
        .rect(everywhere)
        .done();
}
