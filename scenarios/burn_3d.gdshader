shader_type spatial;
render_mode unshaded;

uniform float progress;
uniform vec4 edge : source_color;

void fragment() {
	ALBEDO = edge.rgb;
	ALPHA = 1.0 - progress;
}
