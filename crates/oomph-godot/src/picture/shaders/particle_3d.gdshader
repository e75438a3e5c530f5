shader_type spatial;
render_mode BLEND, unshaded, cull_disabled, shadows_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;
// Whether the first column of each transform is a direction in the world, or in the view's plane.
uniform bool aligned = false;

void vertex() {
	float width = MODEL_MATRIX[1].y;
	vec2 along = (aligned ? mat3(VIEW_MATRIX) * MODEL_MATRIX[0].xyz : MODEL_MATRIX[0].xyz).xy;
	vec2 heading = normalize(along + vec2(0.000001, 0.0));
	// A streak that comes straight at the camera is a dot, and not nothing.
	along = heading * (aligned ? max(length(along), width) : length(along));
	MODELVIEW_MATRIX = mat4(vec4(along, 0.0, 0.0), vec4(vec2(-heading.y, heading.x) * width, 0.0, 0.0),
			vec4(0.0, 0.0, 1.0, 0.0), VIEW_MATRIX * MODEL_MATRIX[3]);
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec4 color = COLOR * texture(picture, UV);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
