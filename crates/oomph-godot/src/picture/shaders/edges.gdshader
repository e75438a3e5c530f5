shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform vec4 clear : source_color;
// Where the game's own view is now drawn, from 0 to 1: its top left corner, and its two sides.
uniform vec2 corner;
uniform vec4 sides;

bool is_clear(vec4 color) {
	return distance(color.rgb, clear.rgb) < 0.008;
}

void fragment() {
	mat2 to_screen = mat2(sides.xy, sides.zw);
	vec2 margin = 2.0 * SCREEN_PIXEL_SIZE / vec2(length(sides.xy), length(sides.zw));
	vec2 own = clamp(inverse(to_screen) * (SCREEN_UV - corner), margin, 1.0 - margin);
	// If the game shows the clear colour along this edge, that is its background, and nothing is missing.
	bool is_side = min(own.x, 1.0 - own.x) - margin.x < min(own.y, 1.0 - own.y) - margin.y;
	int bare = 0;
	for (float along = 0.1; along < 1.0; along += 0.2) {
		vec2 probe = is_side ? vec2(own.x, along) : vec2(along, own.y);
		bare += int(is_clear(textureLod(screen, corner + to_screen * probe, 0.0)));
	}
	vec4 drawn = textureLod(screen, SCREEN_UV, 0.0);
	COLOR = is_clear(drawn) && bare < 3 ? textureLod(screen, corner + to_screen * own, 0.0) : drawn;
}
