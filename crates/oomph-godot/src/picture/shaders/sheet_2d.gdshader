shader_type canvas_item;
render_mode unshaded, BLEND;

// The columns and rows of frames, and the part of the texture that they fill.
uniform vec2 frames = vec2(1.0);
uniform vec4 area = vec4(0.0, 0.0, 1.0, 1.0);

void vertex() {
	UV = area.xy + (UV - area.xy + INSTANCE_CUSTOM.xy * area.zw) / frames;
}
