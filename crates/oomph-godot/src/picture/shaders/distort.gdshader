shader_type canvas_item;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
// Its centre, its radius in screen heights, and its strength.
uniform vec4 shockwave = vec4(0.0);
uniform float radial_blur = 0.0;
uniform float chromatic_aberration = 0.0;
uniform float desaturation = 0.0;

// CONSTANTS

void fragment() {
	vec2 square = vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0);
	vec2 outward = (SCREEN_UV - shockwave.xy) * square;
	float across = clamp((length(outward) - shockwave.z) / RING_WIDTH, -1.0, 1.0);
	float ring = (1.0 - across * across) * (1.0 - across * across) * shockwave.w;
	vec2 uv = SCREEN_UV - normalize(outward + 0.00001) / square * across * ring * RING_BEND;

	vec2 from_centre = uv - 0.5;
	vec2 fringe = from_centre * chromatic_aberration * FRINGE;
	int taps = radial_blur > 0.0 ? 12 : 1;
	// Each pixel starts at its own point between two taps, which turns their bands into fine grain.
	float jitter = fract(dot(FRAGCOORD.xy, vec2(0.7549, 0.5698)));
	vec3 color = vec3(0.0);
	for (int tap = 0; tap < taps; tap++) {
		vec2 at = uv - from_centre * radial_blur * BLUR_REACH * (float(tap) + jitter) / float(taps);
		color += vec3(textureLod(screen, at - fringe, 0.0).r, textureLod(screen, at, 0.0).g, textureLod(screen, at + fringe, 0.0).b);
	}
	color = color / float(taps) * (1.0 + RING_GLOW * ring);
	COLOR = vec4(mix(color, vec3(dot(color, vec3(0.3, 0.59, 0.11))), desaturation), 1.0);
}
