shader_type spatial;
render_mode unshaded, cull_disabled, shadows_disabled, fog_disabled;

uniform vec4 flash : source_color = vec4(0.0);
uniform vec4 tint : source_color = vec4(0.0);
uniform float emission = 1.0;

// FIT

void fragment() {
	float solid = texture(mask, UV).a * alpha;
	vec3 dyed = tint.rgb * (0.45 + 0.55 * abs(dot(NORMAL, VIEW)));
	// The glow dies before the cover does, or a fading flash would stay clipped at white.
	vec3 glowing = flash.rgb * mix(1.0, emission, flash.a * flash.a * flash.a * alpha);
	float cover = 1.0 - (1.0 - tint.a) * (1.0 - flash.a);
	ALBEDO = mix(dyed, glowing, flash.a / max(cover, 0.0001));
	// Blending in linear light makes a little white look like a lot.
	ALPHA = (OUTPUT_IS_SRGB ? cover : pow(cover, 1.6)) * (cut > 0.0 ? step(cut, solid) : solid);
}
