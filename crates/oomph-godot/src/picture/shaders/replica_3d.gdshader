shader_type spatial;
render_mode cull_disabled;

uniform sampler2D picture : source_color, hint_default_white, repeat_enable;
uniform bool hard_pixels = false;
// Its scale, and then its offset.
uniform vec4 picture_place = vec4(1.0, 1.0, 0.0, 0.0);
uniform vec4 albedo : source_color = vec4(1.0);
uniform vec4 glow : source_color = vec4(0.0);
// Roughness, metal, how much vertex colours count, and how much light does.
uniform vec4 finish = vec4(1.0, 0.0, 0.0, 1.0);
// What is less opaque than this is a hole.
uniform float cut = 0.0;
uniform bool is_flat = false;
uniform mat4 to_picture;
uniform vec4 cuts[5];
uniform vec4 flash : source_color = vec4(0.0);
uniform vec4 tint : source_color = vec4(0.0);
uniform vec4 outline : source_color = vec4(0.0);

// DISSOLVE

void vertex() {
	oomph_point = (to_picture * vec4(VERTEX, 1.0)).xyz;
	UV = UV * picture_place.xy + picture_place.zw;
}

void fragment() {
	vec2 size = vec2(textureSize(picture, 0));
	vec4 color = albedo * (hard_pixels ? textureLod(picture, (floor(UV * size) + 0.5) / size, 0.0) : texture(picture, UV));
	float burnt = oomph_dissolve.x > 0.0 ? oomph_glow(oomph_point) : 0.0;
	bool is_gone = color.a < cut || burnt < 0.0 || (outline.a > 0.0 && FRONT_FACING && !is_flat);
	for (int at = 0; at < 5; at++) {
		is_gone = is_gone || dot(cuts[at].xyz, oomph_point) > cuts[at].w;
	}
	if (is_gone) {
		discard;
	}
	color.rgb *= mix(vec3(1.0), COLOR.rgb, finish.z);
	// Through a cut the far side shows. Lit as one face, it passes for the inside of something solid.
	if (!FRONT_FACING && !is_flat) {
		color.rgb *= 0.7;
		NORMAL = normalize(mat3(VIEW_MATRIX) * mat3(MODEL_MATRIX) * vec3(0.2, 0.3, 0.1) + vec3(0.0, 0.5, 1.0));
	}
	color.rgb = mix(color.rgb, tint.rgb * (0.25 + 1.3 * dot(color.rgb, vec3(0.3, 0.59, 0.11))), tint.a);
	vec4 cover = outline.a > 0.0 ? vec4(outline.rgb, 1.0) : (burnt > 0.0 ? vec4(oomph_edge.rgb * (OUTPUT_IS_SRGB ? 1.0 : 1.3), burnt) : flash);
	// Blending in linear light makes a little white look like a lot, and a little black like none.
	cover.a = OUTPUT_IS_SRGB ? cover.a : pow(cover.a, cover.g > 0.2 ? 1.6 : 0.5);
	ALBEDO = color.rgb * finish.w * (1.0 - cover.a);
	EMISSION = mix(glow.rgb + color.rgb * (1.0 - finish.w), cover.rgb, cover.a);
	ROUGHNESS = finish.x;
	METALLIC = finish.y;
	SPECULAR = 0.5 * finish.w * (1.0 - cover.a);
}
