shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_linear;
uniform float progress;
uniform float height;

void fragment() {
	float shift = sin(SCREEN_UV.y * 40.0 + progress * 20.0) * height * sin(progress * PI);
	COLOR = texture(screen, SCREEN_UV + vec2(shift, 0.0));
}
