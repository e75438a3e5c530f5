shader_type canvas_item;

uniform float progress;
uniform vec4 edge : source_color;

void fragment() {
	COLOR.rgb = mix(edge.rgb, COLOR.rgb, progress);
}
