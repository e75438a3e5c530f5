shader_type canvas_item;

uniform float progress;

void fragment() {
	COLOR.rgb = mix(1.0 - COLOR.rgb, COLOR.rgb, progress);
}
