shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

// CONSTANTS

uniform vec4 speed_lines : source_color = vec4(0.0);
// How far from the centre each line begins.
uniform float tips[SPEED_LINES];
uniform vec4 vignette : source_color = vec4(0.0);
uniform vec4 overlay : source_color = vec4(0.0);
// Whether the overlay is a band, and where the middle of that is.
uniform bool wipes = false;
uniform float wipe_middle = 0.0;
uniform float letterbox = 0.0;

vec4 over(vec4 under, vec3 color, float alpha) {
	return vec4(color * alpha, alpha) + under * (1.0 - alpha);
}

float streaks(vec2 from_centre) {
	float around = (atan(from_centre.y, from_centre.x) / TAU + 0.5) * float(SPEED_LINES);
	float tip = tips[clamp(int(around), 0, SPEED_LINES - 1)];
	float width = clamp((length(from_centre) - tip) * LINE_TAPER, 0.0, LINE_WIDTH);
	float edge = clamp(fwidth(fract(around + 0.5)), 0.02, 0.2);
	return clamp((width - abs(fract(around) - 0.5)) / edge + 0.5, 0.0, 1.0) * min(width / LINE_SOLID, 1.0);
}

void fragment() {
	vec2 from_centre = (SCREEN_UV - 0.5) * 2.0;
	vec4 color = over(vec4(0.0), speed_lines.rgb, speed_lines.a * streaks(from_centre));
	float corner = smoothstep(VIGNETTE_START - VIGNETTE_CLOSING * vignette.a, VIGNETTE_END, length(from_centre));
	color = over(color, vignette.rgb, vignette.a * corner);
	float along = SCREEN_UV.x + WIPE_LEAN * (SCREEN_UV.y - 0.5) - wipe_middle;
	float band = 1.0 - smoothstep(WIPE_WIDTH * WIPE_SOLID, WIPE_WIDTH, abs(along));
	color = over(color, overlay.rgb, overlay.a * (wipes ? band : 1.0));
	COLOR = over(color, vec3(0.0), 0.5 - abs(SCREEN_UV.y - 0.5) < letterbox ? 1.0 : 0.0);
}
