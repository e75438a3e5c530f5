//! A dissolve, in 2D and in 3D.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use oomph::frame::{Dissolve, shading};

use crate::convert::{color, sname, vector3};
use crate::shader::join::{append, declare};

/// Its uniforms, the varying `oomph_point` and the function `oomph_glow`.
pub fn dissolve_code() -> String {
    include_str!("dissolve.gdshaderinc")
        .replace("DISSOLVE_EDGE", &format!("{:?}", shading::DISSOLVE_EDGE))
}

/// A 2D shader that dissolves what it draws.
pub fn with_dissolve(mut code: String) -> String {
    const BURN: &str = "float oomph_burnt = oomph_glow(oomph_point);
        COLOR = oomph_burnt < 0.0 ? vec4(0.0) : vec4(mix(COLOR.rgb, oomph_edge.rgb, oomph_burnt), COLOR.a);";
    append(&mut code, "vertex", "oomph_point = vec3(VERTEX, 0.0);");
    append(&mut code, "fragment", BURN);
    declare(&mut code, &dissolve_code());
    code
}

pub fn set_dissolve(material: &mut Gd<ShaderMaterial>, it: &Dissolve) {
    material.set_shader_parameter(
        sname!("oomph_dissolve"),
        &Vector3::new(it.amount, it.grain, it.block).to_variant(),
    );
    material.set_shader_parameter(sname!("oomph_edge"), &color(it.color).to_variant());
    material.set_shader_parameter(sname!("oomph_corner"), &vector3(it.corner).to_variant());
    material.set_shader_parameter(
        sname!("oomph_sweep"),
        &Vector4::from_array(it.sweep).to_variant(),
    );
}
