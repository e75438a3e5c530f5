shader_type spatial;
render_mode unshaded;

uniform float progress;
uniform vec4 glow : source_color;

void fragment() {
	ALBEDO = glow.rgb;
	ALPHA = (sin(FRAGCOORD.y * 0.5 - progress * 20.0) * 0.5 + 0.5) * sin(progress * PI);
}
