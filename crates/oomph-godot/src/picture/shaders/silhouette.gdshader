shader_type canvas_item;
render_mode unshaded;

varying vec3 own;

void vertex() {
	own = COLOR.rgb;
}

void fragment() {
	COLOR.rgb = own;
}
