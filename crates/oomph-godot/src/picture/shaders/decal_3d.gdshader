shader_type spatial;
render_mode cull_disabled, specular_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;
uniform vec4 color : source_color = vec4(0.0);

void fragment() {
	vec4 mark = color * texture(picture, UV);
	ALBEDO = mark.rgb;
	ALPHA = mark.a;
}
