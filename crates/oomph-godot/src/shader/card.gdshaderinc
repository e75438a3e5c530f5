// The card's middle and half of its size, on its canvas.
uniform vec4 oomph_card = vec4(1.0);
// Where the pointer is on it, how far it tips in radians, and how bright its shine is.
uniform vec4 oomph_tilt = vec4(0.0);
varying vec2 oomph_on_card;

// How far a point moves, as seen from a little over a card's length away.
vec2 oomph_tipped(vec2 oomph_point) {
	vec2 oomph_angles = oomph_tilt.xy * oomph_tilt.z;
	float oomph_depth = dot(oomph_point, sin(oomph_angles)) / (2.5 * max(oomph_card.z, oomph_card.w));
	return oomph_point * cos(oomph_angles) / max(1.0 + oomph_depth, 0.2) - oomph_point;
}

float oomph_shine(vec2 oomph_point) {
	float oomph_away = dot(oomph_point - oomph_tilt.xy, vec2(0.7, 0.7));
	return oomph_tilt.w * exp(-6.0 * oomph_away * oomph_away);
}
