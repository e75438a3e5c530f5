shader_type canvas_item;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
// Its centre, its radius in screen heights, and its strength.
uniform vec4 shockwave = vec4(0.0);
uniform float radial_blur = 0.0;
uniform float chromatic_aberration = 0.0;
uniform float desaturation = 0.0;
uniform float blur = 0.0;
uniform float bloom = 0.0;
uniform float pixelate = 0.0;
uniform float glitch = 0.0;
// The top, the bottom and the shift of each strip of a glitch.
uniform vec3 strips[4];
uniform vec4 grade = vec4(0.0);
// The grade's contrast and saturation.
uniform vec2 grading = vec2(1.0);
uniform vec4 impact = vec4(0.0);
// With `hdr_2d`, the screen holds linear light.
uniform bool is_linear = false;

// CONSTANTS

const vec3 LUMA = vec3(0.3, 0.59, 0.11);

// One of `taps` points that are spread evenly over a disc.
vec2 on_disc(int tap, int taps, float jitter) {
	float angle = 2.399963 * float(tap) + TAU * jitter;
	return vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(taps));
}

vec3 as_seen(vec3 color) {
	return is_linear ? pow(max(color, vec3(0.0)), vec3(1.0 / 2.2)) : color;
}

void fragment() {
	vec2 square = vec2(SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, 1.0);
	vec2 uv = SCREEN_UV;
	if (pixelate > 0.0) {
		vec2 block = max(round(pixelate * BLOCK / SCREEN_PIXEL_SIZE.y), 1.0) * SCREEN_PIXEL_SIZE;
		uv = 0.5 + (floor((uv - 0.5) / block) + 0.5) * block;
	}
	for (int strip = 0; strip < 4; strip++) {
		uv.x += glitch > 0.0 && SCREEN_UV.y > strips[strip].x && SCREEN_UV.y < strips[strip].y ? strips[strip].z : 0.0;
	}
	vec2 outward = (uv - shockwave.xy) * square;
	float across = clamp((length(outward) - shockwave.z) / RING_WIDTH, -1.0, 1.0);
	float ring = (1.0 - across * across) * (1.0 - across * across) * shockwave.w;
	uv -= normalize(outward + 0.00001) / square * across * ring * RING_BEND;

	vec2 from_centre = uv - 0.5;
	vec2 fringe = from_centre * chromatic_aberration * FRINGE + vec2(glitch * GLITCH_FRINGE, 0.0);
	int taps = blur > 0.0 ? 24 : (radial_blur > 0.0 ? 12 : 1);
	// Each pixel starts at its own point between two taps, which turns their bands into fine grain.
	float jitter = fract(dot(FRAGCOORD.xy, vec2(0.7549, 0.5698)));
	vec3 color = vec3(0.0);
	for (int tap = 0; tap < taps; tap++) {
		vec2 at = uv - from_centre * radial_blur * BLUR_REACH * (float(tap) + jitter) / float(taps);
		at += on_disc(tap, taps, jitter) / square * blur * BLUR_RADIUS;
		color += vec3(textureLod(screen, at - fringe, 0.0).r, textureLod(screen, at, 0.0).g, textureLod(screen, at + fringe, 0.0).b);
	}
	color = as_seen(color / float(taps) * (1.0 + RING_GLOW * ring));
	if (bloom > 0.0) {
		vec3 excess = vec3(0.0);
		for (int tap = 0; tap < 32; tap++) {
			vec2 away = on_disc(tap, 32, jitter);
			// Drawn in towards the middle, so that the glow thins out.
			vec3 near = as_seen(textureLod(screen, uv + away * length(away) / square * BLOOM_RADIUS, 0.0).rgb);
			excess += near * max(dot(near, LUMA) - BLOOM_FROM, 0.0);
		}
		color += max(1.0 - color, vec3(0.0)) * min(excess / 32.0 * BLOOM_GAIN * bloom, vec3(1.0));
	}
	vec3 graded = (mix(vec3(dot(color, LUMA)), color, grading.y) * grade.rgb - 0.5) * grading.x + 0.5;
	color = mix(color, clamp(graded, 0.0, 1.0), grade.a);
	color = mix(color, vec3(dot(color, LUMA)), desaturation);
	color = mix(color, impact.rgb * step(dot(color, LUMA), IMPACT_FROM), min(impact.a / IMPACT_FULL, 1.0));
	COLOR = vec4(is_linear ? pow(color, vec3(2.2)) : color, 1.0);
}
