shader_type canvas_item;
render_mode unshaded;

// CONSTANTS

// This follows `Wipe::alpha` in the core. The shapes are numbered in its order, and an image is -1.
uniform int shape;
uniform sampler2D image : filter_linear, repeat_disable;
uniform vec4 color : source_color;
uniform float cover;
uniform float softness = 1.0;
uniform bool is_reversed;
uniform vec2 centre;

float order_of(vec2 at, vec2 square) {
	if (shape == 0) {
		return 1.0 - length((at - centre) * square) / length(max(centre, 1.0 - centre) * square);
	} else if (shape == 1) {
		return 0.85 * at.x + 0.15 * at.y;
	} else if (shape == 2) {
		vec2 cell = abs(fract(at * square * DIAMONDS) - 0.5);
		return 0.5 * (cell.x + cell.y + at.x);
	} else if (shape == 3) {
		return 0.7 * fract(at.y * BLINDS) + 0.3 * at.y;
	} else if (shape == 4) {
		vec2 outward = (at - 0.5) * square;
		return atan(-outward.x, outward.y) / TAU + 0.5;
	}
	return texture(image, at).r;
}

void fragment() {
	float order = order_of(SCREEN_UV, vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0));
	order = is_reversed ? 1.0 - order : order;
	COLOR = vec4(color.rgb, color.a * clamp((cover * (1.0 + softness) - order) / softness, 0.0, 1.0));
}
