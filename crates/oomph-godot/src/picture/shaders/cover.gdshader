shader_type canvas_item;
render_mode unshaded, blend_premul_alpha;

uniform vec4 speed_lines : source_color = vec4(0.0);
uniform float seconds = 0.0;
uniform vec4 vignette : source_color = vec4(0.0);
uniform vec4 overlay : source_color = vec4(0.0);
// How far the overlay's band has crossed the screen. Below 0, it covers all of it.
uniform float wipe = -1.0;
uniform float letterbox = 0.0;

const float LINES = 110.0;
const float BAND = 0.35;

float scatter(float seed) {
	return fract(sin(seed * 91.345) * 4753.13);
}

vec4 over(vec4 under, vec3 color, float alpha) {
	return vec4(color * alpha, alpha) + under * (1.0 - alpha);
}

// Thin wedges, each of which rushes outward at a pace of its own.
float streaks(vec2 from_centre) {
	float around = (atan(from_centre.y, from_centre.x) / TAU + 0.5) * LINES;
	float line = floor(around);
	float lap = seconds * (2.0 + floor(3.0 * scatter(line))) + scatter(line + 0.5);
	float tip = 0.55 + 0.25 * scatter(line + floor(lap) * 0.37) + 0.7 * fract(lap) * fract(lap);
	float width = clamp((length(from_centre) - tip) * 0.45, 0.0, 0.22);
	float edge = max(fwidth(fract(around + 0.5)), 0.02);
	return clamp((width - abs(fract(around) - 0.5)) / min(edge, 0.2) + 0.5, 0.0, 1.0) * min(width * 12.0, 1.0);
}

void fragment() {
	vec2 from_centre = (SCREEN_UV - 0.5) * 2.0;
	vec4 color = over(vec4(0.0), speed_lines.rgb, speed_lines.a * streaks(from_centre));
	color = over(color, vignette.rgb, vignette.a * smoothstep(0.85 - 0.45 * vignette.a, 1.35, length(from_centre)));
	float along = SCREEN_UV.x + 0.12 * from_centre.y - mix(-BAND * 0.5, 1.0 + BAND, wipe);
	color = over(color, overlay.rgb, overlay.a * (wipe < 0.0 ? 1.0 : 1.0 - smoothstep(BAND * 0.4, BAND, abs(along))));
	COLOR = over(color, vec3(0.0), 0.5 - abs(SCREEN_UV.y - 0.5) < letterbox ? 1.0 : 0.0);
}
