shader_type spatial;
render_mode BLEND, unshaded, cull_disabled, shadows_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;
// Whether the first column of each transform is a direction in the world, or in the view's plane.
uniform bool aligned = false;
// The columns and rows of frames, and the part of the texture that they fill.
uniform vec2 frames = vec2(1.0);
uniform vec4 area = vec4(0.0, 0.0, 1.0, 1.0);
// A sampler's filter is fixed when its shader compiles, so hard pixels are had by rounding.
uniform bool hard_pixels = false;

#ifdef SOFT
uniform sampler2D depths : hint_depth_texture, filter_nearest;
varying flat float thickness;
#endif

uniform float nearer = 0.0;

void vertex() {
	if (frames != vec2(1.0)) {
		UV = area.xy + (UV - area.xy + INSTANCE_CUSTOM.xy * area.zw) / frames;
	}
	float width = MODEL_MATRIX[1].y;
	vec2 along = (aligned ? mat3(VIEW_MATRIX) * MODEL_MATRIX[0].xyz : MODEL_MATRIX[0].xyz).xy;
	vec2 heading = normalize(along + vec2(0.000001, 0.0));
	// A streak that comes straight at the camera is a dot, and not nothing.
	along = heading * (aligned ? max(length(along), width) : length(along));
	// A burst starts inside its target, which would hide it. It is drawn nearer, in the same place on screen.
	vec3 centre = (VIEW_MATRIX * MODEL_MATRIX[3]).xyz;
	float shrink = PROJECTION_MATRIX[3][3] == 0.0 ? max(1.0 - nearer / length(centre), 0.7) : 1.0;
	centre = centre * shrink + vec3(0.0, 0.0, nearer * PROJECTION_MATRIX[3][3]);
	MODELVIEW_MATRIX = mat4(vec4(along * shrink, 0.0, 0.0), vec4(vec2(-heading.y, heading.x) * width * shrink, 0.0, 0.0),
			vec4(0.0, 0.0, 1.0, 0.0), vec4(centre, 1.0));
#ifdef SOFT
	thickness = 0.5 * width * shrink;
#endif
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec4 color = COLOR * (hard_pixels ? texelFetch(picture, min(ivec2(UV * vec2(textureSize(picture, 0))), textureSize(picture, 0) - 1), 0) : texture(picture, UV));
	ALBEDO = color.rgb;
	ALPHA = color.a;
#ifdef SOFT
	vec3 behind = vec3(SCREEN_UV * 2.0 - 1.0, texture(depths, SCREEN_UV).r);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	behind.z = behind.z * 2.0 - 1.0;
#endif
	vec4 surface = INV_PROJECTION_MATRIX * vec4(behind, 1.0);
	float fade = smoothstep(0.0, thickness, VERTEX.z - surface.z / max(surface.w, 1e-9));
	// Blending in linear light shows a faint edge more strongly.
	ALPHA *= OUTPUT_IS_SRGB ? fade : pow(fade, 1.6);
#endif
}
