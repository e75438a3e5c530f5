shader_type spatial;
render_mode cull_disabled, specular_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;
uniform vec4 color : source_color = vec4(0.0);
// A sampler's filter is fixed when its shader compiles, so hard pixels are had by rounding.
uniform bool hard_pixels = false;

void fragment() {
	vec4 mark = color * (hard_pixels ? texelFetch(picture, min(ivec2(UV * vec2(textureSize(picture, 0))), textureSize(picture, 0) - 1), 0) : texture(picture, UV));
	ALBEDO = mark.rgb;
	ALPHA = mark.a;
}
