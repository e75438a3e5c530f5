uniform vec4 oomph_flash : source_color = vec4(0.0);
uniform vec4 oomph_tint : source_color = vec4(0.0);

vec3 oomph_paint(vec3 oomph_color, float oomph_coverage) {
	float oomph_light = dot(oomph_color, vec3(0.3, 0.59, 0.11));
	vec3 oomph_dyed = min(oomph_tint.rgb * (0.25 * oomph_coverage + 1.3 * oomph_light), vec3(1.0));
	return mix(mix(oomph_color, oomph_dyed, oomph_tint.a), oomph_flash.rgb * oomph_coverage, oomph_flash.a);
}
