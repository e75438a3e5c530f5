shader_type canvas_item;
render_mode unshaded;

uniform sampler2D oomph_screen : hint_screen_texture, filter_nearest;

void fragment() {
	COLOR = vec4(textureLod(oomph_screen, SCREEN_UV, 0.0).rgb, 1.0);
}
