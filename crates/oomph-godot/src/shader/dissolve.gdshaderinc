// This follows `Dissolve::glow` in the core. The first holds the amount, the grain and the block.
uniform vec3 oomph_dissolve = vec3(0.0, 1.0, 0.0);
uniform vec4 oomph_edge : source_color = vec4(0.0);
uniform vec3 oomph_corner = vec3(0.0);
uniform vec4 oomph_sweep = vec4(0.0);
varying vec3 oomph_point;

// How much of the edge's colour a point has, or -1 if it is gone.
float oomph_glow(vec3 oomph_at) {
	if (oomph_dissolve.z > 0.0) {
		oomph_at = oomph_corner + (floor((oomph_at - oomph_corner) / oomph_dissolve.z) + 0.5) * oomph_dissolve.z;
	}
	vec3 oomph_q = oomph_at / oomph_dissolve.y * 2.0;
	float oomph_noise = sin(oomph_q.x + 1.7 * sin(0.9 * oomph_q.y + 0.6 * oomph_q.z))
			+ sin(1.3 * oomph_q.y + 1.7 * sin(0.8 * oomph_q.x - 1.1 * oomph_q.z) + 2.0)
			+ 0.6 * sin(2.3 * (oomph_q.x - oomph_q.y + oomph_q.z));
	float oomph_order = clamp(0.5 + 0.11 * oomph_noise + dot(vec4(oomph_at, 1.0), oomph_sweep), 0.001, 0.999);
	float oomph_left = oomph_order + DISSOLVE_EDGE - oomph_dissolve.x * (1.0 + DISSOLVE_EDGE);
	return oomph_left <= 0.0 ? -1.0 : (oomph_left < DISSOLVE_EDGE ? oomph_edge.a : 0.0);
}
