shader_type canvas_item;

uniform float progress;
uniform vec4 glow : source_color;

void fragment() {
	float band = sin(FRAGCOORD.y * 0.5 - progress * 20.0) * 0.5 + 0.5;
	COLOR.rgb = mix(COLOR.rgb, glow.rgb, band * sin(progress * PI));
}
