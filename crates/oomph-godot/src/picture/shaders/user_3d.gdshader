shader_type spatial;

// FIT

void fragment() {
	float oomph_solid = texture(mask, UV).a * alpha;
	ALPHA = 1.0;
}
