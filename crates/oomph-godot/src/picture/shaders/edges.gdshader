shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform vec4 clear : source_color;
// The corners of what the game itself shows, from 0 to 1.
uniform vec4 inside;

void fragment() {
	vec4 drawn = textureLod(screen, SCREEN_UV, 0.0);
	vec2 edge = clamp(SCREEN_UV, inside.xy + SCREEN_PIXEL_SIZE, inside.zw - SCREEN_PIXEL_SIZE);
	COLOR = distance(drawn.rgb, clear.rgb) < 0.008 ? textureLod(screen, edge, 0.0) : drawn;
}
